"""Whom a walker may bump into before its next thought."""

from brodilka.ai.perception.cells import index_of, member, strip_round
from brodilka.ai.perception.census import Neighbourhood
from brodilka.ai.perception.nearest import keep_nearest
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.glance import Glance
from brodilka.core.clock import THINK
from brodilka.core.compass import length
from brodilka.core.kernels import inlined
from brodilka.nav.spots import REACH

BRUSHED_ASIDE = 0.55  # of its own radius; anyone smaller must get out of its way
CONTACT_GAP = 0.1  # metres between bodies that count as touching
LOOK_AHEAD = 1.3 * THINK  # seconds


@inlined
def find_contacts(crowd: Crowd, hood: Neighbourhood, row: int, glance: Glance) -> None:
    """After steering: those it would touch before its next thought, if all kept going as they are."""
    body, life, route, motion = crowd.bodies[row], crowd.lives[row], crowd.routes[row], crowd.motions[row]
    avoidance, cells = crowd.avoidances[row], hood.everyone
    pace = route.speed if route.is_routed else motion.pace
    way_x, way_z = motion.way_x - body.x, motion.way_z - body.z
    scale = pace / max(length(way_x, way_z), 1e-6)
    # In a crush, or about to turn onto a path, it may step any way.
    may_swerve = route.is_routed or route.stalls > 0 or avoidance.by_the_player
    near = body.radius + (CONTACT_GAP + LOOK_AHEAD * pace if may_swerve else CONTACT_GAP * (pace > 0))
    extent = min(
        max(near, body.radius + CONTACT_GAP * (pace > 0) + LOOK_AHEAD * pace) + hood.widest[0], REACH
    )
    count = 0
    for strip in range(index_of(cells, body.z - extent), index_of(cells, body.z + extent) + 1):
        first, end = strip_round(cells, strip, body.x, extent, life.dice)
        for index in range(first, end):
            seen = member(cells, index)
            if seen == row:
                continue
            other = hood.sightings[seen]
            east, north = other.x - body.x, other.z - body.z
            closing_x, closing_z = way_x * scale - other.velocity_x, way_z * scale - other.velocity_z
            time = (east * closing_x + north * closing_z) / (
                closing_x * closing_x + closing_z * closing_z + 1e-9
            )
            time = 0.0 if may_swerve else min(max(time, 0.0), LOOK_AHEAD)
            miss_x, miss_z, minded = east - closing_x * time, north - closing_z * time, near + other.radius
            would_touch = miss_x * miss_x + miss_z * miss_z < minded * minded
            is_level = abs(other.y - body.y) < crowd.traits[row].height + 0.3
            if would_touch & is_level & (other.radius > BRUSHED_ASIDE * body.radius):
                gap = length(east, north) - other.radius
                count = keep_nearest(avoidance.contacts, glance.gaps, count, seen, gap)
    avoidance.contact_count = count
