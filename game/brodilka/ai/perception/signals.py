"""What a creature makes of the player's call, their order and their berries. Its species says if it cares."""

from brodilka.ai.perception.player import learn_of_player
from brodilka.ai.perception.sight import distance_to
from brodilka.ai.perception.tracking import start_quarrel
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import LONG_AGO, NOBODY
from brodilka.ai.records.perception import TOLD
from brodilka.ai.records.scene import JOINS, REFUSES, Scene, request
from brodilka.ai.species.tables import FOLLOW, SENT, SpeciesTables
from brodilka.content.species.facts import FAR
from brodilka.core.clock import THINK, TICKS_PER_SECOND
from brodilka.core.kernels import inlined, inner

# In one thought.
UNANSWERED, PUT_OFF, ESTRANGED, CONSOLED = THINK / 3, THINK / 45, THINK / 90, THINK / 900
# In metres.
TRAIL = 45.0  # within it, a companion knows where the player is
BERRY_SMELL, BERRY_RISE = 10.0, 2.5
PURSUES_FOR = 2 * TICKS_PER_SECOND  # after its order has ended


@inlined
def sense_signals(crowd: Crowd, tables: SpeciesTables, scene: Scene, row: int) -> None:
    facts = crowd.facts[row]
    if facts.called + facts.companion + facts.sent + facts.grief > 0:
        _heed(crowd, tables, scene, row)
    if scene.now[0].has_berries or facts.berry > 0:
        _smell_berries(crowd, scene, row)


@inner
def _heed(crowd: Crowd, tables: SpeciesTables, scene: Scene, row: int) -> None:
    facts, activity = crowd.facts[row], tables.activities[crowd.decisions[row].activity]
    facts.grief = max(facts.grief - CONSOLED, 0.0)
    if activity.refuses and facts.called + facts.sent > 0:
        request(scene, REFUSES, row)
        facts.called = facts.sent = 0.0
    if activity.goal == FOLLOW and facts.called > 0 and facts.companion == 0:
        request(scene, JOINS, row)
        facts.companion = 1.0
    elif facts.companion > 0:
        is_with_them = activity.goal == FOLLOW or activity.goal == SENT
        facts.companion = 1.0 if is_with_them else max(facts.companion - ESTRANGED, 0.0)
    facts.called = max(facts.called - UNANSWERED, 0.0)
    if facts.sent > 0:
        _keep_order(crowd, tables, scene, row)
    if facts.sent == 0:
        facts.sent_danger, facts.sent_distance = 0.0, FAR
    actor = scene.actors[crowd.memories[row].actor]
    distance = distance_to(crowd.bodies[row], actor.x, actor.y, actor.z)
    if facts.companion + facts.called > 0 and facts.watching == 0 and actor.present and distance < TRAIL:
        learn_of_player(crowd, actor, row, TOLD)
        facts.distance = distance


@inlined
def _keep_order(crowd: Crowd, tables: SpeciesTables, scene: Scene, row: int) -> None:
    """One that it has begun to obey outlasts a meal or a fright; one that it cannot obey ends at once."""
    facts, places, route = crowd.facts[row], crowd.places[row], crowd.routes[row]
    is_obeying = tables.activities[crowd.decisions[row].activity].goal == SENT
    places.has_obeyed |= is_obeying
    facts.sent = 1.0 if is_obeying else max(facts.sent - (PUT_OFF if places.has_obeyed else UNANSWERED), 0.0)
    if places.sent_foe != NOBODY:
        foe = crowd.bodies[places.sent_foe]
        places.sent_x, places.sent_y, places.sent_z = foe.x, foe.y, foe.z
        if not foe.alive:
            facts.sent = 0.0
        elif places.has_obeyed:
            start_quarrel(crowd, row, places.sent_foe, TOLD, scene.now[0].tick + PURSUES_FOR)
    if facts.baffled > 0 and (places.sent_foe != NOBODY or tables.activities[route.baffled_in].goal == SENT):
        facts.sent, facts.baffled, route.baffled_at = 0.0, 0.0, LONG_AGO
    facts.sent_distance = distance_to(crowd.bodies[row], places.sent_x, places.sent_y, places.sent_z)


@inner
def _smell_berries(crowd: Crowd, scene: Scene, row: int) -> None:
    body, facts = crowd.bodies[row], crowd.facts[row]
    facts.berry, facts.berry_distance = 0.0, FAR
    for index in range(len(scene.berries)):
        berry = scene.berries[index]
        if berry.bites > 0 and abs(berry.y - body.y) < BERRY_RISE:
            distance = distance_to(body, berry.x, berry.y, berry.z)
            if distance < min(BERRY_SMELL, facts.berry_distance):
                facts.berry, facts.berry_distance, crowd.places[row].berry = 1.0, distance, index
