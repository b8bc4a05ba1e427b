"""Draws a widget for any field of the schema, for one object or several at once."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from operator import attrgetter, itemgetter, ne
from typing import Any

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.editor.edits import FieldPath, value_at
from brodilka.editor.form_fields import FormField
from brodilka.editor.panels.field_widgets import WIDGETS, explain, label
from brodilka.view.panels.theme import ACCENT, AXIS_COLORS, FAINT, ink
from brodilka.view.panels.widgets import heading, icon_button, visible_rows

MIXED = "(mixed)"


@dataclass
class Form:
    holders: Sequence[Any]
    on_change: Callable[[FieldPath, Any], None]
    choices: Mapping[FieldPath, Sequence[str]] = field(default_factory=dict)  # for text that names something
    inherited: Mapping[FieldPath, Any] = field(default_factory=dict)  # shown faintly where a field is None
    unset: str = "default"  # shown where it inherits nothing
    margin: float = 0  # pixels left free after each line

    def draw(self, field: FormField, parent: FieldPath = ()) -> None:
        path = (*parent, field.name)
        imgui.push_id(field.name)
        if field.kind == "group":
            opened = heading(field.label)
            explain(field)
            for part in field.parts if opened else ():
                self.draw(part, path)
        elif field.kind == "list":
            self._list(field, path)
        else:
            unset = all(value_at(holder, path) is None for holder in self.holders)
            label(field, faint=unset)
            self._line(field, path, unset)
        imgui.pop_id()

    def _line(self, field: FormField, path: FieldPath, unset: bool) -> None:
        """An optional field is faint until it is set, and then has a button that unsets it."""
        width = imgui.get_content_region_avail().x - (imgui.get_frame_height() + 2 if field.optional else 0)
        width -= self.margin
        if unset:  # not by alpha, which would make its drop-down list see-through
            imgui.push_style_color(imgui.Col_.text, ink(FAINT, 0.8))
            imgui.push_style_color(imgui.Col_.slider_grab, ink(ACCENT, 0.25))
        self.widget(field, path, width)
        imgui.pop_style_color(2 * unset)
        if field.optional and not unset:
            imgui.same_line(0, 2)
            if icon_button(icons.ICON_FA_XMARK, "Unset"):
                self.on_change(path, None)

    def widget(self, field: FormField, path: FieldPath, width: float) -> None:
        if field.kind == "row":
            for at, part in enumerate(field.parts):
                if at:
                    imgui.same_line(0, 2)
                imgui.push_id(at)
                self.widget(part, (*path, at), (width + 2) / len(field.parts) - 2)
                imgui.pop_id()
                if isinstance(path[-1], str):  # a vector, not a list's entry
                    (left, top), bottom = imgui.get_item_rect_min(), imgui.get_item_rect_max().y
                    color = AXIS_COLORS[at if len(field.parts) == 3 else 2 * at]
                    imgui.get_window_draw_list().add_rect_filled(
                        (left, top + 2), (left + 2, bottom - 2), ink(color)
                    )
            return
        value = value_at(self.holders[0], path)
        instead = MIXED if self._is_mixed(path) else None
        if value is None:
            value = self.inherited.get(path)
            instead = instead or (self.unset if value is None else None)
            value = field.blank() if value is None else value
        imgui.set_next_item_width(width)
        if path in self.choices:
            field = replace(field, kind="choice", choices=tuple(self.choices[path]))
        changed, value = WIDGETS[field.kind](field, value, instead)
        # Typing the first object's own number changes nothing for ImGui, but is meant for all.
        entered = instead and imgui.is_item_deactivated() and imgui.is_key_pressed(imgui.Key.enter)
        if changed or (entered and field.kind in ("whole", "number")):
            self.on_change(path, value)

    def _is_mixed(self, path: FieldPath) -> bool:
        """In C's loops, as there may be thousands of holders."""
        values: Iterator[Any] = iter(self.holders)
        for step in path if len(self.holders) > 1 else ():
            values = map(itemgetter(step) if isinstance(step, int) else attrgetter(step), values)
        return any(map(partial(ne, next(values)), values))

    def _list(self, field: FormField, path: FieldPath) -> None:
        entries, entry = value_at(self.holders[0], path), field.parts[0]
        if len(self.holders) > 1:
            return
        if entry.kind == "list":  # a table of numbers is for brushes, not for typing
            label(field, faint=not entries)
            imgui.text(f"{len(entries)} × {len(entries[0])}" if entries else "none")
            if entries:
                imgui.same_line()
                if imgui.button("Clear"):
                    self.on_change(path, ())
            return
        opened = heading(f"{field.label} ({len(entries)})###{field.name}", opened=False)
        explain(field)
        if not opened:
            return
        is_tall = entry.kind == "group"
        for at in range(len(entries)) if is_tall else visible_rows(len(entries)):
            imgui.push_id(at)
            width = imgui.get_content_region_avail().x - imgui.get_frame_height() - 2
            if is_tall:
                imgui.begin_group()
                for part in entry.parts:
                    replace(self, margin=imgui.get_frame_height() + 2).draw(part, (*path, at))
                imgui.spacing()
                imgui.end_group()
            else:
                self.widget(entry, (*path, at), width)
            imgui.same_line(0, 2)
            if icon_button(icons.ICON_FA_XMARK, "Remove"):
                self.on_change(path, (*entries[:at], *entries[at + 1 :]))
            imgui.pop_id()
        if imgui.button(f"{icons.ICON_FA_PLUS} Add"):
            self.on_change(path, (*entries, entry.blank()))
