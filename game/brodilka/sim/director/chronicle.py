"""What an ending is told from, kept from one level to the next."""

from dataclasses import dataclass, field
from typing import Literal

from brodilka.sim.director.history import Deed
from brodilka.sim.director.names import given_name


@dataclass
class Companion:
    name: str
    species: str
    met_in: str  # a level's name
    fate: Literal["stayed", "behind", "parted", "died"] = "stayed"
    killer: str = ""  # a species, "player", or nothing
    last_in: str = ""


@dataclass
class Chronicle:
    """Ids start afresh in each level, so here a creature goes by a number that is its own for the journey."""

    level: str = ""
    salt: int = 0  # of the names
    first_number: int = 0  # of this level's creatures
    first_tick: int = 0
    brought: dict[str, int] = field(default_factory=dict)  # the numbers of those who came along, by id
    companions: dict[str, Companion] = field(default_factory=dict)  # by number
    party: set[int] = field(default_factory=set)  # companions' ids, kept to notice when one has parted
    felled: list[str] = field(default_factory=list)  # the species of each hostile that a companion killed
    spotted_by: set[int] = field(default_factory=set)  # hostile creatures that have gone for the player
    seconds_crept: int = 0
    deaths: int = 0
    notes: list[str] = field(default_factory=list)
    # Of the earlier levels.
    kills: list[Deed] = field(default_factory=list)
    wounds: list[Deed] = field(default_factory=list)
    rescues: list[Deed] = field(default_factory=list)
    met: dict[str, str] = field(default_factory=dict)

    def number_of(self, id: int) -> int:
        return self.brought.get(str(id), self.first_number + id)

    def name_of(self, id: int) -> str:
        return given_name(self.number_of(id), self.salt)

    def note_joining(self, id: int, species: str) -> None:
        self.party.add(id)
        fresh = Companion(self.name_of(id), species, self.level)
        self.companions.setdefault(str(self.number_of(id)), fresh).fate = "stayed"

    def note_nearness(self, id: int, is_near: bool) -> None:
        if companion := self.companions.get(str(self.number_of(id))):
            companion.fate = "stayed" if is_near else "behind"

    def note_leaving(self, id: int, fate: Literal["parted", "died"], killer: str = "") -> None:
        self.party.discard(id)
        if companion := self.companions.get(str(self.number_of(id))):
            companion.fate, companion.killer, companion.last_in = fate, killer, self.level
