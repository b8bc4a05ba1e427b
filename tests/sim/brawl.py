"""A small world in which a bit of everything happens."""

from pathlib import Path

from brodilka import Command
from brodilka.content.level.objects import Beacon, Food, Hint, Pickup
from brodilka.lab.testing import block
from tests.species import arena, spawn

SAMPLES = Path(__file__).parents[1] / "samples"


def busy_world(seed=1):
    things = (
        Pickup(position=(0, 0, 3)),
        Food(position=(4, 0, 9)),
        Beacon(position=(0, 0, 9)),
        Hint(position=(0, 0, 0), text="Ёж"),
    )
    homes = {"gunner": -9, "sheep": -3, "healer": 3, "chaser": 9}
    others = [spawn((x, 0, 12), species, count=2, radius=2) for species, x in homes.items()]
    scenery = block((0, 0.2, 7), (3, 0.4, 1)), block((-5, 1, 6), (4, 2, 0.3))
    return arena(*things, *scenery, spawn((0, 0, 6), count=40, radius=6, roam="anywhere"), *others, seed=seed)


def brawl(world):
    weapon = "flamethrower" if world.tick // 70 % 2 else "sword"
    return Command(0.7, 0, world.tick * 1.3, jump=world.tick % 50 == 0, swing=True, weapon=weapon)
