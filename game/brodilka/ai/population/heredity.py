"""The young: each part from one parent or the other, and their parents' traits with a little mutation."""

import numpy as np

from brodilka.ai.population.creatures import Creatures
from brodilka.ai.population.genome import Genomes, express, own_trait_limits, roll_parts
from brodilka.content.species.format import Species
from brodilka.content.species.traits import TRAIT_RANGES
from brodilka.core.arrays import Ints

NEWBORN_SIZE = 0.45  # of its full size
PART_MUTATION = 0.02  # the chance that a part is rolled afresh, so that none is lost for good
MUTATION = 0.35  # of the species' variation, as a standard deviation


def inherit(
    creatures: Creatures, species: Species, mothers: Ints, fathers: Ints, dice: np.random.Generator
) -> Genomes:
    """One for each pair. A pinned trait goes, pin and all, to half of that parent's young."""
    traits, pins, count = creatures.traits, creatures.tables["pins"], len(mothers)
    parents, each = np.stack([mothers, fathers]), np.arange(count)
    parts = np.where(dice.random((count, 3)) < 0.5, traits["parts"][mothers], traits["parts"][fathers])
    parts = np.where(dice.random((count, 3)) < PART_MUTATION, roll_parts(species, count, dice), parts)

    # What a parent has beyond its species and its parts is its own, and that is what it hands on.
    usual = express(species, np.concatenate([traits["parts"][mothers], traits["parts"][fathers], parts]))
    donors = dice.integers(2, size=(len(TRAIT_RANGES), count))
    mutations = dice.normal(0, MUTATION, donors.shape)
    values, pinned = {}, {}
    for (name, (low, high)), side, mutation in zip(TRAIT_RANGES.items(), donors, mutations, strict=True):
        width = species.variation.get(name, 0)
        donor = parents[side, each]
        expected = usual[name].reshape(3, count)
        own = (traits[name][donor] - expected[side, each] + mutation * width).clip(-width, width)
        pinned[name] = pins[name][donor]
        value = np.where(pinned[name], traits[name][donor] + mutation * width, expected[2] + own)
        values[name] = value.clip(low, high)

    _, widths, lows, highs = own_trait_limits(species)
    own = np.where(dice.random((count, len(widths))) < 0.5, traits["own"][mothers], traits["own"][fathers])
    own = (own + dice.normal(0, MUTATION, own.shape) * widths).clip(lows, highs)
    pinned |= {"own": pins["own"][mothers], "roam": pins["roam"][mothers]}
    return Genomes(
        values | {"own": own, "parts": parts, "roams_anywhere": traits["roams_anywhere"][mothers]}, pinned
    )
