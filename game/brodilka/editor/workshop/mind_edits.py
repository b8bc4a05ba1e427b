"""Adds, renames, links and removes a species' emotions, activities, reasons and chains."""

from collections.abc import Collection
from math import isfinite
from typing import Any, NamedTuple, get_args

from brodilka.ai.species.extensions import REGISTERED_GOALS, SENSES
from brodilka.content.level.references import folded
from brodilka.content.models.format import POSES
from brodilka.content.species.facts import FACT_RANGES, FACTS, own_facts
from brodilka.content.species.format import EMOTIONS, Curve, Goal, Row, Species
from brodilka.core.errors import BadInput
from brodilka.editor.edits import value_at
from brodilka.editor.workshop import toml_edits
from brodilka.editor.workshop.changes import change, with_values
from brodilka.editor.workshop.draft import Draft, is_given
from brodilka.editor.workshop.statements import Keys

SWITCHED_OFF = (Curve(of="fear", start=2, to=2),)  # the way to be rid of a base's reason
LONGEST_NAME = 64
NEAR = (10, 3)  # metres between which a new curve over a distance rises
# The chains that the game enters by itself, as each is first written.
ENTRY_CHAINS: dict[str, list[dict[str, Any]]] = {
    "see": [{"pose": "run", "ticks": 3, "action": "chase"}],
    "pain": [{"pose": "pain", "ticks": 7, "action": "cry"}],
    "melee": [
        {"pose": "windup", "ticks": 14, "action": "face"},
        {"pose": "strike", "ticks": 8, "action": "strike"},
    ],
    "missile": [
        {"pose": "aim", "ticks": 16, "action": "face"},
        {"pose": "fire", "ticks": 10, "action": "launch"},
    ],
    "death": [{"pose": "fall", "ticks": 16}, {"pose": "dead", "ticks": -1, "action": "fall"}],
    "xdeath": [{"pose": "gib", "ticks": 105, "action": "fall", "next": "gone"}],
    "raise": [{"pose": "rise", "ticks": 35}],
}


class Fact(NamedTuple):
    about: str
    low: float
    high: float


def facts_of(species: Species) -> dict[str, Fact]:
    """All that its curves may read."""
    return (
        {name: Fact(about, *FACT_RANGES[name]) for name, about in FACTS.items()}
        | {name: Fact("Its species' own", *span) for name, _, span in own_facts(species)}
        | {name: Fact("A registered sense", -float("inf"), float("inf")) for name in SENSES}
    )


def goals() -> list[str]:
    return [*get_args(Goal), *REGISTERED_GOALS]


def weights_of(curve: Curve) -> dict[str, float]:
    return {curve.of: 1} if isinstance(curve.of, str) else dict(curve.of)


def chain_of(species: Species, activity: str) -> str:
    return species.activities[activity].chain or activity


def new_curve(species: Species, fact: str) -> Curve:
    """Over the fact's whole range; one over a distance rises as that shrinks."""
    _, low, high = facts_of(species)[fact]
    start, to = NEAR if fact.endswith("distance") else (low, high) if isfinite(high - low) else (0, 1)
    return Curve(of=fact, start=start, to=to)


def checked_name(typed: str, taken: Collection[str]) -> str:
    name = folded(typed).replace(" ", "_")
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadInput(f"A name has 1 to {LONGEST_NAME} letters")
    if name in taken:
        raise BadInput(f'"{name}" is taken; choose another name')
    return name


def add_emotion(draft: Draft, typed: str) -> str:
    name = checked_name(typed, [*draft.species.emotions, *facts_of(draft.species).keys() - set(EMOTIONS)])
    change(draft, "Add emotion", {("emotions", name): {}})
    return name


def add_activity(draft: Draft, typed: str) -> str:
    """It gets a chain of its name, in the pose of that name if there is one."""
    name = checked_name(typed, draft.species.activities)
    chain: dict[Keys, Any] = {} if name in draft.species.states else {("states", name): _new_chain(name)}
    change(draft, "Add activity", {("activities", name): {}, **chain})
    return name


def add_chain(draft: Draft, typed: str) -> str:
    name = checked_name(typed, draft.species.states)
    change(draft, "Add chain", {("states", name): _new_chain(name)})
    return name


def add_reason(draft: Draft, owner: Keys, fact: str) -> None:
    """It is named after its first fact."""
    taken = reasons_of(draft.species, owner)
    names = (fact + f"_{number}" * (number > 1) for number in range(1, len(taken) + 2))
    name = next(name for name in names if name not in taken)
    change(draft, "Add reason", {(*owner, "when", name): [new_curve(draft.species, fact)]})


def reasons_of(species: Species, owner: Keys) -> dict[str, tuple[Curve, ...]]:
    found = getattr(species, str(owner[0])).get(owner[1])
    return found.when if found else {}


def remove(draft: Draft, keys: Keys) -> None:
    """An emotion, an activity, a reason or a chain. What a base gives cannot go, so it is switched off."""
    species, (table, name) = draft.species, keys[:2]
    values: dict[Keys, Any] = {keys: None}
    if is_given(draft.reading.written, keys, by_base=True):
        if len(keys) > 2:
            values = {keys: SWITCHED_OFF}
        elif table == "activities":
            values = {(*keys, "priority"): 0}
        elif table == "emotions":
            values = {(*keys, "when", reason): SWITCHED_OFF for reason in reasons_of(species, keys)}
    elif table == "activities" and len(keys) == 2:
        values |= _successors_renamed(species, str(name), None)
        chain = chain_of(species, str(name))
        if chain == name and _players(species, chain) == [name]:
            values["states", chain] = None
    change(draft, f"Remove {keys[-1]}", values)


def rename(draft: Draft, keys: Keys, typed: str) -> str:
    """An activity, a reason or a chain of its own. All that names it follows."""
    species, old = draft.species, str(keys[-1])
    if folded(typed).replace(" ", "_") == old:
        return old
    if is_given(draft.reading.written, keys, by_base=True):
        raise BadInput(f'"{old}" is named by its base, and cannot be renamed here')
    name = checked_name(typed, value_at(species, keys[:-1]))
    text, renamed = draft.text, [keys]
    values: dict[Keys, Any] = {}
    if keys == ("activities", old):
        values = _successors_renamed(species, old, name)
        if species.activities[old].chain is None:
            is_free = name not in species.states and _players(species, old) == [old]
            if is_free and not is_given(draft.reading.written, ("states", old), by_base=True):
                renamed.append(("states", old))
            else:
                values["activities", old, "chain"] = old
    elif keys == ("states", old):
        values = {("activities", player, "chain"): name for player in _players(species, old)}
    if ("states", old) in renamed:
        for chain, rows in species.states.items():
            for at, row in enumerate(rows):
                if row.next and row.next.partition(".")[0] == old:
                    values["states", chain, at, "next"] = name + row.next[len(old) :]
    text = with_values(text, species, values)
    for each in renamed:
        text = toml_edits.renamed(text, each, name)
    draft.edit(f"Rename {old}", {draft.path: text})
    return name


def toggle_successor(draft: Draft, activity: str, successor: str) -> None:
    """With none left, any may follow."""
    before = draft.species.activities[activity].next or ()
    after = [it for it in before if it != successor] + [successor] * (successor not in before)
    if not after and is_given(draft.reading.written, ("activities", activity, "next"), by_base=True):
        after = list(draft.species.activities)
    change(draft, "Link activities", {("activities", activity, "next"): after or None})


def play_chain(draft: Draft, activity: str, chain: str) -> None:
    """The chain of its own name goes, if nothing else would play it."""
    species, before = draft.species, chain_of(draft.species, activity)
    values: dict[Keys, Any] = {("activities", activity, "chain"): chain}
    is_spare = before == activity != chain and _players(species, before) == [activity]
    if is_spare and species.states.get(before) == tuple(Row(**row) for row in _new_chain(before)):
        values["states", before] = None
    change(draft, "Link chain", values)


def add_row(draft: Draft, chain: str) -> None:
    """A last row that stayed for ever gets a length, or the new one would never play."""
    rows = draft.species.states[chain]
    last = rows[-1]
    values: dict[Keys, Any] = {("states", chain, len(rows)): {"pose": last.pose, "ticks": last.ticks}}
    if last.ticks < 0:
        values["states", chain, len(rows) - 1, "ticks"] = 10
    change(draft, "Add row", values)


def remove_row(draft: Draft, chain: str, number: int) -> None:
    """Jumps to the later rows follow them."""
    states = draft.species.states
    if len(states[chain]) == 1:
        remove(draft, ("states", chain))
        return
    values: dict[Keys, Any] = {}
    for name, rows in states.items():
        for at, row in enumerate(rows):
            target, _, place = (row.next or "").rpartition(".")
            if target == chain and place.isdecimal() and int(place) >= number:
                later = min(max(int(place) - 1, number), len(states[chain]) - 2)
                values["states", name, at, "next"] = f"{chain}.{later}"
    change(draft, "Remove row", values | {("states", chain, number): None})


def _new_chain(name: str) -> list[dict[str, Any]]:
    return ENTRY_CHAINS.get(name) or [{"pose": name if name in POSES else "stand", "ticks": -1}]


def _players(species: Species, chain: str) -> list[str]:
    return [name for name in species.activities if chain_of(species, name) == chain]


def _successors_renamed(species: Species, old: str, new: str | None) -> dict[Keys, Any]:
    return {
        ("activities", name, "next"): [new if it == old else it for it in activity.next if new or it != old]
        for name, activity in species.activities.items()
        if activity.next and old in activity.next and (new or name != old)
    }
