"""Hard shells spread where there are hunters, and light ones where there are none."""

from functools import partial

import numpy as np
from msgspec.structs import replace

from brodilka.ai.population.genome import choices
from brodilka.content.kit import Kit
from brodilka.content.level.objects import Food
from brodilka.content.species.parts import SLOTS, Parts
from brodilka.lab.living.study import Curves, Study, changed, field, follow
from brodilka.lab.testing import spawn
from brodilka.sim.world import World

BUGS, HUNTERS = 120, 7
SIDE = 60.0  # metres
HARD, LIGHT = 0.3, 0.05  # armour, at least and at most
UNDYING = {"litter": 0, "lifespan": 86_400, "starves_after": 86_400}


def evolve(seed: int, minutes: float, *, hunted: bool, without: tuple[str, ...] = ()) -> Curves:
    """`without` names the traits that no shell changes."""
    bugs = spawn((0, 0, 0), count=BUGS, radius=15, predator=0)
    wolves = spawn((0, 0, 0), "wolf", count=HUNTERS * hunted, radius=15)
    kit = field((SIDE, SIDE), Food(position=(0, 0, 0), radius=0.71 * SIDE, regrow=900), bugs, wolves)
    armours = np.array([it.adds.get("armour", 0) for it in choices(kit.species["bug"], "shell").values()])
    # Running away takes as long as ever, so at the full pace of hunger the hunted would all starve.
    life = {"crowding": 200, "range": SIDE, "rots_after": 3, "starves_after": 90}
    kit = changed(_with_parts(kit, without), "bug", life, appetite=0.006)
    world = World(changed(kit, "wolf", UNDYING, appetite=0.05, relations={}), seed)

    def measure() -> dict[str, float]:
        creatures = world.creatures
        worn = armours[creatures.parts[creatures.alive & (creatures.species == "bug"), SLOTS.index("shell")]]
        each = 100 / max(len(worn), 1)
        return {"hard shells": each * (worn >= HARD).sum(), "light shells": each * (worn <= LIGHT).sum()}

    return follow(world, minutes, measure)


def _with_parts(kit: Kit, traits: tuple[str, ...]) -> Kit:
    """One kind of body, and shells that leave those traits alone."""
    parts = kit.species["bug"].parts
    assert isinstance(parts, Parts)
    shells = {
        name: replace(it, adds={trait: value for trait, value in it.adds.items() if trait not in traits})
        for name, it in parts.shell.items()
    }
    # Hunters pass over tiny bugs too. As those spread, whichever shells they happen to wear would spread.
    return changed(kit, "bug", parts=replace(parts, shell=shells, body={"oval": parts.body["oval"]}))


def figures(curves: Curves) -> dict[str, float]:
    return {
        f"{name}, points gained": curves[name][-1] - curves[name][0]
        for name in ("hard shells", "light shells")
    }


STUDY = Study(
    "Which shells spread",
    "% of the living bugs",
    {
        "with hunters": partial(evolve, hunted=True),
        "without hunters": partial(evolve, hunted=False),
        "control: hunters, no armour": partial(evolve, hunted=True, without=("armour",)),
        "control: no hunters, no cost": partial(evolve, hunted=False, without=("upkeep", "run_speed")),
    },
    figures,
    seeds=3,
    minutes=15,
)
