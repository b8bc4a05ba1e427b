"""Fetches the next creature's records while a pass is busy with this one. No result depends on it.

A processor keeps only so many fetches under way, so a thinker's are asked for in three parts.
"""

from brodilka.ai.perception.sight import Sight
from brodilka.ai.records.crowd import Crowd
from brodilka.core.prefetch import hint, prefetch, prefetch_to


@hint
def fetch_facts(crowd: Crowd, row: int) -> None:
    prefetch(crowd.bodies, row)
    prefetch_to(crowd.facts, row, "berry_distance")


@hint
def fetch_memories(crowd: Crowd, row: int) -> None:
    prefetch(crowd.playheads, row)
    prefetch(crowd.avoidances, row)
    prefetch(crowd.traits, row)
    prefetch(crowd.lives, row)
    prefetch_to(crowd.memories, row, "danger")
    prefetch_to(crowd.routes, row, "held_since")


@hint
def fetch_decisions(crowd: Crowd, sight: Sight, row: int, slot: int) -> None:
    prefetch(crowd.motions, row)
    prefetch_to(sight.glances, slot, "gaps")
    prefetch(crowd.decisions, row)
    prefetch(crowd.frights, row)
    prefetch_to(crowd.orders, row, "has_order")
    prefetch_to(crowd.places, row, "place_z")


@hint
def fetch_for_playing(crowd: Crowd, row: int) -> None:
    prefetch(crowd.bodies, row)
    prefetch_to(crowd.decisions, row, "target")
