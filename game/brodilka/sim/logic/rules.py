"""Runs a level's rules. All are judged at one look before any acts, so a loop of them cannot hang a tick."""

import math
from collections import defaultdict
from collections.abc import Callable
from operator import itemgetter
from typing import Any

import numpy as np

from brodilka.ai.brain import Brain
from brodilka.content.kit import Kit
from brodilka.content.level.objects import Item, Placed, Spawn, Zone
from brodilka.content.level.references import THE_PLAYER, Names
from brodilka.content.level.rules import LIGHT_DEEDS, Do, When
from brodilka.core.arrays import Floats, Mask, Vector
from brodilka.core.clock import THINK_EVERY
from brodilka.core.errors import BadInput
from brodilka.sim import edits
from brodilka.sim.director.game_master import GameMaster
from brodilka.sim.events import Event
from brodilka.sim.logic.doors import Doors
from brodilka.sim.logic.gauges import SWITCHES, Gauges
from brodilka.sim.logic.items import Items
from brodilka.sim.logic.lighting import Lighting, light_of
from brodilka.sim.logic.quest import Quest
from brodilka.sim.logic.state import LogicState
from brodilka.sim.logic.watch import Census, Watch
from brodilka.sim.player import Player

LOOK_EVERY = THINK_EVERY  # ticks
USUAL_NOISE = 20.0  # metres

Test = Callable[[Mask], bool]  # whether a condition holds, given each plain one


class Rules:
    def __init__(self, kit: Kit, brain: Brain, player: Player, judge: GameMaster, quest: Quest) -> None:
        level = kit.level
        self.level, self.names, self.state = level, Names(level), LogicState.at_the_start(level)
        self._brain, self._player, self._judge, self._quest = brain, player, judge, quest
        self.doors = Doors(level, self.names, brain.ground.leaves, self.state)
        self.items = Items(level, self.names, self.state)
        self.lighting = Lighting(kit, light, self.state) if (light := light_of(level)) else None
        self._watch = Watch(level, brain.creatures, self.items, self.state)
        self._door_indices = np.array(self.doors.indices, int)
        askers: dict[When, list[int]] = defaultdict(list)
        for index, rule in enumerate(level.rules):
            for condition in rule.when.leaves():
                askers[condition].append(index)
        self.numbers = {condition: number for number, condition in enumerate(askers)}
        self._askers, self.gauges = list(askers.values()), Gauges(level, self.names, askers)
        self._tests = [self.test_of(rule.when) for rule in level.rules]
        self._asked = {condition.kind for condition in askers}.intersection(SWITCHES)
        self._is_idle = not (level.rules or len(self._watch.regions) or self.items.indices)
        self.resume()

    def resume(self) -> None:
        """After the state was put back."""
        self._held: Mask | None = None  # each plain condition, at the last look
        self.doors.resume()
        self._watch.resume()
        self.gauges.resume(self.state.flags)

    def advance(self, carry_out: Callable[[edits.Edit], Any], events: list[Event]) -> None:
        if self._is_idle:
            return
        state, tick = self.state, self._brain.now.tick
        if tick % LOOK_EVERY == 1:
            state.trail.clear()
        if not self._player.dead:
            state.trail.append(self._player.point)
        if tick % LOOK_EVERY:
            return
        if self.items.indices:
            brain = self._brain
            self.items.update(self._player, brain.creatures, self._watch.spawns(), brain.ground, tick, events)
        self._watch.update(census := self._watch.census(), self._brain.ground.rays, events)
        for index in self._come_true(self.gauges.holds(self.readings(census))):
            if (rule := self.level.rules[index]).repeat or not state.firings[index]:
                state.firings[index] += 1
                state.fired_at[index] = tick
                state.failures.pop(str(index), None)
                events.append(Event("rule", self._player.point, index))
                for deed in rule.do:
                    try:
                        self._do(deed, index, carry_out, events)
                    except BadInput as error:  # such as a spawn that finds no room
                        state.failures[str(index)] = str(error)

    def readings(self, census: Census | None = None) -> Floats:
        """The number behind each plain condition, as things stand. It changes nothing."""
        census, state, creatures = census or self._watch.census(), self.state, self._brain.creatures
        on = {"pressed": state.pressed, "pulled": state.pulled, "lit": self._quest.lit}
        on |= {"seen_by": state.seen_by, "carries": set(state.carried)}
        switches = np.zeros((len(SWITCHES), len(self.level.objects)), bool)
        for kind in self._asked:
            row = switches[SWITCHES.index(kind)]
            if kind == "open":
                row[self._door_indices] = np.frombuffer(self._brain.ground.leaves.key, bool)
            elif kind == "dead":
                living = np.bincount(census.spawns[creatures.alive], minlength=len(row) + 1)[:-1]
                row[:] = self._watch.has_spawned & (living == 0)
            elif on[kind]:
                row.put(list(on[kind]), True)
        return self.gauges.read(self._brain.now.tick, switches, census, creatures, self._judge)

    def test_of(self, when: When) -> Test:
        if when.not_:
            opposite = self.test_of(when.not_)
            return lambda held: not opposite(held)
        if when.inner:
            combine, tests = all if when.all else any, list(map(self.test_of, when.inner))
            return lambda held: combine([test(held) for test in tests])
        return itemgetter(self.numbers[when])

    def _come_true(self, held: Mask) -> list[int]:
        """Only the rules with a condition that has changed are judged again."""
        changed = range(len(held)) if self._held is None else (held != self._held).nonzero()[0].tolist()
        self._held, holding, come_true = held, self.state.holding, []
        for index in sorted({index for number in changed for index in self._askers[number]}):
            if not self._tests[index](held):
                holding.discard(index)
            elif index not in holding:
                holding.add(index)
                come_true.append(index)
        return come_true

    def _do(self, deed: Do, rule: int, carry_out: Callable[[edits.Edit], Any], events: list[Event]) -> None:
        creatures, here, quest = self._brain.creatures, self._player.point, self._quest
        if door := deed.open or deed.close:
            carry_out(edits.SetDoor(door, deed.open is not None))
        elif deed.spawn:
            for index in self.names.find(deed.spawn, Spawn):
                spawn: Any = self.level.objects[index]
                if len(rows := carry_out(edits.AddCreatures(spawn))):
                    self.state.broods.append((index, creatures.next_id - len(rows), len(rows)))
                    self._watch.resume()
        elif deed.send and deed.to:
            is_sent = np.isin(self._watch.spawns(), self.names.find(deed.send, Spawn)) & creatures.alive
            if not carry_out(edits.MoveTo(creatures.id[is_sent].tolist(), self._place(deed.to))).all():
                raise BadInput(f'some of "{deed.send}" had no way to "{deed.to}"')
        elif deed.noise:
            carry_out(
                edits.Noise(self._place(deed.noise), USUAL_NOISE if deed.radius is None else deed.radius)
            )
        elif deed.drop:
            for index in self.names.find(deed.drop, Item):
                self.items.drop(index, self._player, self._brain.ground, events)
        elif deed.set:
            self.gauges.start_clock(deed.set, self.state.flags.setdefault(deed.set, self._brain.now.tick))
        elif deed.clear:
            self.state.flags.pop(deed.clear, None)
            self.gauges.start_clock(deed.clear, math.inf)
        elif self.lighting and deed.kind in LIGHT_DEEDS:
            self.lighting.do(deed, self.names, self._brain.now.tick)
        elif deed.say is not None:
            events.append(Event("said", here, rule, text=deed.say))
        elif deed.note is not None:
            if deed.note not in self._judge.chronicle.notes:
                self._judge.chronicle.notes.append(deed.note)
        elif deed.objective is not None:
            quest.objective = deed.objective
            events.append(Event("objective", here, rule, text=deed.objective))
        elif deed.lose is not None:
            quest.lose(deed.lose, here, events)
        else:
            quest.win(deed.win or "", here, events, goes_on=bool(deed.next))

    def _place(self, name: str) -> Vector:
        if name == THE_PLAYER:
            return self._player.point
        thing = self.level.objects[index := self.names.find(name, Placed)[0]]
        x, y, z = self.items.whereabouts(index).position if isinstance(thing, Item) else thing.position
        if isinstance(thing, Zone):  # its middle may be far above its floor
            floor = float(self._brain.ground.rays.floor((x, y, z), thing.size[1] / 2)[0])
            y = y - thing.size[1] / 2 if math.isnan(floor) else floor
        return x, y, z
