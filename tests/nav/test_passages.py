"""A body passes whatever is 0.2 m wider than itself, and nothing narrower, at any size, angle and offset."""

import math

import numpy as np
import pytest

from brodilka.content.level.objects import Cylinder, Ramp, Stairs
from brodilka.lab.testing import block
from tests.nav.trips import Site, any_radius, slab

RISE, TREAD, STEPS = 0.18, 0.25, 12
TOP, RUN = RISE * STEPS, TREAD * STEPS


def banks(room, length, top=0.0):
    """Ground before and after a passage that runs north from the origin, and a start and a goal on it."""
    ground = slab(-room, room, -room, 0), slab(-room, room, length, length + room, top, top - 0.2)
    return list(ground), (-room / 2, 0, -room / 2), (room / 2, top, length + room / 2)


def walls(width, length, thickness, top):
    return [slab(x, x + thickness, 0, length, top) for x in (-width / 2 - thickness, width / 2)]


def door(width, room, tall, dice):
    length = dice.choice([0.01, 0.1, 0.4])
    _, start, goal = banks(room, length)
    lintel = slab(-width, width, 0, length, tall + 1, tall)
    return [slab(-room, room, -room, room + 1), *walls(width, length, room, tall + 1), lintel], start, goal


def gate_in_a_railing(width, room, tall, dice):
    _, start, goal = banks(room, 0.02)
    bars = [
        slab(x - 0.01, x + 0.01, 0, 0.02, tall + 1)
        for side in (-1, 1)
        for x in side * np.arange(width / 2 + 0.01, room + width, min(max(width / 2, 0.03), 0.8))
    ]
    return [slab(-room, room, -room, room + 1), *bars[:400]], start, goal


def corridor(width, room, tall, dice):
    """With two square bends."""
    length, jog = width + 2 * dice.uniform(0.5, 2), width + dice.uniform(0, 1)
    _, start, goal = banks(room, length)
    near, far, half, side = (length - width) / 2, (length + width) / 2, width / 2, room + jog + width
    blocks = [
        slab(-side, -half, 0, length, tall),
        slab(half, side, 0, near, tall),
        slab(-half, jog - half, far, length, tall),
        slab(jog + half, side, near, length, tall),
    ]
    return [slab(-side, side, -room, length + room), *blocks], start, goal


def bridge(width, room, tall, dice):
    ground, start, goal = banks(room, length := dice.uniform(2, 5) + width)
    return [*ground, slab(-width / 2, width / 2, -0.1, length + 0.1, 0, -0.1)], start, goal


def plank_bridge(width, room, tall, dice):
    crack = dice.uniform(0.01, 0.159)
    starts = crack + np.arange(8 + round(3 * width)) * (0.25 + crack)
    ground, start, goal = banks(room, starts[-1] + 0.25 + crack)
    return [*ground, *(slab(-width / 2, width / 2, z, z + 0.25, 0, -0.04) for z in starts)], start, goal


def flight(width, room, parts):
    """Over a floor, so that a body that leaves by the side has somewhere to fall."""
    ground, start, goal = banks(room, RUN, TOP)
    return [slab(-room, room, -room, RUN), ground[1], *parts], start, goal


def bare_ramp(width, room, tall, dice):
    return flight(width, room, [Ramp(position=(0, TOP / 2, RUN / 2), size=(width, TOP, RUN))])


def bare_stairs(width, room, tall, dice):
    return flight(width, room, [Stairs(position=(0, TOP / 2, RUN / 2), size=(width, TOP, RUN), steps=STEPS)])


def house_stairs(width, room, tall, dice):
    objects, start, goal = bare_stairs(width, room, tall, dice)
    return [*objects, *walls(width, RUN, 0.1, TOP + 1)], start, goal


def open_risers(width, room, tall, dice):
    nosing = dice.uniform(-0.04, 0.04)
    treads = [
        slab(-width / 2, width / 2, step * TREAD - nosing, (step + 1) * TREAD, top, top - 0.04)
        for step, top in enumerate(RISE * np.arange(1, STEPS + 1))
    ]
    return flight(width, room, treads)


def spiral(width, room, tall, dice):
    """Half a turn round a post, with no rail."""
    post = max(0.6 - width / 2, 0.1, width / 2)
    steps, outer = 15, post + width
    depth = 2 * outer * math.tan(math.pi / steps / 2)
    treads = []
    for step in range(steps):
        angle = math.pi * (step + 0.5) / steps
        middle = (outer / 2 * math.cos(angle), RISE * (step + 1) - 0.02, outer / 2 * math.sin(angle))
        # Its corners stick out a little, so it is as wide as asked on the whole.
        treads.append(block(middle, (outer, 0.04, depth), (0, -math.degrees(angle), 0)))
    top = RISE * steps
    objects = [
        slab(0, room, -room, outer),
        slab(-room, 0, -room, 0, top, top - 0.1),
        Cylinder(position=(0, top, 0), size=(2 * post, 2 * top + 2, 2 * post), sides=32),
    ]
    return [*objects, *treads], (room / 2, 0, -room / 2), (-room / 2, top, -room / 2)


FLAT = [door, gate_in_a_railing, corridor, bridge, plank_bridge]
FLIGHTS = [bare_ramp, bare_stairs, house_stairs, open_risers, spiral]


def attempt(passage, seed, spare):
    dice = np.random.default_rng([seed, (FLAT + FLIGHTS).index(passage)])
    radius = any_radius(dice)
    height = round(dice.uniform(0.3, 1.9), 2) if radius > 0.05 else 0.2
    width = 2 * radius + spare
    objects, start, goal = passage(width, 6 * radius + 2.5, height + 0.6, dice)
    return Site(objects, dice).trip(start, goal, radius, height, max_jump=0.25, max_drop=3), radius


@pytest.mark.parametrize("seeds", [range(4), pytest.param(range(4, 60), marks=pytest.mark.slow)], ids=str)
@pytest.mark.parametrize("passage", FLAT + FLIGHTS)
def test_it_passes_what_is_a_little_wider_than_itself(passage, seeds):
    for seed in seeds:
        trip, radius = attempt(passage, seed, 0.2)
        assert trip.has_arrived and trip.jumps == 0, (seed, radius)
        heights = trip.track[:, 1]
        assert (np.maximum.accumulate(heights) - heights).max() < 0.3, "it left by the side"


@pytest.mark.parametrize("seeds", [range(4), pytest.param(range(4, 60), marks=pytest.mark.slow)], ids=str)
@pytest.mark.parametrize("passage", FLAT + FLIGHTS)
def test_it_is_refused_what_is_narrower(passage, seeds):
    for seed in seeds:
        trip, radius = attempt(passage, seed, -0.005)
        assert not trip.is_accepted, (seed, radius)
