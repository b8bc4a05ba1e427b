"""Terrain brushes. Each takes a terrain and one dab of the brush, and returns the terrain after it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from msgspec.structs import replace

from brodilka.content.level.objects import MAX_TERRAIN_POINTS, Level, Solid, Terrain, Water
from brodilka.content.level.terrain import heights_at, terrain_grid, terrain_heights
from brodilka.core.arrays import Floats
from brodilka.editor.edits import START, put, thing_at
from brodilka.editor.picking import box_spans
from brodilka.editor.transforms import moved

Stroke = Literal["raise", "lower", "smooth", "flatten", "hole", "fill", "paint", "unpaint"]
HEIGHT_DECIMALS = 3
RISE_SPEED = 4.0  # metres a second at the brush's middle, at full strength
LEVELLING_RATE = 16.0  # a second, at full strength
DISC_SPACING = 0.5  # of the radius: a dab nearer than this to a like disc adds none
RAY_SAMPLES = 1024
STANDING_GAP = 0.5  # metres; an object this near the ground rises and sinks with it


@dataclass
class Brush:
    stroke: Stroke = "raise"
    radius: float = 4.0  # metres
    strength: float = 0.5  # 0..1
    color: str = "#c9b27c"


def dab(terrain: Terrain, brush: Brush, point: Floats, seconds: float, level_to: float) -> Terrain:
    """`point` is in the world, and `level_to` is the height that flattening aims for."""
    x, _, z = (round(float(value), 2) for value in point - terrain.position)
    disc = (x, z, round(brush.radius, 2))

    def near(other: tuple, reach: float) -> bool:
        return bool(np.hypot(other[0] - x, other[1] - z) < reach)

    def repeats(other: tuple) -> bool:
        return other[2] >= disc[2] and near(other, brush.radius * DISC_SPACING)

    match brush.stroke:
        case "hole":
            is_cut = any(map(repeats, terrain.holes))
            return terrain if is_cut else replace(terrain, holes=(*terrain.holes, disc))
        case "fill":
            holes = tuple(it for it in terrain.holes if not near(it, max(it[2], disc[2])))
            return replace(terrain, holes=holes)
        case "paint":
            on_top = next((it for it in reversed(terrain.paint) if repeats(it)), None)
            painted = on_top is not None and on_top[3] == brush.color
            return terrain if painted else replace(terrain, paint=(*terrain.paint, (*disc, brush.color)))
        case "unpaint":
            return replace(terrain, paint=tuple(it for it in terrain.paint if not near(it, brush.radius)))
    return _reshape(terrain, brush, (x, z), seconds, level_to - terrain.position[1])


def _reshape(
    terrain: Terrain, brush: Brush, at: tuple[float, float], seconds: float, level_to: float
) -> Terrain:
    heights = terrain_heights(terrain)
    x, z = terrain_grid(terrain, heights.shape)
    radius = max(brush.radius, spacing(terrain))  # a smaller one could fall between the points
    reach = np.minimum(np.hypot(x - at[0], z - at[1]) / radius, 1)
    weight = (1 + np.cos(reach * np.pi)) / 2 * brush.strength * seconds
    if brush.stroke in ("raise", "lower"):
        shift = weight * RISE_SPEED * (1 if brush.stroke == "raise" else -1)
    else:
        rim = np.pad(heights, 1, mode="edge")
        around = (rim[:-2, 1:-1] + rim[2:, 1:-1] + rim[1:-1, :-2] + rim[1:-1, 2:] + heights) / 5
        goal = around if brush.stroke == "smooth" else level_to
        shift = (goal - heights) * np.minimum(weight * LEVELLING_RATE, 1)
    touched = np.abs(shift) >= 10**-HEIGHT_DECIMALS / 2
    if not touched.any():
        return terrain
    # Rows that stay as they were are shared with the history.
    rows = list(terrain.heights or _rows(heights))
    for row in np.flatnonzero(touched.any(axis=1)):
        rows[row] = _rows(heights[None, row] + shift[row])[0]
    return replace(terrain, heights=tuple(rows))


def spacing(terrain: Terrain) -> float:
    """Metres between its points, along the sparser side."""
    heights = terrain.heights or terrain_heights(terrain)
    return max(terrain.size[0] / (len(heights[0]) - 1), terrain.size[1] / (len(heights) - 1))


def resampled(terrain: Terrain, factor: float) -> Terrain:
    """The same shape with `factor` times as many cells along each side."""
    heights = terrain_heights(terrain)
    shape = tuple(min(max(round((side - 1) * factor) + 1, 2), MAX_TERRAIN_POINTS) for side in heights.shape)
    return replace(terrain, heights=_rows(heights_at(terrain, *terrain_grid(terrain, shape))))


def carry_along(level: Level, before: Terrain, after: Terrain) -> Level:
    """Keep the trees, creatures and the start that stood on a terrain standing on it, once it is reshaped."""
    things = {index: thing_at(level, index) for index in range(START, len(level.objects))}
    riders = [
        index
        for index, thing in things.items()
        if not isinstance(thing, Solid | Terrain | Water) and not getattr(thing, "locked", False)
    ]
    x, y, z = (np.array([things[index].position for index in riders]) - before.position).T
    was, now = heights_at(before, x, z), heights_at(after, x, z)
    stood = (
        (np.abs(y - was) < STANDING_GAP)
        & (np.abs(x) <= before.size[0] / 2)
        & (np.abs(z) <= before.size[1] / 2)
    )
    carried = np.flatnonzero(stood & (np.abs(now - was) > 10**-HEIGHT_DECIMALS))
    return put(level, {riders[at]: moved(things[riders[at]], (0, now[at] - was[at], 0)) for at in carried})


def distance_to(terrain: Terrain, start: Floats, direction: Floats) -> float | None:
    """How far along a ray the terrain lies, as if it had no holes."""
    start = start - terrain.position
    heights, half = terrain_heights(terrain), np.divide(terrain.size, 2)
    low, high = np.insert(-half, 1, heights.min() - 0.1), np.insert(half, 1, heights.max() + 0.1)
    enter, leave = box_spans(low, high, start, direction)
    if enter > leave:
        return None
    distances = np.linspace(enter, leave, RAY_SAMPLES)
    x, y, z = (start + distances[:, None] * direction).T
    above = y - heights_at(terrain, x, z)
    for at in np.flatnonzero((above[:-1] > 0) & (above[1:] <= 0))[:1]:
        return float(np.interp(0, above[[at + 1, at]], distances[[at + 1, at]]))
    return None


def _rows(heights: Floats) -> tuple[tuple[float, ...], ...]:
    return tuple(map(tuple, (np.round(heights, HEIGHT_DECIMALS) + 0.0).tolist()))
