"""The meshes of walls, rooms and fences. Each is a few convex solids."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from brodilka.content.level.materials import made_of
from brodilka.content.level.objects import Fence, Material, Opening, Room, Side, Wall
from brodilka.content.level.props.carving import block
from brodilka.content.meshes import shapes
from brodilka.content.meshes.mesh import STONE, Mesh, painted, rotation_matrix
from brodilka.core.arrays import Floats

# In metres.
FLOOR, CEILING, TILES, EAVES = 0.04, 0.2, 0.12, 0.35
POST, POST_GAP, POST_DEPTH, RAIL_GAP = 0.16, 2.0, 0.4, 0.4
RAIL = (0.08, 0.15)  # across and up
SLIVER = 0.001

ROOF_SLOPE = 0.6
TIMBER, DARK_TIMBER = "#c89b66", "#96704a"
# For each side of a room: the axis that it runs along, and which way it lies from the middle on the other.
SIDES: dict[Side, tuple[int, int]] = {"front": (0, -1), "back": (0, 1), "left": (2, -1), "right": (2, 1)}


def building_meshes(thing: Wall | Room) -> tuple[Mesh, ...]:
    if isinstance(thing, Wall):
        meshes = [_surfaced(list(_pierced(thing.size, thing.openings)), thing.material, thing.color)]
    else:
        meshes = list(_room(thing))
    turn = rotation_matrix(thing.rotation)
    return tuple(mesh.transformed(turn, thing.position) for mesh in meshes if len(mesh.triangles))


def wall_thickness(room: Room) -> float:
    return min(room.thickness, room.size[0] / 3, room.size[2] / 3)


def _room(room: Room) -> Iterator[Mesh]:
    (width, height, depth), thickness = room.size, wall_thickness(room)
    walls = []
    for side, (axis, sign) in SIDES.items():
        length = width if axis == 0 else depth - 2 * thickness
        turn = rotation_matrix((0, -90 if axis else 0, 0))
        middle = np.eye(3)[2 - axis] * sign * (room.size[2 - axis] - thickness) / 2
        openings = [it for it in room.openings if it.side == side]
        walls += [part @ turn.T + middle for part in _pierced((length, height, thickness), openings)]
    if room.roof == "flat":
        walls.append(block((0, (height + CEILING) / 2, 0), (width, CEILING, depth)))
    elif room.roof == "gabled":
        turn = rotation_matrix((0, 90 * (depth > width), 0))  # the ridge runs the longer way
        length, run = max(width, depth), min(width, depth) / 2
        rise, slant = run * ROOF_SLOPE, math.hypot(1, ROOF_SLOPE)
        gable = shapes.ramp() * (length, rise, run) + (0, (height + rise) / 2, -run / 2)
        slope = block(
            (0, (height + rise - EAVES * ROOF_SLOPE + TILES) / 2, -(run + EAVES) / 2),
            (length + 2 * EAVES, TILES, (run + EAVES) * slant + TILES * ROOF_SLOPE),
            (-math.degrees(math.atan(ROOF_SLOPE)), 0, 0),
        )
        walls += [half @ turn.T for half in (gable, gable * (-1, 1, -1))]
        yield _surfaced([slope, slope * (-1, 1, -1)], "tiles", None).transformed(turn)
    yield _surfaced(walls, room.material, room.color)
    if room.floor:
        floor = block((0, (FLOOR - height) / 2, 0), (width - thickness, FLOOR, depth - thickness))
        yield _surfaced([floor], "planks", None)


def _pierced(size: tuple[float, float, float], openings: Sequence[Opening]) -> Iterator[Floats]:
    """The blocks that are left of a wall along X. Openings may overlap, or reach past its edges."""
    length, height, thickness = size
    edges = {it.along + way * it.width / 2 for it in openings for way in (-1, 1)}
    edges = {edge for edge in edges if abs(edge) < length / 2} | {-length / 2, length / 2}
    for left, right in pairwise(sorted(edges)):
        middle, low = (left + right) / 2, 0.0
        gaps = sorted(
            (it.sill, it.sill + it.height) for it in openings if abs(it.along - middle) < it.width / 2
        )
        for sill, lintel in [*gaps, (height, height)]:
            high = min(sill, height)
            if min(high - low, right - left) > SLIVER:
                yield block((middle, (low + high - height) / 2, 0), (right - left, high - low, thickness))
            low = max(low, lintel)


def fence_meshes(fence: Fence) -> tuple[Mesh, ...]:
    points, count = np.array(fence.points, float), max(round(fence.height / RAIL_GAP), 1)
    heights = np.arange(1, count + 1) / count * fence.height - RAIL[1]
    feet, rails = [points[:1]], []
    for start, end in pairwise(points):
        x, y, z = span = end - start
        if (length := float(np.linalg.norm(span))) > SLIVER:
            lean = np.degrees([-math.atan2(y, math.hypot(x, z)), math.atan2(x, z), 0]).tolist()
            rail = block((start + end) / 2, (*RAIL, length), lean)
            rails += [np.add(rail, (0, height, 0)) for height in heights]
            feet.append(np.linspace(start, end, math.ceil(length / POST_GAP) + 1)[1:])
    post = block((0, (fence.height - POST_DEPTH) / 2, 0), (POST, fence.height + POST_DEPTH, POST))
    posts = list(post + np.unique(np.concatenate(feet), axis=0)[:, None, None])
    meshes = _surfaced(posts, None, fence.color or DARK_TIMBER), _surfaced(rails, None, fence.color or TIMBER)
    return tuple(mesh for mesh in meshes if len(mesh.triangles))


def _surfaced(solids: list[Floats], material: Material | None, color: str | None) -> Mesh:
    triangles = np.concatenate([np.empty((0, 3, 3)), *solids])
    mesh = made_of(triangles, material, color) if material else painted(triangles, color or STONE, solid=True)
    return replace(mesh, solids=np.repeat(np.arange(len(solids)), [len(solid) for solid in solids]))
