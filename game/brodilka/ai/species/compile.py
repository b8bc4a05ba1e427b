"""Compiles species into tables, checking every name that they use."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from brodilka.ai.species.compile_states import INTERRUPTS, StateTable
from brodilka.ai.species.extensions import ACTIONS, BUILT_IN_ACTIONS, SENSES
from brodilka.ai.species.tables import (
    ABSENT,
    GOALS,
    ActivityRow,
    CurveRow,
    EmotionRow,
    ReasonRow,
    SpeciesRow,
    SpeciesTables,
    StateRow,
    TermRow,
)
from brodilka.content.species.facts import EMOTIONS, FACTS, MAX_CUSTOM_SENSES
from brodilka.content.species.format import ENTRIES, Activity, Curve, Feeling, Reasons, Row, Species
from brodilka.core.clock import THINK, TICKS_PER_SECOND
from brodilka.core.errors import BadInput, suggest
from brodilka.core.tables import records, table_of

PACES = {"creep": (0.6, 0.0), "walk": (1.0, 0.0), "trot": (0.5, 0.5), "run": (0.0, 1.0)}
STEP_STEEPNESS = 1e12  # of a curve whose two ends are equal

# Every species obeys move_to, unless it says how itself.
TRAVEL = Activity(priority=10, when={"sent": (Curve(of="ordered"),)}, goal="order", pace="trot", hold=0)
TRAVEL_CHAIN = (Row(pose="walk", ticks=-1),)


class CompiledSpecies:
    """The tables, with the names that turn their numbers back into words."""

    def __init__(self, species: Mapping[str, Species], sources: Mapping[str, Sequence[Path]]) -> None:
        self.species_names = list(species)
        self.species = list(species.values())
        self.activities: list[tuple[int, str]] = []  # each one's species and name
        self.reason_names: list[str] = []
        self.curves: list[Curve] = []
        self.fact_names = list(FACTS)
        self.sense_users: dict[str, set[int]] = {}  # the species that need each registered sense
        self.action_names = [*BUILT_IN_ACTIONS, *ACTIONS]
        self.senses, self.actions = dict(SENSES), dict(ACTIONS)
        self.state_table = StateTable(self.action_names)
        self._rows: dict[type, list[dict[str, Any]]] = {
            kind: [] for kind in (SpeciesRow, EmotionRow, ActivityRow, ReasonRow, CurveRow, TermRow)
        }
        for name, one in species.items():
            self._add_species(one, str(sources[name][0]) if name in sources else f"{name}.toml")
        self.activity_names = [name for _, name in self.activities]
        hunts = np.array(
            [prey in hunter.prey for hunter in self.species for prey in self.species_names], bool
        )
        filled: list[Any] = [table_of(kind, rows) for kind, rows in self._rows.items()]
        self.tables = SpeciesTables._make([*filled, table_of(StateRow, self.state_table.rows), hunts])
        self.rows = records(self.tables)  # for reading one row at a time

    def _add_species(self, species: Species, source: str) -> None:
        if not species.activities:
            raise BadInput(f"{source}: activities: missing; a species needs at least one")
        for prey in species.prey:
            if prey not in (known := [*self.species_names, "player"]):
                raise BadInput(f'{source}: prey: unknown species "{prey}"; {suggest(prey, known)}')
        activities, chains = dict(species.activities), dict(species.states)
        if all(activity.goal != "order" for activity in activities.values()):
            if "travel" in activities:
                raise BadInput(
                    f'{source}: activities.travel.goal: "travel" obeys move_to, so its goal is "order"'
                )
            activities["travel"] = TRAVEL
            chains.setdefault("travel", TRAVEL_CHAIN)
        starts = self.state_table.add(chains, source)

        for emotion in EMOTIONS:
            feeling = species.emotions.get(emotion, Feeling())  # type: ignore[call-overload]
            self._rows[EmotionRow].append({
                **self._add_reasons(feeling.when, f"{source}: emotions.{emotion}"),
                "rise": THINK / feeling.rise, "fade": THINK / feeling.fade, "priority": feeling.priority,
            })  # fmt: skip
        first_activity = len(self.activities)
        for name in activities:
            self._add_activity(name, activities, starts, f"{source}: activities.{name}")
        self._rows[SpeciesRow].append({
            "first_activity": first_activity,
            "end_activity": len(self.activities),
            "entries": [starts.get(entry, ABSENT) for entry in ENTRIES],
            "harmless": species.harmless,
            "avoids_fire": species.avoids_fire,
            "chases_runners": species.chases_runners,
            "hunts_player": "player" in species.prey,
            "raises_dead": any(activity.goal == "corpse" for activity in activities.values()),
            "herding": species.herding,
            "appetite": species.appetite * THINK,
            "reach": species.melee.reach,
            "min_range": species.missile.min_range,
            "max_range": species.missile.max_range,
            "fire_chance": species.missile.chance,
            "reaction_time": species.reaction_time,
        })  # fmt: skip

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
            "goal": GOALS.index(activity.goal),
            "chain": starts[chain],
            "alarms": activity.alarms,
            "attacks": activity.attacks,
            "walk_share": walk_share,
            "run_share": run_share,
            "keep_distance": activity.keep_distance,
        })  # fmt: skip

    def _add_reasons(self, reasons: Reasons, where: str) -> dict[str, int]:
        first_reason = len(self.reason_names)
        for name, curves in reasons.items():
            first_curve = len(self.curves)
            for index, curve in enumerate(curves):
                self._add_curve(curve, f"{where}.when.{name}[{index}].of")
            self.reason_names.append(name)
            self._rows[ReasonRow].append(
                {"gate": self._gate(curves), "first_curve": first_curve, "end_curve": len(self.curves)}
            )
        return {"first_reason": first_reason, "end_reason": len(self.reason_names)}

    def _gate(self, curves: tuple[Curve, ...]) -> int:
        for curve in curves:
            if isinstance(curve.of, str) and curve.floor == 0 and 0 <= curve.start <= curve.to:
                return self.fact_names.index(curve.of)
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
        if name not in FACTS:
            if name not in self.senses:
                raise BadInput(f'{where}: unknown fact "{name}"; {suggest(name, [*FACTS, *self.senses])}')
            if name not in self.sense_users:
                if len(self.sense_users) == MAX_CUSTOM_SENSES:
                    raise BadInput(
                        f"{where}: a level's species may use at most {MAX_CUSTOM_SENSES} registered senses"
                    )
                self.fact_names.append(name)
            self.sense_users.setdefault(name, set()).add(len(self._rows[SpeciesRow]))
        return self.fact_names.index(name)
