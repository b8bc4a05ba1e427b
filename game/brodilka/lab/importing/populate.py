"""Makes bare geometry playable: a start, grass and bugs on its largest walkable area."""

from itertools import product

import numpy as np
from msgspec.structs import replace
from scipy import ndimage
from scipy.sparse.csgraph import connected_components, dijkstra

from brodilka.content.kit import Kit
from brodilka.content.level.objects import MAX_COORDINATE, Box, Food, Level, LevelObject, Spawn, Start
from brodilka.content.level.terrain import GRASS
from brodilka.content.meshes.mesh import rounded
from brodilka.core.arrays import Floats, Ints
from brodilka.lab.wayfinding.blocks import BLOCK, Blocks
from brodilka.lab.wayfinding.player_graph import PlayerGraph
from brodilka.nav.ground import Ground
from brodilka.physics.rays import WALKABLE, Rays
from brodilka.physics.walker import EYE_HEIGHT

SMALLEST_AREA = 16  # square metres; with less, ground is laid under the model
AREA_PER_BUG = 8  # square metres
MAX_BUGS, MAX_HERDS = 36, 3
SURVEYED_WHOLE = 168**2  # square metres; a larger level is surveyed only round its likeliest place
NEAR, FAR = 1, 2  # blocks each way from there
MOST = 0.6  # of the near ground; with one piece so large, the far ground is left alone
FRINGE = 4.5  # metres that a survey stops short of its blocks' edge, or the tiles beyond would be baked too
HERD_DISTANCE = 9  # metres of walking from the start
GROUND_MARGIN = 10  # metres
SAMPLES = 20_000


def populate(kit: Kit, notes: list[str]) -> Level:
    graph, area = _largest_area(Ground(kit))
    if graph.areas[area].sum() < SMALLEST_AREA:
        notes.append("there was too little to walk on, so ground was added underneath")
        level = replace(kit.level, objects=(*kit.level.objects, _ground_under(graph.ground)))
        kit = Kit(level, kit.species, kit.meshes)
        graph, area = _largest_area(Ground(kit), enough=MAX_BUGS * AREA_PER_BUG)  # nothing else is larger
    borders = area[graph.is_border[area]]
    room = dijkstra(graph.links, indices=borders if len(borders) else area[:1], min_only=True)
    room = np.minimum(room[area], 4)
    off_centre = np.linalg.norm(graph.points[area] - np.median(graph.points[area], axis=0), axis=1)
    start = area[np.argmax(room - 0.01 * off_centre)]
    herds = _herds(graph, area, room, start)
    x, _, z = np.subtract(herds[0].position, graph.points[start])
    player = Start(position=rounded(graph.points[start]), heading=round(float(np.degrees(np.arctan2(x, z)))))
    return replace(kit.level, player=player, objects=(*kit.level.objects, *herds))


def _largest_area(ground: Ground, enough: float = np.inf) -> tuple[PlayerGraph, Ints]:
    """The spots of the largest piece that the player can walk all over and back."""
    if (ground.high - ground.low)[::2].prod() <= SURVEYED_WHOLE:
        return _largest_between(ground, ground.low[::2], ground.high[::2])
    middle = np.round(_likeliest_place(ground.rays)[::2] / BLOCK) * BLOCK
    near, far = NEAR * BLOCK - FRINGE, FAR * BLOCK - FRINGE
    graph, area = _largest_between(ground, middle - near, middle + near)
    if graph.areas[area].sum() >= min(enough, MOST * max(graph.areas.sum(), (2 * near) ** 2)):
        return graph, area
    return _largest_between(ground, middle - far, middle + far)


def _largest_between(ground: Ground, low_xz: Floats, high_xz: Floats) -> tuple[PlayerGraph, Ints]:
    graph = PlayerGraph(ground, Blocks(ground, within=np.array([low_xz, high_xz])))
    first, last = (np.floor(corner / BLOCK).astype(int) for corner in (low_xz, high_xz))
    graph.add(product(range(first[0], last[0] + 1), range(first[1], last[1] + 1)))
    if not len(graph.points):
        return graph, np.empty(0, int)
    pieces = connected_components(graph.links, connection="strong")[1]
    # The top of a ceiling can be stood on too, but its faces point down, and it is not the level.
    lift = np.array([0, 0.1, 0])
    _, under = ground.rays.hits(graph.points + lift, graph.points - lift)
    worth = np.where(ground.rays.normals[under, 1] > 0, 1, 0.25) * graph.areas
    return graph, np.flatnonzero(pieces == np.bincount(pieces, worth).argmax())


def _likeliest_place(rays: Rays) -> Floats:
    """The middle of the largest patch of gentle slopes seen from above, found without rays."""
    sides = rays.triangles[:, 1:] - rays.triangles[:, :1]
    areas = np.abs(np.cross(sides[:, 0], sides[:, 1])[:, 1]) * (np.abs(rays.normals[:, 1]) >= WALKABLE) / 2
    if not areas.any():
        return (rays.low + rays.high) / 2
    rng = np.random.default_rng(0)
    picked = rays.triangles[rng.choice(len(areas), SAMPLES, p=areas / areas.sum())]
    points = np.einsum("nc,nci->ni", rng.dirichlet((1, 1, 1), SAMPLES), picked)
    side = max(3 * np.sqrt(areas.sum() / SAMPLES), (rays.high - rays.low).max() / 2000)
    cells = tuple(((points - rays.low)[:, ::2] // side).clip(0).astype(int).T)
    covered = np.zeros(np.max(cells, axis=1) + 1, bool)
    covered[cells] = True
    patches = ndimage.label(covered)[0][cells]
    points = points[patches == np.bincount(patches).argmax()]
    return points[np.linalg.norm(points - np.median(points, axis=0), axis=1).argmin()]


def _ground_under(ground: Ground) -> Box:
    centre = (ground.low + ground.high) / 2
    centre[1] = max(ground.low[1] - 0.5, -MAX_COORDINATE)
    size = np.minimum(np.ceil(ground.high - ground.low) + 2 * GROUND_MARGIN, MAX_COORDINATE)
    return Box(name="ground", position=rounded(centre), size=(float(size[0]), 1, float(size[2])), color=GRASS)


def _herds(graph: PlayerGraph, area: Ints, room: Floats, start: int) -> list[LevelObject]:
    """In roomy places a short walk away, the first in sight of the start if it can be."""
    points, eye = graph.points[area], graph.points[start] + (0, EYE_HEIGHT, 0)
    bugs = int(np.clip(graph.areas[area].sum() / AREA_PER_BUG, 3, MAX_BUGS))
    herd_count = min(bugs // 8 + 1, MAX_HERDS)
    walk = dijkstra(graph.links, indices=start)[area]
    merit = room - 0.3 * np.abs(walk - HERD_DISTANCE) - np.where(walk < 2, 10, 0)
    near = np.flatnonzero(walk < 3 * HERD_DISTANCE)
    merit[near] += graph.ground.rays.cast(np.tile(eye, (len(near), 1)), points[near] + (0, 0.3, 0)) == 1
    objects: list[LevelObject] = []
    for _ in range(herd_count):
        best = int(merit.argmax())
        position, radius = rounded(points[best]), float(np.clip(room[best], 1.5, 3))
        objects.append(Spawn(species="bug", position=position, count=bugs // herd_count, radius=radius))
        objects.append(Food(position=position, radius=radius))
        merit -= 3 * (np.linalg.norm(points - points[best], axis=1) < 8)
    return objects
