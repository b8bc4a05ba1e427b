"""The surface of one shape of a model, as rings of points joined by triangles."""

from typing import NamedTuple

import numpy as np

from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.content.models.format import Shape
from brodilka.core.arrays import Floats, Ints

# A round shape has this many sides, times the square root of its width in metres.
SIDES_NEAR, SIDES_FAR = 18, 8.5
MOST_SIDES = 16
FAR_PUPIL = 1.35  # times its size, or with so few sides it would sink into its eye
FINEST_TIP = 0.02  # metres; from afar, a tube that ends thinner than this ends in a point


class Surface(NamedTuple):
    points: Floats  # (n, 3) metres
    uvs: Floats  # (n, 2) in 0..1: where each point is in the pattern
    faces: Ints  # (m, 3), wound as a Mesh is


def surface(shape: Shape, *, near: bool) -> Surface:
    width = max(shape.widths) if shape.form == "tube" else max(shape.size)
    sides = (SIDES_NEAR if near else SIDES_FAR) * width**0.5
    if shape.form == "tube":
        rings, uvs = _tube(shape, int(np.clip(sides + 1, 3, 8)) if near else 3 + (sides > 3.5), near)
    else:
        rings = _unit_rings(shape, 2 * int(np.clip(round(sides / 2), 3 if near else 2, MOST_SIDES // 2)))
        uvs = rings[..., [0, 2]] + 0.5
        if shape.form in ("ball", "dome", "half_dome"):  # spread by angle, so that a flank's spots are round
            out = np.clip(2 * np.linalg.norm(uvs - 0.5, axis=-1, keepdims=True), 1e-9, 1)
            uvs = 0.5 + (uvs - 0.5) * (0.3 + 0.7 * np.arcsin(out) / (np.pi / 2 * out))
        rings[..., [0, 2]] *= 1 + (shape.taper - 1) * (rings[..., 1:2] + 0.5)
        rings = rings * shape.size * (FAR_PUPIL if shape.fine and not near else 1)
    points, uvs, faces = _stitch(rings, uvs, capped=near or shape.form != "tube")
    return Surface(points @ rotation_matrix(shape.rotation).T + shape.at, uvs, faces)


def _unit_rings(shape: Shape, sides: int) -> Floats:
    """(rings, sides, 3), from the bottom up, within the unit cube."""
    angles = np.arange(sides) * 2 * np.pi / sides
    radii, heights = np.array([0.5, 0.5]), np.array([-0.5, 0.5])
    if shape.form == "box":
        angles, radii = (np.arange(4) + 0.5) * np.pi / 2, radii * 2**0.5
    elif shape.form == "cone":
        radii = np.array([0.5, 0])
    elif shape.form == "ball":
        flat = shape.size[1] < 0.15 * max(shape.size)  # a wing needs no more than its rim
        latitudes = np.linspace(-np.pi / 2, np.pi / 2, 3 if flat else max(sides // 2, 2) + 1 + (sides == 6))
        radii, heights = np.cos(latitudes) / 2, np.sin(latitudes) / 2
    elif shape.form != "cylinder":
        latitudes = np.linspace(0, np.pi / 2, max(sides // 3, 2) + 1)
        radii, heights = np.cos(latitudes) / 2, np.sin(latitudes) - 0.5
        angles = angles[: sides // 2 + 1] if shape.form == "half_dome" else angles
    across, along = np.outer(radii, np.sin(angles)), np.outer(radii, np.cos(angles))
    return np.stack([across, np.broadcast_to(heights[:, None], across.shape), along], axis=-1)


def _tube(shape: Shape, sides: int, near: bool) -> tuple[Floats, Floats]:
    path = np.array(shape.path, dtype=float)
    along = np.linspace(0, 1, len(path))
    radii = np.interp(along, np.linspace(0, 1, len(shape.widths)), shape.widths) / 2
    radii[-1] *= near or radii[-1] > FINEST_TIP
    angles = np.arange(sides)[:, None] * 2 * np.pi / sides
    tangents = _unit(np.gradient(path, axis=0))
    across = np.eye(3)[np.abs(tangents).max(axis=0).argmin()]
    rings = []
    for centre, tangent, radius in zip(path, tangents, radii, strict=True):
        across = _unit(across - tangent * (across @ tangent))  # carried along, so that it never twists
        rings.append(centre + radius * (np.sin(angles) * across + np.cos(angles) * np.cross(across, tangent)))
    uvs = np.stack(np.broadcast_arrays(0.5 + np.sin(angles.T) / 2, along[:, None]), axis=-1)
    return np.array(rings), uvs


def _unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def _stitch(rings: Floats, uvs: Floats, *, capped: bool) -> Surface:
    """Join each ring to the next. A ring with no width becomes one point."""
    count, sides, _ = rings.shape
    index = np.arange(count * sides).reshape(count, sides)
    pinched = np.ptp(rings, axis=1).max(axis=1) < 1e-9
    index[pinched] = index[pinched, :1]
    beside = np.roll(index, -1, axis=1)
    strips = [(index[:-1], beside[:-1], beside[1:]), (index[:-1], beside[1:], index[1:])]
    if capped:
        strips += [
            (index[0, :1], index[0, 2:], index[0, 1:-1]),
            (index[-1, :1], index[-1, 1:-1], index[-1, 2:]),
        ]
    faces = np.concatenate([np.stack(np.broadcast_arrays(*strip), -1).reshape(-1, 3) for strip in strips])
    faces = faces[(faces != faces[:, [1, 2, 0]]).all(axis=1)]
    used, renumbered = np.unique(faces, return_inverse=True)
    return Surface(rings.reshape(-1, 3)[used], uvs.reshape(-1, 2)[used], renumbered.reshape(-1, 3))
