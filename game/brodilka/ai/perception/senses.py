"""Turns what a thinker saw, heard and felt into facts."""

from brodilka.ai.perception.neighbours import ALARM_LOSS, Glance
from brodilka.ai.perception.sight import UNSEEN, Sight, distance_to
from brodilka.ai.records.crowd import FLAMES, NOBODY, PLAYER, Body, Crowd, Mind, Nature
from brodilka.ai.records.dice import roll
from brodilka.ai.records.grass import MOUTHFUL, grass_at
from brodilka.ai.records.scene import SWINGING, Moment, Scene
from brodilka.ai.species.facts import FAR, Facts
from brodilka.ai.species.tables import FOLLOW, Kind, Rules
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
def perceive(crowd: Crowd, rules: Rules, scene: Scene, sight: Sight, row: int, glance: Glance) -> None:
    body, mind, nature, facts = crowd.bodies[row], crowd.minds[row], crowd.traits[row], crowd.facts[row]
    now, kind = scene.now[0], rules.kinds[body.species]
    _sense_self(mind, nature, kind, now, facts)
    _sense_kin(crowd, sight, row, glance)
    _sense_player(body, mind, nature, now, sight, glance, facts)
    _sense_others(crowd, rules, now, sight, row, glance)
    _sense_fire(body, mind, kind, scene, facts)
    _sense_food(body, mind, nature, scene, facts, row)
    standing = scene.standings[body.species]
    facts.threat, facts.trust, facts.lull = standing.threat, standing.trust, now.lull
    if facts.distance < COMPANY_DISTANCE and facts.fear + facts.anger < 0.5:
        standing.company += 1


@inlined
def _sense_self(mind: Mind, nature: Nature, kind: Kind, now: Moment, facts: Facts) -> None:
    facts.cowardice = nature.cowardice
    facts.aggression = nature.aggression
    facts.sixth_sense = nature.sixth_sense
    facts.armour, facts.predator = nature.armour, nature.predator
    facts.pain = max(facts.pain - PAIN_FADE, 0.0)
    facts.wounds = 1 - mind.health / nature.health
    facts.empty = min(facts.empty + kind.appetite, 1.0)
    facts.restless = now.tick >= mind.rest_until
    facts.ordered = mind.has_order
    facts.cornered = now.tick - mind.cornered_at < CORNERED_FOR
    since_baffled = now.tick - mind.baffled_at
    facts.baffled = min(since_baffled / BAFFLED_RISE, 1.0) if since_baffled < BAFFLED_FOR else 0.0


@inlined
def _sense_kin(crowd: Crowd, sight: Sight, row: int, glance: Glance) -> None:
    body, mind, facts = crowd.bodies[row], crowd.minds[row], crowd.facts[row]
    facts.kin_running = facts.kin_alarm = way_x = way_z = 0.0
    for index in range(glance.runner_count):
        if sight.clear[glance.runner_rays[index]]:
            runner = crowd.bodies[glance.runners[index]]
            if facts.kin_running == 0:
                facts.kin_alarm, mind.caught_from = runner.alarm - ALARM_LOSS, glance.runners[index]
            facts.kin_running += 1
            ahead_x, ahead_z = runner.way_x - runner.x, runner.way_z - runner.z
            share = (runner.pace > 0) / max(length(ahead_x, ahead_z), 1e-6)
            way_x, way_z = way_x + ahead_x * share, way_z + ahead_z * share
    if facts.kin_running > 0:
        mind.danger, scale = NOBODY, STAMPEDE_BEHIND / max(length(way_x, way_z), 1e-6)
        mind.danger_x, mind.danger_y, mind.danger_z = body.x - way_x * scale, body.y, body.z - way_z * scale


@inlined
def _sense_player(
    body: Body, mind: Mind, nature: Nature, now: Moment, sight: Sight, glance: Glance, facts: Facts
) -> None:
    distance = distance_to(body, now.player_x, now.player_y, now.player_z)
    in_sight = mind.sees_player = sight.clear[glance.player_ray]
    is_within = now.present and distance <= nature.view_distance
    is_sensed = is_within and roll(mind) < nature.sixth_sense ** (
        1.5 + 2 * distance / max(nature.view_distance, 1e-9)
    )
    mind.notices_player = (in_sight and glance.in_cone) or is_sensed
    is_watching = mind.notices_player or in_sight
    is_heard = glance.noise_ray != UNSEEN and (
        sight.clear[glance.noise_ray]
        or (not nature.ambush and distance < now.noise_radius * nature.hearing * MUFFLED)
    )
    facts.noticed, facts.watching, facts.heard = mind.notices_player, is_watching, is_heard
    facts.aware = max(facts.aware - THINK / nature.memory, 0.0) if now.present else 0.0
    facts.approach = facts.swinging = facts.back_turned = 0.0
    facts.habit = max(facts.habit - HABIT_FADE, 0.0)
    if is_watching or is_heard:
        learn_of_player(mind, now, facts)
    if is_watching:
        _watch_player(body, nature, now, facts)
    if facts.aware == 0:
        facts.armed = 0.0
    facts.distance = distance_to(body, mind.known_x, mind.known_y, mind.known_z) if facts.aware > 0 else FAR
    facts.target_distance, facts.target_visible = facts.distance, in_sight


@inlined
def learn_of_player(mind: Mind, now: Moment, facts: Facts) -> None:
    facts.aware, mind.danger = 1.0, PLAYER
    mind.known_x, mind.known_y, mind.known_z = now.player_x, now.player_y, now.player_z
    mind.danger_x, mind.danger_y, mind.danger_z = now.player_x, now.player_y, now.player_z
    mind.lure_x, mind.lure_y, mind.lure_z = now.lure_x, now.lure_y, now.lure_z


@inner
def _watch_player(body: Body, nature: Nature, now: Moment, facts: Facts) -> None:
    east, north = body.x - now.player_x, body.z - now.player_z
    distance = max(length(east, north), 1e-6)
    facts.approach = max((now.velocity_x * east + now.velocity_z * north) / (distance * RUN_SPEED), 0.0)
    facts.back_turned = now.facing_x * east + now.facing_z * north < -0.2 * distance
    facts.armed, facts.swinging = now.armed, now.deed >= SWINGING
    facts.cornered = 1.0 if now.cornered else facts.cornered
    boldness = 1 - nature.cowardice
    facts.habit += (
        nature.habituation * THINK * boldness * (1 - facts.habit) * (1 - facts.swinging) * (1 - facts.threat)
    )


@inlined
def _sense_others(crowd: Crowd, rules: Rules, now: Moment, sight: Sight, row: int, glance: Glance) -> None:
    body, mind, facts = crowd.bodies[row], crowd.minds[row], crowd.facts[row]
    kind = rules.kinds[body.species]
    if mind.foe != NOBODY and (now.tick >= mind.foe_until or not crowd.bodies[mind.foe].alive):
        mind.foe = NOBODY
    if mind.foe == NOBODY and kind.chases_runners and glance.stampeder != NOBODY:
        mind.foe, mind.foe_until = glance.stampeder, now.tick + DISTRACTED_FOR
    is_guard = rules.options[mind.activity].goal == FOLLOW and now.assailant != NOBODY
    if is_guard and crowd.bodies[now.assailant].species != body.species:
        mind.foe, mind.foe_until = now.assailant, now.tick + DEFENDS_FOR
    if body.hunting and mind.target >= 0 and glance.prey != NOBODY and crowd.bodies[mind.target].alive:
        quarry = crowd.bodies[mind.target]
        if distance_to(body, quarry.x, quarry.y, quarry.z) < crowd.traits[row].view_distance:
            glance.prey = mind.target  # it keeps to the one that it has picked
    if glance.prey == NOBODY and kind.hunts_player and facts.watching > 0 and facts.predator > 0:
        glance.prey = PLAYER
    facts.foe, facts.prey, facts.corpse = mind.foe != NOBODY, glance.prey != NOBODY, glance.corpse != NOBODY
    facts.hunter = sight.clear[glance.hunter_ray]

    other = mind.target if mind.target >= 0 else mind.foe
    if other >= 0:
        foe = crowd.bodies[other]
        facts.target_distance = distance_to(body, foe.x, foe.y, foe.z)
        facts.target_visible = sight.clear[glance.foe_ray]
    menace = glance.hunter if facts.hunter > 0 else mind.foe
    if menace != NOBODY:
        foe = crowd.bodies[menace]
        mind.danger, mind.danger_x, mind.danger_y, mind.danger_z = menace, foe.x, foe.y, foe.z


@inlined
def _sense_fire(body: Body, mind: Mind, kind: Kind, scene: Scene, facts: Facts) -> None:
    facts.fire = 0.0
    for index in range(scene.now[0].fire_count):
        fire = scene.fires[index]
        heat = min(
            1 - (distance_to(body, fire.x, fire.y, fire.z) - fire.radius - body.radius) / FIRE_MARGIN, 1.0
        )
        if heat > facts.fire:
            facts.fire = heat
            if heat > 0.75:
                mind.danger, mind.danger_x, mind.danger_y, mind.danger_z = FLAMES, fire.x, fire.y, fire.z
    body.near_fire = kind.avoids_fire and facts.fire > 0


@inlined
def _sense_food(body: Body, mind: Mind, nature: Nature, scene: Scene, facts: Facts, row: int) -> None:
    tick = scene.now[0].tick
    if (tick + row // THINK_EVERY * THINK_EVERY) % SNIFF_EVERY < THINK_EVERY or tick < THINK_EVERY:
        mind.patch, nearest = NOBODY, SMELL * nature.view_distance
        for index in range(len(scene.patches)):
            patch = scene.patches[index]
            gap = distance_to(body, patch.x, patch.y, patch.z) - patch.radius
            if gap < nearest:
                mind.patch, nearest = index, gap
    facts.food = mind.patch != NOBODY
    grass = (
        0.0
        if mind.patch == NOBODY
        else grass_at(scene.patches[mind.patch], scene.blades, body.x, body.y, body.z, tick)
    )
    facts.on_food = grass >= MOUTHFUL
