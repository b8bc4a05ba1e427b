"""What a hunter needs beyond one prey: its packmates, a herd to drive, and the smell of a body."""

from brodilka.ai.perception.census import Neighbourhood
from brodilka.ai.perception.sight import distance_to
from brodilka.ai.perception.squares import body_group, find
from brodilka.ai.records.body import bulk
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import NEVER, NOBODY, PLAYER
from brodilka.ai.records.glance import Glance
from brodilka.ai.records.percepts import percept_of, whom
from brodilka.ai.species.subjects import BODY, QUARRY
from brodilka.ai.species.tables import DRIVE, IS_FRIEND, IS_PREY, MAY_BE_PREY, SpeciesTables
from brodilka.core.compass import heading_of, length, turn_between
from brodilka.core.kernels import inlined, inner

SMELL = 2.5  # times its view distance; how far off it knows of food
SCRAPS = 0.05  # of a body; less is not worth the walk


@inlined
def look_as_a_hunter(
    crowd: Crowd, tables: SpeciesTables, hood: Neighbourhood, row: int, glance: Glance
) -> None:
    species = tables.species[crowd.bodies[row].species]
    glance.pack, glance.called_to, glance.carrion, glance.stray, glance.turn = 0, NOBODY, NOBODY, NOBODY, 0.0
    if species.to_others & IS_FRIEND:
        _look_at_pack(crowd, tables, hood, row, glance)
    if (
        species.eats_bodies
        and crowd.facts[row].empty > 0.1
        and (crowd.facts[row].predator > 0 or species.to_others & IS_PREY)
    ):
        _smell_bodies(crowd, tables, hood, row, glance)
    if species.drives and whom(crowd, row, QUARRY) >= 0:
        _look_at_herd(crowd, tables, hood, row, glance)


@inner
def _look_at_pack(crowd: Crowd, tables: SpeciesTables, hood: Neighbourhood, row: int, glance: Glance) -> None:
    """Friends call to each other, so this needs no line of sight. The eldest that goes for anybody picks."""
    body, decision = crowd.bodies[row], crowd.decisions[row]
    species, relations = tables.species[body.species], body.species * len(tables.species)
    has_target = decision.target != NOBODY and (body.hunting or tables.activities[decision.activity].attacks)
    eldest, left, right = crowd.lives[row].id if has_target else NEVER, 360.0, 360.0
    centre = percept_of(crowd, row, max(decision.aim, 0))
    bearing = heading_of(body.x - centre.x, body.z - centre.z)
    for tie in range(species.first_tie, species.end_tie):
        if not tables.ties[tie].relation & IS_FRIEND:
            continue
        group, reach = tables.ties[tie].species, crowd.traits[row].view_distance
        for index in range(find(hood.squares, crowd.bodies, group, row, reach, glance)):
            friend = glance.found[index]
            other, target = crowd.bodies[friend], crowd.decisions[friend].target
            if not (other.hunting or tables.activities[crowd.decisions[friend].activity].attacks):
                continue
            if has_target and target == decision.target:
                gap = turn_between(bearing, heading_of(other.x - centre.x, other.z - centre.z))
                gap = gap + (1e-3 if friend > row else -1e-3)  # two on one line part each its own way
                glance.pack, left, right = glance.pack + 1, min(left, -gap % 360), min(right, gap % 360)
            if (
                target in (NOBODY, PLAYER, row)
                or not crowd.bodies[target].alive
                or crowd.lives[friend].id > eldest
            ):
                continue
            relation = tables.relations[relations + crowd.bodies[target].species]
            if relation & IS_PREY if other.hunting else not relation & IS_FRIEND:
                eldest = crowd.lives[friend].id
                glance.called_to = target
                glance.is_called_to_hunt = other.hunting
    glance.turn = (right - left) / 2


@inner
def _smell_bodies(crowd: Crowd, tables: SpeciesTables, hood: Neighbourhood, row: int, glance: Glance) -> None:
    relations, known = crowd.bodies[row].species * len(tables.species), whom(crowd, row, BODY)
    reach = SMELL * crowd.traits[row].view_distance
    wanted = IS_PREY | MAY_BE_PREY * (crowd.facts[row].hunger > 0)
    for index in range(find(hood.squares, crowd.bodies, body_group(hood.squares), row, reach, glance)):
        body = glance.found[index]
        is_food = tables.relations[relations + crowd.bodies[body].species] & wanted
        if is_food and crowd.lives[body].meat > SCRAPS and (glance.carrion == NOBODY or body == known):
            # A morsel is smelled only from close by.
            meal, at = crowd.lives[body].meat * bulk(crowd.traits[body]), crowd.bodies[body]
            if distance_to(crowd.bodies[row], at.x, at.y, at.z) * bulk(crowd.traits[row]) <= reach * meal:
                glance.carrion = body


@inner
def _look_at_herd(crowd: Crowd, tables: SpeciesTables, hood: Neighbourhood, row: int, glance: Glance) -> None:
    """Of its prey's kind, those that are not yet at the place: their middle, and who is near and far."""
    species, places = tables.species[crowd.bodies[row].species], crowd.places[row]
    drive = tables.activities[species.first_activity]
    for activity in range(species.end_activity - 1, species.first_activity - 1, -1):
        is_current = activity == crowd.decisions[row].activity
        if tables.activities[activity].goal == DRIVE and (drive.goal != DRIVE or is_current):
            drive = tables.activities[activity]
    group, count, sum_x, sum_z = crowd.bodies[whom(crowd, row, QUARRY)].species, 0, 0.0, 0.0
    for index in range(find(hood.squares, crowd.bodies, group, row, crowd.traits[row].view_distance, glance)):
        other = crowd.bodies[glance.found[index]]
        if (
            length(other.x - places.place_x[drive.place], other.z - places.place_z[drive.place])
            > drive.within
        ):
            glance.found[count], count = glance.found[index], count + 1
            sum_x, sum_z = sum_x + other.x, sum_z + other.z
    glance.herd_x, glance.herd_z, glance.herd_spread = sum_x / max(count, 1), sum_z / max(count, 1), -1.0
    least = 1e30
    for index in range(count):
        other = crowd.bodies[glance.found[index]]
        spread = length(other.x - glance.herd_x, other.z - glance.herd_z)
        if spread > glance.herd_spread:
            glance.stray, glance.herd_spread = glance.found[index], spread
        if spread < least:
            glance.central, least = glance.found[index], spread
