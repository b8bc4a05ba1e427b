"""A world's whole state at one tick, quick to take and to put back."""

import hashlib
from typing import Any, NamedTuple

import msgspec
import numpy as np

from brodilka.ai.brain import Brain
from brodilka.ai.population.creatures import TABLES
from brodilka.ai.population.rows import recount
from brodilka.ai.records.grass import Blade
from brodilka.ai.records.scene import Actor, Berry, Flame, Moment, Pile, Standing, Stimulus
from brodilka.content.species.format import Species
from brodilka.nav.budget import Budget
from brodilka.sim.combat.fires import Fires
from brodilka.sim.combat.missiles import Missiles
from brodilka.sim.director.game_master import GameMaster
from brodilka.sim.events import Event
from brodilka.sim.logic.quest import Quest
from brodilka.sim.logic.state import LogicState
from brodilka.sim.player import Player
from brodilka.sim.throws import Throws

SCENE_TABLES = {
    "now": Moment,
    "actors": Actor,
    "stimuli": Stimulus,
    "standings": Standing,
    "fires": Flame,
    "piles": Pile,
    "berries": Berry,
    "blades": Blade,
}
SAVED_TABLES: dict[str, Any] = TABLES | SCENE_TABLES


class Objects(msgspec.Struct):
    """All that is not in a table. A field with a default can be added to any of them, and old saves open."""

    player: Player
    game_master: GameMaster
    quest: Quest
    missiles: Missiles
    fires: Fires
    events: list[Event]
    logic: LogicState = msgspec.field(default_factory=LogicState)
    throws: Throws = msgspec.field(default_factory=Throws)
    searches: Budget = msgspec.field(default_factory=Budget)


class Snapshot(NamedTuple):
    tick: int
    count: int  # type: ignore[assignment]  # of creatures
    species: dict[str, Species]
    objects: bytes
    tables: dict[str, bytes]

    @property
    def size(self) -> int:
        return len(self.objects) + sum(map(len, self.tables.values()))

    def digest(self) -> str:
        objects = msgspec.msgpack.decode(self.objects, type=Objects)  # so that 2 and 2.0 hash alike
        parts = msgspec.msgpack.encode(objects, order="deterministic"), *self.tables.values()
        return hashlib.sha256(b"".join(parts)).hexdigest()


def tables_of(brain: Brain) -> dict[str, np.ndarray]:
    return brain.creatures.tables | {name: getattr(brain.scene, name) for name in SCENE_TABLES}


def take_snapshot(brain: Brain, objects: Objects, species: dict[str, Species]) -> Snapshot:
    tables = {name: table.view(np.uint8).tobytes() for name, table in tables_of(brain).items()}
    encoded = msgspec.msgpack.encode(objects, enc_hook=np.generic.item, order="deterministic")
    return Snapshot(brain.now.tick, len(brain.creatures), species, encoded, tables)


def restore_snapshot(brain: Brain, objects: Objects, snapshot: Snapshot) -> None:
    brain.creatures.resize(snapshot.count)
    for name, table in tables_of(brain).items():
        table.view(np.uint8)[:] = np.frombuffer(snapshot.tables[name], np.uint8)
    restore_objects(brain, objects, snapshot.objects)
    resume(brain)


def restore_objects(brain: Brain, objects: Objects, encoded: bytes) -> None:
    """In place, so that whoever holds the player or the GameMaster still has the world's own."""
    stored, compiled = msgspec.msgpack.decode(encoded, type=Objects), brain.creatures.compiled
    for name in Objects.__struct_fields__:
        if isinstance(own := getattr(objects, name), list):
            own[:] = getattr(stored, name)
        else:
            vars(own).update(vars(getattr(stored, name)))
    species = zip(compiled.species_names, compiled.species, strict=True)
    objects.game_master.harmless = {name: one.harmless for name, one in species}


def resume(brain: Brain) -> None:
    recount(brain.creatures)
    brain.make_room()
    brain.prepare_map()
