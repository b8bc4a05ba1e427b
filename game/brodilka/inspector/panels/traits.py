"""A creature's parts, and a slider for each of its traits."""

from imgui_bundle import imgui

from brodilka.content.species.traits import TRAIT_RANGES, TRAITS
from brodilka.inspector.playback import Playback, clock
from brodilka.inspector.subject import Subject
from brodilka.sim.edits import SetTrait
from brodilka.view.panels.theme import ACCENT, FAINT, TEXT, tint
from brodilka.view.panels.widgets import printable, say

LABEL_WIDTH = 108  # pixels
WIDE_RANGE = 100  # a slider that reaches this far is logarithmic, but for the angle's


def draw_traits(subject: Subject, playback: Playback) -> None:
    explanation, creatures = subject.explanation, subject.world.creatures
    if explanation.parts:
        say(", ".join(f"{name} {slot}" for slot, name in explanation.parts.items()).replace("_", " "))
    roam = "anywhere" if creatures.traits["roams_anywhere"][subject.row] else "only where it can see"
    say(f"Health {max(creatures.health[subject.row], 0):.0f}. It roams {roam}.", FAINT)
    if subject.world.kit.level.life_cycle:
        generation = creatures.generation[subject.row]
        age = subject.world.tick - creatures.column("born_at")[subject.row]
        strength = creatures.facts["strength"][subject.row]
        say(f"Generation {generation}, {clock(age)} old, at {strength:.0%} strength.", FAINT)
    if not playback.is_live:
        say("In the past a change waits in the timeline, to be compared.", ACCENT)
    held = {
        change.name: change.value
        for change in playback.changes
        if isinstance(change, SetTrait) and change.id == subject.id
    }
    own = creatures.species_of(subject.row).own_traits
    for name, (low, high) in ({name: (it.low, it.high) for name, it in own.items()} | TRAIT_RANGES).items():
        about, unit = (
            ("Its species' own trait", "") if name in own else (TRAITS[name].about, TRAITS[name].unit)
        )
        imgui.align_text_to_frame_padding()
        imgui.text_colored(tint(ACCENT if name in held else TEXT), printable(name.replace("_", " ")))
        imgui.set_item_tooltip(f"{about}\nDrag the slider, or Ctrl+click it to type")
        imgui.same_line(LABEL_WIDTH)
        imgui.set_next_item_width(-1)
        flags = imgui.SliderFlags_.always_clamp.value
        if high >= WIDE_RANGE and unit != "°":
            flags |= imgui.SliderFlags_.logarithmic.value
        shown = held.get(name, explanation.traits[name])
        moved, value = imgui.slider_float(f"##{name}", shown, low, high, f"%.2f {unit}", flags)
        if moved:  # ImGui's 32-bit ends can lie just outside the range
            playback.change(SetTrait(subject.id, name, min(max(round(value, 2), low), high)))
