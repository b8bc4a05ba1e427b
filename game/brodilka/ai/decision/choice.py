"""Emotions rise and fade, and activities are scored, by the same smooth curves over the facts."""

from brodilka.ai.records.crowd import Crowd
from brodilka.ai.species.tables import SpeciesTables
from brodilka.content.species.facts import EMOTIONS, FACT_COUNT
from brodilka.core.kernels import inlined

LOYALTY = 1.15  # another activity must score this much more than the current one
EMOTION_COUNT = len(EMOTIONS)


@inlined
def curve_input(crowd: Crowd, tables: SpeciesTables, row: int, slope: int) -> float:
    total = 0.0
    for index in range(tables.curves[slope].first_term, tables.curves[slope].end_term):
        total += tables.terms[index].weight * crowd.fact_values[row * FACT_COUNT + tables.terms[index].fact]
    return total


@inlined
def curve_value(crowd: Crowd, tables: SpeciesTables, row: int, slope: int) -> float:
    curve = tables.curves[slope]
    along = min(max((curve_input(crowd, tables, row, slope) - curve.start) * curve.per_unit, 0.0), 1.0)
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
        for slope in range(tables.reasons[reason].first_curve, tables.reasons[reason].end_curve):
            strength *= curve_value(crowd, tables, row, slope)
            if strength <= best:
                break
        if strength > best:
            best, best_reason = strength, reason
    return best, best_reason


@inlined
def feel(crowd: Crowd, tables: SpeciesTables, row: int) -> None:
    decision, first_emotion = crowd.decisions[row], crowd.bodies[row].species * EMOTION_COUNT
    for emotion in range(EMOTION_COUNT):
        mood, level = tables.emotions[first_emotion + emotion], decision.levels[emotion]
        drive, reason = strongest_reason(crowd, tables, row, mood.first_reason, mood.end_reason)
        if drive > level:
            decision.causes[emotion] = reason
        decision.levels[emotion] = min(max(drive, level - mood.fade), level + mood.rise)
    for emotion in range(EMOTION_COUNT):
        level, more_pressing = decision.levels[emotion], 0.0
        for other in range(EMOTION_COUNT if level > 0 else 0):
            if (
                tables.emotions[first_emotion + other].priority
                > tables.emotions[first_emotion + emotion].priority
            ):
                more_pressing = max(more_pressing, decision.levels[other])
        crowd.fact_values[row * FACT_COUNT + emotion] = level * (1 - more_pressing)


@inlined
def score(crowd: Crowd, tables: SpeciesTables, row: int, activity: int) -> tuple[float, int]:
    option = tables.activities[activity]
    crowd.facts[row].ongoing = activity == crowd.decisions[row].activity
    strength, reason = strongest_reason(crowd, tables, row, option.first_reason, option.end_reason)
    crowd.facts[row].ongoing = 0.0
    return option.priority * strength, reason


@inlined
def may_switch(crowd: Crowd, tables: SpeciesTables, row: int, activity: int, tick: int) -> bool:
    decision = crowd.decisions[row]
    current, first = (
        tables.activities[decision.activity],
        tables.species[crowd.bodies[row].species].first_activity,
    )
    is_held = (
        tick - decision.activity_began < current.hold_ticks
        and tables.activities[activity].priority <= current.priority
    )
    return current.successors >> (activity - first) & 1 == 1 and not is_held


@inlined
def choose(crowd: Crowd, tables: SpeciesTables, row: int, tick: int) -> int:
    current, species = crowd.decisions[row].activity, tables.species[crowd.bodies[row].species]
    best, to_beat = current, -1.0
    for activity in range(species.first_activity, species.end_activity):
        value = score(crowd, tables, row, activity)[0]
        value = value * LOYALTY + 1e-9 if activity == current else value
        if value > to_beat and (activity == current or may_switch(crowd, tables, row, activity, tick)):
            best, to_beat = activity, value
    return best
