"""Watches a headless run and sums it up."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from brodilka.ai.records.fields import PLAYER
from brodilka.ai.species.tables import AWAY
from brodilka.core.arrays import Floats, Ints
from brodilka.core.clock import THINK_EVERY, TICKS_PER_SECOND
from brodilka.lab.circling import Circling
from brodilka.lab.population import Population, Tally
from brodilka.sim.events import Event
from brodilka.sim.world import World

STUCK_AFTER = 3 * TICKS_PER_SECOND
PROGRESS = 0.25  # metres
FALL_MARGIN = 0.75  # metres beyond its deepest drop; a hop may also cross some sloping ground


@dataclass
class SpeciesSummary:
    count: int  # all that lived at some time
    at_start: int
    alive: int
    born: int
    deaths: dict[str, int]  # by cause
    parts: dict[str, dict[str, float]]  # by slot and name: the share of the living that have it
    kills: int  # by the player
    threat: float
    trust: float
    falls: int
    stuck: int  # creatures that were stuck at some time
    flights: int
    flights_from_player: int
    flight_distance: dict[str, float] | None  # metres from the player at the start of those flights
    activities: dict[str, float]  # shares of the time that they lived


@dataclass
class PlayerSummary:
    health: float
    damage_taken: float
    deaths: int
    falls: int
    walked: float  # metres
    beacons_lit: int
    beacons: int


class Observer:
    """Call `watch` after each tick."""

    def __init__(self, world: World) -> None:
        self.world, creatures = world, world.creatures
        self.population = Population(world)
        self._at_start = {name: tally.alive for name, tally in self.population.now().items()}
        self._flight_kinds: list[int] = []  # of each flight from the player, as is the next
        self.flight_distances: list[float] = []
        self.flights, self.falls = np.zeros((2, len(creatures)), int)  # by row, as is the next
        self.was_stuck = np.zeros(len(creatures), bool)
        self._retired = np.zeros((len(creatures.species_names), 3), int)  # of rows' earlier holders
        self._flees = creatures.compiled.tables.activities["goal"] == AWAY
        self._thoughts = np.zeros(len(self._flees), int)  # spent in each activity
        self._activity: Ints = creatures.column("activity").copy()
        self._footing: Floats = creatures.position[:, 1].copy()
        self._anchor, self._tried_for = self._aims(), np.zeros(len(creatures), int)
        self._circling = Circling()
        self._player_at, self._player_was_dead = world.player.point, False
        self._player = PlayerSummary(0, 0, 0, 0, 0, 0, len(world.quest.beacons))

    def watch(self, events: list[Event]) -> None:
        creatures, former = self.world.creatures, self.population.kinds
        if len(fresh := self.population.watch(events)):
            self._hand_over(fresh, former)
        self._watch_flights()
        self._watch_falls()
        self._watch_player(events)
        if self.world.tick % THINK_EVERY == 1:
            self._thoughts += np.bincount(self._activity[creatures.alive], minlength=len(self._thoughts))
            self._watch_progress()

    def player(self) -> PlayerSummary:
        seen, world = self._player, self.world
        health, damage, walked = (
            round(it, 1) for it in (world.player.health, seen.damage_taken, seen.walked)
        )
        return PlayerSummary(
            health, damage, seen.deaths, seen.falls, walked, len(world.quest.lit), seen.beacons
        )

    def species(self) -> dict[str, SpeciesSummary]:
        """Of each species that the run has had."""
        names = self.world.creatures.species_names
        return {name: self._sum_up(names.index(name), it) for name, it in self.population.now().items()}

    def _hand_over(self, rows: Ints, former: Ints) -> None:
        """Newcomers have these rows, and must not inherit what their last holders did."""
        creatures, reused = self.world.creatures, rows[rows < len(former)]
        np.add.at(self._retired, former[reused], self._counts()[reused])
        added = (0, len(creatures) - len(former))
        self.flights, self.falls = np.pad(self.flights, added), np.pad(self.falls, added)
        self.was_stuck, self._tried_for = np.pad(self.was_stuck, added), np.pad(self._tried_for, added)
        self._activity, self._footing = np.pad(self._activity, added), np.pad(self._footing, added)
        self._anchor = np.pad(self._anchor, ((0, 0), added))
        self.flights[rows] = self.falls[rows] = self.was_stuck[rows] = self._tried_for[rows] = 0
        species = creatures.compiled.tables.species[creatures.species_index[rows]]
        self._activity[rows], self._footing[rows] = species["first_activity"], creatures.position[rows, 1]

    def _counts(self) -> Ints:
        return np.column_stack([self.flights, self.falls, self.was_stuck])

    def _sum_up(self, kind: int, tally: Tally) -> SpeciesSummary:
        creatures, judge = self.world.creatures, self.world.game_master
        name, rows = creatures.species_names[kind], self.population.kinds == kind
        thoughts = {
            activity: int(count)
            for (owner, activity), count in zip(creatures.compiled.activities, self._thoughts, strict=True)
            if owner == kind
        }
        flights, falls, stuck = (self._retired[kind] + self._counts()[rows].sum(axis=0)).tolist()
        distances = np.array(self.flight_distances)[np.array(self._flight_kinds) == kind]
        spread = np.percentile(distances, (10, 50, 90)).round(2).tolist() if len(distances) else None
        return SpeciesSummary(
            count=int(self.population.ever[kind]),
            at_start=self._at_start.get(name, 0),
            **vars(tally),
            kills=Counter(kill.species for kill in judge.kills)[name],
            threat=round(judge.threat(name), 3),
            trust=round(judge.trust(name), 3),
            falls=falls,
            stuck=stuck,
            flights=flights,
            flights_from_player=len(distances),
            flight_distance=dict(zip(("p10", "median", "p90"), spread, strict=True)) if spread else None,
            activities={
                it: round(count / max(sum(thoughts.values()), 1), 4) for it, count in thoughts.items()
            },
        )

    def _watch_flights(self) -> None:
        creatures = self.world.creatures
        changed = np.flatnonzero(creatures.column("activity") != self._activity)
        before, now = self._activity[changed], creatures.column("activity")[changed]
        self._activity[changed] = now
        if len(rows := changed[self._flees[now] & ~self._flees[before]]):
            self.flights[rows] += 1
            is_afraid = creatures.emotion("fear")[rows] >= creatures.emotion("panic")[rows]
            rows = rows[is_afraid & (creatures.column("danger")[rows] == PLAYER)]
            self._flight_kinds += creatures.species_index[rows].tolist()
            offsets = creatures.position[rows] - self.world.player.position
            self.flight_distances += np.linalg.norm(offsets, axis=1).tolist()

    def _watch_falls(self) -> None:
        creatures = self.world.creatures
        y = np.where(creatures.airborne, self._footing, creatures.position[:, 1])
        dropped = np.flatnonzero(self._footing - y > FALL_MARGIN)
        too_deep = self._footing[dropped] - y[dropped] > creatures.traits["max_drop"][dropped] + FALL_MARGIN
        self.falls[dropped[too_deep]] += 1
        self._footing = y

    def _watch_progress(self) -> None:
        """Stuck is trying to move for three seconds with neither progress nor a new goal, or circling.

        Waiting behind others is queueing, and starts the count again. A pause all alone does not.
        """
        creatures, column, tick = self.world.creatures, self.world.creatures.column, self.world.tick
        way_left = np.hypot(column("way_x") - column("x"), column("way_z") - column("z"))
        is_trying = creatures.alive & ~column("busy") & (column("pace") > 0) & (way_left > column("halt"))
        aims = self._aims()
        is_pausing = (tick <= creatures.column("wait_until") + THINK_EVERY) & (column("contact_count") == 0)
        is_fresh = ~(is_trying | is_pausing) | (np.abs(aims - self._anchor) > PROGRESS).any(axis=0)
        np.copyto(self._anchor, aims, where=is_fresh)
        self._tried_for = np.where(is_fresh, 0, self._tried_for + THINK_EVERY * is_trying)
        self.was_stuck |= self._tried_for >= STUCK_AFTER
        is_on_its_way, is_alone = is_trying | is_pausing | creatures.airborne, column("contact_count") == 0
        self.was_stuck |= self._circling.watch(
            creatures.position, self._destinations(), is_on_its_way, is_alone
        )

    def _destinations(self) -> Floats:
        """For each creature, all that says where it is going. A row changes when its destination does."""
        creatures, column = self.world.creatures, self.world.creatures.column
        target = column("target")
        target_at = np.where((target >= 0)[:, None], creatures.position[target.clip(0)], 0)
        target_at[target == PLAYER] = self.world.player.point
        names = "id", "activity", "patch", "goal_x", "goal_z", "order_x", "order_z", "leg"
        return np.column_stack([target_at, *map(column, names)])

    def _aims(self) -> Floats:
        """Where each one is, and where it is going."""
        column = self.world.creatures.column
        return np.stack([column("x"), column("z"), column("goal_x"), column("goal_z")])

    def _watch_player(self, events: list[Event]) -> None:
        seen, player = self._player, self.world.player
        stride = math.dist(self._player_at[::2], player.point[::2])
        for event in events:
            if event.kind == "player_hurt":
                seen.damage_taken += event.amount
            elif event.kind == "player_died":
                seen.deaths += 1
            elif event.kind == "player_returned":
                seen.falls, stride = seen.falls + (not self._player_was_dead), 0
        seen.walked += stride
        self._player_at, self._player_was_dead = player.point, player.dead
