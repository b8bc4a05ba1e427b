"""One thinker's look at those round it: whom it may bump into, and who runs, hunts or lies dead."""

from typing import Annotated, NamedTuple

import numpy as np

from brodilka.ai.perception.cells import Cells, add, cells_for, index_of, member, sort, strip_round
from brodilka.ai.records.body import Body
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import NOBODY
from brodilka.ai.records.movement import CONTACTS, Avoidance
from brodilka.ai.species.tables import RAISE, SpeciesTables
from brodilka.core.clock import THINK
from brodilka.core.compass import length
from brodilka.core.kernels import inlined, inner
from brodilka.core.tables import Table, table
from brodilka.nav.spots import REACH

RUNNERS = 3
BLIND_PANIC = 0.7  # above it a runner has nothing more to learn from its kin
BRUSHED_ASIDE = 0.55  # of its own radius; anyone smaller must get out of its way
ALARM_LOSS = 0.05  # from one runner to the next
CONTACT_GAP = 0.1  # metres between bodies that count as touching
LOOK_AHEAD = 1.3 * THINK  # seconds


class Sighting:
    """The little that others see of a body, packed close."""

    x: float
    z: float
    y: float
    radius: float
    velocity_x: float
    velocity_z: float
    alarm: float
    species: int
    alive: bool
    hunting: bool


class Neighbourhood(NamedTuple):
    sightings: Table[Sighting]
    everyone: Cells  # who is solid
    notables: Cells  # who runs in alarm, hunts or lies dead
    widest: np.ndarray  # one number: the greatest radius of a body


class Glance:
    """What one creature saw round it. Each ray is a slot in this tick's batch."""

    runner_count: int
    runners: Annotated[list[int], RUNNERS]  # the most alarmed first
    runner_rays: Annotated[list[int], RUNNERS]
    player_ray: int
    noise_ray: int
    foe_ray: int
    hunter_ray: int
    in_cone: bool
    hunter: int
    prey: int
    corpse: int
    stampeder: int  # a runner of another species
    kin: int
    gaps: Annotated[list[float], CONTACTS]  # to the bodies in Body.contacts, nearest first
    kin_x: float  # the sum of the offsets to them
    kin_z: float


def neighbourhood(count: int) -> Neighbourhood:
    return Neighbourhood(table(Sighting, count), cells_for(count, 1.5), cells_for(count, 3.0), np.zeros(1))


@inner
def take_census(bodies: Table[Body], hood: Neighbourhood) -> None:
    solid, notable, widest = 0, 0, 0.0
    for row in range(len(bodies)):
        body, seen = bodies[row], hood.sightings[row]
        seen.x, seen.y, seen.z, seen.radius, seen.alarm = body.x, body.y, body.z, body.radius, body.alarm
        seen.species, seen.alive, seen.hunting = body.species, body.alive, body.hunting
        seen.velocity_x, seen.velocity_z = body.velocity_x, body.velocity_z
        widest = max(widest, body.radius)
        if body.solid:
            add(hood.everyone, solid, row, body.x, body.z)
            solid += 1
        if (body.alarm > 0) | body.hunting | (not body.alive) and not body.gone:
            add(hood.notables, notable, row, body.x, body.z)
            notable += 1
    sort(hood.everyone, solid)
    sort(hood.notables, notable)
    hood.widest[0] = widest


@inlined
def find_contacts(crowd: Crowd, hood: Neighbourhood, row: int, glance: Glance) -> None:
    """After steering: those it would touch before its next thought, if all kept going as they are."""
    body, life, route, motion = crowd.bodies[row], crowd.lives[row], crowd.routes[row], crowd.motions[row]
    avoidance, cells = crowd.avoidances[row], hood.everyone
    pace = route.speed if route.is_routed else motion.pace
    way_x, way_z = motion.way_x - body.x, motion.way_z - body.z
    scale = pace / max(length(way_x, way_z), 1e-6)
    # In a crush, or about to turn onto a path, it may step any way.
    may_swerve = route.is_routed or route.stalls > 0 or avoidance.by_the_player
    near = body.radius + (CONTACT_GAP + LOOK_AHEAD * pace if may_swerve else CONTACT_GAP * (pace > 0))
    extent, count = (
        min(max(near, body.radius + CONTACT_GAP * (pace > 0) + LOOK_AHEAD * pace) + hood.widest[0], REACH),
        0,
    )
    for strip in range(index_of(cells, body.z - extent), index_of(cells, body.z + extent) + 1):
        first, end = strip_round(cells, strip, body.x, extent, life.dice)
        for index in range(first, end):
            seen = member(cells, index)
            other = hood.sightings[seen]
            east, north = other.x - body.x, other.z - body.z
            closing_x, closing_z = way_x * scale - other.velocity_x, way_z * scale - other.velocity_z
            time = (east * closing_x + north * closing_z) / (
                closing_x * closing_x + closing_z * closing_z + 1e-9
            )
            time = 0.0 if may_swerve else min(max(time, 0.0), LOOK_AHEAD)
            miss_x, miss_z, minded = east - closing_x * time, north - closing_z * time, near + other.radius
            would_touch = (miss_x * miss_x + miss_z * miss_z < minded * minded) & (seen != row)
            is_level = abs(other.y - body.y) < crowd.traits[row].height + 0.3
            if would_touch & is_level & (other.radius > BRUSHED_ASIDE * body.radius):
                count = _add_contact(avoidance, glance, count, seen, length(east, north) - other.radius)
    avoidance.contact_count = count


@inlined
def _add_contact(avoidance: Avoidance, glance: Glance, count: int, other: int, gap: float) -> int:
    place = count
    while place > 0 and glance.gaps[place - 1] > gap:
        if place < CONTACTS:
            glance.gaps[place], avoidance.contacts[place] = (
                glance.gaps[place - 1],
                avoidance.contacts[place - 1],
            )
        place -= 1
    if place < CONTACTS:
        glance.gaps[place], avoidance.contacts[place] = gap, other
    return min(count + 1, CONTACTS)


@inlined
def look_at_neighbours(
    crowd: Crowd, tables: SpeciesTables, hood: Neighbourhood, row: int, glance: Glance
) -> None:
    body, traits, playhead, cells = crowd.bodies[row], crowd.traits[row], crowd.playheads[row], hood.notables
    species = tables.species[body.species]
    glance.runner_count = glance.kin = 0
    glance.hunter = glance.prey = glance.corpse = glance.stampeder = NOBODY
    is_bolting = crowd.frights[row].own_alarm > 0 and crowd.facts[row].panic > BLIND_PANIC
    known_alarm = 1.0 if is_bolting else crowd.frights[row].own_alarm + 2 * ALARM_LOSS
    sight = REACH if species.raises_dead or species.chases_runners else traits.kin_distance
    for strip in range(index_of(cells, body.z - sight), index_of(cells, body.z + sight) + 1):
        first, end = strip_round(cells, strip, body.x, sight, row + playhead.state_began)
        for index in range(first, end):
            seen = member(cells, index)
            other = hood.sightings[seen]
            is_old_news = (other.species == body.species) & (other.alarm <= known_alarm)
            if is_old_news & other.alive & (not other.hunting):
                continue
            squared = _squared_distance(body, other)
            if squared <= sight * sight and seen != row:
                _take_note(crowd, tables, row, glance, seen, other, squared)
    stalks = traits.predator > 0 and crowd.facts[row].hunger > 0
    if stalks or species.herding > 0:
        _look_at_everyone(crowd, tables, hood, row, glance, stalks)


@inlined
def _squared_distance(body: Body, other: Sighting) -> float:
    east, up, north = other.x - body.x, other.y - body.y, other.z - body.z
    return east * east + up * up + north * north


@inlined
def _take_note(
    crowd: Crowd, tables: SpeciesTables, row: int, glance: Glance, seen: int, other: Sighting, squared: float
) -> None:
    body, nearby = crowd.bodies[row], crowd.traits[row].kin_distance
    if not other.alive:
        if (
            tables.species[other.species].entries[RAISE] >= 0
            and tables.states[crowd.playheads[seen].state].ticks < 0
        ):
            glance.corpse = seen
    elif other.hunting:
        is_prey = (
            tables.hunts[other.species * len(tables.species) + body.species] and body.radius < other.radius
        )
        if is_prey and squared <= nearby * nearby:
            glance.hunter = seen
    elif other.species != body.species:
        glance.stampeder = seen
    elif squared <= nearby * nearby:
        place = glance.runner_count
        glance.runner_count = min(place + 1, RUNNERS)
        while place > 0 and crowd.bodies[glance.runners[place - 1]].alarm < other.alarm:
            if place < RUNNERS:
                glance.runners[place] = glance.runners[place - 1]
            place -= 1
        if place < RUNNERS:
            glance.runners[place] = seen


@inner
def _look_at_everyone(
    crowd: Crowd, tables: SpeciesTables, hood: Neighbourhood, row: int, glance: Glance, stalks: bool
) -> None:
    """For the middle of its herd, and for the nearest prey."""
    body, cells, nearest = crowd.bodies[row], hood.everyone, REACH * REACH
    glance.kin_x = glance.kin_z = 0.0
    for strip in range(index_of(cells, body.z - REACH), index_of(cells, body.z + REACH) + 1):
        first, end = strip_round(cells, strip, body.x, REACH, crowd.lives[row].dice)
        for index in range(first, end):
            seen = member(cells, index)
            other = hood.sightings[seen]
            squared = _squared_distance(body, other)
            if squared > REACH * REACH or seen == row or not other.alive:
                continue
            if other.species == body.species:
                glance.kin += 1
                glance.kin_x, glance.kin_z = glance.kin_x + other.x - body.x, glance.kin_z + other.z - body.z
            is_prey = (
                tables.hunts[body.species * len(tables.species) + other.species]
                and other.radius < body.radius
            )
            if stalks and is_prey and squared < nearest:
                glance.prey, nearest = seen, squared
