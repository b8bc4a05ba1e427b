"""The player's body: a swept capsule that floats a step above its feet, which are rays."""

import math
from dataclasses import dataclass

from panda3d.bullet import BulletCapsuleShape, Y_up

from brodilka.core.arrays import Vector
from brodilka.core.clock import TICK
from brodilka.physics.rays import WALKABLE, Rays

# Metres, seconds.
RADIUS, HEIGHT, EYE_HEIGHT = 0.35, 1.75, 1.6
STEP = 0.42  # the highest stair
WALK_SPEED, RUN_SPEED = 3.5, 6.0
GROUND_ACCELERATION, AIR_ACCELERATION = 50.0, 14.0
GRAVITY, JUMP_SPEED, MAX_FALL_SPEED = 20.0, 6.9, 55.0
SKIN = 0.01  # kept between the capsule and what it touches
MAX_SLIDES = 4
MIDDLE = (STEP + HEIGHT) / 2
FOOT = 0.18  # how far from the middle the outer foot rays are
FEET = ((0.0, 0.0), (FOOT, 0.001), (-FOOT, -0.001), (0.001, FOOT), (-0.001, -FOOT))

UP = (0.0, 1.0, 0.0)
CAPSULE = BulletCapsuleShape(RADIUS, HEIGHT - STEP - 2 * RADIUS, Y_up)


@dataclass
class Walker:
    x: float
    y: float
    z: float
    velocity_x: float = 0.0
    velocity_y: float = 0.0
    velocity_z: float = 0.0
    grounded: bool = False

    def jump(self) -> None:
        self.velocity_y, self.grounded = JUMP_SPEED, False

    def move(self, rays: Rays, wish_x: float, wish_z: float) -> None:
        """One tick toward a wished-for velocity."""
        change_x, change_z = wish_x - self.velocity_x, wish_z - self.velocity_z
        limit = (GROUND_ACCELERATION if self.grounded else AIR_ACCELERATION) * TICK
        share = limit / max(math.hypot(change_x, change_z), limit)
        self.velocity_x += change_x * share
        self.velocity_z += change_z * share
        if not self.grounded:
            self._fly(rays)
        elif math.hypot(self.velocity_x, self.velocity_z) > 1e-6:
            self._walk(rays)

    def _walk(self, rays: Rays) -> None:
        start = self.x, self.y, self.z
        for _ in range(2):
            self._slide(rays, level=True)
            footing = self._footing(rays, STEP)
            if footing is None or (footing[1][1] < WALKABLE and footing[0] <= self.y):
                self.grounded = False
                return
            floor, normal = footing
            if normal[1] >= WALKABLE and self._rise_to(rays, floor):
                return
            # Too steep, or no headroom on the step: go back, and try again along its foot.
            self.x, self.y, self.z = start
            self._clip(
                _levelled(normal)
                if normal[1] < WALKABLE
                else _levelled((-self.velocity_x, 0, -self.velocity_z))
            )

    def _fly(self, rays: Rays) -> None:
        self.velocity_y = max(self.velocity_y - GRAVITY * TICK, -MAX_FALL_SPEED)
        falling, start = self.velocity_y < 0, (self.x, self.y, self.z)
        for _ in range(2):
            highest = start[1] + max(self.velocity_y, 0) * TICK + 1e-3
            self._slide(rays, level=False)
            footing = self._footing(rays, 0.0)
            if footing is None or footing[1][1] >= WALKABLE or footing[0] <= highest:
                break
            self.x, self.y, self.z = start  # a steep slope gives no lift: try again along it
            self._clip(_levelled(footing[1]))
        if footing is None:
            # A capsule wedged between two things counts as standing, or there would be no jumping out.
            self.grounded = falling and math.dist(start, (self.x, self.y, self.z)) < 1e-4
        elif footing[1][1] < WALKABLE:
            self._rise_to(rays, min(footing[0], highest))
            self._clip(footing[1])
        elif self._rise_to(rays, footing[0]):
            self.grounded = falling
        else:
            self.x, self.y, self.z = start  # no headroom on what it would land on
            self.velocity_x = self.velocity_z = 0.0
            below = self._footing(rays, STEP)
            self.grounded = falling and below is not None and self._rise_to(rays, below[0])
            if not self.grounded:
                self._slide(rays, level=False)
        if self.grounded:
            self.velocity_y = 0.0

    def _slide(self, rays: Rays, *, level: bool) -> None:
        """Move by the velocity, turning along whatever the capsule meets."""
        time_left = TICK
        for _ in range(MAX_SLIDES):
            x, y, z = self.velocity_x * time_left, self.velocity_y * time_left, self.velocity_z * time_left
            length = math.hypot(x, y, z)
            if length < 1e-5:
                return
            share, normal = self._sweep(rays, x, y, z, length)
            self.x, self.y, self.z = self.x + x * share, self.y + y * share, self.z + z * share
            if normal is None:
                return
            time_left *= 1 - share
            self._clip(_levelled(normal) if level else normal)

    def _sweep(self, rays: Rays, x: float, y: float, z: float, length: float) -> tuple[float, Vector | None]:
        """The share of a move that is free, and what stops it."""
        over = 1 + SKIN / length
        start = self.x, self.y + MIDDLE, self.z
        fraction, normal = rays.sweep(
            CAPSULE, start, (start[0] + x * over, start[1] + y * over, start[2] + z * over)
        )
        if fraction == 1:
            return 1.0, None
        return max(fraction * over - SKIN / length, 0.0), normal

    def _clip(self, normal: Vector) -> None:
        """Drop the part of the velocity that goes into a surface, and a hair more so as not to graze it."""
        into = self.velocity_x * normal[0] + self.velocity_y * normal[1] + self.velocity_z * normal[2]
        if into < 0:
            into = into * 1.001 - 0.01
            self.velocity_x -= into * normal[0]
            self.velocity_y -= into * normal[1]
            self.velocity_z -= into * normal[2]

    def _footing(self, rays: Rays, depth: float) -> tuple[float, Vector] | None:
        """The ground from a step above the feet to `depth` below: walkable if any foot ray finds such."""
        steep, top = None, self.y + STEP + 2 * SKIN
        for x, z in FEET:
            start = self.x + x, top, self.z + z
            fraction, normal = rays.hit(start, (start[0], self.y - depth, start[2]))
            if fraction < 1:
                footing = top - fraction * (top - self.y + depth), normal
                if normal[1] >= WALKABLE and (steep is None or footing[0] > steep[0] - SKIN):
                    return footing
                steep = steep or (footing if normal[1] < WALKABLE and x == 0 else None)
        return (steep[0], UP) if steep and self._is_braced(rays, *steep) else steep

    def _is_braced(self, rays: Rays, floor: float, normal: Vector) -> bool:
        """Whether a wall or a second slope stands just downhill, as in a gully, and stops a slide."""
        east, _, north = _levelled(normal)
        reach, y = RADIUS + 0.1, floor + STEP / 4
        downhill = self.x + east * reach, y, self.z + north * reach
        hip = floor + STEP + RADIUS
        return (
            min(
                rays.hit((self.x, y, self.z), downhill)[0],
                rays.hit((self.x, hip, self.z), (downhill[0], hip, downhill[2]))[0],
            )
            < 1
        )

    def _rise_to(self, rays: Rays, floor: float) -> bool:
        """Put the feet on the floor, unless the head would hit something."""
        rise = floor - self.y
        if abs(rise) > 1e-3:
            share, normal = self._sweep(rays, 0, rise, 0, abs(rise))
            if normal is not None:
                self.y += min(rise * share, 0)
                return rise < 0
        self.y = floor
        return True


def _levelled(normal: Vector) -> Vector:
    length = max(math.hypot(normal[0], normal[2]), 1e-9)
    return normal[0] / length, 0.0, normal[2] / length
