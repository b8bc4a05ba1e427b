"""One of the host's players, read from how its entity moves."""

import math
from typing import Any

from panda3d.core import NodePath

from brodilka.content.schema import checked
from brodilka.core.compass import heading_of
from brodilka.core.errors import BadInput
from brodilka.physics.rays import Rays
from brodilka.sim.arguments import point_of
from brodilka.sim.edits import Reach
from brodilka.sim.player import SWING_TICKS
from brodilka.sim.presence import SWORD_NOISE
from brodilka.wildlife.hosted_world import Pose
from brodilka.wildlife.triangles import is_in_scene

FASTEST, SLOWEST = 50.0, 0.1  # m/s; anything faster was put there
ABOVE, BELOW = 0.5, 2.0  # metres from an entity's origin, which may be its feet, its middle or its eyes
FAR_AWAY = 20_000.0  # metres; it has fallen out of the world


class Player:
    """Set `armed` while it shows a weapon, and clear `present` to have creatures take no notice of it."""

    def __init__(self, entity: Any) -> None:
        if not isinstance(entity, NodePath):
            if not hasattr(entity, "position"):
                raise BadInput(f"player: expected an Entity, or anything with a position, not {entity!r}")
            point_of(entity.position, "player.position")
        self.entity, self.armed, self.present = entity, False, True
        self._pose, self._loudness, self._attack_ticks = Pose(), 0.0, 0
        self._first_heading: float | None = None
        self._turns = False

    def attack(self, loudness: float = SWORD_NOISE) -> None:
        """It is seen to attack, and heard from this many metres. Whom that hurts is the host's to say."""
        self._loudness, self._attack_ticks = checked(loudness, Reach, "loudness"), SWING_TICKS

    def watch(self, seconds: float, rays: Rays) -> None:
        """See where it has gone in this time."""
        last, (x, y, z, heading) = self._pose, self._whereabouts()
        if not (self.present and abs(x) + abs(y) + abs(z) < FAR_AWAY):
            self._pose = last._replace(is_present=False, velocity=(0.0, 0.0))
            return
        velocity = (x - last.feet[0]) / seconds, (z - last.feet[2]) / seconds
        if not last.is_present or math.hypot(*velocity) > FASTEST:
            velocity = 0.0, 0.0
        if self._first_heading is None:
            self._first_heading, last = heading, last._replace(heading=heading)
        self._turns = self._turns or abs(heading - self._first_heading) > 0.01
        if not self._turns:
            heading = heading_of(*velocity) if math.hypot(*velocity) > SLOWEST else last.heading
        down = rays.hit((x, y + ABOVE, z), (x, y - BELOW, z))[0]
        feet = x, y + ABOVE - down * (ABOVE + BELOW) if down < 1 else y, z
        self._pose = Pose(feet, velocity, heading, is_present=True)

    def next_pose(self) -> Pose:
        """For one tick."""
        loudness = self._loudness if self._attack_ticks else None
        self._attack_ticks = max(self._attack_ticks - 1, 0)
        return self._pose._replace(is_armed=bool(self.armed) or loudness is not None, loudness=loudness)

    def _whereabouts(self) -> tuple[float, float, float, float]:
        entity = self.entity
        if not isinstance(entity, NodePath):
            x, y, z = map(float, entity.position)
            return x, y, z, float(getattr(entity, "rotation_y", 0))
        if not is_in_scene(entity):
            return math.nan, math.nan, math.nan, 0.0
        matrix = entity.get_net_transform().get_mat()
        at, ahead = matrix.get_row3(3), matrix.get_row3(2)
        return at.x, at.y, at.z, heading_of(ahead.x, ahead.z)
