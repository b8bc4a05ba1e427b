"""Cuts doorways and windows in walls and rooms, and hangs doors in them."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import asdict, replace

from brodilka.content.level.buildings import SIDES, wall_thickness
from brodilka.content.level.objects import Door, Opening, Room, RoomOpening, Side, Wall
from brodilka.content.meshes.mesh import rotation_angles, rounded
from brodilka.core.arrays import Floats
from brodilka.editor.picking import DOWN, Hit, Shapes
from brodilka.editor.transforms import orientation, snapped

DOORWAY, WINDOW = Opening(), Opening(sill=1, width=1, height=1)
SMALLEST = 0.1  # metres
BESIDE = 0.6  # metres from a doorway's edge, within which a door is meant for it
LEAF_SHARE = 0.6  # of the wall's thickness


class Face(NamedTuple):
    """A wall, or one of a room's."""

    building: Wall | Room
    side: Side | None
    foot: Floats  # under its middle
    axes: Floats  # along, up and across, as rows
    size: tuple[float, float, float]

    def measure(self, point: Floats) -> Floats:
        return self.axes @ (point - self.foot)

    def outline(self, opening: Opening) -> Floats:
        """Its eight corners."""
        shares = np.array([[x, y, z] for x in (-0.5, 0.5) for y in (0, 1) for z in (-0.5, 0.5)])
        own = shares * (opening.width, opening.height, self.size[2]) + (opening.along, opening.sill, 0)
        return self.foot + own @ self.axes

    @property
    def openings(self) -> list[Opening]:
        return [it for it in self.building.openings if getattr(it, "side", None) == self.side]


def face_at(shapes: Shapes, hit: Hit) -> Face | None:
    """None unless a wall was hit, from its side or from above."""
    building = shapes[hit.index].thing
    if not isinstance(building, Wall | Room):
        return None
    axes = orientation(building).T
    foot = building.position - axes[1] * building.size[1] / 2
    if isinstance(building, Wall):
        return Face(building, None, foot, axes, building.size)
    thickness, faces = wall_thickness(building), []
    for side, (axis, sign) in SIDES.items():
        middle = foot + axes[2 - axis] * sign * (building.size[2 - axis] - thickness) / 2
        size = building.size[axis] - 2 * thickness, building.size[1], thickness
        faces.append(Face(building, side, middle, axes[[axis, 1, 2 - axis]], size))
    face = min(faces, key=lambda it: abs(it.measure(hit.point)[2]))
    _, up, across = face.measure(hit.point)
    return face if abs(across) < thickness and up < building.size[1] + SMALLEST else None


def clicked(face: Face, shapes: Shapes, template: Opening, point: Floats, grid: float) -> Opening:
    """A window is centred on the point. A doorway starts from the ground before it."""
    along, up, across = face.measure(point)
    width, height = min(template.width, face.size[0]), min(template.height, face.size[1])
    reach = (face.size[0] - width) / 2
    along = float(np.clip(snapped(along, grid / 2), -reach, reach))
    if template.sill:
        sill = np.clip(snapped(up - height / 2, grid / 2), 0, face.size[1] - height)
    else:
        before = face.foot + (along, up, np.copysign(face.size[2] + SMALLEST, across)) @ face.axes
        ground = shapes.surface(before, DOWN)
        sill = max(face.measure(ground.point)[1], 0) if ground else 0
        sill = sill if sill > SMALLEST else 0
    return _opening(along, sill, width, height)


def dragged(face: Face, first: Opening, start: Floats, end: Floats, grid: float) -> Opening:
    """From corner to corner, though a doorway keeps the sill that a click would give it."""
    corners = snapped(np.array([face.measure(start)[:2], face.measure(end)[:2]]), grid / 2)
    corners = np.clip(corners, (-face.size[0] / 2, 0), (face.size[0] / 2, face.size[1]))
    (left, low), (right, high) = corners.min(axis=0), corners.max(axis=0)
    low = first.sill if first.height > WINDOW.height else low
    return _opening((left + right) / 2, low, max(right - left, SMALLEST), max(high - low, SMALLEST))


def cut(face: Face, opening: Opening) -> Wall | Room:
    if opening in face.openings:
        return face.building
    opening = RoomOpening(**asdict(opening), side=face.side) if face.side else opening
    return replace(face.building, openings=(*face.building.openings, opening))


def doorway_at(face: Face, shapes: Shapes, point: Floats, grid: float) -> Opening:
    """The one beside the point, or a new one."""
    along = face.measure(point)[0]
    near = (it for it in face.openings if abs(it.along - along) < it.width / 2 + BESIDE)
    tall = (it for it in near if it.height > 1.5 * WINDOW.height)
    return next(tall, None) or clicked(face, shapes, DOORWAY, point, grid)


def hung(door: Door, face: Face, opening: Opening) -> Door:
    """It opens into a room."""
    _, up, across = face.axes
    across = across * (-SIDES[face.side][1] if face.side else 1)
    return replace(
        door,
        position=rounded(face.outline(opening).mean(axis=0)),
        size=rounded((opening.width, opening.height, face.size[2] * LEAF_SHARE)),
        rotation=rounded(rotation_angles(np.column_stack([np.cross(up, across), up, across]))),
    )


def _opening(*numbers: float) -> Opening:
    return Opening(**dict(zip(Opening.__struct_fields__, rounded(numbers), strict=True)))
