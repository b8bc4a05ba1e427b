"""Why a creature does what it does, from the facts of its last thought and the code that scored them."""

from dataclasses import dataclass

from brodilka.ai.brain import Brain
from brodilka.ai.decision.choice import curve_input, curve_value, may_switch, score
from brodilka.ai.movement.verdicts import UNTRIED, VERDICTS, judge
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.records.fields import LONG_AGO, NOBODY
from brodilka.ai.records.movement import CANDIDATES
from brodilka.ai.records.perception import PERCEPTS, SENSES
from brodilka.ai.records.percepts import knows, percept_of
from brodilka.ai.sentences import (
    name_of_subject,
    panic_chain,
    rumour_chain,
    tell_of_fright,
    tell_of_opinion,
    tell_of_sight,
)
from brodilka.ai.species.extensions import EAT
from brodilka.ai.species.subjects import SUBJECTS, THE_PLAYER
from brodilka.ai.species.tables import (
    AWAY,
    BERRY,
    CARRY,
    COVER,
    FLANK,
    FOLLOW,
    FOOD,
    HOME,
    ORDER,
    PATROL,
    PREY,
    ROAM,
    SENT,
    SHADOW,
    STAY,
    TARGET,
)
from brodilka.content.species.facts import FACT_COUNT
from brodilka.content.species.format import emotions_of
from brodilka.content.species.parts import SLOTS
from brodilka.content.species.traits import TRAIT_RANGES
from brodilka.core.arrays import Vector
from brodilka.core.clock import TICK
from brodilka.core.tables import records
from brodilka.core.words import doing, spaced

PLACE_GOALS = (STAY, ROAM, FOOD, ORDER, PATROL, HOME, CARRY, SENT, BERRY)  # the rest are about somebody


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
class Known:
    """One percept."""

    role: str  # "player", "hunter", "prey", "foe", "friend", "noise", "body", "fire" or "runners"
    name: str
    row: int  # negative unless it is a creature
    position: Vector  # where it last knew them to be
    sure: float
    sense: str
    is_aim: bool  # its activity is about this one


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
    percepts: list[Known]
    panic_chain: list[int]  # the rows of the runner that it saw, the one that that one saw, and so on
    opinion: str  # of the player, and how it came by it
    rumour_chain: list[int]  # the ids of who told it, who told them and so on, back to the witness
    drawn_from: Vector  # where it stood when it last drew candidates
    candidates: list[tuple[Vector, str]]  # each with its verdict

    def __str__(self) -> str:
        return self.sentence


def explain(brain: Brain, row: int) -> Explanation:
    creatures, tick = brain.creatures, brain.now.tick
    compiled, crowd = creatures.compiled, creatures.rows
    body, decision, route = crowd.bodies[row], crowd.decisions[row], crowd.routes[row]
    species, numbers = compiled.species[body.species], compiled.rows.species[body.species]
    facts = {
        name: crowd.fact_values[row * FACT_COUNT + at] for name, at in compiled.facts[body.species].items()
    }
    scores = [
        _score(creatures, row, it, facts, tick) for it in range(numbers.first_activity, numbers.end_activity)
    ]
    chosen = scores[decision.activity - numbers.first_activity]
    is_alarmed = body.alive and compiled.rows.activities[decision.activity].alarms
    chain, opinion = panic_chain(creatures, row) if is_alarmed else [], tell_of_opinion(creatures, row)
    if not body.alive:
        sentence = "Gone." if body.gone else "Dead."
    elif is_alarmed and crowd.frights[row].first_cause != NOBODY and chosen.reason != "always":
        sentence = f"{_doing(creatures, row, chosen)}: {tell_of_fright(creatures, row, chain)}."
    else:
        sentence = _tell_of_choice(creatures, row, chosen, scores)
    remarks = (opinion, tell_of_sight(brain.scene_rows, creatures, row)) if body.alive else ()
    parts = zip(SLOTS, creatures.parts[row], strict=True)
    return Explanation(
        sentence=" ".join(filter(None, [sentence, *remarks])),
        species=compiled.species_names[body.species],
        parts={slot: list(getattr(species.parts, slot))[at] for slot, at in parts if at >= 0},
        traits={name: getattr(crowd.traits[row], name) for name in TRAIT_RANGES}
        | dict(zip(species.own_traits, crowd.traits[row].own, strict=False)),
        activity=chosen.activity if body.alive else "dead",
        state=compiled.state_table.names[crowd.playheads[row].state],
        emotions=dict(zip(emotions_of(species), decision.levels, strict=False)),
        facts=facts,
        scores=sorted(scores, key=lambda entry: -entry.value),
        percepts=[
            _percept(creatures, row, it) for it in range(PERCEPTS) if body.alive and knows(crowd, row, it)
        ],
        panic_chain=chain,
        opinion=opinion,
        rumour_chain=rumour_chain(creatures, row) if opinion else [],
        drawn_from=(route.drawn_x, route.drawn_y, route.drawn_z),
        candidates=[] if route.drawn_at == LONG_AGO else _candidates(brain, row),
    )


def _percept(creatures: Creatures, row: int, subject: int) -> Known:
    it, is_aim = percept_of(creatures.rows, row, subject), subject == creatures.rows.decisions[row].aim
    name = name_of_subject(creatures, row, subject)
    return Known(SUBJECTS[subject], name, it.who, (it.x, it.y, it.z), it.sure, SENSES[it.sense], is_aim)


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
    entry = tables.activities[activity]

    def factor(curve: int) -> Factor:
        names = compiled.curves[curve].of
        used = {name: facts[name] for name in ([names] if isinstance(names, str) else names)}
        return Factor(used, curve_input(crowd, tables, row, curve), curve_value(crowd, tables, row, curve))

    decision, own = crowd.decisions[row], crowd.facts[row]
    if activity == decision.activity:  # `score` puts them back
        own.ongoing, own.elapsed = 1.0, (tick - max(decision.activity_began, 0)) * TICK
    facts = facts | {"ongoing": own.ongoing, "elapsed": own.elapsed}
    reasons = {
        compiled.reason_names[reason]: list(
            map(factor, range(tables.reasons[reason].first_curve, tables.reasons[reason].end_curve))
        )
        for reason in range(entry.first_reason, entry.end_reason)
    }
    value, strongest = score(crowd, tables, row, activity, tick)
    allowed = activity == crowd.decisions[row].activity or may_switch(crowd, tables, row, activity, tick)
    return Score(
        compiled.activity_names[activity],
        max(value, 0.0),
        entry.priority,
        compiled.reason_names[strongest],
        reasons,
        allowed,
    )


def _doing(creatures: Creatures, row: int, chosen: Score) -> str:
    own = creatures.species_of(row).activities.get(chosen.activity)
    return own.doing if own and own.doing else doing(chosen.activity)


def _tell_of_choice(creatures: Creatures, row: int, chosen: Score, scores: list[Score]) -> str:
    crowd, compiled = creatures.rows, creatures.compiled
    decision, facts, what = crowd.decisions[row], crowd.facts[row], _doing(creatures, row, chosen)
    activity = compiled.rows.activities[decision.activity]
    if activity.goal in (TARGET, SHADOW, FOLLOW, PREY, FLANK) and decision.aim < 0:
        return f"Waiting: it knows of nobody to {spaced(chosen.activity)}."
    eats = any(it["action"] == EAT and it["chain"] == activity.chain for it in compiled.state_table.rows)
    if eats and activity.goal == STAY and not facts.on_food:
        what = "Resting"

    best = max(scores, key=lambda entry: entry.value)
    if best.value > chosen.value:
        why = "not by enough" if best.allowed else "it may not switch to that yet"
        return f"{what}: {best.activity} scores higher ({best.value:.2f} to {chosen.value:.2f}), but {why}."
    used = {name: value for factor in chosen.reasons[chosen.reason] for name, value in factor.facts.items()}
    details = [
        _tell_of_fact(creatures, row, *it)
        for it in used.items()
        if abs(it[1]) >= 0.005 and it[0] != chosen.reason
    ]
    reason = "it has no reason to do anything else" if chosen.reason == "always" else spaced(chosen.reason)
    is_about_a_place = activity.goal in PLACE_GOALS or activity.goal in compiled.goals_used
    if decision.aim > THE_PLAYER and (activity.needs_aim or not is_about_a_place):
        aim = name_of_subject(creatures, row, decision.aim)
        what += f" (from {aim})" if activity.goal in (AWAY, COVER) else f" ({aim})"
    return f"{what}: {reason} ({', '.join(details)})." if details else f"{what}: {reason}."


def _tell_of_fact(creatures: Creatures, row: int, name: str, value: float) -> str:
    if name.endswith("distance"):
        return f"{spaced(name)} {value:.1f} m"
    text, emotions = f"{spaced(name)} {value:.2g}", emotions_of(creatures.species_of(row))
    if name not in emotions:
        return text
    reason = creatures.rows.decisions[row].causes[emotions.index(name)]
    return f"{text} from {spaced(creatures.compiled.reason_names[reason])}"
