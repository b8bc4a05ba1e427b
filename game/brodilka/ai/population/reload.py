"""Carries a living crowd over to changed species."""

import numpy as np

from brodilka.ai.population.birth import RELOADS, dice_for, first_places
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.population.genome import adapt_genomes
from brodilka.ai.records.fields import NEVER
from brodilka.ai.records.landmarks import Landmarks
from brodilka.ai.species.compile import CompiledSpecies
from brodilka.ai.species.tables import DEATH, GONE, RESUME
from brodilka.content.species.format import EMOTIONS, emotions_of


def change_species(
    creatures: Creatures, new: CompiledSpecies, landmarks: Landmarks, seed: int, tick: int
) -> None:
    """Everyone keeps their place, genome, feelings, share of health and, if it still exists, activity."""
    old, crowd = creatures.compiled, creatures.crowd
    members = [np.flatnonzero(creatures.species_index == number) for number in range(len(old.species))]
    homes = np.column_stack([crowd.places[f"place_{axis}"][:, 0] for axis in "xyz"])
    places = {  # first, since a place that the level lacks is refused
        number: first_places(new.species[number], new.species_names[number], landmarks, homes[rows])
        for number, rows in enumerate(members)
        if len(rows) and new.species[number].places != old.species[number].places
    }
    for number, columns in places.items():
        for name, values in columns.items():
            crowd.places[name][members[number]] = values
    creatures.compiled = new
    for number, (before, after) in enumerate(zip(old.species, new.species, strict=True)):
        adapt_genomes(creatures, members[number], before, after, dice_for(seed, RELOADS, number))
        if emotions_of(before) != emotions_of(after):
            crowd.decisions["levels"][members[number], len(EMOTIONS) :] = 0
    creatures.revision += 1

    numbers = {activity: at for at, activity in enumerate(new.activities)}
    firsts = new.tables.species["first_activity"]
    renumbered = np.array([numbers.get(activity, firsts[activity[0]]) for activity in old.activities])
    crowd.decisions["activity"], crowd.decisions["causes"] = renumbered[crowd.decisions["activity"]], 0
    crowd.routes["baffled_in"] = renumbered[crowd.routes["baffled_in"]]

    deaths = new.tables.species["entries"][:, DEATH]
    resting_places = np.array([new.state_table.resting_place(int(state)) for state in deaths])
    corpse = resting_places[creatures.species_index]
    alive, playheads = creatures.alive, crowd.playheads
    crowd.bodies["gone"] |= ~alive & (corpse < 0)
    chain = new.tables.activities["chain"][crowd.decisions["activity"]]
    playheads["state"] = np.where(alive | (corpse < 0), chain, corpse)
    playheads["next_state"] = np.where(alive, RESUME, GONE)
    playheads["state_ends"] = np.where(alive, tick, NEVER)
    crowd.bodies["solid"], playheads["busy"], playheads["assaulting"] = alive, ~alive, False
