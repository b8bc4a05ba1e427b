"""Watches a headless run and sums it up."""

import math
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from brodilka.core.arrays import Floats, Ints
from brodilka.core.clock import THINK_EVERY
from brodilka.lab.flights import Flights
from brodilka.lab.population import Population, Tally
from brodilka.lab.stuck import Stuck
from brodilka.sim.events import Event
from brodilka.sim.world import World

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
        self._flights, self._stuck = Flights(world), Stuck(world)
        self.flights, self.falls = np.zeros((2, len(creatures)), int)  # by row, as is the next
        self.was_stuck = np.zeros(len(creatures), bool)
        self._retired = np.zeros((len(creatures.species_names), 3), int)  # of rows' earlier holders
        self._thoughts = np.zeros(len(creatures.compiled.activities), int)  # spent in each activity
        self._footing: Floats = creatures.position[:, 1].copy()
        self._player_at, self._player_was_dead = world.player.point, False
        self._player = PlayerSummary(0, 0, 0, 0, 0, 0, len(world.quest.beacons))

    def watch(self, events: list[Event]) -> None:
        creatures, former = self.world.creatures, self.population.kinds
        if len(fresh := self.population.watch(events)):
            self._hand_over(fresh, former)
        if len(fleeing := self._flights.watch()):
            self.flights[fleeing] += 1
        self._watch_falls()
        self._watch_player(events)
        if self.world.tick % THINK_EVERY == 1:
            activities = creatures.column("activity")[creatures.alive]
            self._thoughts += np.bincount(activities, minlength=len(self._thoughts))
            self.was_stuck |= self._stuck.watch()

    def player(self) -> PlayerSummary:
        seen, world = self._player, self.world
        health, damage = round(world.player.health, 1), round(seen.damage_taken, 1)
        walked, lit = round(seen.walked, 1), len(world.quest.lit)
        return replace(seen, health=health, damage_taken=damage, walked=walked, beacons_lit=lit)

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
        self.was_stuck, self._footing = np.pad(self.was_stuck, added), np.pad(self._footing, added)
        self.flights[rows] = self.falls[rows] = self.was_stuck[rows] = 0
        self._footing[rows] = creatures.position[rows, 1]
        self._flights.welcome(rows)
        self._stuck.welcome(rows)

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
        lived = max(sum(thoughts.values()), 1)
        flights, falls, stuck = (self._retired[kind] + self._counts()[rows].sum(axis=0)).tolist()
        distances = np.array(self._flights.distances)[np.array(self._flights.kinds) == kind]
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
            activities={activity: round(count / lived, 4) for activity, count in thoughts.items()},
        )

    def _watch_falls(self) -> None:
        creatures = self.world.creatures
        y = np.where(creatures.airborne, self._footing, creatures.position[:, 1])
        drops, self._footing = self._footing - y, y
        if len(rows := (drops > FALL_MARGIN).nonzero()[0]):
            self.falls[rows] += drops[rows] > creatures.traits["max_drop"][rows] + FALL_MARGIN

    def _watch_player(self, events: list[Event]) -> None:
        seen, player = self._player, self.world.player
        stride = math.dist(self._player_at[::2], (point := player.point)[::2])
        for event in events:
            if event.kind == "player_hurt":
                seen.damage_taken += event.amount
            elif event.kind == "player_died":
                seen.deaths += 1
            elif event.kind == "player_returned":
                seen.falls, stride = seen.falls + (not self._player_was_dead), 0
        seen.walked += stride
        self._player_at, self._player_was_dead = point, player.dead
