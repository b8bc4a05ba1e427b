"""The numbers that make one creature differ from the next."""

from typing import Annotated, Any, Literal

import msgspec

from brodilka.content.schema import Schema, about
from brodilka.core.fields import field, fields


class TraitValues:
    """Files, spawns, sliders, saves and the brain's table all take their traits from here."""

    cowardice: float = field("1 runs at the sight of the player", "", 0.5, (0, 1))
    aggression: float = field("1 attacks without a thought", "", 0, (0, 1))
    sixth_sense: float = field("1 always notices those whom it cannot see", "", 0, (0, 1))
    view_angle: float = field("The whole view cone", "°", 120, (0, 360))
    view_distance: float = field("Beyond it nobody is seen or sensed", "m", 12, (0, 1000))
    max_drop: float = field("The deepest ledge it hops down", "m", 1, (0, 100))
    max_jump: float = field("The highest ledge it hops up", "m", 0.5, (0, 100))
    max_leap: float = field("The widest gap it leaps over", "m", 0, (0, 6))
    health: float = field("A sword blow takes 25", "", 25, (1, 100_000))
    armour: float = field("The share of a blow that it shrugs off", "", 0, (0, 0.95))
    bite: float = field("Damage of a melee blow, before the dice", "", 5, (0, 10_000))
    walk_speed: float = field("Its calm pace", "m/s", 1, (0, 8))
    run_speed: float = field("Its fastest pace", "m/s", 4, (0, 8))
    size: float = field("Scales its body and model", "×", 1, (0.2, 4))
    predator: float = field("1 hunts when hungry instead of grazing", "", 0, (0, 1))
    hearing: float = field("Scales how far it hears", "×", 0, (0, 4))
    kin_distance: float = field("How far it sees its kin run", "m", 4, (0, 6))
    memory: float = field("How long it remembers somebody, or a noise", "s", 8, (0.2, 600))
    habituation: float = field("How fast it gets used to the player", "/s", 0, (0, 1))
    upkeep: float = field("Scales its appetite, and the wait between its litters", "×", 1, (0.1, 10))


TRAITS = fields(TraitValues)
TRAIT_RANGES = {name: (float(trait.low), float(trait.high)) for name, trait in TRAITS.items()}

_SomeValues: Any = msgspec.defstruct(
    "SomeValues",
    [
        (name, Annotated[float, about(trait.about, trait.low, trait.high, trait.unit)] | None, None)
        for name, trait in TRAITS.items()
    ],
    bases=(Schema,),
    kw_only=True,
)


class Traits(_SomeValues, frozen=True, kw_only=True):  # type: ignore[call-arg]
    """Any subset of a creature's traits. A species sets them, parts add to them and a spawn pins them."""

    roam: Annotated[Literal["visible", "anywhere"], about("Which points it may walk to")] | None = None


DEFAULT_TRAITS = Traits(roam="visible", **{name: trait.default for name, trait in TRAITS.items()})
