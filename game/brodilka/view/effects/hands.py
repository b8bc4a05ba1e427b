"""The sword and the flamethrower, as the player sees them in hand."""

import math
from collections.abc import Iterable
from functools import cache

import numpy as np
from panda3d.core import LVector2, NodePath, TransparencyAttrib

from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.content.models.figure import Figure, build_figure
from brodilka.content.models.format import load_model
from brodilka.core.arrays import Floats
from brodilka.core.compass import heading_of
from brodilka.core.files import ASSETS
from brodilka.sim.events import Event
from brodilka.sim.world import World
from brodilka.view.creatures.figures import figure_node, pattern_texture
from brodilka.view.engine import running_app
from brodilka.view.nodes import never_cull, set_pose, triangle_node
from brodilka.view.shaders import load_shader

# The arm sweeps in a tilted plane below the eye. A key is the swing's progress; the plane's tilt, the sweep,
# and the blade's pitch and roll in degrees; and the plane's height and the arm's length in metres.
SWING = np.array([
    (0.00, 0, 41, 26, -6, -0.49, 1.04),
    (0.12, -20, 52, 25, 35, -0.3, 0.7),
    (0.46, -20, -52, 72, -45, -0.3, 0.7),
    (0.60, -16, -52, 80, -50, -0.42, 0.66),
    (1.00, 0, 41, 26, -6, -0.49, 1.04),
])  # fmt: skip
BLADE = (0.14, 0.7)  # metres from the fist
ARC_SEGMENTS = 24  # of the ribbon that the blade sweeps
ELBOW = (0.42, -0.62, 0.15)  # metres from the eye; the forearm points away from here
FLAMETHROWER_AT, FLAMETHROWER_TURN = (0.27, -0.25, 0.5), (-5, -6, 0)
SWITCH_SECONDS = 0.16  # to lower a weapon, and again to raise the next
STRIDE = 2.6  # metres for the hand to swing out and back
SETTLING = 11  # 1/s, of a jolt and of the lag behind a turn
MOST_LAG = 7  # degrees


class Hands:
    def __init__(self, world: World) -> None:
        self._player = world.player
        self.root = running_app().cam.attach_new_node("hands")
        never_cull(self.root)
        self.root.set_shader(load_shader("hands", "creature"))
        self.root.set_shader_inputs(patterns=pattern_texture(), heat=0.0, seconds=0.0)
        self._weapons = {name: figure_node(_figure(name)) for name in ("sword", "flamethrower")}
        self._arm, self._arc = figure_node(_figure("arm")), _arc()
        for node in (*self._weapons.values(), self._arm, self._arc):
            node.reparent_to(self.root)
            node.hide()
        self.held, self._lowered = self._player.weapon, 0.0
        self._swing = (0.0, 0.0)  # its progress at the last two ticks
        self._walked = self._pace = self._jolt = self._heat = self._seconds = 0.0
        self._followed = np.array([self._player.pitch, self._player.heading], float)

    def tick(self, events: Iterable[Event]) -> None:
        before, now = self._swing[1] % 1, float(self._player.swing_progress)
        self._swing = (before, now) if now >= before else (before, 1.0) if now == 0 else (0.0, now)
        for event in events:
            if event.kind == "land":
                self._jolt = min(event.amount / 10, 1)
            elif event.kind in ("clang", "player_hurt"):
                self._jolt = 0.7

    def draw(self, blend: float, dt: float) -> None:
        self._switch(dt)
        for node in self.root.children:
            node.hide()
        self._seconds = (self._seconds + dt) % 3600
        self._heat += (self._player.flaming - self._heat) * _share(dt)
        self.root.set_shader_inputs(heat=float(self._heat), seconds=float(self._seconds))
        self._sway(dt)
        if self.held != "none":
            self._weapons[self.held].show()
        if self.held == "sword":
            self._swing_sword(self._swing[0] + (self._swing[1] - self._swing[0]) * blend)
        elif self.held == "flamethrower":
            shudder = self._heat * (0.003 * np.sin(self._seconds * np.array([71, 59, 83])) - (0, 0, 0.03))
            set_pose(self._weapons[self.held], rotation_matrix(FLAMETHROWER_TURN), FLAMETHROWER_AT + shudder)

    def destroy(self) -> None:
        self.root.remove_node()

    def _switch(self, dt: float) -> None:
        wanted = "none" if self._player.dead else self._player.weapon
        lowering = wanted != self.held
        self._lowered = min(max(self._lowered + (dt if lowering else -dt) / SWITCH_SECONDS, 0), 1)
        if lowering and (self._lowered == 1 or self.held == "none"):
            self.held, self._lowered = wanted, 1.0

    def _sway(self, dt: float) -> None:
        """The hand swings with the stride, lags behind a turn, and dips on landing or when put away."""
        player = self._player
        speed = float(np.hypot(player.velocity[0], player.velocity[2])) * player.grounded
        self._walked += speed * dt
        self._pace += (min(speed / 4, 1.3) - self._pace) * _share(dt)
        self._jolt -= self._jolt * _share(dt)
        facing = np.array([player.pitch, player.heading])
        lag = np.clip((self._followed - facing + 180) % 360 - 180, -4 * MOST_LAG, 4 * MOST_LAG)
        lag *= 1 - _share(dt)
        self._followed = facing + lag
        phase, lowered = 2 * np.pi * self._walked / STRIDE, self._lowered**2
        bob = 0.013 * self._pace * np.array([np.sin(phase), -abs(np.cos(phase)), 0])
        drop = 0.003 * np.sin(1.7 * self._seconds) + 0.06 * self._jolt + 0.35 * lowered
        set_pose(self.root, rotation_matrix((35 * lowered - lag[0] / 4, lag[1] / 4, 0)), bob - (0, drop, 0))

    def _swing_sword(self, progress: float) -> None:
        turn, fist = _sword_at(progress)
        set_pose(self._weapons["sword"], turn, fist)
        x, y, z = fist - ELBOW
        pitch = math.degrees(math.atan2(-y, math.hypot(x, z)))
        set_pose(self._arm, rotation_matrix((pitch, heading_of(x, z), 0)), fist)
        self._arm.show()
        start, end, gone = SWING[1:4, 0]
        if start < progress < gone:
            swept, strength = (progress - start) / (end - start), np.interp(progress, (end, gone), (1, 0))
            self._arc.set_shader_input("sweep", LVector2(min(swept, 1), strength))
            self._arc.show()


def _sword_at(progress: float) -> tuple[Floats, Floats]:
    """How the sword is turned, and where the fist is."""
    key = min(int(np.searchsorted(SWING[:, 0], progress, "right")), len(SWING) - 1)
    along = (progress - SWING[key - 1, 0]) / (SWING[key, 0] - SWING[key - 1, 0])
    pose = SWING[key - 1] + (SWING[key] - SWING[key - 1]) * along * along * (3 - 2 * along)
    _, tilt, sweep, pitch, roll, height, reach = pose
    turn = rotation_matrix((0, 0, tilt)) @ rotation_matrix((0, sweep, 0))
    return turn @ rotation_matrix((pitch, 0, roll)), turn[:, 2] * reach + (0, height, 0)


def _share(dt: float) -> float:
    return -math.expm1(-SETTLING * dt)


@cache
def _figure(name: str) -> Figure:
    return build_figure(load_model(ASSETS / "hands" / f"{name}.toml"))


def _arc() -> NodePath:
    """The ribbon that the blade sweeps. Its texture coordinates run along the sweep, and out to the tip."""
    along, out = np.meshgrid(np.linspace(0, 1, ARC_SEGMENTS + 1), (0, 1), indexing="ij")
    swords = map(_sword_at, np.linspace(SWING[1, 0], SWING[2, 0], ARC_SEGMENTS + 1))
    points = np.array([fist + np.outer(BLADE, turn[:, 1]) for turn, fist in swords])
    faces = np.add.outer(2 * np.arange(ARC_SEGMENTS), (0, 1, 2, 2, 1, 3))
    node = triangle_node({"vertex": points, "texcoord": np.stack([along, out], axis=-1)}, faces)
    node.set_shader(load_shader("sword_arc"))
    node.set_transparency(TransparencyAttrib.M_alpha)
    node.set_two_sided(True)
    node.set_depth_write(False)
    node.set_bin("fixed", 20)
    return node
