"""Why a creature does what it does, from the facts of its last thought and the code that scored them."""

import re
from dataclasses import dataclass

from brodilka.ai.brain import Brain
from brodilka.ai.decision.choice import curve_input, curve_value, may_switch, score
from brodilka.ai.movement.verdicts import UNTRIED, VERDICTS, judge
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.records.fields import FLAMES, LONG_AGO, NOBODY, PLAYER
from brodilka.ai.records.movement import CANDIDATES
from brodilka.ai.records.scene import DEEDS
from brodilka.content.species.facts import EMOTIONS, FACT_COUNT
from brodilka.content.species.parts import SLOTS
from brodilka.content.species.traits import TRAIT_RANGES
from brodilka.core.arrays import Vector
from brodilka.core.tables import records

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
    compiled, crowd = creatures.compiled, creatures.rows
    body, decision, route = crowd.bodies[row], crowd.decisions[row], crowd.routes[row]
    facts = dict(
        zip(compiled.fact_names, crowd.fact_values[row * FACT_COUNT : (row + 1) * FACT_COUNT], strict=False)
    )
    species = compiled.rows.species[body.species]
    scores = [
        _score(creatures, row, option, facts, tick)
        for option in range(species.first_activity, species.end_activity)
    ]
    chosen = scores[decision.activity - species.first_activity]
    is_alarmed = body.alive and bool(compiled.tables.activities["alarms"][decision.activity])
    chain = _panic_chain(creatures, row) if is_alarmed else []
    if not body.alive:
        sentence = "Dead."
    elif is_alarmed and crowd.frights[row].first_cause != NOBODY and chosen.reason != "always":
        sentence = f"{_doing(chosen.activity)}: {_tell_of_fright(creatures, row, chain)}."
    else:
        sentence = f"{_doing(chosen.activity)}: {_tell_of_reason(creatures, row, chosen, scores)}."
    parts = compiled.species[body.species].parts
    return Explanation(
        sentence=sentence,
        species=compiled.species_names[body.species],
        parts={
            slot: list(getattr(parts, slot))[at]
            for slot, at in zip(SLOTS, creatures.parts[row], strict=True)
            if at >= 0
        },
        traits={name: getattr(crowd.traits[row], name) for name in TRAIT_RANGES},
        activity=chosen.activity if body.alive else "dead",
        state=compiled.state_table.names[crowd.playheads[row].state],
        emotions=dict(zip(EMOTIONS, decision.levels, strict=True)),
        facts=facts,
        scores=sorted(scores, key=lambda entry: -entry.value),
        panic_chain=chain,
        drawn_from=(route.drawn_x, route.drawn_y, route.drawn_z),
        candidates=[] if route.drawn_at == LONG_AGO else _candidates(brain, row),
    )


def _candidates(brain: Brain, row: int) -> list[tuple[Vector, str]]:
    """It stopped at the best one that passed. The others are judged here, on copies."""
    crowd, route = brain.creatures.rows, brain.creatures.rows.routes[row]
    walk_map, start = brain.ground.walk_map, (route.drawn_x, route.drawn_y, route.drawn_z)
    walk_map.prepare(crowd.motions[row].layer, start[::2])
    grid = records(walk_map.grid)
    judged = []
    for point in records(brain.creatures.crowd.candidates[row * CANDIDATES : (row + 1) * CANDIDATES].copy()):
        verdict = (
            judge(grid, brain.scene_rows, crowd.traits[row], *start, point)
            if point.verdict == UNTRIED
            else point.verdict
        )
        judged.append(((point.x, point.y, point.z), VERDICTS[verdict]))
    return judged


def _score(creatures: Creatures, row: int, activity: int, facts: dict[str, float], tick: int) -> Score:
    compiled, crowd = creatures.compiled, creatures.rows
    tables = compiled.rows
    option = tables.activities[activity]

    def factor(slope: int) -> Factor:
        names = compiled.curves[slope].of
        used = {name: facts[name] for name in ([names] if isinstance(names, str) else names)}
        return Factor(used, curve_input(crowd, tables, row, slope), curve_value(crowd, tables, row, slope))

    crowd.facts[row].ongoing = float(activity == crowd.decisions[row].activity)  # `score` puts it back
    facts = facts | {"ongoing": crowd.facts[row].ongoing}
    reasons = {
        compiled.reason_names[reason]: list(
            map(factor, range(tables.reasons[reason].first_curve, tables.reasons[reason].end_curve))
        )
        for reason in range(option.first_reason, option.end_reason)
    }
    value, strongest = score(crowd, tables, row, activity)
    allowed = activity == crowd.decisions[row].activity or may_switch(crowd, tables, row, activity, tick)
    return Score(
        compiled.activity_names[activity],
        value,
        option.priority,
        compiled.reason_names[strongest],
        reasons,
        allowed,
    )


def _panic_chain(creatures: Creatures, row: int) -> list[int]:
    """It ends early at a runner that has since taken a new fright, whose old one is forgotten."""
    frights, chain = creatures.rows.frights, list[int]()
    while (
        frights[row].first_runner != row and (source := frights[row].stirred_by) >= 0 and source not in chain
    ):
        chain.append(source)
        if frights[source].stirred_at > frights[row].stirred_at:
            break
        row = source
    return chain


def _tell_of_fright(creatures: Creatures, row: int, chain: list[int]) -> str:
    fright = creatures.rows.frights[row]
    steps = [f"saw #{creatures.id[runner]} run" for runner in chain[:LONGEST_CHAIN]]
    if chain and fright.first_runner not in (chain[:LONGEST_CHAIN][-1], NOBODY):
        steps.append(f"caught it through others from #{creatures.id[fright.first_runner]}")
    if fright.first_cause == PLAYER:
        cause = DEEDS[fright.first_deed]
    elif fright.first_cause == FLAMES:
        cause = "felt fire"
    else:
        cause = f"was set upon by {creatures.name_of(fright.first_cause)}"
    return ", which ".join([*steps, f"{cause} at {fright.first_distance:.0f} m"])


def _tell_of_reason(creatures: Creatures, row: int, chosen: Score, scores: list[Score]) -> str:
    def tell(name: str, value: float) -> str:
        text = f"{_words(name)} {value:.1f} m" if name.endswith("distance") else f"{_words(name)} {value:.2g}"
        if name in EMOTIONS:
            reason = creatures.compiled.reason_names[decision.causes[EMOTIONS.index(name)]]
            return f"{text} from {_words(reason)}"
        return text

    decision = creatures.rows.decisions[row]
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
