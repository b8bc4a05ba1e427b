"""What a world remembers of its doors, levers, plates and rules. It is saved and rewound with the rest."""

from dataclasses import dataclass, field

from brodilka.content.level.doors import travel_ticks
from brodilka.content.level.objects import Door, Level, Lever
from brodilka.core.arrays import Vector


@dataclass
class LogicState:
    """Doors and rules go by their order. Other numbers are indices among the level's objects."""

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

    @classmethod
    def at_the_start(cls, level: Level) -> "LogicState":
        doors = [thing for thing in level.objects if isinstance(thing, Door)]
        return cls(
            doors_open=[door.open for door in doors],
            door_steps=[travel_ticks(door) * door.open for door in doors],
            pulled={at for at, it in enumerate(level.objects) if isinstance(it, Lever) and it.pulled},
            firings=[0] * len(level.rules),
            fired_at=[0] * len(level.rules),
        )
