"""The ground as one species finds it: where it walks, hops or leaps, drops down and turns back."""

from typing import NamedTuple

import numpy as np

from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.nav.ground import Ground
from brodilka.nav.passability import Build, build_of, fireproof
from brodilka.nav.survey import SIDES

WALK, HOP, DROP, REFUSE = range(4)
LEVEL = 0.1  # metres; a jump that ends no lower is a leap
SURVEY_REACH = 160.0  # metres each way from the focus; beyond it a huge level is not surveyed


class WalkLimits(NamedTuple):
    """What decides where a creature can go."""

    radius: float
    height: float
    max_jump: float
    max_drop: float
    max_leap: float
    homes: tuple[tuple[float, float, float], ...]  # where its kind is spawned
    avoids_fire: bool = True

    @property
    def build(self) -> Build:
        build = build_of(self.radius, self.height, self.max_jump, self.max_drop, self.max_leap)
        return build if self.avoids_fire else fireproof(build)


class Footing(NamedTuple):
    points: Floats  # (n, 3) spots where it can stand
    sizes: Floats  # metres along the side of each
    slopes: Floats  # (n, 2) rise per metre along X and Z
    sides: Ints  # (n, 4) what it does toward each of SIDES
    reachable: Mask  # from one of its homes; everywhere if it has none


def find_footing(ground: Ground, walker: WalkLimits, around: tuple[float, float]) -> Footing:
    from brodilka.lab.walk_graph import WalkGraph, link_matrix, reachable  # the window needs no SciPy

    low, high = np.subtract(around, SURVEY_REACH), np.add(around, SURVEY_REACH)
    graph = WalkGraph(ground.walk_map, low, high, walker.build)
    survey = graph.survey
    sides = np.full(graph.walks.shape, REFUSE)
    jumps = np.flatnonzero(survey.is_jump)
    kinds = np.where(survey.ledges[jumps] < -LEVEL, DROP, HOP)
    for turn in (-1, 1, 0):  # a slanting jump leaves by two sides
        sides[survey.sources[jumps], (survey.sides[jumps] + turn) % len(SIDES)] = kinds
    sides[graph.walks] = WALK

    reached = np.ones(len(sides), bool)
    if homes := [spot for home in walker.homes if (spot := survey.nearest(home)) >= 0]:
        sources, targets, _ = graph.links()
        reached = reachable(link_matrix(len(sides), sources, targets), homes)
    return Footing(survey.points, survey.sizes, survey.slopes, sides, reached)
