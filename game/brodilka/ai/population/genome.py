"""A creature's parts and traits: how they are rolled from its species, and how they follow a change to it."""

from typing import Any, NamedTuple

import numpy as np

from brodilka.ai.population.creatures import Creatures
from brodilka.content.level.objects import Spawn
from brodilka.content.species.format import MAX_OWN_TRAITS, Species
from brodilka.content.species.parts import SLOTS, Part, Parts
from brodilka.content.species.traits import DEFAULT_TRAITS, TRAIT_RANGES
from brodilka.core.arrays import Floats, Ints
from brodilka.core.errors import BadInput, suggest


class Genomes(NamedTuple):
    """Columns for some rows of the tables of traits and of pins."""

    traits: dict[str, Any]
    pins: dict[str, Any]


def roll_creatures(
    species: Species, spawn: Spawn, dice: np.random.Generator
) -> tuple[dict[str, Floats], Ints]:
    """Each numeric trait as an array, and each creature's head, body and shell (-1 without parts)."""
    spreads = dice.uniform(-1, 1, (len(TRAIT_RANGES), spawn.count))
    parts = roll_parts(species, spawn.count, dice)
    for column, slot in enumerate(SLOTS):
        if (pinned := getattr(spawn, slot)) is not None:
            parts[:, column] = list(choices(species, slot)).index(pinned)
    traits = express(species, parts, spreads)
    for name, (low, high) in TRAIT_RANGES.items():
        pinned = getattr(spawn.traits, name)
        traits[name] = traits[name].clip(low, high) if pinned is None else np.full(spawn.count, float(pinned))
    return traits, parts


def roll_genomes(species: Species, spawn: Spawn, dice: np.random.Generator) -> Genomes:
    traits, parts = roll_creatures(species, spawn, dice)
    usual, widths, lows, highs = own_trait_limits(species)
    own = (
        (usual + widths * dice.uniform(-1, 1, (spawn.count, len(usual)))).clip(lows, highs)
        if species.own_traits
        else usual
    )
    is_pinned = np.zeros(MAX_OWN_TRAITS, bool)
    for name, value in spawn.own_traits:
        own[:, at := list(species.own_traits).index(name)], is_pinned[at] = value, True
    roams_anywhere = (spawn.traits.roam or usual_trait(species, "roam")) == "anywhere"
    pins = {name: True for name in (*TRAIT_RANGES, "roam") if getattr(spawn.traits, name) is not None}
    return Genomes(
        traits | {"own": own, "parts": parts, "roams_anywhere": roams_anywhere}, pins | {"own": is_pinned}
    )


def own_trait_limits(species: Species) -> Floats:
    """Four rows: the usual value, the variation, the least and the most of each trait that it declares."""
    limits = np.zeros((4, MAX_OWN_TRAITS))
    for at, trait in enumerate(species.own_traits.values()):
        limits[:, at] = trait.value, trait.variation, trait.low, trait.high
    return limits


def express(species: Species, parts: Ints, spreads: Floats | None = None) -> dict[str, Floats]:
    """The unclipped traits of creatures with these parts. A spread is -1 to 1 of the variation."""
    spreads = np.zeros((len(TRAIT_RANGES), len(parts))) if spreads is None else spreads
    traits = {
        name: usual_trait(species, name) + spread * species.variation.get(name, 0)
        for name, spread in zip(TRAIT_RANGES, spreads, strict=True)
    }
    for column, slot in enumerate(SLOTS):
        options = choices(species, slot).values()
        for name in {name for part in options for name in part.adds}:
            traits[name] += np.array([part.adds.get(name, 0) for part in options])[parts[:, column]]
    return traits


def usual_trait(species: Species, name: str) -> Any:
    own = getattr(species.traits, name)
    return getattr(DEFAULT_TRAITS, name) if own is None else own


def choices(species: Species, slot: str) -> dict[str, Part]:
    return getattr(species.parts, slot) if isinstance(species.parts, Parts) else {}


def set_trait(creatures: Creatures, row: int, name: str, value: float) -> None:
    crowd, pins, declared = creatures.crowd, creatures.tables["pins"], creatures.species_of(row).own_traits
    ranges = TRAIT_RANGES | {own: (trait.low, trait.high) for own, trait in declared.items()}
    if name not in ranges:
        raise BadInput(f'unknown numeric trait "{name}"; {suggest(name, ranges)}')
    low, high = ranges[name]
    if not low <= value <= high:
        raise BadInput(f"{name} must be from {low:g} to {high:g}, not {value:g}")
    if name in declared:
        crowd.traits["own"][row, at := list(declared).index(name)], pins["own"][row, at] = value, True
        return
    if name == "health":
        crowd.lives["health"][row] *= value / crowd.traits["health"][row]
    crowd.traits[name][row], pins[name][row] = value, True


def adapt_genomes(
    creatures: Creatures, rows: Ints, old: Species, new: Species, dice: np.random.Generator
) -> None:
    """Each keeps its parts and traits. An unpinned trait moves only by as much as the file moved it."""
    traits, pins = creatures.crowd.traits, creatures.tables["pins"]
    old_parts, parts = traits["parts"][rows], roll_parts(new, len(rows), dice)
    for column, slot in enumerate(SLOTS):
        names = list(choices(new, slot))
        renumbered = np.array([*(names.index(it) if it in names else -1 for it in choices(old, slot)), -1])
        kept = renumbered[old_parts[:, column]]
        parts[kept >= 0, column] = kept[kept >= 0]
    traits["parts"][rows] = parts

    health_left = creatures.health[rows] / traits["health"][rows]
    was, now = express(old, old_parts), express(new, parts)
    for name, (low, high) in TRAIT_RANGES.items():
        old_width, width = old.variation.get(name, 0), new.variation.get(name, 0)
        own = traits[name][rows]
        spread = (own - was[name]) / old_width if old_width else dice.uniform(-1, 1, len(rows))
        moves = ((now[name] != was[name]) | (width != old_width)) & ~pins[name][rows]
        traits[name][rows] = np.where(moves, (now[name] + spread.clip(-1, 1) * width).clip(low, high), own)
    creatures.crowd.lives["health"][rows] = health_left * traits["health"][rows]
    traits["roams_anywhere"][rows[~pins["roam"][rows]]] = usual_trait(new, "roam") == "anywhere"

    usual, widths, lows, highs = own_trait_limits(new)
    fresh = usual + widths * dice.uniform(-1, 1, (len(rows), len(usual)))
    pinned = np.zeros((len(rows), len(usual)), bool)
    for at, (name, trait) in enumerate(new.own_traits.items()):
        if name in old.own_traits:
            pinned[:, at] = pins["own"][rows, was_at := list(old.own_traits).index(name)]
            fresh[:, at] = (
                traits["own"][rows, was_at] + (trait.value - old.own_traits[name].value) * ~pinned[:, at]
            )
    traits["own"][rows], pins["own"][rows] = fresh.clip(lows, highs), pinned


def fit_bodies(creatures: Creatures, rows: Ints) -> None:
    """The fields that follow from the species, the parts and the size."""
    crowd, species, numbers = creatures.crowd, creatures.compiled.species, creatures.species_index[rows]
    for name in ("radius", "height"):
        usual = np.array([getattr(one, name) for one in species], float)
        crowd.traits[name][rows] = usual[numbers] * creatures.size[rows]
    crowd.bodies["radius"][rows] = crowd.traits["radius"][rows] * crowd.lives["growth"][rows]
    for number in np.unique(numbers).tolist():
        one, own = species[number], rows[numbers == number]
        crowd.traits["density"][own] = _summed(one, creatures.parts[own], "mass") / one.radius**3
        crowd.facts["glow"][own] = _summed(one, creatures.parts[own], "glow")
    crowd.traits["avoids_fire"][rows] = np.array([one.avoids_fire for one in species])[numbers]
    crowd.motions["compass"][rows] = np.array([one.steering == "compass" for one in species])[numbers]


def _summed(species: Species, parts: Ints, name: str) -> Floats:
    """The species' own amount, and that of each creature's parts."""
    amounts = ([*(getattr(part, name) for part in choices(species, slot).values()), 0] for slot in SLOTS)
    return getattr(species, name) + sum(map(np.take, amounts, parts.T))


def roll_parts(species: Species, count: int, dice: np.random.Generator) -> Ints:
    parts = np.full((count, len(SLOTS)), -1)
    for column, slot in enumerate(SLOTS):
        if len(weights := np.array([part.weight for part in choices(species, slot).values()], float)):
            parts[:, column] = dice.choice(len(weights), count, p=weights / weights.sum())
    return parts
