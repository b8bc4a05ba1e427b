"""What the player asks for in one tick."""

import math
from typing import Literal, NamedTuple, get_args

from brodilka.core.errors import BadInput

Weapon = Literal["none", "sword", "flamethrower"]
WEAPONS: tuple[Weapon, ...] = get_args(Weapon)
Throwable = Literal["berry", "stone"]
THROWABLES: tuple[Throwable, ...] = get_args(Throwable)


class Command(NamedTuple):
    forward: float = 0.0  # -1..1
    right: float = 0.0  # -1..1
    heading: float | None = None  # degrees; None keeps it
    run: bool = False
    jump: bool = False
    swing: bool = False  # use whatever is in hand; hold it for a flame
    pitch: float | None = None  # degrees above the horizon; None keeps it
    weapon: Weapon | None = None  # take this in hand; "none" puts the sword away
    drop: bool = False  # put down what was last picked up
    creep: bool = False  # slow, silent and hard to see; hold it
    dodge: bool = False  # the way that they walk, or else backward
    call: bool = False  # the creature that they look at; or else those round that spot, and all companions
    send: bool = False  # their companions, to the spot or at the foe that they look at
    throw: Throwable | None = None  # at the spot that they look at


STAND_STILL = Command()


def require_sane(command: Command) -> Command:
    """One NaN would spread through the whole world."""
    if not math.isfinite(command.forward + command.right + (command.heading or 0) + (command.pitch or 0)):
        raise BadInput(f"{command} holds a number that is not finite")
    if command.weapon is not None and command.weapon not in WEAPONS:
        raise BadInput(f"unknown weapon {command.weapon!r}; choose from {', '.join(WEAPONS)}")
    if command.throw is not None and command.throw not in THROWABLES:
        raise BadInput(f"cannot throw {command.throw!r}; choose from {', '.join(THROWABLES)}")
    return command
