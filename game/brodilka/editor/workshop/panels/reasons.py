"""The reasons of an emotion or an activity: each a product of curves, with the facts that they read."""

import math
from typing import Any

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.ai.explain import Explanation
from brodilka.content.species.format import Curve
from brodilka.editor.form_fields import FormField
from brodilka.editor.panels.field_widgets import WIDGETS
from brodilka.editor.workshop import mind_edits
from brodilka.editor.workshop.bench import SpeciesBench
from brodilka.editor.workshop.changes import change
from brodilka.editor.workshop.curves import height_of, input_of, values_for
from brodilka.editor.workshop.draft import is_given
from brodilka.editor.workshop.mind_edits import SWITCHED_OFF, facts_of, weights_of
from brodilka.editor.workshop.panels.curve_graph import CurveGraphs
from brodilka.editor.workshop.panels.pickers import name_field, picked
from brodilka.editor.workshop.statements import Keys
from brodilka.view.panels.charts import bar
from brodilka.view.panels.theme import FAINT, GOOD
from brodilka.view.panels.widgets import button, icon_button, printable, say

NAME_WIDTH, WEIGHT_WIDTH, SIDE_WIDTH = 230, 52, 236  # pixels
NUMBER = FormField("", "number", low=-100_000, high=100_000)
FLOOR = FormField("", "number", low=0, high=1)


class Reasons:
    def __init__(self, bench: SpeciesBench) -> None:
        self._bench, self._graphs = bench, CurveGraphs()
        self._facts = facts_of(bench.draft.species)
        self._meanings: dict[str, str] = {}

    def draw(self, owner: Keys, color: str, explanation: Explanation | None) -> None:
        species = self._bench.draft.species
        self._facts = facts_of(species)
        self._meanings = {name: fact.about for name, fact in self._facts.items()}
        values = values_for(owner, explanation) if explanation else None
        reasons = mind_edits.reasons_of(species, owner)
        imgui.separator_text("Reasons: each is the product of its curves, and the strongest counts")
        for at, (name, curves) in enumerate(reasons.items()):
            imgui.push_id(at)
            self._draw_reason((*owner, "when", name), curves, color, values)
            imgui.pop_id()
        if not reasons:
            say(f"With none, it {'is never felt' if owner[0] == 'emotions' else 'always applies'}.", FAINT)
        opens = imgui.button(f"{icons.ICON_FA_PLUS} Reason###add reason")
        if fact := picked("reason", opens, self._meanings):
            self._bench.attempt(mind_edits.add_reason, owner, fact)

    def _draw_reason(
        self, keys: Keys, curves: tuple[Curve, ...], color: str, values: dict[str, float] | None
    ) -> None:
        bench, written = self._bench, self._bench.draft.reading.written
        is_inherited, name = is_given(written, keys, by_base=True), str(keys[-1])
        is_off = is_inherited and curves == SWITCHED_OFF
        if typed := name_field(name, NAME_WIDTH, fixed=is_inherited):
            bench.attempt(mind_edits.rename, keys, typed)
        imgui.same_line()
        if not is_off:
            opens = button(f"{icons.ICON_FA_PLUS} Curve###{name} add curve", "Multiply it by another curve")
            if fact := picked("curve", opens, self._meanings):
                self._set(
                    "Add curve", {(*keys, len(curves)): mind_edits.new_curve(bench.draft.species, fact)}
                )
            imgui.same_line(0, 2)
            if icon_button(icons.ICON_FA_TRASH, "Switch off" if is_inherited else "Remove the reason"):
                bench.attempt(mind_edits.remove, keys)
            imgui.same_line(0, 2)
        if is_inherited and is_given(written, keys):
            if icon_button(icons.ICON_FA_ROTATE_LEFT, "As its base has it"):
                self._set("Revert reason", {keys: None})
            imgui.same_line(0, 2)
        if values and not is_off:
            strength = math.prod(float(height_of(curve, input_of(curve, values))) for curve in curves)
            bar("now", strength, f"{strength:.2f}", GOOD)
        else:
            imgui.text_disabled("switched off" * is_off)
        for at, curve in enumerate(() if is_off else curves):
            imgui.push_id(at)
            self._draw_curve((*keys, at), curve, color, values, len(curves) == 1)
            imgui.pop_id()
        imgui.separator()

    def _draw_curve(
        self, keys: Keys, curve: Curve, color: str, values: dict[str, float] | None, is_only: bool
    ) -> None:
        key, now = f"{keys[-2]}.{keys[-1]}", input_of(curve, values) if values else None
        imgui.begin_group()
        width = max(imgui.get_content_region_avail().x - SIDE_WIDTH - 6, 80)
        dragged = self._graphs.draw(key, curve, self._facts, now, color, width)
        imgui.end_group()
        imgui.same_line()
        imgui.begin_group()
        self._draw_terms(keys, curve, key)
        numbers = ("from", NUMBER, curve.start), ("to", NUMBER, curve.to), ("floor", FLOOR, curve.floor)
        for name, field, value in numbers:
            if (typed := _number(name, field, value, (SIDE_WIDTH - 4) / 3, f"{name} {value:g}")) is not None:
                dragged[name] = typed
            imgui.same_line(0, 2)
        imgui.new_line()
        if button(f"{icons.ICON_FA_RIGHT_LEFT} Flip###{key} flip", "Fall where it rises"):
            self._set("Flip curve", {(*keys, "from"): curve.to, (*keys, "to"): curve.start})
        imgui.same_line(0, 2)
        opens = button(f"{icons.ICON_FA_PLUS} Fact###{key} add fact", "Read a weighted sum of facts")
        if fact := picked("term", opens, self._meanings):
            self._set_terms(keys, weights_of(curve) | {fact: weights_of(curve).get(fact, 1)})
        if not is_only:
            imgui.same_line(0, 2)
            if button(f"{icons.ICON_FA_TRASH}###{key} remove", "Remove the curve"):
                self._set("Remove curve", {keys: None})
        imgui.end_group()
        if dragged:
            self._set("Shape curve", {(*keys, name): value for name, value in dragged.items()}, keys)

    def _draw_terms(self, keys: Keys, curve: Curve, key: str) -> None:
        weights = weights_of(curve)
        is_sum = not isinstance(curve.of, str)
        for at, (name, weight) in enumerate(weights.items()):
            imgui.push_id(at)
            if is_sum:
                if (typed := _number("weight", NUMBER, weight, WEIGHT_WIDTH, f"{weight:g} ×")) is not None:
                    self._set("Set weight", {(*keys, "of", name): typed}, (keys, name))
                imgui.same_line(0, 2)
            width = SIDE_WIDTH - is_sum * (WEIGHT_WIDTH + imgui.get_frame_height() + 4)
            shown = printable(name).replace("_", " ").replace("#", "")
            opens = imgui.button(f"{shown}###{key} fact {at}", (width, 0))
            imgui.set_item_tooltip(self._meanings.get(name, "An unknown fact"))
            if (fact := picked("fact", opens, self._meanings)) and fact not in weights:
                if is_sum:
                    self._set_terms(keys, {fact if it == name else it: by for it, by in weights.items()})
                else:
                    self._set("Choose fact", {keys: mind_edits.new_curve(self._bench.draft.species, fact)})
            if len(weights) > 1:
                imgui.same_line(0, 2)
                if icon_button(icons.ICON_FA_XMARK, "Leave it out"):
                    self._set_terms(keys, {it: by for it, by in weights.items() if it != name})
            imgui.pop_id()

    def _set_terms(self, keys: Keys, weights: dict[str, float]) -> None:
        is_plain = list(weights.values()) == [1]
        self._set("Choose facts", {(*keys, "of"): next(iter(weights)) if is_plain else weights})

    def _set(self, name: str, values: dict[Keys, Any], gesture: Any = None) -> None:
        self._bench.attempt(change, name, values, gesture)


def _number(key: str, field: FormField, value: float, width: float, shown: str) -> float | None:
    """The words give way to the number while it is typed or dragged."""
    imgui.push_id(key)
    imgui.set_next_item_width(width)
    changed, value = WIDGETS["number"](field, value, shown.replace(f"{value:g}", "%.6g"))
    imgui.pop_id()
    return value if changed else None
