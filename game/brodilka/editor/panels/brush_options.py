"""The settings of the terrain and scatter brushes."""

from typing import Any, get_args

from imgui_bundle import imgui

from brodilka.content.level.objects import PropKind, Terrain
from brodilka.editor import edits
from brodilka.editor.edits import FieldPath
from brodilka.editor.form_fields import FormField
from brodilka.editor.panels.form import Form
from brodilka.editor.scattering import GRASS, Scatter
from brodilka.editor.sculpting import Brush, Stroke, resampled, spacing
from brodilka.editor.tools.brushes import LARGEST_RADIUS, SMALLEST_RADIUS, STROKE_NAMES
from brodilka.editor.workbench import Workbench
from brodilka.view.panels.widgets import printable, tile_grid

RADIUS = FormField("radius", "number", "Of the brush", "m", SMALLEST_RADIUS, LARGEST_RADIUS)
STRENGTH = FormField("strength", "number", "How fast it works", "", 0.05, 1)
COLOR = FormField("color", "color")
SPACING = FormField("spacing", "number", "The least distance between two", "m", 0.3, 30)
VARIETY = FormField("variety", "number", "How much their sizes differ", "", 0, 0.8)
EXTRAS = {"paint": [COLOR], "hole": [], "fill": [], "unpaint": []}


def draw_terrain_options(bench: Workbench, brush: Brush) -> None:
    strokes = {STROKE_NAMES.get(stroke, stroke): stroke for stroke in get_args(Stroke)}
    if pressed := tile_grid({name: ("", stroke == brush.stroke) for name, stroke in strokes.items()}):
        brush.stroke = strokes[pressed]
    _draw_settings(brush, RADIUS, *EXTRAS.get(brush.stroke, [STRENGTH]))
    for index, thing in edits.of_type(bench.level, Terrain).items():
        if not thing.locked:
            imgui.push_id(index)
            imgui.separator()
            imgui.text_wrapped(f"{printable(edits.title(thing))}: a point every {spacing(thing):.2g} m")
            for name, factor in (("Finer", 2), ("Coarser", 0.5)):
                if imgui.button(name):
                    bench.edit(f"{name} terrain", edits.put(bench.level, {index: resampled(thing, factor)}))
                imgui.same_line()
            imgui.new_line()
            imgui.pop_id()


def draw_scatter_options(scatter: Scatter) -> None:
    _draw_settings(scatter, RADIUS, SPACING, VARIETY)
    imgui.separator_text("What to sow")
    kinds = {"grass (food)": GRASS} | {kind.replace("_", " "): kind for kind in get_args(PropKind)}
    if pressed := tile_grid({name: ("", kind in scatter.kinds) for name, kind in kinds.items()}):
        scatter.kinds = sorted(set(scatter.kinds) ^ {kinds[pressed]})


def _draw_settings(brush: Brush | Scatter, *fields: FormField) -> None:
    def change(path: FieldPath, value: Any) -> None:
        setattr(brush, str(path[0]), value)

    for field in fields:
        Form([brush], change).draw(field)
