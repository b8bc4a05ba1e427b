"""The first-person camera. It smooths what the simulation reports, and changes nothing in it."""

import math
from collections.abc import Iterable

import numpy as np

from brodilka.core.clock import TICK
from brodilka.core.compass import facing
from brodilka.physics.rays import Rays
from brodilka.sim.events import Event
from brodilka.sim.player import Player
from brodilka.view.camera import aim

TELEPORT = 3.0  # metres in one tick; the eye does not glide across such a gap
STAIR_SECONDS = 0.09  # how far the eye lags behind the feet on stairs
MOST_LAG = 0.6  # metres
# Once the player is dead the view lifts and looks down, since near the ground it would be inside a crowd.
DEATH_RISE, HEADROOM, DEATH_PITCH, DEATH_ROLL, DEATH_SECONDS = 2.0, 0.3, -55, 12, 1.2  # metres, degrees
BOB_HEIGHT, BOB_STRIDE = 0.022, 1.7  # metres
DIP_PER_SPEED, DEEPEST_DIP = 0.016, 0.22  # metres for each m/s of a landing; metres
SHAKE_DEGREES, SHAKE_SECONDS = 2.2, 0.45
CROUCH_SECONDS, LEAN_SECONDS = 0.13, 0.08
DODGE_DUCK, DODGE_ROLL = 0.22, 6  # metres; degrees, toward the side that they leap to
JOLTS = {"player_hurt": 0.75, "clang": 0.4, "beacon_lit": 0.45}  # of the hardest shake


class FirstPersonCamera:
    def __init__(self, player: Player, rays: Rays) -> None:
        self._player, self._rays = player, rays
        self._feet = np.array(player.position, float)
        self._grounded = player.grounded
        self._lag = self._dip = self._sunk = self._walked = self._bob = self._dying = 0.0
        self._shake = self._seconds = 0.0
        self._height = player.eye[1] - player.body.y
        self._duck = self._lean = 0.0
        self._before = self._after = self._pose()

    def tick(self, events: Iterable[Event]) -> None:
        """All smoothing runs on ticks, so it is the same at any frame rate."""
        player = self._player
        moved = player.position - self._feet
        walking = self._grounded and player.grounded
        self._feet, self._grounded = np.array(player.position, float), player.grounded
        settle = math.exp(-TICK / STAIR_SECONDS)
        self._lag = min(max(self._lag - moved[1] * walking, -MOST_LAG), MOST_LAG) * settle
        pace = math.hypot(moved[0], moved[2]) * walking
        self._walked += pace
        self._bob += (BOB_HEIGHT * (pace > 0.01) - self._bob) * (1 - settle)
        self._dip *= settle
        self._crouch_and_lean()
        self._dying = min(self._dying + TICK / DEATH_SECONDS, 1) if player.dead else 0
        returned = np.linalg.norm(moved) > TELEPORT
        for event in events:
            self.jolt(JOLTS.get(event.kind, 0))
            returned |= event.kind == "player_returned"
            if event.kind == "land":
                self._dip = min(abs(event.amount) * DIP_PER_SPEED, DEEPEST_DIP)
        self._sunk += (self._dip - self._sunk) / 2
        if returned:
            self._lag = 0
        self._before, self._after = self._after, self._pose()
        if returned:
            self._before = self._after

    def jolt(self, strength: float) -> None:
        self._shake = max(self._shake, strength)

    def draw(self, blend: float, dt: float, heading: float, pitch: float, shake: bool) -> None:
        x, y, z, sway, risen, lean = self._before + (self._after - self._before) * blend
        self._seconds += dt
        self._shake = max(self._shake - dt / SHAKE_SECONDS, 0)
        swing = SHAKE_DEGREES * self._shake**2 * shake
        aim(
            (x, y + sway * shake, z),
            heading + swing * math.sin(self._seconds * 47),
            pitch + (DEATH_PITCH - pitch) * risen + swing * math.sin(self._seconds * 59 + 1),
            (DEATH_ROLL * risen + lean + swing * math.sin(self._seconds * 37 + 2)) * shake,
        )

    def _crouch_and_lean(self) -> None:
        player = self._player
        self._height += (player.eye[1] - player.body.y - self._height) * -math.expm1(-TICK / CROUCH_SECONDS)
        (east, north), way = facing(player.heading), player.dodge_way
        ease = -math.expm1(-TICK / LEAN_SECONDS)
        self._duck += (DODGE_DUCK * player.dodging - self._duck) * ease
        self._lean += (DODGE_ROLL * player.dodging * (way[0] * north - way[1] * east) - self._lean) * ease

    def _pose(self) -> np.ndarray:
        """Position, the sway that "no camera shake" leaves out, the lift of death, and a dodge's roll."""
        x, y, z = self._feet
        y, risen = y + self._height + self._lag, self._dying**2 * (3 - 2 * self._dying)
        if risen:
            clear = self._rays.hit((x, y, z), (x, y + DEATH_RISE + HEADROOM, z))[0]
            y += risen * max(clear * (DEATH_RISE + HEADROOM) - HEADROOM, 0)
        sway = self._bob * math.sin(self._walked / BOB_STRIDE * math.tau) - self._sunk - self._duck
        return np.array([x, y, z, sway, risen, self._lean])
