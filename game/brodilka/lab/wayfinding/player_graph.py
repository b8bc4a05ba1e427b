"""The walk map as the player finds it: a graph that grows a block at a time."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array

from brodilka.content.level.objects import Fire
from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.lab.walk_graph import SPACING, WalkGraph, link_matrix
from brodilka.lab.wayfinding.goals import burns
from brodilka.nav.ground import Ground
from brodilka.nav.passability import build_of, fireproof
from brodilka.nav.spots import EVEN
from brodilka.physics.walker import HEIGHT, RADIUS, STEP
from brodilka.sim.player import WADING_DEPTH

# All in metres.
BLOCK = 32.0
OVERLAP = 2.0  # a block is surveyed with this margin, so that its links have somewhere to lead
CLIMB, ANY_DROP = 1.1, 1000.0
WADED = WADING_DEPTH - 0.27  # of water; the player wades where creatures do not
SQUEEZE = 0.02  # the map rounds a radius up, and the body itself has the last word
BORDER_COST, HOP_COST, FIRE_COST = 0.6, 2.0, 30.0  # the detour that is worth taking to avoid each

BUILD = fireproof(build_of(RADIUS - SQUEEZE, HEIGHT, CLIMB, ANY_DROP, 0))._replace(layer=EVEN)

Block = tuple[int, int]


class PlayerGraph:
    """A spot keeps its number as the graph grows."""

    def __init__(self, ground: Ground, fires: Iterable[Fire] = ()) -> None:
        self.ground = ground
        self.blocks: set[Block] = set()
        self.points: Floats = np.empty((0, 3))
        self.areas: Floats = np.empty(0)  # of ground that each stands for
        self.is_border: Mask = np.empty(0, bool)  # beside a wall, a ledge or a void
        self.jumps: set[tuple[int, int]] = set()  # the links that take a jump
        self._map = ground.map_for_wading(WADED) if ground.waters else ground.walk_map
        self._fires = list(fires)
        self._numbers: dict[int, int] = {}
        self._links: list[tuple[Ints, Ints, Floats]] = [(np.empty(0, int), np.empty(0, int), np.empty(0))]
        self._removed: list[tuple[int, int]] = []
        self._matrix: csr_array | None = None

    @property
    def links(self) -> csr_array:
        """The cost of each link, in metres."""
        if self._matrix is None:
            sources, targets, costs = map(np.concatenate, zip(*self._links, strict=True))
            count = len(self.points)
            is_open = ~np.isin(
                sources * count + targets, [here * count + there for here, there in self._removed]
            )
            self._matrix = link_matrix(count, sources[is_open], targets[is_open], costs[is_open])
        return self._matrix

    def missing_blocks(self, points: Floats, within: float) -> list[Block]:
        """The blocks of the level near these points that are not in the graph yet."""
        coarse = np.unique(np.floor(points[:, ::2] / 4) @ (1, 1j)) * 4 + (2 + 2j)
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
            low = np.array(block) * BLOCK
            part = WalkGraph(self._map, low - OVERLAP, low + BLOCK + OVERLAP, BUILD)
            self._add_part(part, (np.floor(part.points[:, ::2] / BLOCK) == block).all(axis=1))

    def add_spot(self, point: Floats) -> int:
        """A foothold too small for the walk map."""
        spot = int(self._number(point[None])[0])
        self.is_border[spot] = True
        return spot

    def add_jump(self, here: int, there: int) -> None:
        cost = np.linalg.norm(self.points[there] - self.points[here], axis=0, keepdims=True) + 2 * HOP_COST
        self._links.append((np.array([here]), np.array([there]), cost))
        self.jumps.add((here, there))
        self._matrix = None

    def remove_link(self, here: int, there: int) -> None:
        """Forget a link that the player's body turned out not to fit."""
        self._removed.append((here, there))
        self._matrix = None

    def _number(self, points: Floats) -> Ints:
        """The numbers of the spots at these points, to the centimetre. New ones are added."""
        keys = np.rint(points * 100).astype(int) @ (2**42, 2**21, 1)
        known = self._numbers
        numbers = np.array([known.setdefault(key, len(known)) for key in keys.tolist()], int)
        _, first = np.unique(numbers, return_index=True)
        fresh = first[numbers[first] >= len(self.points)]
        self.points = np.concatenate([self.points, points[fresh]])
        self.areas = np.concatenate([self.areas, np.zeros(len(fresh))])
        self.is_border = np.concatenate([self.is_border, np.zeros(len(fresh), bool)])
        self._matrix = None
        return numbers

    def _add_part(self, part: WalkGraph, is_own: Mask) -> None:
        points, numbers, links = part.points, self._number(part.points), part.links()
        self.is_border[numbers[is_own]] = part.is_border[is_own]
        self.areas[numbers] = part.survey.sizes**2
        own = is_own[links.sources]
        here, there, ledges = links.sources[own], links.targets[own], links.ledges[own]
        penalty = part.is_border * BORDER_COST + burns(self._fires, points, 2 * RADIUS) * FIRE_COST
        lengths = np.linalg.norm(points[there, ::2] - points[here, ::2], axis=1)
        self._links.append(
            (
                numbers[here],
                numbers[there],
                lengths * (1 + penalty[there] / SPACING) + (ledges != 0) * HOP_COST,
            )
        )
        steep = ledges > STEP
        self.jumps.update(zip(numbers[here[steep]].tolist(), numbers[there[steep]].tolist(), strict=True))
