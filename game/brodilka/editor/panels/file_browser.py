"""The dialog that picks a file to read, or a name to write."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.content.level.files import levels_folder
from brodilka.core.files import LEVELS
from brodilka.editor.panels.dialogs import Action, buttons, nothing
from brodilka.view.panels.theme import ERROR, tint
from brodilka.view.panels.widgets import icon_button, printable, row, visible_rows

WIDTH, PLACES_WIDTH, LIST_HEIGHT = 620, 150, 280  # pixels


class FileBrowser:
    """With a `name` it chooses where to write. The name field also takes a whole path.

    With no `suffixes` it names a new folder, or one that `is_choice` accepts.
    """

    def __init__(
        self,
        title: str,
        suffixes: tuple[str, ...],
        folder: Path,
        on_choose: Callable[[Path], object],
        name: str | None = None,
        options: Action = nothing,
        is_choice: Callable[[Path], object] = lambda folder: False,
    ) -> None:
        self.title, self._is_choice = title, is_choice
        self._suffixes, self._on_choose, self._options = suffixes, on_choose, options
        self._saving, self._name = name is not None, name or ""
        self._places = {"My levels": levels_folder(), "Home": Path.home(), "Current folder": Path.cwd()}
        self._places |= {} if self._saving else {"Bundled levels": LEVELS}
        self._clicked, self._wants_focus = "", True
        self._enter(folder)

    def draw(self) -> Action | None:
        if icon_button(icons.ICON_FA_ARROW_UP, "The folder above"):
            self._enter(self._folder.parent)
        imgui.same_line()
        imgui.push_text_wrap_pos(WIDTH)
        imgui.text(printable(self._folder))
        imgui.begin_child("places", (PLACES_WIDTH, LIST_HEIGHT))
        for place, folder in self._places.items():
            if imgui.selectable(place, folder == self._folder)[0]:
                self._enter(folder)
        imgui.end_child()
        imgui.same_line()
        opened = self._draw_entries()
        if self._wants_focus:
            imgui.set_keyboard_focus_here()
            self._wants_focus = False
        imgui.set_next_item_width(WIDTH)
        hint = f"A name or a path ({' '.join(self._suffixes) or 'a folder'})"
        select_all = imgui.InputTextFlags_.auto_select_all
        changed, typed = imgui.input_text_with_hint("##name", hint, printable(self._name), select_all)
        if changed:
            self._name, self._fault = typed, ""
        self._options()
        if self._fault:
            imgui.text_colored(tint(ERROR), printable(self._fault))
        imgui.pop_text_wrap_pos()
        pressed = buttons({"Save" if self._saving else "Open": self._accept, "Cancel": nothing})
        return self._accept() if opened or pressed == self._accept else pressed

    def _draw_entries(self) -> bool:
        """Whether one was double-clicked."""
        opened = False
        imgui.begin_child("entries", (WIDTH - PLACES_WIDTH - 6, LIST_HEIGHT), imgui.ChildFlags_.frame_style)
        for at in visible_rows(len(self._entries)):
            is_file, name = self._entries[at]
            text = f"{icons.ICON_FA_FILE if is_file else icons.ICON_FA_FOLDER}  {name}"
            if row(str(at), text, name == self._clicked, imgui.SelectableFlags_.allow_double_click):
                self._clicked, self._name = name, name if is_file or not self._saving else self._name
                opened = imgui.is_mouse_double_clicked(0)
        imgui.end_child()
        if opened and (self._folder / self._clicked).is_dir():
            self._name = self._name if self._saving else ""
            self._enter(self._folder / self._clicked)
            return False
        return opened

    def _accept(self) -> Action | None:
        path = self._folder / os.path.expanduser(self._name.strip())  # noqa: PTH111  Path's raises on "~draft"
        self._wants_focus = True
        if not self._name.strip():
            self._fault = "Give a name"
        elif self._is_choice(path):
            return partial(self._on_choose, path)
        elif os.path.isdir(path):  # noqa: PTH112  Path's raises on a name that is too long
            self._name = ""
            self._enter(path)
        else:
            if path.suffix.casefold() not in self._suffixes and (self._saving or not os.path.lexists(path)):
                path = path.with_name(path.name + "".join(self._suffixes[:1]))
            if self._saving or os.path.lexists(path):
                return partial(self._on_choose, path)
            self._fault = f"There is no {path}"
        return None

    def _enter(self, folder: Path) -> None:
        self._folder, self._fault, self._clicked, self._wants_focus = folder.resolve(), "", "", True
        self._entries: list[tuple[bool, str]] = []
        try:
            with os.scandir(folder) as entries:
                found = [
                    (not entry.is_dir(), entry.name) for entry in entries if not entry.name.startswith(".")
                ]
        except OSError as error:
            self._fault = "" if isinstance(error, FileNotFoundError) else f"{folder}: {error.strerror}"
        else:
            wanted = (it for it in found if not it[0] or it[1].casefold().endswith(self._suffixes))
            self._entries = sorted(wanted, key=lambda entry: (entry[0], entry[1].casefold()))
