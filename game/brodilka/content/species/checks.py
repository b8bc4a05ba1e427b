"""Refuses the parts of a species file that could never apply, which are nearly always slips.

Only files are checked: a species inside a save opens as it was. Unknown names are left to the compiler.
"""

from collections.abc import Callable, Hashable, Iterable
from difflib import get_close_matches
from math import inf
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from brodilka.content.species.facts import FACT_RANGES, own_facts
from brodilka.content.species.format import EMOTIONS, ENTRIES, Curve, Species
from brodilka.core.errors import BadInput, suggest

T = TypeVar("T", bound=Hashable)
Range = tuple[float, float]
Place = tuple[str, int]  # of a row: its chain and number
SLIP = 0.8  # how alike two names are when one is the other misspelled


class Layer(NamedTuple):
    """One file as it was written. A species' own comes first, then its bases."""

    path: Path
    data: dict[str, Any]

    def get(self, *keys: str) -> Any:
        value: Any = self.data
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value


def require_all_applies(species: Species, layers: list[Layer]) -> None:
    _check_own_emotions(species, layers[0])
    _check_reasons(species, layers)
    _check_activities(species, layers[0])
    if (played := _played_rows(species)) is not None:
        _check_chains(species, played, layers)
        _check_attacks(species, {species.states[chain][row].action for chain, row in played}, layers[0])


def _check_own_emotions(species: Species, own: Layer) -> None:
    owners: list[Any] = [*species.emotions.values(), *species.activities.values()]
    read = {
        fact for it in owners for curves in it.when.values() for curve in curves for fact in _weights(curve)
    }
    for name in own.get("emotions") or ():
        if name not in EMOTIONS and name not in read:
            raise BadInput(
                f'{own.path}: emotions.{name}: unknown choice "{name}"; {suggest(name, EMOTIONS)} '
                "(or, to make it an emotion of its own, read it in a curve)"
            )


def _check_reasons(species: Species, layers: list[Layer]) -> None:
    unfelt = set(EMOTIONS) - {name for name, emotion in species.emotions.items() if emotion.when}
    known = FACT_RANGES | {name: span for name, _, span in own_facts(species)}
    for table in ("emotions", "activities"):
        for name, owner in getattr(species, table).items():
            for reason, curves in owner.when.items():
                keys = table, name, "when", reason
                writer, *overridden = (layer for layer in layers if layer.get(*keys) is not None)
                ranges = known | ({"ongoing": (0, 0), "elapsed": (0, 0)} if table == "emotions" else {})
                is_step = any(curve.start == curve.to for curve in curves)
                if overridden and is_step:
                    continue  # the way to switch a base's reason off
                problem = _why_never(curves, ranges)
                bases = layers[layers.index(writer) + 1 :]
                if problem and is_step and bases:
                    names = {key for base in bases for key in base.get(*keys[:3]) or ()}
                    problem += f". To switch off a reason of the base, use its name; {suggest(reason, names)}"
                if not problem and writer is layers[0]:
                    missing = [fact for curve in curves for fact in _weights(curve) if fact in unfelt]
                    if _why_never(curves, ranges | dict.fromkeys(missing, (0, 0))):
                        problem = f"it never feels {missing[0]}; give emotions.{missing[0]} a reason"
                if problem:
                    raise BadInput(f"{writer.path}: {'.'.join(keys)}: can never apply: {problem}")


def _weights(curve: Curve) -> dict[str, float]:
    return {curve.of: 1.0} if isinstance(curve.of, str) else {k: v for k, v in curve.of.items() if v}


def _why_never(curves: Iterable[Curve], ranges: dict[str, Range]) -> str:
    """Empty if some values of the facts may raise all the curves at once."""
    left: dict[str, Range] = {}  # what the earlier curves leave of a fact, or of a sum
    for curve in curves:
        if curve.floor > 0:
            continue
        weights = sorted(_weights(curve).items())
        name = " + ".join(fact if weight == 1 else f"{weight:g} × {fact}" for fact, weight in weights) or "0"
        terms = [sorted(weight * end for end in ranges.get(fact, (-inf, inf))) for fact, weight in weights]
        whole = sum(term[0] for term in terms), sum(term[1] for term in terms)
        (low, high), rises = left.get(name, whole), curve.to >= curve.start
        if (high <= curve.start) if rises else (low >= curve.start):
            side, other, end = ("above", "below", "most") if rises else ("below", "above", "least")
            needs, bound = f"it needs {name} {side} {curve.start:g}", high if rises else low
            if bound != whole[rises]:
                return f"{needs} and {other} {bound:g} at once; make those two reasons"
            return f'{needs}, but that is at {end} {bound:g}; change "from" and "to"'
        left[name] = (max(low, curve.start), high) if rises else (low, min(high, curve.start))
    return ""


def _check_activities(species: Species, own: Layer) -> None:
    activities = species.activities
    if any(name not in activities for activity in activities.values() for name in activity.next or ()):
        return
    # It starts in the first, and an order interrupts any.
    ordered = [name for name, activity in activities.items() if activity.goal == "order"]
    reached = _reached(
        [*list(activities)[:1], *ordered],
        lambda name: activities if (following := activities[name].next) is None else following,
    )
    for name in own.get("activities") or ():
        if name not in reached and activities[name].priority > 0:
            raise BadInput(
                f"{own.path}: activities.{name}: can never start; add it to the `next` of one of "
                f"{', '.join(sorted(reached))}"
            )


def _played_rows(species: Species) -> set[Place] | None:
    """None if a chain or row is named that is not there."""
    states = species.states
    places = {f"{chain}.{row}": (chain, row) for chain, rows in states.items() for row in range(len(rows))}
    places |= {chain: (chain, 0) for chain in states}
    chains = [activity.chain or name for name, activity in species.activities.items()]
    jumps = {row.next for rows in states.values() for row in rows if row.next not in (None, "gone")}
    if not chains or not (states.keys() >= set(chains) and places.keys() >= jumps):
        return None

    def following(place: Place) -> list[Place]:
        chain, number = place
        row = states[chain][number]
        if row.ticks < 0 or row.next == "gone":
            return []
        return [places[row.next] if row.next else (chain, (number + 1) % len(states[chain]))]

    return _reached([(chain, 0) for chain in (*chains, *ENTRIES, "travel") if chain in states], following)


def _check_chains(species: Species, played: set[Place], layers: list[Layer]) -> None:
    own, absent = layers[0], [entry for entry in ENTRIES if entry not in species.states]
    for chain, rows in species.states.items():
        writer = next(layer for layer in layers if layer.get("states", chain) is not None)
        unplayed = [number for number in range(len(rows)) if (chain, number) not in played]
        if len(unplayed) == len(rows):
            meant = get_close_matches(chain, absent, 1, SLIP)
            if writer is own:
                meant = meant or get_close_matches(chain, {*ENTRIES, *species.states} - {chain}, 1)
            elif not meant:
                continue  # a base's chain may go unused
            fix = f'did you mean "{meant[0]}"?' if meant else "name it in an activity's `chain`, or delete it"
            raise BadInput(f"{writer.path}: states.{chain}: nothing plays this chain; {fix}")
        if unplayed and writer is own:
            first = unplayed[0]
            before = rows[first - 1]
            cause = "stays for ever (ticks = -1)" if before.ticks < 0 else f'goes on to "{before.next}"'
            raise BadInput(
                f"{own.path}: states.{chain}[{first}]: nothing plays this row"
                + (f", since the one before {cause}" if first else "")
                + f'; lead to it with next = "{chain}.{first}", or delete it'
            )


def _check_attacks(species: Species, actions: set[str | None], own: Layer) -> None:
    missile = species.missile
    if missile.min_range > missile.max_range:
        raise BadInput(
            f"{own.path}: missile.min_range: {missile.min_range:g} is above max_range, "
            f"{missile.max_range:g}, so it can never fire; lower it, or raise max_range"
        )
    named = {(row.next or "").partition(".")[0] for rows in species.states.values() for row in rows}
    for chain in ("melee", "missile"):
        if own.get("states", chain) and chain not in named:
            if not any(activity.attacks for activity in species.activities.values()):
                raise BadInput(
                    f"{own.path}: states.{chain}: can never start; give an activity attacks = true"
                )
            if "chase" not in actions:
                raise BadInput(f'{own.path}: states.{chain}: can never start; no row has action = "chase"')
    if own.get("missile") and "launch" not in actions:
        raise BadInput(
            f'{own.path}: missile: is never fired; add a states.missile with a row whose action is "launch"'
        )


def _reached(starts: list[T], following: Callable[[T], Iterable[T]]) -> set[T]:
    reached: set[T] = set()
    while starts:
        if (here := starts.pop()) not in reached:
            reached.add(here)
            starts += following(here)
    return reached
