"""Decides what the player hears. However many creatures there are, it is only a few sounds a tick."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from brodilka.content.models.format import POSES
from brodilka.core.arrays import Floats, Ints
from brodilka.core.clock import TICK
from brodilka.sim.events import Event
from brodilka.sim.world import World
from brodilka.view.nearby_events import nearest_of_each_kind
from brodilka.view.sound.recipes import LOOPS, RECIPES, Recipe

MOST_CUES = 4  # started in one tick
MOST_EVENTS = 3  # of one kind in a tick
QUIETEST = 0.01
FULL_VOLUME_WITHIN = 3  # metres
SURVEY_TICKS = 3  # between looks at the creatures round about
SURVEY_RANGE = 30  # metres
NEAREST = 24  # creatures whose own steps and calls are heard
CALLS_A_SECOND, MOST_CALLS_A_SECOND = 0.1, 1.3  # of each calm creature, and of all together
CALL_CHANCE = SURVEY_TICKS * TICK
STAMPEDE = 9  # m/s; so much running, close by, gives the patter its full volume
MENACING = [POSES.index(pose) for pose in ("windup", "aim")]  # heard, to warn of a blow from behind
MENACE_PITCH, DYING_PITCH = 0.85, 0.7
CALM = [POSES.index(pose) for pose in ("stand", "walk", "graze")]
# These are never out of tune.
TUNES = (
    "player_died", "player_returned", "pickup", "hint", "beacon_lit", "finished", "lost", "objective",
    "joined", "parted", "companion_died",
)  # fmt: skip
PLAYERS_OWN = (
    "step", "jump", "land", "swing", "weapon", "player_hurt", "dodge", "out_of_fuel", "threw", "no_berries",
)  # fmt: skip
WHISTLES, UNDER_THEIR_BREATH = ("called", "sent"), 0.35  # of the volume, while creeping


class Cue(NamedTuple):
    name: str
    volume: float
    position: Floats | None = None  # None is at the player's own ears
    pitch: float = 1


class CuePicker:
    def __init__(self, world: World) -> None:
        self._world = world
        self._dice = np.random.default_rng(world.seed)  # its own, so that listening never changes the world
        self._ticks = 0
        self._quiet_until: dict[str, int] = {}
        self._steps: dict[int, int] = {}  # how many each of the nearest creatures had taken
        self._menacing: set[int] = set()
        self._patter = Cue("patter", 0)

    def cues(self, events: Iterable[Event]) -> list[Cue]:
        """The sounds to start after a tick, loudest first."""
        self._ticks += 1
        nearest = nearest_of_each_kind(events, self._world.player.point, MOST_EVENTS)
        heard = [cue for event in nearest for cue in self._of_event(event)]
        if self._ticks % SURVEY_TICKS == 0:
            heard += self._of_creatures()
        started: list[Cue] = []
        for cue in sorted(heard, key=lambda cue: -cue.volume):
            rested = self._ticks >= self._quiet_until.get(cue.name, 0)
            if rested and cue.volume > QUIETEST and len(started) < MOST_CUES:
                self._quiet_until[cue.name] = self._ticks + RECIPES[cue.name].rest
                started.append(cue)
        return started

    def loops(self) -> list[Cue]:
        """How each of the steady sounds should stand now."""
        world, fire = self._world, Cue("fire", 0)
        if len(discs := world.fires.discs):
            gaps = np.linalg.norm(discs[:, :3] - world.player.position, axis=1) - discs[:, 3]
            fire = Cue("fire", _volume(LOOPS["fire"], gaps.min()), discs[gaps.argmin(), :3])
        kindling = world.quest.lighting is not None and not world.quest.blocked
        return [
            Cue("wind", LOOPS["wind"].loudness),
            Cue("flame", LOOPS["flame"].loudness * world.player.flaming),
            Cue("kindling", LOOPS["kindling"].loudness * kindling, pitch=1 + world.quest.progress),
            fire,
            self._patter,
        ]

    def _of_event(self, event: Event) -> Iterator[Cue]:
        at = np.array(event.position)
        if event.kind in TUNES:
            yield Cue(event.kind, RECIPES[event.kind].loudness)
        elif event.kind in PLAYERS_OWN:
            yield Cue(event.kind, RECIPES[event.kind].loudness, pitch=self._dice.uniform(0.88, 1.12))
        elif event.kind in WHISTLES:
            hush = UNDER_THEIR_BREATH if self._world.player.creeping else 1
            yield Cue(event.kind, RECIPES[event.kind].loudness * hush)
        elif event.kind == "landed":
            yield self._placed(f"{event.text}_landed", at)
        elif event.kind in RECIPES:
            yield self._placed(event.kind, at)
        elif event.kind in ("launch", "impact") and event.row >= 0:
            look = self._world.creatures.species_of(event.row).missile.look
            yield self._placed(look if event.kind == "launch" else f"{look}_impact", at)
        elif event.kind == "cry":
            pitch = 1 if self._world.creatures.alive[event.row] else DYING_PITCH
            yield self._voiced(event.row, "_alarm", pitch)

    def _of_creatures(self) -> list[Cue]:
        creatures = self._world.creatures
        offsets = creatures.position - self._world.player.position
        squares = np.einsum("ij,ij->i", offsets, offsets)
        rows = np.flatnonzero(squares < SURVEY_RANGE**2)
        rows = rows[creatures.alive[rows]]
        self._patter = self._of_small_feet(rows, squares[rows], offsets[rows])
        rows = rows[np.argsort(squares[rows])[:NEAREST]]
        poses = creatures.pose[rows]
        menacing, calm = set(rows[np.isin(poses, MENACING)].tolist()), rows[np.isin(poses, CALM)]
        heard = [self._voiced(row, "_alarm", MENACE_PITCH) for row in menacing - self._menacing]
        self._menacing = menacing
        if self._dice.random() < CALL_CHANCE * min(CALLS_A_SECOND * len(calm), MOST_CALLS_A_SECOND):
            heard.append(self._voiced(self._dice.choice(calm), ""))
        return heard + self._of_footfalls(rows)

    def _of_small_feet(self, rows: Ints, squares: Floats, offsets: Floats) -> Cue:
        din = self._world.creatures.speed[rows] ** 2 / (4 + squares / 2)
        if not din.any():
            return Cue("patter", 0)
        middle = self._world.player.position + din @ offsets / din.sum()
        return Cue("patter", LOOPS["patter"].loudness * min(np.sqrt(din.sum() / STAMPEDE), 1), middle)

    def _of_footfalls(self, rows: Ints) -> list[Cue]:
        creatures, before = self._world.creatures, self._steps
        walkers = [row for row in rows.tolist() if f"{creatures.species_of(row).voice}_step" in RECIPES]
        self._steps = {
            row: int(creatures.stride[row] / (0.4 * creatures.species_of(row).height)) for row in walkers
        }
        return [
            self._voiced(row, "_step")
            for row, steps in self._steps.items()
            if before.get(row, steps) != steps
        ]

    def _voiced(self, row: int, manner: str, pitch: float = 1) -> Cue:
        creatures = self._world.creatures
        at = np.array(creatures.position[row])
        pitch /= float(creatures.scale[row]) ** 0.5
        return self._placed(creatures.species_of(row).voice + manner, at, pitch)

    def _placed(self, name: str, at: Floats, pitch: float = 1) -> Cue:
        distance = math.dist(at, self._world.player.point)
        return Cue(name, _volume(RECIPES[name], distance), at, pitch * self._dice.uniform(0.92, 1.08))


def _volume(recipe: Recipe, distance: float) -> float:
    near = min(FULL_VOLUME_WITHIN / max(distance, 1e-3), 1) ** 0.7
    return float(recipe.loudness * near * max(min(2 * (1 - distance / recipe.reach), 1), 0))
