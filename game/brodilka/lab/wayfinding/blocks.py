"""Reads the walk map for the player's body, a square block at a time."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from brodilka.content.level.objects import Fire
from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.lab.walk_graph import SPACING, WalkGraph
from brodilka.lab.wayfinding.goals import burns
from brodilka.nav.ground import Ground
from brodilka.nav.leaves import Leaves
from brodilka.nav.passability import build_of, fireproof
from brodilka.nav.spots import EVEN
from brodilka.physics.walker import HEIGHT, RADIUS, STEP
from brodilka.sim.player import WADING_DEPTH

# All in metres.
BLOCK = 32.0
OVERLAP = 2.0  # a block is surveyed with this margin, so that its links have somewhere to lead
DOOR_REACH = OVERLAP + 3  # a door farther from a block changes nothing in it
CLIMB, ANY_DROP = 1.1, 1000.0
WADED = WADING_DEPTH - 0.27  # of water; the player wades where creatures do not
SQUEEZE = 0.02  # the map rounds a radius up, and the body itself has the last word
BORDER_COST, HOP_COST, FIRE_COST = 0.6, 2.0, 30.0  # the detour that is worth taking to avoid each

BUILD = fireproof(build_of(RADIUS - SQUEEZE, HEIGHT, CLIMB, ANY_DROP, 0))._replace(layer=EVEN)

EVERYWHERE = np.array([(-np.inf, -np.inf), (np.inf, np.inf)])

Block = tuple[int, int]


class Part(NamedTuple):
    """The spots of a block and its margin, and the links from the block's own."""

    points: Floats
    areas: Floats
    is_own: Mask
    is_border: Mask
    sources: Ints
    targets: Ints
    costs: Floats
    is_jump: Mask


class Blocks:
    """Graphs of one ground share these, whatever their doors. A block is read again if its own differ."""

    def __init__(self, ground: Ground, fires: Iterable[Fire] = (), within: Floats = EVERYWHERE) -> None:
        """No spot is read beyond the two corners of `within`."""
        self._within = within
        self._map = ground.map_for_wading(WADED) if ground.waters else ground.walk_map
        self._fires = list(fires)
        self._latest: dict[Block, tuple[list[int], Part]] = {}

    def part(self, block: Block, leaves: Leaves) -> Part:
        low = np.array(block) * BLOCK
        doors = [leaves.key[at] for at in leaves.doorways.between(low - DOOR_REACH, low + BLOCK + DOOR_REACH)]
        if block not in self._latest or self._latest[block][0] != doors:
            first, last = np.clip([low - OVERLAP, low + BLOCK + OVERLAP], *self._within)
            graph = WalkGraph(self._map.with_leaves(leaves), first, last, BUILD)
            self._latest[block] = doors, self._part_of(graph, block)
        return self._latest[block][1]

    def _part_of(self, graph: WalkGraph, block: Block) -> Part:
        points, (x, _, z), links = graph.points, graph.points.T, graph.links()
        is_own = (np.floor(x / BLOCK) == block[0]) & (np.floor(z / BLOCK) == block[1])
        here, there, ledges = (values[is_own[links.sources]] for values in links)
        penalty = graph.is_border * BORDER_COST + burns(self._fires, points, 2 * RADIUS) * FIRE_COST
        lengths = np.sqrt((x[there] - x[here]) ** 2 + (z[there] - z[here]) ** 2)
        costs = lengths * (1 + penalty[there] / SPACING) + (ledges != 0) * HOP_COST
        return Part(points, graph.survey.sizes**2, is_own, graph.is_border, here, there, costs, ledges > STEP)
