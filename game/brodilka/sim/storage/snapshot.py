"""A world's whole state at one tick, quick to take and to put back."""

import hashlib
from typing import TYPE_CHECKING, NamedTuple

import msgspec
import numpy as np

from brodilka.ai.species.compile import Rulebook
from brodilka.content.species.format import Species
from brodilka.sim.combat.fires import Fires
from brodilka.sim.combat.missiles import Missiles
from brodilka.sim.director.game_master import GameMaster
from brodilka.sim.events import Event
from brodilka.sim.logic.quest import Quest
from brodilka.sim.player import Player

if TYPE_CHECKING:
    from brodilka.sim.world import World


class Actors(msgspec.Struct):
    """All that is not in a table."""

    player: Player
    game_master: GameMaster
    quest: Quest
    missiles: Missiles
    fires: Fires
    events: list[Event]


class Snapshot(NamedTuple):
    tick: int
    species: dict[str, Species]
    actors: bytes
    tables: dict[str, bytes]

    @property
    def size(self) -> int:
        return len(self.actors) + sum(map(len, self.tables.values()))

    def digest(self) -> str:
        actors = msgspec.msgpack.decode(self.actors, type=Actors)  # so that 2 and 2.0 hash alike
        parts = msgspec.msgpack.encode(actors, order="deterministic"), *self.tables.values()
        return hashlib.sha256(b"".join(parts)).hexdigest()


def tables_of(world: "World") -> dict[str, np.ndarray]:
    creatures, scene = world.creatures, world.brain.scene
    tables = {
        "bodies": creatures.bodies,
        "minds": creatures.minds,
        "traits": creatures.traits,
        "facts": creatures.facts,
        "candidates": creatures.candidates,
        "now": scene.now,
        "standings": scene.standings,
        "fires": scene.fires,
        "blades": scene.blades,
    }
    return {name: np.asarray(table) for name, table in tables.items()}


def take_snapshot(world: "World") -> Snapshot:
    actors = Actors(world.player, world.game_master, world.quest, world.missiles, world.fires, world.events)
    tables = {name: table.view(np.uint8).tobytes() for name, table in tables_of(world).items()}
    return Snapshot(
        world.tick, world.kit.species, msgspec.msgpack.encode(actors, order="deterministic"), tables
    )


def restore(world: "World", snapshot: Snapshot) -> None:
    for name, table in tables_of(world).items():
        table.view(np.uint8)[:] = np.frombuffer(snapshot.tables[name], np.uint8)
    restore_actors(world, snapshot.actors)
    if snapshot.species is not world.kit.species:
        world.use_species(snapshot.species, Rulebook(snapshot.species, world.kit.sources))
    world.brain.prepare_map()


def restore_actors(world: "World", encoded: bytes) -> None:
    actors = msgspec.msgpack.decode(encoded, type=Actors)
    actors.game_master.harmless = {name: actors.game_master.harmless[name] for name in world.kit.species}
    world.player, world.game_master, world.quest = actors.player, actors.game_master, actors.quest
    world.missiles, world.fires, world.events = actors.missiles, actors.fires, actors.events
    world.take_edits()
