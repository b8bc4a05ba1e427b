"""The crowd as the passes see it: a table for each record, with one row a creature."""

from typing import Any, NamedTuple, get_args, get_type_hints

import numpy as np

from brodilka.ai.records.body import Body, Life, TraitsRow
from brodilka.ai.records.decision import Decision, Playhead
from brodilka.ai.records.movement import Avoidance, Candidate, Jump, Locomotion, Order, Route
from brodilka.ai.records.perception import Fright, Memory, Percept, Places, Story
from brodilka.content.species.facts import Facts
from brodilka.core.tables import Table


class Crowd(NamedTuple):
    bodies: Table[Body]
    lives: Table[Life]
    traits: Table[TraitsRow]
    memories: Table[Memory]
    percepts: Table[Percept]  # PERCEPTS rows a creature
    places: Table[Places]
    stories: Table[Story]
    frights: Table[Fright]
    facts: Table[Facts]
    decisions: Table[Decision]
    playheads: Table[Playhead]
    routes: Table[Route]
    orders: Table[Order]
    motions: Table[Locomotion]
    jumps: Table[Jump]
    avoidances: Table[Avoidance]
    candidates: Table[Candidate]  # CANDIDATES rows a creature
    fact_values: np.ndarray  # the same memory as facts, flat


RECORDS: dict[str, Any] = {
    name: get_args(hint)[0] for name, hint in get_type_hints(Crowd).items() if hint is not np.ndarray
}
