"""Part of the walk map as a plain graph for one body, by the rule that creatures walk by. For tools."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.core.kernels import compiled_at_once, kernel
from brodilka.core.tables import Table, table
from brodilka.nav.gates import barred_by
from brodilka.nav.links import MOST_LINKS, Link, links_of, longest_jump
from brodilka.nav.passability import Build, fits
from brodilka.nav.spots import OPEN_SHIFT, UNITS, Grid
from brodilka.nav.walk_map import WalkMap

SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))  # x and z of each
BATCH = 2**16  # links
MANY_SPOTS = 50_000  # in a map whose survey, even in pieces, is too long to interpret on a first start


@dataclass(frozen=True)
class Survey:
    """The spots where the body fits, and the links that it can take from them. In metres."""

    points: Floats  # (n, 3)
    sizes: Floats  # each is the middle of a square with this side
    spare: Floats  # how much nearer the body could be to a wall or a brink, up to a metre or so
    slopes: Floats  # (n, 2) rise in a metre along X and Z
    sources: Ints
    targets: Ints  # -1 where a link leaves the survey
    sides: Ints  # that each link leaves its source by, or most nearly
    ledges: Floats  # up is positive
    is_jump: Mask

    def nearest(self, point: ArrayLike, within: float = 2.0) -> int:
        offsets = np.abs(self.points - np.asarray(point))
        offsets[:, ::2] = np.maximum(offsets[:, ::2] - self.sizes[:, None] / 2, 0)
        distances = np.linalg.norm(offsets, axis=1)
        return int(distances.argmin()) if distances.min(initial=np.inf) <= within else -1


def survey(walk_map: WalkMap, build: Build, low_xz: ArrayLike, high_xz: ArrayLike) -> Survey:
    """Of the spots whose middles lie between two corners."""
    low, high = np.asarray(low_xz, float), np.asarray(high_xz, float)
    reach, baked = max(longest_jump(build), 2**OPEN_SHIFT / UNITS), walk_map.table.baked
    tiles = walk_map.prepare_box(build.layer, low - reach, high + reach)
    spots = np.concatenate([np.empty(0, int), *(np.arange(baked[at].start, baked[at].stop) for at in tiles)])
    points = walk_map.table.centres(spots)
    is_within = ((points[:, ::2] >= low) & (points[:, ::2] <= high)).all(axis=1)
    spots, points = spots[is_within], points[is_within]

    counts, found, done = np.zeros(len(spots), int), [table(Link, 0)[:]], 0
    list_links = compiled_at_once(_list_links) if walk_map.table.spot_count > MANY_SPOTS else _list_links
    while done < len(spots):
        batch = table(Link, BATCH)
        end = list_links(walk_map.grid, build, spots, done, counts, table(Link, MOST_LINKS), batch)
        found.append(batch[: counts[done:end].clip(0).sum()])
        done = end
    links, has_room = np.concatenate(found), counts >= 0
    spots, every = spots[has_room], walk_map.grid.spots
    numbers = np.full(walk_map.table.spot_count, -1, np.int32)
    numbers[spots] = np.arange(len(spots))
    return Survey(
        points[has_room],
        every["size"][spots] / UNITS,
        (every["clearance"][spots, build.band] - build.radius) / 1000,
        np.column_stack([every["slope_x"][spots], every["slope_z"][spots]]) / 1000,
        np.arange(len(spots)).repeat(counts[has_room]),
        numbers[links["spot"]].astype(int),
        links["side"].astype(int),
        links["ledge"] / 1000,
        links["is_jump"].copy(),
    )


@kernel
def _list_links(
    grid: Grid, build: Build, spots: Ints, first: int, counts: Ints, own: Table[Link], links: Table[Link]
) -> int:
    """Counts -1 where the body does not fit. Returns where to go on from, once `links` is full."""
    used = 0
    for index in range(first, len(spots)):
        if used + len(own) > len(links):
            return index
        spot = grid.spots[spots[index]]
        has_room = fits(spot, build) and barred_by(grid, spot, build.radius, build.height) == 0
        counts[index] = links_of(grid, spots[index], build, False, own) if has_room else -1
        for link in range(counts[index]):
            links[used] = own[link]
            used += 1
    return len(spots)
