"""The pages of forms: a species' traits and body, and its relations."""

from typing import get_args

from imgui_bundle import imgui

from brodilka.content.species.format import Relation, Species
from brodilka.editor.form_fields import fields_of
from brodilka.editor.workshop.bench import SpeciesBench
from brodilka.editor.workshop.changes import change
from brodilka.editor.workshop.draft import is_given
from brodilka.editor.workshop.panels.species_form import species_form
from brodilka.view.panels.theme import FAINT
from brodilka.view.panels.widgets import button, clipped_text, printable, say

ELSEWHERE = (
    "version", "base", "model", "parts", "color", "prey", "relations", "emotions", "activities", "states",
)  # fmt: skip
ON_THE_LEFT = ("traits", "variation", "own_traits")
COLUMNS = {"is its": 120, "a predator eats it": 400, "takes it for": 540}  # pixels from the left
MEANINGS = {
    "prey": "It fills the facts prey, prey distance and carrion",
    "threat": "It fills the facts hunter, hunter distance and hunted",
    "enemy": "It fills the facts foe and enemy",
    "friend": "It fills the facts friend, friend distance and pack",
    "ignore": "It fills no fact",
}
ADVICE = (
    "A relation only fills facts. To act on one, read its fact on the Mind page: "
    'a fear with the reason "hunter" is a fear of threats.'
)


def draw_traits(bench: SpeciesBench) -> None:
    form = species_form(bench, unset="none")
    fields = [field for field in fields_of(Species).values() if field.name not in ELSEWHERE]
    fields.sort(key=lambda field: field.kind in ("group", "table"))
    for is_left, width in ((True, imgui.get_content_region_avail().x / 2), (False, 0)):
        imgui.begin_child(f"side {is_left}", (width, 0))
        for name in ON_THE_LEFT if is_left else (it.name for it in fields if it.name not in ON_THE_LEFT):
            form.draw(fields_of(Species)[name])
        imgui.end_child()
        imgui.same_line()


def draw_relations(bench: SpeciesBench) -> None:
    species, own = bench.draft.species, bench.draft.name
    say(ADVICE, FAINT)
    kin = own if own in species.relations else "kin"
    names = dict.fromkeys(["player", kin, *sorted(bench.others), *species.relations, *species.prey])
    imgui.separator()
    for heading, x in COLUMNS.items():
        imgui.set_cursor_pos_x(x)
        imgui.text_disabled(heading)
        imgui.same_line()
    imgui.new_line()
    choices, eaten, theirs = COLUMNS.values()
    for name in (it for it in names if it == kin or it != own):
        left, top = imgui.get_cursor_screen_pos()
        clipped_text((left, top + 3), printable(name), left + choices - 6)
        imgui.set_cursor_pos_x(choices)
        _draw_choices(bench, name)
        imgui.same_line(eaten)
        _draw_prey(bench, own if name == kin else name)
        if other := bench.others.get(name):
            imgui.same_line(theirs)
            imgui.text_disabled(other.relations.get(own) or "prey" * (own in other.prey))


def _draw_choices(bench: SpeciesBench, name: str) -> None:
    """A second click takes it back. A base's cannot be taken back, only changed."""
    keys, now = ("relations", name), bench.draft.species.relations.get(name)
    for relation in get_args(Relation):
        if button(f"{relation}###{name} {relation}", MEANINGS.get(relation, ""), lit=relation == now):
            inherited = "ignore" if is_given(bench.draft.reading.written, keys, by_base=True) else None
            bench.attempt(change, "Set relation", {keys: inherited if relation == now else relation})
        imgui.same_line(0, 2)


def _draw_prey(bench: SpeciesBench, name: str) -> None:
    prey = bench.draft.species.prey
    toggled, wanted = imgui.checkbox(f"###{name} eaten", name in prey)
    imgui.set_item_tooltip("Hunted when hungry by those whose predator trait is above 0, if it is no bigger")
    if toggled:
        bench.attempt(change, "Set prey", {("prey",): [it for it in prey if it != name] + [name] * wanted})
