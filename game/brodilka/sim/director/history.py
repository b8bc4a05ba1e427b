"""What the GameMaster remembers of the player."""

from dataclasses import dataclass

from brodilka.core.arrays import Vector


@dataclass
class Kill:
    species: str
    id: int
    row: int
    tick: int
    position: Vector
    attacking: bool  # the victim was attacking, and the player had not struck it first
    clocks: list[float]  # each species' forgetting clock at the time
