"""Docks the panels round the 3D view, and draws each of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from brodilka.editor.panels.brush_options import draw_scatter_options, draw_terrain_options
from brodilka.editor.panels.import_asset import choose_mesh
from brodilka.editor.panels.outliner import Outliner
from brodilka.editor.panels.palette import draw_palette
from brodilka.editor.panels.problems import draw_problems
from brodilka.editor.panels.properties import Properties
from brodilka.editor.panels.turntable import Turntable
from brodilka.editor.tools.brushes import ScatterTool, TerrainTool
from brodilka.editor.tools.placing import PlaceTool
from brodilka.view.engine import running_app

if TYPE_CHECKING:
    from brodilka.editor.window.editor import Editor

LEFT_WIDTH, RIGHT_WIDTH, PROBLEMS_HEIGHT = 252, 322, 92  # pixels
OUTLINER_SHARE = 0.42
HELP = """\
Look round: drag with the right button.
Fly: W, A, S and D; E rises and Q sinks; Shift is faster.
Orbit: drag with the middle button, or with Alt and the left.
Pan: the same, with Shift.
Zoom: the wheel, toward the pointer.

Select: click, Shift+click, or drag a box.
Place: pick from the palette, then click, or drag out its size.
Ctrl during a drag flips snapping, and Esc abandons the drag.

While creatures live, click one to see why it does what it does.
Every other key is listed in the menus."""


class EditorLayout:
    def __init__(self, editor: "Editor") -> None:
        self._editor = editor
        # The panels have no backgrounds of their own: without a GPU, clearing is far cheaper than filling.
        running_app().win.set_clear_color(tuple(imgui.get_style_color_vec4(imgui.Col_.window_bg)))
        self._turntable = Turntable(editor.panels)
        self._outliner = Outliner(editor.bench, editor.frame_selection)
        self._properties = Properties(editor.bench, self._turntable, editor.file_menu)

    @property
    def animating(self) -> bool:
        return self._turntable.turning

    def rename(self) -> None:
        self._properties.wants_to_rename = True

    def search(self) -> None:
        self._outliner.wants_focus = True

    def show_help(self) -> None:
        self._editor.dialogs.tell("Mouse and keys", HELP)

    def rest(self) -> None:
        self._turntable.rest()

    def dock(self) -> None:
        """The 3D view gets what the panels leave."""
        space, window = imgui.get_id("editor"), imgui.get_main_viewport()
        if imgui.internal.dock_builder_get_node(space) is None:
            _build(space, window.work_size)
        flags = imgui.DockNodeFlags_
        imgui.push_style_color(imgui.Col_.window_bg, 0)
        imgui.dock_space_over_viewport(
            space,
            window,
            flags.passthru_central_node | flags.no_docking_over_central_node | flags.no_undocking,
        )
        imgui.pop_style_color()
        middle = imgui.internal.dock_builder_get_central_node(space)
        self._editor.view.area = (middle.pos.x, middle.pos.y, max(middle.size.x, 1), max(middle.size.y, 1))

    def draw(self) -> None:
        editor = self._editor
        bench, tool, answer = editor.bench, editor.tool, editor.checks.problems
        self.rest()
        with _panel(f"{tool.name if isinstance(tool, TerrainTool | ScatterTool) else 'Palette'}###Palette"):
            if isinstance(tool, TerrainTool):
                draw_terrain_options(bench, tool.brush)
            elif isinstance(tool, ScatterTool):
                draw_scatter_options(tool.brush)
            else:
                armed = tool.template if isinstance(tool, PlaceTool) else None
                draw_palette(
                    bench.kit.species,
                    armed,
                    editor.arm,
                    partial(choose_mesh, bench, editor.file_menu, editor.arm),
                )
        with _panel("Outliner"):
            self._outliner.draw()
        with _panel("Inspector"):
            self._properties.draw()
        with _panel(
            f"Problems{f' ({len(answer.problems)})' if answer and answer.problems else ''}###Problems"
        ):
            draw_problems(bench, answer, editor.frame_selection)


@contextmanager
def _panel(name: str) -> Iterator[None]:
    imgui.begin(name, None, imgui.WindowFlags_.no_background)
    yield
    imgui.end()


def _build(space: int, size: imgui.ImVec2) -> None:
    builder = imgui.internal
    builder.dock_builder_add_node(space, builder.DockNodeFlagsPrivate_.dock_space)
    builder.dock_builder_set_node_size(space, size)

    def split(node: int, side: imgui.Dir, share: float) -> tuple[int, int]:
        return builder.dock_builder_split_node_py(node, side, min(share, 0.45))[1:]

    left, rest = split(space, imgui.Dir.left, LEFT_WIDTH / size.x)
    right, rest = split(rest, imgui.Dir.right, RIGHT_WIDTH / max(size.x - LEFT_WIDTH, 1))
    bottom, _ = split(rest, imgui.Dir.down, PROBLEMS_HEIGHT / size.y)
    lower_left, upper_left = split(left, imgui.Dir.down, OUTLINER_SHARE)
    for name, node in {
        "###Palette": upper_left,
        "Outliner": lower_left,
        "Inspector": right,
        "###Problems": bottom,
    }.items():
        builder.dock_builder_dock_window(name, node)
    builder.dock_builder_finish(space)
