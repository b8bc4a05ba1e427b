"""What creatures throw and shoot. A missile's fate is set by its own flight, never by the pacing."""

import math
from dataclasses import dataclass, field

import numpy as np

from brodilka.ai.decision.play_states import make_noise, target_of
from brodilka.ai.records.dice import roll, roll_die
from brodilka.ai.records.fields import NOBODY, PLAYER
from brodilka.core.arrays import Floats, Mask, Vector
from brodilka.core.clock import TICK, TICKS_PER_SECOND
from brodilka.core.compass import facing, heading_of, turn_between
from brodilka.physics.walker import HEIGHT, RADIUS
from brodilka.sim.combat.blows import BLOW_CARRIES, Combat
from brodilka.sim.events import Event

MISSILE_RADIUS = 0.15  # metres
LIFETIME = 6 * TICKS_PER_SECOND
HOMES_EVERY = 4  # ticks
WIDEST_BODY = 4.0  # metres; the greatest radius that a species and a size allow


@dataclass
class Missile:
    look: str
    position: Vector
    velocity: Vector
    damage: float
    gravity: float
    homing: float
    owner: int
    target: int
    species: int  # its owner's, whom it spares
    age: int = 0
    stopped_by: float = 1.0  # armour


@dataclass
class Missiles:
    flying: list[Missile] = field(default_factory=list)

    @property
    def position(self) -> Floats:
        return np.array([missile.position for missile in self.flying]).reshape(-1, 3)

    @property
    def velocity(self) -> Floats:
        return np.array([missile.velocity for missile in self.flying]).reshape(-1, 3)

    @property
    def look(self) -> list[str]:
        return [missile.look for missile in self.flying]

    def launch(self, combat: Combat, row: int) -> None:
        crowd, kind = combat.creatures.rows, combat.creatures.species_of(row).missile
        target = crowd.decisions[row].target
        if target == NOBODY:
            return
        start = combat.middle_of(row)
        x, y, z, _, height = target_of(crowd, combat.brain.scene_rows, row)
        east, up, north = x - start[0], y + 0.6 * height - start[1], z - start[2]
        seconds = max(math.hypot(east, up, north), 0.1) / kind.speed
        error = (2 * roll(crowd, row) - 1) * combat.judge.pacing.aim_error * (target == PLAYER)
        velocity = _turned(
            (east / seconds, up / seconds + kind.gravity * seconds / 2, north / seconds), error
        )
        species = crowd.bodies[row].species
        damage = kind.damage * roll_die(crowd, row, kind.dice)
        missile = Missile(kind.look, start, velocity, damage, kind.gravity, kind.homing, row, target, species)
        missile.stopped_by = kind.stopped_by
        self.flying.append(missile)
        make_noise(crowd.bodies[row], BLOW_CARRIES, combat.brain.now.tick)
        combat.events.append(Event("launch", start, row))

    def forget(self, is_vacant: Mask) -> None:
        for missile in self.flying:
            missile.owner = NOBODY if missile.owner >= 0 and is_vacant[missile.owner] else missile.owner
            missile.target = NOBODY if missile.target >= 0 and is_vacant[missile.target] else missile.target

    def fly(self, combat: Combat) -> None:
        self.flying = [missile for missile in self.flying if _fly(combat, missile)]


def _fly(combat: Combat, missile: Missile) -> bool:
    """One tick of flight. Returns whether it flies on."""
    missile.age += 1
    x, y, z = missile.position
    if missile.homing and missile.target != NOBODY and missile.age % HOMES_EVERY == 0:
        target = combat.middle_of(missile.target)
        turn = turn_between(heading_of(*missile.velocity[::2]), heading_of(target[0] - x, target[2] - z))
        missile.velocity = _turned(missile.velocity, min(max(turn, -missile.homing), missile.homing))
    east, up, north = missile.velocity
    missile.velocity = east, up - missile.gravity * TICK, north
    step = east * TICK, (up + missile.velocity[1]) / 2 * TICK, north * TICK
    fraction = combat.ground.rays.hit(missile.position, (x + step[0], y + step[1], z + step[2]))[0]
    fraction, victim = min([(fraction, NOBODY), *_touches(combat, missile, step)])
    missile.position = x + step[0] * fraction, y + step[1] * fraction, z + step[2] * fraction
    if victim == NOBODY and fraction == 1 and missile.age < LIFETIME:
        return True
    combat.events.append(Event("impact", missile.position, missile.owner))
    if victim >= 0 and combat.creatures.traits["armour"][victim] >= missile.stopped_by:
        combat.events.append(Event("deflected", missile.position, victim, missile.owner))
    elif victim == PLAYER or (victim >= 0 and combat.creatures.species_index[victim] != missile.species):
        combat.hurt(victim, missile.damage, missile.owner, pushed_from=(x - step[0], y, z - step[2]))
    if victim != PLAYER and missile.target == PLAYER:
        combat.judge.pacing.attack_dodged()
    return False


def _touches(combat: Combat, missile: Missile, step: Vector) -> list[tuple[float, int]]:
    """How far along its step it passes through each body."""
    crowd, (x, y, z) = combat.creatures.rows, missile.position
    is_spared = combat.player.dead or combat.player.dodging
    bodies = [] if is_spared else [(PLAYER, *combat.player.point, RADIUS, HEIGHT)]
    for row in combat.creatures.near(missile.position, math.hypot(*step) + WIDEST_BODY):
        if row != missile.owner:
            body = crowd.bodies[row]
            bodies.append((row, body.x, body.y, body.z, body.radius, crowd.traits[row].height))
    touches = []
    for row, body_x, body_y, body_z, radius, height in bodies:
        along = ((body_x - x) * step[0] + (body_z - z) * step[2]) / max(step[0] ** 2 + step[2] ** 2, 1e-12)
        along = min(max(along, 0.0), 0.999)
        miss = math.hypot(x + step[0] * along - body_x, z + step[2] * along - body_z)
        if (
            miss <= radius + MISSILE_RADIUS
            and -MISSILE_RADIUS <= y + step[1] * along - body_y <= height + MISSILE_RADIUS
        ):
            touches.append((along, row))
    return touches


def _turned(velocity: Vector, degrees: float) -> Vector:
    sine, cosine = facing(degrees)
    return velocity[0] * cosine + velocity[2] * sine, velocity[1], velocity[2] * cosine - velocity[0] * sine
