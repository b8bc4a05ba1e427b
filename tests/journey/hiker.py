"""The moves that the journey's scripted players share. They play by commands, and never edit the world."""

import math
from itertools import islice

import numpy as np

from brodilka import Command
from brodilka.content.level.objects import Beacon, Placed
from brodilka.content.level.references import Names
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.lab.guide import Guide
from brodilka.lab.players import wait
from brodilka.lab.pointing import look_at
from brodilka.lab.wayfinding.goals import goal_of
from brodilka.sim.verbs import VERB_EVERY

VERBS = ("call", "send", "berry", "stone", "creep", "dodge")


class Hiker:
    """Each move is a generator of commands. A place is an object's name, or a point."""

    def __init__(self, world):
        self.world, self.creatures, self.level = world, world.creatures, world.kit.level
        self._names, self._guide, self._doors = Names(self.level), None, None

    @property
    def guide(self):
        """Made again when a door has come to rest, since it remembers what was in the way."""
        doors = (
            [step > 0 for step in self.world.rules.state.door_steps],
            self.world.rules.state.doors_open.copy(),
        )
        if doors != self._doors:
            self._guide, self._doors = Guide(self.world), doors
        return self._guide

    def index(self, name):
        return self._names.find(name, Placed)[0]

    def place(self, place):
        return self.level.objects[self.index(place)].position if isinstance(place, str) else place

    def gap(self, place):
        return math.dist(self.place(place), self.world.player.point)

    def flag(self, name):
        return name in self.world.rules.state.flags

    def with_part(self, part):
        """A mask of the living bugs that have it."""
        parts, bugs = (
            self.world.kit.species["bug"].parts,
            self.creatures.alive & (self.creatures.species == "bug"),
        )
        slots = [list(it) for it in (parts.head, parts.body, parts.shell)]
        slot = next(at for at, names in enumerate(slots) if part in names)
        return bugs & (self.creatures.parts[:, slot] == slots[slot].index(part))

    def nearest(self, mask):
        gaps = np.linalg.norm(self.creatures.position - self.world.player.position, axis=1)
        return int(np.where(mask, gaps, np.inf).argmin()) if mask.any() else None

    def go(self, place, within=1.0, *, run=False, creep=False):
        """Returns whether it got there."""
        return (yield from _creeping(self.guide.walk_to(self.place(place), within, run=run), creep))

    def touch(self, name, *, run=False, creep=False):
        """Goes to a beacon, a pickup, an item, a lever, a plate or a zone."""
        goal = goal_of(self.level, self.index(name), self.world.ground.rays)
        reached = yield from _creeping(self.guide.reach(goal, run=run), creep)
        if not reached:
            self._doors = None  # a new guide, which will try again the jumps that this one missed
        yield from self.wait(0.3, creep=creep)
        return reached

    def wait(self, seconds, until=lambda: False, *, creep=False):
        """Returns whether that came true."""
        for _ in wait(seconds):
            if until():
                break
            yield Command(creep=creep)
        return until()

    def use(self, target, *, creep=False, **verb):
        """`use(row, call=True)`, `use("plate", send=True)`, `use(point, throw="stone")`."""
        yield Command(creep=creep)
        yield look_at(self.world, self.place(target), creep=creep, **verb)
        yield from [Command(creep=creep)] * VERB_EVERY

    def light(self, name, seconds=8, *, run=False, creep=False):
        """Returns whether the beacon is lit."""
        index = self._names.find(name, Beacon)[0]
        yield from self.go(self.level.objects[index].position, 2, run=run, creep=creep)
        return (yield from self.wait(seconds, lambda: index in self.world.quest.lit, creep=creep))


def _creeping(moves, creep):
    """Where the way needs a run or a jump, it stands up."""
    while True:
        try:
            command = next(moves)
        except StopIteration as end:
            return end.value
        yield command._replace(creep=True) if creep and not (command.run or command.jump) else command


def idle(hiker):
    """Puts the sword away, waits until it is trusted, and walks to each beacon, lever and item in turn."""
    world = hiker.world
    yield Command(weapon="none")
    if (row := hiker.nearest(hiker.creatures.alive & hiker.creatures.harmless)) is not None:
        yield from hiker.go(hiker.creatures.position[row].copy(), 3)
    yield from hiker.wait(45)
    kinds = {"Beacon", "Lever", "Item"}
    for _ in range(4):
        for index, thing in enumerate(hiker.level.objects):
            if type(thing).__name__ in kinds and index not in world.quest.lit:
                reach = hiker.guide.reach(goal_of(hiker.level, index, world.ground.rays))
                yield from islice(reach, 90 * TICKS_PER_SECOND)
                yield from hiker.wait(5)


def play(world, script, minutes, without=None):
    """Until the level or the script ends. `without` is a verb that is taken away. Returns the events."""
    events = []
    for command in islice(script(Hiker(world)), round(minutes * 60 * TICKS_PER_SECOND)):
        if without in ("berry", "stone"):
            command = command._replace(throw=None if command.throw == without else command.throw)
        elif without:
            command = command._replace(**{without: False})
        events += world.step(command)
        if world.quest.finished or world.quest.lost:
            break
    return events
