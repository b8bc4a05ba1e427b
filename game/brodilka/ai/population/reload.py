"""Carries a living crowd over to changed species."""

import numpy as np

from brodilka.ai.population.birth import RELOADS, dice_for
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.population.genome import adapt_genomes
from brodilka.ai.records.fields import NEVER
from brodilka.ai.species.compile import CompiledSpecies
from brodilka.ai.species.tables import DEATH, GONE, RESUME


def change_species(creatures: Creatures, new: CompiledSpecies, seed: int, tick: int) -> None:
    """Everyone keeps their place, genome, feelings, share of health and, if it still exists, activity."""
    old, crowd, creatures.compiled = creatures.compiled, creatures.crowd, new
    for number, (before, after) in enumerate(zip(old.species, new.species, strict=True)):
        rows = np.flatnonzero(creatures.species_index == number)
        adapt_genomes(creatures, rows, before, after, dice_for(seed, RELOADS, number))
    creatures.revision += 1

    numbers = {activity: at for at, activity in enumerate(new.activities)}
    firsts = new.tables.species["first_activity"]
    renumbered = np.array([numbers.get(activity, firsts[activity[0]]) for activity in old.activities])
    crowd.decisions["activity"], crowd.decisions["causes"] = renumbered[crowd.decisions["activity"]], 0

    deaths = new.tables.species["entries"][:, DEATH]
    corpse = np.array([new.state_table.resting_place(int(state)) for state in deaths])[
        creatures.species_index
    ]
    alive, playheads = creatures.alive, crowd.playheads
    crowd.bodies["gone"] |= ~alive & (corpse < 0)
    chain = new.tables.activities["chain"][crowd.decisions["activity"]]
    playheads["state"] = np.where(alive | (corpse < 0), chain, corpse)
    playheads["next_state"], playheads["state_ends"] = (
        np.where(alive, RESUME, GONE),
        np.where(alive, tick, NEVER),
    )
    crowd.bodies["solid"], playheads["busy"], playheads["assaulting"] = alive, ~alive, False
