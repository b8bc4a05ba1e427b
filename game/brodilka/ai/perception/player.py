"""What a creature sees, senses and hears of the player."""

from brodilka.ai.perception.sight import (
    BLOCKED,
    BY_SIXTH_SENSE,
    IN_EARSHOT,
    IN_VIEW,
    THROUGH_WALLS,
    Sight,
    distance_to,
    footsteps,
    in_cone,
    is_sensed,
    ray_to,
    sense_used,
    sight_range,
    ways_to_hear,
)
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.dice import roll
from brodilka.ai.records.fields import NOBODY, PLAYER
from brodilka.ai.records.glance import Glance
from brodilka.ai.records.perception import HEARD, REMEMBERED, SEEN
from brodilka.ai.records.percepts import forget, knows, learn, percept_of
from brodilka.ai.records.scene import SWINGING, Actor, Scene
from brodilka.ai.species.subjects import NOISE, THE_PLAYER
from brodilka.ai.species.tables import COVER, FOLLOW, IS_IGNORED, SHADOW, TARGET, SpeciesTables
from brodilka.content.species.facts import FAR
from brodilka.core.clock import THINK
from brodilka.core.compass import length
from brodilka.core.kernels import inlined, inner
from brodilka.physics.walker import HEIGHT, RUN_SPEED

PLAYER_CHEST, CREEPING_CHEST = 1.2, 0.6  # metres
CREEPING = 0.4  # of the distance from which they are seen or sensed
HABIT_FADE = THINK / 300  # in one thought
WATCHED = 16  # beside the ways of noticing: it keeps an eye on them all round


@inlined
def look_for_player(
    crowd: Crowd, tables: SpeciesTables, scene: Scene, sight: Sight, row: int, glance: Glance
) -> None:
    body, traits, distance = crowd.bodies[row], crowd.traits[row], FAR * FAR
    glance.actor, glance.player_ray, glance.player_ways, glance.assailant = NOBODY, BLOCKED, 0, NOBODY
    for index in range(len(scene.actors)):
        actor = scene.actors[index]
        gap = distance_to(body, actor.x, actor.y, actor.z)
        if actor.present and gap < distance:
            glance.actor, distance = index, gap
    is_aware = knows(crowd, row, THE_PLAYER)
    if glance.actor == NOBODY or (tables.species[body.species].to_player & IS_IGNORED and not is_aware):
        glance.actor = NOBODY
        return
    actor, ways = scene.actors[glance.actor], 0
    glance.assailant = actor.assailant
    if traits.hearing > 0:
        loudness = actor.loudness if scene.now[0].tick < actor.noisy_until else 0.0
        ways = ways_to_hear(traits, distance, max(loudness, footsteps(actor.velocity_x, actor.velocity_z)))
    if distance <= sight_range(crowd, row, actor.darkness) * _exposure(actor):
        activity = tables.activities[crowd.decisions[row].activity]
        is_engaged = activity.alarms or activity.attacks or activity.goal in (TARGET, SHADOW, FOLLOW, COVER)
        ways |= IN_VIEW * in_cone(body, traits, actor.x, actor.y, actor.z, HEIGHT)
        ways |= WATCHED * (is_engaged and is_aware)
    if ways & (IN_VIEW | WATCHED | IN_EARSHOT) or (is_aware and distance <= traits.view_distance):
        chest = CREEPING_CHEST if actor.creeps else PLAYER_CHEST
        glance.player_ray = ray_to(crowd, sight, row, actor.x, actor.y + chest, actor.z)
    glance.player_ways = ways


@inlined
def _exposure(actor: Actor) -> float:
    return CREEPING if actor.creeps else 1.0


@inlined
def sense_player(crowd: Crowd, scene: Scene, sight: Sight, row: int, glance: Glance) -> None:
    body, traits, memory, facts = crowd.bodies[row], crowd.traits[row], crowd.memories[row], crowd.facts[row]
    ways, is_clear = glance.player_ways, sight.clear[glance.player_ray]
    if glance.actor != NOBODY:
        memory.actor, actor = glance.actor, scene.actors[glance.actor]
        distance = distance_to(body, actor.x, actor.y, actor.z) / _exposure(actor)
        if distance <= traits.view_distance and is_sensed(traits, distance, roll(crowd, row)):
            ways |= BY_SIXTH_SENSE
    memory.sees_player = is_clear and ways & (IN_VIEW | WATCHED) != 0
    memory.notices_player = (is_clear and ways & IN_VIEW != 0) or ways & BY_SIXTH_SENSE != 0
    is_watching = memory.notices_player or memory.sees_player
    is_heard = sense_used(ways & (IN_EARSHOT | THROUGH_WALLS), is_clear) == HEARD
    facts.noticed, facts.watching, facts.heard = memory.notices_player, is_watching, is_heard
    facts.aware = max(facts.aware - THINK / traits.memory, 0.0) if glance.actor != NOBODY else 0.0
    facts.approach = facts.swinging = facts.back_turned = 0.0
    facts.habit = max(facts.habit - HABIT_FADE, 0.0)
    if is_watching or is_heard:
        actor = scene.actors[memory.actor]
        learn_of_player(crowd, actor, row, SEEN if memory.sees_player else sense_used(ways, is_clear))
        if is_watching:
            _watch(crowd, actor, row)
        else:
            learn(crowd, row, NOISE, NOBODY, actor.x, actor.y, actor.z, HEARD)
            memory.is_searching = False
    if facts.aware > 0:
        percept = percept_of(crowd, row, THE_PLAYER)
        percept.sure, percept.sense = facts.aware, percept.sense if is_watching or is_heard else REMEMBERED
        facts.distance = distance_to(body, percept.x, percept.y, percept.z)
    else:
        facts.armed, facts.distance = 0.0, FAR
        forget(crowd, row, THE_PLAYER)


@inlined
def learn_of_player(crowd: Crowd, actor: Actor, row: int, sense: int) -> None:
    memory, crowd.facts[row].aware = crowd.memories[row], 1.0
    learn(crowd, row, THE_PLAYER, PLAYER, actor.x, actor.y, actor.z, sense)
    memory.shared_goal_x, memory.shared_goal_z = actor.shared_goal_x, actor.shared_goal_z
    memory.shared_goal_y = actor.shared_goal_y


@inner
def _watch(crowd: Crowd, actor: Actor, row: int) -> None:
    body, traits, facts = crowd.bodies[row], crowd.traits[row], crowd.facts[row]
    east, north = body.x - actor.x, body.z - actor.z
    distance = max(length(east, north), 1e-6)
    facts.approach = max((actor.velocity_x * east + actor.velocity_z * north) / (distance * RUN_SPEED), 0.0)
    facts.back_turned = actor.facing_x * east + actor.facing_z * north < -0.2 * distance
    facts.armed, facts.swinging = actor.armed, actor.deed >= SWINGING
    facts.cornered = 1.0 if actor.cornered else facts.cornered
    ease = (1 - traits.cowardice) * (1 - facts.swinging) * (1 - max(facts.threat, -body.opinion))
    facts.habit += traits.habituation * THINK * ease * (1 - facts.habit)
