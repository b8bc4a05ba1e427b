"""Why a creature does what it does, from the facts of its last thought and the code that scored them."""

import re
from dataclasses import dataclass

import numpy as np

from brodilka.ai.brain import Brain
from brodilka.ai.decision.choice import curve_input, curve_value, may_switch, score
from brodilka.ai.movement.candidates import UNTRIED, VERDICTS, judge
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.records.crowd import CANDIDATES, FLAMES, LONG_AGO, NOBODY, PLAYER
from brodilka.ai.records.scene import DEEDS
from brodilka.ai.species.facts import EMOTIONS, FACT_COUNT
from brodilka.content.species.parts import SLOTS
from brodilka.content.species.traits import TRAIT_RANGES
from brodilka.core.arrays import Vector
from brodilka.core.tables import records
from brodilka.nav.spots import column_of, spot_near

LONGEST_CHAIN = 6  # runners named in a sentence


@dataclass(frozen=True)
class Factor:
    """One curve of a reason."""

    facts: dict[str, float]
    input: float  # their weighted sum
    value: float  # 0..1


@dataclass(frozen=True)
class Score:
    activity: str
    value: float  # the priority times the strongest reason's factors
    priority: float
    reason: str  # the strongest
    reasons: dict[str, list[Factor]]
    allowed: bool  # false while the current activity holds, or does not list it as next


@dataclass(frozen=True)
class Explanation:
    sentence: str
    species: str
    parts: dict[str, str]
    traits: dict[str, float]
    activity: str
    state: str
    emotions: dict[str, float]
    facts: dict[str, float]
    scores: list[Score]  # the highest first
    panic_chain: list[int]  # the runner that it saw, the one that that one saw, and so on
    drawn_from: Vector  # where it stood when it last drew candidates
    candidates: list[tuple[Vector, str]]  # each with its verdict

    def __str__(self) -> str:
        return self.sentence


def explain(brain: Brain, row: int) -> Explanation:
    creatures, tick = brain.creatures, brain.now.tick
    book, crowd = creatures.rulebook, creatures.rows
    body, mind = crowd.bodies[row], crowd.minds[row]
    facts = dict(zip(book.fact_names, crowd.fact_values[row * FACT_COUNT :], strict=False))
    kind = records(book.rules.kinds)[body.species]
    scores = [
        _score(creatures, row, option, facts, tick)
        for option in range(kind.first_activity, kind.end_activity)
    ]
    chosen = scores[mind.activity - kind.first_activity]
    is_alarmed = body.alive and bool(book.rules.options["alarms"][mind.activity])
    chain = _panic_chain(creatures, row) if is_alarmed else []
    if not body.alive:
        sentence = "Dead."
    elif is_alarmed and mind.first_cause != NOBODY and chosen.reason != "always":
        sentence = f"{_doing(chosen.activity)}: {_tell_of_fright(creatures, row, chain)}."
    else:
        sentence = f"{_doing(chosen.activity)}: {_tell_of_reason(creatures, row, chosen, scores)}."
    parts = book.species[body.species].parts
    return Explanation(
        sentence=sentence,
        species=book.species_names[body.species],
        parts={
            slot: list(getattr(parts, slot))[at]
            for slot, at in zip(SLOTS, creatures.parts[row], strict=True)
            if at >= 0
        },
        traits={name: getattr(crowd.traits[row], name) for name in TRAIT_RANGES},
        activity=chosen.activity if body.alive else "dead",
        state=book.state_table.names[body.state],
        emotions=dict(zip(EMOTIONS, mind.levels, strict=True)),
        facts=facts,
        scores=sorted(scores, key=lambda entry: -entry.value),
        panic_chain=chain,
        drawn_from=(mind.drawn_x, mind.drawn_y, mind.drawn_z),
        candidates=[] if mind.drawn_at == LONG_AGO else _candidates(brain, row),
    )


def _candidates(brain: Brain, row: int) -> list[tuple[Vector, str]]:
    """It stopped at the best one that passed. The others are judged here, on copies."""
    crowd, mind = brain.creatures.rows, brain.creatures.rows.minds[row]
    brain.ground.walk_map.prepare(np.array([[mind.drawn_x, mind.drawn_y, mind.drawn_z]]))
    grid = records(brain.ground.walk_map.grid)
    start = spot_near(grid, *column_of(grid, mind.drawn_x, mind.drawn_z), mind.drawn_y)
    judged = []
    for point in records(brain.creatures.candidates[row * CANDIDATES : (row + 1) * CANDIDATES].copy()):
        verdict = (
            judge(grid, brain.scene_rows, crowd.traits[row], start, point)
            if point.verdict == UNTRIED
            else point.verdict
        )
        judged.append(((point.x, point.y, point.z), VERDICTS[verdict]))
    return judged


def _score(creatures: Creatures, row: int, activity: int, facts: dict[str, float], tick: int) -> Score:
    book, crowd = creatures.rulebook, creatures.rows
    rules = records(book.rules)
    option = rules.options[activity]

    def factor(slope: int) -> Factor:
        names = book.curves[slope].of
        used = {name: facts[name] for name in ([names] if isinstance(names, str) else names)}
        return Factor(used, curve_input(crowd, rules, row, slope), curve_value(crowd, rules, row, slope))

    crowd.facts[row].ongoing = float(activity == crowd.minds[row].activity)  # `score` puts it back
    facts = facts | {"ongoing": crowd.facts[row].ongoing}
    reasons = {
        book.reason_names[reason]: list(
            map(factor, range(rules.reasons[reason].first_slope, rules.reasons[reason].end_slope))
        )
        for reason in range(option.first_reason, option.end_reason)
    }
    value, strongest = score(crowd, rules, row, activity)
    allowed = activity == crowd.minds[row].activity or may_switch(crowd, rules, row, activity, tick)
    return Score(
        book.activity_names[activity], value, option.priority, book.reason_names[strongest], reasons, allowed
    )


def _panic_chain(creatures: Creatures, row: int) -> list[int]:
    """It ends early at a runner that has since taken a new fright, whose old one is forgotten."""
    minds, chain = creatures.rows.minds, list[int]()
    while minds[row].first_runner != row and (source := minds[row].stirred_by) >= 0 and source not in chain:
        chain.append(source)
        if minds[source].stirred_at > minds[row].stirred_at:
            break
        row = source
    return chain


def _tell_of_fright(creatures: Creatures, row: int, chain: list[int]) -> str:
    mind = creatures.rows.minds[row]
    steps = [f"saw #{runner} run" for runner in chain[:LONGEST_CHAIN]]
    if chain and chain[:LONGEST_CHAIN][-1] != mind.first_runner:
        steps.append(f"caught it through others from #{mind.first_runner}")
    if mind.first_cause == PLAYER:
        cause = DEEDS[mind.first_deed]
    elif mind.first_cause == FLAMES:
        cause = "felt fire"
    else:
        cause = f"was set upon by {creatures.species[mind.first_cause]} #{mind.first_cause}"
    return ", which ".join([*steps, f"{cause} at {mind.first_distance:.0f} m"])


def _tell_of_reason(creatures: Creatures, row: int, chosen: Score, scores: list[Score]) -> str:
    def tell(name: str, value: float) -> str:
        text = f"{_words(name)} {value:.1f} m" if name.endswith("distance") else f"{_words(name)} {value:.2g}"
        if name in EMOTIONS:
            return f"{text} from {_words(creatures.rulebook.reason_names[mind.causes[EMOTIONS.index(name)]])}"
        return text

    mind = creatures.rows.minds[row]
    best = max(scores, key=lambda entry: entry.value)
    if best.value > chosen.value:
        why = "not by enough" if best.allowed else "it may not switch to that yet"
        return f"{best.activity} scores higher ({best.value:.2f} to {chosen.value:.2f}), but {why}"
    facts = {name: value for factor in chosen.reasons[chosen.reason] for name, value in factor.facts.items()}
    details = ", ".join(
        tell(name, value) for name, value in facts.items() if abs(value) >= 0.005 and name != chosen.reason
    )
    reason = "it has no reason to do anything else" if chosen.reason == "always" else _words(chosen.reason)
    return f"{reason} ({details})" if details else reason


def _words(name: str) -> str:
    return name.replace("_", " ")


def _doing(activity: str) -> str:
    verb, _, rest = _words(activity).partition(" ")
    stem = re.sub(r"^([^aeiou]*[aeiou])([^aeiouwxy])$", r"\1\2\2", verb)  # tag, tagging
    stem = re.sub(r"(?<!e)e$", "", stem)  # hide, hiding
    return f"{stem.capitalize()}ing {rest}".strip()
