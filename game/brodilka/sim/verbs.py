"""Calling, sending and throwing. They only tell creatures; each one's own mind decides what to do."""

from collections.abc import Sequence

import numpy as np

from brodilka.ai.perception.signals import TRAIL
from brodilka.ai.records.fields import LONG_AGO, NOBODY
from brodilka.ai.records.scene import JOINS, NIBBLES, REFUSES
from brodilka.ai.stimuli import add_noise
from brodilka.content.level.objects import Level, Plate
from brodilka.core.arrays import Ints, Mask, Vector
from brodilka.sim.aiming import REACH, Aim, aim, line_of_sight
from brodilka.sim.combat.blows import Combat
from brodilka.sim.combat.fires import Fires
from brodilka.sim.command import Command, Throwable
from brodilka.sim.events import Event, Kind
from brodilka.sim.logic.items import Items
from brodilka.sim.throws import Throws, nibble

VERB_EVERY = 12  # ticks
# In metres.
CALL_ROUND = 2.5  # the spot; strangers there are addressed too
VOICE_CARRIES = 8.0  # in the open, to ordinary ears
DANGER_NEAR, DANGER_FAR = 5.0, 10.0  # from a hostile creature
SCORCHING = 1.5  # from the edge of a fire


class Verbs:
    def __init__(self, level: Level, combat: Combat, items: Items, fires: Fires, throws: Throws) -> None:
        self._combat, self._items, self._fires, self._throws = combat, items, fires, throws
        self._brain, self._creatures, self._player = combat.brain, combat.creatures, combat.player
        self._plates = [thing.position for thing in level.objects if isinstance(thing, Plate)]

    def aim(self) -> Aim:
        """What the player looks at, and would call."""
        return self._aim(self._creatures.alive, ())

    def aim_to_send(self) -> Aim:
        """A foe, or a spot. Plates and items draw it."""
        creatures = self._creatures
        is_foe = (~creatures.harmless | creatures.attacking) & ~creatures.companion
        return self._aim(is_foe, [*self._plates, *self._items.lying()])

    def use(self, command: Command) -> None:
        player, tick = self._player, self._brain.now.tick
        if player.dead or tick < player.next_verb:
            return
        player.next_verb = tick + VERB_EVERY
        if command.call:
            self._call()
        elif command.send:
            self._send()
        elif command.throw:
            self._throw(command.throw)

    def call(self, rows: Ints) -> None:
        crowd = self._creatures.crowd
        crowd.facts["called"][rows], crowd.facts["sent"][rows] = 1, 0
        crowd.routes["baffled_at"][rows] = LONG_AGO  # it is worth another try

    def send(self, rows: Ints, point: Vector, foe: int) -> None:
        """Only companions take any notice."""
        crowd, rows = self._creatures.crowd, rows[self._creatures.companion[rows] & (rows != foe)]
        facts, places = crowd.facts, crowd.places
        facts["called"][rows], facts["sent"][rows], crowd.routes["baffled_at"][rows] = 0, 1, LONG_AGO
        facts["sent_danger"][rows] = 1 if foe != NOBODY else self._danger_at(point)
        places["sent_foe"][rows], places["has_obeyed"][rows] = foe, False
        places["sent_x"][rows], places["sent_y"][rows], places["sent_z"][rows] = point

    def answer_requests(self, requests: dict[int, list[int]]) -> None:
        if requests.keys().isdisjoint((JOINS, REFUSES, NIBBLES)):
            return
        combat, chronicle = self._combat, self._combat.judge.chronicle
        fed = [row for row in requests.get(NIBBLES, ()) if nibble(self._brain, row)]
        for row in requests.get(JOINS, ()):
            chronicle.note_joining(int(self._creatures.id[row]), self._creatures.species_name(row))
        answers: dict[Kind, Sequence[int]] = {
            "fed": fed,
            "joined": requests.get(JOINS, ()),
            "refused": requests.get(REFUSES, ()),
        }
        for kind, rows in answers.items():
            for row in rows:
                name = chronicle.name_of(int(self._creatures.id[row]))
                combat.events.append(Event(kind, combat.middle_of(row), row, text=name))

    def _call(self) -> None:
        creatures, (point, row) = self._creatures, self.aim()
        rows = np.array([row])
        if row == NOBODY:
            point = point or self._player.point
            near = np.array(creatures.near(point, CALL_ROUND), int)
            is_level = np.abs(creatures.position[near, 1] - point[1]) < CALL_ROUND
            rows = np.union1d(self._in_earshot(), near[is_level])
        self.call(rows)
        self._speak("called", rows, point, row)

    def _send(self) -> None:
        """Those who wait where they were sent stay there, for as long as there are others to send."""
        point, foe = self.aim_to_send()
        rows = self._in_earshot() if point else np.empty(0, int)
        if len(free := rows[self._creatures.facts["sent"][rows] == 0]):
            rows = free
        if point:
            self.send(rows, point, foe)
        self._speak("sent", rows, point, foe)

    def _throw(self, kind: Throwable) -> None:
        player, events = self._player, self._combat.events
        if kind == "berry" and not player.berries:
            events.append(Event("no_berries", player.point))
            return
        player.berries -= kind == "berry"
        eye, ahead = line_of_sight(player)
        target = self.aim().point or tuple((eye + ahead * REACH).tolist())
        self._throws.throw(kind, player.eye, target)
        events.append(Event("threw", target, text=kind))

    def _speak(self, kind: Kind, rows: Ints, point: Vector | None, row: int) -> None:
        brain, here = self._brain, self._player.point
        if not self._player.creeping:
            add_noise(brain.scene_rows, brain.next_thought, here, VOICE_CARRIES)
        self._combat.events.append(Event(kind, point or here, row, amount=len(rows)))

    def _in_earshot(self) -> Ints:
        """The companions who can hear the player."""
        near = np.array(self._creatures.near(self._player.point, TRAIL), int)
        return near[self._creatures.companion[near]]

    def _danger_at(self, point: Vector) -> float:
        discs, rays = self._fires.discs, self._brain.ground.rays
        if (np.linalg.norm(discs[:, :3] - point, axis=1) < discs[:, 3] + SCORCHING).any():
            return 1.0
        is_hostile, above = ~self._creatures.harmless, (point[0], point[1] + 0.3, point[2])
        gaps = [
            float(np.linalg.norm(self._creatures.position[row] - point))
            for row in self._creatures.near(point, DANGER_FAR)
            if is_hostile[row] and rays.hit(above, self._combat.middle_of(row))[0] == 1
        ]
        return float(np.interp(min(gaps, default=DANGER_FAR), (DANGER_NEAR, DANGER_FAR), (1, 0)))

    def _aim(self, among: Mask, marks: Sequence[Vector]) -> Aim:
        return aim(self._player, self._creatures, self._brain.ground.rays, marks, among)
