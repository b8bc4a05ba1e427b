"""Finds the ways that the walk map lacks: over gaps and fences, down cliffs, through narrow doors."""

import numpy as np
from scipy.spatial import KDTree

from brodilka.core.arrays import Floats, Ints
from brodilka.lab.wayfinding.keys import JUMP_HEIGHT, can_jump
from brodilka.lab.wayfinding.player_graph import PlayerGraph
from brodilka.physics.rays import Rays
from brodilka.physics.walker import GRAVITY, JUMP_SPEED, RADIUS, RUN_SPEED, STEP

# All in metres.
LONGEST_JUMP = 9.0
HIGHEST_JUMP = JUMP_HEIGHT + STEP + RADIUS  # the capsule's round end rides up over an edge
FOOTROOM = 1.5  # a spot may be this far back from the brinks at both ends
LONG_JUMP, RUN_UPS = 3.0, (0.0, 0.7, 1.4, 2.1)
TRIAL_SPACING = 2.0
CLEARANCES = (0.9, HIGHEST_JUMP)  # above the higher end, a jump needs a clear line at one of these
HEIGHT_WEIGHT = 0.3  # makes a spot far below count as near
NEIGHBOURS = 4


def likely_jumps(
    graph: PlayerGraph, froms: Ints, tos: Ints, pieces: Ints, tried: set[tuple[int, int]]
) -> Ints:
    """(n, 2) spots: at each place, the shortest untried jump between two pieces of ground."""
    if not (len(froms) and len(tos)):
        return np.empty((0, 2), int)
    scaled = graph.points * (1, HEIGHT_WEIGHT, 1)
    lengths, nearest = KDTree(scaled[froms]).query(scaled[tos], NEIGHBOURS, distance_upper_bound=LONGEST_JUMP)
    to, rank = np.nonzero(np.isfinite(lengths))
    pairs = np.column_stack([froms[nearest[to, rank]], tos[to]])[np.argsort(lengths[to, rank], kind="stable")]
    pairs = pairs[_in_range(*graph.points[pairs.T])]
    pairs = pairs[_is_clear(graph.ground.rays, *graph.points[pairs.T])]
    places = np.column_stack([graph.points[pairs[:, 0]] // TRIAL_SPACING, pieces[pairs]])
    pairs = pairs[np.sort(np.unique(places, axis=0, return_index=True)[1])]
    return pairs[np.array([pair not in tried for pair in map(tuple, pairs.tolist())], bool)]


def add_jumps(graph: PlayerGraph, froms: Ints, tos: Ints, pieces: Ints, tried: set[tuple[int, int]]) -> bool:
    """Add one jump that the body really makes between each two pieces. Says whether there was any."""
    joined = set()
    for here, there in likely_jumps(graph, froms, tos, pieces, tried).tolist():
        if (pieces[here], pieces[there]) not in joined:
            tried.add((here, there))
            if can_jump(graph.ground, *graph.points[[here, there]].tolist()):
                graph.add_jump(here, there)
                joined.add((pieces[here], pieces[there]))
    return bool(joined)


def jumps_back(graph: PlayerGraph) -> list[tuple[int, int]]:
    """The reverses of long jumps, with room to run up and to stop, which the spots may lack by chance."""
    found = []
    for there, here in sorted(graph.jumps):
        start, end = graph.points[[here, there]]
        ahead = (end - start) * (1, 0, 1)
        if (run := np.linalg.norm(ahead)) > LONG_JUMP:
            rooms = [ahead * room / run for room in RUN_UPS]
            if any(can_jump(graph.ground, (start - it).tolist(), (end + it).tolist()) for it in rooms):
                found.append((here, there))
    return found


def jump_range(rise: Floats) -> Floats:
    """Metres across; no jump that ends this much higher goes farther."""
    flight = (JUMP_SPEED + np.sqrt(2 * GRAVITY * (HIGHEST_JUMP - rise).clip(0))) / GRAVITY
    return RUN_SPEED * flight + FOOTROOM


def _in_range(starts: Floats, ends: Floats) -> np.ndarray:
    rise = ends[:, 1] - starts[:, 1]
    return (rise <= HIGHEST_JUMP) & (np.linalg.norm((ends - starts)[:, ::2], axis=1) <= jump_range(rise))


def _is_clear(rays: Rays, starts: Floats, ends: Floats) -> np.ndarray:
    clear = np.zeros(len(starts), bool)
    for clearance in CLEARANCES:
        asked = np.flatnonzero(~clear)
        way = np.stack([starts, starts, ends, ends]) + np.array([0, STEP, 0])
        way[1:3, :, 1] = np.maximum(starts[:, 1], ends[:, 1]) + clearance
        for leg in (1, 0, 2):
            asked = asked[rays.cast(way[leg, asked], way[leg + 1, asked]) == 1]
        clear[asked] = True
    return clear
