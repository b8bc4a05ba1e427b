"""What a level's rules and spawns name: finding it, saying what is missing, and following a new name."""

from collections import defaultdict
from collections.abc import Container, Iterator
from typing import Any, TypeVar

from msgspec.structs import replace

from brodilka.content.level.objects import (
    Beacon,
    Door,
    Hint,
    Item,
    Lamp,
    Level,
    Lever,
    Placed,
    Plate,
    Route,
    Spawn,
    Zone,
)
from brodilka.content.level.rules import Do, Rule, When
from brodilka.content.species.format import Species
from brodilka.content.species.parts import SLOTS, Parts
from brodilka.core.errors import suggest

Entry = TypeVar("Entry", When, Do)
THE_PLAYER = "player"

# The type of object that each field of a condition or a deed names.
NAMED_TYPES: dict[str, type[Placed]] = {
    "in_": Zone, "pressed": Plate, "pulled": Lever, "lit": Beacon, "open": Door, "close": Door,
    "named": Spawn, "dead": Spawn, "seen_by": Spawn, "spawn": Spawn, "send": Spawn,
    "item": Item, "carries": Item, "drop": Item, "to": Placed, "noise": Placed, "light": Lamp, "douse": Lamp,
}  # fmt: skip


def folded(name: str) -> str:
    return name.strip().casefold()


class Names:
    """Objects of one type that share a name are named together, as the two leaves of a gate are."""

    def __init__(self, level: Level) -> None:
        self._objects = level.objects
        self._indices: dict[str, list[int]] = defaultdict(list)
        for index, thing in enumerate(level.objects):
            if thing.name:
                self._indices[folded(thing.name)].append(index)

    def find(self, name: str, kind: type[Placed]) -> list[int]:
        return [at for at in self._indices.get(folded(name), ()) if isinstance(self._objects[at], kind)]

    def of_type(self, kind: type[Placed]) -> list[str]:
        return [name for name in self._indices if self.find(name, kind)]

    def lack(self, name: str, kind: type[Placed]) -> str:
        what, known = "object" if kind is Placed else kind.__name__.lower(), self.of_type(kind)
        return f'the level has no {what} named "{name}"' + (f"; {suggest(name, known)}" if known else "")


def entries_of(rule: Rule) -> Iterator[tuple[str, When | Do]]:
    """Each condition and deed, with its place in the rule."""

    def within(where: str, when: When) -> Iterator[tuple[str, When]]:
        yield where, when
        for at, inner in enumerate(when.inner):
            yield from within(f"{where}.not" if when.not_ else f"{where}.{when.kind}[{at}]", inner)

    yield from within("when", rule.when)
    yield from ((f"do[{at}]", deed) for at, deed in enumerate(rule.do))


def names_in(entry: When | Do) -> Iterator[tuple[str, str]]:
    """The fields that name an object, and the names."""
    for field, kind in NAMED_TYPES.items():
        if (name := getattr(entry, field, None)) and not (kind is Placed and name == THE_PLAYER):
            yield field, name


def rule_mistakes(level: Level, species: dict[str, Species]) -> Iterator[str]:
    """Whatever a rule, a hint or an item points at that is not there."""
    names, flags = Names(level), {deed.set for rule in level.rules for deed in rule.do if deed.set}
    for index, thing in enumerate(level.objects):
        for field in ("since", "until") if isinstance(thing, Hint) else ():
            if (flag := getattr(thing, field)) and flag not in flags:
                advice = f"; {suggest(flag, flags)}" if flags else ""
                yield f'objects[{index}].{field}: no rule sets the flag "{flag}"{advice}'
        if isinstance(thing, Item) and thing.carriers and not names.find(thing.carriers, Spawn):
            yield f"objects[{index}].carriers: {names.lack(thing.carriers, Spawn)}"
    for index, rule in enumerate(level.rules):
        for where, entry in entries_of(rule):
            for field, problem in _mistakes(entry, level, names, species):
                yield f"rules[{index}].{where}.{field.rstrip('_')}: {problem}"


def _mistakes(
    entry: When | Do, level: Level, names: Names, species: dict[str, Species]
) -> Iterator[tuple[str, str]]:
    for field, name in names_in(entry):
        if not names.find(name, NAMED_TYPES[field]):
            yield field, names.lack(name, NAMED_TYPES[field])
    if isinstance(entry, Do):
        if entry.next and not level.next:
            yield "next", "the level has no next level"
        return
    for field, known in ("species", [*species, THE_PLAYER]), ("threat", [*species]), ("trust", [*species]):
        if (name := getattr(entry, field)) and name not in known:
            yield field, f'unknown species "{name}"; {suggest(name, known)}'
    if entry.part:
        owners = [one for name, one in species.items() if entry.species in (None, name)]
        sets = [one.parts for one in owners if isinstance(one.parts, Parts)]
        if entry.part not in (parts := {name for it in sets for slot in SLOTS for name in getattr(it, slot)}):
            advice = f"; {suggest(entry.part, parts)}" if parts else ""
            yield "part", f'no {entry.species or "species"} has a part "{entry.part}"{advice}'


def with_name_followed(level: Level, thing: Placed, new_name: str, sites: Container[str] = ()) -> Level:
    """After `thing` was renamed: what named it goes by the new name, unless another has the old one.

    `sites` are the names that species' places use. Those are in other files, so the level notes the change.
    """
    old, new, names = folded(thing.name), folded(new_name), Names(level)
    fields = [it for it, kind in NAMED_TYPES.items() if isinstance(thing, kind) and not names.find(old, kind)]
    if not old or not new or old == new:
        return level

    def followed(entry: Entry) -> Entry:
        changes: dict[str, Any] = {it: new for it, name in names_in(entry) if it in fields and name == old}
        if isinstance(entry, When) and entry.inner:
            inner = tuple(map(followed, entry.inner))
            changes[entry.kind] = inner[0] if entry.not_ else inner
        return replace(entry, **changes) if changes else entry

    rules = tuple(replace(it, when=followed(it.when), do=tuple(map(followed, it.do))) for it in level.rules)
    objects = level.objects
    if isinstance(thing, Route) and not names.find(old, Route):
        objects = tuple(
            replace(it, route=new) if isinstance(it, Spawn) and it.route == old else it for it in objects
        )
    if "spawn" in fields:
        objects = tuple(
            replace(it, carriers=new) if isinstance(it, Item) and it.carriers == old else it for it in objects
        )
    places = dict(level.places)
    if "to" in fields:
        places = ({old: old} if old in sites else {}) | places
        places = {site: new if name == old else name for site, name in places.items()}
    kept = tuple((site, name) for site, name in places.items() if site != name)
    return replace(level, rules=rules, objects=objects, places=kept)
