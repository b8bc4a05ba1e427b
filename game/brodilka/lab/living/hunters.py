"""Hunters' numbers follow their prey's, with a lag."""

from functools import partial

import numpy as np
from msgspec import toml
from scipy.spatial import KDTree

from brodilka.content.kit import Kit
from brodilka.content.level.objects import Food
from brodilka.content.species.format import Species
from brodilka.core.clock import TICK
from brodilka.lab.living.study import Curves, Study, changed, count, field, follow
from brodilka.lab.testing import spawn
from brodilka.sim.world import World

PERIOD = 8.0  # minutes from one good season to the next
FEWEST, MOST = 110, 290  # prey that the keeper allows
SIDE, HERD = 60.0, 6.0  # metres; prey this near each other are of one herd
FLAT = 0.05  # of its mean; a smaller swing has no lag to speak of
SETTLING = 2.0  # minutes that the figures leave out

# A hunter with short sight, so that how often it eats depends on how thick its prey are.
HUNTER = toml.decode(
    """
    emotions.hunger = { rise = 0.2, fade = 0.2, when.empty = [{ of = "empty", from = 0.3, to = 0.4 }] }
    activities.walk = { goal = "roam", hold = 0 }
    [activities.see]
    priority = 3
    goal = "prey"
    pace = "run"
    attacks = true
    when.hungry = [{ of = "prey" }, { of = "hunger" }]
    """,
    type=Species,
)


def seasons(seed: int, minutes: float, *, need_food: bool = True) -> Curves:
    """A keeper takes away the prey above a quota that rises and falls. Nobody is ever added.

    The largest herds are thinned most, or the prey would end in a few clumps that hunters may never find.
    """
    world, dice = World(_kit(need_food), seed), np.random.default_rng(seed)

    def cull_and_count() -> dict[str, float]:
        season = np.sin(2 * np.pi * world.tick * TICK / 60 / PERIOD)
        quota = (MOST + FEWEST) / 2 + (MOST - FEWEST) / 2 * season
        rows = np.flatnonzero(world.creatures.alive & (world.creatures.species == "bug"))
        if (spare := len(rows) - round(quota)) > 0:
            places = world.creatures.position[rows]
            weights = KDTree(places).query_ball_point(places, HERD, return_length=True) ** 3
            world.remove(dice.choice(rows, spare, replace=False, p=weights / weights.sum()))
        return {"prey": count(world, "bug"), "hunters": count(world, "wolf")}

    return follow(world, minutes, cull_and_count)


def _kit(need_food: bool) -> Kit:
    prey = spawn((0, 0, 0), count=200, radius=SIDE / 2, predator=0, health=10, armour=0)
    hunters = spawn((0, 0, 0), "wolf", count=25, radius=SIDE / 2, view_distance=1.9, hearing=0)
    kit = field((SIDE, SIDE), Food(position=(0, 0, 0), radius=SIDE), prey, hunters)
    calm = {name: kit.species["bug"].activities[name] for name in ("graze", "wander")}
    life = {"crowding": 10_000, "breeds_every": 25, "rots_after": 1}
    kit = changed(kit, "bug", life, appetite=0.003, activities=calm, herding=0, leash=SIDE)
    life = {"crowding": 50, "lifespan": 120, "maturity": 10, "breeds_every": 30, "starves_after": 30}
    mind = {"emotions": HUNTER.emotions, "activities": HUNTER.activities, "relations": {}}
    return changed(kit, "wolf", life, appetite=0.03 * need_food, herding=0, leash=SIDE, **mind)


def figures(curves: Curves) -> dict[str, float]:
    """From the wave of the seasons' period that best fits each curve. A run needs one whole period."""
    if curves["minutes"][-1] < SETTLING + PERIOD:
        return {}
    is_late = curves["minutes"] >= SETTLING
    phases = 2 * np.pi * curves["minutes"][is_late] / PERIOD
    basis = np.column_stack([np.ones(len(phases)), np.cos(phases), np.sin(phases)])
    fits = [np.linalg.lstsq(basis, curves[name][is_late])[0] for name in ("prey", "hunters")]
    prey, hunters = (complex(cosine, sine) / max(mean, 1) for mean, cosine, sine in fits)
    lag = float(np.angle(hunters * prey.conjugate())) / (2 * np.pi) * PERIOD
    return {
        "prey swing by, %": 100 * abs(prey),
        "hunters swing by, %": 100 * abs(hunters),
        "hunters lag by, minutes": lag if abs(hunters) > FLAT else np.nan,
        "fewest hunters": curves["hunters"][is_late].min(),
    }


STUDY = Study(
    "Hunters follow their prey",
    "alive",
    {
        "hunters live on their prey": seasons,
        "control: hunters need no food": partial(seasons, need_food=False),
    },
    figures,
    seeds=3,
    minutes=20,
)
