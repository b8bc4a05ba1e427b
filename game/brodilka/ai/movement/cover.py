"""Cover is a candidate that a ray from the danger cannot reach."""

import numpy as np

from brodilka.ai.movement.roaming import set_goal
from brodilka.ai.movement.verdicts import BY_A_JUMP, EXPOSED
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.records.movement import CANDIDATES
from brodilka.core.tables import columns
from brodilka.nav.spots import GOOD
from brodilka.physics.rays import Rays
from brodilka.physics.walker import EYE_HEIGHT


def take_cover(creatures: Creatures, rays: Rays, rows: list[int]) -> None:
    """Each has just drawn candidates and set off away from the danger; turn it to the nearest hidden one."""
    slots = np.array(rows)[:, None] * CANDIDATES + np.arange(CANDIDATES)
    points = columns(creatures.crowd.candidates, "x", 3)[slots]
    eyes = np.repeat(
        columns(creatures.crowd.memories, "danger_x", 3)[rows] + (0, EYE_HEIGHT, 0), CANDIDATES, axis=0
    )
    backs = points + creatures.traits["height"][rows, None, None] * (0, 1, 0)
    is_good = np.isin(creatures.crowd.candidates["verdict"][slots], (GOOD, BY_A_JUMP))
    is_hidden = is_good & (rays.cast(eyes, backs.reshape(-1, 3)) < 1).reshape(slots.shape)
    creatures.crowd.candidates["verdict"][slots[is_good & ~is_hidden]] = EXPOSED
    creatures.crowd.routes["is_hidden"][rows] = is_hidden.any(axis=1)
    distances = np.where(is_hidden, np.linalg.norm(points - creatures.position[rows, None], axis=2), np.inf)
    for index in np.flatnonzero(is_hidden.any(axis=1)).tolist():
        set_goal(creatures.rows, rows[index], int(slots[index, distances[index].argmin()]))
