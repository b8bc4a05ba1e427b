"""Who a creature is, and what others can see of it."""

from typing import Annotated

from brodilka.ai.records.fields import LONG_AGO, NEVER, coordinate, row_of, share, tally, tick
from brodilka.content.species.traits import TRAITS, TraitValues
from brodilka.core.fields import field

DICE_MODULUS = 2**31 - 1


class Body:
    x: float = coordinate("Of its feet")
    y: float = coordinate()
    z: float = coordinate()
    radius: float = field(unit="m", saved=False)
    heading: float = field(unit="°")
    velocity_x: float = field(unit="m/s", within=(-100, 100))
    velocity_z: float = field(unit="m/s", within=(-100, 100))
    alarm: float = share("What kin catch from it: 1 at first hand, 0 unless it runs in alarm")
    species: int = row_of("species")
    alive: bool = field(default=True)
    solid: bool = field("Others keep apart from it", default=True)
    hunting: bool = field()
    gone: bool = field("Not even a body is left")


class Life:
    health: float = field(default=1)
    id: int = tally("Never used again")
    dice: int = field(default=1, within=(1, DICE_MODULUS - 1))
    hurt_at: int = tick(default=LONG_AGO)
    provoked: bool = field("The player struck first")
    vacant: bool = field("Its row may be given to another")


class TraitsRow(TraitValues):
    """Its genome: the species, its parts, variation and any pins, all applied."""

    height: float = field(unit="m", saved=False)
    radius: float = field(unit="m", saved=False)
    avoids_fire: bool = field(saved=False)
    home_x: float = coordinate()
    home_z: float = coordinate()
    home_radius: float = field(unit="m", within=(0, NEVER))
    parts: Annotated[list[int], 3] = field("Head, body and shell; -1 for none", default=-1, within=(-1, 63))
    roams_anywhere: bool = field()
    ambush: bool = field()


# Which traits a spawn or a hand has set, so that a changed species file leaves them alone.
Pins = type("Pins", (), {"__annotations__": dict.fromkeys([*TRAITS, "roam"], bool)})
