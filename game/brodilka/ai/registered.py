"""Asks a program's own senses and goals about the creatures that think in this tick."""

from typing import Any

import numpy as np

from brodilka.ai.population.creatures import Creatures
from brodilka.ai.records.glance import Glance
from brodilka.ai.records.turns import slot_of
from brodilka.content.level.objects import MAX_COORDINATE
from brodilka.core.arrays import Ints
from brodilka.core.errors import BadInput
from brodilka.core.tables import Table


def ask_senses(world: Any, creatures: Creatures, thinkers: Ints) -> None:
    compiled = creatures.compiled
    for name, users in compiled.sense_users.items():
        rows = thinkers[np.isin(creatures.species_index[thinkers], list(users))]
        if len(rows):
            values = np.asarray(compiled.senses[name](world, rows), float)
            if not np.isfinite(values).all():
                raise ValueError(f'the sense "{name}" gave a value that is not a finite number')
            creatures.crowd.facts["custom"][rows, list(compiled.sense_users).index(name)] = values


def ask_goals(world: Any, creatures: Creatures, thinkers: Ints, glances: Table[Glance]) -> None:
    """Each is asked about those whose activity has it. One that begins it now waits a thought."""
    compiled = creatures.compiled
    goals = compiled.tables.activities["goal"][creatures.crowd.decisions["activity"][thinkers]]
    glances["sent_by"] = -1
    for number, name in compiled.goals_used.items():
        if not len(rows := thinkers[goals == number]):
            continue
        given = compiled.goals[name](world, rows.copy())
        try:
            points = np.asarray(given, float)
        except (TypeError, ValueError):
            points = np.empty(0)
        if points.shape not in ((3,), (len(rows), 3)):
            raise BadInput(
                f'the goal "{name}" must return one (x, y, z), or one for each row, not {given!r:.80}'
            )
        if (np.abs(points) > MAX_COORDINATE).any():
            raise BadInput(f'the goal "{name}" gave a point more than {MAX_COORDINATE:,} m from the origin')
        slots = slot_of(rows)
        glances["sent_to"][slots] = points
        glances["sent_by"][slots] = np.where(np.isnan(points).any(axis=-1), -1, number)
