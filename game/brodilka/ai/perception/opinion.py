"""What one creature thinks of the player: from deeds that it saw, from company, and from what kin tell it."""

import math

from brodilka.ai.perception.census import Neighbourhood
from brodilka.ai.perception.sight import (
    BLOCKED,
    Sight,
    distance_to,
    in_cone,
    is_sensed,
    luck_with,
    ray_to,
    ray_to_neighbour,
    sight_range,
)
from brodilka.ai.perception.squares import find, survey
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.glance import Glance
from brodilka.ai.records.perception import KEPT_COMPANY, NO_DEED, TELLERS, Story
from brodilka.ai.records.scene import Scene
from brodilka.ai.records.turns import is_due, slot_of
from brodilka.ai.species.tables import SpeciesTables
from brodilka.core.clock import THINK, THINK_EVERY, TICKS_PER_SECOND
from brodilka.core.kernels import inlined, inner
from brodilka.nav.spots import Grid

SHOCK = 3.5  # times the GameMaster's weight, to one who was there
BAD_NEWS, GOOD_NEWS, UPBRINGING = 0.85, 0.75, 0.9  # of an opinion survives a telling
LEAST_NEWS = 0.04
TALK_EVERY = 3 * THINK_EVERY  # ticks
KEPT = math.exp(-THINK / 2400)  # of an opinion, from one thought to the next
COMPANY_DISTANCE = 8.0  # metres
WARMING = THINK / 30  # in a thought, in its calm company
FORGIVING = THINK / 120  # in a thought, in sight at any distance
ARMED_LIKING = 0.3  # the most that a drawn weapon allows to grow
PEACE_AFTER = 5 * TICKS_PER_SECOND  # since the player's last attack


@inlined
def look_for_news(
    crowd: Crowd,
    tables: SpeciesTables,
    grid: Grid,
    scene: Scene,
    hood: Neighbourhood,
    sight: Sight,
    row: int,
    glance: Glance,
) -> None:
    now, body = scene.now[0], crowd.bodies[row]
    glance.deed_ray = glance.teller_ray = BLOCKED
    if now.stimulus_count:
        _watch_deeds(crowd, tables, scene, sight, row, glance)
    if is_due(row, now.tick, TALK_EVERY):
        _, _, _, _, worst, best = survey(hood.squares, body, crowd.traits[row].kin_distance)
        if _news(crowd, row, worst) > 0 or _news(crowd, row, best) > 0:
            _find_teller(crowd, grid, hood, sight, row, glance)


@inner
def _watch_deeds(
    crowd: Crowd, tables: SpeciesTables, scene: Scene, sight: Sight, row: int, glance: Glance
) -> None:
    body, traits, gravest = crowd.bodies[row], crowd.traits[row], 0.0
    glance.deed_weight = 0.0
    reach = sight_range(crowd, row, scene.actors[crowd.memories[row].actor].darkness)
    for index in range(scene.now[0].stimulus_count):
        deed = scene.stimuli[index]
        distance = distance_to(body, deed.x, deed.y, deed.z)
        if deed.deed == NO_DEED or distance > reach or deed.victim == crowd.lives[row].id:
            continue
        weight = deed.weights[
            0 if deed.species == body.species else 1 if tables.species[body.species].harmless else 2
        ]
        is_minded = distance <= traits.kin_distance or crowd.facts[row].watching > 0
        is_minded = is_minded or is_sensed(traits, distance, luck_with(crowd, row, index, scene.now[0].tick))
        if is_minded or in_cone(body, traits, deed.x, deed.y, deed.z, 0.0):
            glance.deed_weight += weight
            if abs(weight) > gravest:
                glance.deed, gravest = index, abs(weight)
    if gravest > 0:
        deed = scene.stimuli[glance.deed]
        glance.deed_ray = ray_to(crowd, sight, row, deed.x, deed.y, deed.z)


@inlined
def _news(crowd: Crowd, row: int, opinion: float) -> float:
    """By how much a teller with that opinion would move it, beyond the least that is worth telling."""
    if -LEAST_NEWS < opinion < LEAST_NEWS:
        return 0.0
    worst = crowd.stories[row].worst
    if opinion < 0:
        return worst - opinion * BAD_NEWS - LEAST_NEWS
    return opinion * GOOD_NEWS - crowd.bodies[row].opinion - LEAST_NEWS if worst > -2 * LEAST_NEWS else 0.0


@inner
def _find_teller(
    crowd: Crowd, grid: Grid, hood: Neighbourhood, sight: Sight, row: int, glance: Glance
) -> None:
    body, most = crowd.bodies[row], 0.0
    for index in range(
        find(hood.squares, crowd.bodies, body.species, row, crowd.traits[row].kin_distance, glance)
    ):
        opinion = crowd.bodies[glance.found[index]].opinion
        news = _news(crowd, row, opinion)
        if news > 0 and news + (opinion < 0) > most:  # bad news comes first
            glance.teller, glance.told, most = glance.found[index], opinion, news + (opinion < 0)
    if most > 0:
        glance.teller_ray = ray_to_neighbour(crowd, grid, sight, row, glance.teller)
        sight.stories[slot_of(row)] = crowd.stories[glance.teller]


@inlined
def form_opinion(crowd: Crowd, scene: Scene, sight: Sight, row: int, glance: Glance) -> None:
    body, facts = crowd.bodies[row], crowd.facts[row]
    standing = scene.standings[body.species]
    if sight.clear[glance.deed_ray]:
        deed = scene.stimuli[glance.deed]
        judge_deed(crowd, row, glance.deed_weight, deed.deed, deed.victim)
    elif sight.clear[glance.teller_ray]:
        share = BAD_NEWS if glance.told < 0 else GOOD_NEWS
        hear(crowd, row, glance.told * share, sight.stories[slot_of(row)], crowd.lives[glance.teller].id, 0)
    glance.has_company = False
    if facts.aware > 0 and sight.clear[glance.player_ray]:
        glance.has_company = facts.distance < COMPANY_DISTANCE and facts.fear + facts.anger < 0.5
        _keep_company(crowd, scene, row, glance.has_company)
    if body.opinion != 0:
        body.opinion, crowd.stories[row].worst = body.opinion * KEPT, crowd.stories[row].worst * KEPT
    facts.opinion, facts.threat, facts.trust = body.opinion, standing.threat, standing.trust


@inner
def judge_deed(crowd: Crowd, row: int, weight: float, deed: int, victim: int) -> None:
    """It was there. A weight above 0 moves its opinion toward -1, and one below toward 1."""
    body, story = crowd.bodies[row], crowd.stories[row]
    end, left = -1.0 if weight > 0 else 1.0, 1 / (1 + SHOCK * abs(weight) * (1 + SHOCK * abs(weight)))
    body.opinion = end + (body.opinion - end) * left
    story.worst = min(story.worst, body.opinion)
    if weight > 0 or body.opinion > 0:
        story.deed, story.victim, story.witness, story.tellings = deed, victim, crowd.lives[row].id, 0


@inner
def hear(crowd: Crowd, row: int, news: float, told: Story, teller: int, kinship: int) -> None:
    body, story = crowd.bodies[row], crowd.stories[row]
    if news < 0:
        body.opinion, story.worst = max(body.opinion + news - story.worst, -1.0), news
    else:
        body.opinion = news
    story.deed = told.deed
    story.victim = told.victim
    story.witness = told.witness
    story.tellings = told.tellings + 1
    for index in range(1, TELLERS):
        story.tellers[index], story.kinship[index] = told.tellers[index - 1], told.kinship[index - 1]
    story.tellers[0], story.kinship[0] = teller, kinship


@inner
def _keep_company(crowd: Crowd, scene: Scene, row: int, is_company: bool) -> None:
    body, story, actor = crowd.bodies[row], crowd.stories[row], scene.actors[crowd.memories[row].actor]
    if scene.now[0].tick - actor.attacked_at < PEACE_AFTER:
        return
    most, rate = (1.0, 1.0) if actor.armed == 0 else (ARMED_LIKING, ARMED_LIKING)
    if body.opinion < 0:
        body.opinion += rate * (WARMING if is_company else FORGIVING)
    elif is_company and body.opinion < most:
        body.opinion = min(body.opinion + rate * WARMING, most)
        story.deed, story.witness, story.tellings = KEPT_COMPANY, crowd.lives[row].id, 0
