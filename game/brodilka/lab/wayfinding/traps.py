"""Finds where the player can get to and not get back from.

The graph proposes such places. The real body then has to get in, and has to fail to get out.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from brodilka.content.level.objects import Fire
from brodilka.core.arrays import Floats, Ints, Mask, Vector
from brodilka.lab.walk_graph import SPACING, link_matrix, reachable
from brodilka.lab.wayfinding.blocks import BLOCK
from brodilka.lab.wayfinding.escape import landings
from brodilka.lab.wayfinding.goals import Goal, burns
from brodilka.lab.wayfinding.jumps import LONGEST_JUMP, add_jumps, jumps_back
from brodilka.lab.wayfinding.reachability import Reachability
from brodilka.lab.wayfinding.search import SearchTooLong
from brodilka.physics.rays import WALKABLE
from brodilka.physics.walker import STEP
from brodilka.sim.player import is_safe

BLOCKS_ROUND_WALLS = 36  # that are surveyed of a huge level
MAX_TRAPS, MAX_CANDIDATES = 10, 30  # the largest that are reported, and that are tried
TRIAL_MOVES, ALL_TRIAL_MOVES = 1500, 9000  # to get out of one place, and of all in a level
LAST_MOVES = 300  # to get out again, once the body is in
SAFETY_SAMPLES = 50
PERCH = 0.1  # a start with less than this share of the largest area is only the way into a level


class Trap(NamedTuple):
    point: Vector
    area: float  # square metres


class OneWay(NamedTuple):
    """From one goal there is no way to another. Both are indices among the goals."""

    origin: int
    lost: int
    is_mutual: bool  # so no order of the two works


class TrapFinder:
    def __init__(self, reachability: Reachability, goals: Sequence[Goal], fires: Sequence[Fire]) -> None:
        """The goals are those that the player must be able to go on to, and can reach from the start."""
        self._reachability, self._fires, self._search = reachability, fires, reachability.search
        self._graph = graph = self._search.graph
        self._exits: list[tuple[int, int]] = []  # links that are not the graph's
        self._sealed: set[int] = set()  # spots whose ways out have been tried
        self._moves_left = ALL_TRIAL_MOVES
        feet = np.array([reachability.start.x, reachability.start.y, reachability.start.z])
        graph.add(graph.missing_blocks(feet[None], LONGEST_JUMP))
        self._start = self._search.spot_under(feet)
        self._reached = self._explore(np.array([feet, *(goal.point for goal in goals)]))
        self._exits += jumps_back(graph)
        at_goals = (goal.among(graph.points) for goal in goals)
        self._goal_spots = [spots[self._reached[spots]] for spots in at_goals]
        self._goals = {
            at: int(spots[np.linalg.norm(graph.points[spots] - goals[at].point, axis=1).argmin()])
            for at, spots in enumerate(self._goal_spots)
            if len(spots)
        }
        self._ways_to = self._find_ways(list(self._goals.values()) or [self._home()])

    def one_ways(self) -> Iterator[OneWay]:
        """At most one for each goal."""
        ways = self._ways_to
        for origin, spot in self._goals.items():
            lost = [at for at, other in self._goals.items() if not ways[other][spot]]
            mutual = [at for at in lost if not ways[spot][self._goals[at]]]
            if mutual and not (self._joins(origin, mutual[0]) or self._joins(mutual[0], origin)):
                yield OneWay(origin, mutual[0], True)
            elif lost:
                yield OneWay(origin, lost[0], False)

    def traps(self) -> Iterator[Trap]:
        """Places that lead to no goal; in a level without goals, not back to the start."""
        links = self._links()
        trapped = self._reached & ~reachable(links.T, [self._start, *self._ways_to])
        places = _pieces(links, np.flatnonzero(trapped), "weak")[:MAX_CANDIDATES]
        tried = (self._try(_pieces(links, place)[0], trapped) for place in places)
        return islice(filter(None, tried), MAX_TRAPS)

    def _explore(self, landmarks: Floats) -> Mask:
        """Survey all that the player can get to or, of a huge level, what lies round the nearest walls."""
        graph, rays = self._graph, self._graph.ground.rays
        is_huge = self._reachability.is_huge
        if is_huge:
            corners = rays.triangles[np.abs(rays.normals[:, 1]) < WALKABLE].reshape(-1, 3)
            blocks = np.array(graph.missing_blocks(corners, LONGEST_JUMP)).reshape(-1, 2)
            distances = KDTree(landmarks[:, ::2]).query((blocks + 0.5) * BLOCK)[0]
            graph.add(map(tuple, blocks[np.argsort(distances, kind="stable")[:BLOCKS_ROUND_WALLS]].tolist()))
            # Unsurveyed ground is taken to join all that it touches.
            is_outside = graph.is_outside()
            outer = np.flatnonzero(is_outside | (graph.links @ is_outside > 0)).tolist()
            self._exits += [link for spot in outer[1:] for link in ((spot, outer[0]), (outer[0], spot))]
        tried = np.empty(0, int)
        while True:
            reached = reachable(links := self._links(), self._start)
            if not is_huge and (blocks_ahead := graph.missing_blocks(graph.points[reached], LONGEST_JUMP)):
                graph.add(blocks_ahead)
                continue
            borders = np.flatnonzero(reached & graph.is_border)
            if not self._add_jumps(links, np.setdiff1d(borders, tried), np.flatnonzero(~reached)):
                return reached
            tried = borders

    def _home(self) -> int:
        pieces = connected_components(self._links(), connection="strong")[1]
        sizes = np.bincount(pieces, self._reached * self._graph.areas)
        is_perch = sizes[pieces[self._start]] < PERCH * sizes.max()
        return int(np.argmax(pieces == sizes.argmax())) if is_perch else self._start

    def _find_ways(self, targets: list[int]) -> dict[int, Mask]:
        """For each target, the spots that lead to it."""
        ways: dict[int, Mask] = {}
        for target in targets:
            if target not in ways:
                leads_there = self._ways_back(target)
                alike = leads_there & reachable(self._links(), target)
                ways |= {other: leads_there for other in targets if alike[other]}
        return ways

    def _ways_back(self, target: int) -> Mask:
        while True:
            leads_there = reachable((links := self._links()).T, target)
            lost = self._reached & ~leads_there
            froms = np.flatnonzero(lost & self._graph.is_border)
            if self._add_jumps(links, froms, np.flatnonzero(leads_there)):
                continue
            known = len(self._exits)
            for piece in _pieces(links, np.flatnonzero(lost)):
                if (first := int(piece[0])) not in self._sealed and self._moves_left > 0:
                    self._sealed.add(first)
                    self._exits += [(first, spot) for spot in self._ways_out(piece, leads_there)]
            if len(self._exits) == known:
                return leads_there

    def _ways_out(self, piece: Ints, leads_there: Mask) -> set[int]:
        """Spots of other pieces. Dying counts, and so does a fall that returns the player to other ground."""
        graph, back = self._graph, {int(leads_there.argmax())}
        points, is_border = graph.points[piece], graph.is_border[piece]
        has_checkpoint = np.isin(list(self._goals.values()), piece).any()
        if not has_checkpoint and burns(self._fires, points).any():
            return back
        sample = points[np.argsort(is_border, kind="stable")[:: len(piece) // SAFETY_SAMPLES + 1]].tolist()
        returns_here = has_checkpoint or any(is_safe(graph.ground, (x, y, z)) for x, y, z in sample)
        one_a_metre = np.unique(np.floor(points[is_border]), axis=0, return_index=True)[1]
        starts = np.random.default_rng(0).permutation(points[is_border][one_a_metre])
        found: set[int] = set()
        for end in islice(self._landings(starts), TRIAL_MOVES):
            self._moves_left -= 1
            if end is None and not returns_here:
                return back
            if end is not None and (spot := self._spot_at(end)) >= 0:
                if leads_there[spot]:
                    return {spot}
                found.add(spot)
        return found - set(piece.tolist())

    def _spot_at(self, feet: Vector) -> int:
        """The spot that the player stands on; -1 off the ground that they are known to get to."""
        spots, tree = self._reached_spots
        distance, at = tree.query(feet)
        x, y, z = tree.data[at].tolist()
        clear = self._graph.ground.rays.hit((feet[0], feet[1] + STEP, feet[2]), (x, y + STEP, z))[0]
        return int(spots[at]) if distance < SPACING and clear == 1 else -1

    @cached_property
    def _reached_spots(self) -> tuple[Ints, KDTree]:
        spots = np.flatnonzero(self._reached)
        return spots, KDTree(self._graph.points[spots])

    def _try(self, piece: Ints, trapped: Mask) -> Trap | None:
        """The map has spots in corners that the body gets near to but not into."""
        points = self._graph.points[piece]
        off_centre = np.linalg.norm(points - points.mean(axis=0), axis=1)
        x, y, z = points[np.argmin(off_centre + BLOCK * self._graph.is_border[piece])].tolist()
        try:
            feet = self._reachability.arrival(Goal((x, y, z), STEP))
        except SearchTooLong:
            return None
        if feet is None:
            return None
        for end in islice(self._landings(feet[None]), LAST_MOVES):
            if end and (spot := self._spot_at(end)) >= 0 and not trapped[spot]:
                return None
        return Trap((x, y, z), float(self._graph.areas[piece].sum()))

    def _landings(self, starts: Floats) -> Iterator[Vector | None]:
        return landings(self._graph.ground, starts, lambda feet: self._spot_at(feet) >= 0)

    def _joins(self, origin: int, other: int) -> bool:
        return bool(reachable(self._links(), self._goal_spots[origin])[self._goal_spots[other]].any())

    def _add_jumps(self, links: csr_array, froms: Ints, tos: Ints) -> bool:
        pieces = connected_components(links, connection="strong")[1]
        return add_jumps(self._graph, froms, tos, pieces, self._search.tried_jumps)

    def _links(self) -> csr_array:
        if not self._exits:
            return self._graph.links
        sources, targets = np.array(self._exits).T
        return self._graph.links + link_matrix(len(self._graph.points), sources, targets)


def _pieces(links: csr_array, spots: Ints, connection: str = "strong") -> list[Ints]:
    """These spots in joined groups, the largest first."""
    if not len(spots):
        return []
    labels = connected_components(links[spots][:, spots], connection=connection)[1]
    groups = np.split(spots[np.argsort(labels, kind="stable")], np.bincount(labels).cumsum()[:-1])
    return sorted(groups, key=len, reverse=True)
