"""Rolls creatures from a species: their parts, and the traits that follow."""

import numpy as np

from brodilka.content.level.objects import Spawn
from brodilka.content.species.format import Species
from brodilka.content.species.parts import SLOTS, Parts
from brodilka.content.species.traits import DEFAULT_TRAITS, TRAIT_RANGES
from brodilka.core.arrays import Floats, Ints


def roll_creatures(
    species: Species, spawn: Spawn, dice: np.random.Generator
) -> tuple[dict[str, Floats], Ints]:
    """Each numeric trait as an array, and each creature's head, body and shell (-1 without parts)."""
    traits = {}
    for name in TRAIT_RANGES:
        usual = getattr(species.traits, name)
        spread = dice.uniform(-1, 1, spawn.count) * species.variation.get(name, 0)
        traits[name] = (getattr(DEFAULT_TRAITS, name) if usual is None else usual) + spread

    chosen = np.full((spawn.count, len(SLOTS)), -1)
    for column, slot in enumerate(SLOTS if isinstance(species.parts, Parts) else ()):
        parts = getattr(species.parts, slot)
        weights = np.array([part.weight for part in parts.values()], float)
        chosen[:, column] = dice.choice(len(parts), spawn.count, p=weights / weights.sum())
        if (pinned := getattr(spawn, slot)) is not None:
            chosen[:, column] = list(parts).index(pinned)
        for name in {name for part in parts.values() for name in part.adds}:
            traits[name] += np.array([part.adds.get(name, 0) for part in parts.values()])[chosen[:, column]]

    for name, (low, high) in TRAIT_RANGES.items():
        pinned = getattr(spawn.traits, name)
        traits[name] = (
            np.clip(traits[name], low, high) if pinned is None else np.full(spawn.count, float(pinned))
        )
    return traits, chosen
