"""What a world remembers of its doors, switches, items and rules. It is saved and rewound with the rest."""

from dataclasses import dataclass, field

from brodilka.ai.records.fields import NOBODY
from brodilka.content.level.doors import travel_ticks
from brodilka.content.level.objects import Door, Item, Level, Lever, Spawn
from brodilka.core.arrays import Vector
from brodilka.sim.command import Weapon
from brodilka.sim.director.chronicle import Chronicle


@dataclass
class Whereabouts:
    """Of an item."""

    position: Vector
    is_here: bool
    carrier: int = NOBODY  # or PLAYER, or a creature's id
    is_fresh: bool = False  # the player has put it down, and has not stepped away
    dropped_by: int = NOBODY  # likewise, a creature


@dataclass
class Follower:
    spawn: Spawn
    health: float
    opinion: float
    number: int | None = None  # in the chronicle
    is_companion: bool = False
    grief: float = 0.0


@dataclass
class Arrival:
    """What the player brought from the level before."""

    health: float
    weapon: Weapon
    has_flamethrower: bool
    grudges: dict[str, float]  # by species
    trusts: dict[str, float]
    followers: list[Follower]
    items: list[int]
    word: dict[str, float]  # by species: the opinion that has run ahead of them
    chronicle: Chronicle = field(default_factory=Chronicle)
    berries: int = 0


@dataclass
class Fade:
    """A number that moves steadily between two ticks."""

    begins: int = 0
    ends: int = 0
    start: float = 0.0
    end: float = 0.0

    def at(self, tick: float) -> float:
        share = 1.0 if tick >= self.ends else max(tick - self.begins, 0) / max(self.ends - self.begins, 1)
        return self.start + (self.end - self.start) * share


@dataclass
class LightState:
    """What rules have changed of the level's light."""

    hours_skipped: Fade = field(default_factory=Fade)
    fog: Fade | None = None
    switched: set[int] = field(default_factory=set)  # the lamps that are not as they started


@dataclass
class LogicState:
    """Doors, items and rules go by their order. Other numbers are indices among the level's objects."""

    doors_open: list[bool] = field(default_factory=list)  # or opening
    door_steps: list[int] = field(default_factory=list)  # ticks of travel from shut
    doors_changed: bool = False  # since paths were last planned
    trail: list[Vector] = field(default_factory=list)  # the player's feet, since the rules last looked
    touching: set[int] = field(default_factory=set)  # levers
    pulled: set[int] = field(default_factory=set)
    pressed: set[int] = field(default_factory=set)
    seen_by: set[int] = field(default_factory=set)
    broods: list[tuple[int, int, int]] = field(default_factory=list)  # a spawn, its first id and its count
    flags: dict[str, int] = field(default_factory=dict)  # the tick at which each was set
    holding: set[int] = field(default_factory=set)  # the rules whose conditions held at the last look
    firings: list[int] = field(default_factory=list)
    fired_at: list[int] = field(default_factory=list)
    failures: dict[str, str] = field(default_factory=dict)  # by rule: what it last could not do
    items: list[Whereabouts] = field(default_factory=list)
    carried: list[int] = field(default_factory=list)  # by the player
    arrival: Arrival | None = None
    light: LightState = field(default_factory=LightState)

    @classmethod
    def at_the_start(cls, level: Level) -> "LogicState":
        doors = [thing for thing in level.objects if isinstance(thing, Door)]
        return cls(
            doors_open=[door.open for door in doors],
            door_steps=[travel_ticks(door) * door.open for door in doors],
            pulled={at for at, it in enumerate(level.objects) if isinstance(it, Lever) and it.pulled},
            items=[Whereabouts(it.position, not it.waits) for it in level.objects if isinstance(it, Item)],
            firings=[0] * len(level.rules),
            fired_at=[0] * len(level.rules),
        )
