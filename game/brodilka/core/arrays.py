"""The types of arrays and points, and following a crowd that grows."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
Vector = tuple[float, float, float]


def resized(rows: np.ndarray, count: int, fill: float = 0) -> np.ndarray:
    """The first `count` rows, with more added if there are too few."""
    if count <= len(rows):
        return rows[:count]
    return np.concatenate([rows, np.full((count - len(rows), *rows.shape[1:]), fill, rows.dtype)])
