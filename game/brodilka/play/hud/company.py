"""Who is with the player, and short word of what they do. Many who do the same make one line."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from brodilka.ai.records.fields import PLAYER
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.words import listed, spaced
from brodilka.sim.events import Event
from brodilka.sim.world import World
from brodilka.view.moods.description import reason_for
from brodilka.view.moods.moods import Mood
from brodilka.view.moods.talents import Talent, count_talents

COUNT_EVERY, LINE_LASTS = 7, 5 * TICKS_PER_SECOND  # ticks
NAGS_AFTER = 20 * TICKS_PER_SECOND  # before it is said again, unasked, that one cannot get there
MOST_LINES, MOST_NAMED = 3, 2
# The symbol, and what one does and what several do.
PHRASES: dict[str, tuple[Mood, str, str]] = {
    "joined": ("with_you", "joins you", "join you"),
    "refused": ("refusing", "refuses", "refuse"),
    "unreachable": ("stuck", "cannot get there", "cannot get there"),
    "parted": ("wary", "has left you", "have left you"),
    "companion_died": ("grieving", "has died", "have died"),
}


class Tally(NamedTuple):
    total: int = 0
    sent: int = 0
    talents: tuple[tuple[Talent, int], ...] = ()


@dataclass
class Line:
    kind: str  # of PHRASES; or else `detail` is all that it says
    detail: str
    names: list[str] = field(default_factory=list)
    ticks_left: int = LINE_LASTS

    @property
    def symbol(self) -> Mood:
        return PHRASES[self.kind][0] if self.kind in PHRASES else "calm"

    @property
    def words(self) -> str:
        if self.kind not in PHRASES:
            return self.detail
        names, (_, one, several) = self.names, PHRASES[self.kind]
        if len(names) > MOST_NAMED + 1:
            names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"]
        return f"{listed(names)} {several if len(names) > 1 else one}{self.detail}."


class Company:
    def __init__(self, world: World) -> None:
        self._world = world
        self.lines: list[Line] = []
        self._reasons: dict[int, str] = {}  # by id: why it last refused
        self._stuck_at: dict[int, int] = {}  # by id
        self._count()

    def tick(self, events: Iterable[Event]) -> None:
        for line in self.lines:
            line.ticks_left -= 1
        self.lines = [line for line in self.lines if line.ticks_left > 0]
        for event in events:
            self._tell_of(event)
        self._note_refusals()
        if self._world.tick % COUNT_EVERY == 0 or any(line.ticks_left == LINE_LASTS for line in self.lines):
            self._count()

    def say(self, words: str) -> None:
        self._add("", words)

    def _tell_of(self, event: Event) -> None:
        world, creatures = self._world, self._world.creatures
        match event.kind:
            case "joined" | "parted":
                self._add(event.kind, "", event.text)
            case "refused":
                reason = self._reasons.get(int(creatures.id[event.row]), "always")
                self._add(event.kind, "" if reason == "always" else f": {reason}", event.text)
            case "companion_died" if event.by >= 0:
                killer = spaced(creatures.species_name(event.by))
                self._add(event.kind, f", killed by the {killer}", event.text)
            case "companion_died":
                self._add(event.kind, " by your hand" * (event.by == PLAYER), event.text)
            case "unreachable" if creatures.facts["companion"][event.row]:
                id = int(creatures.id[event.row])
                if not 0 <= world.tick - self._stuck_at.get(id, -NAGS_AFTER) < NAGS_AFTER:
                    self._stuck_at[id] = world.tick
                    self._add(event.kind, "", world.name_of(event.row))
            case "called" | "sent":
                self._stuck_at.clear()
                if not event.amount:
                    self.say(self._unanswered(event.kind))
            case "no_berries":
                self.say("You have no berries. They grow on bushes.")
            case "out_of_fuel":
                self.say("Out of fuel. It comes back slowly.")

    def _unanswered(self, kind: str) -> str:
        if not self.tally.total and kind == "called":
            return "Look at a creature to call it."
        if not self.tally.total:
            return "Nobody is with you. Call one with {call}."
        if kind == "sent" and not self._world.verbs.aim_to_send().point:
            return "Look at the ground to send them there."
        return "Your companions are too far off to hear."

    def _add(self, kind: str, detail: str, name: str = "") -> None:
        line = next((it for it in self.lines if (it.kind, it.detail) == (kind, detail)), None)
        if line is None:
            self.lines.append(line := Line(kind, detail))
            if len(self.lines) > MOST_LINES:  # a death is the last to make way
                self.lines.remove(min(self.lines[:-1], key=lambda it: it.kind == "companion_died"))
        line.ticks_left = LINE_LASTS
        if name and name not in line.names:
            line.names.append(name)

    def _note_refusals(self) -> None:
        """Now, since the refusal itself comes a thought later and wipes out the facts that led to it."""
        creatures = self._world.creatures
        activities = creatures.column("activity")
        for row in np.flatnonzero(creatures.compiled.tables.activities["refuses"][activities]).tolist():
            facts, decision = creatures.rows.facts[row], creatures.rows.decisions[row]
            is_new = self._world.tick - decision.activity_began <= 1 or max(facts.called, facts.sent) == 1
            if is_new and (found := reason_for(creatures, row, decision.activity))[0]:
                self._reasons[int(creatures.id[row])] = found[1]

    def _count(self) -> None:
        creatures = self._world.creatures
        rows = np.flatnonzero(creatures.companion)
        sent = int(np.count_nonzero(creatures.facts["sent"][rows]))
        self.tally = Tally(len(rows), sent, count_talents(self._world, rows)) if len(rows) else Tally()
