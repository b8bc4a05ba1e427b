"""The dialog that leads into the workshop: a new species, a copy of any, or one of the level's own."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.content.level.files import levels_folder
from brodilka.content.level.objects import Level
from brodilka.content.species.files import bundled
from brodilka.core.errors import BadInput
from brodilka.core.files import reference_to
from brodilka.editor.document import is_bundled
from brodilka.editor.form_fields import FormField
from brodilka.editor.panels.dialogs import TEXT_WIDTH, Action, buttons, nothing
from brodilka.editor.panels.field_widgets import WIDGETS, label
from brodilka.editor.workshop.bench import own_species
from brodilka.editor.workshop.draft import Draft
from brodilka.editor.workshop.mind_edits import checked_name
from brodilka.view.panels.theme import ERROR, FAINT
from brodilka.view.panels.widgets import printable, row, say

PLAIN = "a plain grazer"
FIELD_WIDTH = 350  # pixels


class NewSpecies:
    title = "Workshop"

    def __init__(
        self,
        level: Level,
        show: Callable[[Draft], object],
        open: Callable[[Path], object],
        start: str = PLAIN,
    ) -> None:
        self._show, self._open, self._own = show, open, own_species(level)
        self._folder = levels_folder() if is_bundled(level.path) else level.path.parent
        self._files = bundled("species") | self._own
        self._name, self._start, self._is_variant, self._fault = "", start, False, ""

    def draw(self) -> Action | None:
        imgui.push_text_wrap_pos(TEXT_WIDTH)
        label(FormField("name"))
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(FIELD_WIDTH)
        changed, self._name = imgui.input_text_with_hint("##name", "of the new species", self._name)
        self._fault = "" if changed else self._fault
        field = FormField("start_from", "choice", choices=(PLAIN, *self._files))
        label(field)
        imgui.set_next_item_width(FIELD_WIDTH)
        self._start = WIDGETS["choice"](field, self._start, None)[1]
        if self._start != PLAIN:
            words = "Not a copy: write only what differs, and follow the original in the rest###variant"
            self._is_variant = imgui.checkbox(words, self._is_variant)[1]
        replaces = self._name.strip().casefold() in self._files.keys() - self._own.keys()
        note = "In this level it takes the bundled one's place." if replaces else f"It goes in {self._folder}"
        say(self._fault or note, ERROR if self._fault else FAINT)
        pressed = buttons({"Make": self._make, "Cancel": nothing})
        chosen = self._draw_own()
        imgui.pop_text_wrap_pos()
        return self._make() if pressed == self._make else pressed or chosen

    def _draw_own(self) -> Action | None:
        chosen, own = None, {name: file for name, file in self._own.items() if not is_bundled(file)}
        if own:
            imgui.separator_text("Or change one of the level's own")
        for at, (name, file) in enumerate(own.items()):
            if row(str(at), f"{icons.ICON_FA_PEN} {printable(name)}"):
                chosen = partial(self._open, file)
        return chosen

    def _make(self) -> Action | None:
        try:
            name = checked_name(self._name, [*self._own, "player", "kin"])
            if re.search(r'[\\/:*?"<>|.\0-\x1f]', name):
                raise BadInput('It names a file, so it cannot hold . \\ / : * ? " < > or |')
            if os.path.lexists(path := self._folder / f"{name}.toml"):
                raise BadInput(
                    f"{path} exists already; choose another name, or open it from the Species menu"
                )
            return partial(self._show, self._draft(path))
        except BadInput as error:
            self._fault = str(error)
            return None

    def _draft(self, path: Path) -> Draft:
        with suppress(OSError):  # it names its files from here; if the folder cannot be made, saving says so
            path.parent.mkdir(parents=True, exist_ok=True)
        if self._start == PLAIN:
            return Draft.new(path)
        original = self._files[self._start]
        if not self._is_variant:
            return Draft.copy(original, path)
        return Draft.variant(reference_to(original, path) if self._start in self._own else self._start, path)
