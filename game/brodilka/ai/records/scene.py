"""What the rest of the world shows the brain in a tick, and what the brain asks of it in return."""

from typing import NamedTuple

from brodilka.ai.records.fields import LONG_AGO, coordinate, row_of, share, somebody, tally
from brodilka.ai.records.grass import Blade, Patch
from brodilka.core.fields import field
from brodilka.core.kernels import inlined
from brodilka.core.tables import Table

# What the player may be seen to do, and then the other ways to learn of them.
DEEDS = (
    "saw the player stand", "saw the player walk", "saw the player run", "saw the player swing",
    "saw the player throw flame", "was hit by the player", "sensed the player", "heard the player",
    "remembered the player",
)  # fmt: skip
STANDING, WALKING, RUNNING, SWINGING, FLAMING, HITTING, SENSED, HEARD, REMEMBERED = range(len(DEEDS))

# Requests from 0 up are the actions of state rows.
WANTS_PATH, WANTS_COVER, HAS_ARRIVED, IS_LOST = -1, -2, -3, -4


class Moment:
    tick: int = field(within=(0, -LONG_AGO))
    player_x: float = coordinate()
    player_y: float = field(unit="m")
    player_z: float = coordinate()
    velocity_x: float = field(unit="m/s")
    velocity_z: float = field(unit="m/s")
    facing_x: float = field(within=(-1, 1))
    facing_z: float = field(within=(-1, 1))
    shared_goal_x: float = coordinate("Where the player was a moment ago")
    shared_goal_y: float = field(unit="m")
    shared_goal_z: float = coordinate()
    armed: float = share()
    deed: int = row_of("deeds")
    present: bool = field()
    cornered: bool = field()
    assailant: int = somebody("The last hostile creature to attack the player")
    noise_radius: float = field("Of the player's last attack", "m")
    noise_until: int = field(unit="tick")
    lull: bool = field()
    max_attackers: int = tally()
    attackers: int = tally()
    hesitation: int = tally("Chase steps between one attack and the next")
    fire_count: int = row_of("fire counts")
    request_count: int = field(saved=False)
    needs_map: bool = field("Somebody has come near the edge of what is baked", saved=False)
    checksum: float = field("Of the tick, for replays")


class Standing:
    """The player's standing with one species."""

    threat: float = share()
    trust: float = share()
    company: int = tally("Thoughts spent calmly near the player since the GameMaster last looked")


class Flame:
    x: float = coordinate()
    y: float = coordinate()
    z: float = coordinate()
    radius: float = field(unit="m", within=(0, 1000))


class Request:
    kind: int
    row: int


class Scene(NamedTuple):
    now: Table[Moment]
    standings: Table[Standing]
    fires: Table[Flame]
    patches: Table[Patch]
    blades: Table[Blade]
    requests: Table[Request]


@inlined
def request(scene: Scene, kind: int, row: int) -> None:
    now = scene.now[0]
    scene.requests[now.request_count].kind = kind
    scene.requests[now.request_count].row = row
    now.request_count += 1
