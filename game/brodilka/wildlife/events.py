"""Turns what a world reports into calls of the host's functions."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from brodilka.ai.records.fields import PLAYER
from brodilka.core.arrays import Ints, Vector, resized
from brodilka.core.errors import BadInput, suggest
from brodilka.sim import events
from brodilka.sim.world import World
from brodilka.wildlife.creature import Creature, Roster

PASSED_ON = (
    "hurt", "killed", "gibbed", "raised", "cry", "strike", "launch", "impact", "arrived", "unreachable",
    "born", "starved", "died_old", "joined", "refused",
)  # fmt: skip
KINDS = ("bitten", "seen", "fell", *PASSED_ON)


class Event(NamedTuple):
    kind: str
    creature: Creature | None  # None for a fire, or a missile whose owner has gone
    position: Vector
    player: Any = None  # the entity that was bitten or seen, or that dealt the blow
    by: Creature | None = None
    amount: float = 0.0


Callback = Callable[[Event], object]


class Callbacks:
    """Events wait for the end of a tick, so a callback may do anything, and never runs inside another."""

    def __init__(self, world: World, roster: Roster) -> None:
        self._world, self._roster = world, roster
        self._functions: dict[str, list[Callback]] = defaultdict(list)
        self._waiting: deque[Event] = deque()
        self._sightings: Ints = np.empty(0, int)  # for each row, the player in view, or -1

    def add(self, kind: str, function: Callback) -> None:
        if kind not in KINDS:
            raise BadInput(f'unknown event "{kind}"; {suggest(str(kind), KINDS)}')
        if not callable(function):
            raise BadInput(f'on("{kind}"): expected a function, not {function!r}')
        self._functions[kind].append(function)

    def post(self, event: Event) -> None:
        self._waiting.append(event)

    def take(self, reported: Sequence[events.Event], entities: Sequence[Any], striker: Any = None) -> None:
        """Before any row changes hands. `entities` are the players', and `striker` is one of them."""
        for kind, position, row, by, amount, _ in reported:
            if kind == "player_hurt":
                self.post(Event("bitten", self._creature(by), position, entities[row], None, amount))
            elif kind in self._functions:
                player = striker if by == PLAYER else None
                self.post(Event(kind, self._creature(row), position, player, self._creature(by), amount))

    def look(self, entities: Sequence[Any]) -> None:
        """For those who have just caught sight of a player."""
        if "seen" in self._functions:
            creatures = self._world.creatures
            now = np.where(creatures.notices_player, creatures.column("actor"), -1)
            before, self._sightings = resized(self._sightings, len(now), -1), now
            for row in np.flatnonzero((now >= 0) & (now != before)).tolist():
                if (entity := entities[now[row]]) is not None:
                    self.post(Event("seen", self._roster[row], self._roster[row].position, entity))

    def call(self) -> None:
        for _ in range(len(self._waiting)):  # what these calls cause waits for the next tick
            if self._waiting:
                event = self._waiting.popleft()
                for function in tuple(self._functions.get(event.kind, ())):
                    function(event)

    def clear(self) -> None:
        self._functions.clear()
        self._waiting.clear()

    def _creature(self, row: int) -> Creature | None:
        return self._roster[row] if row >= 0 else None
