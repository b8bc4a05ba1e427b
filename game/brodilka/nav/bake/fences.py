"""Rails, pickets and kerbs, which one ray would slip past, are found by a comb of rays along the link."""

import numpy as np

from brodilka.core.arrays import Floats
from brodilka.nav.bake.spots import MIN_HEADROOM
from brodilka.nav.spots import OPEN_SKY, SIDES
from brodilka.physics.rays import Rays

# In metres.
HEIGHTS = np.concatenate([np.arange(1, 7) * 0.07, 0.42 + np.arange(1, 14) * 0.1])
ASIDE = np.resize([-0.12, 0.04, -0.04, 0.12], len(HEIGHTS))
HIGHEST_KERB = 0.3


def comb(rays: Rays, starts: Floats, ends: Floats, side: int) -> tuple[Floats, Floats]:
    """For each link, the height of a kerb across it, and of the gap above that; no gap for a fence."""
    step_x, step_z = SIDES[side]
    teeth = np.column_stack([ASIDE * step_z, HEIGHTS, ASIDE * step_x])
    level = np.maximum(starts[:, 1], ends[:, 1])
    starts, ends = (np.column_stack([end[:, 0], level, end[:, 2]])[:, None] + teeth for end in (starts, ends))
    hit = rays.cast(starts.reshape(-1, 3), ends.reshape(-1, 3)).reshape(-1, len(HEIGHTS)) < 1
    is_low = HEIGHTS <= HIGHEST_KERB
    kerb = np.where(hit & is_low, HEIGHTS, 0).max(axis=1)
    gap = np.where(hit & ~is_low, HEIGHTS - 0.05 - kerb[:, None], OPEN_SKY).min(axis=1)
    return kerb, np.where(gap < MIN_HEADROOM, 0, gap)
