"""Getting past a small obstacle by looking to each side of it, which costs far less than a search."""

from brodilka.core.compass import length
from brodilka.core.kernels import inner
from brodilka.nav.lines import trace
from brodilka.nav.passability import Build
from brodilka.nav.spots import GOOD, Grid

# In metres.
NOTICED = 3.0  # how near an obstacle is when it turns aside
STEP, STEPS = 0.4, 9  # to each side
PAST = 1.8  # that must be open beyond where the obstacle begins


@inner
def sidestep(
    grid: Grid, spot: int, x: float, z: float, east: float, north: float, free: float, build: Build
) -> tuple[bool, float, float]:
    """Whether there is a way past, and a point to walk at. Its heading, a unit vector, is open for `free`."""
    for look in range(2 * STEPS):
        aside = STEP * (look // 2 + 1) * (1 if look & 1 else -1)
        ahead = max(free - 0.2, 0.0)
        side_x, side_z = x + east * ahead + north * aside, z + north * ahead - east * aside
        verdict, beside, _, _ = trace(grid, spot, x, z, side_x, side_z, build)
        past_x, past_z = side_x + east * PAST, side_z + north * PAST
        if verdict == GOOD and trace(grid, beside, side_x, side_z, past_x, past_z, build)[0] == GOOD:
            # Far enough that it does not stop before it thinks again.
            onward = max(PAST / length(side_x - x, side_z - z), 1.0)
            return True, x + (side_x - x) * onward, z + (side_z - z) * onward
    return False, x, z
