"""The list of a level's rules, and the form of the chosen one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.content.level.objects import Level
from brodilka.content.level.references import NAMED_TYPES, folded
from brodilka.content.level.rules import NEEDED, Do, Rule, When
from brodilka.editor import rule_edits
from brodilka.editor.edits import FieldPath, value_at, with_value
from brodilka.editor.form_fields import FormField, fields_of
from brodilka.editor.panels.form import Form
from brodilka.editor.rule_edits import LISTS, NEW_CONDITION, NEW_DEED, UNCHOSEN, Entry, kinds_of
from brodilka.editor.tools.linking import CAUSE, EFFECT, Blank, RuleTool
from brodilka.sim.logic.explain import describe, describe_deed
from brodilka.view.panels.theme import FAINT, ink, tint
from brodilka.view.panels.widgets import (
    icon_button,
    lit_button,
    long_tooltip,
    row,
    same_line_if_room,
    say,
    visible_rows,
)

MOST_ROWS = 5  # of the list, before it scrolls
NESTING = {"all": "All of these hold", "any": "Any of these holds", "not_": "This does not hold"}
WELCOME = (
    "A rule waits for something, and then acts. Click a zone, a lever or a plate in the view, "
    "and then the door that it is to open."
)


def summary(rule: Rule) -> str:
    return rule.name or f"{describe_deed(rule.do[0])} when {_phrase(rule.when)}"


def _phrase(when: When) -> str:
    if when.not_:
        return f"not {_phrase(when.not_)}"
    return (" and " if when.all else " or ").join(map(_phrase, when.inner)) or describe(when)


class RulePanel:
    """Edits wait until all is drawn, since one may take away what is still to be drawn."""

    def __init__(self, tool: RuleTool) -> None:
        self._tool, self._bench = tool, tool.bench
        self._pending: list[Callable[[], object]] = []

    def draw(self) -> None:
        self._draw_list()
        if (index := self._tool.chosen) is None:
            say(WELCOME, FAINT)
        else:
            imgui.push_id(str(hash((id(self._bench.document), index))))
            self._draw_rule(("rules", index), self._bench.level.rules[index])
            imgui.pop_id()
        for edit in self._pending:
            edit()
        self._pending.clear()

    def _draw_list(self) -> None:
        tool, rules = self._tool, self._bench.level.rules
        if imgui.button(f"{icons.ICON_FA_PLUS} New rule###New rule"):
            self._pending.append(tool.new_rule)
        if (at := tool.chosen) is None:
            return
        before, after = rules[:at], rules[at + 1 :]
        orders = [
            (icons.ICON_FA_CLONE, "Duplicate rule", (*before, rules[at], *rules[at:]), at + 1),
            (icons.ICON_FA_ARROW_UP, "Act earlier", (*before[:-1], rules[at], *before[-1:], *after), at - 1),
            (icons.ICON_FA_ARROW_DOWN, "Act later", (*before, *after[:1], rules[at], *after[1:]), at + 1),
            (icons.ICON_FA_TRASH, "Delete rule", before + after, at),
        ]
        for icon, name, order, chosen in orders:
            imgui.same_line()
            if icon_button(icon, name):
                self._put(name, ("rules",), order)
                self._pending.append(partial(tool.choose, max(chosen, 0)))
        height = min(len(rules), MOST_ROWS) * imgui.get_text_line_height_with_spacing() + 4
        imgui.begin_child("rules", (0, height), imgui.ChildFlags_.frame_style)
        for index in visible_rows(len(rules)):
            if row(str(index), f"{index}  {(words := summary(rules[index]))}", index == at):
                self._pending.append(partial(tool.choose, index))
            long_tooltip(f"rules[{index}]: {words}")
        imgui.end_child()

    def _draw_rule(self, path: FieldPath, rule: Rule) -> None:
        for name in "name", "repeat":
            Form([self._bench.level], self._set).draw(fields_of(Rule)[name], path)
        _title("When", CAUSE)
        self._draw_entry((*path, "when"), rule.when)
        if rule.when.kind not in LISTS:
            for word, kind in ("And", "all"), ("Or", "any"):
                if imgui.button(f"{icons.ICON_FA_PLUS} {word}…###{word}"):
                    self._edit("Add condition", partial(rule_edits.joined, self._bench.level, path, kind))
                    self._arm(Blank((*path, "when", kind, 1)))
                imgui.same_line()
            imgui.new_line()
        _title("Do", EFFECT)
        self._draw_entries((*path, "do"), NEW_DEED, "deed")

    def _draw_entries(self, path: FieldPath, new: Entry, noun: str) -> None:
        entries = value_at(self._bench.level, path)
        for at, entry in enumerate(entries):
            self._draw_entry((*path, at), entry)
        if imgui.button(f"{icons.ICON_FA_PLUS} Add a {noun}###{_key(path)}.add"):
            self._put(f"Add {noun}", path, (*entries, new))
            self._arm(Blank((*path, len(entries))))

    def _draw_entry(self, path: FieldPath, entry: Entry) -> None:
        imgui.push_id(_key(path))
        kind, inner = entry.kind, getattr(entry, "inner", ())
        self._draw_kinds(path, entry, buttons=1 if inner else 2)
        if not inner:
            self._draw_crosshair(Blank(path))
        imgui.same_line(0, 2)
        if icon_button(icons.ICON_FA_XMARK, "Remove"):
            self._edit("Remove from rule", partial(rule_edits.without, self._bench.level, path))
            self._arm(None)
        with _indented(EFFECT if isinstance(entry, Do) else CAUSE):
            if kind in LISTS:
                self._draw_entries((*path, kind), NEW_CONDITION, "condition")
            elif inner:
                self._draw_entry((*path, kind), inner[0])
            else:
                self._draw_fields(path, entry)
        imgui.pop_id()

    def _draw_kinds(self, path: FieldPath, entry: Entry, buttons: int) -> None:
        fields = fields_of(type(entry))
        texts = {kind: fields[kind].help or NESTING[kind] for kind in kinds_of(entry)}
        imgui.set_next_item_width(
            imgui.get_content_region_avail().x - buttons * (imgui.get_frame_height() + 2)
        )
        if imgui.begin_combo(f"###{_key(path)}.kind", texts[entry.kind], imgui.ComboFlags_.height_largest):
            for kind, text in texts.items():
                imgui.dummy((imgui.calc_text_size(text).x, 0))  # a row has no width of its own
                imgui.same_line(imgui.get_style().window_padding.x)
                if row(kind, text, kind == entry.kind):
                    self._change_kind(path, entry, kind)
            imgui.end_combo()

    def _change_kind(self, path: FieldPath, entry: Entry, kind: str) -> None:
        level, words = self._bench.level, self._bench.words
        self._edit("Change rule", lambda: with_value(level, path, rule_edits.as_kind(entry, kind, words)))
        unnamed = kind in NAMED_TYPES and rule_edits.starting_value(kind, entry, words) == UNCHOSEN
        self._arm(Blank(path) if unnamed else None)

    def _draw_fields(self, path: FieldPath, entry: Entry) -> None:
        fields, kind, words = fields_of(type(entry)), entry.kind, self._bench.words
        given = [name for name in (kind, *kinds_of(entry)[kind]) if getattr(entry, name) is not None]
        for field in (fields[name] for name in given if fields[name].kind != "flag"):
            choices = words.choices(field.name, entry)
            form = Form(
                [self._bench.level], self._set, {(*path, field.name): choices} if choices is not None else {}
            )
            can_point = field.name != kind and field.name in NAMED_TYPES
            form.margin = (imgui.get_frame_height() + 2) * can_point
            form.draw(replace(field, optional=field.name not in (kind, NEEDED.get(kind))), path)
            if can_point:
                self._draw_crosshair(Blank(path, field.name))
        self._offer(path, entry, [fields[name] for name in kinds_of(entry)[kind] if name not in given])

    def _offer(self, path: FieldPath, entry: Entry, fields: list[FormField]) -> None:
        for at, field in enumerate(fields):
            text = f"+ {field.label.lower()}"
            if at:
                same_line_if_room(text, 12)
            imgui.push_style_color(imgui.Col_.text, ink(FAINT))
            if imgui.small_button(f"{text}###{_key(path)}+{field.name}"):
                value = rule_edits.starting_value(field.name, entry, self._bench.words)
                self._put(f"Set {field.label.lower()}", (*path, field.name), value)
                self._arm(
                    Blank(path, field.name) if value == UNCHOSEN and field.name in NAMED_TYPES else None
                )
            imgui.pop_style_color()
            if field.help:
                imgui.set_item_tooltip(field.help)

    def _draw_crosshair(self, blank: Blank) -> None:
        armed = self._tool.blank is not None and self._tool.blank[:2] == blank[:2]
        imgui.same_line(0, 2)
        imgui.push_id(blank.field or "")
        with lit_button(armed):
            if icon_button(icons.ICON_FA_CROSSHAIRS, "Click an object in the view"):
                self._arm(None if armed else blank)
        imgui.pop_id()

    def _set(self, path: FieldPath, value: Any) -> None:
        is_flag = path[-1] in ("set", *rule_edits.FLAG_READERS) and value is not None
        if is_flag and not (value := folded(value)):
            return  # the flag's name is being retyped
        self._put("Change rule", path, value, gesture=path)
        self._arm(None)

    def _put(self, name: str, path: FieldPath, value: Any, gesture: FieldPath | None = None) -> None:
        self._edit(name, lambda: with_value(self._bench.level, path, value), gesture)

    def _edit(self, name: str, make: Callable[[], Level], gesture: FieldPath | None = None) -> None:
        self._pending.append(partial(self._bench.attempt, name, make, gesture))

    def _arm(self, blank: Blank | None) -> None:
        self._pending.append(partial(setattr, self._tool, "blank", blank))


def _key(path: FieldPath) -> str:
    return ".".join(map(str, path))


def _title(text: str, color: str) -> None:
    imgui.push_style_color(imgui.Col_.text, tint(color))
    imgui.separator_text(text)
    imgui.pop_style_color()


@contextmanager
def _indented(color: str) -> Iterator[None]:
    """With a line down its side. It is a group, so that labels line up from its own edge."""
    imgui.indent()
    imgui.begin_group()
    yield
    imgui.end_group()
    (left, top), bottom = imgui.get_item_rect_min(), imgui.get_item_rect_max().y
    imgui.get_window_draw_list().add_line((left - 7, top), (left - 7, bottom), ink(color, 0.6), 2)
    imgui.unindent()
