"""What a creature takes in all round it, close by: who runs, hunts or lies dead."""

from brodilka.ai.perception.cells import index_of, member, strip_round
from brodilka.ai.perception.census import Neighbourhood, Sighting
from brodilka.ai.perception.sight import Sight, ray_to_neighbour
from brodilka.ai.perception.squares import survey
from brodilka.ai.records.body import Body
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import NOBODY
from brodilka.ai.records.glance import RUNNERS_SEEN, Glance
from brodilka.ai.records.perception import SEEN
from brodilka.ai.records.percepts import forget, learn
from brodilka.ai.species.subjects import RUNNERS
from brodilka.ai.species.tables import IS_FRIEND, IS_IGNORED, IS_THREAT, MAY_BE_THREAT, RAISE, SpeciesTables
from brodilka.core.compass import length
from brodilka.core.kernels import inlined
from brodilka.nav.spots import REACH, Grid

BLIND_PANIC = 0.7  # above it a runner has nothing more to learn from its kin
ALARM_LOSS = 0.05  # from one runner to the next
STAMPEDE_BEHIND = 30.0  # metres; running with kin is running from a point this far behind them
CALM_WITHIN = 3.0  # metres, rounded out to whole squares
FEW = 4  # kin; so few calm ones are little comfort


@inlined
def look_at_neighbours(
    crowd: Crowd,
    tables: SpeciesTables,
    grid: Grid,
    hood: Neighbourhood,
    sight: Sight,
    row: int,
    glance: Glance,
) -> None:
    body, cells = crowd.bodies[row], hood.notables
    species, own_alarm = tables.species[body.species], crowd.frights[row].own_alarm
    glance.runner_count = 0
    glance.stalker = glance.corpse = glance.stampeder = NOBODY
    is_bolting = own_alarm > 0 and crowd.facts[row].panic > BLIND_PANIC
    known_alarm = 1.0 if is_bolting else own_alarm + 2 * ALARM_LOSS
    reach = REACH if species.raises_dead or species.chases_runners else crowd.traits[row].kin_distance
    for strip in range(index_of(cells, body.z - reach), index_of(cells, body.z + reach) + 1):
        first, end = strip_round(cells, strip, body.x, reach, row + crowd.playheads[row].state_began)
        for index in range(first, end):
            seen = member(cells, index)
            other = hood.sightings[seen]
            is_old_news = (other.species == body.species) & (other.alarm <= known_alarm)
            if is_old_news & other.alive & (not other.hunting):
                continue
            east, up, north = other.x - body.x, other.y - body.y, other.z - body.z
            squared = east * east + up * up + north * north
            if squared <= reach * reach and seen != row:
                _take_note(crowd, tables, row, glance, seen, other, squared)
    for index in range(glance.runner_count):
        seen = glance.runners[index]
        runner, motion = crowd.bodies[seen], crowd.motions[seen]
        ahead_x, ahead_z = motion.way_x - runner.x, motion.way_z - runner.z
        share = (motion.pace > 0) / max(length(ahead_x, ahead_z), 1e-6)
        glance.running[3 * index], glance.running[3 * index + 1] = runner.alarm, ahead_x * share
        glance.running[3 * index + 2] = ahead_z * share
        glance.runner_rays[index] = ray_to_neighbour(crowd, grid, sight, row, seen)


@inlined
def _take_note(
    crowd: Crowd, tables: SpeciesTables, row: int, glance: Glance, seen: int, other: Sighting, squared: float
) -> None:
    body, nearby = crowd.bodies[row], crowd.traits[row].kin_distance
    relation = tables.relations[body.species * len(tables.species) + other.species]
    if not other.alive:
        is_at_rest = tables.states[crowd.playheads[seen].state].ticks < 0
        if is_at_rest and tables.species[other.species].entries[RAISE] >= 0:
            glance.corpse = seen
    elif other.hunting:
        is_threat = relation & IS_THREAT or (relation & MAY_BE_THREAT and is_bigger(other, body))
        if is_threat and squared <= nearby * nearby:
            glance.stalker = seen
    elif other.species != body.species:
        glance.stampeder = glance.stampeder if relation & (IS_FRIEND | IS_IGNORED) else seen
    elif squared <= nearby * nearby:
        place = glance.runner_count
        glance.runner_count = min(place + 1, RUNNERS_SEEN)
        while place > 0 and crowd.bodies[glance.runners[place - 1]].alarm < other.alarm:
            if place < RUNNERS_SEEN:
                glance.runners[place] = glance.runners[place - 1]
            place -= 1
        if place < RUNNERS_SEEN:
            glance.runners[place] = seen


@inlined
def is_bigger(hunter: Body | Sighting, prey: Body) -> bool:
    """Big enough to hunt it, by a `prey` list: as big as another species, and bigger than its own."""
    return hunter.radius > prey.radius or (hunter.radius == prey.radius and hunter.species != prey.species)


@inlined
def sense_runners(crowd: Crowd, hood: Neighbourhood, sight: Sight, row: int, glance: Glance) -> None:
    body, facts = crowd.bodies[row], crowd.facts[row]
    facts.kin_running = facts.kin_alarm = facts.kin_calm = way_x = way_z = 0.0
    for index in range(glance.runner_count):
        if sight.clear[glance.runner_rays[index]]:
            if facts.kin_running == 0:
                facts.kin_alarm = max(glance.running[3 * index] - ALARM_LOSS, 0.0)
                crowd.frights[row].caught_from = glance.runners[index]
            facts.kin_running += 1
            way_x, way_z = way_x + glance.running[3 * index + 1], way_z + glance.running[3 * index + 2]
    if facts.kin_running > 0:
        kin, calm, _, _, _, _ = survey(hood.squares, body, CALM_WITHIN)
        facts.kin_calm = calm / (kin + FEW)
        scale = STAMPEDE_BEHIND / max(length(way_x, way_z), 1e-6)
        learn(crowd, row, RUNNERS, NOBODY, body.x - way_x * scale, body.y, body.z - way_z * scale, SEEN)
    elif facts.panic + facts.caution == 0:
        forget(crowd, row, RUNNERS)
