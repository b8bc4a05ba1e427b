"""Left alone for two hours, the valley keeps its bugs, goats and wolves."""

from dataclasses import replace as replace_fields
from functools import partial

from msgspec.structs import replace

from brodilka.content.kit import gather
from brodilka.content.level.files import bundled_levels, load_level
from brodilka.content.level.objects import Food
from brodilka.lab.living.study import Curves, Study, changed, count, follow
from brodilka.sim.world import World

SPECIES = ("bug", "goat", "wolf")
LEAST, MOST = 0.4, 2.5  # times its first number


def unwatched(seed: int, minutes: float, *, breeds: bool = True, regrows: bool = True) -> Curves:
    """It ends early if a species leaves the band."""
    kit = gather(load_level(bundled_levels()["valley"]))
    for name in () if breeds else SPECIES:
        kit = changed(kit, name, {"litter": 0})
    if not regrows:
        objects = [replace(it, regrow=3600) if isinstance(it, Food) else it for it in kit.level.objects]
        kit = replace_fields(kit, level=replace(kit.level, objects=tuple(objects)))
    world = World(kit, seed)
    first = {name: count(world, name) for name in SPECIES}
    return follow(
        world,
        minutes,
        lambda: {name: count(world, name) / first[name] for name in SPECIES},
        until=lambda sample: not all(LEAST <= it <= MOST for it in sample.values()),
    )


def figures(curves: Curves) -> dict[str, float]:
    extremes = {
        f"{name}, {word}": pick(curves[name])
        for name in SPECIES
        for word, pick in (("least", min), ("most", max))
    }
    return {"minutes within the band": curves["minutes"][-1], **extremes}


STUDY = Study(
    "The valley, left alone",
    "times the first number",
    {
        "as bundled": unwatched,
        "control: no births": partial(unwatched, breeds=False),
        "control: grass takes an hour to regrow": partial(unwatched, regrows=False),
    },
    figures,
    seeds=10,
    minutes=120,
    band=(LEAST, MOST),
    control_seeds=1,
)
