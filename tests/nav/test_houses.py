"""Random furnished houses with stairs, turned at random, against an independent judge."""

import numpy as np
import pytest

from brodilka.content.level.objects import Stairs
from brodilka.lab.testing import block, run
from tests.nav.judge import FINE, Judge, Rectangle
from tests.nav.trips import Site, send, slab

WIDTH, DEPTH, UPSTAIRS = 12, 16, 11  # metres; north of the last, the floor is higher
STEPS, RISE, TREAD = 8, 0.18, 0.25
TOP, FOOT = STEPS * RISE, UPSTAIRS - STEPS * TREAD


class House:
    def __init__(self, seed):
        self.dice = dice = np.random.default_rng(seed)
        self.radius, self.height = round(dice.uniform(0.15, 0.65), 2), round(dice.uniform(0.3, 1.8), 2)
        self._objects, self._obstacles = (
            [slab(0, WIDTH, 0, UPSTAIRS), slab(0, WIDTH, UPSTAIRS, DEPTH, TOP)],
            [],
        )
        for z in (3, 6):
            self._wall_with_doors(z + dice.uniform(-0.5, 0.5))
        self._stairs()
        for _ in range(14):
            self._furniture()
        self.site, self.judge = Site(self._objects, dice), Judge(self._obstacles, WIDTH, DEPTH)

    def any_point(self):
        points = self.judge.free_points(self.radius + 0.15)
        x, z = self.dice.choice(points[(points[:, 1] < FOOT) | (points[:, 1] > UPSTAIRS)])
        return x, TOP * (z > UPSTAIRS), z

    def _add(self, plan, bottom, top, is_in_the_way=True):
        size = plan.width, top - bottom, plan.depth
        self._objects.append(block((plan.x, (bottom + top) / 2, plan.z), size, (0, plan.angle, 0)))
        self._obstacles += [plan] if is_in_the_way else []

    def _opening(self):
        return 2 * self.radius + self.dice.choice([-0.1, 0.22, 0.22, 0.3, 0.8])

    def _wall_with_doors(self, z):
        doors = [(self.dice.uniform(*span), self._opening() / 2) for span in ((1.5, 4.5), (7.5, 10.5))]
        jambs = [0, *(x + side * half for x, half in doors for side in (-1, 1)), WIDTH]
        for west, east in zip(jambs[::2], jambs[1::2], strict=True):
            self._add(Rectangle((west + east) / 2, z, east - west, self.dice.uniform(0.02, 0.3)), 0, 2.5)

    def _stairs(self):
        x, width, middle = self.dice.uniform(2, 10), self._opening(), (FOOT + UPSTAIRS) / 2
        self._objects.append(
            Stairs(position=(x, TOP / 2, middle), size=(width, TOP, STEPS * TREAD), steps=STEPS)
        )
        for side, end in ((-1, 0), (1, WIDTH)):
            self._add(Rectangle(x + side * (width / 2 + 0.03), middle, 0.06, STEPS * TREAD), 0, TOP + 1)
            inner = x + side * width / 2
            self._obstacles.append(Rectangle((inner + end) / 2, UPSTAIRS, abs(end - inner), 0))

    def _furniture(self):
        dice, is_upstairs = self.dice, self.dice.random() < 0.3
        z, floor = (
            (dice.uniform(UPSTAIRS + 1.2, DEPTH), TOP) if is_upstairs else (dice.uniform(0, FOOT - 1.2), 0)
        )
        plan = Rectangle(dice.uniform(0, WIDTH), z, *dice.uniform(0.3, 1.6, 2), dice.uniform(0, 180))
        if dice.random() < 0.6:
            self._add(plan, floor, floor + dice.uniform(0.6, 2))
            return
        # A table on one leg, which the body can clearly get under or clearly cannot.
        under = dice.choice([max(self.height / 2, 0.56), self.height + 0.3])
        under = under if under < self.height else self.height + 0.3
        self._add(plan._replace(width=0.05, depth=0.05), floor, floor + under)
        self._add(plan, floor + under, floor + under + 0.04, under < self.height)


def trips_of(house, count):
    for _ in range(count):
        start, goal = house.any_point(), house.any_point()
        yield start[::2], goal[::2], house.site.trip(start, goal, house.radius, house.height, max_drop=0.5)


SEEDS = [*range(6), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(6, 80))]


@pytest.mark.parametrize("seed", SEEDS)
def test_it_gets_wherever_the_judge_says_that_it_fits_and_nowhere_else(seed):
    house = House(seed)
    judge, radius = house.judge, house.radius
    for start, goal, trip in trips_of(house, 6):
        assert trip.has_arrived == trip.is_accepted
        assert trip.is_accepted or not judge.connects(start, goal, radius + 0.1)
        assert not trip.is_accepted or judge.connects(start, goal, radius - FINE / 2)
        assert judge.clearance(*trip.track.T[::2]).min() > radius - 0.2


@pytest.mark.parametrize("seed", SEEDS[3:30])
def test_its_way_is_nearly_the_shortest(seed):
    house = House(seed)
    for start, goal, trip in trips_of(house, 3):
        if house.judge.connects(start, goal, house.radius + 0.1):
            walked = trip.length + np.hypot(*(trip.track[-1, ::2] - goal))
            assert walked <= 1.03 * house.judge.shortest(start, goal, house.radius + 0.1)


@pytest.mark.parametrize("seed", SEEDS[4:20])
def test_wherever_it_wanders_it_can_go_home(seed):
    house = House(seed)
    home = house.any_point()
    world = house.site.world(home, house.radius, house.height, roam="anywhere", walk_speed=4, max_drop=3)
    for _ in range(6):
        run(world, 5)
        assert world.clone().move_to([0], house.site.point(home))[0]
    assert send(world, house.site.point(home)).has_arrived
