"""Compiled code trusts its indices, so a state that comes from a file is checked first."""

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from brodilka.ai.movement.candidates import VERDICTS
from brodilka.ai.records.crowd import CANDIDATES, CONTACTS, FLAMES, NOBODY, PLAYER
from brodilka.ai.records.dice import MODULUS
from brodilka.ai.records.scene import DEEDS
from brodilka.ai.species.tables import GONE
from brodilka.content.level.objects import MAX_COORDINATE
from brodilka.content.species.traits import TRAIT_RANGES
from brodilka.sim.combat.fires import MOST_FLAMES

if TYPE_CHECKING:
    from brodilka.sim.world import World

FARTHEST = 4 * MAX_COORDINATE


def require_sane_state(world: "World") -> None:
    creatures, scene, rules = world.creatures, world.brain.scene, world.creatures.rulebook.rules
    bodies, minds, last = creatures.bodies, creatures.minds, len(creatures) - 1

    def within(name: str, values: ArrayLike, low: ArrayLike, high: ArrayLike) -> None:
        if not np.all(np.greater_equal(values, low) & np.less_equal(values, high)):
            raise ValueError(f"{name} is out of range")

    within("species", bodies["species"], 0, len(rules.kinds) - 1)
    kinds = rules.kinds[creatures.species_index]
    within("activity", minds["activity"], kinds["first_activity"], kinds["end_activity"] - 1)
    within("state", bodies["state"], 0, len(rules.states) - 1)
    within("next_state", bodies["next_state"], GONE, len(rules.states) - 1)
    within("contacts", bodies["contacts"], 0, last)
    within("contact_count", bodies["contact_count"], 0, CONTACTS)
    within("hop_ticks", bodies["hop_ticks"], bodies["airborne"], 1000)
    within("position", creatures.position, -FARTHEST, FARTHEST)
    within(
        "candidates",
        [creatures.candidates[axis] - minds[f"drawn_{axis}"].repeat(CANDIDATES) for axis in "xz"],
        -8,
        8,
    )
    within("body", [bodies["radius"], creatures.traits["radius"], creatures.traits["height"]], 0.001, 100)
    within("dice", minds["dice"], 1, MODULUS - 1)
    within("target", minds["target"], PLAYER, last)
    within("foe", [minds["foe"], minds["caught_from"], minds["first_runner"]], NOBODY, last)
    within("danger", [minds["danger"], minds["stirred_by"], minds["first_cause"]], FLAMES, last)
    within("causes", minds["causes"], 0, len(rules.reasons) - 1)
    within("first_deed", minds["first_deed"], 0, len(DEEDS) - 1)
    within("patch", minds["patch"], NOBODY, len(scene.patches) - 1)
    within("verdict", creatures.candidates["verdict"], 0, len(VERDICTS) - 1)
    for trait, (low, high) in TRAIT_RANGES.items():
        within(trait, creatures.traits[trait], low, high)
    within("tick", world.tick, 0, 2**30)
    within("assailant", scene.now["assailant"], NOBODY, last)
    within("request_count", scene.now["request_count"], 0, 0)
    within("fire_count", scene.now["fire_count"], 0, len(scene.fires))
    within("fires", len(world.fires.lasting), 0, len(scene.fires) - MOST_FLAMES)
    within("missiles", [(missile.owner, missile.target) for missile in world.missiles.flying], PLAYER, last)
    within("quest", [*world.quest.sights, *world.quest.beacons], 0, len(world.kit.level.objects) - 1)
    if not math.isfinite(sum(world.player.point) + world.player.heading + world.player.health):
        raise ValueError("the player is out of range")
