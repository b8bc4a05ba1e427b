"""Notices creatures that get nowhere, by standing against something or by going round in circles.

Arrays have a column for each creature, since NumPy is slow along a short last axis.
"""

import numpy as np

from brodilka.ai.records.fields import PLAYER
from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.core.clock import THINK_EVERY, TICKS_PER_SECOND
from brodilka.sim.world import World

STUCK_AFTER = 3 * TICKS_PER_SECOND
LAPS, FIRST_SPAN = 3, 2 * TICKS_PER_SECOND
# In metres.
PROGRESS = 0.25
LEFT, RETURNED = 0.6, 0.3  # from a marked place
SAME_DESTINATION = 0.5

# With its target's place, these say where a creature is going.
DESTINATION = "id", "activity", "patch", "goal_x", "goal_z", "order_x", "order_z", "leg"


class Stuck:
    """Trying to move for three seconds with neither progress nor a new goal, or circling.

    Waiting behind others is queueing, and starts the count again. A pause all alone does not.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._anchor, self._tried_for = self._places_and_goals(), np.zeros(len(world.creatures), int)
        self._circling = _Circling()

    def welcome(self, rows: Ints) -> None:
        """Newcomers have these rows."""
        count = len(self._world.creatures)
        self._anchor, self._tried_for = _widened(self._anchor, count), _widened(self._tried_for, count)
        self._tried_for[rows] = 0

    def watch(self) -> Mask:
        """Call once a thought. Returns which are stuck now."""
        creatures, column, tick = self._world.creatures, self._world.creatures.column, self._world.tick
        now, is_alone = self._places_and_goals(), column("contact_count") == 0
        way_left = np.hypot(column("way_x") - now[0], column("way_z") - now[1])
        is_trying = creatures.alive & ~column("busy") & (column("pace") > 0) & (way_left > column("halt"))
        goes_on = is_trying | ((tick <= column("wait_until") + THINK_EVERY) & is_alone)
        is_fresh = ~goes_on | (np.abs(now - self._anchor) > PROGRESS).any(axis=0)
        np.copyto(self._anchor, now, where=is_fresh)
        self._tried_for = np.where(is_fresh, 0, self._tried_for + THINK_EVERY * is_trying)
        places, is_on_its_way = creatures.position.T.copy(), goes_on | creatures.airborne
        circles = self._circling.watch(places, self._destinations(places), is_on_its_way, is_alone)
        return circles | (self._tried_for >= STUCK_AFTER)

    def _places_and_goals(self) -> Floats:
        return np.array([self._world.creatures.column(name) for name in ("x", "z", "goal_x", "goal_z")])

    def _destinations(self, places: Floats) -> Floats:
        column = self._world.creatures.column
        target = column("target")
        target_at = places.take(np.maximum(target, 0), axis=1) * (target >= 0)
        target_at.T[target == PLAYER] = self._world.player.point
        return np.array([*target_at, *map(column, DESTINATION)])


class _Circling:
    """A way to one destination never passes a place twice, however long it is.

    So each creature's place is marked, and its returns there are counted. As in Brent's cycle search, a mark
    that is not returned to moves on, and the next is given twice as long.
    """

    def __init__(self) -> None:
        self._destinations = np.empty((3 + len(DESTINATION), 0))
        self._mark, self._last = np.empty((2, 3, 0))
        self._age, self._span, self._laps = np.empty((3, 0), int)
        self._has_left = np.empty(0, bool)

    def watch(self, places: Floats, destinations: Floats, is_on_its_way: Mask, is_alone: Mask) -> Mask:
        if (count := len(is_alone)) > (known := len(self._age)):
            vars(self).update({name: _widened(values, count) for name, values in vars(self).items()})
            self._destinations[:, known:] = np.inf
        is_fresh = ~is_on_its_way | (np.abs(destinations - self._destinations) > SAME_DESTINATION).any(axis=0)
        np.copyto(self._destinations, destinations, where=is_fresh)
        has_returned = self._has_left & (_distance_to_stride(self._mark, self._last, places) < RETURNED)
        age = np.where(has_returned, 0, self._age + THINK_EVERY)
        stays = ~is_fresh & (age <= self._span)
        self._laps = (self._laps + (has_returned & is_alone)) * stays  # a crowd pushes to and fro
        self._has_left = stays & ~has_returned & (self._has_left | (_length(places - self._mark) > LEFT))
        self._span = np.where(is_fresh, FIRST_SPAN, self._span * (2 - stays))
        self._mark, self._last, self._age = np.where(stays, self._mark, places), places, age * stays
        return self._laps >= LAPS


def _widened(values: np.ndarray, count: int) -> np.ndarray:
    return np.pad(values, [(0, 0)] * (values.ndim - 1) + [(0, count - values.shape[-1])])


def _length(vectors: Floats) -> Floats:
    return np.sqrt((vectors * vectors).sum(axis=0))


def _distance_to_stride(points: Floats, starts: Floats, ends: Floats) -> Floats:
    stride, offset = ends - starts, points - starts
    share = (offset * stride).sum(axis=0) / np.maximum((stride * stride).sum(axis=0), 1e-12)
    return _length(offset - share.clip(0, 1) * stride)
