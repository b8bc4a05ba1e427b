"""What the passes of `ai.movement` keep about a creature."""

from typing import Annotated

from brodilka.ai.records.fields import FARTHEST, LONG_AGO, coordinate, row_of, tally, tick
from brodilka.core.fields import field
from brodilka.nav.ways import NO_SQUARE

CONTACTS = 6  # neighbours that a creature keeps apart from
CANDIDATES = 5  # points that it weighs before a walk


class Locomotion:
    """Every tick touches it, so it is kept to two lines of the processor's cache."""

    pace: float = field("The speed that it wants; 0 to stand", "m/s", within=(0, 8))
    course: float = field("The heading that it turns to", "°")
    airborne: bool = field()
    compass: bool = field("It moves on eight headings", saved=False)
    by_an_edge: bool = field("Beside a wall or a brink", saved=False)
    in_the_open: bool = field("It may step to any open column next to its own", saved=False)
    is_squeezing: bool = field("Held up, it may brush that edge")
    is_led: bool = field("It walks at a point of a path")
    will_jump: bool = field("From that point")
    layer: int = field("Of the walk map, by its width", within=(0, 2), saved=False)
    band: int = field("Of the map's heights", saved=False)
    way_x: float = coordinate("The point that it walks straight at")
    way_z: float = coordinate()
    halt: float = field("It stops this far from that point", "m")
    stride: float = field("Walked so far", "m")
    centre_x: float = coordinate("Of the spot that it is on, or is hopping to")
    centre_z: float = coordinate()
    floor_y: float = coordinate()
    slope_x: float = field(saved=False)
    slope_z: float = field(saved=False)
    half_side: float = field(unit="m", saved=False)
    edge_x: float = field("From the centre to the nearest wall or brink", "m", saved=False)
    edge_z: float = field(unit="m", saved=False)


class Jump:
    hop_tick: int = tally(most=1000)
    hop_ticks: int = tally(most=1000)
    hop_x: float = coordinate("Where the hop began")
    hop_y: float = coordinate()
    hop_z: float = coordinate()
    landing_x: float = coordinate("Where it will jump to")
    landing_y: float = coordinate()
    landing_z: float = coordinate()


class Avoidance:
    is_pushed: bool = field("By a neighbour, the player, a blow or a fire")
    near_fire: bool = field()
    by_the_player: bool = field()
    contact_count: int = tally(most=CONTACTS)
    contacts: Annotated[list[int], CONTACTS] = row_of("creatures", "Nearest first")
    shove_x: float = field(unit="m/s", within=(-100, 100))
    shove_z: float = field(unit="m/s", within=(-100, 100))


class Route:
    goal_x: float = coordinate()
    goal_y: float = coordinate()
    goal_z: float = coordinate()
    has_goal: bool = field("It has picked a point of its own")
    is_routed: bool = field("It follows a path, not a straight line")
    is_committed: bool = field("Its path may go down a drop that it cannot climb")
    is_hidden: bool = field()
    is_outdated: bool = field("A door has changed since it asked for its path")
    goes_far: bool = field("A short search found no way, so it has the whole path searched")
    has_leg: bool = field("It goes to a point nearby first, past what is in the way of a far goal")
    origin_x: float = coordinate(
        "The middle of the square that it set out from, with those that share its search"
    )
    origin_z: float = coordinate()
    origin_half: float = field("Half that square's side", "m", NO_SQUARE, (NO_SQUARE, FARTHEST))
    stalls: int = tally("Thoughts in a row without progress")
    misses: int = tally("Draws in a row without a good candidate")
    jams: int = tally("Since it last made headway, with nobody in its way")
    rest_until: int = tick()
    wait_until: int = tick("Held up on its way, it queues until then")
    baffled_at: int = tick("When a goal last proved unreachable", LONG_AGO)
    baffled_in: int = row_of("activities", "What it was then doing")
    cornered_at: int = tick(default=LONG_AGO)
    speed: float = field("Of its activity", "m/s", within=(0, 8))
    way_left: float = field("The nearest that it has come to the point that it walks at", "m")
    held_x: float = coordinate("Where it has been trying to get away from")
    held_z: float = coordinate()
    held_since: int = tick()
    drawn_at: int = tick("When it last drew candidates", LONG_AGO)
    drawn_x: float = coordinate("And from where")
    drawn_y: float = coordinate()
    drawn_z: float = coordinate()
    leg_x: float = coordinate()
    leg_y: float = coordinate()
    leg_z: float = coordinate()


class Order:
    has_order: bool = field()
    order_until: int = tick("Then it gives up: the map knows nothing of who stands in a door")
    order_x: float = coordinate()
    order_y: float = coordinate()
    order_z: float = coordinate()
    order_crowd: float = field("How far from that point those sent with it may end up", "m")


class Candidate:
    x: float = coordinate()
    y: float = coordinate()
    z: float = coordinate()
    rank: float = field()
    verdict: int = row_of("verdicts")
