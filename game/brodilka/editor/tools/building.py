"""The tools that cut an opening in a wall, and that place a prefab."""

import numpy as np

from brodilka.content.level.objects import Level, Opening
from brodilka.core.arrays import Floats
from brodilka.editor import edits, openings
from brodilka.editor.openings import Face
from brodilka.editor.picking import CORNERS, Hit, Shapes
from brodilka.editor.prefabs import with_prefab
from brodilka.editor.tools.tool import DRAG_THRESHOLD, READOUT_OFFSET, PaletteTool, PointerState, spot_at
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.workbench import Workbench
from brodilka.view.panels.pen import Pen
from brodilka.view.panels.theme import FAINT, TEXT


class CutTool(PaletteTool):
    name = "Cut"
    help = "Click a wall or a room, or drag on it from corner to corner. Hold Shift to cut more. Esc stops."
    template: Opening
    _press: tuple[Floats, Hit, Face] | None = None

    def update(self, pointer: PointerState, pen: Pen) -> None:
        shapes, grid = self.bench.shapes, self.bench.snap.steps(pointer.ctrl)[0]
        if not (aim := self._press or self._aim(pointer)):
            if pointer.over_view:
                pen.label_at(pointer.pixel + READOUT_OFFSET, "Point at a wall or a room", FAINT)
            return
        self._press = aim if pointer.pressed else self._press
        pressed_at, hit, face = aim
        opening = openings.clicked(face, shapes, self.template, hit.point, grid)
        end = self.view.on_plane(pointer.pixel, hit.point, face.axes[2])
        if end is not None and np.linalg.norm(pointer.pixel - pressed_at) >= DRAG_THRESHOLD:
            opening = openings.dragged(face, opening, hit.point, end, grid)
        pen.box(face.outline(opening), TEXT, 2)
        pen.label_at(pointer.pixel + READOUT_OFFSET, f"{opening.width:g} × {opening.height:g} m")
        if self._press and not pointer.down:
            level = edits.put(self.bench.level, {hit.index: openings.cut(face, opening)})
            self.bench.edit("Cut opening", level, (hit.index,))
            self._press, self.finished = None, not pointer.shift

    def _aim(self, pointer: PointerState) -> tuple[Floats, Hit, Face] | None:
        shapes = self.bench.shapes
        hit = shapes.surface(*self.view.ray(pointer.pixel)) if pointer.over_view else None
        face = openings.face_at(shapes, hit) if hit and shapes.can_pick(hit.index) else None
        return (pointer.pixel, hit, face) if hit and face else None


class PrefabTool(PaletteTool):
    name = "Place"
    help = "Click to place it. Hold Shift to place more. Esc stops."
    template: Level

    def __init__(self, bench: Workbench, view: Viewpoint, template: Level) -> None:
        super().__init__(bench, view, template)
        level, added = with_prefab(bench.level, template, (0, 0, 0))
        low, high = Shapes(bench.assets.kit(level), bench.shapes).extent(added)
        self._corners = low + CORNERS * (high - low)

    def update(self, pointer: PointerState, pen: Pen) -> None:
        grid = self.bench.snap.steps(pointer.ctrl)[0]
        if hit := spot_at(self.bench, self.view, pointer.pixel, grid) if pointer.over_view else None:
            pen.box(self._corners + hit.point, TEXT, 1.5)
            if pointer.pressed:
                self.bench.edit("Place prefab", *with_prefab(self.bench.level, self.template, hit.point))
                self.finished = not pointer.shift
