"""The crowd's tables, and the read-only arrays that programs see them through."""

from typing import Any

import numpy as np

from brodilka.ai.records.body import Pins
from brodilka.ai.records.crowd import RECORDS, Crowd
from brodilka.ai.records.movement import CANDIDATES
from brodilka.ai.records.perception import PERCEPTS
from brodilka.ai.species.compile import CompiledSpecies
from brodilka.content.species.format import EMOTIONS, Species, emotions_of
from brodilka.content.species.traits import TRAIT_RANGES
from brodilka.core.arrays import Floats, Ints, Mask, Vector
from brodilka.core.errors import BadInput, suggest
from brodilka.core.fields import fields
from brodilka.core.tables import columns, enlarged, layout, read_only, records, table

TABLES: dict[str, Any] = RECORDS | {"pins": Pins}
ROWS_EACH = dict.fromkeys(TABLES, 1) | {"candidates": CANDIDATES, "percepts": PERCEPTS}
BYTES_EACH = sum(layout(TABLES[name]).itemsize * rows for name, rows in ROWS_EACH.items())
# These have names of their own. The other tables share one set, so a field can move between them.
APART = ("traits", "facts", "candidates", "percepts", "stories", "pins")
_OWNERS = {column: name for name in TABLES if name not in APART for column in fields(TABLES[name])}


class Creatures:
    """The arrays are live until the population next grows: copy one to keep it."""

    def __init__(self, compiled: CompiledSpecies) -> None:
        self.compiled = compiled
        self.capacity = -1
        self.revision = 0  # goes up whenever rows change hands, or a genome changes
        self.free_rows: list[int] = []  # a heap
        self.next_id = 0
        self._stores = {name: np.asarray(table(record, 0)) for name, record in TABLES.items()}
        self.resize(0)

    def __len__(self) -> int:
        return len(self.alive)

    def resize(self, count: int) -> None:
        """New rows hold anything, until they are born into or restored."""
        step = 1 << max(count.bit_length() - 4, 4)
        # A function of the count alone, since the neighbour grid's size follows it and results follow that.
        if (capacity := (count // step + 1) * step) != self.capacity:
            if capacity > len(self._stores["bodies"]):
                self._reserve(2 * capacity)
            self.capacity = capacity
            self.rows = records(_crowd_of(self._first(capacity)))  # to read and write one creature at a time
        self.tables = self._first(count)
        self.crowd = _crowd_of(self.tables)
        self._show_columns()

    def _reserve(self, count: int) -> None:
        """Rows take no memory until they are used, while a move needs room for the crowd twice over."""
        for name, old in self._first(self.capacity).items():
            self._stores[name] = enlarged(old, count * ROWS_EACH[name])

    def _first(self, count: int) -> dict[str, Any]:
        return {name: store[: count * ROWS_EACH[name]] for name, store in self._stores.items()}

    def _show_columns(self) -> None:
        crowd, column = self.crowd, self.column
        self.traits, self.facts = read_only(crowd.traits), read_only(crowd.facts)
        self.id: Ints = column("id")
        self.generation: Ints = column("generation")
        self.opinion: Floats = column("opinion")
        self.position: Floats = read_only(columns(crowd.bodies, "x", 3))
        self.heading: Floats = column("heading")
        self.alive: Mask = column("alive")
        self.gone: Mask = column("gone")
        self.notices_player: Mask = column("notices_player")
        self.species_index: Ints = column("species")
        self.health: Floats = column("health")
        self.hurt_at: Ints = column("hurt_at")
        self.attention: Floats = column("attention")
        self.parts: Ints = self.traits["parts"]
        self.size: Floats = self.traits["size"]
        self.radius: Floats = column("radius")
        self.stride: Floats = column("stride")
        self.slope: Floats = read_only(columns(crowd.motions, "slope_x", 2))
        self.airborne: Mask = column("airborne")

    def column(self, name: str) -> Any:
        """Any field of `ai.records`, other than those of the tables that stand `APART`."""
        return read_only(self.tables[_OWNERS[name]][name])

    @property
    def species_names(self) -> list[str]:
        return self.compiled.species_names

    @property
    def species(self) -> np.ndarray:
        return np.array(self.species_names)[self.species_index]

    @property
    def activity(self) -> np.ndarray:
        names = np.array([*self.compiled.activity_names, "dead"])
        return names[np.where(self.alive, self.column("activity"), -1)]

    @property
    def state(self) -> np.ndarray:
        """Each one's row in its state table, as "chain.index"."""
        return np.array(self.compiled.state_table.names)[self.column("state")]

    @property
    def speed(self) -> Floats:
        return np.sqrt(np.square(self.column("velocity_x")) + np.square(self.column("velocity_z")))

    @property
    def scale(self) -> Floats:
        """Its size now: the young are smaller than their trait says."""
        return self.size * self.column("growth")

    @property
    def harmless(self) -> Mask:
        return self.compiled.tables.species["harmless"][self.species_index]

    @property
    def mass(self) -> Floats:
        return self.traits["density"] * self.radius**3

    @property
    def companion(self) -> Mask:
        """Those who have come to the player's call, and have not given up on them."""
        return self.alive & (self.facts["companion"] > 0)

    @property
    def attacking(self) -> Mask:
        return self.alive & self.compiled.tables.activities["attacks"][self.column("activity")]

    @property
    def pose(self) -> Ints:
        return self.compiled.tables.states["pose"].take(self.column("state"))

    def emotion(self, name: str) -> Floats:
        """0 for those whose species lacks it."""
        if name in EMOTIONS:
            return self.column("levels")[:, EMOTIONS.index(name)]
        return self._own(name, self.column("levels"), [emotions_of(it) for it in self.compiled.species])

    def trait(self, name: str) -> Floats:
        """Any numeric trait, those that species declare included; 0 for those whose species lacks it."""
        if name in TRAIT_RANGES:
            return self.traits[name]
        return self._own(name, self.traits["own"], [list(it.own_traits) for it in self.compiled.species])

    def _own(self, name: str, values: Floats, names: list[list[str]]) -> Floats:
        if name not in (known := {it for own in names for it in own}):
            raise BadInput(f'no species has "{name}"; {suggest(str(name), known)}')
        at = np.array([own.index(name) if name in own else -1 for own in names])[self.species_index]
        return np.where(at >= 0, values[np.arange(len(self)), at], 0.0)

    def species_of(self, row: int) -> Species:
        return self.compiled.species[self.rows.bodies[row].species]

    def species_name(self, row: int) -> str:
        return self.species_names[self.species_index[row]]

    def name_of(self, row: int) -> str:
        return f"{self.species_name(row)} #{self.id[row]}"

    def rows_of(self, ids: list[int]) -> list[int]:
        """The rows of those of them who still have one."""
        wanted, known = np.array(ids, np.int64), self.id
        if ((wanted >= 0) & (wanted < len(known))).all() and (known[wanted] == wanted).all():
            return ids  # until a row is used again, it is its creature's id
        by_id = np.argsort(known)
        places = np.searchsorted(known, wanted, sorter=by_id)
        rows, wanted = by_id[places[places < len(known)]], wanted[places < len(known)]
        return rows[known[rows] == wanted].tolist()

    def near(self, point: Vector, distance: float) -> list[int]:
        """The living whose middles are within a distance of a point, along the ground."""
        rows = np.flatnonzero(np.abs(self.position[:, 0] - point[0]) <= distance)
        offsets = self.position[rows] - point
        return rows[self.alive[rows] & (np.hypot(offsets[:, 0], offsets[:, 2]) <= distance)].tolist()


def _crowd_of(tables: dict[str, Any]) -> Crowd:
    return Crowd._make([*(tables[name] for name in RECORDS), tables["facts"].view(np.float64)])
