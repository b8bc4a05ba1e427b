"""Finding other creatures: a hunter, prey, a foe and a friend, by the senses that find the player."""

from brodilka.ai.perception.census import Neighbourhood
from brodilka.ai.perception.neighbours import is_bigger
from brodilka.ai.perception.sight import (
    BLOCKED,
    BY_SIXTH_SENSE,
    IN_VIEW,
    Sight,
    distance_to,
    footsteps,
    in_cone,
    is_sensed,
    luck_with,
    ray_to_neighbour,
    sight_range,
    ways_to_hear,
)
from brodilka.ai.perception.squares import find
from brodilka.ai.records.body import LOUDEST, bulk
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import NOBODY
from brodilka.ai.records.glance import LEADS, Glance
from brodilka.ai.records.percepts import whom
from brodilka.ai.records.turns import is_due
from brodilka.ai.species.subjects import FOE, FRIEND, HUNTER, QUARRY
from brodilka.ai.species.tables import (
    IS_ENEMY,
    IS_FRIEND,
    IS_PREY,
    IS_THREAT,
    MAY_BE_PREY,
    MAY_BE_THREAT,
    SpeciesTables,
)
from brodilka.core.clock import THINK_EVERY
from brodilka.core.kernels import inlined, inner
from brodilka.nav.spots import Grid

KNOWN, NEAREST, BY_CHANCE = range(LEADS)
SEARCH_EVERY = 4 * THINK_EVERY  # ticks, while it already knows of one


@inlined
def look_for_creatures(
    crowd: Crowd,
    tables: SpeciesTables,
    grid: Grid,
    hood: Neighbourhood,
    sight: Sight,
    row: int,
    glance: Glance,
    tick: int,
) -> None:
    species, known = tables.species[crowd.bodies[row].species], crowd.memories[row].known
    stalks = crowd.traits[row].predator > 0 and crowd.facts[row].hunger > 0
    glance.sought = 0
    for subject in range(HUNTER, FRIEND + 1):
        wanted = species.to_others & _relations_for(subject, stalks)
        # A cannibal passes for kin until it is close, so that alone starts no search.
        if subject == HUNTER and not species.fears_others:
            wanted = 0
        if wanted or known >> subject & 1 or (subject == HUNTER and glance.stalker != NOBODY):
            glance.sought |= 1 << subject
            _list_leads(crowd, tables, hood, row, glance, subject, wanted, tick)
            for lead in range((subject - HUNTER) * LEADS, (subject - HUNTER + 1) * LEADS):
                other, glance.lead_rays[lead] = glance.leads[lead], BLOCKED
                if other != NOBODY and glance.lead_ways[lead]:
                    glance.lead_rays[lead] = ray_to_neighbour(crowd, grid, sight, row, other)
                    if subject == HUNTER:
                        glance.is_hunted[lead] = tables.activities[crowd.decisions[other].activity].attacks


@inlined
def _relations_for(subject: int, stalks: bool) -> int:
    if subject == HUNTER:
        return IS_THREAT | MAY_BE_THREAT
    if subject == QUARRY:
        return IS_PREY | MAY_BE_PREY * stalks
    return IS_ENEMY if subject == FOE else IS_FRIEND


@inner
def _list_leads(
    crowd: Crowd,
    tables: SpeciesTables,
    hood: Neighbourhood,
    row: int,
    glance: Glance,
    subject: int,
    wanted: int,
    tick: int,
) -> None:
    body, traits, first = crowd.bodies[row], crowd.traits[row], (subject - HUNTER) * LEADS
    known, species = whom(crowd, row, subject), tables.species[body.species]
    glance.leads[first + KNOWN] = glance.leads[first + NEAREST] = glance.leads[first + BY_CHANCE] = NOBODY
    if known >= 0:
        relation = tables.relations[body.species * len(tables.species) + crowd.bodies[known].species]
        is_quarrel = subject == FOE and tick < crowd.memories[row].foe_until
        is_watched = subject == FRIEND or crowd.decisions[row].aim == subject
        glance.leads[first], glance.lead_ways[first] = known, IN_VIEW if is_quarrel else 0
        is_near_enough = (
            crowd.bodies[known].species != body.species or subject != HUNTER or relation & IS_THREAT
        )
        if not is_quarrel and is_near_enough and _qualifies(crowd, row, known, subject, relation):
            glance.lead_ways[first] = _ways(crowd, row, known, is_watched, tick)
    if subject == HUNTER and glance.stalker != NOBODY:
        glance.leads[first + NEAREST], glance.lead_ways[first + NEAREST] = glance.stalker, IN_VIEW
        return
    if not wanted or (known >= 0 and not is_due(row, tick, SEARCH_EVERY)):
        return
    reach, best, choices = max(traits.view_distance, LOUDEST * traits.hearing), 1e30, 0
    for tie in range(species.first_tie, species.end_tie):
        group, relation = tables.ties[tie].species, tables.ties[tie].relation & wanted
        if not relation or (group == body.species and relation == MAY_BE_THREAT):
            continue
        for index in range(find(hood.squares, crowd.bodies, group, row, reach, glance)):
            other = glance.found[index]
            if other == known or not _qualifies(crowd, row, other, subject, relation):
                continue
            ways = _ways(crowd, row, other, False, tick)
            if not ways:
                continue
            key = remoteness(crowd, row, other, subject)
            choices += 1
            if key < best:
                best, glance.leads[first + NEAREST], glance.lead_ways[first + NEAREST] = key, other, ways
            # The nearest may be behind a wall, and must not hide the others for ever.
            elif known < 0 and luck_with(crowd, row, other, tick + 1) * (choices - 1) < 1:
                glance.leads[first + BY_CHANCE], glance.lead_ways[first + BY_CHANCE] = other, ways


@inlined
def remoteness(crowd: Crowd, row: int, seen: int, subject: int) -> float:
    """It picks the least. Big, soft prey is worth going farther for, and the eldest friend leads."""
    other, traits = crowd.bodies[seen], crowd.traits[seen]
    distance = distance_to(crowd.bodies[row], other.x, other.y, other.z)
    if subject == QUARRY:
        softness = 1 - traits.armour
        return (distance + 1) / (bulk(traits) * softness * softness * softness)
    return float(crowd.lives[seen].id) if subject == FRIEND else distance


@inlined
def _qualifies(crowd: Crowd, row: int, seen: int, subject: int, relation: int) -> bool:
    body, other = crowd.bodies[row], crowd.bodies[seen]
    if subject == HUNTER:
        return relation & IS_THREAT != 0 or (other.hunting and is_bigger(other, body))
    if subject == QUARRY:
        return relation & IS_PREY != 0 or is_bigger(body, other)
    return subject == FOE or other.species != body.species or crowd.lives[seen].id < crowd.lives[row].id


@inner
def _ways(crowd: Crowd, row: int, seen: int, is_watched: bool, tick: int) -> int:
    body, traits, other, ways = crowd.bodies[row], crowd.traits[row], crowd.bodies[seen], 0
    distance = distance_to(body, other.x, other.y, other.z)
    if distance <= traits.view_distance:
        is_watched = is_watched and traits.view_angle > 0
        if is_watched or in_cone(body, traits, other.x, other.y, other.z, crowd.traits[seen].height):
            ways = IN_VIEW * (distance <= sight_range(crowd, row, other.darkness))
        ways |= BY_SIXTH_SENSE * is_sensed(traits, distance, luck_with(crowd, row, seen, tick))
    if traits.hearing > 0:
        loudness = other.loudness if tick < other.noisy_until else 0.0
        ways |= ways_to_hear(traits, distance, max(loudness, footsteps(other.velocity_x, other.velocity_z)))
    return ways
