"""The forms of an emotion, an activity, a chain and a row, which the mind's page and the diagram share."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.ai.species.compile_states import INTERRUPTS
from brodilka.ai.species.extensions import ACTIONS, BUILT_IN_ACTIONS
from brodilka.content.species.format import Activity, Emotion, Row, Species, places_of
from brodilka.editor.form_fields import fields_of
from brodilka.editor.workshop import mind_edits
from brodilka.editor.workshop.bench import SpeciesBench
from brodilka.editor.workshop.draft import is_given
from brodilka.editor.workshop.panels.pickers import name_field
from brodilka.editor.workshop.panels.species_form import species_form
from brodilka.editor.workshop.species_files import given
from brodilka.editor.workshop.statements import Keys
from brodilka.view.panels.widgets import button

NAME_WIDTH = 230  # pixels
KINDS = {"emotions": "emotion", "activities": "activity", "states": "chain"}


def exists(bench: SpeciesBench, keys: Keys) -> bool:
    """An undo may have taken it away."""
    layers = bench.draft.reading.written.layers
    writer = next((layer for layer in layers if keys and given(layer.data, keys[:2]) is not None), None)
    return writer is not None and given(writer.data, keys) is not None


def remove_selected(bench: SpeciesBench) -> None:
    if exists(bench, keys := bench.selected):
        if len(keys) == 3:
            bench.attempt(mind_edits.remove_row, *keys[1:])
        else:
            bench.attempt(mind_edits.remove, keys)


def draw_selected(bench: SpeciesBench) -> None:
    keys = bench.selected
    imgui.push_id(str(hash(keys)))
    _draw_heading(bench, keys)
    if exists(bench, keys):  # it may have just been renamed or removed
        _draw_fields(bench, keys)
    imgui.pop_id()


def _draw_fields(bench: SpeciesBench, keys: Keys) -> None:
    species = bench.draft.species
    if keys[0] == "emotions":
        form = species_form(bench)
        form.columns([field for field in fields_of(Emotion).values() if field.name != "when"], keys)
    elif keys[0] == "activities":
        chains = [name for name in species.states if name not in INTERRUPTS]
        choices = {"goal": mind_edits.goals(), "chain": chains, "place": places_of(species)}
        form = species_form(
            bench,
            choices={(*keys, name): options for name, options in choices.items()},
            inherited={(*keys, "chain"): keys[1]},
            keys={"next": {name: "" for name in species.activities if name != keys[1]}},
            unset="none",
        )
        form.columns([field for field in fields_of(Activity).values() if field.name != "when"], keys)
    elif len(keys) == 3:
        choices = {
            "action": [*BUILT_IN_ACTIONS, *ACTIONS],
            "next": _targets(species),
            "place": places_of(species),
        }
        form = species_form(bench, choices={(*keys, name): it for name, it in choices.items()}, unset="none")
        form.columns(fields_of(Row).values(), keys)


def _draw_heading(bench: SpeciesBench, keys: Keys) -> None:
    is_inherited = is_given(bench.draft.reading.written, keys[:2], by_base=True)
    imgui.align_text_to_frame_padding()
    imgui.text_disabled(f"Row {keys[2]} of" if len(keys) == 3 else KINDS[str(keys[0])].capitalize())
    imgui.same_line()
    typed = name_field(str(keys[1]), NAME_WIDTH, fixed=is_inherited or keys[0] == "emotions")
    imgui.same_line()
    words = "Switch off" if is_inherited and keys[0] != "states" else "Remove"
    can_go = keys[0] != "states" or len(keys) == 3 or is_given(bench.draft.reading.written, keys)
    if button(f"{icons.ICON_FA_TRASH} {words}###remove selected", f"{words} (Delete)", enabled=can_go):
        remove_selected(bench)
    elif typed and (name := bench.attempt(mind_edits.rename, keys[:2], typed)):
        bench.selected = (keys[0], name, *keys[2:])


def _targets(species: Species) -> list[str]:
    rows = (f"{chain}.{at}" if at else chain for chain, it in species.states.items() for at in range(len(it)))
    return [*rows, "gone"]
