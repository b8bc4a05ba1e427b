"""Each creature's mood in one word, from its emotions, its facts, its activity and what has just happened."""

from collections.abc import Iterable
from typing import Literal, get_args

import numpy as np

from brodilka.ai.records.fields import PLAYER
from brodilka.ai.species.tables import AWAY, BERRY, FLANK, INVESTIGATE, PREY, SHADOW, STAY, TARGET
from brodilka.core.arrays import Ints, Mask
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.sim.events import Event
from brodilka.sim.world import World

# The most pressing first: a creature shows the first that is true of it.
Mood = Literal[
    "refusing", "stuck", "alerted", "suspicious", "afraid", "angry", "eating", "hungry", "sent", "grieving",
    "with_you", "fond", "wary", "calm",
]  # fmt: skip
MOODS: tuple[Mood, ...] = get_args(Mood)
CALM = MOODS.index("calm")

FELT, UNEASY, PECKISH, MOURNING = 0.4, 0.3, 0.6, 0.15  # of an emotion or a fact
FOND, DISTRUSTFUL = 0.33, -0.12  # opinions
ANSWER_LASTS = round(2.5 * TICKS_PER_SECOND)
ANSWERS: dict[str, Mood] = {"refused": "refusing", "unreachable": "stuck"}
GOES_FOR_SOMEBODY = (TARGET, SHADOW, FLANK, PREY)


class Moods:
    def __init__(self, world: World) -> None:
        self._world = world
        self._answers: dict[int, tuple[Mood, int]] = {}  # by id, with the tick at which it was given

    def tick(self, events: Iterable[Event]) -> None:
        creatures, now = self._world.creatures, self._world.tick
        self._answers = {id: it for id, it in self._answers.items() if 0 <= now - it[1] < ANSWER_LASTS}
        for event in events:
            if event.kind == "refused" or (
                event.kind == "unreachable" and creatures.facts["companion"][event.row]
            ):
                self._answers[int(creatures.id[event.row])] = ANSWERS[event.kind], now

    def of(self, rows: Ints) -> Ints:
        """Indexes into MOODS."""
        creatures = self._world.creatures
        facts, opinion = creatures.facts[rows], creatures.opinion[rows]
        activity = creatures.compiled.tables.activities[creatures.column("activity")[rows]]
        goal, is_hostile = activity["goal"], ~creatures.harmless[rows]
        is_companion, is_aware = facts["companion"] > 0, facts["aware"] > 0
        goes_for = activity["attacks"] | np.isin(goal, GOES_FOR_SOMEBODY)
        hunts_player = is_hostile & is_aware & goes_for & (creatures.column("target")[rows] == PLAYER)
        has_them_in_view = (facts["noticed"] > 0) | (facts["watching"] > 0)
        is_grazing = (goal == STAY) & (facts["on_food"] > 0)
        is_frightened = activity["alarms"] | (np.maximum(facts["fear"], facts["panic"]) > FELT)
        truths: dict[Mood, Mask] = {
            "refusing": activity["refuses"] | self._answered(rows, "refusing"),
            "stuck": (is_companion & (facts["baffled"] > 0)) | self._answered(rows, "stuck"),
            "alerted": hunts_player & has_them_in_view,
            "suspicious": hunts_player | (goal == INVESTIGATE),
            "afraid": ~activity["attacks"] & (is_frightened | (is_hostile & (goal == AWAY))),
            "angry": activity["attacks"] | (facts["anger"] > FELT),
            "eating": goal == BERRY,
            "hungry": is_companion & (facts["empty"] > np.where(is_grazing, PECKISH / 2, PECKISH)),
            "sent": facts["sent"] > 0,
            "grieving": facts["grief"] > MOURNING,
            "with_you": is_companion,
            "fond": ~is_hostile & (opinion > FOND),
            "wary": ~is_hostile & is_aware & ((facts["caution"] > UNEASY) | (opinion < DISTRUSTFUL)),
        }
        found = np.select([truths[mood] for mood in MOODS[:CALM]], list(range(CALM)), CALM)
        return np.where(creatures.alive[rows], found, CALM)

    def _answered(self, rows: Ints, mood: Mood) -> Mask:
        ids = {id for id, answer in self._answers.items() if answer[0] == mood}
        return np.array([id in ids for id in self._world.creatures.id[rows].tolist()], bool)
