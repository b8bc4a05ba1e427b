"""Five findings of field studies of flight, measured on the bundled bugs, each beside a control."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from dataclasses import replace as replace_fields
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from brodilka.content.kit import Kit, gather
from brodilka.content.level.objects import Level, Start
from brodilka.content.species.format import Curve, Species
from brodilka.core.arrays import Floats
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.lab.flights import Flights
from brodilka.lab.testing import block, run, spawn
from brodilka.lab.workers import in_parallel
from brodilka.nav.ground import Ground
from brodilka.physics.walker import RUN_SPEED, WALK_SPEED
from brodilka.sim.command import Command
from brodilka.sim.world import World

START = 16.0  # metres from the bug, beyond any bug's sight
FAR_OFF = (-90.0, 0.0, -90.0)  # where the player waits between passes
KILLED_AT = (3.0, 0.0, 0.0)  # in plain sight of the bug
REST = 6.0  # seconds between passes
FIELD = block((0, -0.5, 0), (240, 1, 240))


class Study(NamedTuple):
    title: str
    varies: str  # a keyword of `flight_distances`
    label: str
    values: tuple[float, ...]
    mechanism: tuple[str, ...]  # the facts that the control takes out of the bug's fear


STUDIES = (
    Study("Faster threats", "speed", "the player's speed (m/s)", (1, 2, 3.5, 5, 6), ("approach",)),
    Study("Direct threats", "angle", "degrees off a straight approach", (0, 20, 40, 55, 70), ("approach",)),
    Study("Armour", "armour", "the bug's armour", (0, 0.2, 0.4, 0.6, 0.8), ("armour",)),
    Study("Hunted populations", "kills", "kin that it saw killed", (0, 1, 2, 4, 8), ("threat", "opinion")),
    Study("Habituation", "passes", "harmless passes before this one", tuple(range(6)), ("habit", "opinion")),
)


@dataclass(frozen=True)
class Finding:
    """Flight distances in metres, a row for each seed and a column for each value. NaN: it never fled."""

    study: Study
    bugs: Floats
    controls: Floats

    def of_those_who_fled(self) -> "Finding":
        """Only the bugs that fled in every trial, so that every point is of the same individuals."""
        fled = ~np.isnan(self.bugs + self.controls).any(axis=1)
        return Finding(self.study, self.bugs[fled], self.controls[fled])


def run_studies(seeds: int, workers: int = -1) -> Iterator[Finding]:
    return in_parallel(partial(run_study, seeds=range(1, seeds + 1)), STUDIES, workers, in_order=True)


def run_study(study: Study, seeds: range) -> Finding:
    kit = gather(Level(player=Start(position=FAR_OFF), objects=(FIELD,)))
    control = replace_fields(kit, species=kit.species | {"bug": without(kit.species["bug"], study.mechanism)})
    ground = Ground(kit)

    def curve(kit: Kit, seed: int) -> list[float]:
        if study.varies == "passes":
            return flight_distances(kit, ground, seed, passes=len(study.values))
        trials: list[dict[str, Any]] = [{study.varies: value} for value in study.values]
        return [flight_distances(kit, ground, seed, **trial)[0] for trial in trials]

    return Finding(study, *(np.array([curve(it, seed) for seed in seeds]) for it in (kit, control)))


def without(species: Species, facts: tuple[str, ...]) -> Species:
    """The species with these terms deleted from the sums that raise its fear."""

    def blind(curve: Curve) -> Curve:
        if isinstance(curve.of, str):
            return curve
        return replace(curve, of={fact: weight for fact, weight in curve.of.items() if fact not in facts})

    fear = species.emotions["fear"]
    reasons = {name: tuple(map(blind, curves)) for name, curves in fear.when.items()}
    return replace(species, emotions=species.emotions | {"fear": replace(fear, when=reasons)})


def flight_distances(
    kit: Kit,
    ground: Ground,
    seed: int,
    *,
    speed: float = WALK_SPEED,
    angle: float = 0,
    armour: float | None = None,
    kills: int = 0,
    passes: int = 1,
) -> list[float]:
    """For each pass at one lone bug. It keeps its place and sees all round, so that it always notices."""
    bug = spawn((0, 0, 0), walk_speed=0, view_angle=360, armour=armour)
    level = replace(kit.level, objects=(FIELD, bug, spawn(KILLED_AT, count=kills, radius=1.5)))
    world = World(replace_fields(kit, level=level), seed, ground=ground)
    for victim in range(1, kills + 1):
        world.damage(victim, 10_000)
    run(world, REST * bool(kills))
    run(world, seed % 7 / TICKS_PER_SECOND)  # so that its thoughts fall at every phase of the approach
    distances = [_approach(world, speed, angle)]
    for _ in range(passes - 1):
        world.player.place(FAR_OFF)
        run(world, REST)
        distances.append(_approach(world, speed, angle))
    return distances


def _approach(world: World, speed: float, angle: float) -> float:
    """At an angle the player spirals in; a straight path that passed by would never flush the bolder bugs."""
    bug = world.creatures.position[0]
    world.player.place(bug - (0, 0, START))
    flights = Flights(world)
    for _ in range(round((START + 2) / speed / math.cos(math.radians(angle)) * TICKS_PER_SECOND)):
        x, _, z = bug - world.player.position
        heading = math.degrees(math.atan2(x, z)) + angle
        world.step(Command(forward=speed / RUN_SPEED, heading=heading, run=True))
        flights.watch()
        if flights.distances:
            return flights.distances[0]
    return math.nan
