"""The one way into the world. A level's spawns and a program's both come through here."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from brodilka.ai.population.creatures import Creatures
from brodilka.ai.population.genome import fit_bodies, give_genomes, roll_creatures
from brodilka.ai.population.placement import scatter
from brodilka.ai.population.rows import require_room, take_rows
from brodilka.ai.records.body import DICE_MODULUS
from brodilka.ai.records.fields import NEVER
from brodilka.ai.species.tables import SPAWN
from brodilka.content.level.objects import Level, Spawn
from brodilka.core.arrays import Floats, Ints
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.errors import BadInput
from brodilka.core.tables import columns
from brodilka.nav.ground import Ground

FIRST_REST = (2 * TICKS_PER_SECOND, 5 * TICKS_PER_SECOND)
FIRST_EMPTINESS = 0.35  # at most
GENOMES, HABITS, PLACES, RELOADS = range(4)  # streams of dice


class Brood(NamedTuple):
    """Creatures that have been rolled and placed, and have no rows yet."""

    spawn: Spawn
    traits: dict[str, Floats]
    parts: Ints
    positions: Floats


def spawns_of(level: Level) -> Iterator[tuple[int, Spawn, slice]]:
    """Each spawn's index among the objects, and its creatures' rows."""
    first = 0
    for index, thing in enumerate(level.objects):
        if isinstance(thing, Spawn) and thing.count:
            yield index, thing, slice(first, first + thing.count)
            first += thing.count


def plan_broods(creatures: Creatures, ground: Ground, spawns: dict[str, Spawn], seed: int) -> list[Brood]:
    """Changes nothing, so a refused spawn leaves no trace. Each key begins that spawn's errors."""
    require_room(creatures, sum(spawn.count for spawn in spawns.values()))
    broods, first_id = [], creatures.next_id
    for where, spawn in spawns.items():
        species = creatures.compiled.species[creatures.species_names.index(spawn.species)]
        traits, parts = roll_creatures(species, spawn, dice_for(seed, GENOMES, first_id))
        size, dice = traits["size"].max(), dice_for(seed, PLACES, first_id)
        try:
            positions = scatter(spawn, ground, species.height * size, species.radius * size, dice)
        except BadInput as error:
            raise BadInput(f"{where}position: {error}") from None
        broods.append(Brood(spawn, traits, parts, positions))
        first_id += spawn.count
    return broods


def give_birth(creatures: Creatures, broods: Sequence[Brood], seed: int, tick: int) -> Ints:
    """Returns their rows. The brain has yet to stand them on their spots."""
    dice = dice_for(seed, HABITS, creatures.next_id)
    born = take_rows(creatures, sum(brood.spawn.count for brood in broods))
    crowd, first = creatures.crowd, 0
    crowd.bodies["heading"][born] = dice.uniform(-180, 180, len(born))
    for spawn, traits, parts, positions in broods:
        rows, first = born[first : first + spawn.count], first + spawn.count
        give_genomes(creatures, rows, spawn, traits, parts)
        columns(crowd.bodies, "x", 3)[rows] = positions
        columns(crowd.traits, "home_x", 3)[rows] = *spawn.position[::2], spawn.radius
        crowd.traits["ambush"][rows] = spawn.ambush
        if spawn.heading is not None:
            crowd.bodies["heading"][rows] = spawn.heading
    fit_bodies(creatures, born)
    _wake(creatures, born, dice, tick)
    return born


def dice_for(seed: int, *stream: int) -> np.random.Generator:
    return np.random.default_rng([seed % 2**64, *stream])


def _wake(creatures: Creatures, rows: Ints, dice: np.random.Generator, tick: int) -> None:
    crowd, tables, count = creatures.crowd, creatures.compiled.tables, len(rows)
    crowd.motions["course"][rows] = crowd.decisions["attention"][rows] = creatures.heading[rows]
    crowd.lives["dice"][rows] = dice.integers(1, DICE_MODULUS, count)
    crowd.lives["health"][rows] = creatures.traits["health"][rows]
    crowd.routes["rest_until"][rows] = tick + dice.integers(*FIRST_REST, count)
    crowd.facts["empty"][rows] = dice.uniform(0, FIRST_EMPTINESS, count)

    species, playheads = tables.species[creatures.species_index[rows]], crowd.playheads
    crowd.decisions["activity"][rows] = species["first_activity"]
    entry = species["entries"][:, SPAWN]
    # As in Doom, the first row's action is skipped, and its length is cut at random to stagger the crowd.
    states = np.where(entry >= 0, entry, tables.activities["chain"][species["first_activity"]])
    ticks = tables.states["ticks"][states]
    playheads["state"][rows], playheads["next_state"][rows] = states, tables.states["next"][states]
    playheads["state_ends"][rows] = np.where(ticks < 0, NEVER, tick + np.ceil(dice.random(count) * ticks))
    playheads["state_began"][rows], playheads["reaction"][rows] = tick, species["reaction_time"]
