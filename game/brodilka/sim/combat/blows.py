"""Blows and what follows them: pain, grudges, death, and rising again."""

import math
from typing import TYPE_CHECKING

from brodilka.ai.decision.play_states import gap_to_target, interrupt
from brodilka.ai.movement.waypoint import stop
from brodilka.ai.perception.senses import learn_of_player
from brodilka.ai.records.crowd import NOBODY, PLAYER, Body
from brodilka.ai.records.dice import roll, roll_die
from brodilka.ai.species.tables import DEATH, GONE, PAIN, RAISE, XDEATH
from brodilka.core.arrays import Vector
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.compass import facing
from brodilka.physics.walker import EYE_HEIGHT
from brodilka.sim.events import Event
from brodilka.sim.presence import show_player

if TYPE_CHECKING:
    from brodilka.sim.world import World

SWORD_DAMAGE = 25.0
SWORD_REACH = 1.9  # metres from the player's middle to a body's edge
SWORD_ARC = math.cos(math.radians(60))
SWORD_BELOW, SWORD_ABOVE = 1.2, 2.2  # metres from the player's feet
KNOCK_BACK = 600.0  # m/s times mass
MAX_KNOCK_BACK = 7.0  # m/s
LUNGE = 0.25  # metres that a blow reaches beyond the gap that started it
POUNCE = 1.8  # metres, likewise, for a predator
RAISE_REACH = 2.5  # metres
QUARREL = 6 * TICKS_PER_SECOND  # a creature keeps to a foe this long, whoever else hits it


def swing_sword(world: "World") -> None:
    player, crowd = world.player, world.creatures.rows
    x, y, z = player.point
    ahead_x, ahead_z = facing(player.heading)
    hand, has_hit = (x, y + EYE_HEIGHT - 0.4, z), False
    for row in world.creatures.near(player.point, SWORD_REACH + world.creatures.radius.max(initial=0)):
        body, middle = crowd.bodies[row], middle_of(world, row)
        distance = math.hypot(body.x - x, body.z - z)
        is_ahead = (body.x - x) * ahead_x + (body.z - z) * ahead_z >= SWORD_ARC * distance - body.radius / 2
        is_in_reach = distance - body.radius <= SWORD_REACH and -SWORD_BELOW < middle[1] - y < SWORD_ABOVE
        if is_ahead and is_in_reach and world.ground.rays.hit(hand, middle)[0] == 1:
            hurt(world, row, SWORD_DAMAGE, PLAYER, pushed_from=player.point)
            has_hit = True
    fraction = world.ground.rays.hit(hand, (x + ahead_x * SWORD_REACH, hand[1], z + ahead_z * SWORD_REACH))[0]
    if fraction < 1 and not has_hit:
        reach = SWORD_REACH * fraction
        world.events.append(Event("clang", (x + ahead_x * reach, hand[1], z + ahead_z * reach)))


def middle_of(world: "World", row: int) -> Vector:
    """Of a creature, or of the player."""
    if row == PLAYER:
        return world.player.body.x, world.player.body.y + EYE_HEIGHT * 0.7, world.player.body.z
    body = world.creatures.rows.bodies[row]
    return body.x, body.y + world.creatures.rows.traits[row].height * 0.6, body.z


def strike(world: "World", row: int) -> None:
    """A creature's melee blow lands only if its target is still within reach."""
    crowd, species = world.creatures.rows, world.species_of(row)
    target = crowd.minds[row].target
    if target == NOBODY:
        return
    world.events.append(Event("strike", middle_of(world, row), row))
    pounces = crowd.bodies[row].hunting and target != PLAYER  # or running prey would dodge every wind-up
    reach = species.melee.reach + (POUNCE if pounces else LUNGE)
    is_in_reach = gap_to_target(crowd, world.brain.scene_rows, row) <= reach
    if pounces:
        _shove(crowd.bodies[row], middle_of(world, target), -MAX_KNOCK_BACK)
    is_there = target != PLAYER or crowd.facts[row].watching > 0
    if (
        is_in_reach
        and is_there
        and world.ground.rays.hit(middle_of(world, row), middle_of(world, target))[0] == 1
    ):
        damage = crowd.traits[row].bite * roll_die(crowd.minds[row], species.melee.dice)
        hurt(world, target, damage, row, pushed_from=middle_of(world, row))
    elif target == PLAYER:
        world.game_master.pacing.attack_dodged()


def hurt(world: "World", row: int, damage: float, by: int, pushed_from: Vector | None = None) -> None:
    """Hurt a creature, or the player. `by` is a creature's row, PLAYER or NOBODY."""
    if row == PLAYER:
        _hurt_player(world, damage, by)
        return
    crowd, rules, tick = world.creatures.rows, world.rules, world.tick
    body, mind, species = crowd.bodies[row], crowd.minds[row], world.species_of(row)
    if not body.alive or damage <= 0:
        return
    damage *= 1 - crowd.traits[row].armour
    mind.health, mind.hurt_at, mind.reaction, crowd.facts[row].pain = mind.health - damage, tick, 0, 1.0
    world.events.append(Event("hurt", middle_of(world, row), row, by, damage))
    if pushed_from:
        _shove(body, pushed_from, min(KNOCK_BACK / species.mass, MAX_KNOCK_BACK))

    if by == PLAYER:
        _blame_player(world, row)
    elif by >= 0 and by != row and mind.foe == NOBODY:
        mind.foe, mind.foe_until = by, tick + QUARREL
    elif by >= 0 and by == mind.foe:
        mind.foe_until = tick + QUARREL
    if mind.health <= 0:
        _kill(world, row, by)
    elif (pain := rules.kinds[body.species].entries[PAIN]) >= 0 and roll(mind) < species.pain_chance:
        interrupt(body, rules, pain, tick)
        body.assaulting = False


def _shove(body: Body, away_from: Vector, speed: float) -> None:
    east, north = body.x - away_from[0], body.z - away_from[2]
    scale = speed / max(math.hypot(east, north), 1e-6)
    body.shove_x, body.shove_z, body.is_pushed = east * scale, north * scale, True


def _blame_player(world: "World", row: int) -> None:
    crowd, judge = world.creatures.rows, world.game_master
    mind, species = crowd.minds[row], world.creatures.species_names[crowd.bodies[row].species]
    is_attacking = world.rules.options[mind.activity].attacks and mind.target == PLAYER
    mind.provoked = (mind.provoked and crowd.facts[row].aware > 0) or not is_attacking
    show_player(world)
    learn_of_player(mind, world.brain.now, crowd.facts[row])
    mind.foe, crowd.facts[row].habit = NOBODY, 0.0
    judge.witness_blow(species, not mind.provoked)
    if not judge.harmless[species] or not mind.provoked:
        judge.pacing.blow_landed()
    if mind.health <= 0:
        judge.witness_kill(species, row, world.tick, _feet_of(world, row), not mind.provoked)


def _kill(world: "World", row: int, by: int) -> None:
    crowd = world.creatures.rows
    body, mind = crowd.bodies[row], crowd.minds[row]
    entries = world.rules.kinds[body.species].entries
    is_gibbed = mind.health < -crowd.traits[row].health and entries[XDEATH] >= 0
    stop(body, mind)
    interrupt(
        body,
        world.rules,
        entries[XDEATH] if is_gibbed else entries[DEATH] if entries[DEATH] >= 0 else GONE,
        world.tick,
    )
    body.alive = body.hunting = body.assaulting = body.near_fire = body.by_the_player = False
    mind.notices_player = mind.has_order = False
    body.alarm, body.contact_count, mind.target, mind.levels[:] = 0.0, 0, NOBODY, [0.0] * len(mind.levels)
    if world.brain.now.assailant == row:
        world.brain.now.assailant = NOBODY
    if by >= 0 and crowd.bodies[by].hunting:
        crowd.facts[by].empty = 0.0
    world.events.append(Event("killed", _feet_of(world, row), row, by))
    if is_gibbed:
        world.events.append(Event("gibbed", middle_of(world, row), row, by))


def _hurt_player(world: "World", damage: float, by: int) -> None:
    player, pacing = world.player, world.game_master.pacing
    if player.dead or damage <= 0:
        return
    damage *= pacing.hardship.damage
    player.health, player.ticks_unhurt = max(player.health - damage, 0.0), 0
    world.events.append(Event("player_hurt", player.point, by=by, amount=damage))
    if by >= 0:
        pacing.player_hurt(damage)
        if world.creatures.rows.bodies[by].hunting:
            world.creatures.rows.facts[by].empty *= 0.7
    if player.dead:
        pacing.player_died()
        world.brain.now.assailant = NOBODY
        world.events.append(Event("player_died", player.point, by=by))


def raise_corpse(world: "World", row: int) -> None:
    """Its target, if that is a body at rest within reach, comes back whole and with no quarrel."""
    crowd, rules = world.creatures.rows, world.rules
    target = crowd.minds[row].target
    if target < 0:
        return
    body, mind = crowd.bodies[target], crowd.minds[target]
    rising = rules.kinds[body.species].entries[RAISE]
    is_at_rest = not body.alive and not body.gone and rules.states[body.state].ticks < 0
    if is_at_rest and rising >= 0 and gap_to_target(crowd, world.brain.scene_rows, row) <= RAISE_REACH:
        body.alive = body.solid = True
        mind.health, mind.foe, mind.provoked = crowd.traits[target].health, NOBODY, False
        mind.activity = rules.kinds[body.species].first_activity
        mind.reaction = world.reaction_time(body.species)
        crowd.facts[target].aware = crowd.facts[target].pain = 0.0
        interrupt(body, rules, rising, world.tick)
        world.events.append(Event("raised", _feet_of(world, target), target, row))


def _feet_of(world: "World", row: int) -> Vector:
    body = world.creatures.rows.bodies[row]
    return body.x, body.y, body.z
