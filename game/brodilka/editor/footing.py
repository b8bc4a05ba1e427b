"""The ground as one species finds it: where it walks, hops up, drops down and turns back."""

from typing import NamedTuple

import numpy as np

from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.lab.walk_graph import WalkGraph, link_matrix, reachable
from brodilka.nav.ground import Ground
from brodilka.nav.spots import CELL, SIDES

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
    graph = WalkGraph(ground.walk_map, low, high, walker.max_jump, walker.max_drop, walker.height)
    survey, fits = graph.survey, graph.fits
    sides = np.select([~graph.passable, graph.ledges > 0, graph.ledges < 0], [REFUSE, HOP, DROP], WALK)
    x, y, z = survey.points.T
    unsurveyed = np.column_stack(
        [x + CELL > high[0], z + CELL > high[1], x - CELL < low[0], z - CELL < low[1]]
    )
    sides[unsurveyed & np.concatenate([high < ground.high[[0, 2]], low > ground.low[[0, 2]]])] = WALK

    level_with = (survey.links >= 0) & (np.abs(survey.ledges) < 0.05)
    rises = np.where(level_with, y[survey.links] - y[:, None], 0)
    slopes = rises @ np.array(SIDES) / (CELL * np.maximum(level_with @ np.abs(SIDES), 1))

    reached = np.ones(len(y), bool)
    if homes := [spot for home in walker.homes if (spot := survey.nearest(home)) >= 0]:
        sources, targets, _ = graph.links()
        reached = reachable(link_matrix(len(y), sources, targets), homes)
    return Footing(survey.points[fits], slopes[fits], sides[fits], reached[fits])
