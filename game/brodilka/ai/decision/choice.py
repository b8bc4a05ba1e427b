"""Emotions rise and fade, and activities are scored, by the same smooth curves over the facts."""

from brodilka.ai.decision.aims import aim_of, subject_of
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.percepts import whom
from brodilka.ai.species.subjects import CAUSELESS, UNNAMED
from brodilka.ai.species.tables import MOST_EMOTIONS, SpeciesTables
from brodilka.content.species.facts import FACT_COUNT
from brodilka.core.clock import TICK
from brodilka.core.kernels import inlined

LOYALTY = 1.15  # another activity must score this much more than the current one
NO_AIM = -1.0  # a score


@inlined
def curve_input(crowd: Crowd, tables: SpeciesTables, row: int, number: int) -> float:
    total = 0.0
    for index in range(tables.curves[number].first_term, tables.curves[number].end_term):
        total += tables.terms[index].weight * crowd.fact_values[row * FACT_COUNT + tables.terms[index].fact]
    return total


@inlined
def curve_value(crowd: Crowd, tables: SpeciesTables, row: int, number: int) -> float:
    curve = tables.curves[number]
    along = min(max((curve_input(crowd, tables, row, number) - curve.start) * curve.per_unit, 0.0), 1.0)
    return curve.floor + (1 - curve.floor) * along * along * (3 - 2 * along)


@inlined
def strongest_reason(
    crowd: Crowd, tables: SpeciesTables, row: int, first: int, end: int
) -> tuple[float, int]:
    best, best_reason = 0.0, first
    for reason in range(first, end):
        gate, strength = tables.reasons[reason].gate, 1.0
        if gate >= 0 and crowd.fact_values[row * FACT_COUNT + gate] <= 0:
            continue
        for number in range(tables.reasons[reason].first_curve, tables.reasons[reason].end_curve):
            strength *= curve_value(crowd, tables, row, number)
            if strength <= best:
                break
        if strength > best:
            best, best_reason = strength, reason
    return best, best_reason


@inlined
def feel(crowd: Crowd, tables: SpeciesTables, row: int) -> None:
    decision, species = crowd.decisions[row], crowd.bodies[row].species
    first, count = species * MOST_EMOTIONS, tables.species[species].emotion_count
    for index in range(count):
        emotion, level = tables.emotions[first + index], decision.levels[index]
        drive, reason = strongest_reason(crowd, tables, row, emotion.first_reason, emotion.end_reason)
        if drive > 0 and drive >= level - emotion.fade:
            has_clues = tables.reasons[reason].first_clue < tables.reasons[reason].end_clue
            subject = subject_of(crowd, tables, row, reason) if has_clues else UNNAMED
            decision.causes[index], decision.culprits[index] = reason, whom(crowd, row, subject)
            decision.subjects[index] = CAUSELESS if subject == UNNAMED else subject
        decision.levels[index] = min(max(drive, level - emotion.fade), level + emotion.rise)
    for index in range(count):
        emotion, level, more_pressing = tables.emotions[first + index], decision.levels[index], 0.0
        for other in range(count if level > 0 else 0):
            if tables.emotions[first + other].priority > emotion.priority:
                more_pressing = max(more_pressing, decision.levels[other])
        crowd.fact_values[row * FACT_COUNT + emotion.fact] = level * (1 - more_pressing)


@inlined
def score(crowd: Crowd, tables: SpeciesTables, row: int, activity: int, tick: int) -> tuple[float, int]:
    """With its strongest reason. NO_AIM if there is nobody to do it to."""
    settings, facts, decision = tables.activities[activity], crowd.facts[row], crowd.decisions[row]
    if activity == decision.activity:
        facts.ongoing, facts.elapsed = 1.0, (tick - max(decision.activity_began, 0)) * TICK
    strength, reason = strongest_reason(crowd, tables, row, settings.first_reason, settings.end_reason)
    facts.ongoing = facts.elapsed = 0.0
    is_in_question = strength > 0 or activity == decision.activity
    if settings.needs_aim and is_in_question and aim_of(crowd, tables, row, activity, reason) < 0:
        return NO_AIM, reason
    return settings.priority * strength, reason


@inlined
def may_switch(crowd: Crowd, tables: SpeciesTables, row: int, activity: int, tick: int) -> bool:
    decision = crowd.decisions[row]
    current = tables.activities[decision.activity]
    first = tables.species[crowd.bodies[row].species].first_activity
    is_held = (
        tick - decision.activity_began < current.hold_ticks
        and tables.activities[activity].priority <= current.priority
    )
    return current.successors >> (activity - first) & 1 == 1 and not is_held


@inlined
def choose(crowd: Crowd, tables: SpeciesTables, row: int, tick: int) -> tuple[int, int]:
    """The activity, and its strongest reason."""
    current, species = crowd.decisions[row].activity, tables.species[crowd.bodies[row].species]
    best, best_reason, to_beat = current, 0, 2 * NO_AIM
    for activity in range(species.first_activity, species.end_activity):
        value, reason = score(crowd, tables, row, activity, tick)
        value = value * LOYALTY + 1e-9 if activity == current else value
        if value > to_beat and (
            activity == current or (value >= 0 and may_switch(crowd, tables, row, activity, tick))
        ):
            best, best_reason, to_beat = activity, reason, value
    return best, best_reason
