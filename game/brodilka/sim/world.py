"""The simulation: a level, a seed, and one command a tick."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from brodilka.ai.brain import Brain
from brodilka.ai.explain import Explanation, explain
from brodilka.ai.population.birth import bring_to_life, spawns_of
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.records.grass import Grass
from brodilka.ai.species.compile import Rulebook
from brodilka.ai.species.extensions import BUILT_IN_ACTIONS, CRY, LAUNCH, REVIVE, STRIKE
from brodilka.content.kit import Kit, gather, gather_species
from brodilka.content.level.files import load_level
from brodilka.content.level.objects import Beacon, Fire, Hint, Level, Pickup
from brodilka.content.species.format import Species
from brodilka.core.arrays import Mask
from brodilka.core.errors import BadInput, suggest
from brodilka.core.tables import records
from brodilka.nav.ground import Ground
from brodilka.physics.walker import Walker
from brodilka.sim import edits, presence
from brodilka.sim.combat.blows import middle_of, raise_corpse, strike, swing_sword
from brodilka.sim.combat.fires import MOST_FLAMES, Fires
from brodilka.sim.combat.missiles import Missiles
from brodilka.sim.command import STAND_STILL, Command, require_sane
from brodilka.sim.director.game_master import GameMaster
from brodilka.sim.director.pacing import HARDSHIPS, Difficulty, Pacing
from brodilka.sim.events import Event
from brodilka.sim.logic.quest import Quest
from brodilka.sim.player import SWING_LANDS, Player
from brodilka.sim.storage import saves
from brodilka.sim.storage.snapshot import restore, take_snapshot


class World:
    def __init__(
        self,
        level: Level | Kit | str | Path,
        seed: int = 0,
        difficulty: Difficulty = "normal",
        *,
        adapt: bool = True,
        ground: Ground | None = None,
    ) -> None:
        """`adapt=False` keeps the GameMaster from pacing fights. Worlds of one level may share a `ground`."""
        level = load_level(level) if isinstance(level, str | Path) else level
        self._build(level if isinstance(level, Kit) else gather(level), int(seed), difficulty, adapt, ground)
        reaction_times = np.array([self.reaction_time(kind) for kind in range(len(self.kit.species))])
        bring_to_life(self.creatures, self.kit.level, self.ground, self.seed, reaction_times)

    def _build(self, kit: Kit, seed: int, difficulty: Difficulty, adapt: bool, ground: Ground | None) -> None:
        """All that follows from the level, with creatures that are not yet anywhere."""
        if difficulty not in HARDSHIPS:
            raise BadInput(f'unknown difficulty "{difficulty}"; {suggest(str(difficulty), HARDSHIPS)}')
        level, rulebook = kit.level, Rulebook(kit.species, kit.sources)
        self.kit, self.seed, self.ground = kit, seed, ground or Ground(kit)
        self.rules = records(rulebook.rules)
        self.creatures = Creatures(sum(spawn.count for _, spawn, _ in spawns_of(level)), rulebook)
        self.grass = Grass(level)
        self.fires = Fires(
            [(*thing.position, thing.radius) for thing in level.objects if isinstance(thing, Fire)]
        )
        self.brain = Brain(self.creatures, self.ground, self.grass, len(self.fires.lasting) + MOST_FLAMES)
        x, y, z = map(float, level.player.position)
        self.player = Player(Walker(x, y, z), float(level.player.heading), (x, y, z), (x, y, z))
        self.game_master = GameMaster(
            {name: one.harmless for name, one in kit.species.items()}, Pacing(difficulty, adapt)
        )
        self.missiles = Missiles()
        sights = [at for at, thing in enumerate(level.objects) if isinstance(thing, Beacon | Pickup | Hint)]
        self.quest = Quest([at for at in sights if isinstance(level.objects[at], Beacon)], sights)
        self.events: list[Event] = []
        self._edits: list[edits.Edit] = []

    def step(self, command: Command | None = None) -> list[Event]:
        """Advance one tick and report what happened, with whatever edits caused since the last one."""
        command = STAND_STILL if command is None else require_sane(command)
        self.player.act(command, self.ground, self.tick, self.events)
        if self.player.swing_tick == SWING_LANDS:
            swing_sword(self)
        self.fires.burn(self)
        self.missiles.fly(self)
        presence.show_player(self)
        presence.show_judgement(self)
        self._report_journeys(*self.brain.think(self))
        for action, rows in self.brain.act().items():
            self._perform(action, rows)
        self.quest.advance(self)
        self.brain.now.tick += 1
        events, self.events, self._edits = self.events, [], []
        return events

    @property
    def tick(self) -> int:
        return self.brain.now.tick

    @property
    def difficulty(self) -> Difficulty:
        return self.game_master.pacing.difficulty

    def damage(self, row: int, amount: float) -> None:
        """Hurt a creature as the player's sword would."""
        self.apply(edits.Damage(int(row), float(amount)))

    def move_to(self, rows: ArrayLike, point: ArrayLike) -> Mask:
        """Send creatures to a point, round obstacles. Returns which can get there; the rest are reported."""
        chosen = np.atleast_1d(np.arange(len(self.creatures))[rows] if isinstance(rows, slice) else rows)
        x, y, z = np.asarray(point, float).tolist()
        numbers = np.flatnonzero(chosen) if chosen.dtype == bool else chosen.astype(int)
        return np.asarray(self.apply(edits.MoveTo(numbers.tolist(), (x, y, z))))

    def set_trait(self, row: int, name: str, value: float) -> None:
        if isinstance(value, str):
            raise BadInput(f"{name}: only a numeric trait can be changed in a running world")
        self.apply(edits.SetTrait(int(row), name, float(value)))

    def strike_kill(self, index: int) -> None:
        """Take one kill out of the GameMaster's history, as though it had not been seen."""
        self.apply(edits.StrikeKill(int(index)))

    def reload_species(self) -> None:
        """Read the species files again. A broken one raises BadInput and changes nothing."""
        species, sources = gather_species(self.kit.level)
        self.apply(edits.ChangeSpecies(species))
        self.kit = replace(self.kit, sources=sources)

    def explain(self, row: int) -> Explanation:
        """Why a creature is doing what it does."""
        return explain(self.brain, self.checked_row(row))

    def digest(self) -> str:
        """A hash of the whole state."""
        return take_snapshot(self).digest()

    def save(self, path: str | Path) -> None:
        """Write one file that resumes exactly, and needs no other."""
        saves.write(Path(path), "save", saves.pack_world(self, take_snapshot(self)))

    @classmethod
    def load(cls, path: str | Path) -> "World":
        return cls.unpack(saves.read(Path(path), "save", saves.StoredWorld), Path(path))

    @classmethod
    def unpack(cls, stored: saves.StoredWorld, path: Path) -> "World":
        world = cls.__new__(cls)
        with saves.blaming(path):
            world._build(saves.unpack_kit(stored, path), stored.seed, "normal", True, None)
            saves.unpack_state(world, stored)
        return world

    def clone(self) -> "World":
        """Another world on the same ground, as this one is now."""
        twin = type(self).__new__(type(self))
        twin._build(self.kit, self.seed, self.difficulty, True, self.ground)
        restore(twin, take_snapshot(self))
        return twin

    def apply(self, edit: edits.Edit) -> Mask | None:
        self._note_placing()
        result = edit.apply(self)
        self._edits.append(edit)
        return result

    def take_edits(self) -> list[edits.Edit]:
        """The edits since the last tick, for a recording."""
        self._note_placing()
        taken, self._edits = self._edits, []
        return taken

    def checked_row(self, row: int) -> int:
        if not 0 <= row < len(self.creatures):
            raise BadInput(f"there is no creature {row}; this world has {len(self.creatures)}")
        return int(row)

    def species_of(self, row: int) -> Species:
        return self.creatures.rulebook.species[self.creatures.rows.bodies[row].species]

    def reaction_time(self, species: int) -> int:
        usual = self.creatures.rulebook.species[species].reaction_time
        return usual if self.game_master.pacing.hardship.has_reaction_time else 0

    def use_species(self, species: dict[str, Species], rulebook: Rulebook) -> None:
        self.kit = replace(self.kit, species=species)
        self.creatures.rulebook, self.rules = rulebook, records(rulebook.rules)
        self.game_master.harmless = {name: one.harmless for name, one in species.items()}

    def _note_placing(self) -> None:
        if self.player.was_placed:
            self._edits.append(edits.Place(self.player.point))
            self.player.was_placed = False

    def _report_journeys(self, arrived: list[int], lost: list[int]) -> None:
        for row in arrived:
            self.events.append(Event("arrived", middle_of(self, row), row))
        for row in lost:
            mind = self.creatures.rows.minds[row]
            self.events.append(Event("unreachable", (mind.goal_x, mind.goal_y, mind.goal_z), row))

    def _perform(self, action: int, rows: list[int]) -> None:
        """The actions of state rows that reach beyond the creature itself."""
        book = self.creatures.rulebook
        if action >= len(BUILT_IN_ACTIONS):
            book.actions[book.action_names[action]](self, np.array(rows))
            return
        deeds = {STRIKE: strike, LAUNCH: self.missiles.launch, REVIVE: raise_corpse}
        for row in rows:
            if action == CRY:
                self.events.append(Event("cry", middle_of(self, row), row))
            elif self.creatures.alive[row]:
                deeds[action](self, row)
