"""The numbers behind a curve's graph: what it spans, and how high it is."""

from collections.abc import Mapping
from math import floor, inf, isfinite, log10

import numpy as np
from numpy.typing import ArrayLike

from brodilka.ai.explain import Explanation
from brodilka.content.species.format import Curve
from brodilka.core.arrays import Floats
from brodilka.editor.workshop.mind_edits import Fact, weights_of
from brodilka.editor.workshop.statements import Keys

UNKNOWN = Fact("", -inf, inf)


def height_of(curve: Curve, inputs: ArrayLike) -> Floats:
    beyond = np.subtract(inputs, curve.start)
    along = np.clip(beyond / (curve.to - curve.start), 0, 1) if curve.to != curve.start else beyond > 0
    return np.asarray(curve.floor + (1 - curve.floor) * along * along * (3 - 2 * along))


def input_of(curve: Curve, values: Mapping[str, float]) -> float:
    return sum(weight * values.get(fact, 0) for fact, weight in weights_of(curve).items())


def values_for(owner: Keys, explanation: Explanation) -> dict[str, float]:
    """A creature's facts, as one emotion or activity reads them: `ongoing` and `elapsed` are its own."""
    scores = (score for score in explanation.scores if ("activities", score.activity) == owner)
    factors = (factor for score in scores for reason in score.reasons.values() for factor in reason)
    return explanation.facts | {name: value for factor in factors for name, value in factor.facts.items()}


def reach_of(curve: Curve, facts: Mapping[str, Fact]) -> tuple[float, float]:
    """The least and the most that its input can be."""
    terms = [
        sorted(weight * end for end in facts.get(name, UNKNOWN)[1:])
        for name, weight in weights_of(curve).items()
        if weight
    ]
    return sum(term[0] for term in terms), sum(term[1] for term in terms)


def span_of(curve: Curve, facts: Mapping[str, Fact]) -> tuple[float, float]:
    """All that its input can be or, where that has no end, some room round the slope."""
    (low, high), (first, last) = reach_of(curve, facts), sorted((curve.start, curve.to))
    room = max(last - first, abs(last) / 2, 1)
    low = min(low, first) if isfinite(low) else first - room
    high = max(high, last) if isfinite(high) else last + room
    return (low, high) if high > low else (low - 1, high + 1)


def rounded_for(value: float, span: tuple[float, float]) -> float:
    """To as many places as a hand can mean on such a graph."""
    return round(value, 2 - floor(log10((span[1] - span[0]) * 2))) + 0.0
