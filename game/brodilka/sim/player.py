"""The player: a walker with health, weapons and a safe place to return to."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from brodilka.core.arrays import Floats, Vector
from brodilka.core.clock import THINK_EVERY, TICK, TICKS_PER_SECOND
from brodilka.core.compass import OFFSETS, facing
from brodilka.nav.ground import Ground
from brodilka.physics.walker import EYE_HEIGHT, RUN_SPEED, STEP, WALK_SPEED, Walker
from brodilka.sim.arguments import point_of
from brodilka.sim.command import Command, Weapon
from brodilka.sim.events import Event

MAX_HEALTH = 100.0
HEALING = 3.0  # a second
MOST_BERRIES = 9
FUEL_LASTS, FUEL_RETURNS = 10.0, 120.0  # seconds, from full to empty and back
LEAST_FUEL = 0.1  # with which a flame can be lit
CREEP_SPEED, DODGE_SPEED = 1.5, 11.0  # m/s

# In ticks.
SWING_TICKS, SWING_LANDS = 14, 4
JUMP_GRACE = 5  # a jump pressed this early, or this long after leaving a ledge, still counts
DODGE_TICKS, DODGE_EVERY = 10, 32
HEALS_AFTER = 8 * TICKS_PER_SECOND
DEAD_FOR = 2 * TICKS_PER_SECOND

# In metres.
CREEPING_EYE = 1.05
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
    creeping: bool = False
    dodge_tick: int = 0  # 0 when they may dodge again
    dodge_way: tuple[float, float] = (0.0, 0.0)
    fuel: float = 1.0
    berries: int = 0
    next_verb: int = 0  # the tick from which they may call, send or throw again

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
    def dodging(self) -> bool:
        """Blows and missiles miss them."""
        return 0 < self.dodge_tick <= DODGE_TICKS

    @property
    def eye(self) -> Vector:
        return self.body.x, self.body.y + (CREEPING_EYE if self.creeping else EYE_HEIGHT), self.body.z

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
        self._burn_fuel(bool(command.swing) and self.weapon == "flamethrower", events)
        if self.swing_tick:
            self.swing_tick = (self.swing_tick + 1) % SWING_TICKS
        elif command.swing and self.weapon == "sword":
            self.swing_tick = 1
            events.append(Event("swing", self.point))

    def _burn_fuel(self, is_wanted: bool, events: list[Event]) -> None:
        was_flaming = self.flaming
        self.flaming = is_wanted and (self.fuel > 0 if was_flaming else self.fuel >= LEAST_FUEL)
        if self.flaming != was_flaming and is_wanted:
            events.append(Event("flame" if self.flaming else "out_of_fuel", self.point))
        change = -TICK / FUEL_LASTS if self.flaming else TICK / FUEL_RETURNS
        self.fuel = min(max(self.fuel + change, 0.0), 1.0)

    def _dodge(self, command: Command, events: list[Event]) -> None:
        body, was_dodging = self.body, self.dodging
        if self.dodge_tick:
            # It ends at a brink, or it would lengthen a jump.
            self.dodge_tick = (max(self.dodge_tick, 0 if body.grounded else DODGE_TICKS) + 1) % DODGE_EVERY
        elif command.dodge and body.grounded:
            is_steering = command.forward or command.right
            east, north = self._way(command.forward, command.right) if is_steering else self._way(-1, 0)
            self.dodge_tick = 1
            self.dodge_way = (east / math.hypot(east, north), north / math.hypot(east, north))
            events.append(Event("dodge", self.point))
        if self.dodging or was_dodging:
            speed = DODGE_SPEED if self.dodging else WALK_SPEED
            body.velocity_x, body.velocity_z = self.dodge_way[0] * speed, self.dodge_way[1] * speed

    def _way(self, forward: float, right: float) -> tuple[float, float]:
        east, north = facing(self.heading)
        return east * forward + north * right, north * forward - east * right

    def _move(self, command: Command, ground: Ground, events: list[Event]) -> None:
        body = self.body
        self._dodge(command, events)
        self.creeping = bool(command.creep) and not (command.run or self.dodging)
        self.jump_wanted = JUMP_GRACE if command.jump else max(self.jump_wanted - 1, 0)
        self.jump_allowed = JUMP_GRACE if body.grounded else max(self.jump_allowed - 1, 0)
        if self.jump_wanted and self.jump_allowed and not self.dodging:
            body.jump()
            self.jump_wanted = self.jump_allowed = 0
            events.append(Event("jump", self.point))

        forward, right = float(command.forward), float(command.right)
        speed = RUN_SPEED if command.run else CREEP_SPEED if self.creeping else WALK_SPEED
        speed /= max(math.hypot(forward, right), 1.0)
        east, north = self._way(forward, right)
        x, z, falling_speed = body.x, body.z, 0.0 if body.grounded else -body.velocity_y
        if self.dodging:
            (east, north), speed = self.dodge_way, DODGE_SPEED
        body.move(ground.rays, east * speed, north * speed)
        self.landed_at_speed = falling_speed if body.grounded and falling_speed > 1 else 0.0
        if body.grounded:
            self.since_footfall += math.hypot(body.x - x, body.z - z)
            if self.landed_at_speed:
                events.append(Event("land", self.point, amount=falling_speed))
            elif self.since_footfall >= FOOTFALL and not self.creeping:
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
