"""The format of a level's rules: when something holds, things are done. They are data, never code."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, field

from brodilka.content.schema import Name, Schema, about

MAX_RULES = 10_000
MAX_STEPS = 100  # conditions in one list, and deeds in one rule
MAX_DEPTH = 12  # of conditions within conditions

Words = Annotated[str, Meta(max_length=500)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]

# Each kind of condition or deed is one field, and these are the others that may go with it.
WHEN_KINDS: dict[str, tuple[str, ...]] = {
    "in_": ("species", "part", "named", "item", "at_least", "at_most"),
    "carries": (), "pressed": (), "pulled": (), "lit": (), "open": (), "dead": (), "seen_by": (),
    "threat": ("above",), "trust": ("above",), "after": ("since",), "flag": (),
    "all": (), "any": (), "not_": (),
}  # fmt: skip
DO_KINDS: dict[str, tuple[str, ...]] = {
    "open": (), "close": (), "spawn": (), "send": ("to",), "noise": ("radius",), "say": (), "note": (),
    "drop": (), "set": (), "clear": (), "objective": (), "win": (), "lose": (), "next": (),
    "light": (), "douse": (), "hour": ("over",), "fog": ("over",),
}  # fmt: skip
LIGHT_DEEDS = ("light", "douse", "hour", "fog")
NEEDED = {"threat": "above", "trust": "above", "send": "to"}


def _given(entry: Schema) -> list[str]:
    return [name for name in entry.__struct_fields__ if getattr(entry, name) is not None]


def _require_one_kind(entry: Schema, kinds: dict[str, tuple[str, ...]]) -> None:
    given = _given(entry)
    named = [name for name in given if name in kinds]
    if len(named) != 1:
        listed = ", ".join(name.rstrip("_") for name in named or kinds)
        raise ValueError(f"give each its own entry: {listed}" if named else f"needs one of {listed}")
    kind = named[0]
    if stray := [name for name in given if name != kind and name not in kinds[kind]]:
        raise ValueError(f'"{stray[0]}" does not go with "{kind.rstrip("_")}"')
    if NEEDED.get(kind, kind) not in given:
        raise ValueError(f'"{kind}" needs "{NEEDED[kind]}"')


class When(Schema, frozen=True, kw_only=True):
    """A condition."""

    in_: Annotated[Name, about("Somebody is in this zone")] | None = field(default=None, name="in")
    species: Annotated[Name, about('Count only this species, or "player"')] | None = None
    part: Annotated[Name, about("Count only those with this head, body or shell")] | None = None
    named: Annotated[Name, about("Count only the creatures of this spawn")] | None = None
    item: Annotated[Name, about("Count the items of this name, and nobody else")] | None = None
    at_least: Annotated[Count, about("1, unless there is an at_most")] | None = None
    at_most: Count | None = None
    carries: Annotated[Name, about("The player carries this item")] | None = None
    pressed: Annotated[Name, about("This plate is down")] | None = None
    pulled: Annotated[Name, about("This lever is pulled")] | None = None
    lit: Annotated[Name, about("This beacon is lit")] | None = None
    open: Annotated[Name, about("This door is open, or opening")] | None = None
    dead: Annotated[Name, about("All of this spawn's creatures are dead")] | None = None
    seen_by: Annotated[Name, about("One of this spawn's creatures has seen the player")] | None = None
    threat: Annotated[Name, about("The player's threat to this species")] | None = None
    trust: Annotated[Name, about("This species' trust in the player")] | None = None
    above: Annotated[float, about("What the threat or the trust must pass", 0, 1)] | None = None
    after: Annotated[float, about("This long has passed", 0, 1_000_000, "s")] | None = None
    since: Annotated[Name, about("Count from when this flag was set, not from the start")] | None = None
    flag: Annotated[Name, about("This flag is set")] | None = None
    all: Annotated[tuple["When", ...], Meta(min_length=1, max_length=MAX_STEPS)] | None = None
    any: Annotated[tuple["When", ...], Meta(min_length=1, max_length=MAX_STEPS)] | None = None
    not_: "When | None" = field(default=None, name="not")

    def __post_init__(self) -> None:
        _require_one_kind(self, WHEN_KINDS)
        if self.item and (self.species or self.part or self.named):
            raise ValueError('"item" counts no creatures, so it takes no species, part or named')
        if self.depth > MAX_DEPTH:
            raise ValueError(f"conditions go at most {MAX_DEPTH} deep")

    @property
    def kind(self) -> str:
        return next(name for name in WHEN_KINDS if getattr(self, name) is not None)

    @property
    def inner(self) -> tuple["When", ...]:
        return self.all or self.any or ((self.not_,) if self.not_ else ())

    @property
    def depth(self) -> int:
        return 1 + max((it.depth for it in self.inner), default=0)

    @property
    def fewest(self) -> int:
        return int(self.at_most is None) if self.at_least is None else self.at_least

    def leaves(self) -> Iterator["When"]:
        """The plain conditions that it is made of."""
        if not self.inner:
            yield self
        for inner in self.inner:
            yield from inner.leaves()


class Do(Schema, frozen=True, kw_only=True):
    """A deed."""

    open: Annotated[Name, about("Open this door")] | None = None
    close: Annotated[Name, about("Close this door")] | None = None
    spawn: Annotated[Name, about("Make this spawn's creatures")] | None = None
    send: Annotated[Name, about("Send this spawn's creatures")] | None = None
    to: Annotated[Name, about('An object, or "player"')] | None = None
    noise: Annotated[Name, about('Make a noise at this object, or at "player"')] | None = None
    radius: Annotated[float, about("How far it carries; 20 if not given", 0, 10_000, "m")] | None = None
    say: Annotated[Words, about("Show these words")] | None = None
    note: Annotated[Words, about("Add this sentence to the ending")] | None = None
    drop: Annotated[Name, about("Whoever carries this item puts it down")] | None = None
    set: Annotated[Name, about("Set this flag")] | None = None
    clear: Annotated[Name, about("Clear this flag")] | None = None
    objective: Annotated[Words, about("What the player is now to do")] | None = None
    win: Annotated[Words, about("End the level, with these words")] | None = None
    lose: Annotated[Words, about("Fail the level, with these words")] | None = None
    next: Annotated[bool, about("Win, and go straight on to the next level")] | None = None
    light: Annotated[Name, about("Light this lamp")] | None = None
    douse: Annotated[Name, about("Put this lamp out")] | None = None
    hour: Annotated[float, about("Run the clock on to this hour", 0, 24, "h")] | None = None
    fog: Annotated[float, about("Make the fog this thick", 0, 1)] | None = None
    over: Annotated[float, about("How long the change takes; 3 if not given", 0, 100_000, "s")] | None = None

    def __post_init__(self) -> None:
        _require_one_kind(self, DO_KINDS)
        if self.next is False:
            raise ValueError('"next" can only be true')

    @property
    def kind(self) -> str:
        return next(name for name in DO_KINDS if getattr(self, name) is not None)


class Rule(Schema, frozen=True, kw_only=True):
    """It fires when its condition comes true."""

    name: Annotated[str, Meta(max_length=200), about("Shown in the inspector and in messages")] = ""
    when: When
    do: Annotated[tuple[Do, ...], Meta(min_length=1, max_length=MAX_STEPS)]
    repeat: Annotated[bool, about("Fire each time that it comes true, not only the first")] = False
