"""The tool for rules: it draws their links, and fills them in with the objects that are clicked."""

from functools import partial
from typing import NamedTuple

import numpy as np

from brodilka.core.arrays import Floats
from brodilka.editor import edits, rule_edits
from brodilka.editor.edits import FieldPath, value_at
from brodilka.editor.rule_edits import Entry
from brodilka.editor.tools.markers import Markers
from brodilka.editor.tools.tool import READOUT_OFFSET, PointerState, Tool
from brodilka.editor.viewpoint import UP, Viewpoint
from brodilka.editor.workbench import Notice, Workbench
from brodilka.view.panels.pen import Pen
from brodilka.view.panels.theme import FAINT, TEXT

CAUSE, EFFECT = "#6fc3ff", "#ffb347"
MAX_RULES_DRAWN, MAX_ENDS = 60, 12
LIFT = 3.0  # metres, of the point at which a rule's lines meet
ARC = np.linspace(0, 1, 13)[:, None]


class Blank(NamedTuple):
    """The part of a rule that the next click fills."""

    path: FieldPath  # to a condition or a deed
    field: str | None = None  # with none, it becomes the kind that suits the object
    then: "Blank | None" = None


class RuleTool(Tool):
    name = "Rules"
    help = "Click an object to go to its rule, or to start one."

    def __init__(self, bench: Workbench, view: Viewpoint, markers: Markers) -> None:
        super().__init__(bench, view)
        self.blank: Blank | None = None
        self._markers, self._chosen = markers, 0

    @property
    def chosen(self) -> int | None:
        """The rule in the panel. An undo may have taken it away."""
        count = len(self.bench.level.rules)
        return min(self._chosen, count - 1) if count else None

    def choose(self, index: int) -> None:
        self._chosen, self.blank = index, None

    def new_rule(self) -> None:
        """The next two clicks give it a cause and an effect."""
        index = len(self.bench.level.rules)
        if self.bench.edit("Add rule", rule_edits.add_rule(self.bench.level)):
            self.choose(index)
            self.blank = Blank(("rules", index, "when"), then=Blank(("rules", index, "do", 0)))

    def update(self, pointer: PointerState, pen: Pen) -> None:
        others = [at for at in range(len(self.bench.level.rules)) if at != self.chosen]
        draw_links(pen, self.bench, others, alpha=0.45)
        draw_links(pen, self.bench, [] if self.chosen is None else [self.chosen])
        entry = self._entry()
        if not pointer.over_view:
            return
        under = self._markers.thing_at(pointer.pixel, locked_too=True)
        shape = self.bench.shapes[under[0]] if under else None
        field = self.blank.field if self.blank else None
        fits = shape and rule_edits.field_for(entry or rule_edits.NEW_CONDITION, field, shape.thing)
        if shape and fits:
            self._markers.outline(pen, shape.thing, shape.corners, TEXT)
            pen.label_at(pointer.pixel + READOUT_OFFSET, edits.title(shape.thing))
        elif self.blank:
            wish = "what it acts on" if "do" in self.blank.path else "what it waits for"
            pen.label_at(pointer.pixel + READOUT_OFFSET, f"Click {wish}, or Esc", FAINT)
        if under and pointer.pressed:
            self._click(under[0], bool(fits))

    def _click(self, index: int, fits: bool) -> None:
        bench = self.bench
        if not self.blank:
            if naming := bench.words.rules_naming([index]):
                self.choose(next((at for at in naming if at > self._chosen), naming[0]))
            elif fits:
                self.new_rule()
        if blank := self.blank:
            bench.notice = Notice("")
            link = partial(rule_edits.pointed_at, bench.words, blank.path, blank.field, index)
            if bench.attempt("Link", link):
                self.blank = blank.then

    def _entry(self) -> Entry | None:
        """Forgets a blank that an undo has taken away."""
        try:
            entry = value_at(self.bench.level, self.blank.path) if self.blank else None
        except (IndexError, TypeError, AttributeError):
            entry = None
        field = self.blank.field if self.blank else None
        if entry is None or field not in (None, *rule_edits.kinds_of(entry)[entry.kind]):
            self.blank = entry = None
        return entry


def draw_links(pen: Pen, bench: Workbench, rules: list[int], alpha: float = 1) -> None:
    """Lines run from what a rule watches to its name, and arrows from there to what it acts on."""
    for index in rules[:MAX_RULES_DRAWN]:
        causes, effects = (
            bench.shapes.bounds[list(dict.fromkeys(side))[:MAX_ENDS]].mean(axis=1)
            for side in bench.words.links[index]
        )
        if not (middles := [side.mean(axis=0) for side in (causes, effects) if len(side)]):
            continue
        hub = np.mean(middles, axis=0) + UP * LIFT
        for cause in causes:
            pen.trail(_arc(cause, hub), CAUSE, 3, alpha)
        pen.dots(causes, CAUSE, 4)
        for effect in effects:
            pen.trail(arc := _arc(effect, hub), EFFECT, 3, alpha)
            pen.arrow(arc[1], arc[0], EFFECT)
        name = bench.level.rules[index].name or f"rules[{index}]"
        pen.label(hub, name[:40], TEXT if alpha == 1 else FAINT, above=True)


def _arc(end: Floats, hub: Floats) -> Floats:
    """It arrives level at the hub."""
    return end + (hub - end) * ARC + UP * (hub[1] - end[1]) * ARC * (1 - ARC)
