"""Builds a model's triangles, with all that a shader needs to move them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import get_args

import numpy as np

from brodilka.content.meshes.mesh import rgb
from brodilka.content.models.format import Model, Point, Role, Shape
from brodilka.content.models.forms import Surface, surface
from brodilka.content.models.patterns import strip_uvs
from brodilka.core.arrays import Floats, Ints

ROLES: tuple[Role, ...] = get_args(Role)
ON_THE_HEAD = ("head", "eye", "jaw", "antenna")


@dataclass(frozen=True, eq=False)
class Figure:
    """Shared vertices, one row each, and the faces between them."""

    faces: Ints  # (m, 3)
    points: Floats  # (n, 3) metres
    uvs: Floats  # (n, 2) in the pattern strip
    colors: Floats  # (n, 4) red, green, blue, glow
    marks: Floats  # (n, 4) the pattern's red, green and blue, and gloss
    joints: Floats  # (n, 4) x, y, z of what it turns about, and its index in ROLES
    limbs: Floats  # (n, 3) side (0 if unpaired), phase in the stride, 0 at the joint to 1 at the tip

    def having(self, *roles: Role) -> Ints:
        """The faces of these roles."""
        return self.faces[np.isin(self.joints[self.faces[:, 0], 3], [ROLES.index(role) for role in roles])]


def neck(model: Model) -> Point:
    heads = (_joint(shape, model) for shape in model.shapes if shape.role in ON_THE_HEAD)
    return model.joints.get("head") or next(heads, (0.0, 0.0, 0.0))


def build_figure(model: Model, color: str | None = None, *, near: bool = True) -> Figure:
    # Pupils are tiny, but a face is blank without them.
    shapes = [shape for shape in model.shapes if near or not shape.fine or shape.role == "eye"]
    figure = joined([half for shape in shapes for half in _halves(shape, model, color or model.color, near)])
    limb = np.unique(figure.joints, axis=0, return_inverse=True)[1].ravel()
    offsets = figure.points - figure.joints[:, :3]
    reach, longest = np.linalg.norm(offsets, axis=1), np.full(len(limb), 1e-9)
    np.maximum.at(longest, limb, reach)
    figure.limbs[:, 2] = reach / longest[limb]
    # All of a foot moves as one, or it would stretch as it steps.
    legs = figure.joints[:, 3] == ROLES.index("leg")
    fallen = -offsets[legs, 1] / np.maximum(figure.joints[legs, 1], 1e-3)
    figure.limbs[legs, 2] = np.clip(np.maximum(fallen * 1.2, figure.limbs[legs, 2] ** 2), 0, 1)
    return figure


def joined(figures: Sequence[Figure]) -> Figure:
    if not figures:
        return Figure(np.empty((0, 3), int), *(np.empty((0, width)) for width in (3, 2, 4, 4, 4, 3)))
    firsts = np.cumsum([0, *(len(figure.points) for figure in figures)])
    faces = np.concatenate([figure.faces + first for figure, first in zip(figures, firsts, strict=False)])
    columns = (np.concatenate([getattr(one, field.name) for one in figures]) for field in fields(Figure)[1:])
    return Figure(faces, *columns)


def _joint(shape: Shape, model: Model) -> Point:
    if shape.joint or shape.role in model.joints:
        return shape.joint or model.joints[shape.role]
    if shape.path:
        x, y, z = shape.path[0]
        return shape.at[0] + x, shape.at[1] + y, shape.at[2] + z
    hangs = shape.role in ("leg", "arm")
    return (shape.at[0], shape.at[1] + hangs * shape.size[1] / 2, shape.at[2])


def _halves(shape: Shape, model: Model, color: str, near: bool) -> Iterator[Figure]:
    given = surface(shape, near=near)
    joint = np.array(_joint(shape, model), dtype=float)
    side = np.sign(round(given.points[:, 0].sum(), 3)) if shape.mirror else 0
    halves = [(given, joint, side, shape.step)]
    if shape.mirror:
        flip = (-1, 1, 1)
        mirrored = Surface(given.points * flip, given.uvs * (-1, 1) + (1, 0), given.faces[:, ::-1])
        halves.append((mirrored, joint * flip, -side, shape.step + 0.5))
    for (points, uvs, faces), pivot, side, step in halves:
        rows = (
            (*rgb(shape.color or color), shape.glow),
            (*rgb(shape.marks), shape.gloss),
            (*pivot, ROLES.index(shape.role)),
            (side, step, 0.0),
        )
        yield Figure(
            faces, points, strip_uvs(shape.pattern, uvs), *(np.tile(row, (len(points), 1)) for row in rows)
        )
