"""Everyone as the last tick left them, sorted so that those near a point are quick to list."""

from typing import NamedTuple

import numpy as np

from brodilka.ai.perception.cells import Cells, add, cells_for, sort
from brodilka.ai.perception.squares import Squares, body_group, clear, enter, noisy_group, squares_for
from brodilka.ai.records.body import Body
from brodilka.core.kernels import inlined, inner
from brodilka.core.tables import Table, aligned, layout

CENSUS_CHUNKS = 2


class Sighting:
    """The little that its nearest neighbours see of a body, packed close."""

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
    solid: bool


class Neighbourhood(NamedTuple):
    sightings: Table[Sighting]
    everyone: Cells  # who is solid
    notables: Cells  # who runs in alarm, hunts or lies dead
    squares: Squares
    widest: np.ndarray  # one number: the greatest radius of a body


def neighbourhood(count: int, species: int) -> Neighbourhood:
    near, notable = cells_for(count, 1.5), cells_for(count, 3.0)
    return Neighbourhood(
        aligned(count, layout(Sighting)), near, notable, squares_for(count, species), np.zeros(1)
    )


@inner
def take_census(chunk: int, bodies: Table[Body], hood: Neighbourhood, tick: int) -> None:
    if chunk == 0:
        _sight_all(bodies, hood)
    else:
        _group_all(bodies, hood.squares, tick)


@inlined
def _sight_all(bodies: Table[Body], hood: Neighbourhood) -> None:
    notable, widest = 0, 0.0
    for row in range(len(bodies)):
        body, seen = bodies[row], hood.sightings[row]
        seen.x, seen.y, seen.z, seen.radius, seen.alarm = body.x, body.y, body.z, body.radius, body.alarm
        seen.species, seen.alive, seen.hunting = body.species, body.alive, body.hunting
        seen.velocity_x, seen.velocity_z = body.velocity_x, body.velocity_z
        seen.solid = body.solid and not body.gone
        if body.gone:
            continue
        widest = max(widest, body.radius)
        if (body.alarm > 0) | body.hunting | (not body.alive):
            add(hood.notables, notable, row, body.x, body.z)
            notable += 1
    sort(hood.notables, notable)
    hood.widest[0] = widest


@inlined
def _group_all(bodies: Table[Body], squares: Squares, tick: int) -> None:
    clear(squares)
    for row in range(len(bodies)):
        body = bodies[row]
        if not body.gone:
            enter(squares, body.species if body.alive else body_group(squares), row, body)
            if body.noisy_until > tick:
                enter(squares, noisy_group(squares), row, body)


@inner
def list_the_solid(hood: Neighbourhood, count: int) -> None:
    solid = 0
    for row in range(count):
        seen = hood.sightings[row]
        if seen.solid:
            add(hood.everyone, solid, row, seen.x, seen.z)
            solid += 1
    sort(hood.everyone, solid)
