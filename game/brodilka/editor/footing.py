"""The ground as one species finds it: where it walks, hops up, drops down and turns back."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.nav.ground import Ground
from brodilka.nav.spots import CELL, SIDES, STRIDE_OVER

WALK, HOP, DROP, REFUSE = range(4)
SURVEY_REACH = 160.0  # metres each way from the focus; beyond it a huge level is not surveyed


class WalkLimits(NamedTuple):
    """What decides where a creature can go."""

    max_jump: float
    max_drop: float
    height: float
    homes: tuple[tuple[float, float, float], ...]  # where its kind is spawned


class Footing(NamedTuple):
    points: Floats  # (n, 3) spots where it can stand
    slopes: Floats  # (n, 2) rise per metre along X and Z
    sides: Ints  # (n, 4) what it does toward each of SIDES
    reachable: Mask  # from one of its homes; everywhere if it has none


def find_footing(ground: Ground, walker: WalkLimits, around: tuple[float, float]) -> Footing:
    low = np.maximum(ground.low[[0, 2]], np.subtract(around, SURVEY_REACH))
    high = np.minimum(ground.high[[0, 2]], np.add(around, SURVEY_REACH))
    survey = ground.walk_map.survey(low, high)
    passable = survey.passable(walker.max_jump, walker.max_drop, walker.height)
    sides = np.select(
        [~passable, survey.ledges > STRIDE_OVER, survey.ledges < -STRIDE_OVER], [REFUSE, HOP, DROP], WALK
    )
    x, y, z = survey.points.T
    unsurveyed = np.column_stack(
        [x + CELL > high[0], z + CELL > high[1], x - CELL < low[0], z - CELL < low[1]]
    )
    sides[unsurveyed & np.concatenate([high < ground.high[[0, 2]], low > ground.low[[0, 2]]])] = WALK

    level_with = (survey.links >= 0) & (np.abs(survey.ledges) < 0.05)
    rises = np.where(level_with, y[survey.links] - y[:, None], 0)
    slopes = rises @ np.array(SIDES) / (CELL * np.maximum(level_with @ np.abs(SIDES), 1))

    reachable = np.ones(len(y), bool)
    if homes := [spot for home in walker.homes if (spot := survey.nearest(home)) >= 0]:
        starts, ends = np.nonzero(passable)[0].astype(np.int32), survey.links[passable].astype(np.int32)
        links = csr_array((np.ones(len(starts)), (starts, ends)), shape=(len(y), len(y)))
        reachable = np.isfinite(dijkstra(links, indices=homes, min_only=True))
    fits = survey.headroom >= walker.height
    return Footing(survey.points[fits], slopes[fits], sides[fits], reachable[fits])
