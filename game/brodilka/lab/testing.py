"""What the project's own tests are written with, for anyone's tests of a level or a species."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from brodilka.content.level.light import Light
from brodilka.content.level.objects import Box, Level, LevelObject, Spawn, Start
from brodilka.content.level.rules import Rule
from brodilka.content.schema import checked
from brodilka.core.arrays import Vector
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.sim.arguments import spawn_of
from brodilka.sim.command import Command
from brodilka.sim.events import Event
from brodilka.sim.world import World

# One command to hold, a function that picks each tick's, or a script from brodilka.lab.players.
Play = Command | Iterator[Command] | Callable[[World], Command | Iterator[Command] | None] | None


def block(position: Vector, size: Vector, rotation: Vector = (0, 0, 0)) -> Box:
    return checked(Box(position=position, size=size, rotation=rotation), Box, "block")


def spawn(
    position: Vector,
    species: str = "bug",
    heading: float | None = None,
    count: int = 1,
    radius: float = 0,
    **traits: Any,
) -> Spawn:
    return spawn_of(species, position, count, radius, heading=heading, **traits)


def arena(
    *objects: LevelObject,
    player: Vector = (0, 0, 0),
    heading: float = 0,
    floor: float = 60,
    species: Sequence[str | Path] = (),
    seed: int = 1,
    life_cycle: bool = False,
    rules: Sequence[Rule | dict[str, Any]] = (),
    light: Light | None = None,
    **options: Any,
) -> World:
    """A world of these objects on a square floor of that side; 0 leaves the floor out."""
    ground = (block((0, -0.5, 0), (floor, 1, floor)),) if floor else ()
    start = Start(position=player, heading=heading)
    return World(
        Level(
            player=start,
            objects=(*ground, *objects),
            species=tuple(map(str, species)),
            life_cycle=life_cycle,
            light=light,
            rules=tuple(checked(rule, Rule, "rules") for rule in rules),
        ),
        seed,
        **options,
    )


def ticks(world: World, seconds: float, play: Play = None) -> Iterator[list[Event]]:
    """Step the world, and yield each tick's events."""
    for _ in range(round(seconds * TICKS_PER_SECOND)):
        command = play(world) if callable(play) else play
        if isinstance(command, Iterator):
            play, command = command, next(command, None)
        yield world.step(command)


def run(world: World, seconds: float, play: Play = None) -> list[Event]:
    return [event for events in ticks(world, seconds, play) for event in events]
