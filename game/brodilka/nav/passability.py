"""The one rule for where a body fits and which steps it can take. Every tool and every creature asks it."""

import math
from typing import NamedTuple

from brodilka.core.kernels import inlined, inner
from brodilka.nav.gates import leads_into_a_door
from brodilka.nav.spots import (
    BANDS,
    BLOCKED,
    BURNING,
    CRAMPED,
    GOOD,
    LARGE,
    LARGEST_USUAL,
    MIN_HEADROOM,
    NO_FIRE,
    NOWHERE,
    SMALL,
    SMALLEST_USUAL,
    STAIR,
    STRIDE_OVER,
    TOO_DEEP,
    TOO_HIGH,
    UNITS,
    USUAL,
    VOID,
    Grid,
    Spot,
    highest_spot,
    spot_below,
)

TOLERANCE = 20  # mm of error allowed in a ledge's height
LOW_BODY = 500  # mm; a herd of low creatures of many sizes counts as this tall
FIRE_MARGIN = 1.6  # radii from a body's middle to a fire's rim; it burns at 1.5


class Build(NamedTuple):
    """What decides where a body can go, in millimetres."""

    layer: int
    band: int  # of heights
    radius: int
    height: int
    max_jump: int
    max_drop: int
    max_leap: int
    fire_margin: int


@inner
def build_of(radius: float, height: float, max_jump: float, max_drop: float, max_leap: float) -> Build:
    """From metres. It is rounded toward caution, so that bodies that differ a little share their searches."""
    wide, tall = math.ceil(radius * 20 + 0.2) * 50, math.ceil(height * 10 - 1e-6) * 100
    tall = tall if tall > LOW_BODY else LOW_BODY if height * 1000 > MIN_HEADROOM else MIN_HEADROOM
    band = 0
    while band + 1 < len(BANDS) and BANDS[band + 1] <= tall:
        band += 1
    return Build(
        SMALL if wide < SMALLEST_USUAL else LARGE if wide > LARGEST_USUAL else USUAL,
        band,
        wide,
        tall,
        math.floor(max_jump * 20 + 1e-6) * 50 + TOLERANCE,
        math.floor(max_drop * 20 + 1e-6) * 50 + TOLERANCE,
        math.floor(max_leap * 10 + 1e-6) * 100,
        int(wide * FIRE_MARGIN),
    )


@inlined
def two_way(build: Build) -> Build:
    """The same body, taking no ledge that it could not take back."""
    ledge = min(build.max_jump, build.max_drop)
    return Build(
        build.layer, build.band, build.radius, build.height, ledge, ledge, build.max_leap, build.fire_margin
    )


@inlined
def fireproof(build: Build) -> Build:
    return Build(
        build.layer,
        build.band,
        build.radius,
        build.height,
        build.max_jump,
        build.max_drop,
        build.max_leap,
        -NO_FIRE,
    )


@inlined
def as_a_point(layer: int, ledge: int) -> Build:
    """No body at all, to ask what the ground itself is like."""
    return Build(layer, 0, 0, 0, ledge, ledge, 0, -NO_FIRE)


@inlined
def fits(spot: Spot, build: Build) -> bool:
    return (
        spot.kind == GOOD
        and spot.clearance[build.band] >= build.radius
        and spot.ceiling - spot.top >= build.height
    )


@inlined
def is_stride(ledge: float, build: Build) -> bool:
    """Whether it walks over a ledge without a hop. If so, it can always walk back."""
    return abs(ledge) <= min(STRIDE_OVER, build.max_jump, build.max_drop)


@inlined
def leads_into_fire(start: Spot, end: Spot, build: Build) -> bool:
    return end.fire < build.fire_margin and end.fire < start.fire


@inlined
def ledge_between(here: Spot, there: Spot) -> float:
    """The part of the rise that the slope of neither spot accounts for."""
    east = (there.x - here.x + (there.size - here.size) / 2) / UNITS
    north = (there.z - here.z + (there.size - here.size) / 2) / UNITS
    one, other = here.slope_x * east + here.slope_z * north, there.slope_x * east + there.slope_z * north
    rise = float(there.top - here.top)
    return rise - min(max(rise, min(one, other)), max(one, other))


@inlined
def neighbour(grid: Grid, here: Spot, unit_x: int, unit_z: int, build: Build) -> tuple[int, int, float]:
    """The spot in the next column that this body would step or hop to: a verdict, the spot and the ledge."""
    spot = highest_spot(grid, build.layer, unit_x, unit_z)
    verdict, found, least = VOID, NOWHERE, 0.0
    while spot != NOWHERE:
        there = grid.spots[spot]
        ledge = ledge_between(here, there)
        if ledge < -STAIR:
            verdict = TOO_DEEP if verdict == VOID else verdict
            break
        if ledge > STAIR:
            verdict = BLOCKED if there.base < here.top + STAIR else VOID
        else:
            lower = here if ledge > 0 else there
            if fits(there, build) and lower.ceiling - lower.top - abs(ledge) >= build.height:
                if verdict != GOOD or abs(ledge) < abs(least):
                    verdict, found, least = GOOD, spot, ledge
            elif verdict != GOOD:
                verdict = CRAMPED if there.kind == GOOD else there.kind
        spot = spot_below(grid, spot)
    return verdict, found, least


@inlined
def stride(grid: Grid, here: Spot, unit_x: int, unit_z: int, build: Build) -> tuple[int, int]:
    """GOOD and the spot that it walks to in the next column, or else why it cannot."""
    verdict, spot, ledge = neighbour(grid, here, unit_x, unit_z, build)
    if verdict == GOOD and not is_stride(ledge, build):
        verdict = TOO_HIGH if ledge > 0 else TOO_DEEP
    elif verdict == GOOD and leads_into_fire(here, grid.spots[spot], build):
        verdict = BURNING
    elif verdict == GOOD and leads_into_a_door(grid, here, grid.spots[spot], build.radius, build.height):
        verdict = BLOCKED
    return verdict, spot
