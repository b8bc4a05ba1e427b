"""Edits to rules, and what their pick lists offer. The kinds and their fields come from the format."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from msgspec.structs import replace

from brodilka.content.kit import Kit
from brodilka.content.level.objects import Level, LevelObject, Placed, type_name
from brodilka.content.level.references import NAMED_TYPES, THE_PLAYER, Names, entries_of, folded, names_in
from brodilka.content.level.rules import DO_KINDS, NEEDED, WHEN_KINDS, Do, Rule, When
from brodilka.content.species.parts import SLOTS, Parts
from brodilka.core.errors import BadInput
from brodilka.editor import edits
from brodilka.editor.edits import START, FieldPath, value_at, with_value
from brodilka.editor.form_fields import fields_of

Entry = When | Do
UNCHOSEN = "?"  # a name that is still to be picked; `check` points it out
LISTS = ("all", "any")
FLAG_READERS = ("flag", "since", "clear")
STARTING_VALUES = {"next": True, "above": 0.5, "after": 10, "at_least": 1, "radius": 20, "set": "alarm"}
NEW_CONDITION, NEW_DEED = When(after=0), Do(say="")


class Link(NamedTuple):
    """The indices of the objects that a rule watches, and of those that it acts on."""

    causes: list[int]
    effects: list[int]


class Vocabulary:
    """All that the rules and the objects of one level can name."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self._names = Names(kit.level)
        self._of_type: dict[type, list[str]] = {}

    def names(self, kind: type[Placed]) -> list[str]:
        if kind not in self._of_type:
            self._of_type[kind] = sorted(self._names.of_type(kind))
        return self._of_type[kind]

    def choices(self, field: str, entry: Entry) -> list[str] | None:
        """None for a field that is typed."""
        if kind := NAMED_TYPES.get(field):
            return [THE_PLAYER] * (kind is Placed) + self.names(kind)
        if field in ("species", "threat", "trust"):
            return [THE_PLAYER] * (field == "species") + sorted(self.kit.species)
        if field == "part":
            wanted = getattr(entry, "species", None)
            sets = [one.parts for name, one in self.kit.species.items() if wanted in (None, name)]
            return sorted(
                {n for it in sets if isinstance(it, Parts) for at in SLOTS for n in getattr(it, at)}
            )
        return (self._flags or None) if field in FLAG_READERS else None

    @cached_property
    def links(self) -> list[Link]:
        links = [Link([], []) for _ in self.kit.level.rules]
        for link, rule in zip(links, self.kit.level.rules, strict=True):
            for _, entry in entries_of(rule):
                for field, name in names_in(entry):
                    link[isinstance(entry, Do)].extend(self._names.find(name, NAMED_TYPES[field]))
        return links

    def rules_naming(self, indices: Sequence[int]) -> list[int]:
        wanted = set(indices)
        return [at for at, link in enumerate(self.links) if not wanted.isdisjoint(link.causes + link.effects)]

    @cached_property
    def _flags(self) -> list[str]:
        return sorted({deed.set for rule in self.kit.level.rules for deed in rule.do if deed.set})


def kinds_of(entry: Entry) -> dict[str, tuple[str, ...]]:
    return WHEN_KINDS if isinstance(entry, When) else DO_KINDS


def add_rule(level: Level) -> Level:
    return replace(level, rules=(*level.rules, Rule(when=NEW_CONDITION, do=(NEW_DEED,))))


def joined(level: Level, path: FieldPath, kind: str) -> Level:
    """The rule at the path waits for all or any of its condition and a new one."""
    both: dict[str, Any] = {kind: (value_at(level, path).when, NEW_CONDITION)}
    return with_value(level, (*path, "when"), When(**both))


def starting_value(field: str, entry: Entry, words: Vocabulary) -> Any:
    if (choices := words.choices(field, entry)) is not None or field in FLAG_READERS:
        return choices[0] if choices else UNCHOSEN
    return STARTING_VALUES.get(field, fields_of(type(entry))[field].blank())


def as_kind(entry: Entry, kind: str, words: Vocabulary) -> Entry:
    """All, any and not take in what was there, and a name or words that still fit are kept."""
    if kind == entry.kind:
        return entry
    value: Any
    if isinstance(entry, When) and kind in (*LISTS, "not_"):
        value = entry if kind == "not_" else entry.inner if entry.kind in LISTS else (entry,)
    else:
        value, old = starting_value(kind, entry, words), getattr(entry, entry.kind)
        are_words = isinstance(entry, Do) and value == "" and words.choices(entry.kind, entry) is None
        if old in (words.choices(kind, entry) or ()) or (are_words and isinstance(old, str)):
            value = old
    needed = {NEEDED[kind]: starting_value(NEEDED[kind], entry, words)} if kind in NEEDED else {}
    return type(entry)(**{kind: value}, **needed)


def without(level: Level, path: FieldPath) -> Level:
    """Takes out a rule, a deed or a condition. All, any or not of a single condition leaves that one."""
    entry, last = value_at(level, path), path[-1]
    if isinstance(entry, When) and len(entry.inner) == 1:
        return with_value(level, path, entry.inner[0])
    if isinstance(last, int):
        others = value_at(level, path[:-1])
        if len(others) > 1 or isinstance(entry, Rule):
            return with_value(level, path[:-1], (*others[:last], *others[last + 1 :]))
    return with_value(level, path, NEW_CONDITION if isinstance(entry, When) else NEW_DEED)


def field_for(entry: Entry, field: str | None, thing: object) -> str | None:
    """The field that could name the thing: the given one or, with none, the entry's own or another kind."""
    fields = [field] if field else [entry.kind, *kinds_of(entry)]
    is_player = not isinstance(thing, Placed)
    fitting = (it for it in fields if (kind := NAMED_TYPES.get(it)) and isinstance(thing, kind))
    return next((it for it in fields if NAMED_TYPES.get(it) is Placed) if is_player else fitting, None)


def pointed_at(words: Vocabulary, path: FieldPath, field: str | None, index: int) -> Level:
    """The entry at the path names this object, which gets a name if it has none."""
    level = words.kit.level
    entry, thing = value_at(level, path), edits.thing_at(level, index)
    if not (fitting := field_for(entry, field, thing)):
        raise BadInput(f"That part of the rule cannot name {edits.title(thing)}")
    name = THE_PLAYER
    if index != START:
        name = level.objects[index].name.strip() or unused_name(level, level.objects[index])
        level = edits.put(level, {index: replace(thing, name=name)})
    return with_value(
        level, path, replace(entry if field else as_kind(entry, fitting, words), **{fitting: folded(name)})
    )


def unused_name(level: Level, thing: LevelObject) -> str:
    stem = getattr(thing, "species", None) or getattr(thing, "kind", None) or type_name(thing)
    return edits.unused(stem.replace("_", " "), {folded(it.name) for it in level.objects})
