"""What 200 doors and 1,000 rules add to a tick of 1,000 creatures."""

import statistics

import numpy as np
from msgspec.structs import replace

from brodilka import World
from brodilka.content.level.objects import Door, Plate, Zone
from brodilka.content.level.rules import Rule
from brodilka.content.schema import checked
from tests.benchmarks.field import field, own_boxes, tick_times

DOORS, ROUNDS, TICKS = 200, 5, 700
KINDS = ("portcullis", "gate", "slide", "drawbridge")


def wired(level, opening_every):
    """Five rules a door. One door after another opens, so many seconds apart; the rest answer the crowd."""
    dice, objects, rules = np.random.default_rng(2), [], []
    for at, (x, z, heading) in enumerate(dice.uniform((-90, -90, 0), (90, 90, 360), (DOORS, 3)).tolist()):
        door, zone, plate, flag = (f"{word} {at}" for word in ("door", "zone", "plate", "flag"))
        objects += [
            Door(
                name=door,
                position=(x, 1.25, z),
                size=(3, 2.5, 0.2),
                rotation=(0, heading, 0),
                kind=KINDS[at % 4],
            ),
            Zone(name=zone, position=(x, 1, z), size=(8, 2, 8), rotation=(0, heading, 0)),
            Plate(name=plate, position=(x + 3, 0, z)),
        ]
        crowded = {"in": zone, "species": "bug", "at_least": 3}
        rules += [
            {"when": {"after": (at + 1) * opening_every}, "do": [{"open": door}]},
            {"when": crowded, "do": [{"set": flag}], "repeat": True},
            {
                "when": {"all": [{"after": 2, "since": flag}, {"not": crowded}]},
                "do": [{"clear": flag}],
                "repeat": True,
            },
            {"when": {"all": [{"pressed": plate}, {"open": door}]}, "do": [{"close": door}]},
            {
                "when": {"any": [{"in": zone, "species": "player"}, {"threat": "bug", "above": 0.5}]},
                "do": [{"say": zone}],
            },
        ]
    return replace(
        level, objects=(*level.objects, *objects), rules=tuple(checked(it, Rule, "rule") for it in rules)
    )


def rows():
    plain = field(own_boxes(), 1000)
    for what, every in ("the doors stand still", 1000), ("a door moves every 5 s", 5):
        worlds = plain, World(wired(plain.kit.level, every), seed=1)
        tick_times(worlds[1].clone(), ticks=TICKS)  # so that both walk on a baked map
        pairs = [[tick_times(it.clone(), ticks=TICKS).mean() for it in worlds] for _ in range(ROUNDS)]
        added = statistics.median(ours / bare - 1 for bare, ours in pairs)
        bare = statistics.median(bare for bare, _ in pairs)
        yield f"200 doors and 1,000 rules among 1,000 bugs; {what}", f"{added:+.0%} on {bare:.2f} ms", "+10%"
