"""What the GameMaster remembers of the player."""

from dataclasses import dataclass

from brodilka.core.arrays import Vector


@dataclass
class Deed:
    """A kill, all the wounds of one creature that lived, or the rescue of one."""

    species: str
    id: int
    row: int
    tick: int
    position: Vector
    attacking: bool  # the victim was attacking, and the player had not struck it first
    clocks: list[float]  # each species' forgetting clock at the time
    share: float = 1.0  # of the weight of a kill; below 0 for a kindness
