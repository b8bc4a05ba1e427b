"""Picks a model's shapes on the turntable, and drags them by the gizmo."""

import numpy as np

from brodilka.content.models.format import Shape
from brodilka.core.arrays import Floats
from brodilka.editor.gizmo import GRIP, Grip, Handle, Mode, handle_at, handles_round
from brodilka.editor.tools.handles import draw_handles
from brodilka.editor.tools.tool import READOUT_OFFSET, PointerState
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.workshop import shape_edits
from brodilka.editor.workshop.outfit import Outfit
from brodilka.editor.workshop.shape_edits import Fields
from brodilka.view.panels.pen import Pen
from brodilka.view.panels.theme import TEXT

STEP, FINE_STEP = 0.005, 0.001  # metres
ANGLE = 5.0  # degrees


class ShapeTool:
    help = "Click a shape, or a point of a tube, and drag a handle. Ctrl takes finer steps."

    def __init__(self, outfit: Outfit, view: Viewpoint) -> None:
        self.mode: Mode = "move"
        self._outfit, self._view = outfit, view
        self._held: tuple[Grip, Shape] | None = None  # as it was at the press

    @property
    def busy(self) -> bool:
        return self._held is not None

    def cancel(self) -> None:
        self._outfit.bench.draft.history.cancel_gesture()
        self._held = None

    def handles(self) -> list[Handle]:
        if not (shape := self._outfit.shapes.get(self._outfit.chosen)):
            return []
        if self._point(shape) is not None:
            return handles_round("move", self._pivot(shape), self._view)
        sides = {} if shape.path else dict(enumerate(shape_edits.axes_of(shape).T))
        return handles_round(self.mode, self._pivot(shape), self._view, sides=sides)

    def update(self, pointer: PointerState, pen: Pen) -> None:
        hovered = handle_at(self.handles(), self._view, pointer.pixel) if pointer.over_view else None
        if pointer.pressed:
            self._press(pointer.pixel, hovered)
        if self._held and self._outfit.chosen and pointer.down:
            self._follow(*self._held, pointer, pen)
        else:
            self._held = None
        if shape := self._outfit.shapes.get(self._outfit.chosen):
            triangles = shape_edits.triangles_of(shape)
            pen.lines(triangles[:, 0], triangles[:, 1], TEXT, 1, 0.55)
            draw_handles(
                pen, self._view, self.handles(), hovered, self._held[0].handle if self._held else None
            )
            if shape.path:
                pen.dots(shape_edits.spine_of(shape), TEXT, 3.5)

    def _point(self, shape: Shape) -> int | None:
        point = self._outfit.point
        return point if point is not None and point < len(shape.path) else None

    def _pivot(self, shape: Shape) -> Floats:
        point = self._point(shape)
        return shape_edits.middle_of(shape) if point is None else shape_edits.spine_of(shape)[point]

    def _press(self, pixel: Floats, handle: Handle | None) -> None:
        outfit = self._outfit
        shape = outfit.shapes.get(outfit.chosen)
        spine = shape_edits.spine_of(shape) if shape else np.empty((0, 3))
        gaps = np.linalg.norm(self._view.project(spine) - pixel, axis=1)
        if (gaps < GRIP * 0.7).any() and gaps.argmin() != outfit.point and self.mode == "move":
            outfit.point = int(gaps.argmin())
        elif shape and handle:
            self._held = Grip(handle, self._view, pixel, self._pivot(shape)), shape
        else:
            outfit.choose(shape_edits.shape_on_ray(outfit.shapes, *self._view.ray(pixel)) or ())

    def _follow(self, grip: Grip, shape: Shape, pointer: PointerState, pen: Pen) -> None:
        handle, step = grip.handle, FINE_STEP if pointer.ctrl else STEP
        amount = grip.amount(pointer.pixel, step * (handle.kind != "whole"), 1 if pointer.ctrl else ANGLE)
        if amount is None:
            return
        fields: Fields
        if handle.kind == "ring":
            fields = shape_edits.turned(shape, handle.axis, amount)
        elif handle.kind == "whole":
            fields = shape_edits.scaled(shape, amount)
        elif handle.kind == "face":
            fields = shape_edits.stretched(shape, handle.axis, handle.direction, amount)
        elif (point := self._point(shape)) is not None:
            fields = shape_edits.point_moved(shape, point, amount)
        else:
            fields = shape_edits.moved(shape, amount)
        self._outfit.set_fields(f"{grip.name} shape", fields, gesture=self)
        pen.label_at(pointer.pixel + READOUT_OFFSET, grip.in_words(amount))
