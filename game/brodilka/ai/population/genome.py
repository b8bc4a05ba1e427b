"""A creature's parts and traits: how they are rolled from its species, and how they follow a change to it."""

from typing import Any

import numpy as np

from brodilka.ai.population.creatures import Creatures
from brodilka.content.level.objects import Spawn
from brodilka.content.species.format import Species
from brodilka.content.species.parts import SLOTS, Part, Parts
from brodilka.content.species.traits import DEFAULT_TRAITS, TRAIT_RANGES
from brodilka.core.arrays import Floats, Ints


def roll_creatures(
    species: Species, spawn: Spawn, dice: np.random.Generator
) -> tuple[dict[str, Floats], Ints]:
    """Each numeric trait as an array, and each creature's head, body and shell (-1 without parts)."""
    spreads = dice.uniform(-1, 1, (len(TRAIT_RANGES), spawn.count))
    parts = _roll_parts(species, spawn.count, dice)
    for column, slot in enumerate(SLOTS):
        if (pinned := getattr(spawn, slot)) is not None:
            parts[:, column] = list(choices(species, slot)).index(pinned)
    traits = express(species, parts, spreads)
    for name, (low, high) in TRAIT_RANGES.items():
        pinned = getattr(spawn.traits, name)
        traits[name] = traits[name].clip(low, high) if pinned is None else np.full(spawn.count, float(pinned))
    return traits, parts


def express(species: Species, parts: Ints, spreads: Floats) -> dict[str, Floats]:
    """The unclipped traits of creatures with these parts. A spread is -1 to 1 of the variation."""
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


def give_genomes(
    creatures: Creatures, rows: Ints, spawn: Spawn, traits: dict[str, Floats], parts: Ints
) -> None:
    crowd, pins = creatures.crowd, creatures.tables["pins"]
    number = creatures.species_names.index(spawn.species)
    crowd.bodies["species"][rows], crowd.traits["parts"][rows] = number, parts
    for name, values in traits.items():
        crowd.traits[name][rows] = values
    for name in pins.dtype.names or ():
        if getattr(spawn.traits, name) is not None:
            pins[name][rows] = True
    roam = spawn.traits.roam or usual_trait(creatures.compiled.species[number], "roam")
    crowd.traits["roams_anywhere"][rows] = roam == "anywhere"


def set_trait(creatures: Creatures, row: int, name: str, value: float) -> None:
    crowd = creatures.crowd
    if name == "health":
        crowd.lives["health"][row] *= value / crowd.traits["health"][row]
    crowd.traits[name][row], creatures.tables["pins"][name][row] = value, True


def adapt_genomes(
    creatures: Creatures, rows: Ints, old: Species, new: Species, dice: np.random.Generator
) -> None:
    """Each keeps its parts and traits. An unpinned trait moves only by as much as the file moved it."""
    traits, pins = creatures.crowd.traits, creatures.tables["pins"]
    old_parts, parts = traits["parts"][rows], _roll_parts(new, len(rows), dice)
    for column, slot in enumerate(SLOTS):
        names = list(choices(new, slot))
        renumbered = np.array([*(names.index(it) if it in names else -1 for it in choices(old, slot)), -1])
        kept = renumbered[old_parts[:, column]]
        parts[kept >= 0, column] = kept[kept >= 0]
    traits["parts"][rows] = parts

    health_left = creatures.health[rows] / traits["health"][rows]
    no_spread = np.zeros((len(TRAIT_RANGES), len(rows)))
    was, now = express(old, old_parts, no_spread), express(new, parts, no_spread)
    for name, (low, high) in TRAIT_RANGES.items():
        old_width, width = old.variation.get(name, 0), new.variation.get(name, 0)
        own = traits[name][rows]
        spread = (own - was[name]) / old_width if old_width else dice.uniform(-1, 1, len(rows))
        moves = ((now[name] != was[name]) | (width != old_width)) & ~pins[name][rows]
        traits[name][rows] = np.where(moves, (now[name] + spread.clip(-1, 1) * width).clip(low, high), own)
    creatures.crowd.lives["health"][rows] = health_left * traits["health"][rows]
    traits["roams_anywhere"][rows[~pins["roam"][rows]]] = usual_trait(new, "roam") == "anywhere"


def fit_bodies(creatures: Creatures, rows: Ints) -> None:
    """The fields that follow from the species and the size."""
    crowd, species, numbers = creatures.crowd, creatures.compiled.species, creatures.species_index[rows]
    for name in ("radius", "height"):
        usual = np.array([getattr(one, name) for one in species], float)
        crowd.traits[name][rows] = usual[numbers] * creatures.size[rows]
    crowd.bodies["radius"][rows] = crowd.traits["radius"][rows]
    crowd.traits["avoids_fire"][rows] = np.array([one.avoids_fire for one in species])[numbers]
    crowd.motions["compass"][rows] = np.array([one.steering == "compass" for one in species])[numbers]


def _roll_parts(species: Species, count: int, dice: np.random.Generator) -> Ints:
    parts = np.full((count, len(SLOTS)), -1)
    for column, slot in enumerate(SLOTS):
        if len(weights := np.array([part.weight for part in choices(species, slot).values()], float)):
            parts[:, column] = dice.choice(len(weights), count, p=weights / weights.sum())
    return parts
