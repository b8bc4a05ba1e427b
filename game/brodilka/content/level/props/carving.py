"""The few shapes and paints that every prop is made from."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike

from brodilka.content.meshes import shapes
from brodilka.content.meshes.mesh import Mesh, rgb, rotation_matrix
from brodilka.core.arrays import Floats

Dice = RandomState  # its stream is frozen, so a level keeps its colliders
Profile = Sequence[tuple[float, float]]  # radius and height of each ring, from the bottom up
BALL = ((0, -0.8), (0.85, -0.5), (1, 0.12), (0.62, 0.72), (0, 0.95))
PEBBLE = ((0, -0.8), (1, -0.35), (0.85, 0.5), (0, 0.9))
SHADED_TINT, SUNNY_TINT = np.array([0.72, 0.78, 0.84]), np.array([1.12, 1.08, 0.98])


def rings(profile: Profile, sides: int, *, staggered: bool = False) -> Floats:
    """(rings, sides, 3) points round the Y axis."""
    radii, heights = np.array(profile, float).T[..., None]
    angles = (np.arange(sides) - staggered * np.arange(len(profile))[:, None] / 2) * 2 * np.pi / sides
    return np.stack([radii * np.cos(angles), heights + 0 * angles, radii * np.sin(angles)], axis=-1)


def skin(points: Floats) -> Floats:
    """The closed solid through the rings. An end ring of no radius is a tip, and any other is capped."""
    sides = points.shape[1]
    here = np.arange(points.size // 3).reshape(-1, sides)
    after = here[:, np.arange(1, sides + 1) % sides]
    rising = np.stack([here[:-1], after[1:], after[:-1]], axis=-1)
    falling = np.stack([here[:-1], here[1:], after[1:]], axis=-1)
    fan = np.array([(0, side, side + 1) for side in range(1, sides - 1)])
    pointed_below, pointed_above = (points[[0, -1], 0] == points[[0, -1], 1]).all(axis=1)
    faces = [rising[1:] if pointed_below else rising, falling[:-1] if pointed_above else falling]
    faces += [fan] * (not pointed_below) + [here[-1, 0] + fan[:, ::-1]] * (not pointed_above)
    return points.reshape(-1, 3)[np.concatenate([part.reshape(-1, 3) for part in faces])]


def turned(profile: Profile, sides: int) -> Floats:
    return skin(rings(profile, sides))


def rough(profile: Profile, sides: int, dice: Dice, roughness: float = 0.13) -> Floats:
    """A turned shape with each point knocked aside by a share of its radius."""
    radii = np.array(profile)[:, :1, None]
    points = rings(profile, sides, staggered=True)
    return skin(points + dice.uniform(-roughness, roughness, points.shape) * radii)


def limb(start: ArrayLike, end: ArrayLike, radius: float, end_radius: float, sides: int = 4) -> Floats:
    x, y, z = along = np.subtract(end, start)
    lean = np.degrees([np.arctan2(np.hypot(x, z), y), np.arctan2(x, z), 0]).tolist()
    upright = turned(((radius, 0), (end_radius, float(np.linalg.norm(along)))), sides)
    return upright @ rotation_matrix(lean).T + np.asarray(start)


def block(centre: ArrayLike, size: ArrayLike, rotation: Sequence[float] = (0, 0, 0)) -> Floats:
    return (shapes.box() * np.asarray(size)) @ rotation_matrix(rotation).T + np.asarray(centre)


def around(count: int, dice: Dice) -> Floats:
    """Level unit vectors, spread unevenly round a circle."""
    angles = (np.arange(count) + dice.uniform(-0.25, 0.25, count)) * 2 * np.pi / count + dice.uniform(0, 7)
    return np.stack([np.cos(angles), np.zeros(count), np.sin(angles)], axis=1)


def hard(triangles: Floats, color: str) -> Mesh:
    """A closed solid that collides, painted cool at its foot and warm at its top."""
    heights = triangles[..., 1:2] - triangles[..., 1].min()
    tint = SHADED_TINT + (SUNNY_TINT - SHADED_TINT) * heights / max(heights.max(), 1e-9)
    return Mesh(triangles, np.minimum(rgb(color) * tint, 1), np.zeros(len(triangles), np.int64))


def soft(triangles: Floats, color: str) -> Mesh:
    """A closed shape that is only drawn."""
    return replace(hard(triangles, color), collides=False)


def sheet(triangles: ArrayLike, color: str) -> Mesh:
    """Petals and blades: only drawn, and from both sides."""
    mesh = soft(np.asarray(triangles), color)
    return replace(mesh, solids=mesh.solids - 1)


def repainted(mesh: Mesh, faces: ArrayLike, color: str) -> Mesh:
    return replace(mesh, colors=np.where(np.reshape(faces, (-1, 1, 1)), rgb(color), mesh.colors))


def joined(parts: Iterable[Mesh]) -> tuple[Mesh, ...]:
    """One mesh each for what is hard, soft and a sheet, with every part still a solid of its own."""
    groups: dict[tuple[bool, bool], list[Mesh]] = {}
    for part in parts:
        groups.setdefault((part.collides, bool(part.solids[0] >= 0)), []).append(part)
    return tuple(
        Mesh(
            np.concatenate([part.triangles for part in group]),
            np.concatenate([part.colors for part in group]),
            np.concatenate([part.solids + number * closed for number, part in enumerate(group)]),
            collides=collides,
        )
        for (collides, closed), group in groups.items()
    )
