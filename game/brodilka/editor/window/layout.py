"""Docks the panels round the 3D view, and draws each of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from imgui_bundle import imgui

from brodilka.editor.background_checks import CheckResult
from brodilka.editor.panels.brush_options import draw_scatter_options, draw_terrain_options
from brodilka.editor.panels.file_menu import FileMenu
from brodilka.editor.panels.outliner import Outliner
from brodilka.editor.panels.palette import Palette
from brodilka.editor.panels.problems import draw_problems
from brodilka.editor.panels.properties import Properties
from brodilka.editor.panels.rules import RulePanel
from brodilka.editor.panels.turntable import Turntable
from brodilka.editor.tools.brushes import ScatterTool, TerrainTool
from brodilka.editor.tools.tool import PaletteTool
from brodilka.editor.tools.toolbox import Toolbox
from brodilka.editor.view_commands import frame_selection
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.workbench import Workbench
from brodilka.editor.workshop.panels.species_menu import SpeciesMenu
from brodilka.view.engine import running_app
from brodilka.view.panels.host import Panels

LEFT_WIDTH, RIGHT_WIDTH, PROBLEMS_HEIGHT = 252, 322, 92  # pixels
OUTLINER_SHARE = 0.38


class EditorLayout:
    def __init__(
        self,
        bench: Workbench,
        view: Viewpoint,
        toolbox: Toolbox,
        file_menu: FileMenu,
        species_menu: SpeciesMenu,
        panels: Panels,
    ) -> None:
        self._bench, self._view, self._toolbox = bench, view, toolbox
        self._frame = partial(frame_selection, bench, view)
        # The panels have no backgrounds of their own: without a GPU, clearing is far cheaper than filling.
        running_app().win.set_clear_color(tuple(imgui.get_style_color_vec4(imgui.Col_.window_bg)))
        self._turntable = Turntable(panels)
        self._outliner = Outliner(bench, self._frame)
        self._properties = Properties(bench, self._turntable, file_menu, species_menu.edit)
        self._rules = RulePanel(toolbox.rules)
        self.palette = Palette(bench, file_menu, panels, toolbox.start_placing)

    @property
    def animating(self) -> bool:
        return self._turntable.turning or self.palette.thumbnails.behind

    def rename(self) -> None:
        if self._toolbox.current is self._toolbox.rules:
            self._toolbox.reset()
        self._properties.wants_to_rename = True

    def search(self) -> None:
        self._outliner.wants_focus = True

    def rest(self) -> None:
        self._turntable.rest()
        self.palette.thumbnails.collect()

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
        self._view.area = (middle.pos.x, middle.pos.y, max(middle.size.x, 1), max(middle.size.y, 1))

    def draw(self, answer: CheckResult | None) -> None:
        bench, tool = self._bench, self._toolbox.current
        self.rest()
        with _panel(f"{tool.name if isinstance(tool, TerrainTool | ScatterTool) else 'Palette'}###Palette"):
            if isinstance(tool, TerrainTool):
                draw_terrain_options(bench, tool.brush)
            elif isinstance(tool, ScatterTool):
                draw_scatter_options(tool.brush)
            else:
                self.palette.draw(tool.template if isinstance(tool, PaletteTool) else None)
        with _panel("Outliner"):
            self._outliner.draw()
        with _panel(f"{'Rules' if tool is self._toolbox.rules else 'Inspector'}###Inspector"):
            (self._rules if tool is self._toolbox.rules else self._properties).draw()
        count = f" ({len(answer.problems)})" if answer and answer.problems else ""
        with _panel(f"Problems{count}###Problems"):
            draw_problems(bench, answer, self._view, self._toolbox.show_rule)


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
    nodes = {"###Palette": upper_left, "Outliner": lower_left, "###Inspector": right, "###Problems": bottom}
    for name, node in nodes.items():
        builder.dock_builder_dock_window(name, node)
    builder.dock_builder_finish(space)
