"""The workshop's screen: a page of the species on the left, and the arena or the turntable on the right."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import get_args

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.editor.gizmo import Mode
from brodilka.editor.panels.dialogs import Action
from brodilka.editor.window.arena_view import ArenaView
from brodilka.editor.window.commands import LINE, Menu, MenuCommand, history_commands
from brodilka.editor.window.navigation import Navigation
from brodilka.editor.window.turntable_view import TurntableView
from brodilka.editor.window.viewport import Viewport
from brodilka.editor.workshop.bench import SpeciesBench
from brodilka.editor.workshop.draft import Draft
from brodilka.editor.workshop.outfit import Outfit
from brodilka.editor.workshop.panels.activity_form import remove_selected
from brodilka.editor.workshop.panels.diagram import DiagramPage
from brodilka.editor.workshop.panels.file_text import draw_files
from brodilka.editor.workshop.panels.looks import ChooseFile, LooksPage
from brodilka.editor.workshop.panels.mind import MindPage
from brodilka.editor.workshop.panels.traits import draw_relations, draw_traits
from brodilka.play.settings import Settings
from brodilka.view.panels.pen import Pen
from brodilka.view.panels.theme import ACCENT, ERROR, FAINT, tint
from brodilka.view.panels.widgets import FIXED, button, printable, say

PAGE_SHARE, WIDEST_PAGE = 0.57, 820  # of the window's width, and pixels
CAPTION_LINES = 3
CHECK_SECONDS = 0.4  # during a drag, between one loading of the draft and the next


class Workshop:
    def __init__(
        self, bench: SpeciesBench, viewport: Viewport, settings: Settings, choose_file: ChooseFile
    ) -> None:
        self.bench, self.outfit = bench, Outfit(bench)
        self.arena = ArenaView(bench, viewport, settings)
        self.turntable = TurntableView(self.outfit, viewport)
        self.page = "Looks"
        self.shown: ArenaView | TurntableView = self.turntable
        mind, diagram = MindPage(bench), DiagramPage(bench)
        self._pages: dict[str, Callable[[], object]] = {
            "Looks": LooksPage(self.outfit, choose_file).draw,
            "Traits": partial(draw_traits, bench),
            "Relations": partial(draw_relations, bench),
            "Mind": lambda: mind.draw(self.arena.mind),
            "Diagram": lambda: diagram.draw(self.arena.mind),
            "Files": lambda: draw_files(bench.draft),
        }
        self._navigations = {it: Navigation(it.view, it.ground_on_ray) for it in (self.arena, self.turntable)}
        self._checked_at = 0.0

    @property
    def navigation(self) -> Navigation:
        return self._navigations[self.shown]

    @property
    def is_dragging(self) -> bool:
        return self.turntable.tool.busy or imgui.is_any_item_active()

    def update(self, seconds: float, dt: float) -> None:
        self.bench.collect()
        if not self.is_dragging:
            self.bench.draft.history.end_gesture()
            self.bench.check()
        elif seconds - self._checked_at > CHECK_SECONDS and not self.turntable.tool.busy:
            self._checked_at = seconds  # the turntable needs no loading, so its drags wait for their end
            self.bench.begin_check()
        self.arena.keep_up()
        self.arena.advance(dt)
        self.shown.draw(dt)

    def destroy(self) -> None:
        self.shown.hide()

    def turn_to(self, page: str) -> None:
        self.page = page
        self.show(self.turntable if page == "Looks" else self.arena)

    def show(self, view: ArenaView | TurntableView) -> None:
        if view is not self.shown:
            self.shown.hide()
            self.shown = view

    def edit_commands(self) -> Menu:
        draft, is_looks = self.bench.draft, self.page == "Looks"
        has_shape, has_box = is_looks and bool(self.outfit.chosen), self.page in ("Mind", "Diagram")
        delete = self.outfit.delete if is_looks else partial(remove_selected, self.bench)
        undo, redo = (partial(self.bench.attempt, step) for step in (Draft.undo, Draft.redo))
        return [
            *history_commands(draft.history, undo, redo),
            LINE,
            MenuCommand("Duplicate", "ctrl+d", self.outfit.duplicate, has_shape),
            MenuCommand("Delete", "delete", delete, has_shape or has_box),
            MenuCommand("Select none", "escape", partial(self.outfit.choose, ())),
        ]

    def view_commands(self) -> Menu:
        arena, tool = self.arena, self.turntable.tool
        return [
            *(
                MenuCommand(page, f"ctrl+{number}", partial(self.turn_to, page), checked=page == self.page)
                for number, page in enumerate(self._pages, 1)
            ),
            LINE,
            *(
                MenuCommand(
                    it.capitalize(), str(at), partial(setattr, tool, "mode", it), checked=it == tool.mode
                )
                for at, it in enumerate(get_args(Mode), 1)
            ),
            MenuCommand("Frame the model", "f", self.turntable.frame),
            LINE,
            MenuCommand(
                "Pause", "space", partial(setattr, arena, "paused", not arena.paused), checked=arena.paused
            ),
            MenuCommand("Restart the arena", "r", arena.restart),
        ]

    def draw(self, held: set[str], save: Action, close: Action) -> Action | None:
        """Returns what was chosen, to be run once the panels are drawn."""
        window = imgui.get_main_viewport()
        (left, top), (width, height) = window.work_pos, window.work_size
        split = round(min(width * PAGE_SHARE, WIDEST_PAGE))
        controls = 2 * imgui.get_frame_height_with_spacing() + 12
        caption = CAPTION_LINES * imgui.get_text_line_height() + 16
        with _panel("Workshop page", (left, top), (split, height)):
            chosen = self._draw_tabs(save, close)
            self._draw_page()
        with _panel("Workshop controls", (left + split, top), (width - split, controls)):
            self._draw_controls()
        with _panel("Workshop caption", (left + split, top + height - caption), (width - split, caption)):
            self.shown.draw_caption()
        view = self.shown.view
        view.area = (left + split, top + controls, max(width - split, 1), max(height - controls - caption, 1))
        pointer = self.navigation.update(held, may_steer=not self.turntable.tool.busy)
        with Pen(view.area, view.to_clip(), edged=self.shown is self.arena) as pen:
            self.shown.use_pointer(pointer, pen)
        return chosen

    def _draw_tabs(self, save: Action, close: Action) -> Action | None:
        draft, chosen = self.bench.draft, None
        if button(f"{icons.ICON_FA_ARROW_LEFT} Level###to the level", "Back to the level (Ctrl+W)"):
            chosen = close
        imgui.same_line(0, 2)
        if button(f"{icons.ICON_FA_FLOPPY_DISK} Save###save species", "Save and add to the level (Ctrl+S)"):
            chosen = save
        for at, page in enumerate(self._pages):
            imgui.same_line(0, 2 if at else 14)
            if button(f"{page}###{page} page", f"Ctrl+{at + 1}", lit=page == self.page):
                self.turn_to(page)
        imgui.same_line(0, 14)
        imgui.text_colored(tint(ACCENT), printable(draft.name) + "*" * draft.unsaved)
        if len(layers := draft.reading.written.layers) > 1:
            imgui.same_line()
            imgui.text_disabled(printable(f"based on {layers[1].path.stem}"))
        imgui.separator()
        return chosen

    def _draw_page(self) -> None:
        """The loader's message goes underneath, so that nothing moves under the pointer when it comes."""
        problem, width = printable(self.bench.problem), imgui.get_content_region_avail().x
        room = imgui.calc_text_size(problem, wrap_width=width).y + 2 * imgui.get_frame_height()
        imgui.begin_child(self.page, (0, -room if problem else 0))
        self._pages[self.page]()
        imgui.end_child()
        if problem:
            imgui.separator()
            say(problem, ERROR)
            say("Your edit is kept. The arena runs the last version that worked.", FAINT)

    def _draw_controls(self) -> None:
        imgui.begin_group()
        for name, view in (("Arena", self.arena), ("Turntable", self.turntable)):
            if button(name, f"Show the {name.lower()}", lit=view is self.shown, width=76):
                self.show(view)
        imgui.end_group()
        imgui.same_line(0, 12)
        imgui.begin_group()
        self.shown.draw_controls()
        imgui.end_group()


@contextmanager
def _panel(name: str, corner: tuple[float, float], size: tuple[float, float]) -> Iterator[None]:
    imgui.set_next_window_pos(corner)
    imgui.set_next_window_size(size)
    imgui.begin(name, None, FIXED | imgui.WindowFlags_.no_background)
    yield
    imgui.end()
