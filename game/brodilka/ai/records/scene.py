"""What the rest of the world shows the brain in a tick, and what the brain asks of it in return."""

from typing import Annotated, NamedTuple

import numpy as np

from brodilka.ai.records.fields import LONG_AGO, coordinate, row_of, share, somebody, tally, tick
from brodilka.ai.records.grass import Blade, Patch
from brodilka.ai.records.landmarks import RouteRow, Waypoint
from brodilka.ai.records.perception import KEPT_COMPANY
from brodilka.core.atomics import fetch_add
from brodilka.core.fields import field
from brodilka.core.kernels import inlined
from brodilka.core.tables import Table

# What the player may be seen to do, and then the other ways to learn of somebody.
DEEDS = (
    "saw {} stand", "saw {} walk", "saw {} run", "saw {} swing", "saw {} throw flame", "was hit by {}",
    "sensed {}", "heard {}", "remembered {}", "saw {}", "was hunted by {}",
)  # fmt: skip
(
    STANDING, WALKING, RUNNING, SWINGING, FLAMING, HITTING, ONLY_SENSED, ONLY_HEARD, ONLY_REMEMBERED,
    BEING_THERE, HUNTING,
) = range(len(DEEDS))  # fmt: skip

# Requests from 0 up are the actions of state rows.
(
    WANTS_PATH, WANTS_COVER, HAS_ARRIVED, IS_LOST, TAKES, DROPS, STARVES, DIES_OLD, HAS_ROTTED,
    JOINS, REFUSES, NIBBLES,
) = range(-1, -13, -1)  # fmt: skip
MAX_STIMULI, MAX_PILES, MAX_BERRIES = 512, 256, 16


class Moment:
    tick: int = field(within=(0, -LONG_AGO))
    life_cycle: bool = field(saved=False)
    lull: bool = field()
    max_attackers: int = tally()
    attackers: int = tally()
    hesitation: int = tally("Chase steps between one attack and the next")
    fire_count: int = row_of("fire counts")
    stimulus_count: int = tally(most=MAX_STIMULI)
    pile_count: int = tally(most=MAX_PILES)
    has_berries: bool = field()
    needs_map: bool = field("Somebody has come near the edge of what is baked", saved=False)
    checksum: float = field("Of the tick, for replays")


class Actor:
    """A body that is moved from outside. To each creature, the nearest one present is the player."""

    x: float = coordinate()
    y: float = field(unit="m")
    z: float = coordinate()
    velocity_x: float = field(unit="m/s")
    velocity_z: float = field(unit="m/s")
    facing_x: float = field(within=(-1, 1))
    facing_z: float = field(within=(-1, 1))
    shared_goal_x: float = coordinate("Where it was a moment ago")
    shared_goal_y: float = field(unit="m")
    shared_goal_z: float = coordinate()
    armed: float = share()
    darkness: float = share("Where it stands")
    loudness: float = field("Of its last attack or landing", "m")
    noisy_until: int = tick()
    attacked_at: int = tick(default=LONG_AGO)
    deed: int = row_of("deeds")
    present: bool = field()
    cornered: bool = field()
    creeps: bool = field()
    assailant: int = somebody("The last hostile creature to attack it")


class Stimulus:
    """A noise, or a deed of the player's. It lasts until everyone has thought once."""

    x: float = coordinate()
    y: float = field(unit="m")
    z: float = coordinate()
    reach: float = field("Of a noise", "m")
    weights: Annotated[list[float], 3] = field(
        "Of a deed: to kin, to other harmless ones, and to the hostile"
    )
    until: int = tick()
    deed: int = tally("NO_DEED for a noise", KEPT_COMPANY)
    species: int = row_of("species", "Whose kin mind it most")
    victim: int = field("An id")


class Standing:
    """The player's standing with one species."""

    threat: float = share()
    trust: float = share()
    company: int = tally("Thoughts spent calmly near the player since the GameMaster last looked")
    thinkers: int = tally("All thoughts in that time")


class Flame:
    x: float = coordinate()
    y: float = coordinate()
    z: float = coordinate()
    radius: float = field(unit="m", within=(0, 1000))


class Pile:
    """Food that was carried here."""

    x: float = coordinate()
    y: float = coordinate()
    z: float = coordinate()
    mouthfuls: int = tally()


class Berry:
    """One that the player has thrown."""

    x: float = coordinate()
    y: float = coordinate()
    z: float = coordinate()
    bites: int = tally("That are left; 0 for a free row")
    rots_at: int = tick()


class Request:
    kind: int
    row: int


class Scene(NamedTuple):
    now: Table[Moment]
    actors: Table[Actor]
    stimuli: Table[Stimulus]
    standings: Table[Standing]
    fires: Table[Flame]
    piles: Table[Pile]
    berries: Table[Berry]
    patches: Table[Patch]
    blades: Table[Blade]
    routes: Table[RouteRow]
    waypoints: Table[Waypoint]
    requests: Table[Request]  # each creature's are in order, but creatures are not
    request_count: np.ndarray  # one number


@inlined
def request(scene: Scene, kind: int, row: int) -> None:
    made = scene.requests[fetch_add(scene.request_count, 0, 1)]
    made.kind, made.row = kind, row
