"""Thins a tick's events to those worth showing or sounding."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import nsmallest

from brodilka.sim.events import Event


def nearest_of_each_kind(events: Iterable[Event], point: Sequence[float], most: int) -> list[Event]:
    """Kind by kind, so that a thousand cries never crowd out one blow."""
    kinds = defaultdict(list)
    for event in events:
        kinds[event.kind].append(event)
    return [
        event
        for alike in kinds.values()
        for event in nsmallest(most, alike, key=lambda event: math.dist(event.position, point))
    ]
