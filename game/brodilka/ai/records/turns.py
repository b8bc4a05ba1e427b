"""Spreads work that is done only in some thoughts evenly over the crowd."""

from brodilka.core.clock import THINK_EVERY
from brodilka.core.kernels import inlined


@inlined
def is_due(row: int, tick: int, every: int) -> bool:
    """True in one of a creature's thoughts in each `every` ticks."""
    return (tick + row // THINK_EVERY * THINK_EVERY) % every < THINK_EVERY
