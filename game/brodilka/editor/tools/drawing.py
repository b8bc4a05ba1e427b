"""Draws a route or a fence click by click, and drags its points afterwards."""

from functools import partial

import numpy as np
from msgspec.structs import replace

from brodilka.content.level.objects import Fence, Level, Point, Route
from brodilka.content.meshes.mesh import rounded
from brodilka.core.arrays import Floats
from brodilka.editor import edits, lines
from brodilka.editor.lines import Line
from brodilka.editor.rule_edits import unused_name
from brodilka.editor.tools.tool import READOUT_OFFSET, PaletteTool, PointerState, spot_at
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.workbench import Workbench
from brodilka.view.panels.pen import Pen
from brodilka.view.panels.theme import ACCENT, TEXT

GRIP = 8  # pixels from a point that still grab it
ROOM_FOR_A_BEND = 50  # pixels between two points


class LineTool(PaletteTool):
    """Each click is an edit of its own, so that an undo takes back one point."""

    name = "Draw"
    help = "Click each point. To finish, click the first or the last again, or press Esc."
    template: Line

    def __init__(self, bench: Workbench, view: Viewpoint, template: Line) -> None:
        super().__init__(bench, view, template)
        self._index = len(bench.level.objects)
        self._first: Point | None = None  # of a fence, which needs two to exist

    def update(self, pointer: PointerState, pen: Pen) -> None:
        grid = self.bench.snap.steps(pointer.ctrl)[0]
        hit = spot_at(self.bench, self.view, pointer.pixel, grid) if pointer.over_view else None
        if not hit:
            return
        line, point = self._line(), rounded(hit.point)
        points = line.points if line else (self._first,) if self._first else ()
        gaps = np.linalg.norm(self.view.project(np.reshape(points, (-1, 3))) - pointer.pixel, axis=1)
        closes = len(points) > 2 and (gaps[0] <= GRIP or point == points[0])
        stops = bool(points) and (gaps[-1] <= GRIP or point == points[-1])
        point = points[0] if closes else point
        pen.dots([*points, point], TEXT, 4)
        if points:
            pen.trail([points[-1], point], TEXT)
            length = f"{np.linalg.norm(np.subtract(point, points[-1])):.3g} m"
            pen.label_at(pointer.pixel + READOUT_OFFSET, "close" if closes else "finish" if stops else length)
        if not pointer.pressed:
            return
        self.finished = bool(closes or stops)
        if stops or (closes and isinstance(line, Route)):  # a route loops of itself
            return
        if not points and isinstance(self.template, Fence):
            self._first = point
            return
        self._index = self._index if line else len(self.bench.level.objects)
        extend = partial(self._extended, line, points, point)
        if self.bench.attempt(f"Draw {edits.title(self.template)}", extend):
            self.bench.select([self._index])

    def _line(self) -> Line | None:
        """None before it is begun, and after it is undone, deleted or left."""
        thing = self.bench.level.objects[self._index] if self.bench.selection == (self._index,) else None
        return thing if isinstance(thing, Line) and type(thing) is type(self.template) else None

    def _extended(self, line: Line | None, points: tuple[Point, ...], point: Point) -> Level:
        level, added = self.bench.level, [point]
        if isinstance(self.template, Fence):
            added = list(lines.over_ground(self.bench.shapes, points[-1], point))
        if line:
            return edits.put(level, {self._index: lines.spliced(line, len(points), len(points), added)})
        line = lines.spliced(self.template, 0, len(self.template.points), [*points, *added])
        return edits.add(level, [replace(line, name=unused_name(level, line) * isinstance(line, Route))])[0]


class PointDrag:
    """Drags a point over the ground."""

    name = "Move point"

    def __init__(self, bench: Workbench, view: Viewpoint, line: Line, at: int) -> None:
        self._bench, self._view, self._line, self._at = bench, view, line, at
        self._level, self._index = bench.level, bench.selection[0]

    def to(self, pixel: Floats, grid: float, angle: float) -> tuple[Level, str] | None:
        if not (hit := spot_at(self._bench, self._view, pixel, grid)):
            return None
        line = lines.with_point(self._line, self._at, hit.point)
        return edits.put(self._level, {self._index: line}), f"{hit.point[0]:.4g}, {hit.point[2]:.4g} m"


def grab_point(bench: Workbench, view: Viewpoint, pixel: Floats) -> PointDrag | None:
    """Of the selected line. A grip between two points makes a new one."""
    if not (line := _selected_line(bench)):
        return None
    for adds, (numbers, points) in enumerate(_grips(line, view)):
        gaps = np.linalg.norm(view.project(points) - pixel, axis=1)
        if (gaps <= GRIP).any():
            at = numbers[gaps.argmin()]
            line = lines.spliced(line, at, at, [rounded(points[gaps.argmin()])]) if adds else line
            return PointDrag(bench, view, line, at)
    return None


def draw_grips(pen: Pen, bench: Workbench, view: Viewpoint) -> None:
    if line := _selected_line(bench):
        (_, points), (_, middles) = _grips(line, view)
        pen.dots(middles, TEXT, 3)
        pen.dots(points, ACCENT, 6)


def _selected_line(bench: Workbench) -> Line | None:
    thing = bench.document.selected[0] if len(bench.selection) == 1 and bench.movable else None
    return thing if isinstance(thing, Line) else None


def _grips(line: Line, view: Viewpoint) -> list[tuple[list[int], Floats]]:
    """The points, and then the middles of the spans, each with its place in the line."""
    points = np.array(line.points, float)
    after = np.roll(points, -1, axis=0)
    roomy = np.linalg.norm(view.project(points) - view.project(after), axis=1) > ROOM_FOR_A_BEND
    roomy[-1] &= isinstance(line, Route)
    return [
        (list(range(len(points))), points),
        ((np.flatnonzero(roomy) + 1).tolist(), (points + after)[roomy] / 2),
    ]
