"""The player: a walker with health, weapons and a safe place to return to."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from brodilka.core.arrays import Floats, Vector
from brodilka.core.clock import THINK_EVERY, TICK, TICKS_PER_SECOND
from brodilka.core.compass import OFFSETS, facing
from brodilka.nav.ground import Ground
from brodilka.physics.walker import RUN_SPEED, STEP, WALK_SPEED, Walker
from brodilka.sim.arguments import point_of
from brodilka.sim.command import Command, Weapon
from brodilka.sim.events import Event

MAX_HEALTH = 100.0
HEALING = 3.0  # a second

# In ticks.
SWING_TICKS, SWING_LANDS = 14, 4
JUMP_GRACE = 5  # a jump pressed this early, or this long after leaving a ledge, still counts
HEALS_AFTER = 8 * TICKS_PER_SECOND
DEAD_FOR = 2 * TICKS_PER_SECOND

# In metres.
FOOTFALL = 1.9
VOID_DEPTH = 15.0  # below the level's lowest point
WADING_DEPTH = 1.3
ROOM = 1.5  # with less than this on most sides, the player is cornered
CORNERED_SIDES = 5  # of eight


@dataclass
class Player:
    body: Walker
    heading: float
    safe: Vector  # the last place with ground all round
    checkpoint: Vector
    pitch: float = 0.0
    health: float = MAX_HEALTH
    weapon: Weapon = "sword"
    has_flamethrower: bool = False
    flaming: bool = False
    cornered: bool = False
    swing_tick: int = 0  # 0 between swings
    ticks_unhurt: int = HEALS_AFTER
    ticks_dead: int = 0
    jump_wanted: int = 0  # ticks left in which it still counts
    jump_allowed: int = 0
    since_footfall: float = 0.0
    landed_at_speed: float = 0.0  # in this tick
    was_placed: bool = False  # since the last tick

    @property
    def point(self) -> Vector:
        return self.body.x, self.body.y, self.body.z

    @property
    def position(self) -> Floats:
        return np.array(self.point)

    @property
    def velocity(self) -> Floats:
        return np.array([self.body.velocity_x, self.body.velocity_y, self.body.velocity_z])

    @property
    def grounded(self) -> bool:
        return self.body.grounded

    @property
    def dead(self) -> bool:
        return self.health <= 0

    @property
    def swing_progress(self) -> float:
        return self.swing_tick / SWING_TICKS

    def place(self, position: ArrayLike) -> None:
        """Move there at once."""
        self.body, self.was_placed = Walker(*point_of(position, "position")), True

    def return_to_checkpoint(self, events: list[Event]) -> None:
        self.health, self.ticks_dead, self.body = MAX_HEALTH, 0, Walker(*self.checkpoint)
        self.safe = self.checkpoint
        events.append(Event("player_returned", self.point))

    def act(self, command: Command, ground: Ground, tick: int, events: list[Event]) -> None:
        self.was_placed = False
        if self.dead:
            command = Command()
            self.ticks_dead += 1
        else:
            self.ticks_unhurt = min(self.ticks_unhurt + 1, HEALS_AFTER)
            if self.ticks_unhurt == HEALS_AFTER:
                self.health = min(self.health + HEALING * TICK, MAX_HEALTH)
        if command.heading is not None:
            self.heading = float(command.heading)
        if command.pitch is not None:
            self.pitch = min(max(float(command.pitch), -90.0), 90.0)
        self._wield(command, events)
        self._move(command, ground, events)
        if tick % THINK_EVERY == 0:
            self.feel_round(ground)
        self._return_if_lost(ground, events)

    def _wield(self, command: Command, events: list[Event]) -> None:
        weapon = command.weapon or ("sword" if command.swing and self.weapon == "none" else self.weapon)
        if weapon != self.weapon and (weapon != "flamethrower" or self.has_flamethrower):
            self.weapon, self.swing_tick = weapon, 0
            events.append(Event("weapon", self.point))
        if command.swing and self.weapon == "flamethrower" and not self.flaming:
            events.append(Event("flame", self.point))
        self.flaming = bool(command.swing) and self.weapon == "flamethrower"
        if self.swing_tick:
            self.swing_tick = (self.swing_tick + 1) % SWING_TICKS
        elif command.swing and self.weapon == "sword":
            self.swing_tick = 1
            events.append(Event("swing", self.point))

    def _move(self, command: Command, ground: Ground, events: list[Event]) -> None:
        body = self.body
        self.jump_wanted = JUMP_GRACE if command.jump else max(self.jump_wanted - 1, 0)
        self.jump_allowed = JUMP_GRACE if body.grounded else max(self.jump_allowed - 1, 0)
        if self.jump_wanted and self.jump_allowed:
            body.jump()
            self.jump_wanted = self.jump_allowed = 0
            events.append(Event("jump", self.point))

        forward, right = float(command.forward), float(command.right)
        speed = (RUN_SPEED if command.run else WALK_SPEED) / max(math.hypot(forward, right), 1.0)
        ahead_x, ahead_z = facing(self.heading)
        x, z, falling_speed = body.x, body.z, 0.0 if body.grounded else -body.velocity_y
        body.move(
            ground.rays,
            (ahead_x * forward + ahead_z * right) * speed,
            (ahead_z * forward - ahead_x * right) * speed,
        )
        self.landed_at_speed = falling_speed if body.grounded and falling_speed > 1 else 0.0
        if body.grounded:
            self.since_footfall += math.hypot(body.x - x, body.z - z)
            if self.landed_at_speed:
                events.append(Event("land", self.point, amount=falling_speed))
            elif self.since_footfall >= FOOTFALL:
                self.since_footfall = 0.0
                events.append(Event("step", self.point))

    def feel_round(self, ground: Ground) -> None:
        walls, drops = _walls_and_drops(ground, self.point)
        self.cornered = walls + drops >= CORNERED_SIDES
        if self.grounded and not drops and not ground.water_depth(*self.point):
            self.safe = self.point

    def _return_if_lost(self, ground: Ground, events: list[Event]) -> None:
        if self.ticks_dead >= DEAD_FOR:
            self.return_to_checkpoint(events)
        elif self.body.y < ground.low[1] - VOID_DEPTH or (
            ground.waters and ground.water_depth(*self.point) > WADING_DEPTH
        ):
            self.body = Walker(*self.safe)
            events.append(Event("player_returned", self.point))


def is_safe(ground: Ground, feet: Vector) -> bool:
    """Whether a player who stood here would be returned here after a fall."""
    return not (ground.water_depth(*feet) or _walls_and_drops(ground, feet)[1])


def _walls_and_drops(ground: Ground, feet: Vector) -> tuple[int, int]:
    """On how many of eight sides there is each."""
    x, y, z = feet
    walls = drops = 0
    for east, _, north in _AROUND:
        beside = x + east, y + ROOM, z + north
        if ground.rays.hit((x, y + STEP, z), beside)[0] < 1:
            walls += 1
        elif ground.rays.hit(beside, (beside[0], y - ROOM, beside[2]))[0] == 1:
            drops += 1
    return walls, drops


_AROUND = [(x * ROOM, 0.0, z * ROOM) for x, z in OFFSETS if x or z]
