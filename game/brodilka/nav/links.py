"""All the moves between one spot and others that a body can make: strides, hops over ledges, and leaps.

Where a jump starts and ends depends on the body's width, so jumps are not baked. They are read off the
spots that the rays found, by looking across each edge that the body comes up against.
"""

import math

from brodilka.core.compass import length
from brodilka.core.kernels import inlined, inner
from brodilka.core.tables import Table
from brodilka.nav.gates import bars_a_jump, leads_into_a_door
from brodilka.nav.passability import Build, fits, is_stride, leads_into_fire, neighbour
from brodilka.nav.spots import (
    FINE_SHIFTS,
    GOOD,
    NOWHERE,
    OPEN_SHIFT,
    STAIR,
    STRIDE_OVER,
    UNITS,
    WATER,
    Grid,
    Spot,
    centre_of,
    highest_spot,
    spot_below,
    unit_of,
)

MOST_LINKS = 64  # of one spot
CRACK = 160  # mm of gap that anybody hops
FOOTROOM = 0.9  # metres that the two ends of a jump may lie farther from their edges than the body needs
SHOULDER = 0.1  # metres at each side of a body in flight that may brush a wall's column
TIGHT_SHOULDER = 0.25  # the same, where the walls at both ends are known to leave it just enough room
FAN = ((1.0, 0.0), (0.99, 0.141), (0.99, -0.141))  # the way to a near wall is only roughly square to it


class Link:
    spot: int
    side: int  # that it leaves by, or most nearly: toward +X, +Z, -X or -Z
    ledge: float  # mm
    is_jump: bool


@inlined
def longest_jump(build: Build) -> float:
    return (2 * build.radius + build.max_leap) / 1000 + FOOTROOM


@inner
def links_of(grid: Grid, spot: int, build: Build, is_backward: bool, links: Table[Link]) -> int:
    """Lists where the body can go from a spot, or backward, where it can come from. Returns how many."""
    here, count = grid.spots[spot], 0
    for side in range(4):
        across = here.size if side < 2 else -1
        along = 0
        while along < here.size:
            unit_x = here.x + (along if side & 1 else across)
            unit_z = here.z + (across if side & 1 else along)
            verdict, beside, ledge = neighbour(grid, here, unit_x, unit_z, build)
            if verdict == GOOD and _may_go(here, grid.spots[beside], ledge, build, is_backward):
                start, end = (beside, spot) if is_backward else (spot, beside)
                if not leads_into_a_door(
                    grid, grid.spots[start], grid.spots[end], build.radius, build.height
                ):
                    count = _add(links, count, beside, side, ledge, not is_stride(ledge, build))
            along += grid.spots[beside].size if verdict == GOOD else 1 << FINE_SHIFTS[build.layer]
    if here.size == 1 << OPEN_SHIFT:
        return count
    # Straight at the nearest edge, then at the nearest eave, then a fan each way along a passage.
    for look in range(2 + 2 * len(FAN) * here.is_pinched):
        way_x, way_z = (here.eave_x, here.eave_z) if look == 1 else (here.edge_x, here.edge_z)
        distance = length(way_x, way_z)
        if 0 < distance < build.radius + 1000 * here.size / UNITS:
            east, north = way_x / distance, way_z / distance
            if look >= 2:
                ahead, aside = FAN[look // 2 - 1]
                ahead = ahead if look & 1 else -ahead
                east, north = north * ahead + east * aside, north * aside - east * ahead
            count = _jumps_along(grid, spot, east, north, build, is_backward, links, count)
    return count


@inlined
def _may_go(here: Spot, there: Spot, rise: float, build: Build, is_backward: bool) -> bool:
    if is_backward:
        return -build.max_jump <= rise <= build.max_drop and not leads_into_fire(there, here, build)
    return -build.max_drop <= rise <= build.max_jump and not leads_into_fire(here, there, build)


@inlined
def _add(links: Table[Link], count: int, spot: int, side: int, ledge: float, is_jump: bool) -> int:
    if count == len(links):
        return count
    link = links[count]
    link.spot, link.side, link.ledge, link.is_jump = spot, side, ledge, is_jump
    return count + 1


@inlined
def _pace(build: Build) -> float:
    """Metres between samples, so that none passes over a column."""
    return 0.7 * (1 << FINE_SHIFTS[build.layer]) / UNITS


@inner
def _jumps_along(
    grid: Grid,
    spot: int,
    east: float,
    north: float,
    build: Build,
    is_backward: bool,
    links: Table[Link],
    count: int,
) -> int:
    """Adds the nearest other end of a jump on each floor that lies in a direction. Returns the new count."""
    here, pace, first = grid.spots[spot], _pace(build), count
    x, z = centre_of(here)
    highest = here.top + (build.max_drop if is_backward else build.max_jump) + STRIDE_OVER
    side = (0 if east > 0 else 2) if abs(east) > abs(north) else (1 if north > 0 else 3)
    floor, has_left, tried = here.top, False, NOWHERE
    for sample in range(1, int(longest_jump(build) / pace) + 1):
        unit_x, unit_z = unit_of(x + east * pace * sample, z + north * pace * sample)
        other = highest_spot(grid, build.layer, unit_x, unit_z)
        is_open, goes_on, lowest_base = False, False, highest
        while other != NOWHERE:
            there = grid.spots[other]
            rise, lowest_base = there.top - here.top, there.base
            is_open |= there.top <= highest and there.ceiling >= here.top + build.height
            if not has_left and there.kind == GOOD and abs(there.top - floor) <= STAIR:
                floor, goes_on = there.top, True
            elif (
                (has_left or abs(rise) > STAIR)
                and other != tried
                and fits(there, build)
                and _may_go(here, there, rise, build, is_backward)
                and _is_new_floor(grid, there, links, first, count)
            ):
                tried = other
                if _can_fly(grid, here, there, build):
                    count = _add(links, count, other, side, float(rise), True)
            other = spot_below(grid, other)
        has_left |= not goes_on
        if not is_open and lowest_base < here.top + min(build.height, STRIDE_OVER):
            break
    return count


@inlined
def _is_new_floor(grid: Grid, spot: Spot, links: Table[Link], first: int, end: int) -> bool:
    is_new = True
    for index in range(first, end):
        is_new &= abs(grid.spots[links[index].spot].top - spot.top) > STAIR
    return is_new


@inlined
def can_jump(grid: Grid, start: Spot, end: Spot, build: Build) -> bool:
    may_land = fits(end, build) and _may_go(start, end, end.top - start.top, build, False)
    return may_land and _can_fly(grid, start, end, build)


@inlined
def _is_in_a_tight_passage(spot: Spot, build: Build) -> bool:
    return spot.is_pinched and spot.clearance[0] < build.radius + 1000 * TIGHT_SHOULDER


@inner
def _can_fly(grid: Grid, one: Spot, other: Spot, build: Build) -> bool:
    """Whether the whole body has air at the height of the higher end, over a gap that is not too wide."""
    (x, z), (to_x, to_z), pace = centre_of(one), centre_of(other), _pace(build)
    distance = length(to_x - x, to_z - z)
    if distance == 0 or bars_a_jump(grid, one, other, build.radius, build.height):
        return False
    east, north = (to_x - x) / distance, (to_z - z) / distance
    high, low = max(one.top, other.top), min(one.top, other.top)
    is_tight = _is_in_a_tight_passage(one, build) and _is_in_a_tight_passage(other, build)
    half = max(build.radius / 1000 - (TIGHT_SHOULDER if is_tight else SHOULDER), pace / 2)
    lanes, samples, gaps = math.ceil(half / pace), math.ceil(distance / pace), 0
    for lane in range(2 * lanes + 1):
        aside = half * ((lane + 1) // 2) / lanes * (1 if lane & 1 else -1)
        for sample in range(samples + 1):
            ahead = distance * sample / samples
            unit_x, unit_z = unit_of(x + east * ahead + north * aside, z + north * ahead - east * aside)
            spot, ground = highest_spot(grid, build.layer, unit_x, unit_z), False
            while spot != NOWHERE:
                there = grid.spots[spot]
                if there.top <= high + STRIDE_OVER:
                    ground = there.top >= low - STAIR and there.kind != WATER
                    break
                if there.base < high + build.height:
                    return False
                spot = spot_below(grid, spot)
            gaps += lane == 0 and not ground
        gap = 1000 * gaps * distance / samples
        if gap > max(build.max_leap, CRACK) or (high - low <= STRIDE_OVER and not 0 < gap <= build.max_leap):
            return False
    return True
