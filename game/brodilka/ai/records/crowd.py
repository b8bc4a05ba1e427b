"""All that is known about each creature, one table row each. Metres, seconds, degrees and ticks."""

from typing import Annotated, NamedTuple

import numpy as np

from brodilka.ai.species.facts import Facts
from brodilka.core.tables import Table

NOBODY, PLAYER, FLAMES = -1, -2, -3  # where a creature's row could stand
NEVER = 2**31 - 1  # a tick
LONG_AGO = -(2**30)
ALL_OPEN = 0xFF  # Body.openings on ground with no wall or ledge beside it
CONTACTS = 6  # neighbours that a creature keeps apart from
CANDIDATES = 5  # points that it weighs before a walk


class Body:
    """What every tick touches, most used first, so that a big crowd stays in the processor's cache."""

    x: float
    y: float
    z: float
    radius: float
    alarm: float  # what kin catch from it: 1 at first hand, 0 unless it runs in alarm
    state_ends: int
    species: int
    alive: bool
    solid: bool  # others keep apart from it
    hunting: bool
    airborne: bool
    busy: bool  # in pain, attacking, dying or rising
    assaulting: bool  # holds one of the GameMaster's turns to attack the player
    is_pushed: bool  # by a neighbour, the player, a blow or a fire
    near_fire: bool
    by_the_player: bool
    pace: float  # the speed that it wants; 0 to stand
    heading: float
    course: float  # the heading that it turns to
    velocity_x: float
    velocity_z: float
    way_x: float  # the point that it walks straight at
    way_z: float
    halt: float  # it stops this far from that point
    stride: float  # walked so far
    centre_x: float  # of the spot that it is on, or is hopping to
    centre_z: float
    floor_y: float
    slope_x: float
    slope_z: float
    openings: int  # bits 0-3: sides that it may walk out of; bits 4-7: corners
    contact_count: int
    contacts: Annotated[list[int], CONTACTS]
    shove_x: float
    shove_z: float
    compass: bool
    gone: bool
    state: int
    next_state: int
    state_began: int
    hop_tick: int
    hop_ticks: int
    hop_x: float  # where the hop began
    hop_y: float
    hop_z: float


class Nature:
    """Its traits, with species, parts, variation and the spawn's pins all applied."""

    max_jump: float
    max_drop: float
    height: float
    radius: float
    cowardice: float
    aggression: float
    sixth_sense: float
    armour: float
    predator: float
    view_distance: float
    kin_distance: float
    health: float
    walk_speed: float
    run_speed: float
    view_angle: float
    memory: float
    habituation: float
    hearing: float
    bite: float
    size: float
    home_x: float
    home_z: float
    home_radius: float
    parts: Annotated[list[int], 3]
    roams_anywhere: bool
    ambush: bool


class Mind:
    dice: int
    activity: int
    activity_began: int
    rest_until: int
    wait_until: int  # held up on its way, it queues until then
    levels: Annotated[list[float], 5]  # of its emotions, before those of higher priority damp them
    health: float
    alarm: float
    attention: float  # the heading that its head turns to
    target: int
    foe: int
    foe_until: int
    patch: int  # the nearest food
    baffled_at: int
    stalls: int  # thoughts in a row without progress
    misses: int  # draws in a row without a good candidate
    notices_player: bool
    sees_player: bool
    has_goal: bool
    is_routed: bool  # follows a path, not a straight line
    has_order: bool
    goal_x: float
    goal_y: float
    goal_z: float
    way_left: float  # the nearest that it has come to the point that it walks at
    pace: float  # of its activity
    held_x: float  # where it has been trying to get away from, and since when
    held_z: float
    held_since: int
    jams: int  # since it last made headway, with nobody in its way
    causes: Annotated[list[int], 5]  # the reason that last raised each emotion
    reaction: int
    hurt_at: int
    cornered_at: int
    provoked: bool  # the player struck first
    just_fired: bool
    is_hidden: bool
    known_x: float  # where it last knew the player to be
    known_y: float
    known_z: float
    lure_x: float  # as known_x, rounded in time so that chasers share a search
    lure_y: float
    lure_z: float
    danger_x: float
    danger_y: float
    danger_z: float
    danger: int  # whom it would run from
    order_x: float
    order_y: float
    order_z: float
    order_until: int  # then it gives up: the map knows nothing of fires, or of who stands in a door
    order_crowd: float  # how far from that point those sent with it may end up
    # Why it last took fright: from whom, and what the first to run in that chain had seen.
    caught_from: int  # the last kin that it saw running
    stirred_by: int
    stirred_at: int
    first_runner: int
    first_cause: int
    first_deed: int
    first_distance: float
    drawn_at: int  # when, and from where, it last drew candidates
    drawn_x: float
    drawn_y: float
    drawn_z: float


class Candidate:
    x: float
    y: float
    z: float
    rank: float
    verdict: int


class Crowd(NamedTuple):
    bodies: Table[Body]
    minds: Table[Mind]
    traits: Table[Nature]
    facts: Table[Facts]
    fact_values: np.ndarray  # the same memory as facts, flat
    candidates: Table[Candidate]  # CANDIDATES rows a creature
