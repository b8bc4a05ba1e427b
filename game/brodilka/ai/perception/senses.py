"""Turns what a thinker saw, heard and felt into facts."""

from brodilka.ai.perception.neighbours import ALARM_LOSS, Glance
from brodilka.ai.perception.sight import UNSEEN, Sight, distance_to
from brodilka.ai.records.body import Body, TraitsRow
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.dice import roll
from brodilka.ai.records.fields import FLAMES, NOBODY, PLAYER
from brodilka.ai.records.grass import MOUTHFUL, grass_at
from brodilka.ai.records.scene import SWINGING, Moment, Scene
from brodilka.ai.species.tables import FOLLOW, SpeciesRow, SpeciesTables
from brodilka.content.species.facts import FAR, Facts
from brodilka.core.clock import THINK, THINK_EVERY, TICKS_PER_SECOND
from brodilka.core.compass import length
from brodilka.core.kernels import inlined, inner
from brodilka.physics.walker import RUN_SPEED

MUFFLED = 0.35  # of a noise's radius carries through a wall
FIRE_MARGIN = 2.0  # metres
PAIN_FADE, HABIT_FADE = THINK / 3, THINK / 300  # in one thought
COMPANY_DISTANCE = 8.0  # metres
SMELL = 2.5  # times its view distance; how far off it knows of food
STAMPEDE_BEHIND = 30.0  # metres; running with kin is running from a point this far behind them

# In ticks.
CORNERED_FOR = 2 * TICKS_PER_SECOND
BAFFLED_RISE, BAFFLED_FOR = 3 * TICKS_PER_SECOND, 12 * TICKS_PER_SECOND
DISTRACTED_FOR, DEFENDS_FOR = 8 * TICKS_PER_SECOND, 6 * TICKS_PER_SECOND
SNIFF_EVERY = 10 * THINK_EVERY


@inlined
def perceive(
    crowd: Crowd, tables: SpeciesTables, scene: Scene, sight: Sight, row: int, glance: Glance
) -> None:
    body, facts = crowd.bodies[row], crowd.facts[row]
    now, species = scene.now[0], tables.species[body.species]
    _sense_self(crowd, species, now, row)
    _sense_kin(crowd, sight, row, glance)
    _sense_player(crowd, now, sight, row, glance)
    _sense_others(crowd, tables, now, sight, row, glance)
    _sense_fire(crowd, species, scene, row)
    _sense_food(crowd, scene, row)
    standing = scene.standings[body.species]
    facts.threat, facts.trust, facts.lull = standing.threat, standing.trust, now.lull
    if facts.distance < COMPANY_DISTANCE and facts.fear + facts.anger < 0.5:
        standing.company += 1


@inlined
def _sense_self(crowd: Crowd, species: SpeciesRow, now: Moment, row: int) -> None:
    life, traits, facts, route = crowd.lives[row], crowd.traits[row], crowd.facts[row], crowd.routes[row]
    order = crowd.orders[row]
    facts.cowardice = traits.cowardice
    facts.aggression = traits.aggression
    facts.sixth_sense = traits.sixth_sense
    facts.armour, facts.predator = traits.armour, traits.predator
    facts.pain = max(facts.pain - PAIN_FADE, 0.0)
    facts.wounds = 1 - life.health / traits.health
    facts.empty = min(facts.empty + species.appetite, 1.0)
    facts.restless = now.tick >= route.rest_until
    facts.ordered = order.has_order
    facts.cornered = now.tick - route.cornered_at < CORNERED_FOR
    since_baffled = now.tick - route.baffled_at
    facts.baffled = min(since_baffled / BAFFLED_RISE, 1.0) if since_baffled < BAFFLED_FOR else 0.0


@inlined
def _sense_kin(crowd: Crowd, sight: Sight, row: int, glance: Glance) -> None:
    body, memory, fright, facts = crowd.bodies[row], crowd.memories[row], crowd.frights[row], crowd.facts[row]
    facts.kin_running = facts.kin_alarm = way_x = way_z = 0.0
    for index in range(glance.runner_count):
        if sight.clear[glance.runner_rays[index]]:
            runner, running = crowd.bodies[glance.runners[index]], crowd.motions[glance.runners[index]]
            if facts.kin_running == 0:
                facts.kin_alarm, fright.caught_from = runner.alarm - ALARM_LOSS, glance.runners[index]
            facts.kin_running += 1
            ahead_x, ahead_z = running.way_x - runner.x, running.way_z - runner.z
            share = (running.pace > 0) / max(length(ahead_x, ahead_z), 1e-6)
            way_x, way_z = way_x + ahead_x * share, way_z + ahead_z * share
    if facts.kin_running > 0:
        memory.danger, scale = NOBODY, STAMPEDE_BEHIND / max(length(way_x, way_z), 1e-6)
        memory.danger_x, memory.danger_y, memory.danger_z = (
            body.x - way_x * scale,
            body.y,
            body.z - way_z * scale,
        )


@inlined
def _sense_player(crowd: Crowd, now: Moment, sight: Sight, row: int, glance: Glance) -> None:
    body, traits, memory, facts = crowd.bodies[row], crowd.traits[row], crowd.memories[row], crowd.facts[row]
    distance = distance_to(body, now.player_x, now.player_y, now.player_z)
    in_sight = memory.sees_player = sight.clear[glance.player_ray]
    is_within = now.present and distance <= traits.view_distance
    is_sensed = is_within and roll(crowd, row) < traits.sixth_sense ** (
        1.5 + 2 * distance / max(traits.view_distance, 1e-9)
    )
    memory.notices_player = (in_sight and glance.in_cone) or is_sensed
    is_watching = memory.notices_player or in_sight
    is_heard = glance.noise_ray != UNSEEN and (
        sight.clear[glance.noise_ray]
        or (not traits.ambush and distance < now.noise_radius * traits.hearing * MUFFLED)
    )
    facts.noticed, facts.watching, facts.heard = memory.notices_player, is_watching, is_heard
    facts.aware = max(facts.aware - THINK / traits.memory, 0.0) if now.present else 0.0
    facts.approach = facts.swinging = facts.back_turned = 0.0
    facts.habit = max(facts.habit - HABIT_FADE, 0.0)
    if is_watching or is_heard:
        learn_of_player(crowd, now, row)
    if is_watching:
        _watch_player(body, traits, now, facts)
    if facts.aware == 0:
        facts.armed = 0.0
    facts.distance = (
        distance_to(body, memory.known_x, memory.known_y, memory.known_z) if facts.aware > 0 else FAR
    )
    facts.target_distance, facts.target_visible = facts.distance, in_sight


@inlined
def learn_of_player(crowd: Crowd, now: Moment, row: int) -> None:
    memory, facts = crowd.memories[row], crowd.facts[row]
    facts.aware, memory.danger = 1.0, PLAYER
    memory.known_x, memory.known_y, memory.known_z = now.player_x, now.player_y, now.player_z
    memory.danger_x, memory.danger_y, memory.danger_z = now.player_x, now.player_y, now.player_z
    memory.shared_goal_x, memory.shared_goal_y, memory.shared_goal_z = (
        now.shared_goal_x,
        now.shared_goal_y,
        now.shared_goal_z,
    )


@inner
def _watch_player(body: Body, traits: TraitsRow, now: Moment, facts: Facts) -> None:
    east, north = body.x - now.player_x, body.z - now.player_z
    distance = max(length(east, north), 1e-6)
    facts.approach = max((now.velocity_x * east + now.velocity_z * north) / (distance * RUN_SPEED), 0.0)
    facts.back_turned = now.facing_x * east + now.facing_z * north < -0.2 * distance
    facts.armed, facts.swinging = now.armed, now.deed >= SWINGING
    facts.cornered = 1.0 if now.cornered else facts.cornered
    boldness = 1 - traits.cowardice
    facts.habit += (
        traits.habituation * THINK * boldness * (1 - facts.habit) * (1 - facts.swinging) * (1 - facts.threat)
    )


@inlined
def _sense_others(
    crowd: Crowd, tables: SpeciesTables, now: Moment, sight: Sight, row: int, glance: Glance
) -> None:
    body, memory, facts = crowd.bodies[row], crowd.memories[row], crowd.facts[row]
    decision = crowd.decisions[row]
    species = tables.species[body.species]
    if memory.foe != NOBODY and (now.tick >= memory.foe_until or not crowd.bodies[memory.foe].alive):
        memory.foe = NOBODY
    if memory.foe == NOBODY and species.chases_runners and glance.stampeder != NOBODY:
        memory.foe, memory.foe_until = glance.stampeder, now.tick + DISTRACTED_FOR
    is_guard = tables.activities[decision.activity].goal == FOLLOW and now.assailant != NOBODY
    if is_guard and crowd.bodies[now.assailant].species != body.species:
        memory.foe, memory.foe_until = now.assailant, now.tick + DEFENDS_FOR
    if (
        body.hunting
        and decision.target >= 0
        and glance.prey != NOBODY
        and crowd.bodies[decision.target].alive
    ):
        quarry = crowd.bodies[decision.target]
        if distance_to(body, quarry.x, quarry.y, quarry.z) < crowd.traits[row].view_distance:
            glance.prey = decision.target  # it keeps to the one that it has picked
    if glance.prey == NOBODY and species.hunts_player and facts.watching > 0 and facts.predator > 0:
        glance.prey = PLAYER
    facts.foe, facts.prey, facts.corpse = memory.foe != NOBODY, glance.prey != NOBODY, glance.corpse != NOBODY
    facts.hunter = sight.clear[glance.hunter_ray]

    other = decision.target if decision.target >= 0 else memory.foe
    if other >= 0:
        foe = crowd.bodies[other]
        facts.target_distance = distance_to(body, foe.x, foe.y, foe.z)
        facts.target_visible = sight.clear[glance.foe_ray]
    menace = glance.hunter if facts.hunter > 0 else memory.foe
    if menace != NOBODY:
        foe = crowd.bodies[menace]
        memory.danger, memory.danger_x, memory.danger_y, memory.danger_z = menace, foe.x, foe.y, foe.z


@inlined
def _sense_fire(crowd: Crowd, species: SpeciesRow, scene: Scene, row: int) -> None:
    body, memory, facts = crowd.bodies[row], crowd.memories[row], crowd.facts[row]
    avoidance = crowd.avoidances[row]
    facts.fire = 0.0
    for index in range(scene.now[0].fire_count):
        fire = scene.fires[index]
        heat = min(
            1 - (distance_to(body, fire.x, fire.y, fire.z) - fire.radius - body.radius) / FIRE_MARGIN, 1.0
        )
        if heat > facts.fire:
            facts.fire = heat
            if heat > 0.75:
                memory.danger, memory.danger_x, memory.danger_y, memory.danger_z = (
                    FLAMES,
                    fire.x,
                    fire.y,
                    fire.z,
                )
    avoidance.near_fire = species.avoids_fire and facts.fire > 0


@inlined
def _sense_food(crowd: Crowd, scene: Scene, row: int) -> None:
    body, traits, memory, facts = crowd.bodies[row], crowd.traits[row], crowd.memories[row], crowd.facts[row]
    tick = scene.now[0].tick
    if (tick + row // THINK_EVERY * THINK_EVERY) % SNIFF_EVERY < THINK_EVERY or tick < THINK_EVERY:
        memory.patch, nearest = NOBODY, SMELL * traits.view_distance
        for index in range(len(scene.patches)):
            patch = scene.patches[index]
            gap = distance_to(body, patch.x, patch.y, patch.z) - patch.radius
            if gap < nearest:
                memory.patch, nearest = index, gap
    facts.food = memory.patch != NOBODY
    grass = (
        0.0
        if memory.patch == NOBODY
        else grass_at(scene.patches[memory.patch], scene.blades, body.x, body.y, body.z, tick)
    )
    facts.on_food = grass >= MOUTHFUL
