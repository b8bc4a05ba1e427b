"""The numbers that make one creature differ from the next."""

from typing import Annotated, Literal

from msgspec import inspect

from brodilka.content.schema import Schema, about


class Traits(Schema, frozen=True, kw_only=True):
    """Any subset of a creature's traits. A species sets them, parts add to them and a spawn pins them."""

    cowardice: Annotated[float, about("1 runs at the sight of the player", 0, 1)] | None = None
    aggression: Annotated[float, about("1 attacks without a thought", 0, 1)] | None = None
    sixth_sense: Annotated[float, about("1 always notices a player that it cannot see", 0, 1)] | None = None
    view_angle: Annotated[float, about("The whole view cone", 0, 360, "°")] | None = None
    view_distance: Annotated[float, about("Beyond it the player does not exist", 0, 1000, "m")] | None = None
    max_drop: Annotated[float, about("The deepest ledge it hops down", 0, 100, "m")] | None = None
    max_jump: Annotated[float, about("The highest ledge it hops up", 0, 100, "m")] | None = None
    roam: Annotated[Literal["visible", "anywhere"], about("Which points it may walk to")] | None = None
    health: Annotated[float, about("A sword blow takes 25", 1, 100_000)] | None = None
    armour: Annotated[float, about("The share of a blow that it shrugs off", 0, 0.95)] | None = None
    bite: Annotated[float, about("Damage of a melee blow, before the dice", 0, 10_000)] | None = None
    walk_speed: Annotated[float, about("Its calm pace", 0, 8, "m/s")] | None = None
    run_speed: Annotated[float, about("Its fastest pace", 0, 8, "m/s")] | None = None
    size: Annotated[float, about("Scales its body and model", 0.2, 4, "×")] | None = None
    predator: Annotated[float, about("1 hunts when hungry instead of grazing", 0, 1)] | None = None
    hearing: Annotated[float, about("Scales how far it hears the player's attacks", 0, 4, "×")] | None = None
    kin_distance: Annotated[float, about("How far it sees its kin run", 0, 6, "m")] | None = None
    memory: Annotated[float, about("How long it remembers the player", 0.2, 600, "s")] | None = None
    habituation: Annotated[float, about("How fast it gets used to the player", 0, 1, "/s")] | None = None


DEFAULT_TRAITS = Traits(
    cowardice=0.5, aggression=0, sixth_sense=0, view_angle=120, view_distance=12, max_drop=1, max_jump=0.5,
    roam="visible", health=25, armour=0, bite=5, walk_speed=1, run_speed=4, size=1, predator=0, hearing=0,
    kin_distance=4, memory=8, habituation=0,
)  # fmt: skip


def _ranges() -> dict[str, tuple[float, float]]:
    ranges = {}
    for field in inspect.type_info(Traits).fields:  # type: ignore[attr-defined]
        number = field.type.types[0].type
        if isinstance(number, inspect.FloatType):
            ranges[field.name] = (float(number.ge or 0), float(number.le or 0))
    return ranges


TRAIT_RANGES = _ranges()
