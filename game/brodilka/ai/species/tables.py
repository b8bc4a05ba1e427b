"""Species as the flat tables that the brain reads."""

from typing import Annotated, NamedTuple, get_args

import numpy as np

from brodilka.content.species.format import EMOTIONS, ENTRIES, MAX_OWN_EMOTIONS, Goal
from brodilka.core.tables import Table

SPAWN, SEE, PAIN, MELEE, MISSILE, DEATH, XDEATH, RAISE = range(len(ENTRIES))

GOALS: tuple[str, ...] = get_args(Goal)
(
    STAY, ROAM, AWAY, TARGET, SHADOW, FOOD, PREY, COVER, FOLLOW, CORPSE, ORDER,
    PATROL, INVESTIGATE, HOME, LEADER, FLANK, CARRY, DRIVE, CARRION, SENT, BERRY,
) = range(len(GOALS))  # fmt: skip
FIRST_REGISTERED_GOAL = len(GOALS)
MOST_EMOTIONS = len(EMOTIONS) + MAX_OWN_EMOTIONS

# What another is to it, as bits. The last two come from a `prey` list: it hunts those no bigger than itself
# if it is a predator, and such a hunter is a threat only while it hunts.
IS_PREY, IS_THREAT, IS_ENEMY, IS_FRIEND, IS_IGNORED, MAY_BE_PREY, MAY_BE_THREAT = (
    1 << bit for bit in range(7)
)

ABSENT, RESUME, GONE = -1, -2, -3  # where a state's number could stand; RESUME is the activity's own chain


class SpeciesRow:
    """One species."""

    first_activity: int
    end_activity: int
    entries: Annotated[list[int], len(ENTRIES)]
    harmless: bool
    avoids_fire: bool
    chases_runners: bool
    fears_others: bool  # some other species, or its own at any distance, is a threat
    raises_dead: bool
    eats_bodies: bool
    drives: bool
    has_own_facts: bool
    minds_home: bool  # a curve reads `home_distance`, which is otherwise not worth working out
    emotion_count: int
    place_count: int  # beside its home
    to_player: int  # its relation
    to_others: int  # its relations to all species together
    first_tie: int
    end_tie: int
    leash: float
    herding: float
    appetite: float
    reach: float
    min_range: float
    max_range: float
    fire_chance: float
    reaction_time: int
    lives: bool  # it has a life cycle; the rest are in ticks, or shares in one thought
    lifespan: int
    maturity: int
    fertility: float
    wasting: float
    rotting: float
    crowding: int
    range: float


class TieRow:
    """A species that another has a relation to."""

    species: int
    relation: int


class EmotionRow:
    """One emotion of one species."""

    first_reason: int
    end_reason: int
    fact: int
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
    refuses: bool
    walk_share: float  # its pace is this much of walk_speed, plus run_share of run_speed
    run_share: float
    needs_aim: bool  # it is not chosen while there is nobody to do it to
    place: int
    keep_distance: float
    within: float


class ReasonRow:
    gate: int  # a fact without which it is sure to be 0, or -1; most reasons are settled by this alone
    first_curve: int
    end_curve: int
    first_clue: int
    end_clue: int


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


class ClueRow:
    """A fact in a reason that says whom the reason is about."""

    fact: int
    subject: int  # a kind of percept, or one of the indirect subjects of `ai.species.subjects`
    rank: int  # a later rank counts only if no clue of an earlier one does
    weight: float  # 0 for a distance, which counts whenever its subject is known


class StateRow:
    pose: int
    ticks: int
    action: int
    next: int
    chain: int  # the number of its first row
    place: int
    busy: bool


class SpeciesTables(NamedTuple):
    species: Table[SpeciesRow]
    emotions: Table[EmotionRow]  # MOST_EMOTIONS a species
    activities: Table[ActivityRow]
    reasons: Table[ReasonRow]
    curves: Table[CurveRow]
    terms: Table[TermRow]
    clues: Table[ClueRow]
    ties: Table[TieRow]
    states: Table[StateRow]
    relations: np.ndarray  # [one species * the number of species + the other]
