"""Keeps up what rules ask about bodies: who is where, which levers and plates are down, who is dead."""

from typing import NamedTuple

import numpy as np

from brodilka.ai.population.birth import spawns_of
from brodilka.ai.population.creatures import Creatures
from brodilka.content.level.objects import Level, Lever, Plate
from brodilka.core.arrays import Floats, Ints
from brodilka.physics.rays import Rays
from brodilka.physics.walker import HEIGHT
from brodilka.sim.events import Event
from brodilka.sim.logic.items import Items
from brodilka.sim.logic.reach import is_in_sight
from brodilka.sim.logic.regions import Regions
from brodilka.sim.logic.state import LogicState

PLAYER_MASS = 100.0
ITEM_HEIGHT = 0.5  # metres


class Census(NamedTuple):
    """Places and spawns are indices among the level's objects."""

    rows: Ints  # of living creatures
    places: Ints  # that each of those is in
    player: set[int]  # the places that they have been in since the last look
    items: list[tuple[int, int]]  # an item, and a place that it is in
    loads: Floats  # on each plate
    spawns: Ints  # that each row came from; one past the last object if none


class Watch:
    def __init__(self, level: Level, creatures: Creatures, items: Items, state: LogicState) -> None:
        self._objects, self._creatures, self._state = level.objects, creatures, state
        self._items = items
        self.regions = Regions(level)
        self._placed = [(index, rows.start, spawn.count) for index, spawn, rows in spawns_of(level)]
        self._weights = np.array([it.weight if isinstance(it, Plate) else np.inf for it in level.objects])
        self._has_plates = bool(np.isfinite(self._weights).any())
        self._has_witnesses = any(it.seen_by for rule in level.rules for it in rule.when.leaves())
        self.resume()

    def resume(self) -> None:
        """After the state was put back, or a rule has spawned."""
        self._spawns_at: int | None = None  # the crowd's revision
        self._broods = np.array([*self._placed, *self._state.broods], int).reshape(-1, 3)
        self.has_spawned = np.zeros(len(self._objects), bool)
        self.has_spawned[self._broods[:, 0]] = True

    def spawns(self) -> Ints:
        if self._spawns_at != self._creatures.revision:
            self._spawns_at, ids = self._creatures.revision, self._creatures.id
            index, first, count = np.vstack([(0, -1, 0), self._broods]).T
            brood = np.searchsorted(first, ids, side="right") - 1
            self._spawns = np.where(ids < (first + count)[brood], index[brood], len(self._objects))
        return self._spawns

    def census(self) -> Census:
        if not len(self.regions):
            return Census(none := np.empty(0, int), none, set(), [], np.empty(0), self.spawns())
        creatures, trail, things = self._creatures, self._state.trail, self._items.places()
        guests = [(*feet, HEIGHT) for feet in trail] + [(*foot, ITEM_HEIGHT) for _, _, foot in things]
        bodies, places, loads = self.regions.visits(guests, creatures)
        end, player, items = bodies.searchsorted(len(creatures)), set(), []
        for body, place in zip(bodies[end:].tolist(), places[end:].tolist(), strict=True):
            if (number := body - len(creatures) - len(trail)) >= 0:
                index, mass, _ = things[number]
                items.append((index, place))
                loads[place] += mass
            elif place not in player:
                player.add(place)
                loads[place] += PLAYER_MASS
        return Census(bodies[:end], places[:end], player, items, loads, self.spawns())

    def update(self, census: Census, rays: Rays, events: list[Event]) -> None:
        if self._has_witnesses:
            witnesses = census.spawns[self._creatures.column("sees_player") & self._creatures.alive]
            self._state.seen_by.update(witnesses[witnesses < len(self._objects)].tolist())
        self._throw_levers(census, rays, events)
        if self._has_plates:
            self._weigh(census, events)

    def _throw_levers(self, census: Census, rays: Rays, events: list[Event]) -> None:
        state, touching = self._state, set()
        for index in sorted(census.player):
            lever = self._objects[index]
            if isinstance(lever, Lever) and is_in_sight(rays, state.trail[-1], lever.position):
                touching.add(index)
                if index not in state.touching and (lever.returns or (index in state.pulled) == lever.pulled):
                    state.pulled ^= {index}
                    events.append(Event("lever", lever.position, index, amount=float(index in state.pulled)))
        state.touching = touching

    def _weigh(self, census: Census, events: list[Event]) -> None:
        pressed = set((census.loads * (1 + 1e-9) >= self._weights).nonzero()[0].tolist())
        for index in sorted(pressed ^ self._state.pressed):
            events.append(
                Event("plate", self._objects[index].position, index, amount=float(index in pressed))
            )
        self._state.pressed = pressed
