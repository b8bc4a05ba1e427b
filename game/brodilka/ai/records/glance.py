"""What one thinker found round it. `look` writes nothing else, so no thought sees another's result."""

from typing import Annotated

from brodilka.ai.records.movement import CONTACTS

RUNNERS_SEEN = 3
MOST_FOUND = 24
LEADS = 3  # of each kind: the one that it knows, the nearest, and one by chance


class Glance:
    """Each ray is a slot in this tick's batch. The most used come first, to share cache lines."""

    actor: int
    player_ray: int
    player_ways: int  # how it may notice them
    assailant: int
    runner_count: int
    stalker: int  # a hunter close by, which it sees all round
    corpse: int
    stampeder: int  # a runner of another species
    sought: int  # one bit for each kind of percept that has leads
    teller_ray: int
    deed_ray: int
    noise_ray: int
    noise_ways: int
    mate_ray: int
    carrion: int
    pack: int
    called_to: int  # whom a friend goes for
    stray: int  # of those that it drives, the one most out of place
    has_company: bool  # the player's, calmly
    turn: float  # degrees round its target to the middle of the gap between its packmates
    gaps: Annotated[list[float], CONTACTS]  # to its contacts, nearest first
    kin: int
    kin_x: float  # the sum of the offsets to them
    kin_z: float
    ground_x: float  # what a stroll keeps to
    ground_z: float
    ground_radius: float
    runners: Annotated[list[int], RUNNERS_SEEN]  # the most alarmed first
    runner_rays: Annotated[list[int], RUNNERS_SEEN]
    teller: int
    deed: int  # among the stimuli
    mate: int
    sent_by: int  # the registered goal that gave `sent_to`, or -1
    running: Annotated[list[float], 3 * RUNNERS_SEEN]  # each one's alarm, and x and z of its way
    told: float  # the teller's opinion
    deed_weight: float
    noise_x: float
    noise_y: float
    noise_z: float
    sent_to: Annotated[list[float], 3]
    herd_x: float  # of those that it drives
    herd_z: float
    herd_spread: float
    central: int  # the one nearest to their middle
    is_called_to_hunt: bool
    is_hunted: Annotated[list[int], LEADS]
    leads: Annotated[list[int], 4 * LEADS]  # hunters, prey, foes and friends
    lead_rays: Annotated[list[int], 4 * LEADS]
    lead_ways: Annotated[list[int], 4 * LEADS]
    found: Annotated[list[int], MOST_FOUND]  # by the last search, nearest first
    found_squared: Annotated[list[float], MOST_FOUND]  # the squares of their distances
