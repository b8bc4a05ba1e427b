"""The findings of the animals page about populations. `brodilka animals` runs them longer, on more seeds."""

from itertools import islice

import numpy as np
import pytest

from brodilka import World
from brodilka.lab.living import hunters, persistence, reputation, shells
from brodilka.lab.testing import ticks


def figures(module, minutes, seeds=(101, 102)):
    """Each arm's, averaged over the seeds."""
    for arm in module.STUDY.arms.values():
        runs = [module.figures(arm(seed, minutes)) for seed in seeds]
        yield {name: np.mean([run[name] for run in runs]) for name in runs[0]}


@pytest.mark.slow
def test_the_valley_outlives_all_its_first_bugs():
    assert persistence.unwatched(1, 26)["minutes"][-1] == pytest.approx(26)


@pytest.mark.slow
def test_without_births_it_does_not():
    assert persistence.unwatched(1, 26, breeds=False)["minutes"][-1] < 20


@pytest.mark.parametrize("seed", [1, *(pytest.param(it, marks=pytest.mark.slow) for it in (2, 3))])
def test_a_player_who_stands_at_the_start_sees_births_and_a_hunt(seed):
    world, seen = World("valley", seed), set()
    creatures, eye = world.creatures, world.player.position + np.array([0, 1.6, 0])

    def is_in_view(row):
        east, _, north = (point := creatures.position[row] + (0, 0.4, 0)) - eye
        return abs(east) < 1.2 * north < 60 and world.ground.rays.hit(tuple(eye), tuple(point))[0] == 1

    for events in ticks(world, 120):
        seen |= {"birth" for event in events if event.kind == "born" and is_in_view(event.row)}
        if any(map(is_in_view, np.flatnonzero(creatures.column("hunting")))):
            seen.add("hunt")
        if len(seen) == 2:
            break
    assert seen == {"birth", "hunt"} and world.player.health == 100


@pytest.mark.slow
def test_hunters_follow_their_prey_with_a_lag_unless_they_need_no_food():
    fed, control = figures(hunters, 20)
    assert 0.5 < fed["hunters lag by, minutes"] < hunters.PERIOD / 2.5
    assert fed["hunters swing by, %"] > max(10, 3 * control["hunters swing by, %"])
    assert fed["fewest hunters"] > 10  # dying out would fit a wave too


@pytest.mark.slow
def test_hard_shells_spread_among_the_hunted_and_light_ones_elsewhere():
    hunted, safe, no_armour = islice(figures(shells, 15, seeds=(101, 102, 103)), 3)
    hard, light = "hard shells, points gained", "light shells, points gained"
    assert hunted[hard] > max(0, no_armour[hard] + 15, safe[hard] + 10)
    assert safe[light] > 0 > safe[hard]


@pytest.mark.slow
def test_a_reputation_spreads_outward_and_outlives_its_witnesses():
    told, inherited, unseen = figures(reputation, 5)
    near, middle, far = (told[f"minutes until half are wary, {band}"] for band in reputation.BANDS)
    assert near < middle < far < told["minutes until no witness lives"] < 5
    assert told["% wary at the end, beyond 50 m"] > 80 > 10 > inherited["% wary at the end, beyond 50 m"]
    assert inherited["% wary at the end, within 20 m"] > 20 and unseen["% wary at the end, within 20 m"] == 0
