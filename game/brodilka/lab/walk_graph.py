"""Part of the walk map as a plain graph, for one body. The tools read the map through this alone."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.nav.passability import Build
from brodilka.nav.spots import CELL
from brodilka.nav.survey import SIDES, survey
from brodilka.nav.walk_map import WalkMap

SPACING = CELL  # metres between spots on open ground; they are closer beside an edge
BORDER = 0.3  # metres of room to spare


class Links(NamedTuple):
    sources: Ints
    targets: Ints
    ledges: Floats  # metres up or down, where that takes a hop; otherwise 0


class WalkGraph:
    def __init__(self, walk_map: WalkMap, low: ArrayLike, high: ArrayLike, build: Build) -> None:
        """The spots where the body fits, between two corners given as x and z."""
        self.survey = found = survey(walk_map, build, low, high)
        self.points: Floats = found.points
        # These two are by spot and side.
        self.walks: Mask = np.zeros((len(self.points), len(SIDES)), bool)
        self._neighbours = np.full(self.walks.shape, -1)
        strides = found.sources[~found.is_jump], found.sides[~found.is_jump]
        self.walks[strides], self._neighbours[strides] = True, found.targets[~found.is_jump]
        # Beside a wall, a ledge or a void.
        self.is_border: Mask = ~self.walks.all(axis=1) | (found.spare < BORDER)

    def links(self) -> Links:
        """All that the body can take, with short cuts across open ground."""
        found, is_within = self.survey, self.survey.targets >= 0
        spots, targets, sides = found.sources[is_within], found.targets[is_within], found.sides[is_within]
        is_open = np.asarray(self.walks.all(axis=1))
        turns = np.flatnonzero(is_open[spots] & is_open[targets] & ~found.is_jump[is_within])
        diagonals = self._neighbours[targets[turns], (sides[turns] + 1) % len(SIDES)]
        turns, diagonals = turns[diagonals >= 0], diagonals[diagonals >= 0]
        sources, targets = np.append(spots, spots[turns]), np.append(targets, diagonals)
        ledges = np.append((found.ledges * found.is_jump)[is_within], np.zeros(len(turns)))
        once = np.unique(sources * len(self.points) + targets, return_index=True)[1]
        return Links(sources[once], targets[once], ledges[once])


def link_matrix(count: int, sources: Ints, targets: Ints, costs: Floats | None = None) -> csr_array:
    costs = np.ones(len(sources)) if costs is None else costs
    ends = sources.astype(np.int32, copy=False), targets.astype(np.int32, copy=False)
    return csr_array((costs, ends), shape=(count, count))


def reachable(links: csr_array, starts: ArrayLike) -> Mask:
    """The spots that any of `starts` leads to. With `links.T`, those that lead to any of them."""
    links, count = links.tocsr(), links.shape[0]
    # The search takes one start, so a further spot leads to them all.
    targets = np.append(links.indices, np.asarray(starts, links.indices.dtype))
    firsts = np.append(links.indptr, len(targets)).astype(targets.dtype)
    wider = csr_array((np.ones(len(targets)), targets, firsts), shape=(count + 1, count + 1))
    reached = np.zeros(count + 1, bool)
    reached[breadth_first_order(wider, count, return_predecessors=False)] = True
    return reached[:count]
