"""Each creature rolls its own dice, so what one does never shifts another's luck."""

from brodilka.ai.records.body import DICE_MODULUS
from brodilka.ai.records.crowd import Crowd
from brodilka.core.kernels import inlined


@inlined
def roll(crowd: Crowd, row: int) -> float:
    """Uniform, strictly between 0 and 1: Park and Miller's generator."""
    life = crowd.lives[row]
    life.dice = life.dice * 48271 % DICE_MODULUS
    return life.dice / DICE_MODULUS


def roll_die(crowd: Crowd, row: int, sides: int) -> int:
    return 1 + int(roll(crowd, row) * sides)
