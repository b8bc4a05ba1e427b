"""What the rest of the world shows the brain in a tick, and what the brain asks of it in return."""

from typing import NamedTuple

from brodilka.ai.records.grass import Blade, Patch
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
    tick: int
    player_x: float
    player_y: float
    player_z: float
    velocity_x: float
    velocity_z: float
    facing_x: float
    facing_z: float
    lure_x: float  # where the player was a moment ago
    lure_y: float
    lure_z: float
    armed: float
    deed: int
    present: bool
    cornered: bool
    assailant: int  # the last hostile creature to attack the player
    noise_radius: float  # of the player's last attack
    noise_until: int
    lull: bool
    max_attackers: int
    attackers: int
    hesitation: int  # chase steps between one attack and the next
    fire_count: int
    request_count: int
    needs_map: bool  # somebody has come near the edge of what is baked
    pulse: float  # a cheap checksum of the tick


class Standing:
    """The player's standing with one species."""

    threat: float
    trust: float
    company: int  # thoughts spent calmly near the player since the GameMaster last looked


class Flame:
    x: float
    y: float
    z: float
    radius: float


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
