"""The player's sword, and creatures' bites."""

import math

from brodilka.ai.decision.play_states import gap_to_target, is_in_touch
from brodilka.ai.records.dice import roll_die
from brodilka.ai.records.fields import NOBODY, PLAYER
from brodilka.core.compass import facing
from brodilka.physics.walker import EYE_HEIGHT
from brodilka.sim.combat.blows import MAX_KNOCK_BACK, Combat
from brodilka.sim.events import Event

SWORD_DAMAGE = 25.0
SWORD_REACH = 1.9  # metres from the player's middle to a body's edge
SWORD_ARC = math.cos(math.radians(60))
SWORD_BELOW, SWORD_ABOVE = 1.2, 2.2  # metres from the player's feet
LUNGE = 0.25  # metres that a blow reaches beyond the gap that started it
POUNCE = 1.8  # metres, likewise, for a predator


def swing_sword(combat: Combat) -> None:
    player, creatures, rays = combat.player, combat.creatures, combat.ground.rays
    x, y, z = player.point
    ahead_x, ahead_z = facing(player.heading)
    hand, met = (x, y + EYE_HEIGHT - 0.4, z), []
    for row in creatures.near(player.point, SWORD_REACH + creatures.radius.max(initial=0)):
        body, middle = creatures.rows.bodies[row], combat.middle_of(row)
        distance = math.hypot(body.x - x, body.z - z)
        is_ahead = (body.x - x) * ahead_x + (body.z - z) * ahead_z >= SWORD_ARC * distance - body.radius / 2
        is_in_reach = distance - body.radius <= SWORD_REACH and -SWORD_BELOW < middle[1] - y < SWORD_ABOVE
        if is_ahead and is_in_reach and rays.hit(hand, middle)[0] == 1:
            met.append(row)
    is_companion = creatures.companion
    if (~creatures.harmless & ~is_companion)[met].any():  # they fight at the player's side
        met = [row for row in met if not is_companion[row]]
    for row in met:
        combat.hurt(row, SWORD_DAMAGE, PLAYER, pushed_from=player.point)
    fraction = rays.hit(hand, (x + ahead_x * SWORD_REACH, hand[1], z + ahead_z * SWORD_REACH))[0]
    if fraction < 1 and not met:
        reach = SWORD_REACH * fraction
        combat.events.append(Event("clang", (x + ahead_x * reach, hand[1], z + ahead_z * reach)))


def strike(combat: Combat, row: int) -> None:
    """A creature's blow lands only if its target is still within reach."""
    crowd, melee = combat.creatures.rows, combat.creatures.species_of(row).melee
    target = crowd.decisions[row].target
    if target == NOBODY:
        return
    start, end = combat.middle_of(row), combat.middle_of(target)
    combat.events.append(Event("strike", start, row))
    pounces = crowd.bodies[row].hunting and target != PLAYER  # or running prey would dodge every wind-up
    reach = melee.reach + (POUNCE if pounces else LUNGE)
    is_in_reach = gap_to_target(crowd, combat.brain.scene_rows, row) <= reach
    if pounces:
        combat.shove(row, end, -MAX_KNOCK_BACK)
    is_there = (
        crowd.facts[row].watching > 0 and not combat.player.dodging
        if target == PLAYER
        else is_in_touch(crowd, row)
    )
    if is_in_reach and is_there and combat.ground.rays.hit(start, end)[0] == 1:
        combat.hurt(target, crowd.traits[row].bite * roll_die(crowd, row, melee.dice), row, pushed_from=start)
    elif target == PLAYER:
        combat.judge.pacing.attack_dodged()
