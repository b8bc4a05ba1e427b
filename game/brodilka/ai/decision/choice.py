"""Emotions rise and fade, and activities are scored, by the same smooth curves over the facts."""

from brodilka.ai.records.crowd import Crowd
from brodilka.ai.species.facts import EMOTIONS, FACT_COUNT
from brodilka.ai.species.tables import Rules
from brodilka.core.kernels import inlined

LOYALTY = 1.15  # another activity must score this much more than the current one
EMOTION_COUNT = len(EMOTIONS)


@inlined
def curve_input(crowd: Crowd, rules: Rules, row: int, slope: int) -> float:
    total = 0.0
    for index in range(rules.slopes[slope].first_term, rules.slopes[slope].end_term):
        total += rules.terms[index].weight * crowd.fact_values[row * FACT_COUNT + rules.terms[index].fact]
    return total


@inlined
def curve_value(crowd: Crowd, rules: Rules, row: int, slope: int) -> float:
    curve = rules.slopes[slope]
    along = min(max((curve_input(crowd, rules, row, slope) - curve.start) * curve.per_unit, 0.0), 1.0)
    return curve.floor + (1 - curve.floor) * along * along * (3 - 2 * along)


@inlined
def strongest_reason(crowd: Crowd, rules: Rules, row: int, first: int, end: int) -> tuple[float, int]:
    best, best_reason = 0.0, first
    for reason in range(first, end):
        gate, strength = rules.reasons[reason].gate, 1.0
        if gate >= 0 and crowd.fact_values[row * FACT_COUNT + gate] <= 0:
            continue
        for slope in range(rules.reasons[reason].first_slope, rules.reasons[reason].end_slope):
            strength *= curve_value(crowd, rules, row, slope)
            if strength <= best:
                break
        if strength > best:
            best, best_reason = strength, reason
    return best, best_reason


@inlined
def feel(crowd: Crowd, rules: Rules, row: int) -> None:
    mind, first_mood = crowd.minds[row], crowd.bodies[row].species * EMOTION_COUNT
    for emotion in range(EMOTION_COUNT):
        mood, level = rules.moods[first_mood + emotion], mind.levels[emotion]
        drive, reason = strongest_reason(crowd, rules, row, mood.first_reason, mood.end_reason)
        if drive > level:
            mind.causes[emotion] = reason
        mind.levels[emotion] = min(max(drive, level - mood.fade), level + mood.rise)
    for emotion in range(EMOTION_COUNT):
        level, more_pressing = mind.levels[emotion], 0.0
        for other in range(EMOTION_COUNT if level > 0 else 0):
            if rules.moods[first_mood + other].priority > rules.moods[first_mood + emotion].priority:
                more_pressing = max(more_pressing, mind.levels[other])
        crowd.fact_values[row * FACT_COUNT + emotion] = level * (1 - more_pressing)


@inlined
def score(crowd: Crowd, rules: Rules, row: int, activity: int) -> tuple[float, int]:
    option = rules.options[activity]
    crowd.facts[row].ongoing = activity == crowd.minds[row].activity
    strength, reason = strongest_reason(crowd, rules, row, option.first_reason, option.end_reason)
    crowd.facts[row].ongoing = 0.0
    return option.priority * strength, reason


@inlined
def may_switch(crowd: Crowd, rules: Rules, row: int, activity: int, tick: int) -> bool:
    mind = crowd.minds[row]
    current, first = rules.options[mind.activity], rules.kinds[crowd.bodies[row].species].first_activity
    is_held = (
        tick - mind.activity_began < current.hold_ticks
        and rules.options[activity].priority <= current.priority
    )
    return current.successors >> (activity - first) & 1 == 1 and not is_held


@inlined
def choose(crowd: Crowd, rules: Rules, row: int, tick: int) -> int:
    current, kind = crowd.minds[row].activity, rules.kinds[crowd.bodies[row].species]
    best, to_beat = current, -1.0
    for activity in range(kind.first_activity, kind.end_activity):
        value = score(crowd, rules, row, activity)[0]
        value = value * LOYALTY + 1e-9 if activity == current else value
        if value > to_beat and (activity == current or may_switch(crowd, rules, row, activity, tick)):
            best, to_beat = activity, value
    return best
