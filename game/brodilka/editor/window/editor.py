"""The editor: joins the workbench, the 3D view, the tools and the panels, one frame at a time."""

from functools import partial
from typing import get_args

import numpy as np
from imgui_bundle import imgui

from brodilka.content.level.objects import LevelObject, Spawn, Start
from brodilka.content.meshes.mesh import rotation_matrix, rounded
from brodilka.core.arrays import Floats
from brodilka.core.errors import BadInput
from brodilka.editor.background_checks import BackgroundChecks
from brodilka.editor.document import Document
from brodilka.editor.gizmo import Mode
from brodilka.editor.panels.dialogs import Dialogs, Wait
from brodilka.editor.panels.file_menu import FileMenu
from brodilka.editor.tools.brushes import LARGEST_RADIUS, SMALLEST_RADIUS, ScatterTool, TerrainTool
from brodilka.editor.tools.markers import Markers
from brodilka.editor.tools.placing import PlaceTool
from brodilka.editor.tools.selecting import SelectTool
from brodilka.editor.tools.sketch import Sketch
from brodilka.editor.tools.tool import Tool, ground_at
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.window import bars
from brodilka.editor.window.commands import menus
from brodilka.editor.window.footing_view import FootingView
from brodilka.editor.window.housekeeping import Housekeeping
from brodilka.editor.window.keyboard import Keyboard
from brodilka.editor.window.layout import EditorLayout
from brodilka.editor.window.navigation import Navigation
from brodilka.editor.window.playtest import Playtest
from brodilka.editor.window.preview import Preview
from brodilka.editor.window.viewport import Viewport
from brodilka.editor.workbench import GRID_STEPS, Notice, Workbench
from brodilka.physics.walker import RADIUS
from brodilka.play.settings import chosen_quality, load_settings
from brodilka.view.panels.host import Panels

BRUSH_STEP = 1.25
SETTLE_SECONDS = 0.3  # without an edit, before slow work starts that would compete with the next one


class Editor:
    def __init__(self, document: Document) -> None:
        self.running = True
        self.bench, self.view, self.dialogs = Workbench(document), Viewpoint(), Dialogs()
        self.settings = load_settings(lambda problem: self.dialogs.tell("Settings", problem))
        self.viewport = Viewport(self.view, chosen_quality(self.settings))
        self._sketch = Sketch(self.view)
        self.markers = Markers(self.bench, self._sketch)
        self.tools: list[Tool] = [
            SelectTool(self.bench, self.view, self.markers, mode) for mode in get_args(Mode)
        ]
        self.tools += [TerrainTool(self.bench, self.view), ScatterTool(self.bench, self.view)]
        self.tool = self.tools[0]
        self.footing, self.checks = FootingView(self.bench, self.view), BackgroundChecks()
        self.preview: Preview | None = None
        self.playtest: Playtest | None = None
        self.file_menu = FileMenu(self.bench, self.dialogs, self._opened)
        self.panels = Panels(self._draw)
        self.layout = EditorLayout(self)
        self._navigation = Navigation(self.bench, self.view)
        self.keyboard = Keyboard(self, self._navigation)
        self.housekeeping = Housekeeping(self.bench, self.file_menu.autosave, self.checks)
        self._cursor_pixel = self.view.middle
        self._was_previewing = False
        self._last_edit = document.level, 0.0
        self._opened()
        self.file_menu.offer_leftovers()

    def update(self, seconds: float, dt: float) -> None:
        """Once a frame, after the panels, so that an edit shows in the frame that made it."""
        self.housekeeping.run(seconds)
        if self.playtest and self.keyboard.took_escape():
            self._end_playtest()
        if self.playtest:
            self.playtest.frame(dt)
            return
        if not self.tool.busy and not imgui.is_any_item_active():
            self.bench.document.history.end_gesture()
        if self.tool.busy or self.bench.level is not self._last_edit[0]:
            self._last_edit = self.bench.level, seconds
        settled = seconds - self._last_edit[1] >= SETTLE_SECONDS
        if self.preview:
            self.preview.update(settled)
        known = self.checks.footing
        self.viewport.draw(
            self.bench.kit, self.bench.snap.grid, known.footing if known and self.footing.shown else None
        )
        if self.preview and self.preview.stage:
            self.preview.draw(dt)
        else:
            self.viewport.scenery.update(seconds, None)
        self.viewport.rest_if_unchanged(self.bench.snap.grid, preview=self.preview is not None)
        if settled:
            self.checks.keep_up(self.bench.level, self.footing.question())

    @property
    def at_rest(self) -> bool:
        """Nothing moves but the clouds, so frames can be few."""
        io = imgui.get_io()
        stirred = io.mouse_delta.x or io.mouse_delta.y or io.mouse_wheel or imgui.is_any_mouse_down()
        return not (
            stirred or self.keyboard.stirred or self.playtest or self.preview or self.layout.animating
        )

    def take(self, tool: Tool) -> None:
        self.tool = tool

    def arm(self, template: LevelObject) -> None:
        self.tool = PlaceTool(self.bench, self.view, self.markers, template)

    def back_out(self) -> None:
        """Escape undoes one thing at a time: an inspector, a tool, then the selection."""
        if self.preview and self.preview.inspector:
            self.preview.close_inspector()
        elif not isinstance(self.tool, SelectTool):
            self.tool = self.tools[0]
        else:
            self.bench.select(())

    def cursor(self) -> Floats | None:
        """The ground under the pointer or, when that is on a menu, in the middle of the view."""
        hit = ground_at(self.bench, self.view, self._cursor_pixel)
        return hit.point if hit else None

    def frame_selection(self) -> None:
        if not self.bench.selection:
            return self.frame_all()
        low, high = self.bench.shapes.extent(self.bench.selection)
        things = self.bench.document.selected
        sights = [self.bench.assets.typical_traits(it) for it in things[:1] if isinstance(it, Spawn)]
        radius = max(getattr(thing, "radius", 0) for thing in things) + 2
        radius = max([radius, *(0.7 * traits.get("view_distance", 0) for traits in sights)])
        margin = np.array([radius, 0, radius])
        return self.view.frame(low - margin, high + margin)

    def frame_all(self) -> None:
        self.view.frame(*self.bench.shapes.extent(tuple(self.bench.shapes.indices)))
        self.view.distance *= 0.75  # levels are flat, so their bounding ball is mostly air

    def nudge(self, axis: int, sign: int) -> None:
        """Along the world's axis that is nearest to the view's."""
        quarter = 0 if self.view.top else round(self.view.heading / 90) * 90
        self.bench.nudge(rotation_matrix((0, quarter, 0))[:, axis].round() * sign)

    def resize(self, way: int) -> None:
        if isinstance(self.tool, TerrainTool | ScatterTool):
            brush = self.tool.brush
            brush.radius = round(
                float(np.clip(brush.radius * BRUSH_STEP**way, SMALLEST_RADIUS, LARGEST_RADIUS)), 2
            )
        else:
            snap = self.bench.snap
            snap.grid = GRID_STEPS[int(np.clip(GRID_STEPS.index(snap.grid) + way, 0, len(GRID_STEPS) - 1))]

    def toggle_see_inside(self) -> None:
        self.bench.shapes.see_inside = self.viewport.see_inside = not self.viewport.see_inside

    def toggle_preview(self) -> None:
        if self.preview:
            self.preview.destroy()
            self.preview = None
        else:
            self.preview = Preview(self.bench, self.view, self.viewport, self.settings)

    def play(self, from_cursor: bool) -> None:
        start = self.bench.level.player
        if from_cursor:
            if not (hit := self.bench.shapes.surface(*self.view.ray(self._cursor_pixel))):
                self.bench.notice = Notice("Point at some ground to play from", is_error=True)
                return
            clear_of_walls = hit.point + hit.normal * (1, 0, 1) * 2 * RADIUS
            start = Start(position=rounded(clear_of_walls), heading=self.view.angles[1])
        self.dialogs.open(Wait("Starting the game", partial(self._begin_playtest, start)))

    def _begin_playtest(self, start: Start) -> None:
        try:
            self.playtest = Playtest(self.bench, self.viewport, self.settings, start)
        except BadInput as error:
            self.dialogs.tell("The level cannot be played yet", str(error))
            return
        self._was_previewing = self.preview is not None
        if self.preview:
            self.toggle_preview()
        self.layout.rest()
        self.panels.hide()

    def quit(self) -> None:
        self._end_playtest()
        if self.tool.busy:
            self.tool.cancel()
        if not any(dialog.title == "Unsaved work" for dialog in self.dialogs.stack):
            self.file_menu.once_safe(lambda: setattr(self, "running", False))

    def _opened(self) -> None:
        self.tool = self.tools[0]
        self.checks.forget()
        if self.preview:
            self.toggle_preview()
        self.view.top, self.view.heading, self.view.pitch = False, 25, 35
        self.frame_all()

    def _draw(self) -> None:
        commands, typing = menus(self), imgui.get_io().want_text_input
        chosen = [bars.draw_menu_bar(self, commands), bars.draw_toolbar(self, commands)]
        bars.draw_status_bar(self)
        self.layout.dock()
        self.layout.draw()
        if self.footing.shown:
            question, known = self.footing.question(), self.checks.footing
            self.footing.draw_legend(question, up_to_date=known is not None and known.question == question)
        blocked = imgui.is_popup_open("", imgui.PopupFlags_.any_popup) or bool(self.dialogs.stack)
        with self._sketch.within_view():
            self._use_pointer()
        self.dialogs.draw()
        for action in filter(None, chosen):
            self._cursor_pixel = self.view.middle
            action()
        self.keyboard.obey(blocked, in_field=typing or imgui.is_any_item_active())

    def _use_pointer(self) -> None:
        pointer = self._navigation.update(self.keyboard.held, may_steer=not self.tool.busy)
        self._cursor_pixel = pointer.pixel if pointer.over_view else self.view.middle
        self.markers.draw()
        picking = (
            pointer.pressed and isinstance(self.tool, SelectTool) and not self.tool.would_grab(pointer.pixel)
        )
        if not (picking and self.preview and self.preview.inspect_at(pointer.pixel)):
            self.tool.update(pointer)
        if isinstance(self.tool, PlaceTool) and self.tool.finished:
            self.tool = self.tools[0]

    def _end_playtest(self) -> None:
        if self.playtest:
            self.playtest.destroy()
            self.playtest = None
            self.panels.show()
            if self._was_previewing:
                self.toggle_preview()
