"""The walk map as the player finds it: a graph that grows a block at a time."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array

from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.lab.walk_graph import link_matrix
from brodilka.lab.wayfinding.blocks import BLOCK, HOP_COST, Block, Blocks, Part
from brodilka.nav.ground import Ground


class PlayerGraph:
    """A spot keeps its number as the graph grows."""

    def __init__(self, ground: Ground, source: Blocks | None = None) -> None:
        self.ground = ground
        self.blocks: set[Block] = set()
        self.points: Floats = np.empty((0, 3))
        self.areas: Floats = np.empty(0)  # of ground that each stands for
        self.is_border: Mask = np.empty(0, bool)  # beside a wall, a ledge or a void
        self.jumps: set[tuple[int, int]] = set()  # the links that take a jump
        self._source = source or Blocks(ground)
        self._keys, self._numbers = np.empty((2, 0), int)  # of the spots, in the order of the keys
        self._links: list[tuple[Ints, Ints, Floats]] = []
        self._add_links(self._numbers, self._numbers, np.empty(0))
        self._removed: set[tuple[int, int]] = set()
        self._matrix: csr_array | None = None

    @property
    def links(self) -> csr_array:
        """The cost of each link, in metres."""
        if self._matrix is None:
            sources, targets, costs = map(np.concatenate, zip(*self._links, strict=True))
            self._links = [(sources, targets, costs)]
            is_open = np.ones(len(sources), bool)
            suspects = np.flatnonzero(np.isin(sources, [here for here, _ in self._removed]))
            is_open[suspects] = [(sources[at], targets[at]) not in self._removed for at in suspects]
            kept = is_open if len(suspects) else slice(None)
            self._matrix = link_matrix(len(self.points), sources[kept], targets[kept], costs[kept])
        return self._matrix

    def missing_blocks(self, points: Floats, within: float) -> list[Block]:
        """The blocks of the level near these points that are not in the graph yet."""
        cells = np.floor(points[:, 0] / 4) + 1j * np.floor(points[:, 2] / 4)
        coarse = np.unique(cells[np.diff(cells, prepend=np.inf) != 0]) * 4 + (2 + 2j)  # most come in runs
        corners = coarse[:, None] + (within + 2) * np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j])
        found = np.floor(np.column_stack([corners.real.ravel(), corners.imag.ravel()]) / BLOCK)
        low, high = np.floor(self.ground.low[::2] / BLOCK), np.floor(self.ground.high[::2] / BLOCK)
        inside = found[((found >= low) & (found <= high)).all(axis=1)].astype(int)
        return sorted(set(map(tuple, inside.tolist())) - self.blocks)

    def is_outside(self) -> Mask:
        """Which spots lie beyond the blocks so far, where their links are not known."""
        blocks = np.floor(self.points[:, ::2] / BLOCK) @ (1, 1j)
        return ~np.isin(blocks, [complex(*block) for block in self.blocks])

    def add(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            self.blocks.add(block)
            self._add_part(self._source.part(block, self.ground.leaves))

    def add_spot(self, point: Floats) -> int:
        """A foothold too small for the walk map."""
        spot = int(self._number(point[None])[0])
        self.is_border[spot] = True
        return spot

    def add_jump(self, here: int, there: int) -> None:
        cost = np.linalg.norm(self.points[there] - self.points[here], axis=0, keepdims=True) + 2 * HOP_COST
        self._add_links(np.array([here]), np.array([there]), cost)
        self.jumps.add((here, there))

    def remove_link(self, here: int, there: int) -> None:
        """Forget a link that the player's body turned out not to fit."""
        self._removed.add((here, there))
        self._matrix = None

    def _number(self, points: Floats) -> Ints:
        """The numbers of the spots at these points, to the centimetre. New ones are added."""
        keys = np.rint(points * 100).astype(int) @ (2**42, 2**21, 1)
        keys, first, which = np.unique(keys, return_index=True, return_inverse=True)
        places = np.searchsorted(self._keys, keys)
        is_new = np.searchsorted(self._keys, keys, side="right") == places
        fresh, numbers = np.sort(first[is_new]), np.empty(len(keys), int)
        numbers[which[fresh]] = np.arange(len(fresh)) + len(self.points)
        numbers[~is_new] = self._numbers[places[~is_new]]
        self._keys = np.insert(self._keys, places[is_new], keys[is_new])
        self._numbers = np.insert(self._numbers, places[is_new], numbers[is_new])
        self.points = np.concatenate([self.points, points[fresh]])
        self.areas = np.concatenate([self.areas, np.zeros(len(fresh))])
        self.is_border = np.concatenate([self.is_border, np.zeros(len(fresh), bool)])
        self._matrix = None
        return numbers[which]

    def _add_part(self, part: Part) -> None:
        numbers = self._number(part.points)
        self.is_border[numbers[part.is_own]] = part.is_border[part.is_own]
        self.areas[numbers] = part.areas
        sources, targets = numbers[part.sources], numbers[part.targets]
        self._add_links(sources, targets, part.costs)
        self.jumps.update(zip(sources[part.is_jump].tolist(), targets[part.is_jump].tolist(), strict=True))

    def _add_links(self, sources: Ints, targets: Ints, costs: Floats) -> None:
        self._links.append((sources.astype(np.int32), targets.astype(np.int32), costs))
        self._matrix = None
