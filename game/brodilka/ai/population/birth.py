"""The one way into the world. A level's spawns and a program's both come through here."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from brodilka.ai.population.creatures import Creatures
from brodilka.ai.population.genome import Genomes, fit_bodies, roll_genomes
from brodilka.ai.population.heredity import NEWBORN_SIZE, inherit
from brodilka.ai.population.placement import scatter
from brodilka.ai.population.rows import require_room, room_left, take_rows
from brodilka.ai.records.body import DICE_MODULUS
from brodilka.ai.records.fields import NEVER, NOBODY
from brodilka.ai.records.landmarks import Landmarks
from brodilka.ai.records.perception import PLACES, Places
from brodilka.ai.species.tables import SPAWN
from brodilka.content.level.objects import Level, Spawn
from brodilka.content.species.format import Species
from brodilka.core.arrays import Floats, Ints
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.errors import BadInput
from brodilka.core.fields import fields as declared_fields
from brodilka.core.tables import columns
from brodilka.nav.ground import Ground

FIRST_REST = (2 * TICKS_PER_SECOND, 5 * TICKS_PER_SECOND)
FIRST_EMPTINESS = 0.35  # at most
NEWBORN_STRENGTH = 0.6
PRIME = 0.15  # of its adulthood, at least, lies ahead of one that is placed
GENOMES, HABITS, POSITIONS, RELOADS, LITTERS = range(5)  # streams of dice


class Brood(NamedTuple):
    """Creatures of one species that have been rolled and placed, and have no rows yet."""

    species: int
    genomes: Genomes
    positions: Floats
    fields: dict[tuple[str, str], Any]  # by table and name: whatever else they do not start at the default


def spawns_of(level: Level) -> Iterator[tuple[int, Spawn, slice]]:
    """Each spawn's index among the objects, and its creatures' rows."""
    first = 0
    for index, thing in enumerate(level.objects):
        if isinstance(thing, Spawn) and thing.count and not thing.waits:
            yield index, thing, slice(first, first + thing.count)
            first += thing.count


def plan_spawns(
    creatures: Creatures, ground: Ground, landmarks: Landmarks, spawns: dict[str, Spawn], seed: int
) -> list[Brood]:
    """Changes nothing, so a refused spawn leaves no trace. Each key begins that spawn's errors."""
    require_room(creatures, sum(spawn.count for spawn in spawns.values()))
    broods, first_id = [], creatures.next_id
    for where, spawn in spawns.items():
        number = creatures.species_names.index(spawn.species)
        species = creatures.compiled.species[number]
        genomes = roll_genomes(species, spawn, dice_for(seed, GENOMES, first_id))
        size, dice = genomes.traits["size"].max(), dice_for(seed, POSITIONS, first_id)
        try:
            positions = scatter(spawn, ground, species.height * size, species.radius * size, dice)
        except BadInput as error:
            raise BadInput(f"{where}position: {error}") from None
        home = {"home_x": spawn.position[0], "home_z": spawn.position[2], "home_radius": spawn.radius}
        fields: dict[tuple[str, str], Any] = {("traits", name): value for name, value in home.items()}
        fields["traits", "ambush"], fields["facts", "route"] = spawn.ambush, spawn.route is not None
        if spawn.heading is not None:
            fields["bodies", "heading"] = spawn.heading
        try:
            fields["places", "route"] = landmarks.route_number(spawn.route) if spawn.route else NOBODY
            centre = spawn.position[0], positions[:, 1].mean(), spawn.position[2]
            places = first_places(species, spawn.species, landmarks, np.array([centre]))
        except BadInput as error:
            raise BadInput(f"{where}{error}") from None
        broods.append(
            Brood(number, genomes, positions, fields | {("places", it): places[it] for it in places})
        )
        first_id += spawn.count
    return broods


def plan_litters(creatures: Creatures, mothers: Ints, seed: int, tick: int) -> list[Brood]:
    """The young of these, by their mates. Each starts where its mother stands, and knows her places."""
    crowd, dice, broods = creatures.crowd, dice_for(seed, LITTERS, creatures.next_id), []
    room = room_left(creatures)
    for number in np.unique(creatures.species_index[mothers]).tolist():
        species = creatures.compiled.species[number]
        own = mothers[creatures.species_index[mothers] == number].repeat(
            species.life.litter if species.life else 0
        )[:room]
        fathers, room = crowd.lives["mate"][own], room - len(own)
        fields = {("places", name): crowd.places[name][own] for name in declared_fields(Places)}
        fields |= {("traits", name): crowd.traits[name][own] for name in ("home_x", "home_z", "home_radius")}
        fields |= {
            ("lives", "generation"): np.maximum(*crowd.lives["generation"][[own, fathers]]) + 1,
            ("lives", "born_at"): tick,
            ("lives", "growth"): NEWBORN_SIZE,
            ("lives", "mother"): own,
            ("facts", "grown"): 0,
            ("facts", "route"): crowd.facts["route"][own],
            ("facts", "strength"): NEWBORN_STRENGTH,
            ("memories", "patch"): crowd.memories["patch"][own],
        }
        broods.append(
            Brood(number, inherit(creatures, species, own, fathers, dice), creatures.position[own], fields)
        )
    return broods


def first_places(species: Species, name: str, landmarks: Landmarks, homes: Floats) -> dict[str, Any]:
    """The columns of the places that creatures with these homes know from the start."""
    points, is_known = np.zeros((len(homes), PLACES, 3)), np.arange(PLACES) == 0
    points[:, 0] = homes
    for at, (own, place) in enumerate(species.places.items(), 1):
        if place.at:
            is_known[at] = True
            points[:, at] = (
                homes if place.at == "home" else landmarks.site(place.at, f"species: a {name}'s places.{own}")
            )
    return {"is_known": is_known} | {f"place_{axis}": points[..., at] for at, axis in enumerate("xyz")}


def give_birth(creatures: Creatures, broods: Sequence[Brood], seed: int, tick: int) -> Ints:
    """Returns their rows. The brain has yet to put them on the walk map."""
    dice = dice_for(seed, HABITS, creatures.next_id)
    born = take_rows(creatures, sum(len(brood.positions) for brood in broods))
    crowd, tables, first = creatures.crowd, creatures.tables, 0
    crowd.bodies["heading"][born] = dice.uniform(-180, 180, len(born))
    for species, genomes, positions, fields in broods:
        rows, first = born[first : first + len(positions)], first + len(positions)
        crowd.bodies["species"][rows], columns(crowd.bodies, "x", 3)[rows] = species, positions
        for table, given in (("traits", genomes.traits), ("pins", genomes.pins)):
            for name, values in given.items():
                tables[table][name][rows] = values
        for (table, name), values in fields.items():
            tables[table][name][rows] = values
    fit_bodies(creatures, born)
    _wake(creatures, born, dice, tick)
    _set_clocks(creatures, born, dice, tick)
    return born


def _set_clocks(creatures: Creatures, rows: Ints, dice: np.random.Generator, tick: int) -> None:
    """Those who were placed are adults of all ages, or they would all breed and die together."""
    lives, species = creatures.crowd.lives, creatures.compiled.tables.species[creatures.species_index[rows]]
    is_placed = lives["generation"][rows] == 0
    span = species["lifespan"] * dice.uniform(0.75, 1.25, len(rows))
    adulthood = np.maximum(span - species["maturity"], 0)
    age = is_placed * (span - adulthood * dice.uniform(PRIME, 1, len(rows)))
    lives["born_at"][rows] = tick - age
    lives["dies_at"][rows] = np.where(species["lives"], tick - age + span, NEVER)
    lives["fertility"][rows] = is_placed * (species["fertility"] > 0) * dice.random(len(rows))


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
