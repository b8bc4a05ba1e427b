"""Creatures for a game that is somebody else's: its scenery, its players and its window."""

import math
import sys
from collections.abc import Iterable
from dataclasses import replace
from itertools import count as counting
from pathlib import Path
from typing import Any, NamedTuple, get_args

import msgspec
import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import NodePath

from brodilka.content.kit import Kit, gather_species
from brodilka.content.level.objects import Fire, Food, Level, MeshFile, Route, Start, Water, Zone
from brodilka.content.schema import checked
from brodilka.core.arrays import Vector
from brodilka.core.clock import TICK
from brodilka.core.compiler import compile_in_background
from brodilka.core.errors import BadInput, suggest
from brodilka.nav.ground import Ground
from brodilka.sim import events
from brodilka.sim.arguments import MAX_DAMAGE, point_of
from brodilka.sim.director.pacing import Difficulty
from brodilka.view.engine import Quality
from brodilka.wildlife.aiming import first_on_ray
from brodilka.wildlife.creature import Creature, MakeEntity, Roster
from brodilka.wildlife.doors import Door, VanishingLeaves
from brodilka.wildlife.events import Callback, Callbacks, Event
from brodilka.wildlife.hosted_world import Blow, HostedWorld, MovePlayers, Pose
from brodilka.wildlife.players import Player
from brodilka.wildlife.solids import Solids

SOLIDS = MeshFile(file="solids")
NAME = Path("Wildlife")  # what messages call its level
THE_PLAYER: Any = object()
Marks = tuple[Food | Water | Fire | Route | Zone, ...]


class Hit(NamedTuple):
    creature: Creature
    point: Vector
    distance: float


class Wildlife:
    """In an Ursina app it ticks and draws itself. With none, or with `automatic=False`, call `step`."""

    def __init__(
        self,
        solids: Any = (),
        player: Any = None,
        *,
        doors: Any = (),
        species: Iterable[str | Path] = (),
        objects: Iterable[dict[str, Any]] = (),
        life_cycle: bool = False,
        seed: int = 0,
        difficulty: Difficulty = "normal",
        adapt: bool = False,
        quality: Quality | None = None,
        inspector_key: str | None = "f3",
        automatic: bool = True,
    ) -> None:
        if quality is not None and quality not in get_args(Quality):
            raise BadInput(f'unknown quality "{quality}"; {suggest(str(quality), get_args(Quality))}')
        application = sys.modules.get("ursina.application")
        is_in_app = automatic and getattr(application, "base", None) is not None
        self._seats: list[Player | None] = [Player(it) for it in _each(player)]
        self._names = (f"door {number}" for number in counting())
        self._doors = [Door(it, next(self._names)) for it in _each(doors)]
        self._doors_changed, self._solids, self._is_destroyed = False, Solids(), False
        for index, solid in enumerate(_each(solids)):
            self._solids.add(solid, f"solids[{index}]", self._apart())
        self._marks = checked(list(objects), Marks, "objects")
        files = tuple(str(_located(Path(it), application)) for it in _each(species))
        level = Level(
            player=Start(position=(0, 0, 0)), objects=(), species=files, life_cycle=life_cycle, path=NAME
        )
        kinds, sources = gather_species(level)
        kit = self._as_it_stands(Kit(level, kinds, {}, sources))
        if is_in_app and compile_in_background():
            print("Compiling the creatures' brain, once. They are slow until then.", file=sys.stderr)
        self.world = HostedWorld(
            kit, seed, difficulty, adapt=adapt, ground=Ground(kit, leaves=VanishingLeaves)
        )
        self._roster = Roster(self.world, self._catch_up)
        self._callbacks = Callbacks(self.world, self._roster)
        self._shown: list[events.Event] = []  # since the last tick
        self._window: Any = None
        self._watch_players(TICK)
        self._show_players()
        if is_in_app:
            from brodilka.wildlife.window import Window

            self._window = Window(self.world, self._roster, quality, inspector_key, self._run, self.destroy)

    @property
    def creatures(self) -> list[Creature]:
        """The living."""
        return [self._roster[row] for row in np.flatnonzero(self.world.creatures.alive).tolist()]

    @property
    def players(self) -> list[Player]:
        return [player for player in self._seats if player]

    @property
    def player(self) -> Player | None:
        """The first of them."""
        return next(iter(self.players), None)

    def spawn(
        self,
        species: str,
        position: ArrayLike,
        count: int = 1,
        radius: float = 0,
        *,
        entity: MakeEntity | None = None,
        **traits: Any,
    ) -> list[Creature]:
        """As `World.spawn`. `entity` is a function that makes each one's Entity, in place of our model."""
        if entity is not None and not callable(entity):
            raise BadInput("entity: expected a function that takes a creature and returns a new Entity")
        self._catch_up()
        rows = self.world.spawn(species, position, count, radius, **traits)
        born = [self._roster[row] for row in rows.tolist()]
        for creature in born:
            creature.entity = entity and entity(creature)
        return born

    def remove(self, creature: Creature) -> None:
        """Take it out, body and all. Nobody is blamed."""
        if not _require_creature(creature).gone:
            self._take_events()
            self.world.remove(creature.row)

    def hurt(self, creature: Creature, amount: float, by: Any = THE_PLAYER) -> None:
        """`by` is a player's entity, the first by default; or a creature; or None for a trap."""
        if not 0 <= (amount := checked(amount, float, "damage")) <= MAX_DAMAGE:
            raise BadInput(f"damage must be zero or more, and at most {MAX_DAMAGE:g}, not {amount}")
        by = self.player if by is THE_PLAYER else by
        if by is None or isinstance(by, Creature):
            if _require_creature(creature).alive:
                self.world.damage(creature.row, amount, None if by is None or by.gone else by.row)
            return
        number = self._seat_of(by)
        self._take_events()
        self.world.apply(Blow(_require_creature(creature).id, amount, number))  # type: ignore[arg-type]
        self._take_events(self._entities()[number])

    def raycast(self, origin: ArrayLike, direction: ArrayLike, distance: float = math.inf) -> Hit | None:
        """The first living creature along a ray, unless scenery or a shut door comes before it."""
        start, ahead = np.array(point_of(origin, "origin")), np.array(point_of(direction, "direction"))
        if not ahead.any():
            raise BadInput("direction: must not be zero")
        self._catch_up()
        ahead /= np.linalg.norm(ahead)
        if not (found := first_on_ray(self.world, start, ahead, distance)):
            return None
        return Hit(self._roster[found[0]], tuple((start + ahead * found[1]).tolist()), found[1])

    def on(self, kind: str, function: Callback | None = None) -> Any:
        """Call a function with each event of a kind. Without one, this is a decorator."""
        if function is None:
            return lambda function: self.on(kind, function)
        self._callbacks.add(kind, function)
        return function

    def add_solid(self, solid: Any) -> None:
        """Adding one again reads its model and its children again."""
        self._solids.add(solid, "solid", self._apart())

    def remove_solid(self, solid: Any) -> None:
        if not self._solids.remove(solid):
            raise BadInput("solid: it was never added, or has been removed already")

    def add_door(self, entity: Any) -> Door:
        """Add it as it stands when shut."""
        self._doors.append(door := Door(entity, next(self._names)))
        self._solids.remove(entity)
        self._doors_changed = True
        return door

    def add_player(self, entity: Any) -> Player:
        if known := next((it for it in self.players if it.entity is entity), None):
            return known
        player, self._seats = Player(entity), self._seats + [None] * (None not in self._seats)
        self._seats[self._seats.index(None)] = player
        self._solids.remove(entity)
        player.watch(TICK, self.world.ground.rays)
        self._show_players()
        return player

    def remove_player(self, entity: Any) -> None:
        self._take_events()
        self._seats[self._seat_of(entity)] = None
        self._show_players()

    def step(self, ticks: int = 1) -> None:
        """Advance by 1/35 s each. The players are taken to have moved steadily over all of them."""
        if (ticks := checked(ticks, int, "ticks")) < 0:
            raise BadInput(f"ticks: must be zero or more, not {ticks}")
        self._catch_up()
        self._run(range(ticks), ticks * TICK)

    def destroy(self) -> None:
        """Remove every creature, and all that was added to the app."""
        if not self._is_destroyed:
            self._is_destroyed, window, self._window = True, self._window, None
            self._callbacks.clear()
            self._seats, self._doors, self._solids = [], [], Solids()
            if window:
                window.destroy()
            self.world.remove(~self.world.creatures.gone)

    def _run(self, ticks: Iterable[object], seconds: float) -> bool:
        """`seconds` have passed since the last tick that was run. Returns whether there were any."""
        done = 0
        for done, _ in enumerate(ticks, 1):
            if self._is_destroyed:  # by a callback
                break
            self._solids.look(self.world.tick)
            self._catch_up()
            if done == 1:
                self._watch_players(seconds)
            self._show_players()
            reported, entities = self.world.step(), self._entities()
            self._callbacks.take(reported, entities)
            self._callbacks.look(entities)
            shown, self._shown = self._shown + reported, []
            if self._window:
                self._window.tick(shown)
            self._callbacks.call()
        return done > 0

    def _catch_up(self) -> None:
        """Bring the world's ground and doors into line with the host's."""
        if self._is_destroyed:
            raise BadInput("this Wildlife has been destroyed")
        world = self.world
        if self._solids.has_changed or self._doors_changed:
            self._doors_changed = False
            stranded = world.change_ground(self._as_it_stands(world.kit))
            for creature in [self._roster[row] for row in stranded]:
                self._callbacks.post(Event("fell", creature, creature.position))
                self.remove(creature)
        for door, was_open in zip(self._doors, world.rules.state.doors_open, strict=True):
            if door.is_open != was_open:
                (world.close if was_open else world.open)(door.box.name)

    def _as_it_stands(self, kit: Kit) -> Kit:
        self._doors = [
            it for it in self._doors if not (isinstance(it.entity, NodePath) and it.entity.is_empty())
        ]
        doors = [msgspec.structs.replace(door.box, open=door.is_open) for door in self._doors]
        level = msgspec.structs.replace(kit.level, objects=(*self._marks, SOLIDS, *doors))
        return replace(kit, level=level, meshes={SOLIDS.file: (self._solids.mesh(),)})

    def _watch_players(self, seconds: float) -> None:
        for player in self.players:
            player.watch(seconds, self.world.ground.rays)

    def _show_players(self) -> None:
        self.world.apply(MovePlayers(tuple(it.next_pose() if it else Pose() for it in self._seats)))  # type: ignore[arg-type]

    def _take_events(self, striker: Any = None) -> None:
        self._callbacks.take(self.world.events, self._entities(), striker)
        self._shown += self.world.events
        self.world.events.clear()

    def _entities(self) -> list[Any]:
        return [player and player.entity for player in self._seats] or [None]

    def _apart(self) -> list[NodePath]:
        entities = [*self._entities(), *(door.entity for door in self._doors)]
        return [it for it in entities if isinstance(it, NodePath) and not it.is_empty()]

    def _seat_of(self, given: Any) -> int:
        for number, player in enumerate(self._seats):
            if player and (given is player or given is player.entity):
                return number
        raise BadInput(f"{given!r} is not a player; add it with add_player")


def _each(given: Any) -> list[Any]:
    """One or several."""
    is_one = isinstance(given, NodePath | str | Path) or not isinstance(given, Iterable)
    is_mesh = isinstance(given, np.ndarray) and given.ndim < 4
    return [] if given is None else [given] if is_one or is_mesh else list(given)


def _located(path: Path, application: Any) -> Path:
    """From the working folder, or else from the one where Ursina looks for the game's assets."""
    if application and not path.exists():
        path = Path(application.asset_folder, path)
    return path.absolute()


def _require_creature(given: Any) -> Creature:
    if not isinstance(given, Creature):
        raise BadInput(f"expected a creature, as spawn, creatures or a hit gives them, not {given!r}")
    return given
