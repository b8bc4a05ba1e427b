"""What a sweep varies, and what it measures in each trial."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import msgspec
import numpy as np

from brodilka.ai.species.compile import CompiledSpecies
from brodilka.ai.species.plugins import plugin_sources
from brodilka.content.kit import Kit
from brodilka.content.level.objects import Level, Spawn, Start
from brodilka.content.schema import Name, Schema, convert
from brodilka.content.species.files import bundled
from brodilka.core.errors import BadInput, suggest
from brodilka.lab.observer import Observer
from brodilka.lab.players import commands, player_named, ticks_in
from brodilka.lab.sweep.table import Trial
from brodilka.lab.sweep.variables import MAX_TRIALS, Value, checked_range, plain, varied_kit
from brodilka.lab.testing import block, spawn
from brodilka.nav.ground import Ground
from brodilka.sim.director.pacing import Difficulty
from brodilka.sim.storage.brain_name import brain_name
from brodilka.sim.world import World

MEASURES = ("flights", "flight_distance", "kills", "alive", "threat", "falls", "stuck", "player_damage")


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
    species: str  # whose numbers are varied, and who is measured
    ranges: dict[str, list[Value]]
    seeds: int = 3
    seconds: float = 10
    player: str = "stand"
    difficulty: Difficulty = "normal"

    def __post_init__(self) -> None:
        given = {name: plain(getattr(self, name)) for name in _Settings.__struct_fields__}
        vars(self).update(msgspec.structs.asdict(convert(given, _Settings, "sweep")))
        player_named(self.player)
        if not ticks_in(self.seconds):
            raise BadInput("seconds: a trial needs at least one tick")
        spawned = {it.species for it in self.kit.level.objects if isinstance(it, Spawn) and it.count}
        if self.species not in spawned:
            raise BadInput(f'species: the level has no "{self.species}"; {suggest(self.species, spawned)}')
        ranges = dict(checked_range(self.kit, self.species, *it) for it in self.ranges.items())
        if len(ranges) < len(self.ranges):
            raise BadInput("vary: a name is given twice")
        vars(self).update(ranges=ranges)
        if (count := self.seeds * math.prod(map(len, self.ranges.values()))) > MAX_TRIALS:
            raise BadInput(f"vary: that is {count:,} trials, and the limit is {MAX_TRIALS:,}")

    def trials(self) -> list[Trial]:
        """Seed by seed, so that a sweep cut short still covers its ranges."""
        grid = list(itertools.product(*self.ranges.values()))
        return [Trial(values, seed) for seed in range(1, self.seeds + 1) for values in grid]

    @cached_property
    def activities(self) -> list[str]:
        compiled = CompiledSpecies(self.kit.species, self.kit.sources)
        return [name for kind, name in compiled.activities if compiled.species_names[kind] == self.species]

    @property
    def measures(self) -> list[str]:
        return [*(f"time_{name}" for name in self.activities), *MEASURES]

    @cached_property
    def fingerprint(self) -> str:
        """Of all that decides a trial's result, apart from its values and seed: the setup, then the brain."""
        settings = (
            plugin_sources(),
            self.kit.species,
            self.species,
            list(self.ranges),
            float(self.seconds),
            self.player,
            self.difficulty,
        )
        # The letter keeps a spreadsheet from reading it as a number.
        return f"x{self.kit.digest(settings)[:10]}@{brain_name()}"

    def measure(self, trial: Trial, ground: Ground) -> list[str]:
        """One cell for each of `measures`."""
        kit = varied_kit(self.kit, self.species, dict(zip(self.ranges, trial.values, strict=True)))
        world = World(kit, trial.seed, self.difficulty, ground=ground)
        observer = Observer(world)
        for command in commands(player_named(self.player), world, self.seconds):
            observer.watch(world.step(command))
        if (seen := observer.species().get(self.species)) is None:  # none were spawned
            return [""] * (len(self.measures) - 1) + [str(observer.player().damage_taken)]
        distance = seen.flight_distance["median"] if seen.flight_distance else ""
        counts = seen.flights, distance, seen.kills, seen.alive, seen.threat, seen.falls, seen.stuck
        return [str(cell) for cell in (*seen.activities.values(), *counts, observer.player().damage_taken)]
