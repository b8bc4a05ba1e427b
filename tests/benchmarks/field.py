"""The crowd workload: a field of boxes, default bugs, and a player who runs in a circle."""

import math
import time
from copy import deepcopy

import numpy as np
from msgspec.structs import replace

from brodilka import Command, World
from brodilka.content.level.objects import Box, Food, Level, Spawn, Start
from brodilka.core.clock import TICK
from brodilka.sim.recording import Recorder

SIDE, BOXES = 200, 500
CIRCLE, SPEED = 50, 6
WARM_UP, TICKS = 70, 210


def own_boxes(side=SIDE):
    """A field of any size, as dense as the peers' one."""
    dice = np.random.default_rng(1)
    count = round(BOXES * (side / SIDE) ** 2)
    sizes, places = (
        dice.uniform(1, 4, (count, 3)).tolist(),
        dice.uniform(3 - side / 2, side / 2 - 3, (count, 2)).tolist(),
    )
    crates = [
        {"center": [x, size[1] / 2, z], "size": size} for size, (x, z) in zip(sizes, places, strict=True)
    ]
    return [{"center": [0, -0.5, 0], "size": [side, 1, side]}, *crates]


def field(boxes, count, radius=None, **traits):
    return World(field_level(boxes, count, radius, **traits), seed=1)


def field_level(boxes, count, radius=None, **traits):
    radius = boxes[0]["size"][0] * 0.71 if radius is None else radius
    bugs = Spawn(position=(0, 0, 0), species="bug", count=count, radius=radius, **traits)
    solids = [Box(position=tuple(box["center"]), size=tuple(box["size"])) for box in boxes]
    return Level(player=Start(position=(CIRCLE, 0, 0)), objects=(*solids, bugs))


def living_field(boxes, count, wolves=None):
    """By default one in a hundred is a wolf, a sixth of the ground is grass, and the life cycle runs."""
    wolves = wolves or count // 100
    level = field_level(boxes, count - wolves)
    side = boxes[0]["size"][0]
    places = np.linspace(-0.4 * side, 0.4 * side, 5).tolist()
    grass = [Food(position=(x, 0, z), radius=side * 0.045) for x in places for z in places]
    pack = Spawn(position=(0, 0, 0), species="wolf", count=wolves, radius=side * 0.71)
    return World(replace(level, objects=(*level.objects, *grass, pack), life_cycle=True), seed=1)


def run_the_circle(world):
    """The peers' player passes through boxes; this one is lifted over when a box holds it up."""
    angle = world.tick * TICK * SPEED / CIRCLE
    x, z, body = CIRCLE * math.cos(angle), CIRCLE * math.sin(angle), world.player.body
    if math.hypot(body.x - x, body.z - z) > 5:
        world.player.place((x, world.ground.rays.floor((x, 9, z), 10)[0], z))
    return Command(forward=1, run=True, heading=-math.degrees(angle))


def _both_times(world, play, ticks):
    """Wall-clock and processor milliseconds of each tick, with recording on."""
    recorder, times = Recorder(world), []
    for _ in range(ticks):
        command = play(world)
        processor, wall = time.process_time(), time.perf_counter()
        recorder.step(command)
        times.append((time.perf_counter() - wall, time.process_time() - processor))
    return np.array(times).T * 1000


def tick_times(world, play=run_the_circle, ticks=TICKS, warm_up=WARM_UP):
    """Processor milliseconds of each tick, on all threads."""
    return _both_times(world, play, warm_up + ticks)[1, warm_up:]


class Rounds:
    """Plays the very same ticks again and again. Other work on the machine only ever adds to a tick."""

    def __init__(self, world, play=run_the_circle, ticks=TICKS, warm_up=WARM_UP):
        for _ in range(warm_up):
            world.step(play(world))
        self.world, self._start, self._play, self._ticks = world, world.snapshot(), play, ticks
        self._times, self._paths = [], self._copy(world.ground.paths)
        world.brain.threads = world.brain.usual_threads  # as on an idle machine

    def play(self, rounds=1):
        for _ in range(rounds):
            self.world.restore(self._start)
            self.world.ground.paths = self._copy(self._paths)  # or no round would search again
            self._times.append(_both_times(self.world, self._play, self._ticks))
        return self

    def _copy(self, paths):
        walk_map = self.world.ground.walk_map
        return deepcopy(paths, {id(walk_map): walk_map})

    @property
    def wall(self):
        """Each tick's least."""
        return np.min(self._times, axis=0)[0]

    @property
    def clock(self):
        """The mean tick of the median round, as a user would time it."""
        return np.median(np.mean(self._times, axis=2)[:, 0])

    @property
    def processor(self):
        """The mean tick of the median round."""
        return np.median(np.mean(self._times, axis=2)[:, 1])
