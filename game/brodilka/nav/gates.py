"""Doors on the walk map. The map is baked once for all worlds, and each world says which gates bar it.

A door has three gates: its leaf when shut, when open, and on its way. A leaf that lies flat is baked as a
floor, which its gate bars while the leaf is elsewhere.
"""

from brodilka.core.compass import length
from brodilka.core.kernels import inlined, inner
from brodilka.nav.spots import STRIDE_OVER, UNITS, Gate, Grid, Spot, centre_of

WHEN_SHUT, WHEN_OPEN, MOVING = range(3)
GATES_EACH = 3

# In metres.
THINNEST_BAR = 0.1  # on each side of a leaf, so that no line of columns slips through it
FINE_SLACK = 0.09  # from the middle of a fine column to its corner
BARRED, NO_FLOOR = 100.0, 1e6
GAZE_HEIGHT = 2.0  # for a point, which has no body


@inlined
def distance_from(gate: Gate, x: float, z: float) -> float:
    """Along the ground; negative within."""
    along = abs((x - gate.x) * gate.east + (z - gate.z) * gate.north) - gate.half_length
    across = abs((z - gate.z) * gate.east - (x - gate.x) * gate.north) - gate.half_width
    return length(max(along, 0.0), max(across, 0.0)) + min(max(along, across), 0.0)


@inlined
def _stands_before(gate: Gate, floor: int, height: int) -> bool:
    head = floor / 1000 + (height / 1000 if height else GAZE_HEIGHT)
    return not gate.is_deck and gate.bottom < head and gate.top > (floor + min(STRIDE_OVER, height)) / 1000


@inner
def barred_by(grid: Grid, spot: Spot, radius: int, height: int) -> float:
    """0 where a body of this size, in millimetres, is free. Otherwise, more the nearer it is to the leaf."""
    (x, z), depth = centre_of(spot), 0.0
    margin = max(radius / 1000, THINNEST_BAR) + max(0.71 * spot.size / UNITS - FINE_SLACK, 0.0)
    for index in range(spot.first_gate, spot.end_gate):
        gate = grid.gates[index]
        if gate.bars and _stands_before(gate, spot.top, height):
            distance = distance_from(gate, x, z)
            depth = max(depth, BARRED - distance if distance < margin else 0.0)
        elif gate.bars and gate.is_deck and spot.is_deck and distance_from(gate, x, z) < 2 * FINE_SLACK:
            depth = max(depth, NO_FLOOR if gate.bottom - 0.1 < spot.y / 1000 < gate.top + 0.1 else 0.0)
    return depth


@inlined
def leads_into_a_door(grid: Grid, start: Spot, end: Spot, radius: int, height: int) -> bool:
    """One whom a door has caught may always go farther out."""
    if end.end_gate == 0:
        return False
    depth = barred_by(grid, end, radius, height)
    return depth > 0 and depth > barred_by(grid, start, radius, height)


@inner
def bars_a_jump(grid: Grid, one: Spot, other: Spot, radius: int, height: int) -> bool:
    if one.end_gate == 0 and other.end_gate == 0:
        return False
    if barred_by(grid, one, radius, height) > 0 or barred_by(grid, other, radius, height) > 0:
        return True
    (x, z), (to_x, to_z) = centre_of(one), centre_of(other)
    samples, high = int(length(to_x - x, to_z - z) / THINNEST_BAR) + 1, max(one.top, other.top)
    for first, end in ((one.first_gate, one.end_gate), (other.first_gate, other.end_gate)):
        for index in range(first, end):
            gate = grid.gates[index]
            for sample in range(samples if gate.bars and _stands_before(gate, high, height) else 0):
                share = sample / samples
                if distance_from(gate, x + (to_x - x) * share, z + (to_z - z) * share) < THINNEST_BAR:
                    return True
    return False
