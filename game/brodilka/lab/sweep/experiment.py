"""What a sweep varies, and what it measures in each trial."""

import hashlib
import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, NamedTuple

import msgspec
import numpy as np

from brodilka.ai.species.compile import CompiledSpecies
from brodilka.content.kit import Kit
from brodilka.content.level.files import encode_level
from brodilka.content.level.objects import Level, Spawn, Start
from brodilka.content.schema import Name, Schema, convert
from brodilka.content.species.files import bundled
from brodilka.content.species.traits import Traits
from brodilka.core.errors import BadInput, suggest
from brodilka.lab.observer import Observer
from brodilka.lab.players import commands, player_named, ticks_in
from brodilka.lab.testing import block, spawn
from brodilka.nav.ground import Ground
from brodilka.sim.director.pacing import Difficulty
from brodilka.sim.storage.brain_name import brain_name
from brodilka.sim.world import World

MAX_TRIALS = 100_000
DEFAULT_STEPS = 11
MEASURES = ("flights", "flight_distance", "kills", "alive", "threat", "falls", "stuck", "player_damage")

Value = float | str  # `roam` is the one trait that is a word


class Trial(NamedTuple):
    values: tuple[Value, ...]
    seed: int


def parse_range(text: str) -> tuple[str, list[Value]]:
    """From "cowardice=0:1:11", eleven values from 0 to 1; or from a list such as "max_jump=0.3,0.5,1.2"."""
    name, _, values = (part.strip() for part in text.casefold().partition("="))
    try:
        if ":" in values:
            low, high, steps = (
                values.split(":") if values.count(":") > 1 else (*values.split(":"), str(DEFAULT_STEPS))
            )
            if not (1 <= int(steps) <= MAX_TRIALS and math.isfinite(float(high) - float(low))):
                raise ValueError(steps)
            found: list[Value] = np.linspace(float(low), float(high), int(steps)).round(9).tolist()
        else:
            found = [word.strip() if name == "roam" else float(word) for word in values.split(",")]
    except ValueError as error:
        raise BadInput(f'vary: cannot read "{text}"; write TRAIT=LOW:HIGH:STEPS or TRAIT=A,B,C') from error
    name, found = _checked_range(name, found)
    return name, sorted(found)


def _checked_range(name: str, values: Iterable[Any]) -> tuple[str, list[Value]]:
    """As a spawn's traits in a level file are checked."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise BadInput(f"vary: {name}: expected a list of values")
    name, listed = str(name).strip().casefold(), list(itertools.islice(values, MAX_TRIALS + 1))
    if not 1 <= len(listed) <= MAX_TRIALS:
        raise BadInput(f"vary: {name}: expected 1 to {MAX_TRIALS:,} values")
    pinned = (convert({name: _plain(value)}, Traits, "vary") for value in listed)
    if None in (found := [getattr(traits, name) for traits in pinned]):
        raise BadInput(f"vary: {name}: expected a value, got None")
    return name, list(dict.fromkeys(found))


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value


def meeting(species: str) -> Level:
    """Where a sweep runs when given no level: a dozen creatures that face the player, from 2 to 7 m off."""
    if species not in (known := bundled("species")):
        raise BadInput(
            f'species: "{species}" is not bundled, so give a level that brings it; {suggest(species, known)}'
        )
    bearings, distances = np.linspace(-75, 75, 12), np.linspace(2, 7, 12)[np.arange(12) * 5 % 12]
    x, z = distances * np.sin(np.radians(bearings)), distances * np.cos(np.radians(bearings))
    places = np.column_stack([x, z, bearings + 180]).round(2).tolist()
    group = [spawn((x, 0, z), species, heading, predator=0) for x, z, heading in places]
    floor = block((0, -0.5, 0), (48, 1, 48))
    return Level(name="a meeting", player=Start(position=(0, 0, 0)), objects=(floor, *group))


class _Settings(Schema, frozen=True, kw_only=True):
    species: Name
    seeds: Annotated[int, msgspec.Meta(ge=1)]
    seconds: float
    player: str
    difficulty: Difficulty


@dataclass(frozen=True)
class Experiment:
    kit: Kit
    species: str  # whose traits are varied, and who is measured
    ranges: dict[str, list[Value]]
    seeds: int = 3
    seconds: float = 10
    player: str = "stand"
    difficulty: Difficulty = "normal"

    def __post_init__(self) -> None:
        given = {name: _plain(getattr(self, name)) for name in _Settings.__struct_fields__}
        ranges = dict(itertools.starmap(_checked_range, self.ranges.items()))
        if len(ranges) < len(self.ranges):
            raise BadInput("vary: a trait is given twice")
        vars(self).update(msgspec.structs.asdict(convert(given, _Settings, "sweep")), ranges=ranges)
        player_named(self.player)
        if not ticks_in(self.seconds):
            raise BadInput("seconds: a trial needs at least one tick")
        spawned = {it.species for it in self.kit.level.objects if isinstance(it, Spawn) and it.count}
        if self.species not in spawned:
            raise BadInput(f'species: the level has no "{self.species}"; {suggest(self.species, spawned)}')
        if (count := self.seeds * math.prod(map(len, self.ranges.values()))) > MAX_TRIALS:
            raise BadInput(f"vary: that is {count:,} trials, and the limit is {MAX_TRIALS:,}")

    def trials(self) -> list[Trial]:
        """Seed by seed, so that a sweep cut short still covers its ranges."""
        grid = list(itertools.product(*self.ranges.values()))
        return [Trial(values, seed) for seed in range(1, self.seeds + 1) for values in grid]

    @cached_property
    def activities(self) -> list[str]:
        book = CompiledSpecies(self.kit.species, self.kit.sources)
        return [name for kind, name in book.activities if book.species_names[kind] == self.species]

    @property
    def measures(self) -> list[str]:
        return [*(f"time_{name}" for name in self.activities), *MEASURES]

    @cached_property
    def fingerprint(self) -> str:
        """Of all that decides a trial's result, apart from its values and seed."""
        settings = (
            brain_name(),
            self.kit.species,
            self.species,
            list(self.ranges),
            float(self.seconds),
            self.player,
            self.difficulty,
        )
        digest = hashlib.sha256(encode_level(self.kit.level) + msgspec.msgpack.encode(settings))
        for mesh in itertools.chain.from_iterable(self.kit.meshes.values()):
            digest.update(mesh.triangles.tobytes())
        return f"x{digest.hexdigest()[:10]}"  # the letter keeps a spreadsheet from reading it as a number

    def measure(self, trial: Trial, ground: Ground) -> list[str]:
        """One cell for each of `measures`."""
        world = World(self._kit_with(trial.values), trial.seed, self.difficulty, ground=ground)
        observer = Observer(world)
        for command in commands(player_named(self.player), world, self.seconds):
            observer.watch(world.step(command))
        seen = observer.species()[self.species]
        distance = seen.flight_distance["median"] if seen.flight_distance else ""
        counts = seen.flights, distance, seen.kills, seen.alive, seen.threat, seen.falls, seen.stuck
        return [str(cell) for cell in (*seen.activities.values(), *counts, observer.player().damage_taken)]

    def _kit_with(self, values: tuple[Value, ...]) -> Kit:
        pins, edited = dict(zip(self.ranges, values, strict=True)), msgspec.structs.replace
        objects = tuple(
            edited(it, traits=edited(it.traits, **pins))
            if isinstance(it, Spawn) and it.species == self.species
            else it
            for it in self.kit.level.objects
        )
        return replace(self.kit, level=edited(self.kit.level, objects=objects))
