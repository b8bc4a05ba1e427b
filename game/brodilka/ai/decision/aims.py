"""Whom a reason is about, and so whom an emotion is felt toward and an activity is aimed at."""

from brodilka.ai.perception.tracking import is_friendly
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.dice import roll
from brodilka.ai.records.fields import NOBODY, PLAYER
from brodilka.ai.records.percepts import knows, percept_of, whom
from brodilka.ai.species.subjects import (
    ATTACKER,
    BODY,
    CAUSELESS,
    FIRE,
    FIRST_CAUSE,
    FOE,
    FRIEND,
    HUNTER,
    LOST,
    NOISE,
    QUARRY,
    RUNNERS,
    THE_PLAYER,
    UNNAMED,
)
from brodilka.ai.species.tables import (
    AWAY,
    CARRION,
    CORPSE,
    COVER,
    DRIVE,
    FLANK,
    FOLLOW,
    INVESTIGATE,
    IS_FRIEND,
    IS_PREY,
    LEADER,
    PREY,
    SHADOW,
    TARGET,
    SpeciesTables,
)
from brodilka.content.species.facts import FACT_COUNT
from brodilka.core.compass import facing
from brodilka.core.kernels import inlined, inner

SOMEBODY = (THE_PLAYER, HUNTER, QUARRY, FOE)  # the percepts that it may go for
BEHIND = 30.0  # metres; with nothing to run from, it runs from a point this far off


@inner
def subject_of(crowd: Crowd, tables: SpeciesTables, row: int, reason: int) -> int:
    """A percept that it holds, or else UNNAMED, CAUSELESS or LOST."""
    found, rank, strongest = UNNAMED, -1, 0.0
    for index in range(tables.reasons[reason].first_clue, tables.reasons[reason].end_clue):
        clue = tables.clues[index]
        if strongest > 0 and clue.rank != rank:
            break
        subject = clue.subject
        if subject >= FIRST_CAUSE:
            subject = cause_of(crowd, row, subject - FIRST_CAUSE)
        else:
            subject = crowd.memories[row].hurt_by if subject == ATTACKER else subject
            subject = subject if knows(crowd, row, subject) else LOST
        strength = clue.weight * crowd.fact_values[row * FACT_COUNT + clue.fact]
        strength = 1e-9 if clue.weight == 0 and subject >= 0 else strength
        if strength > strongest:
            found, rank, strongest = subject, clue.rank, strength
    return found


@inlined
def cause_of(crowd: Crowd, row: int, emotion: int) -> int:
    """An emotion that outlives its cause is about nobody. It never passes to another."""
    subject = crowd.decisions[row].subjects[emotion]
    is_there = (
        knows(crowd, row, subject) and whom(crowd, row, subject) == crowd.decisions[row].culprits[emotion]
    )
    return subject if subject < 0 or is_there else LOST


@inner
def aim_of(crowd: Crowd, tables: SpeciesTables, row: int, activity: int, reason: int) -> int:
    """The percept that an activity would be about, if chosen for that reason; negative if there is none."""
    goal, attacks = tables.activities[activity].goal, tables.activities[activity].attacks
    own = QUARRY if goal in (PREY, DRIVE) else BODY if goal in (CORPSE, CARRION) else UNNAMED
    own = THE_PLAYER if goal == FOLLOW else FRIEND if goal == LEADER else own
    if own != UNNAMED:
        return own if knows(crowd, row, own) else LOST
    subject = subject_of(crowd, tables, row, reason)
    if goal == INVESTIGATE:
        return subject if subject >= 0 else NOISE if knows(crowd, row, NOISE) else LOST
    if goal in (AWAY, COVER):
        for danger in (FIRE, HUNTER, FOE, THE_PLAYER, RUNNERS):
            subject = danger if subject == UNNAMED and knows(crowd, row, danger) else subject
        return subject
    if not (attacks or goal in (TARGET, SHADOW, FLANK)):
        return subject if subject != UNNAMED else _anybody(crowd, tables, row, False)
    if goal != SHADOW and subject != QUARRY and knows(crowd, row, FOE):
        return FOE  # whoever it has a quarrel with comes first
    if subject == THE_PLAYER and attacks and tables.species[crowd.bodies[row].species].to_player & IS_FRIEND:
        return LOST if is_friendly(crowd, tables, row) else subject
    return subject if subject == LOST or subject in SOMEBODY else _anybody(crowd, tables, row, attacks)


@inlined
def _anybody(crowd: Crowd, tables: SpeciesTables, row: int, attacks: bool) -> int:
    """For a reason that names nobody."""
    if knows(crowd, row, FOE):
        return FOE
    if knows(crowd, row, THE_PLAYER) and not (attacks and is_friendly(crowd, tables, row)):
        return THE_PLAYER
    hunts = tables.species[crowd.bodies[row].species].to_others & IS_PREY
    return QUARRY if hunts and knows(crowd, row, QUARRY) else CAUSELESS


@inlined
def take_aim(crowd: Crowd, tables: SpeciesTables, row: int, reason: int, has_just_begun: bool) -> None:
    body, memory, decision = crowd.bodies[row], crowd.memories[row], crowd.decisions[row]
    goal = tables.activities[decision.activity].goal
    decision.aim = aim_of(crowd, tables, row, decision.activity, reason) if memory.known else CAUSELESS
    who = whom(crowd, row, decision.aim)
    decision.target = who if decision.aim != FRIEND and (who >= 0 or who == PLAYER) else NOBODY
    body.hunting = decision.aim == QUARRY and (
        goal in (PREY, FLANK) or tables.activities[decision.activity].attacks
    )
    if decision.aim >= 0:
        percept = percept_of(crowd, row, decision.aim)
        memory.danger = who
        memory.danger_x = percept.x
        memory.danger_y = percept.y
        memory.danger_z = percept.z
    elif has_just_begun and goal in (AWAY, COVER):
        east, north = facing(360 * roll(crowd, row))
        memory.danger, memory.danger_y = NOBODY, body.y
        memory.danger_x, memory.danger_z = body.x + BEHIND * east, body.z + BEHIND * north
