"""Each creature rolls its own dice, so what one does never shifts another's luck."""

from brodilka.ai.records.crowd import Mind
from brodilka.core.kernels import inlined

MODULUS = 2**31 - 1


@inlined
def roll(mind: Mind) -> float:
    """Uniform, strictly between 0 and 1: Park and Miller's generator."""
    mind.dice = mind.dice * 48271 % MODULUS
    return mind.dice / MODULUS


def roll_die(mind: Mind, sides: int) -> int:
    return 1 + int(roll(mind) * sides)
