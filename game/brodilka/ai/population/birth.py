"""Brings a level's spawns to life: who they are, and where on free ground they stand."""

from collections.abc import Iterator

import numpy as np

from brodilka.ai.passes import settle
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.population.genome import roll_creatures
from brodilka.ai.records.crowd import LONG_AGO, NEVER, NOBODY
from brodilka.ai.records.dice import MODULUS
from brodilka.ai.species.facts import FAR
from brodilka.ai.species.tables import SPAWN
from brodilka.content.level.objects import Level, Spawn
from brodilka.content.species.traits import DEFAULT_TRAITS
from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.errors import BadInput
from brodilka.nav.bake.spots import KNEE
from brodilka.nav.ground import Ground
from brodilka.nav.spots import ELBOW_OVERLAP, GOOD, TILE

SCATTER_ROUNDS = 12
LIFT = 0.5  # metres; a spawn sunk this far into the ground still finds it
KNEE_HIGH = np.array([0, KNEE, 0])
FIRST_REST = (2 * TICKS_PER_SECOND, 5 * TICKS_PER_SECOND)
FIRST_EMPTINESS = 0.35  # at most


def spawns_of(level: Level) -> Iterator[tuple[int, Spawn, slice]]:
    """Each spawn's index among the objects, and its creatures' rows."""
    first = 0
    for index, thing in enumerate(level.objects):
        if isinstance(thing, Spawn) and thing.count:
            yield index, thing, slice(first, first + thing.count)
            first += thing.count


def give_traits(creatures: Creatures, level: Level, seed: int) -> None:
    """The same seed gives the same creatures, so a changed species can be rolled again."""
    book, traits = creatures.rulebook, creatures.traits
    for _, spawn, rows in spawns_of(level):
        kind = book.species_names.index(spawn.species)
        species = book.species[kind]
        rolled, parts = roll_creatures(species, spawn, _dice(seed, 0, rows.start))
        for name, values in rolled.items():
            traits[name][rows] = values
        traits["parts"][rows], traits["ambush"][rows] = parts, spawn.ambush
        traits["roams_anywhere"][rows] = (
            spawn.traits.roam or species.traits.roam or DEFAULT_TRAITS.roam
        ) == "anywhere"
        traits["home_x"][rows], traits["home_z"][rows] = spawn.position[::2]
        traits["home_radius"][rows], creatures.bodies["species"][rows] = spawn.radius, kind
        creatures.bodies["compass"][rows] = species.steering == "compass"
    fit_bodies(creatures)


def fit_bodies(creatures: Creatures) -> None:
    for name in ("radius", "height"):
        usual = np.array([getattr(species, name) for species in creatures.rulebook.species], float)
        creatures.traits[name] = usual[creatures.species_index] * creatures.size
    creatures.bodies["radius"] = creatures.traits["radius"]


def bring_to_life(
    creatures: Creatures, level: Level, ground: Ground, seed: int, reaction_times: Ints
) -> None:
    bodies, minds, rules = creatures.bodies, creatures.minds, creatures.rulebook.rules
    give_traits(creatures, level, seed)
    dice, count = _dice(seed, 1), len(creatures)
    spots = np.zeros(count, np.int64)
    bodies["heading"] = dice.uniform(-180, 180, count)
    for index, spawn, rows in spawns_of(level):
        size = creatures.traits["height"][rows].max(), creatures.radius[rows].max()
        try:
            creatures.position[rows], spots[rows] = scatter(spawn, ground, *size, _dice(seed, 2, rows.start))
        except BadInput as error:
            raise BadInput(f"{level.path}: objects[{index}].position: {error}") from None
        if spawn.heading is not None:
            bodies["heading"][rows] = spawn.heading
    ground.walk_map.prepare(ground.walk_map.table.points(spots))
    ground.walk_map.finish_for(count)
    settle(creatures.crowd, ground.walk_map.grid, np.arange(count), spots)

    bodies["course"] = minds["attention"] = bodies["heading"]
    bodies["alive"] = bodies["solid"] = True
    minds["dice"] = dice.integers(1, MODULUS, count)
    minds["health"], minds["reaction"] = creatures.traits["health"], reaction_times[creatures.species_index]
    minds["rest_until"] = dice.integers(*FIRST_REST, count)
    for nobody in (
        "target",
        "foe",
        "patch",
        "danger",
        "caught_from",
        "stirred_by",
        "first_runner",
        "first_cause",
    ):
        minds[nobody] = NOBODY
    for long_ago in ("activity_began", "baffled_at", "hurt_at", "cornered_at", "drawn_at", "stirred_at"):
        minds[long_ago] = LONG_AGO
    creatures.facts["distance"] = creatures.facts["target_distance"] = FAR
    creatures.facts["empty"] = dice.uniform(0, FIRST_EMPTINESS, count)

    kinds = rules.kinds[creatures.species_index]
    minds["activity"] = kinds["first_activity"]
    spawn_state = kinds["entries"][:, SPAWN]
    # As in Doom, the first row's action is skipped, and its length is cut at random to stagger the crowd.
    bodies["state"] = np.where(spawn_state >= 0, spawn_state, rules.options["chain"][minds["activity"]])
    first_row = rules.states[bodies["state"]]
    bodies["next_state"] = first_row["next"]
    bodies["state_ends"] = np.where(
        first_row["ticks"] < 0, NEVER, np.ceil(dice.random(count) * first_row["ticks"])
    )


def scatter(
    spawn: Spawn, ground: Ground, height: float, radius: float, dice: np.random.Generator
) -> tuple[Floats, Ints]:
    """Positions and walk map spots for a spawn's creatures."""
    walk_map, centre = ground.walk_map, np.array(spawn.position, float)
    lifted = centre + np.array([0, LIFT, 0])
    floor = ground.rays.floor(lifted, max(centre[1] - ground.low[1], 0) + 2 * LIFT)[0]
    is_buried = ground.rays.inside(lifted)[0]
    centre[1] = centre[1] if np.isnan(floor) or is_buried else floor

    def has_room(spots: Ints) -> Mask:
        found = walk_map.grid.spots
        fits = (found["headroom"][spots] >= height) & (found["elbow"][spots] >= radius - ELBOW_OVERLAP)
        return fits & (found["kind"][spots] == GOOD)

    chosen = np.empty(0, np.int64)
    for _ in range(SCATTER_ROUNDS if spawn.radius else 0):
        wanted = (spawn.count - len(chosen)) * 3 // 2 + 4
        distance, angle = spawn.radius * np.sqrt(dice.random(wanted)), dice.uniform(0, 2 * np.pi, wanted)
        points = (
            centre + np.column_stack([np.sin(angle), np.zeros(wanted), np.cos(angle)]) * distance[:, None]
        )
        spots = walk_map.spots_at(
            points[((points >= ground.low) & (points <= ground.high))[:, ::2].all(axis=1)]
        )
        offsets = walk_map.table.points(spots) - centre
        distance = np.hypot(offsets[:, 0], offsets[:, 2])
        # Ground that falls away faster than a hillside belongs to another floor.
        is_near = (distance <= spawn.radius) & (np.abs(offsets[:, 1]) <= LIFT + distance / 2)
        chosen = np.concatenate([chosen, spots[has_room(spots) & is_near]])[: spawn.count]
        if len(chosen) == spawn.count:
            break
    if len(chosen):
        # Neighbours on the ground become neighbours in memory, which a big crowd runs much faster for.
        chosen = np.resize(chosen, spawn.count)
        column_x, column_z = walk_map.table.columns(chosen)
        chosen = chosen[np.lexsort((column_z, column_x, column_z // TILE))]
        return walk_map.table.points(chosen), chosen

    if is_buried or np.isnan(floor):
        problem = "inside a solid" if is_buried else "over the void"
        raise BadInput(f"this {spawn.species} spawn is {problem}; move it onto free ground")
    spot = walk_map.spots_at(centre[None])
    point = walk_map.table.points(spot)[0]
    if (
        has_room(spot)[0]
        and ground.rays.hit(tuple(centre + KNEE_HIGH), tuple(point + KNEE_HIGH))[0] == 1
        and abs(point[1] - floor) < LIFT
    ):
        return np.tile(centre, (spawn.count, 1)), spot.repeat(spawn.count)
    nearby = walk_map.spots_round(centre)
    if not len(spot := nearby[has_room(nearby)][:1]):
        problem = "under water" if ground.water_depth(*centre) else "where it has no room"
        raise BadInput(f"this {spawn.species} spawn is {problem}; move it onto free ground")
    return walk_map.table.points(spot).repeat(spawn.count, axis=0), spot.repeat(spawn.count)


def _dice(seed: int, *stream: int) -> np.random.Generator:
    return np.random.default_rng([seed % 2**64, *stream])
