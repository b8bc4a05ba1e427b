"""The world that programs hold: a level, a seed, one command a tick, and edits between the ticks."""

import weakref
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from brodilka.ai.explain import Explanation, explain
from brodilka.ai.records.fields import NOBODY, PLAYER
from brodilka.ai.species.plugins import Extensions, install_extensions, pack_extensions
from brodilka.content.kit import Kit, checked_kit, gather, gather_species
from brodilka.content.level.files import load_level
from brodilka.content.level.objects import Level
from brodilka.content.schema import checked
from brodilka.core.arrays import Ints, Mask
from brodilka.core.errors import BadInput, suggest
from brodilka.nav.ground import Ground
from brodilka.sim import edits
from brodilka.sim.arguments import MAX_DAMAGE, point_of, rows_among, spawn_of
from brodilka.sim.command import STAND_STILL, Command, require_sane
from brodilka.sim.director.pacing import HARDSHIPS, Difficulty, Pacing
from brodilka.sim.events import Event
from brodilka.sim.logic.explain import RuleReport, explain_rules
from brodilka.sim.logic.state import Arrival
from brodilka.sim.logic.travel import take_leave
from brodilka.sim.simulation import Simulation
from brodilka.sim.storage import envelope, saves
from brodilka.sim.storage.snapshot import Snapshot


class Journal(Protocol):
    """Hears of all that changes a world, however it is called."""

    def before_tick(self, command: Command) -> None: ...
    def after_tick(self) -> None: ...
    def after_edit(self, edit: edits.Edit) -> None: ...


class World(Simulation):
    _journal: weakref.ref[Journal] | None = None  # weak, so that dropping a recorder ends its recording
    _is_ticking = False

    def __init__(
        self,
        level: Level | Kit | str | Path,
        seed: int = 0,
        difficulty: Difficulty = "normal",
        *,
        adapt: bool = True,
        ground: Ground | None = None,
        arrival: Arrival | None = None,
    ) -> None:
        """`adapt=False` keeps the GameMaster from pacing fights. Worlds of one level may share a `ground`."""
        level = load_level(level) if isinstance(level, str | Path) else level
        kit = checked_kit(level) if isinstance(level, Kit) else gather(level)
        if difficulty not in HARDSHIPS:
            raise BadInput(f'unknown difficulty "{difficulty}"; {suggest(str(difficulty), HARDSHIPS)}')
        if ground and not ground.is_of(kit):
            raise BadInput(
                f"ground: it was made for a level with other solids, doors or water than {kit.level.path}"
            )
        pacing = Pacing(checked(difficulty, Difficulty, "difficulty"), bool(adapt))  # type: ignore[arg-type]
        super().__init__(kit, checked(seed, int, "seed"), pacing, ground or Ground(kit))
        self._populate(arrival)

    def step(self, command: Command | None = None) -> list[Event]:
        """Advance one tick and report what happened, with whatever edits caused since the last one."""
        command = STAND_STILL if command is None else require_sane(command)
        if self._is_ticking:
            raise BadInput("a sense, an action or a goal cannot step its own world")
        self.note_placing()
        if journal := self.journal:
            journal.before_tick(command)
        self._is_ticking = True
        try:
            events = self._advance(command)
        finally:
            self._is_ticking = self.player.was_placed = False
        if journal:
            journal.after_tick()
        return events

    @property
    def difficulty(self) -> Difficulty:
        return self.game_master.pacing.difficulty

    def spawn(
        self, species: str, position: ArrayLike, count: int = 1, radius: float = 0, **traits: Any
    ) -> Ints:
        """New creatures now, as a level's spawn would make them. Returns their rows."""
        declared = self.kit.species[species].own_traits if species in self.kit.species else {}
        own = [(name, traits.pop(name)) for name in declared if name in traits]
        return self.apply(
            edits.AddCreatures(spawn_of(species, position, count, radius, own_traits=own, **traits))
        )

    def remove(self, rows: ArrayLike) -> None:
        """Take creatures out, bodies and all. Nobody is blamed."""
        self.apply(edits.RemoveCreatures(self._ids(rows)))

    def damage(self, row: int, amount: float, by: Any = PLAYER) -> None:
        """Hurt a creature. `by` is the player, a creature's row, or None for a trap."""
        if by is self.player or (isinstance(by, str) and by == "player"):
            by = PLAYER
        culprit = NOBODY if by is None else int(by) if by in (PLAYER, NOBODY) else self._id(by)
        if not 0 <= (amount := checked(amount, float, "damage")) <= MAX_DAMAGE:
            raise BadInput(f"damage must be zero or more, and at most {MAX_DAMAGE:g}, not {amount}")
        self.apply(edits.Damage(self._id(row), amount, culprit))

    def move_to(self, rows: ArrayLike, point: ArrayLike) -> Mask:
        """Send creatures to a point, round obstacles. Returns which can get there; the rest are reported."""
        return self.apply(edits.MoveTo(self._ids(rows), point_of(point, "point")))

    def call(self, rows: ArrayLike) -> None:
        """As the player's call, from any distance. Each decides for itself whether to come."""
        self.apply(edits.Call(self._ids(rows)))

    def send(self, rows: ArrayLike, to: Any) -> None:
        """As the player's order to those of them who are companions: to a point, or at a creature's row."""
        is_row = isinstance(to, int | np.integer)
        self.apply(edits.Send(self._ids(rows), self._id(to) if is_row else point_of(to, "to")))

    def noise(self, position: ArrayLike, radius: float) -> None:
        """A sound that ordinary ears hear from that far in the open."""
        self.apply(edits.Noise(point_of(position, "position"), checked(radius, edits.Reach, "radius")))

    def open(self, name: str) -> None:
        """Start to open a door, or all that have this name. Paths know of it at once."""
        self.apply(edits.SetDoor(checked(name, str, "door"), True))

    def close(self, name: str) -> None:
        self.apply(edits.SetDoor(checked(name, str, "door"), False))

    def is_open(self, name: str) -> bool:
        """Whether a door is open or opening."""
        return self.doors.is_open(checked(name, str, "door"))

    def set_trait(self, row: int, name: str, value: float) -> None:
        """It stays, even when the species' file changes."""
        if isinstance(value, str):
            raise BadInput(f"{name}: only a numeric trait can be changed in a running world")
        self.apply(edits.SetTrait(self._id(row), str(name), checked(value, float, str(name))))

    def strike_kill(self, index: int) -> None:
        """Take one kill out of the GameMaster's history, as though it had not been seen."""
        if not 0 <= (index := checked(index, int, "index")) < len(kills := self.game_master.kills):
            raise BadInput(f"the history has no kill {index}")
        self.apply(edits.StrikeKill(kills[index].id, kills[index].tick))

    def return_to_checkpoint(self) -> None:
        """Put the player at the last beacon that they lit, or at the start."""
        self.apply(edits.ReturnToCheckpoint())

    def reload_species(self) -> None:
        """Read the species files again. A broken one raises BadInput and changes nothing."""
        species, sources = gather_species(self.kit.level)
        self.apply(edits.ChangeSpecies(species))
        self.kit = replace(self.kit, sources=sources)

    def name_of(self, row: int) -> str:
        """What the player knows a creature as. It keeps that name from level to level."""
        return self.game_master.chronicle.name_of(self._id(row))

    def explain(self, row: int) -> Explanation:
        """Why a creature is doing what it does."""
        return explain(self.brain, self.checked_row(row))

    def explain_rules(self) -> list[RuleReport]:
        """Why each of the level's rules has or has not fired."""
        return explain_rules(self.rules, range(len(self.kit.level.rules)))

    def digest(self) -> str:
        """A hash of the whole state."""
        return self.snapshot().digest()

    def save(self, path: str | Path) -> None:
        """Write one file that resumes exactly, and needs no other."""
        envelope.write(Path(path), "save", self.pack(self.snapshot()))

    @classmethod
    def load(cls, path: str | Path) -> "World":
        return cls.unpack(envelope.read(Path(path), "save", saves.StoredWorld), Path(path))

    def pack(self, snapshot: Snapshot) -> saves.StoredWorld:
        return saves.pack_world(self.kit, self.seed, snapshot)

    @classmethod
    def unpack(cls, stored: saves.StoredWorld, path: Path) -> "World":
        with envelope.blaming(path):
            kit = saves.unpack_kit(stored, path)
            world = cls._empty(kit, stored.seed, Ground(kit))
            saves.unpack_state(stored, kit.level, world.brain, world.objects)
            world._note_species()
            world.rules.resume()
        return world

    def next_level(self) -> "World":
        """The level that follows, with the player's reputation, health, belongings and followers."""
        kit, arrival = take_leave(
            self.kit,
            self.player,
            self.game_master,
            self.creatures,
            self.items.carried,
            self.tick,
            self.arrival,
        )
        return World(kit, self.seed, self.difficulty, adapt=self.game_master.pacing.adapts, arrival=arrival)

    def clone(self) -> "World":
        """Another world on the same ground, as this one is now."""
        twin = self._empty(self.kit, self.seed, self.ground)
        twin.restore(self.snapshot())
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        """For the user's own workers. Files are never pickles: see `save`."""
        return self._unpickled, (pack_extensions(), self.kit, self.seed, self.snapshot())

    def __deepcopy__(self, memo: object) -> "World":
        return self.clone()

    def snapshot(self) -> Snapshot:
        self.note_placing()
        return super().snapshot()

    def apply(self, edit: edits.Edit) -> Any:
        if self.brain.is_sensing:
            raise BadInput("a goal or a sense may only read the world; change it from an action")
        self.note_placing()
        result = self._carry_out(edit)
        self._note(edit)
        return result

    @property
    def journal(self) -> Journal | None:
        return self._journal() if self._journal else None

    @journal.setter
    def journal(self, journal: Journal | None) -> None:
        self._journal = None if journal is None else weakref.ref(journal)

    def note_placing(self) -> None:
        """`player.place` acts at once, and is told to the journal before whatever comes next."""
        if self.player.was_placed:
            self.player.was_placed = False
            self._note(edits.Place(self.player.point))

    def checked_row(self, row: int) -> int:
        if np.ndim(row) or isinstance(row, bool | np.bool_):
            raise BadInput(f"row: expected one whole number, got {row!r}")
        return rows_among(row, len(self.creatures))[0]

    @classmethod
    def _empty(cls, kit: Kit, seed: int, ground: Ground) -> "World":
        world = cls.__new__(cls)
        Simulation.__init__(world, kit, seed, Pacing(), ground)
        return world

    @classmethod
    def _unpickled(cls, extensions: Extensions, kit: Kit, seed: int, snapshot: Snapshot) -> "World":
        install_extensions(extensions)
        world = cls._empty(kit, seed, Ground(kit))
        world.restore(snapshot)
        world.ground.walk_map.finish_for(len(world.creatures))
        return world

    def _note(self, edit: edits.Edit) -> None:
        # A registered action's edits are not noted, since it will make them again when the tick is replayed.
        if not self._is_ticking and (journal := self.journal):
            journal.after_edit(edit)

    def _id(self, row: int) -> int:
        return int(self.creatures.id[self.checked_row(row)])

    def _ids(self, rows: ArrayLike) -> list[int]:
        return self.creatures.id[rows_among(rows, len(self.creatures))].tolist()
