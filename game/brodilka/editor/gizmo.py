"""The handles that move, rotate and scale a selection, and what dragging each of them does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from brodilka.content.level.objects import Level, Terrain, Water
from brodilka.core.arrays import Floats
from brodilka.editor import edits
from brodilka.editor.transforms import moved, scaled, snapped, turned
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.workbench import Workbench

Mode = Literal["move", "rotate", "scale"]
LENGTH = 84  # pixels
GRIP = 9  # pixels from a handle that still grab it
EDGE_ON = 0.15  # a handle that the view shortens to less than this share is left out
SMALLEST = 0.05  # metres, or a share of the size
SCALE_STEP = 0.1


@dataclass(frozen=True, eq=False)
class Handle:
    """An arrow or a plane moves, a ring turns, a face stretches one side and the whole scales evenly."""

    kind: Literal["arrow", "plane", "ring", "face", "whole"]
    axis: int
    direction: Floats  # along an arrow or a face, and across a plane or a ring
    points: Floats  # its outline in the world


def circle(centre: Floats, radius: float, axis: int = 1, steps: int = 48) -> Floats:
    angles = np.linspace(0, 2 * np.pi, steps + 1)[:, None]
    first, second = np.eye(3)[(axis + 1) % 3], np.eye(3)[(axis + 2) % 3]
    return centre + radius * (np.cos(angles) * first + np.sin(angles) * second)


def handles(mode: Mode, bench: Workbench, view: Viewpoint) -> list[Handle]:
    """Those of a level's selection."""
    if not bench.movable:
        return []
    shape, many = bench.shapes[bench.movable[0]], len(bench.movable) > 1
    thing = shape.thing
    if mode == "scale" and not (many or any(hasattr(thing, name) for name in ("size", "scale", "radius"))):
        return []
    turns = (0, 1, 2) if many or hasattr(thing, "rotation") else (1,) if hasattr(thing, "heading") else ()
    stretches = not many and isinstance(getattr(thing, "size", getattr(thing, "scale", 0)), tuple)
    axes = () if not stretches else (0, 2) if isinstance(thing, Terrain | Water) else (0, 1, 2)
    return handles_round(mode, bench.pivot(), view, turns, {axis: shape.axes[:, axis] for axis in axes})


def handles_round(
    mode: Mode,
    pivot: Floats,
    view: Viewpoint,
    turns: Sequence[int] = (0, 1, 2),
    sides: Mapping[int, Floats] | None = None,
) -> list[Handle]:
    """`turns` are the axes of the rings, and `sides` the directions in which a thing can be stretched."""
    if view.depth(pivot) < view.near:
        return []
    length = LENGTH * float(view.metres_per_pixel(pivot))
    sight = view.ray(view.project(pivot))[1]
    found = []
    if mode == "move":
        toward = np.where(sight > 0.01, -1, 1) * np.eye(3) * length  # planes lie on the side nearest the eye
        for axis, direction in enumerate(np.eye(3)):
            found.append(Handle("arrow", axis, direction, pivot + np.outer([0.15, 1], direction) * length))
            square = np.array([[1, 1], [1, 2], [2, 2], [2, 1], [1, 1]]) * 0.22 @ np.delete(toward, axis, 0)
            found.append(Handle("plane", axis, direction, pivot + square))
    elif mode == "rotate":
        found = [Handle("ring", axis, np.eye(3)[axis], circle(pivot, length, axis)) for axis in turns]
    else:
        found = [Handle("whole", 1, view.axes[0], pivot[None])]
        for axis, side in (sides or {}).items():
            for way in (side, -side):
                found.append(Handle("face", axis, way, pivot + np.outer([0.2, 0.85], way) * length))
    return [handle for handle in found if _showing(handle, sight) > EDGE_ON]


def _showing(handle: Handle, sight: Floats) -> float:
    if handle.kind in ("arrow", "face"):
        return float(np.linalg.norm(np.cross(handle.direction, sight)))
    return abs(float(handle.direction @ sight)) if handle.kind in ("plane", "ring") else 1


def handle_at(candidates: list[Handle], view: Viewpoint, pixel: Floats) -> Handle | None:
    def distance(handle: Handle) -> float:
        points = view.project(handle.points)
        if handle.kind in ("plane", "whole"):
            return float(np.linalg.norm(points[:4].mean(axis=0) - pixel)) - GRIP / 3
        spans, offsets = np.diff(points, axis=0), pixel - points[:-1]
        shares = np.clip((offsets * spans).sum(axis=1) / np.maximum((spans**2).sum(axis=1), 1e-9), 0, 1)
        return float(np.linalg.norm(offsets - spans * shares[:, None], axis=1).min())

    nearest = min(candidates, key=distance, default=None)
    return nearest if nearest and distance(nearest) <= GRIP else None


class Grip:
    """A handle in the hand, and how far it has been taken since the press."""

    def __init__(self, handle: Handle, view: Viewpoint, pixel: Floats, pivot: Floats) -> None:
        self.handle = handle
        self.name = {"arrow": "Move", "plane": "Move", "ring": "Rotate"}.get(handle.kind, "Scale")
        self._view, self._pixel, self._pivot = view, pixel, pivot
        self._anchor = handle.points[0] if handle.kind == "plane" else pivot
        self._grabbed = self._reach(pixel)

    def amount(self, pixel: Floats, grid: float, angle: float) -> Any:
        """A ring's degrees, the whole's factor, a face's metres or an offset; None if it misses the plane."""
        reached, handle = self._reach(pixel), self.handle
        if reached is None or self._grabbed is None:
            return None
        travel = reached - self._grabbed
        if handle.kind == "ring":
            start, end = self._grabbed - self._pivot, reached - self._pivot
            swept = np.degrees(np.arctan2(np.cross(start, end) @ handle.direction, start @ end))
            sign = -1 if handle.axis == 2 else 1  # Z rolls clockwise
            return float(snapped(swept, angle or 0.1)) * sign + 0
        if handle.kind == "whole":
            growth = 2 ** float((pixel - self._pixel) @ (1, -1) / (2 * LENGTH))
            return max(float(snapped(growth, SCALE_STEP if grid else 0.01)), SMALLEST)
        if handle.kind == "face":
            return float(snapped(travel @ handle.direction, grid or 0.01))
        if handle.kind == "arrow":
            travel = handle.direction * (travel @ handle.direction)
        return snapped(travel, grid or 0.01) + 0.0

    def in_words(self, amount: Any) -> str:
        numbers = ", ".join(f"{number:g}" for number in np.ravel(amount))
        return {"ring": f"{numbers}°", "whole": f"×{numbers}"}.get(self.handle.kind, f"{numbers} m")

    def _reach(self, pixel: Floats) -> Floats | None:
        """An arrow is followed in the plane through it that best faces the eye."""
        normal = self.handle.direction
        if self.handle.kind not in ("plane", "ring"):
            sight = self._view.ray(self._pixel)[1]
            normal = sight - normal * (sight @ normal)
        return self._view.on_plane(pixel, self._anchor, normal)


class Drag(Grip):
    """Each frame of a drag is worked out from the level as it was at the press, so no error builds up."""

    def __init__(self, handle: Handle, bench: Workbench, view: Viewpoint, pixel: Floats) -> None:
        super().__init__(handle, view, pixel, bench.pivot())
        self._level, self._indices = bench.level, bench.movable
        self._shape = bench.shapes[self._indices[0]]
        self._base = np.array(
            [self._pivot[0], min(bench.shapes[at].foot for at in self._indices), self._pivot[2]]
        )

    def to(self, pixel: Floats, grid: float, angle: float) -> tuple[Level, str] | None:
        """The level with the pointer here, and the amount in words; None if it misses the plane."""
        if (amount := self.amount(pixel, grid, angle)) is None:
            return None
        if self.handle.kind == "face":
            return self._stretch(amount)
        if self.handle.kind == "ring":
            level = self._apply(turned, self.handle.axis, amount, self._pivot)
        elif self.handle.kind == "whole":
            level = self._apply(scaled, amount, self._base)
        else:
            level = self._apply(moved, amount)
        return level, self.in_words(amount)

    def _stretch(self, metres: float) -> tuple[Level, str]:
        """The opposite face stays where it is."""
        shape, axis = self._shape, self.handle.axis
        side = max(shape.high[axis] - shape.low[axis], 1e-6)
        wanted = max(side + metres, min(SMALLEST, side))
        fixed = (shape.low if self.handle.direction @ shape.axes[:, axis] > 0 else shape.high)[axis]
        factors = np.where(np.arange(3) == axis, wanted / side, 1)
        pivot = shape.thing.position + shape.axes[:, axis] * fixed
        return self._apply(scaled, factors, pivot), f"{wanted:.4g} m"

    def _apply(self, transform: Callable[..., Any], *amounts: object) -> Level:
        return edits.change(self._level, self._indices, lambda thing: transform(thing, *amounts))
