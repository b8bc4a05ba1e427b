"""Where creatures go when the scenery changes under them or round them."""

import math

import numpy as np

from brodilka.ai.movement.footing import SAME_FLOOR
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.records.foothold import build_for
from brodilka.core.tables import columns
from brodilka.nav.ground import Ground
from brodilka.nav.standing import foothold_near, footholds

UP = np.array([0.0, 1.0, 0.0])
ANKLE = 0.2  # metres

# Where one whom new scenery has buried looks for room, nearest first.
_REACH, _BEARING = (it.ravel() for it in np.meshgrid(np.arange(0.5, 30, 0.5), np.arange(16) * np.pi / 8))
_WAYS_OUT = np.column_stack([_REACH * np.sin(_BEARING), 0 * _REACH, _REACH * np.cos(_BEARING)])


def find_footing(creatures: Creatures, ground: Ground) -> list[int]:
    """Those whose floor has gone drop to the next, and the buried step out. Returns who can do neither."""
    rows, stranded = np.flatnonzero(~creatures.gone & ~creatures.airborne), []
    feet = creatures.position[rows]
    floors = ground.rays.floor(
        feet + SAME_FLOOR * UP, np.maximum(feet[:, 1] - ground.low[1], 0) + 2 * SAME_FLOOR
    )
    is_buried = ground.rays.inside(feet + ANKLE * UP)
    for at in np.flatnonzero(is_buried | ~(np.abs(floors - feet[:, 1]) < SAME_FLOOR)).tolist():
        row, (x, y, z) = int(rows[at]), feet[at].tolist()
        body, build = creatures.rows.bodies[row], build_for(creatures.rows.traits[row])
        if is_buried[at]:
            holds = footholds(ground.walk_map, build, feet[at] + _WAYS_OUT)
            costs = np.where(holds["fits"], _REACH + 4 * np.abs(holds["y"] - y), np.inf)
            place = columns(holds, "x", 3)[costs.argmin()].tolist() if holds["fits"].any() else None
        else:
            place = foothold_near(ground.walk_map, build, (x, y if math.isnan(floors[at]) else floors[at], z))
        if place:
            body.x, body.y, body.z = place
        else:
            stranded.append(row)
    return stranded
