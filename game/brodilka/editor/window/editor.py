"""The editor: joins the workbench, the 3D view, the tools and the panels, one frame at a time."""

from functools import partial

from imgui_bundle import imgui

from brodilka.content.level.objects import Start
from brodilka.content.meshes.mesh import rounded
from brodilka.core.arrays import Floats
from brodilka.core.errors import BadInput
from brodilka.editor.autosave import Autosave, Work
from brodilka.editor.background_checks import BackgroundChecks
from brodilka.editor.document import Document
from brodilka.editor.panels.dialogs import UNSAVED, Action, Dialogs, Wait
from brodilka.editor.panels.file_menu import FileMenu
from brodilka.editor.tools.linking import draw_links
from brodilka.editor.tools.markers import Markers
from brodilka.editor.tools.selecting import SelectTool
from brodilka.editor.tools.tool import PaletteTool, ground_at
from brodilka.editor.tools.toolbox import Toolbox
from brodilka.editor.view_commands import frame_all
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.window import bars, commands
from brodilka.editor.window.footing_view import FootingView
from brodilka.editor.window.housekeeping import Housekeeping
from brodilka.editor.window.keyboard import Dragging, Keyboard
from brodilka.editor.window.layout import EditorLayout
from brodilka.editor.window.navigation import Navigation
from brodilka.editor.window.playtest import Playtest
from brodilka.editor.window.preview import Preview
from brodilka.editor.window.viewport import Viewport
from brodilka.editor.window.workshop import Workshop
from brodilka.editor.workbench import Notice, Workbench
from brodilka.editor.workshop.panels.species_menu import SpeciesMenu
from brodilka.physics.walker import RADIUS
from brodilka.play.settings import SettingsStore, chosen_quality
from brodilka.view.display import set_interface_scale
from brodilka.view.panels.host import Panels
from brodilka.view.panels.pen import Pen

SETTLE_SECONDS = 0.3  # without an edit, before slow work starts that would compete with the next one


class Editor:
    def __init__(self, document: Document) -> None:
        self.running = True
        self.bench, self.view, self.dialogs = Workbench(document), Viewpoint(), Dialogs()
        self.store = SettingsStore(partial(self.dialogs.tell, "Settings"), lambda before: self._rescale())
        self._rescale()
        self.viewport = Viewport(self.view, chosen_quality(self.store.current))
        self.markers = Markers(self.bench, self.view)
        self.toolbox = Toolbox(self.bench, self.view, self.markers)
        self.footing, self.checks = FootingView(self.bench, self.view), BackgroundChecks()
        self.preview: Preview | None = None
        self.playtest: Playtest | None = None
        self.file_menu = FileMenu(self.bench, self.dialogs, self._opened)
        self.species_menu = SpeciesMenu(self.bench, self.dialogs, self.file_menu, self._change_workshop)
        self.workshop: Workshop | None = None
        self.panels = Panels(self._draw)
        self.layout = EditorLayout(
            self.bench, self.view, self.toolbox, self.file_menu, self.species_menu, self.panels
        )
        self._navigation = Navigation(self.view, self._ground_on_ray)
        self.keyboard = Keyboard(self._menus, self._tool)
        self.housekeeping = Housekeeping(self.bench, self.file_menu.autosave, self.checks, self.species_menu)
        self._pointer_pixel = self.view.middle
        self._was_previewing = False
        self._last_edit = document.level, 0.0
        self._opened()
        self.species_menu.offer_leftovers()  # asked second, so that it opens beside a recovered level
        self.file_menu.offer_leftovers()

    def update(self, seconds: float, dt: float) -> None:
        """Once a frame, after the panels, so that an edit shows in the frame that made it."""
        self.housekeeping.run(seconds)
        if self.playtest and self.keyboard.took_escape():
            self._end_playtest()
        if self.playtest:
            self.playtest.frame(dt)
            return
        if self.workshop:
            self.workshop.update(seconds, dt)
            return
        if not self.toolbox.current.busy and not imgui.is_any_item_active():
            self.bench.document.history.end_gesture()
        if self.toolbox.current.busy or self.bench.level is not self._last_edit[0]:
            self._last_edit = self.bench.level, seconds
        settled = seconds - self._last_edit[1] >= SETTLE_SECONDS
        if self.preview:
            self.preview.update(settled)
        known, self.viewport.cutaway = self.checks.footing, self.bench.shapes.cutaway
        self.viewport.draw(
            self.bench.kit,
            self.bench.snap.grid,
            known.footing if known and self.footing.shown else None,
            settled=settled,
        )
        if self.preview and self.preview.stage:
            self.preview.draw(dt)
        else:
            self.viewport.scenery.update(seconds, None)
        self.viewport.rest_if_unchanged(self.bench.snap.grid, preview=self.preview is not None)
        if settled:
            self.checks.keep_up(self.bench.level, self.footing.request())

    @property
    def at_rest(self) -> bool:
        """Nothing moves but the clouds, so frames can be few."""
        io = imgui.get_io()
        stirred = io.mouse_delta.x or io.mouse_delta.y or io.mouse_wheel or imgui.is_any_mouse_down()
        return not (
            stirred
            or self.keyboard.stirred
            or self.playtest
            or self.preview
            or self.workshop
            or self.layout.animating
        )

    def autosaved(self) -> list[tuple[Autosave, Work]]:
        drafts = [(self.species_menu.autosave, self.workshop.bench.draft)] if self.workshop else []
        return [(self.file_menu.autosave, self.bench.document), *drafts]

    def back_out(self) -> None:
        """Escape undoes one thing at a time: an inspector, a pick for a rule, a tool, then the selection."""
        if self.preview and self.preview.inspector:
            self.preview.close_inspector()
        elif self.toolbox.rules.blank:
            self.toolbox.rules.blank = None
        elif not isinstance(self.toolbox.current, SelectTool):
            self.toolbox.reset()
        else:
            self.bench.select(())

    def pointed_at(self) -> Floats | None:
        """The ground under the pointer or, when that is on a menu, in the middle of the view."""
        hit = ground_at(self.bench, self.view, self._pointer_pixel)
        return hit.point if hit else None

    def toggle_preview(self) -> None:
        if self.preview:
            self.preview.destroy()
            self.preview = None
        else:
            self.preview = Preview(self.bench, self.view, self.viewport, self.store.current)

    def play(self, from_pointer: bool) -> None:
        start = self.bench.level.player
        if from_pointer:
            if not (hit := self.bench.shapes.surface(*self.view.ray(self._pointer_pixel))):
                self.bench.notice = Notice("Point at some ground to play from", is_error=True)
                return
            clear_of_walls = hit.point + hit.normal * (1, 0, 1) * 2 * RADIUS
            start = Start(position=rounded(clear_of_walls), heading=self.view.angles[1])
        self.dialogs.open(Wait("Starting the game", partial(self._begin_playtest, start)))

    def _begin_playtest(self, start: Start) -> None:
        try:
            self.playtest = Playtest(self.bench, self.viewport, self.store.current, start)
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
        if self._tool().busy:
            self._tool().cancel()
        if not any(dialog.title == UNSAVED for dialog in self.dialogs.stack):
            self.species_menu.close(
                partial(self.file_menu.once_safe, lambda: setattr(self, "running", False))
            )

    def _rescale(self) -> None:
        set_interface_scale(self.store.current.interface_scale)

    def _opened(self) -> None:
        self.toolbox.reset()
        self.checks.forget()
        if self.preview:
            self.toggle_preview()
        self.bench.shapes.cutaway = None
        self.view.top, self.view.side_on, self.view.heading, self.view.pitch = False, False, 25, 35
        frame_all(self.bench, self.view)

    def _change_workshop(self) -> None:
        if self.workshop:
            self.workshop.destroy()
            self.workshop = None
        self.checks.forget()
        if bench := self.species_menu.bench:
            if self.preview:
                self.toggle_preview()
            self.toolbox.reset()
            self.layout.rest()
            self.workshop = Workshop(bench, self.viewport, self.store.current, self.file_menu.choose_file)

    def _tool(self) -> Dragging:
        return self.workshop.turntable.tool if self.workshop else self.toolbox.current

    def _ground_on_ray(self, start: Floats, direction: Floats) -> Floats | None:
        hit = self.bench.shapes.surface(start, direction)
        return hit.point if hit else None

    def _draw(self) -> None:
        menus, typing = self._menus(), imgui.get_io().want_text_input
        chosen = [bars.draw_menu_bar(menus, self.file_menu)]
        if self.workshop:
            bars.draw_status_bar(self.bench.notice, self.workshop.shown.help)
            chosen.append(
                self.workshop.draw(self.keyboard.held, self.species_menu.save, self.species_menu.close)
            )
        else:
            chosen.append(self._draw_level(menus))
        blocked = imgui.is_popup_open("", imgui.PopupFlags_.any_popup) or bool(self.dialogs.stack)
        self.dialogs.draw()
        for action in filter(None, chosen):
            self._pointer_pixel = self.view.middle
            action()
        self.keyboard.obey(
            self.workshop.navigation if self.workshop else self._navigation,
            in_popup=blocked,
            in_field=typing or imgui.is_any_item_active(),
            is_taken=lambda: bool(self.dialogs.stack or self.playtest),
        )

    def _draw_level(self, menus: commands.Menus) -> Action | None:
        chosen = bars.draw_toolbar(menus, self.bench.snap, self.bench.shapes)
        bars.draw_status_bar(self.bench.notice, self.toolbox.current.help)
        self.layout.dock()
        self.layout.draw(self.checks.problems)
        if self.footing.shown:
            request, known = self.footing.request(), self.checks.footing
            self.footing.draw_legend(request, up_to_date=known is not None and known.request == request)
        self._use_pointer()
        return chosen

    def _menus(self) -> commands.Menus:
        species = commands.species_commands(self.species_menu, self.bench.level)
        if self.workshop:
            return {
                "File": commands.workshop_file_commands(self.species_menu, self.quit),
                "Edit": self.workshop.edit_commands(),
                "View": self.workshop.view_commands(),
                "Species": species,
                "Window": commands.scale_commands(self.store),
                "Help": commands.help_commands(self.dialogs, in_workshop=True),
            }
        return {
            "File": commands.file_commands(self.file_menu, self.quit),
            "Edit": commands.edit_commands(self.bench, self.layout, self.pointed_at, self.back_out),
            "Arrange": commands.arrange_commands(self.bench, self.view, self.layout.palette.save_prefab),
            "Tools": commands.tool_commands(self.toolbox, self.bench.snap),
            "View": commands.view_commands(self.bench, self.view, self.viewport, self.markers, self.footing),
            "Run": commands.run_commands(self.preview is not None, self.toggle_preview, self.play),
            "Species": species,
            "Window": commands.scale_commands(self.store),
            "Help": commands.help_commands(self.dialogs),
        }

    def _use_pointer(self) -> None:
        tool = self.toolbox.current
        pointer = self._navigation.update(self.keyboard.held, may_steer=not tool.busy)
        self._pointer_pixel = pointer.pixel if pointer.over_view else self.view.middle
        picking = pointer.pressed and isinstance(tool, SelectTool) and not tool.would_grab(pointer.pixel)
        with Pen(self.view.area, self.view.to_clip()) as pen:
            self.markers.draw(pen)
            if isinstance(tool, SelectTool) and self.bench.level.rules and self.bench.selection:
                draw_links(pen, self.bench, self.bench.words.rules_naming(self.bench.selection))
            if not (picking and self.preview and self.preview.inspect_at(pointer.pixel)):
                tool.update(pointer, pen)
        if isinstance(tool, PaletteTool) and tool.finished:
            self.toolbox.reset()

    def _end_playtest(self) -> None:
        if self.playtest:
            self.playtest.destroy()
            self.playtest = None
            self.panels.show()
            if self._was_previewing:
                self.toggle_preview()
