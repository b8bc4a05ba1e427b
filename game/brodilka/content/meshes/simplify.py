"""Thins out a moving mesh by Garland and Heckbert's quadric error, keeping a subset of its points.

The error is summed over several poses, so that joints keep the points that they bend at, and since no point
is moved, every level of detail can share one baked animation.
"""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from brodilka.core.arrays import Floats, Ints

BORDER = 2.0  # how much an outline, or the edge of a colour, counts beside the surface
EVENNESS = 0.004  # how much any movement counts, which spares thin limbs and keeps triangles plump
CHEAPEST_SHARE = 0.3  # of the edges, that may collapse in one round
FLIPPED_COST = 1000  # times


def simplified(poses: Floats, point_of: Ints, faces: Ints, targets: tuple[int, ...]) -> list[Ints]:
    """A mesh for each of the falling `targets` of triangles.

    `poses` is (poses, points, 3). Faces name vertices, of which several share a point where their colour or
    texture differs. A mesh is (triangles, 3, 2): each corner's point, and the vertex whose look it takes.
    """
    links = coo_array(
        (np.ones(faces.size), (faces.ravel(), faces[:, [1, 2, 0]].ravel())), (len(point_of),) * 2
    )
    islands = connected_components(links, directed=False)[1]
    places = np.concatenate([poses, np.ones((*poses.shape[:2], 1))], axis=2).swapaxes(0, 1)
    quadrics = np.stack([_quadrics(pose, point_of, faces) for pose in poses], axis=1)
    became, refused, levels = np.arange(len(places)), np.empty(0, int), []
    for target in targets:
        while len(faces) > target:
            corners = became[point_of[faces]]
            gone, kept, refused = _collapses(
                places, quadrics, corners, (len(faces) - target + 1) // 2, refused
            )
            quadrics[kept] += quadrics[gone]
            moves = np.arange(len(places))
            moves[gone] = kept
            became, corners = moves[became], moves[corners]
            faces = faces[(corners != corners[:, [1, 2, 0]]).all(axis=1)]
        levels.append(
            np.column_stack([became[point_of], _stand_ins(poses[0], point_of, became, islands)])[faces]
        )
    return levels


def _quadrics(points: Floats, point_of: Ints, faces: Ints) -> Floats:
    """(points, 4, 4), which give the squared distance from the surface round each point, times its area."""
    corners = points[point_of[faces]]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    areas = np.linalg.norm(normals, axis=1)
    normals /= np.maximum(areas, 1e-30)[:, None]
    edges = np.stack([faces, faces[:, [1, 2, 0]]], axis=2)
    _, same, count = np.unique(np.sort(edges) @ (len(point_of), 1), return_inverse=True, return_counts=True)
    face, side = np.nonzero(count[same].reshape(-1, 3) == 1)
    ends = point_of[edges[face, side]]
    fences = np.cross(points[ends[:, 1]] - points[ends[:, 0]], normals[face]) * BORDER**0.5
    owners = np.concatenate([point_of[faces].ravel(), ends.ravel()])
    planes = np.concatenate([(normals * areas[:, None] ** 0.5).repeat(3, axis=0), fences.repeat(2, axis=0)])
    planes = np.column_stack([planes, -(planes * points[owners]).sum(axis=1)])
    sums = [np.bincount(owners, one * other, len(points)) for one in planes.T for other in planes.T]
    quadrics = np.transpose(sums).reshape(-1, 4, 4)
    offsets = np.concatenate([np.broadcast_to(np.eye(3), (len(points), 3, 3)), -points[..., None]], axis=2)
    around = EVENNESS * np.bincount(point_of[faces].ravel(), areas.repeat(3), len(points))
    return quadrics + around[:, None, None] * (offsets.swapaxes(1, 2) @ offsets)


def _collapses(places: Floats, quadrics: Floats, corners: Ints, most: int, refused: Ints) -> tuple[Ints, ...]:
    """Points that go, the neighbours that they merge into, and the moves that were found to flip a face."""
    count = len(places)
    edges = np.sort(np.stack([corners, corners[:, [1, 2, 0]]], axis=2)) @ (count, 1)
    ends = np.array(np.divmod(np.unique(edges), count))
    squares = (places[..., None] * places[..., None, :]).reshape(count, -1)
    flat = quadrics.reshape(count, -1)
    own = np.einsum("pk,pk->p", flat, squares)
    costs = np.array(
        [np.einsum("ek,ek->e", flat[one], squares[other]) + own[other] for one, other in (ends, ends[::-1])]
    )
    was_refused = np.isin(ends * count + ends[::-1], refused)
    costs = np.abs(costs) * np.where(was_refused, FLIPPED_COST, 1)
    way, edge = costs.argmin(axis=0), np.arange(ends.shape[1])
    tried = 1 + int(min(CHEAPEST_SHARE * len(edge), 3 * most))
    cheapest = np.argsort(costs[way, edge], kind="stable")[:tried]
    gone, kept = ends[way[cheapest], cheapest], ends[1 - way[cheapest], cheapest]
    chosen = _apart(gone, kept, count)[:most]
    gone, kept, is_forced = gone[chosen], kept[chosen], was_refused[way, edge][cheapest[chosen]]
    flips = _flipping(places[:, 0, :3], corners, gone, kept) & ~is_forced
    return gone[~flips], kept[~flips], np.concatenate([refused, gone[flips] * count + kept[flips]])


def _apart(gone: Ints, kept: Ints, count: int) -> Ints:
    """Some of the edges, in order, that share no point. A shuffle lets an even mesh give many at once."""
    rank, first = np.random.default_rng(0).permutation(len(gone)), np.full(count, len(gone))
    np.minimum.at(first, np.concatenate([gone, kept]), np.tile(rank, 2))
    return np.flatnonzero((first[gone] == rank) & (first[kept] == rank))


def _flipping(points: Floats, corners: Ints, gone: Ints, kept: Ints) -> np.ndarray:
    moves = np.arange(len(points))
    moves[gone] = kept
    corners = corners[(moves[corners] != corners).any(axis=1)]
    before, after = (
        np.cross(it[:, 1] - it[:, 0], it[:, 2] - it[:, 0]) for it in (points[corners], points[moves[corners]])
    )
    return np.isin(gone, corners[(before * after).sum(axis=1) < 0])


def _stand_ins(points: Floats, point_of: Ints, became: Ints, islands: Ints) -> Ints:
    """For each vertex, the one on its side of any seam that is nearest to where its point went."""
    group = np.unique(became[point_of] * len(islands) + islands, return_inverse=True)[1]
    order = np.lexsort((np.linalg.norm(points[point_of] - points[became[point_of]], axis=1), group))
    return order[np.searchsorted(group[order], group)]
