"""Turns each plain condition into a number that must lie in a range, so that all are tested at once."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np

from brodilka.ai.population.creatures import Creatures
from brodilka.ai.population.genome import choices
from brodilka.content.level.objects import Item, Level, Spawn, Zone
from brodilka.content.level.references import NAMED_TYPES, THE_PLAYER, Names
from brodilka.content.level.rules import When
from brodilka.content.species.parts import SLOTS
from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.sim.director.game_master import GameMaster
from brodilka.sim.logic.watch import Census

SWITCHES = ("pressed", "pulled", "lit", "open", "seen_by", "dead", "carries")  # what an object may be, or not
ANY_WILL_DO = ("seen_by",)  # of several objects with one name; for the rest it takes all


class Who(NamedTuple):
    """Whom a condition counts."""

    species: str | None
    part: str | None
    named: str | None
    item: str | None

    @classmethod
    def of(cls, when: When) -> "Who":
        return cls(when.species, when.part, when.named, when.item)

    @property
    def takes_player(self) -> bool:
        return self.species in (None, THE_PLAYER) and not (self.part or self.named or self.item)


class Gauges:
    def __init__(self, level: Level, names: Names, conditions: Iterable[When]) -> None:
        self._names, self._object_count = names, len(level.objects)
        self._slots: dict[Hashable, int] = {}
        self._zones: dict[str, int] = {}  # a number for each name
        self._counted: dict[Who, dict[int, int]] = defaultdict(dict)  # each one's zones, by slot
        self._switches: list[tuple[int, int]] = []  # a slot, and a place in the table of switches
        self._standings: dict[int, tuple[str, str]] = {}
        self._clocks: dict[str | None, int] = {}  # by the flag that each counts from
        tests = np.array(list(map(self._test_for, conditions)), float).reshape(-1, 3)
        self.slot_of, self.lows, self.highs = tests[:, 0].astype(int), tests[:, 1].copy(), tests[:, 2].copy()

        self._switch_slots, self._switch_places = np.array(self._switches, int).reshape(-1, 2).T.copy()
        self._counts = [
            (who, np.array([*it], int), np.array([*it.values()])) for who, it in self._counted.items()
        ]
        self._zone_of = np.full(self._object_count, len(self._zones))
        for name, number in self._zones.items():
            self._zone_of[names.find(name, Zone)] = number
        self._has_namesakes = (self._zone_of < len(self._zones)).sum() > len(self._zones)
        self._clock_slots = np.array(list(self._clocks.values()), int)
        self._started = np.full(len(self._slots), math.inf)

    def start_clock(self, flag: str | None, tick: float) -> None:
        """Infinity stops it."""
        if flag in self._clocks:
            self._started[self._clocks[flag]] = tick

    def resume(self, flags: dict[str, int]) -> None:
        for flag in self._clocks:
            self.start_clock(flag, 0 if flag is None else flags.get(flag, math.inf))

    def read(
        self, tick: int, switches: Mask, census: Census, creatures: Creatures, judge: GameMaster
    ) -> Floats:
        """Each condition's number. `switches` has a row for each of SWITCHES and a column for each object."""
        sums = np.bincount(self._switch_slots, switches.take(self._switch_places), len(self._slots))
        values = sums.astype(float, copy=False)
        values[self._clock_slots] = tick - self._started.take(self._clock_slots)
        for slot, (kind, species) in self._standings.items():
            values[slot] = judge.threat(species) if kind == "threat" else judge.trust(species)
        if self._counts:
            self._count(values, census, creatures)
        return values.take(self.slot_of)

    def holds(self, values: Floats) -> Mask:
        return (values >= self.lows) & (values <= self.highs)

    def _count(self, values: Floats, census: Census, creatures: Creatures) -> None:
        rows, zones, size = census.rows, self._zone_of.take(census.places), len(self._zones) + 1
        if self._has_namesakes:
            rows, zones = np.divmod(np.unique(rows * size + zones), size)
        for who, slots, wanted in self._counts:
            if who.item or who.species == THE_PLAYER:
                counts = np.zeros(size, int)
            else:
                counts = np.bincount(zones[self._among(who, rows, census, creatures)], minlength=size)
            if who.item:
                named = self._names.find(who.item, Item)
                found = {(item, self._zone_of[place]) for item, place in census.items if item in named}
                for _, zone in found:
                    counts[zone] += 1
            elif who.takes_player:
                for zone in {self._zone_of[place] for place in census.player}:
                    counts[zone] += 1
            values[slots] = counts.take(wanted)

    def _among(self, who: Who, rows: Ints, census: Census, creatures: Creatures) -> Mask:
        species = creatures.species_index[rows]
        is_one = species == creatures.species_names.index(who.species) if who.species else species >= 0
        if who.named:
            is_one &= np.isin(census.spawns[rows], self._names.find(who.named, Spawn))
        if who.part:
            known = [[list(choices(one, slot)) for slot in SLOTS] for one in creatures.compiled.species]
            numbers = np.array(
                [[it.index(who.part) if who.part in it else -2 for it in one] for one in known]
            )
            is_one &= (creatures.parts[rows] == numbers[species]).any(axis=1)
        return is_one

    def _test_for(self, when: When) -> tuple[int, float, float]:
        """Its slot among the numbers, and the least and the most at which it holds."""
        kind = when.kind
        if when.in_:
            who, zone = Who.of(when), self._zones.setdefault(when.in_, len(self._zones))
            self._counted[who][slot := self._slot((who, zone))] = zone
            return slot, when.fewest, math.inf if when.at_most is None else when.at_most
        if kind in SWITCHES:
            found = self._names.find(name := getattr(when, kind), NAMED_TYPES[kind])
            is_new, slot = (kind, name) not in self._slots, self._slot((kind, name))
            self._switches += [
                (slot, SWITCHES.index(kind) * self._object_count + at) for at in found if is_new
            ]
            return slot, 1 if kind in ANY_WILL_DO else len(found), math.inf
        if when.above is not None:
            standing = kind, getattr(when, kind)
            self._standings[slot := self._slot(standing)] = standing
            return slot, math.nextafter(when.above, math.inf), math.inf
        flag = when.flag or when.since
        self._clocks[flag] = slot = self._slot(("flag", flag))
        return slot, round((when.after or 0) * TICKS_PER_SECOND), math.inf

    def _slot(self, key: Hashable) -> int:
        return self._slots.setdefault(key, len(self._slots))
