"""What light, and 200 doors and 1,000 rules, add to a tick of 1,000 creatures."""

import numpy as np
from msgspec.structs import replace

from brodilka import World
from brodilka.content.level.light import Light
from brodilka.content.level.objects import Door, Lamp, Plate, Zone
from brodilka.content.level.rules import Rule
from brodilka.content.schema import checked
from tests.benchmarks.field import Rounds, field, own_boxes, tick_times

DOORS, ROUNDS, TICKS = 200, 9, 700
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


def added_to(plain, level):
    worlds = plain, World(level, seed=1)
    tick_times(worlds[1].clone(), ticks=TICKS)  # so that both walk on a baked map
    rounds = [Rounds(world.clone(), ticks=TICKS) for world in worlds]
    for _ in range(ROUNDS):
        bare, ours = (it.play().wall.mean() for it in rounds)
    return f"{ours / bare - 1:+.0%} on {bare:.2f} ms"


def rows():
    plain = field(own_boxes(), 1000)
    lamps = [Lamp(position=(x, 5, z), radius=12) for x in (-50, 0, 50) for z in (-50, 0, 50)]
    night = replace(plain.kit.level, light=Light(hour=0), objects=(*plain.kit.level.objects, *lamps))
    yield "night and nine lamps among 1,000 bugs", added_to(plain, night), "+10%"
    for what, every in ("the doors stand still", 1000), ("a door moves every 5 s", 5):
        added = added_to(plain, wired(plain.kit.level, every))
        yield f"200 doors and 1,000 rules among 1,000 bugs; {what}", added, "+10%"
