"""What a level's rules may come to do, and so which doors the player may count on.

It errs toward hope: creatures are taken to get anywhere, and a door that can open to stay open.
"""

import math
from collections.abc import Callable
from typing import Any

from brodilka.ai.population.genome import choices
from brodilka.content.kit import Kit
from brodilka.content.level.objects import Door, Item, Spawn
from brodilka.content.level.references import NAMED_TYPES, Names, folded
from brodilka.content.level.rules import When
from brodilka.content.species.format import Species
from brodilka.content.species.parts import SLOTS
from brodilka.content.species.traits import TRAIT_RANGES
from brodilka.sim.logic.explain import describe
from brodilka.sim.logic.gauges import Who
from brodilka.sim.logic.watch import PLAYER_MASS

# Whether the player can get to an object, given the doors that open. Both are by index.
CanReach = Callable[[int, frozenset[int]], bool]


class Prospects:
    def __init__(self, kit: Kit, *searches: CanReach) -> None:
        """Each search is dearer than the last, and is tried only when those before it fire no more rules."""
        self._kit, self._names = kit, Names(kit.level)
        objects: Any = kit.level.objects
        self._objects = objects
        self.open_doors = frozenset(at for at, it in enumerate(objects) if isinstance(it, Door) and it.open)
        self._shut_doors = {at for at, it in enumerate(objects) if isinstance(it, Door) and not it.open}
        self._counts: dict[int, float] = {
            at: 0 if it.waits else it.count for at, it in enumerate(objects) if isinstance(it, Spawn)
        }
        self._item_weight = sum(it.mass for it in objects if isinstance(it, Item))
        self._flags: set[str] = set()
        self.obstacles = dict.fromkeys(range(len(kit.level.rules)), "")  # of the rules that can never fire
        while any(map(self._fire_what_can, searches)):
            pass

    def _fire_what_can(self, can_reach: CanReach) -> bool:
        self._can_reach = can_reach
        rules, opened, before = self._kit.level.rules, set[int](), len(self.obstacles)
        for index in list(self.obstacles):
            if obstacle := self._obstacle(rules[index].when, True):
                self.obstacles[index] = obstacle
                continue
            del self.obstacles[index]
            for deed in rules[index].do:
                opened.update(self._names.find(deed.open or "", Door))
                self._shut_doors.update(self._names.find(deed.close or "", Door))
                self._flags.add(deed.set or "")
                for at in self._names.find(deed.spawn or "", Spawn):
                    self._counts[at] += math.inf if rules[index].repeat else self._objects[at].count
        self.open_doors |= opened  # only now, since each new set of doors costs a new search
        return len(self.obstacles) < before

    def _obstacle(self, when: When, wanted: bool) -> str:
        """Why the condition can never be as wanted, if so."""
        if when.not_:
            return self._obstacle(when.not_, not wanted)
        if not when.inner:
            return self._lack(when) if wanted else self._certainty(when)
        obstacles = (self._obstacle(inner, wanted) for inner in when.inner)
        if bool(when.all) != wanted:
            return first if (first := next(obstacles)) and all(obstacles) else ""
        if both := next((it.not_ for it in when.inner if it.not_ in when.inner), None):
            return f"it needs both this and its opposite: {describe(both)}"
        return next(filter(None, obstacles), "")

    def _lack(self, when: When) -> str:
        kind = when.kind
        if flag := when.flag or when.since:
            return "" if flag in self._flags else f'no rule that can fire sets the flag "{flag}"'
        if when.above is not None:
            return self._lack_of_standing(when, when.above)
        if kind not in NAMED_TYPES:
            return ""
        found = self._names.find(name := getattr(when, kind), NAMED_TYPES[kind])
        if when.in_:
            return self._lack_in_zone(when, found)
        if when.carries:
            is_had = all(self._may_be_brought(at) or self._can_reach(at, self.open_doors) for at in found)
            return "" if is_had else f'the player cannot get to "{name}"'
        if when.open:
            return "" if self.open_doors.issuperset(found) else f'no rule that can fire opens "{name}"'
        if when.dead or when.seen_by:
            return "" if any(self._counts[at] for at in found) else f'"{name}" never has any creatures'
        for at in found:
            thing = self._objects[at]
            if when.pressed and thing.weight > self._most_weight() + PLAYER_MASS + self._item_weight:
                return f'all the level\'s creatures, items and the player are too light for "{name}"'
            is_managed = thing.weight <= self._most_weight() if when.pressed else when.pulled and thing.pulled
            if not (is_managed or self._can_reach(at, self.open_doors)):
                return f'the player cannot get to "{name}"'
        return ""

    def _certainty(self, when: When) -> str:
        """Why a condition always holds, if it does."""
        found = self._names.find(when.open or "", Door)
        stays_open = found and self._shut_doors.isdisjoint(found)
        is_empty = (
            when.in_ and not when.fewest and (when.at_most is None or self._most(when) + 1 <= when.at_most)
        )
        is_past = when.after == 0 and not when.since
        return f"this always holds: {describe(when)}" if stays_open or is_empty or is_past else ""

    def _lack_in_zone(self, when: When, zones: list[int]) -> str:
        if when.at_most is not None and when.at_most < when.fewest:
            return "at_least is more than at_most"
        most, counts_player = self._most(when), Who.of(when).takes_player
        if when.fewest > most + counts_player:
            return f'it needs {when.fewest} in "{when.in_}", and there are only {most + counts_player:g}'
        if when.fewest > most and not any(self._can_reach(at, self.open_doors) for at in zones):
            return f'the player cannot get to "{when.in_}"'
        return ""

    def _lack_of_standing(self, when: When, above: float) -> str:
        if above >= 1:
            return f"the {when.kind} is never above 1"
        if when.threat:
            return "" if any(self._counts.values()) else "the level has no creatures to harm"
        if not self._kit.species[when.trust or ""].harmless:
            return f"a {when.trust} is not harmless, and never trusts"
        return "" if self._most(When(in_="any", species=when.trust)) else f"the level has no {when.trust}"

    def _may_be_brought(self, item: int) -> bool:
        """From the level before, by its carriers, or by a creature that can be sent for it."""
        species = {self._objects[at].species for at, count in self._counts.items() if count}
        activities = (it for name in species for it in self._kit.species[name].activities.values())
        thing = self._objects[item]
        return bool(thing.waits or thing.carriers) or any(it.goal == "sent" for it in activities)

    def _most(self, when: When) -> float:
        """How many creatures or items the condition could ever count."""
        if when.item:
            return len(self._names.find(when.item, Item))
        most = 0.0
        for at, count in self._counts.items():
            spawn, species = self._objects[at], self._kit.species[self._objects[at].species]
            parts = [
                name
                for slot in SLOTS
                for name in choices(species, slot)
                if getattr(spawn, slot) in (None, name)
            ]
            if (
                count
                and when.species in (None, spawn.species)
                and when.named in (None, folded(spawn.name))
                and when.part in (None, *parts)
            ):
                most += math.inf if self._kit.level.life_cycle and species.life and not when.named else count
        return most

    def _most_weight(self) -> float:
        spawns = [(self._objects[at], n) for at, n in self._counts.items() if n]
        largest = TRAIT_RANGES["size"][1]
        if spawns and self._kit.level.life_cycle:
            return math.inf
        return sum(
            n * _heaviest(self._kit.species[it.species]) * (it.traits.size or largest) ** 3
            for it, n in spawns
        )


def _heaviest(species: Species) -> float:
    return species.mass + sum(
        max((it.mass for it in choices(species, slot).values()), default=0) for slot in SLOTS
    )
