"""The list of everything in the level."""

from collections.abc import Callable, Sequence

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.content.level.objects import Level, Start, type_name
from brodilka.editor.edits import START, Selection, Thing, is_hidden, thing_at, title
from brodilka.editor.tools.markers import look
from brodilka.editor.workbench import Workbench
from brodilka.view.panels.theme import ACCENT, FAINT, TEXT, ink
from brodilka.view.panels.widgets import row, visible_rows

SWITCH_WIDTH = 20  # pixels
SWITCHES = {
    "hidden": (icons.ICON_FA_EYE, icons.ICON_FA_EYE_SLASH),
    "locked": (icons.ICON_FA_LOCK_OPEN, icons.ICON_FA_LOCK),
}


def matches(thing: Thing, query: str) -> bool:
    """Each word of the query is in its name, type, species, kind, file or group."""
    facts = [
        title(thing),
        *(getattr(thing, name, "") for name in ("species", "kind", "item", "file", "group")),
    ]
    text = " ".join(facts if isinstance(thing, Start) else [*facts, type_name(thing)]).casefold()
    return all(word in text for word in query.casefold().split())


class Outliner:
    def __init__(self, bench: Workbench, frame: Callable[[], object]) -> None:
        self.wants_focus = False
        self._bench, self._frame = bench, frame
        self._query = ""
        self._listed: tuple[Level | None, str, Sequence[int]] = (None, "", [])
        self._revealed: Selection = ()

    def draw(self) -> None:
        if self.wants_focus:
            imgui.set_keyboard_focus_here()
            self.wants_focus = False
        imgui.set_next_item_width(-1)
        hint, flags = f"{icons.ICON_FA_MAGNIFYING_GLASS} Search", imgui.InputTextFlags_.auto_select_all
        self._query = imgui.input_text_with_hint("##search", hint, self._query, flags)[1]
        level, indices, selection = self._bench.level, self._indices(), self._bench.selection
        reveal = None  # what was selected in the view scrolls into sight
        if selection != self._revealed and selection and selection[-1] in indices:
            reveal = indices.index(selection[-1])
        self._revealed, selected = selection, set(selection)
        imgui.begin_child("rows")
        for at in visible_rows(len(indices), reveal):
            imgui.push_id(indices[at])
            self._draw_row(thing_at(level, indices[at]), indices[at], indices[at] in selected)
            if at == reveal and not imgui.is_item_visible():
                imgui.set_scroll_here_y()
            imgui.pop_id()
        imgui.end_child()

    def _indices(self) -> Sequence[int]:
        level, query = self._bench.level, self._query
        if self._listed[0] is not level or self._listed[1] != query:
            everything = range(START, len(level.objects))
            found = [at for at in everything if matches(thing_at(level, at), query)] if query else everything
            self._listed = level, query, found
        return self._listed[2]

    def _draw_row(self, thing: Thing, index: int, selected: bool) -> None:
        flags = imgui.SelectableFlags_.allow_double_click | imgui.SelectableFlags_.allow_overlap
        left, top = imgui.get_cursor_screen_pos()
        edge = imgui.get_content_region_avail().x - 2 * SWITCH_WIDTH
        imgui.push_style_color(imgui.Col_.text, ink(FAINT if is_hidden(thing) else TEXT))
        group = f"  {icons.ICON_FA_LINK} {name}" if (name := getattr(thing, "group", "")) else ""
        if row("row", f"{look(thing)[0]}  {title(thing)}{group}", selected, flags, text_width=edge):
            self._click(index)
        imgui.pop_style_color()
        for at, (flag, (off, on)) in enumerate(SWITCHES.items() if index != START else ()):
            imgui.same_line(edge + at * SWITCH_WIDTH)
            is_on = getattr(thing, flag)
            if imgui.invisible_button(flag, (SWITCH_WIDTH, imgui.get_text_line_height())):
                self._bench.set_flag(flag, not is_on, self._bench.selection if selected else [index])
            tone = ink(ACCENT) if is_on else ink(FAINT, 1 if imgui.is_item_hovered() else 0.4)
            imgui.get_window_draw_list().add_text(
                (left + edge + at * SWITCH_WIDTH, top), tone, on if is_on else off
            )

    def _click(self, index: int) -> None:
        bench, io, indices = self._bench, imgui.get_io(), self._indices()
        if io.key_shift and bench.selection and bench.selection[0] in indices:
            first, last = sorted((indices.index(bench.selection[0]), indices.index(index)))
            bench.select([bench.selection[0], *indices[first : last + 1]])
        elif io.key_ctrl:
            bench.toggle(index)
        else:
            bench.select([index])
            if imgui.is_mouse_double_clicked(0):
                self._frame()
        self._revealed = bench.selection
