"""Compiles species into tables, checking every name that they use."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any

from brodilka.ai.species.compile_states import INTERRUPTS, StateTable, place_number
from brodilka.ai.species.extensions import (
    ACTIONS,
    BUILT_IN_ACTIONS,
    REGISTERED_GOALS,
    SENSES,
    suggest_or_register,
)
from brodilka.ai.species.relations import compile_relations
from brodilka.ai.species.subjects import clues_in
from brodilka.ai.species.tables import (
    ABSENT,
    GOALS,
    IS_IGNORED,
    IS_THREAT,
    MAY_BE_THREAT,
    MOST_EMOTIONS,
    ActivityRow,
    ClueRow,
    CurveRow,
    EmotionRow,
    ReasonRow,
    SpeciesRow,
    SpeciesTables,
    StateRow,
    TermRow,
    TieRow,
)
from brodilka.content.species.facts import FACTS, FIRST_SENSE, MAX_CUSTOM_SENSES, YIELDING_FACTS, own_facts
from brodilka.content.species.format import (
    ENTRIES,
    MAX_OWN_EMOTIONS,
    Activity,
    Curve,
    Emotion,
    LifeCycle,
    Reasons,
    Row,
    Species,
    emotions_of,
    places_of,
)
from brodilka.content.species.traits import TRAIT_RANGES
from brodilka.core.clock import THINK, TICKS_PER_SECOND
from brodilka.core.errors import BadInput, suggest
from brodilka.core.tables import records, table_of
from brodilka.core.words import plural

PACES = {"creep": (0.6, 0.0), "walk": (1.0, 0.0), "trot": (0.5, 0.5), "run": (0.0, 1.0)}
STEP_STEEPNESS = 1e12  # of a curve whose two ends are equal

# Every species obeys move_to, unless it says how itself.
TRAVEL = Activity(priority=10, when={"sent": (Curve(of="ordered"),)}, goal="order", pace="trot", hold=0)
TRAVEL_CHAIN = (Row(pose="walk", ticks=-1),)


AIMED_GOALS = ("investigate", "leader", "flank", "drive", "carrion")


class CompiledSpecies:
    """The tables, with the names that turn their numbers back into words."""

    def __init__(self, species: Mapping[str, Species], sources: Mapping[str, Sequence[Path]]) -> None:
        self.species_names = list(species)
        self.species = list(species.values())
        self.activities: list[tuple[int, str]] = []  # each one's species and name
        self.reason_names: list[str] = []
        self.curves: list[Curve] = []
        self.facts: list[dict[str, int]] = []  # of each species: the number of each fact, by its name
        self.sense_users: dict[str, set[int]] = {}  # the species that need each registered sense
        self.action_names = [*BUILT_IN_ACTIONS, *ACTIONS]
        self.senses, self.actions = dict(SENSES), dict(ACTIONS)
        self.goals = dict(REGISTERED_GOALS)
        self.goals_used: dict[int, str] = {}  # the registered ones that some activity has, by number
        self.state_table = StateTable(self.action_names)
        kinds = SpeciesRow, EmotionRow, ActivityRow, ReasonRow, CurveRow, TermRow, ClueRow, TieRow
        self._rows: dict[type, list[dict[str, Any]]] = {kind: [] for kind in kinds}
        files = {name: str(sources[name][0]) if name in sources else f"{name}.toml" for name in species}
        relations = compile_relations(species, files)
        for (name, one), its_relations in zip(species.items(), relations.tolist(), strict=True):
            self._add_species(one, files[name], its_relations)
        self.activity_names = [name for _, name in self.activities]
        filled: list[Any] = [table_of(kind, rows) for kind, rows in self._rows.items()]
        states = table_of(StateRow, self.state_table.rows)
        self.tables = SpeciesTables._make([*filled, states, relations[:, :-1].flatten()])
        self.rows = records(self.tables)  # for reading one row at a time

    def plural(self, species: str) -> str:
        return self.species[self.species_names.index(species)].plural or plural(species)

    def _add_species(self, species: Species, source: str, relations: list[int]) -> None:
        if not species.activities:
            raise BadInput(f"{source}: activities: missing; a species needs at least one")
        self._declare_facts(species, source)
        activities, chains = dict(species.activities), dict(species.states)
        if all(activity.goal != "order" for activity in activities.values()):
            if "travel" in activities:
                raise BadInput(
                    f'{source}: activities.travel.goal: "travel" obeys move_to, so its goal is "order"'
                )
            activities["travel"] = TRAVEL
            chains.setdefault("travel", TRAVEL_CHAIN)
        starts = self.state_table.add(chains, places_of(species), source)

        first_term = len(self._rows[TermRow])
        for name in (emotions := emotions_of(species)):
            emotion = species.emotions.get(name, Emotion())
            self._rows[EmotionRow].append({
                **self._add_reasons(emotion.when, f"{source}: emotions.{name}"), "fact": self.facts[-1][name],
                "rise": THINK / emotion.rise, "fade": THINK / emotion.fade, "priority": emotion.priority,
            })  # fmt: skip
        self._rows[EmotionRow] += [{}] * (MOST_EMOTIONS - len(emotions))
        first_activity, first_tie = len(self.activities), len(self._rows[TieRow])
        for name in activities:
            self._add_activity(name, activities, starts, f"{source}: activities.{name}")
        ties = {other: it for other, it in enumerate(relations[:-1]) if it not in (0, IS_IGNORED)}
        self._rows[TieRow] += [{"species": other, "relation": it} for other, it in ties.items()]
        own = len(self._rows[SpeciesRow])
        threats = (it & IS_THREAT or (it & MAY_BE_THREAT and other != own) for other, it in ties.items())
        facts_read = {term["fact"] for term in self._rows[TermRow][first_term:]}
        goals = {activity.goal for activity in activities.values()}
        self._rows[SpeciesRow].append({
            "first_activity": first_activity,
            "end_activity": len(self.activities),
            "entries": [starts.get(entry, ABSENT) for entry in ENTRIES],
            "harmless": species.harmless,
            "avoids_fire": species.avoids_fire,
            "chases_runners": species.chases_runners,
            "fears_others": any(threats),
            "raises_dead": "corpse" in goals,
            "eats_bodies": "carrion" in goals,
            "drives": "drive" in goals,
            "has_own_facts": bool(species.own_traits or species.places),
            "minds_home": self.facts[-1]["home_distance"] in facts_read,
            "emotion_count": len(emotions),
            "place_count": len(species.places),
            "to_player": relations[-1],
            "to_others": reduce(or_, ties.values(), 0),
            "first_tie": first_tie,
            "end_tie": len(self._rows[TieRow]),
            "leash": species.leash,
            "herding": species.herding,
            "appetite": species.appetite * THINK,
            "reach": species.melee.reach,
            "min_range": species.missile.min_range,
            "max_range": species.missile.max_range,
            "fire_chance": species.missile.chance,
            "reaction_time": species.reaction_time,
            **_life_of(species),
        })  # fmt: skip

    def _declare_facts(self, species: Species, source: str) -> None:
        if len(emotions_of(species)) > MOST_EMOTIONS:
            raise BadInput(f"{source}: emotions: a species may add at most {MAX_OWN_EMOTIONS} of its own")
        facts, free = {name: number for number, name in enumerate(FACTS)}, set(YIELDING_FACTS)
        for name, number, _ in own_facts(species):
            if (name in facts and name not in free) or name in TRAIT_RANGES:
                raise BadInput(f'{source}: "{name}" is already the name of a fact or a trait; choose another')
            facts[name] = number
            free.discard(name)
        self.facts.append(facts)

    def _add_activity(
        self, name: str, activities: dict[str, Activity], starts: dict[str, int], where: str
    ) -> None:
        activity = activities[name]
        chain, playable = activity.chain or name, [chain for chain in starts if chain not in INTERRUPTS]
        if chain not in playable:
            raise BadInput(f"{where}.chain: there is no states.{chain} to play; {suggest(chain, playable)}")
        for successor in activity.next or ():
            if successor not in activities:
                raise BadInput(
                    f'{where}.next: unknown activity "{successor}"; {suggest(successor, activities)}'
                )
        may_follow = (
            activity.next is None or other in (name, *activity.next) or activities[other].goal == "order"
            for other in activities
        )
        walk_share, run_share = PACES[activity.pace]
        self.activities.append((len(self._rows[SpeciesRow]), name))
        self._rows[ActivityRow].append({
            **self._add_reasons(activity.when or {"always": ()}, where),
            "priority": activity.priority,
            "successors": sum(allowed << index for index, allowed in enumerate(may_follow)),
            "hold_ticks": round(activity.hold * TICKS_PER_SECOND),
            "goal": self._goal(activity.goal, f"{where}.goal"),
            "chain": starts[chain],
            "alarms": activity.alarms,
            "attacks": activity.attacks,
            "refuses": activity.refuses,
            "walk_share": walk_share,
            "run_share": run_share,
            "needs_aim": activity.attacks or activity.goal in AIMED_GOALS,
            "place": place_number(activity.place, places_of(self._current), where),
            "keep_distance": activity.keep_distance,
            "within": activity.within,
        })  # fmt: skip

    def _goal(self, name: str, where: str) -> int:
        if name not in (known := [*GOALS, *sorted(self.goals)]):
            raise BadInput(f'{where}: unknown choice "{name}"; {suggest_or_register(name, known)}')
        if name in self.goals:
            self.goals_used[known.index(name)] = name
        return known.index(name)

    def _add_reasons(self, reasons: Reasons, where: str) -> dict[str, int]:
        first_reason, clues = len(self.reason_names), self._rows[ClueRow]
        for name, curves in reasons.items():
            first_curve, first_clue = len(self.curves), len(clues)
            for index, curve in enumerate(curves):
                self._add_curve(curve, f"{where}.when.{name}[{index}].of")
            clues += [
                {"fact": self.facts[-1][fact], "subject": subject, "rank": rank, "weight": weight}
                for fact, subject, rank, weight in clues_in(curves, emotions_of(self._current))
            ]
            self.reason_names.append(name)
            self._rows[ReasonRow].append({
                "gate": self._gate(curves), "first_curve": first_curve, "end_curve": len(self.curves),
                "first_clue": first_clue, "end_clue": len(clues),
            })  # fmt: skip
        return {"first_reason": first_reason, "end_reason": len(self.reason_names)}

    @property
    def _current(self) -> Species:
        return self.species[len(self.facts) - 1]

    def _gate(self, curves: tuple[Curve, ...]) -> int:
        for curve in curves:
            if isinstance(curve.of, str) and curve.floor == 0 and 0 <= curve.start <= curve.to:
                return self.facts[-1][curve.of]
        return -1

    def _add_curve(self, curve: Curve, where: str) -> None:
        terms = self._rows[TermRow]
        first_term = len(terms)
        weights = {curve.of: 1.0} if isinstance(curve.of, str) else curve.of
        terms += [{"fact": self._fact(name, where), "weight": weight} for name, weight in weights.items()]
        self.curves.append(curve)
        span = curve.to - curve.start
        self._rows[CurveRow].append({
            "first_term": first_term, "end_term": len(terms), "start": curve.start, "floor": curve.floor,
            "per_unit": 1 / span if abs(span) > 1 / STEP_STEEPNESS else STEP_STEEPNESS,
        })  # fmt: skip

    def _fact(self, name: str, where: str) -> int:
        facts = self.facts[-1]
        if name not in facts:
            if name not in self.senses:
                advice = suggest_or_register(name, [*facts, *self.senses])
                raise BadInput(f'{where}: unknown fact "{name}"; {advice}')
            self.sense_users.setdefault(name, set()).add(len(self.facts) - 1)
            if len(self.sense_users) > MAX_CUSTOM_SENSES:
                raise BadInput(
                    f"{where}: a level's species may use at most {MAX_CUSTOM_SENSES} registered senses"
                )
            facts[name] = FIRST_SENSE + list(self.sense_users).index(name)
        return facts[name]


def _life_of(species: Species) -> dict[str, Any]:
    """One with no `life` table neither ages nor breeds, but it can still starve."""
    life = species.life or LifeCycle(litter=0)
    return {
        "lives": species.life is not None,
        "lifespan": round(life.lifespan * TICKS_PER_SECOND),
        "maturity": round(life.maturity * TICKS_PER_SECOND),
        "fertility": THINK / life.breeds_every if life.litter else 0,
        "wasting": THINK / life.starves_after,
        "rotting": THINK / life.rots_after if species.life or species.appetite else 0,
        "crowding": life.crowding,
        "range": life.range,
    }
