"""Commands that look at something, for scripted players and tests."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from brodilka.core.arrays import Floats
from brodilka.sim.command import Command
from brodilka.sim.world import World


def look_at(world: World, target: int | Sequence[float] | Floats, **verbs: Any) -> Command:
    """At a creature's row, or at a point. `look_at(world, row, call=True)` calls that creature."""
    point = world.combat.middle_of(int(target)) if isinstance(target, int | np.integer) else target
    x, y, z = np.subtract(point, world.player.eye).tolist()
    return Command(
        heading=math.degrees(math.atan2(x, z)), pitch=math.degrees(math.atan2(y, math.hypot(x, z))), **verbs
    )
