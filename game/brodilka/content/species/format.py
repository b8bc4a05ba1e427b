"""The species format: one TOML file that says what a creature is, feels, chooses and does."""

from typing import Annotated, Literal

from msgspec import Meta, field

from brodilka.content.models.format import Model, Pose
from brodilka.content.schema import Color, Name, Schema, about
from brodilka.content.species.parts import SLOTS, Amounts, Glow, Parts
from brodilka.content.species.traits import Traits

SPECIES_VERSION = 1
ENTRIES = ("spawn", "see", "pain", "melee", "missile", "death", "xdeath", "raise")  # chains

Number = Annotated[float, Meta(ge=-100_000, le=100_000)]
EMOTIONS = ("fear", "panic", "anger", "hunger", "caution")  # every species has these
MAX_OWN_TRAITS, MAX_OWN_EMOTIONS, MAX_OWN_PLACES = 4, 3, 4
Goal = Literal[
    "stay", "roam", "away", "target", "shadow", "food", "prey", "cover", "follow", "corpse", "order",
    "patrol", "investigate", "home", "leader", "flank", "carry", "drive", "carrion", "sent", "berry",
]  # fmt: skip
Relation = Literal["prey", "threat", "enemy", "friend", "ignore"]
Seconds = Annotated[float, Meta(ge=1, le=1_000_000)]
Words = Annotated[str, Meta(min_length=1, max_length=64)]


class Curve(Schema, frozen=True, kw_only=True):
    """A smooth step over a fact, or over a weighted sum of facts: `floor` at `from`, 1 at `to`."""

    of: Name | Annotated[dict[str, Number], Meta(min_length=1, max_length=32)]
    start: Number = field(default=0, name="from")
    to: Number = 1
    floor: Annotated[float, about("Its lowest value", 0, 1)] = 0


# Each named reason is the product of its curves, and the strongest reason counts.
Reasons = Annotated[dict[str, Annotated[tuple[Curve, ...], Meta(max_length=32)]], Meta(max_length=32)]


class Emotion(Schema, frozen=True, kw_only=True):
    rise: Annotated[float, about("From nothing to full", 0.01, 3600, "s")] = 0.4
    fade: Annotated[float, about("From full to nothing", 0.01, 3600, "s")] = 4
    priority: Annotated[float, about("It damps the emotions of lower priority", 0, 100)] = 1
    when: Reasons = {}  # noqa: RUF012


class Activity(Schema, frozen=True, kw_only=True):
    priority: Annotated[float, about("Its highest score", 0, 100)] = 1
    when: Reasons = {}  # noqa: RUF012
    goal: Annotated[Name, about("Where it walks: a built-in goal, or a registered one")] = "stay"
    pace: Annotated[Literal["creep", "walk", "trot", "run"], about("How fast")] = "walk"
    chain: Annotated[Name, about("Its chain of states, if not the one of its own name")] | None = None
    hold: Annotated[float, about("Only an activity of higher priority ends it sooner", 0, 600, "s")] = 0.6
    keep_distance: Annotated[float, about("From whoever it goes to or round", 0, 100, "m")] = 5
    place: Annotated[Name, about("For the goals home, carry, drive and patrol")] = "home"
    within: Annotated[float, about("How near counts as at the place or the noise", 0.3, 100, "m")] = 1.5
    doing: Annotated[Words, about("How explanations name it, if not by its own name")] | None = None
    alarms: Annotated[bool, about("Kin who see it catch panic")] = False
    attacks: Annotated[bool, about("It counts as an attack, and its chase steps may start one")] = False
    refuses: Annotated[bool, about("Choosing it drops the player's call or order")] = False
    next: Annotated[tuple[Name, ...], about("The only activities that may follow it")] | None = None


class Row(Schema, frozen=True, kw_only=True):
    pose: Pose
    ticks: Annotated[int, about("0 passes on at once, and -1 stays for ever", -1, 100_000)]
    action: Annotated[Name, about("Fires once, on entry")] | None = None
    next: Annotated[Name, about('"chain", "chain.2" (from 0) or "gone"')] | None = None
    place: Annotated[Name, about("For the actions remember and forget")] | None = None


class Melee(Schema, frozen=True, kw_only=True):
    reach: Annotated[float, about("Between the two bodies", 0, 10, "m")] = 0.5
    dice: Annotated[int, about("A blow is the bite trait times 1 to this", 1, 100)] = 1


class Missile(Schema, frozen=True, kw_only=True):
    look: Literal["bolt", "spore", "rocket"] = "bolt"
    damage: Annotated[float, about("Before the dice", 0, 10_000)] = 5
    dice: Annotated[int, about("A hit is the damage times 1 to this", 1, 100)] = 1
    speed: Annotated[float, about("At launch", 1, 200, "m/s")] = 12
    gravity: Annotated[float, about("Above 0 it is lobbed", 0, 50, "m/s²")] = 0
    homing: Annotated[float, about("Turn toward the target on every fourth tick", 0, 180, "°")] = 0
    min_range: Annotated[float, about("It holds fire nearer than this", 0, 1000, "m")] = 0
    max_range: Annotated[float, about("It holds fire beyond this", 0, 1000, "m")] = 15
    chance: Annotated[float, about("Of firing on a chase step", 0, 1)] = 0.3
    stopped_by: Annotated[float, about("It glances off a creature with this much armour", 0.01, 1)] = 1


class OwnTrait(Schema, frozen=True, kw_only=True):
    """A number that differs from creature to creature and is inherited. Only curves read it."""

    value: Number = 0.5
    variation: Annotated[float, about("Each creature's differs by up to this much", 0, 100_000)] = 0
    low: Number = 0
    high: Number = 1

    def __post_init__(self) -> None:
        if not self.low <= self.value <= self.high:
            raise ValueError(f"value must be from low to high, {self.low:g} to {self.high:g}")


class Place(Schema, frozen=True, kw_only=True):
    """Somewhere that a creature remembers."""

    at: Annotated[Name, about('"home", or a named object of the level; else it is learnt')] | None = None


class LifeCycle(Schema, frozen=True, kw_only=True):
    """It counts only in a level that has `life_cycle`."""

    lifespan: Annotated[Seconds, about("Give or take a quarter", unit="s")] = 1200
    maturity: Annotated[Seconds, about("From birth to full size", unit="s")] = 120
    breeds_every: Annotated[Seconds, about("Of being grown and well fed", unit="s")] = 300
    litter: Annotated[int, about("Young at a time; 0 never breeds", 0, 20)] = 1
    crowding: Annotated[int, about("With so many kin in its range it does not breed", 1, 100_000)] = 100
    range: Annotated[float, about("In which kin crowd it", 3, 200, "m")] = 12
    starves_after: Annotated[Seconds, about("With an empty belly, from full strength", unit="s")] = 180
    rots_after: Annotated[Seconds, about("If nothing eats its body", unit="s")] = 90


class Species(Schema, frozen=True, kw_only=True):
    version: Annotated[int, Meta(ge=1)] = SPECIES_VERSION
    base: Annotated[str, about("A species or file whose settings this one starts from")] | None = None
    harmless: Annotated[bool, about("The GameMaster counts killing it against the player")] = True
    model: Annotated[str | Model, about("A bundled model's name, a file, or a table")] | None = None
    parts: Annotated[str | Parts, about("A bundled set of parts, or a file")] | None = None
    plural: Annotated[Words, about("If it is not regular")] | None = None
    color: Annotated[Color, about("Tints the model")] | None = None
    voice: Literal["chirp", "bleat", "beep", "puff", "groan"] = "chirp"
    radius: Annotated[float, about("Of its body, at size 1", 0.05, 1, "m")] = 0.3
    height: Annotated[float, about("Of its body, at size 1", 0.05, 10, "m")] = 0.4
    mass: Annotated[float, about("Resists knock-back, and presses plates", 1, 100_000)] = 100
    glow: Glow = 0
    steering: Annotated[Literal["smooth", "compass"], about("Compass has eight headings")] = "smooth"
    avoids_fire: bool = True
    chases_runners: Annotated[bool, about("A stampede of others draws its attacks")] = False
    herding: Annotated[float, about("How strongly it wanders toward its kin", 0, 1)] = 0
    night_vision: Annotated[float, about("At 1, darkness does not shorten its sight", 0, 1)] = 0
    leash: Annotated[float, about("How far it strolls beyond its ground", 0, 100_000, "m")] = 10
    appetite: Annotated[float, about("How fast its belly empties", 0, 1, "/s")] = 0
    pain_chance: Annotated[float, about("That a hit interrupts it", 0, 1)] = 1
    reaction_time: Annotated[int, about("Chase steps before its first attack", 0, 1000)] = 8
    prey: Annotated[tuple[Name, ...], about('Species that a hungry predator hunts, or "player"')] = ()
    relations: Annotated[dict[str, Relation], about('What a species, "kin" or "player" is to it')] = {}  # noqa: RUF012
    life: LifeCycle | None = None
    own_traits: Annotated[dict[str, OwnTrait], Meta(max_length=MAX_OWN_TRAITS)] = {}  # noqa: RUF012
    places: Annotated[dict[str, Place], Meta(max_length=MAX_OWN_PLACES)] = {}  # noqa: RUF012
    traits: Traits = Traits()
    variation: Annotated[Amounts, about("Each creature's trait differs by up to this much")] = {}  # noqa: RUF012
    melee: Melee = Melee()
    missile: Missile = Missile()
    emotions: dict[str, Emotion] = {}  # noqa: RUF012
    activities: Annotated[dict[str, Activity], Meta(max_length=30)] = {}  # noqa: RUF012
    states: Annotated[
        dict[str, Annotated[tuple[Row, ...], Meta(min_length=1, max_length=200)]], Meta(max_length=100)
    ] = {}  # noqa: RUF012


def slots(species: Species) -> list[list[Model]]:
    """A creature is one model from each of these lists, picked by its row of parts."""
    if isinstance(species.parts, Parts):
        return [[part.model for part in getattr(species.parts, slot).values()] for slot in SLOTS]
    return [[species.model if isinstance(species.model, Model) else Model()]]


def emotions_of(species: Species) -> list[str]:
    return list(dict.fromkeys([*EMOTIONS, *species.emotions]))


def places_of(species: Species) -> list[str]:
    return ["home", *species.places]
