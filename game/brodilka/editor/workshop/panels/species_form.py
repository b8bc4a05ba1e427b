"""A form for any part of a species or a model. What the file does not itself say is faint."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.content.species.traits import DEFAULT_TRAITS, TRAITS
from brodilka.editor.edits import FieldPath, value_at
from brodilka.editor.form_fields import FormField
from brodilka.editor.panels.field_widgets import explain, label
from brodilka.editor.panels.form import Form
from brodilka.editor.workshop.bench import SpeciesBench
from brodilka.editor.workshop.changes import change
from brodilka.editor.workshop.draft import is_given
from brodilka.editor.workshop.panels.pickers import picked
from brodilka.view.panels.theme import ACCENT, tint
from brodilka.view.panels.widgets import heading, icon_button, printable

TRAIT_NAMES = {name: trait.about for name, trait in TRAITS.items()}
DEFAULTS = {("traits", name): getattr(DEFAULT_TRAITS, name) for name in DEFAULT_TRAITS.__struct_fields__}


@dataclass
class SpeciesForm(Form):
    is_own: Callable[[FieldPath], bool] = bool
    keys: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # that a table or a list may have
    decimals: int = 2

    def draw(self, field: FormField, parent: FieldPath = ()) -> None:
        path = (*parent, field.name)
        imgui.push_id(field.name)
        if field.kind in ("group", "table"):
            if heading(field.label, opened=self._starts_open(path)):
                explain(field)
                (self._group if field.kind == "group" else self._table)(field, path)
        elif field.kind == "list" and field.name in self.keys:
            self._names(field, path)
        elif field.kind == "list":
            self._list(self._fine(field), path)
        else:
            self.line(field, path)
        imgui.pop_id()

    def columns(self, fields: Iterable[FormField], parent: FieldPath) -> None:
        if imgui.begin_table("columns", 2):
            for each in fields:
                imgui.table_next_column()
                self.draw(each, parent)
            imgui.end_table()

    def line(self, field: FormField, path: FieldPath) -> None:
        unset = not self.is_own(path)
        label(field, faint=unset)
        is_required = field.default is None and not field.optional and isinstance(path[-2:][0], int)
        self._line(replace(self._fine(field), optional=not is_required), path, unset)

    def _fine(self, field: FormField) -> FormField:
        decimals = {"/s": 4, "°": 1}.get(field.unit, self.decimals)
        return replace(field, decimals=decimals, parts=tuple(map(self._fine, field.parts)))

    def _starts_open(self, path: FieldPath) -> bool:
        return self.is_own(path) or path[-1] in ("traits", "gait", "clips", "adds")

    def _group(self, field: FormField, path: FieldPath) -> None:
        is_there = value_at(self.holders[0], path) is not None
        if field.optional and (not is_there or self.is_own(path)):
            toggled, wanted = imgui.checkbox(f"It has one###has {field.name}", is_there)
            if toggled:
                self.on_change(path, {} if wanted else None)
        for part in field.parts if is_there else ():
            self.draw(part, path)

    def _table(self, field: FormField, path: FieldPath) -> None:
        (key, entry), entries = field.parts, value_at(self.holders[0], path)
        for at, name in enumerate(entries):
            imgui.push_id(at)
            if entry.kind == "group":
                imgui.align_text_to_frame_padding()
                imgui.text_colored(tint(ACCENT), printable(name).replace("_", " "))
                if self.is_own((*path, name)):
                    imgui.same_line()
                    if icon_button(icons.ICON_FA_TRASH, "Remove"):
                        self.on_change((*path, name), None)
                self._group(entry, (*path, name))
            else:
                self.line(replace(entry, name=printable(name), help=field.help), (*path, name))
            imgui.pop_id()
        known = self.keys.get(field.name) or dict.fromkeys(key.choices, "")
        options = {name: about for name, about in known.items() if name not in entries}
        opens = len(entries) < field.high and imgui.button(f"{icons.ICON_FA_PLUS} Add###add {field.name}")
        name = picked("add", opens, options, or_new="" if known else "A name, then Enter")
        if name and name not in entries:
            choices = self.choices.get((*path, name))
            self.on_change((*path, name), choices[0] if choices else entry.blank())

    def _names(self, field: FormField, path: FieldPath) -> None:
        """A list of names, as ticks."""
        names = value_at(self.holders[0], path)
        label(field, faint=not self.is_own(path))
        imgui.set_next_item_width(imgui.get_content_region_avail().x - imgui.get_frame_height() - 2)
        shown = "any" if names is None else printable(", ".join(names)).replace("##", "# #") or "none"
        if imgui.begin_combo(f"###{field.name}", shown, imgui.ComboFlags_.height_large):
            for name in dict.fromkeys([*self.keys[field.name], *(names or ())]):
                toggled, wanted = imgui.checkbox(f"###{field.name} {name}", name in (names or ()))
                imgui.same_line()
                imgui.text(printable(name))
                if toggled:
                    self.on_change(path, [it for it in names or () if it != name] + [name] * wanted)
            imgui.end_combo()
        if self.is_own(path):
            imgui.same_line(0, 2)
            if icon_button(icons.ICON_FA_XMARK, "Unset"):
                self.on_change(path, None)


def species_form(bench: SpeciesBench, **options: Any) -> SpeciesForm:
    written = bench.draft.reading.written

    def on_change(path: FieldPath, value: Any) -> None:
        bench.attempt(change, edit_name(path, value), {path: value}, gesture=path)

    options["keys"] = {"variation": TRAIT_NAMES, **options.get("keys", {})}
    options["inherited"] = DEFAULTS | options.get("inherited", {})
    return SpeciesForm([written.species], on_change, is_own=lambda path: is_given(written, path), **options)


def edit_name(path: FieldPath, value: Any) -> str:
    name = next(step for step in reversed(path) if isinstance(step, str)).replace("_", " ")
    return f"{'Unset' if value is None else 'Set'} {name}"
