"""Part of the walk map as a plain graph, for one body. The tools read the map through this alone."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.nav.spots import CELL, STRIDE_OVER
from brodilka.nav.walk_map import WalkMap

SPACING = CELL  # metres between spots on open ground


class Links(NamedTuple):
    sources: Ints
    targets: Ints
    ledges: Floats  # metres up or down, where that takes a hop; otherwise 0


class WalkGraph:
    def __init__(
        self,
        walk_map: WalkMap,
        low: ArrayLike,
        high: ArrayLike,
        max_jump: float,
        max_drop: float,
        height: float,
    ) -> None:
        """`low` and `high` are the x and z of its corners."""
        self.survey = survey = walk_map.survey(low, high)
        self.points: Floats = survey.points
        self.fits: Mask = survey.headroom >= height
        # These two are by spot and side.
        self.passable: Mask = survey.passable(max_jump, max_drop, height) & self.fits[:, None]
        self.ledges: Floats = np.where(np.abs(survey.ledges) > STRIDE_OVER, survey.ledges, 0)
        # Beside a wall, a ledge or a void.
        self.is_border: Mask = np.asarray((~self.passable | (self.ledges != 0)).any(axis=1))

    def links(self) -> Links:
        """All that the body can take, with short cuts across open ground."""
        neighbours = self.survey.links
        spots, sides = np.nonzero(self.passable)
        targets = neighbours[spots, sides]
        is_open = ~self.is_border[spots] & ~self.is_border[targets]
        diagonals = neighbours[targets[is_open], (sides[is_open] + 1) % neighbours.shape[1]]
        return Links(
            np.concatenate([spots, spots[is_open]]),
            np.concatenate([targets, diagonals]),
            np.concatenate([self.ledges[spots, sides], np.zeros(len(diagonals))]),
        )


def link_matrix(count: int, sources: Ints, targets: Ints, costs: Floats | None = None) -> csr_array:
    costs = np.ones(len(sources)) if costs is None else costs
    return csr_array((costs, (sources.astype(np.int32), targets.astype(np.int32))), shape=(count, count))


def reachable(links: csr_array, starts: ArrayLike) -> Mask:
    """The spots that any of `starts` leads to. With `links.T`, those that lead to any of them."""
    return np.isfinite(dijkstra(links, indices=starts, min_only=True, unweighted=True))
