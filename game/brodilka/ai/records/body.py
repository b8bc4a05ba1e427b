"""Who a creature is, and what others can see of it."""

from typing import Annotated

from brodilka.ai.records.fields import LONG_AGO, NEVER, coordinate, row_of, share, somebody, tally, tick
from brodilka.content.species.format import MAX_OWN_TRAITS
from brodilka.content.species.traits import TRAITS, TraitValues
from brodilka.core.fields import field
from brodilka.core.kernels import inlined

DICE_MODULUS = 2**31 - 1
LOUDEST = 14.0  # metres that a creature's noise carries, in the open, to ordinary ears


class Body:
    x: float = coordinate("Of its feet")
    y: float = coordinate()
    z: float = coordinate()
    radius: float = field(unit="m", saved=False)
    heading: float = field(unit="°")
    velocity_x: float = field(unit="m/s", within=(-100, 100))
    velocity_z: float = field(unit="m/s", within=(-100, 100))
    alarm: float = share("What kin catch from it: 1 at first hand, 0 unless it runs in alarm")
    opinion: float = field("Of the player; kin who meet it learn of it", within=(-1, 1))
    loudness: float = field("How far its last cry or blow carries", "m", within=(0, LOUDEST))
    darkness: float = share("Where it stood at its last thought")
    noisy_until: int = tick(default=LONG_AGO)
    species: int = row_of("species")
    alive: bool = field(default=True)
    solid: bool = field("Others keep apart from it", default=True)
    hunting: bool = field()
    gone: bool = field("Not even a body is left")


class Life:
    health: float = field(default=1)
    growth: float = field("Scales its body", "×", 1, (0.1, 1))
    fertility: float = share("At 1 it breeds with the next kin that it meets")
    meat: float = share("What is left of its body", 1)
    id: int = tally("Never used again")
    generation: int = tally()
    born_at: int = tick(default=LONG_AGO)
    dies_at: int = tick("Of age", NEVER)
    mother: int = somebody()
    mate: int = somebody("The father of the young that it is about to bear")
    dice: int = field(default=1, within=(1, DICE_MODULUS - 1))
    hurt_at: int = tick(default=LONG_AGO)
    provoked: bool = field("The player struck first")
    vacant: bool = field("Its row may be given to another")


class TraitsRow(TraitValues):
    """Its genome: the species, its parts, variation and any pins, all applied."""

    height: float = field(unit="m", saved=False)
    radius: float = field(unit="m", saved=False)
    density: float = field("Its mass, for a radius of 1", saved=False)
    avoids_fire: bool = field(saved=False)
    own: Annotated[list[float], MAX_OWN_TRAITS] = field("Those that its species declares")
    home_x: float = coordinate("The middle of the ground that it strolls on")
    home_z: float = coordinate()
    home_radius: float = field(unit="m", within=(0, NEVER))
    parts: Annotated[list[int], 3] = field("Head, body and shell; -1 for none", default=-1, within=(-1, 63))
    roams_anywhere: bool = field()
    ambush: bool = field()


@inlined
def bulk(traits: TraitsRow) -> float:
    """How much there is of it, when grown."""
    return traits.radius * traits.radius * traits.height


_PINS = dict.fromkeys([*TRAITS, "roam"], bool) | {"own": Annotated[list[bool], MAX_OWN_TRAITS]}
# Which traits a spawn or a hand has set, so that a changed species file leaves them alone.
Pins = type("Pins", (), {"__annotations__": _PINS})
