"""Species as the flat tables that the brain reads."""

from typing import Annotated, NamedTuple, get_args

import numpy as np

from brodilka.content.species.format import ENTRIES, Goal
from brodilka.core.tables import Table

SPAWN, SEE, PAIN, MELEE, MISSILE, DEATH, XDEATH, RAISE = range(len(ENTRIES))

GOALS: tuple[str, ...] = get_args(Goal)
STAY, ROAM, AWAY, TARGET, SHADOW, FOOD, PREY, COVER, FOLLOW, CORPSE, ORDER = range(len(GOALS))

ABSENT, RESUME, GONE = -1, -2, -3  # where a state's number could stand; RESUME is the activity's own chain


class SpeciesRow:
    """One species."""

    first_activity: int
    end_activity: int
    entries: Annotated[list[int], len(ENTRIES)]
    harmless: bool
    avoids_fire: bool
    chases_runners: bool
    hunts_player: bool
    raises_dead: bool
    herding: float
    appetite: float
    reach: float
    min_range: float
    max_range: float
    fire_chance: float
    reaction_time: int


class EmotionRow:
    """One emotion of one species."""

    first_reason: int
    end_reason: int
    rise: float  # in one thought
    fade: float
    priority: float


class ActivityRow:
    """One activity of one species."""

    first_reason: int
    end_reason: int
    priority: float
    successors: int  # one bit for each of the species' activities
    hold_ticks: int
    goal: int
    chain: int
    alarms: bool
    attacks: bool
    walk_share: float  # its pace is this much of walk_speed, plus run_share of run_speed
    run_share: float
    keep_distance: float


class ReasonRow:
    gate: int  # a fact without which it is sure to be 0, or -1; most reasons are settled by this alone
    first_curve: int
    end_curve: int


class CurveRow:
    """One curve."""

    first_term: int
    end_term: int
    start: float
    per_unit: float
    floor: float


class TermRow:
    fact: int
    weight: float


class StateRow:
    pose: int
    ticks: int
    action: int
    next: int
    chain: int  # the number of its first row
    busy: bool


class SpeciesTables(NamedTuple):
    species: Table[SpeciesRow]
    emotions: Table[EmotionRow]  # five a species
    activities: Table[ActivityRow]
    reasons: Table[ReasonRow]
    curves: Table[CurveRow]
    terms: Table[TermRow]
    states: Table[StateRow]
    hunts: np.ndarray  # [hunter * species + prey]
