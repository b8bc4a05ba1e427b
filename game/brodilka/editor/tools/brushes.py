"""The two brushes: one shapes and paints terrain, and one sows grass and props."""

from dataclasses import replace

import numpy as np

from brodilka.content.level.objects import Terrain
from brodilka.content.level.terrain import heights_at
from brodilka.core.arrays import Floats
from brodilka.editor import edits, scattering, sculpting
from brodilka.editor.gizmo import circle
from brodilka.editor.tools.tool import READOUT_OFFSET, PointerState, Tool, ground_at
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.workbench import Workbench
from brodilka.view.panels.pen import Pen
from brodilka.view.panels.theme import TEXT

LONGEST_DAB = 0.1  # seconds, so that a hitch raises no spike
SMALLEST_RADIUS, LARGEST_RADIUS = 0.5, 40.0  # metres
MAX_DABS = 12  # in a frame
STROKE_NAMES = {"hole": "cut a hole", "fill": "fill holes", "unpaint": "erase paint"}
# What Shift turns each stroke into.
OPPOSITES: dict[sculpting.Stroke, sculpting.Stroke] = {
    "raise": "lower",
    "lower": "raise",
    "flatten": "smooth",
    "hole": "fill",
    "fill": "hole",
    "paint": "unpaint",
}


class TerrainTool(Tool):
    name = "Terrain"
    help = "Drag over a terrain. Shift does the opposite, and [ and ] size the brush."

    def __init__(self, bench: Workbench, view: Viewpoint) -> None:
        super().__init__(bench, view)
        self.brush = sculpting.Brush()
        # Which terrain, as it was, and the first point.
        self._press: tuple[int, Terrain, Floats] | None = None
        self._last = np.zeros(3)

    def update(self, pointer: PointerState, pen: Pen) -> None:
        found = self._terrain_at(pointer.pixel) if pointer.over_view or self._press else None
        if found:
            index, terrain, point = found
            if pointer.pressed:
                self._press, self._last = (index, terrain, point), point
            if self._press and pointer.down:
                self._dab(index, terrain, point, pointer, level_to=self._press[2][1])
            for share, width in ((1, 2), (0.5, 1)):
                ring = circle(point, self.brush.radius * share) - terrain.position
                ring[:, 1] = heights_at(terrain, ring[:, 0], ring[:, 2])
                pen.trail(ring + terrain.position, TEXT, width)
        elif pointer.over_view:
            pen.label_at(pointer.pixel + READOUT_OFFSET, "no unlocked terrain here")
        if self._press and not pointer.down:
            (index, before, _), self._press = self._press, None
            after = self.bench.level.objects[index]
            if isinstance(after, Terrain):
                level = sculpting.carry_along(self.bench.level, before, after)
                self.bench.edit("Sculpt", level, gesture=self)

    def _dab(
        self, index: int, terrain: Terrain, point: Floats, pointer: PointerState, level_to: float
    ) -> None:
        brush = self.brush
        if pointer.shift:
            brush = replace(brush, stroke=OPPOSITES.get(brush.stroke, brush.stroke))
        spots, self._last = _trail(self._last, point, brush.radius * sculpting.DISC_SPACING), point
        seconds = min(pointer.seconds, LONGEST_DAB) / len(spots)
        for spot in spots:
            terrain = sculpting.dab(terrain, brush, spot, seconds, level_to)
        name = STROKE_NAMES.get(brush.stroke, f"{brush.stroke} terrain").capitalize()
        self.bench.edit(name, edits.put(self.bench.level, {index: terrain}), gesture=self)

    def _terrain_at(self, pixel: Floats) -> tuple[int, Terrain, Floats] | None:
        """The nearest terrain under the pixel, through whatever stands on it, and over its holes too."""
        start, direction = self.view.ray(pixel)
        hits = [
            (distance, index, thing)
            for index, thing in edits.of_type(self.bench.level, Terrain).items()
            if self.bench.shapes.can_pick(index) and (not self._press or self._press[0] == index)
            if (distance := sculpting.distance_to(thing, start, direction)) is not None
        ]
        if not hits:
            return None
        distance, index, terrain = min(hits)
        return index, terrain, start + direction * distance


class ScatterTool(Tool):
    name = "Scatter"
    help = "Drag over the ground to sow the chosen kinds. Shift clears them, and [ and ] size the brush."

    def __init__(self, bench: Workbench, view: Viewpoint) -> None:
        super().__init__(bench, view)
        self.brush = scattering.Scatter()
        self._rng = np.random.default_rng()
        self._last = np.zeros(3)

    def update(self, pointer: PointerState, pen: Pen) -> None:
        self._press = True if pointer.pressed or (self.busy and pointer.down) else None
        bench = self.bench
        if (pointer.over_view or self.busy) and (hit := ground_at(bench, self.view, pointer.pixel)):
            pen.trail(circle(hit.point, self.brush.radius), TEXT)
            trail = _trail(hit.point if pointer.pressed else self._last, hit.point, self.brush.radius)
            self._last = hit.point
            for spot in trail if self.busy else ():
                if pointer.shift:
                    level = scattering.clear(bench.level, bench.shapes, self.brush, spot)
                    bench.edit("Clear", level, (), self)
                else:
                    level = scattering.sow(bench.level, bench.shapes, self.brush, spot, self._rng)
                    bench.edit("Scatter", level, gesture=self)


def _trail(last: Floats, point: Floats, apart: float) -> Floats:
    """Spots all the way from the last frame's, so that a quick stroke has no gaps."""
    count = min(int(np.linalg.norm(point - last) / apart) + 1, MAX_DABS)
    return np.linspace(last, point, count + 1)[1:]
