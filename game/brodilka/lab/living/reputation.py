"""A reputation spreads outward from a deed, and outlives its witnesses."""

from functools import partial

import numpy as np

from brodilka.content.level.objects import Food
from brodilka.lab.living.study import Curves, Study, field, follow
from brodilka.lab.testing import run, spawn
from brodilka.sim.world import World

PASTURES, APART = 9, 10.0  # in a row, so many metres from each to the next
VICTIMS = 3
WARY = -0.1  # an opinion below it
BANDS = {"within 20 m": (-np.inf, 20), "20 to 50 m": (20, 50), "beyond 50 m": (50, np.inf)}
WITNESSES = "witnesses still alive"


def after_a_killing(seed: int, minutes: float, *, is_seen: bool = True, tells: bool = True) -> Curves:
    """The player, who is never there to be seen again, kills three bugs at one end of the row."""
    places = [(APART * (at - PASTURES // 2), 0.0, 0.0) for at in range(PASTURES)]
    deed = (places[0][0] - (0 if is_seen else 25), 0.0, 0.0)
    herds = [spawn(it, count=14, radius=3, predator=0, kin_distance=None if tells else 0) for it in places]
    pastures = [Food(position=it, radius=3, regrow=50) for it in places]
    world = World(field((140, 30), spawn(deed, count=VICTIMS, radius=1), *herds, *pastures), seed)
    creatures = world.creatures
    for victim in range(VICTIMS):
        world.damage(victim, 10_000)
    run(world, 0.25)  # one thought each, too few for any to have passed it on
    witnesses = creatures.id[creatures.alive & (creatures.opinion < 0)]

    def measure() -> dict[str, float]:
        away = creatures.position[creatures.alive, 0] - places[0][0]
        is_wary = creatures.opinion[creatures.alive] < WARY
        bands = {name: is_wary[(low <= away) & (away < high)] for name, (low, high) in BANDS.items()}
        left = np.isin(witnesses, creatures.id[creatures.alive])
        return {name: 100 * it.sum() / max(len(it), 1) for name, it in (bands | {WITNESSES: left}).items()}

    return follow(world, minutes, measure)


def figures(curves: Curves) -> dict[str, float]:
    def first(is_so: np.ndarray) -> float:
        return curves["minutes"][is_so.argmax()] if is_so.any() else np.nan

    return {
        **{f"minutes until half are wary, {name}": first(curves[name] >= 50) for name in BANDS},
        "minutes until no witness lives": first(curves[WITNESSES] == 0),
        **{f"% wary at the end, {name}": curves[name][-1] for name in BANDS},
    }


STUDY = Study(
    "Word of a killing",
    "% of the bugs there that are wary",
    {
        "as bundled": after_a_killing,
        "control: only parents tell": partial(after_a_killing, tells=False),
        "control: nobody sees it": partial(after_a_killing, is_seen=False),
    },
    figures,
    seeds=2,
    minutes=5,
)
