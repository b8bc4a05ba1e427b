"""Scripted players. A script is a function of a world that yields one command a tick."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, repeat

import numpy as np

from brodilka.content.level.objects import MAX_COORDINATE, Beacon
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.errors import BadInput, suggest
from brodilka.lab.fighters import clumsy, skilled
from brodilka.lab.guide import Guide
from brodilka.lab.wayfinding.goals import beacon_goal, fires_of
from brodilka.sim.command import STAND_STILL, Command
from brodilka.sim.world import World

Script = Callable[[World], Iterator[Command]]

MAX_SECONDS = 86_400
STROLL_RANGE = 15.0  # metres from one point of a stroll to the next
LIGHT_FROM = 2.0  # metres from a beacon, where there is room, so that a shove does not stop the lighting
PLAYERS = "stand, stroll, charge, beacons, clumsy, skilled, hunt:SPECIES or route:X,Y,Z;X,Y,Z"


def stand(world: World) -> Iterator[Command]:
    return repeat(STAND_STILL)


def stroll(world: World) -> Iterator[Command]:
    """Wanders about with the sword put away, and never goes where there is no walking back."""
    guide, dice = Guide(world), np.random.default_rng(world.seed % 2**32)
    while True:
        yield Command(weapon="none")
        places = guide.places_around(STROLL_RANGE)
        if len(places):
            yield from guide.walk_to(places[dice.integers(len(places))])
        yield from wait(dice.uniform(0.5, 2))


def charge(world: World) -> Iterator[Command]:
    """Runs at the nearest creature, swinging all the way."""
    return (command._replace(swing=command.forward > 0 or command.swing) for command in Guide(world).hunt())


def hunt(species: str) -> Script:
    """Kills one species, nearest first."""

    def script(world: World) -> Iterator[Command]:
        if species not in (present := set(world.game_master.met)):
            raise BadInput(f'player: the level has no "{species}" to hunt; {suggest(species, present)}')
        return Guide(world).hunt(species)

    return script


def route(points: Sequence[Sequence[float]]) -> Script:
    """Goes to each point in turn, round whatever is in the way."""

    def script(world: World) -> Iterator[Command]:
        guide = Guide(world)
        for point in points:
            if not (yield from guide.walk_to(point)):
                raise BadInput(
                    f"player: there is no way to the route's point {','.join(f'{it:g}' for it in point)}"
                )

    return script


def beacons(world: World) -> Iterator[Command]:
    """Lights every beacon that it can reach, nearest first, and fights only what attacks it there."""
    guide, level = Guide(world), world.kit.level
    left = {
        at: beacon_goal(thing, world.ground.rays, fires_of(level))
        for at, thing in enumerate(level.objects)
        if isinstance(thing, Beacon)
    }
    while left:
        index = min(left, key=lambda at: math.dist(left[at].point, world.player.position))
        while index not in world.quest.lit and (
            (yield from guide.reach(left[index]._replace(radius=LIGHT_FROM), run=True))
            or (yield from guide.reach(left[index], run=True))
        ):
            if world.quest.blocked:
                yield from islice(guide.hunt(attackers_only=True), TICKS_PER_SECOND)
            yield STAND_STILL
        del left[index]


def wait(seconds: float) -> Iterator[Command]:
    return repeat(STAND_STILL, round(seconds * TICKS_PER_SECOND))


def ticks_in(seconds: float) -> int:
    if not 0 <= seconds <= MAX_SECONDS:
        raise BadInput(f"seconds: {seconds:g} is not between 0 and {MAX_SECONDS:,}")
    return round(seconds * TICKS_PER_SECOND)


def commands(script: Script, world: World, seconds: float) -> Iterator[Command]:
    """Exactly this long: a player whose script has ended stands still."""
    return islice(chain(script(world), repeat(STAND_STILL)), ticks_in(seconds))


def player_named(text: str) -> Script:
    """A script from its name on the command line."""
    name, _, detail = (part.strip() for part in text.casefold().partition(":"))
    plain = {
        "stand": stand,
        "stroll": stroll,
        "charge": charge,
        "beacons": beacons,
        "clumsy": clumsy,
        "skilled": skilled,
    }
    if name in plain and not detail:
        return plain[name]
    if name == "hunt" and detail:
        return hunt(detail)
    if name == "route" and detail:
        return route([_point(point) for point in detail.split(";") if point.strip()])
    raise BadInput(f'player: "{text}" is not a player; choose from {PLAYERS}')


def _point(text: str) -> tuple[float, float, float]:
    try:
        x, y, z = map(float, text.split(","))
    except ValueError as error:
        raise BadInput(f'player: "{text}" is not a point; write three numbers, such as 4,0,-2.5') from error
    if not all(abs(number) <= MAX_COORDINATE for number in (x, y, z)):
        raise BadInput(f'player: "{text}" is more than {MAX_COORDINATE:,} m from the origin')
    return x, y, z
