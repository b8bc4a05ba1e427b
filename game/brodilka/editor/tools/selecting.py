"""Picks things by click or by box, and drags them by their gizmo or across the ground."""

from contextlib import suppress

import numpy as np

from brodilka.content.level.objects import Level, Terrain
from brodilka.core.arrays import Floats
from brodilka.editor import edits
from brodilka.editor.gizmo import Drag, Handle, Mode, handle_at, handles
from brodilka.editor.tools.drawing import PointDrag, draw_grips, grab_point
from brodilka.editor.tools.handles import draw_handles
from brodilka.editor.tools.markers import Markers
from brodilka.editor.tools.tool import DRAG_THRESHOLD, READOUT_OFFSET, PointerState, Tool
from brodilka.editor.transforms import moved, snapped
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.workbench import Workbench
from brodilka.view.panels.pen import Pen
from brodilka.view.panels.theme import ACCENT, ink

MAX_FOLLOWERS = 50  # a larger selection slides level, as each thing costs two rays a frame


class Slide:
    """Drags the selection by its body. Solids keep their height, and all else follows the ground."""

    name = "Move"

    def __init__(self, bench: Workbench, view: Viewpoint, pixel: Floats, grabbed: Floats) -> None:
        self._level, self._indices, self._shapes = bench.level, bench.movable, bench.shapes
        self._view, self._grabbed, self._from = view, grabbed, view.on_plane(pixel, grabbed)

    def to(self, pixel: Floats, grid: float, angle: float) -> tuple[Level, str] | None:
        reached = self._view.on_plane(pixel, self._grabbed)
        if reached is None or self._from is None:
            return None
        offset = snapped(reached - self._from, grid or 0.01) + 0.0
        things = {index: moved(self._shapes[index].thing, offset) for index in self._indices}
        if not any(self._shapes[index].is_ground for index in self._indices) and len(things) <= MAX_FOLLOWERS:
            for index, thing in things.items():
                heights = [self._shapes.ground_near(it.position) for it in (self._shapes[index].thing, thing)]
                if heights[0] is not None and heights[1] is not None:
                    things[index] = moved(thing, (0, heights[1] - heights[0], 0))
        return edits.put(self._level, things), f"{offset[0]:g}, {offset[2]:g} m"


class SelectTool(Tool):
    help = (
        "Click, Shift+click or drag a box to select. Drag a handle or a selected object; Ctrl flips snapping."
    )

    def __init__(self, bench: Workbench, view: Viewpoint, markers: Markers, mode: Mode) -> None:
        super().__init__(bench, view)
        self.mode, self.name = mode, mode.capitalize()
        self._markers = markers
        self._press: Floats | None = None
        self._drag: Drag | Slide | PointDrag | None = None
        self._travelled = False

    def cancel(self) -> None:
        super().cancel()
        self._drag = None

    def update(self, pointer: PointerState, pen: Pen) -> None:
        offered = handles(self.mode, self.bench, self.view)
        hovered = (
            handle_at(offered, self.view, pointer.pixel) if pointer.over_view and not self.busy else None
        )
        if pointer.pressed:
            self._take_hold(pointer, hovered)
        if self._press is not None:
            self._follow(pointer, pen, self._press)
        held = self._drag.handle if isinstance(self._drag, Drag) else None
        draw_handles(
            pen, self.view, handles(self.mode, self.bench, self.view) if held else offered, hovered, held
        )
        draw_grips(pen, self.bench, self.view)

    def would_grab(self, pixel: Floats) -> bool:
        """Whether a handle, a point or a badge is there."""
        handle = handle_at(handles(self.mode, self.bench, self.view), self.view, pixel)
        return bool(
            handle or grab_point(self.bench, self.view, pixel) or self._markers.badge_at(pixel) is not None
        )

    def _take_hold(self, pointer: PointerState, handle: Handle | None) -> None:
        self._press, self._travelled = pointer.pixel, False
        if not pointer.shift and (point_drag := grab_point(self.bench, self.view, pointer.pixel)):
            self._drag = point_drag
        elif handle and not pointer.shift:
            self._drag = Drag(handle, self.bench, self.view, pointer.pixel)
        elif self.mode == "move" and not pointer.shift and (under := self._markers.thing_at(pointer.pixel)):
            index, point = under
            if index in self.bench.selection and not self._is_backdrop(index):
                self._drag = Slide(self.bench, self.view, pointer.pixel, point)

    def _is_backdrop(self, index: int) -> bool:
        """A drag on the ground means a box, even when a click has selected the ground."""
        return isinstance(self.bench.shapes[index].thing, Terrain)

    def _follow(self, pointer: PointerState, pen: Pen, start: Floats) -> None:
        self._travelled |= bool(np.linalg.norm(pointer.pixel - start) >= DRAG_THRESHOLD)
        if self._travelled and self._drag:
            outcome = None
            with suppress(ValueError):  # a fence stretched past its limit stays as it last was
                outcome = self._drag.to(pointer.pixel, *self.bench.snap.steps(pointer.ctrl))
            if outcome:
                self.bench.edit(self._drag.name, outcome[0], gesture=self)
                pen.label_at(pointer.pixel + READOUT_OFFSET, outcome[1])
        elif self._travelled:
            low, high = np.minimum(start, pointer.pixel), np.maximum(start, pointer.pixel)
            pen.draw_list.add_rect_filled(low.tolist(), high.tolist(), ink(ACCENT, 0.15))
            pen.draw_list.add_rect(low.tolist(), high.tolist(), ink(ACCENT))
            if not pointer.down:
                self.bench.select(
                    [*(self.bench.selection if pointer.shift else ()), *self._within(low, high)]
                )
        elif not pointer.down and not isinstance(self._drag, PointDrag):
            if under := self._markers.thing_at(start):
                self.bench.pick(under[0], adds=pointer.shift)
            elif not pointer.shift:
                self.bench.select(())
        if not pointer.down:
            self._press = self._drag = None

    def _within(self, low: Floats, high: Floats) -> list[int]:
        """What has its middle in the box, but not the ground that the box was drawn on."""
        shapes = self.bench.shapes
        middles = shapes.bounds.mean(axis=1)
        pixels = self.view.project(middles)
        inside = ((pixels >= low) & (pixels <= high)).all(axis=1) & (self.view.depth(middles) > 0)
        breadth = np.sort(np.ptp(shapes.bounds, axis=1), axis=1)[:, 1] / self.view.metres_per_pixel(middles)
        return list(filter(shapes.can_pick, shapes.indices[inside & (breadth <= 1.5 * (high - low).max())]))
