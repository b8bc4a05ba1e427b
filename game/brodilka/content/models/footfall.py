"""Measures how far, and which way, a walking clip means to carry its creature."""

import numpy as np

from brodilka.core.arrays import Floats

SOLE = 0.04  # of its height; a point this near to the ground may be standing on it
LEAST = 0.1  # of its height; anything shorter is a wobble
AGREEMENT = 0.7  # among the feet on the ground, for their way to be believed


def in_place(frames: Floats) -> Floats:
    """A clip that travels, made to end where it began. `frames` is (frames, points, 3), at a height of 1."""
    drift = (frames[-1] - frames[0]).mean(axis=0) * (1, 0, 1)
    if np.linalg.norm(drift) < LEAST:
        return frames
    return frames - np.linspace(0, 1, len(frames))[:, None, None] * drift


def travel(frames: Floats) -> Floats | None:
    """Along X and Z, in one playing: that of the whole body, or else of the body over its planted feet."""
    drift = (frames[-1] - frames[0]).mean(axis=0)[::2]
    if np.linalg.norm(drift) >= LEAST:
        return drift
    heights = (frames[1:, :, 1] + frames[:-1, :, 1]) / 2
    planted = heights <= np.minimum(heights.min(axis=0) + SOLE / 2, heights.min(initial=np.inf) + SOLE)
    slides = -np.diff(frames[..., ::2], axis=0)[planted] * (len(frames) - 1)
    speeds, net = np.linalg.norm(slides, axis=1), slides.sum(axis=0)
    if np.linalg.norm(net) <= max(AGREEMENT * speeds.sum(), LEAST * len(speeds)):
        return None
    way = net / np.linalg.norm(net)
    return way * np.median(slides @ way)


def stride(frames: Floats) -> float:
    """Of a creature that faces +Z, or 0. Feet that swing without lifting cover their swing twice."""
    if (found := travel(frames)) is not None and np.linalg.norm(found) >= LEAST:
        return float(np.linalg.norm(found))
    lowest = frames[..., 1].min(axis=0)
    swing = 2 * np.quantile(np.ptp(frames[:, lowest <= lowest.min() + SOLE, 2], axis=0), 0.75)
    return float(swing) if swing >= LEAST else 0.0
