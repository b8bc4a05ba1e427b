"""Finds which bodies are in which of a level's zones, and what weighs on its plates."""

from typing import Annotated, NamedTuple

from brodilka.ai.records.body import Body, TraitsRow
from brodilka.core.arrays import Floats, Ints
from brodilka.core.kernels import inlined, kernel
from brodilka.core.tables import Table

CELLS = 64  # along each side of the grid that lists the regions near a point


class Region:
    x: float
    y: float
    z: float
    axes: Annotated[list[float], 9]  # its own X, Y and Z, each divided by half its size that way
    is_round: bool
    is_plate: bool  # only feet count there
    index: int  # among the level's objects


class Guest:
    """The player or an item."""

    x: float
    y: float
    z: float
    height: float


class RegionGrid(NamedTuple):
    regions: Table[Region]
    frame: Floats  # the corner's x and z, and cells in a metre along each; the rim of cells is empty
    starts: Ints  # of each cell's list
    listed: Ints


@kernel
def find_visits(
    grid: RegionGrid,
    bodies: Table[Body],
    traits: Table[TraitsRow],
    guests: Table[Guest],
    loads: Floats,
    found: Ints,
) -> int:
    """Fills `found` with pairs of a body and an object, as far as they fit, and returns the length needed.

    Guests are numbered after the creatures. A creature on a plate is not listed, but adds to its load.
    """
    used = 0
    for visitor in range(len(bodies) + len(guests)):
        is_guest = visitor >= len(bodies)
        if is_guest:
            guest = guests[visitor - len(bodies)]
            x, y, z = guest.x, guest.y, guest.z
        else:
            x, y, z = bodies[visitor].x, bodies[visitor].y, bodies[visitor].z
        cell = _cell(x - grid.frame[0], grid.frame[2]) * CELLS + _cell(z - grid.frame[1], grid.frame[3])
        for entry in range(grid.starts[cell], grid.starts[cell + 1]):
            region = grid.regions[grid.listed[entry]]
            height = guests[visitor - len(bodies)].height if is_guest else traits[visitor].height
            if not _holds(region, x, y, z, 0.0 if region.is_plate else height):
                continue
            if region.is_plate and not is_guest:
                body = bodies[visitor]
                if not body.gone:
                    loads[region.index] += traits[visitor].density * body.radius * body.radius * body.radius
            elif is_guest or bodies[visitor].alive:
                if used < len(found):
                    found[used], found[used + 1] = visitor, region.index
                used += 2
    return used


@inlined
def _cell(metres: float, cells_a_metre: float) -> int:
    return int(min(max(metres * cells_a_metre, 0.0), CELLS - 1.0))


@inlined
def _holds(region: Region, x: float, y: float, z: float, height: float) -> bool:
    """It tries the point between the feet and the head that is nearest in height to its middle."""
    east, up, north = x - region.x, min(max(region.y, y), y + height) - region.y, z - region.z
    axes = region.axes
    own_x = east * axes[0] + up * axes[1] + north * axes[2]
    own_y = east * axes[3] + up * axes[4] + north * axes[5]
    own_z = east * axes[6] + up * axes[7] + north * axes[8]
    across = own_x * own_x + own_z * own_z if region.is_round else max(abs(own_x), abs(own_z))
    return max(across, abs(own_y)) <= 1
