"""The brush that sows grass and props over whatever ground is under it, and clears them."""

import math
from dataclasses import dataclass, field
from typing import cast

import numpy as np

from brodilka.content.level.objects import Food, Level, LevelObject, Prop, PropKind
from brodilka.content.meshes.mesh import rounded
from brodilka.core.arrays import Floats
from brodilka.editor.edits import add, remove
from brodilka.editor.picking import DOWN, Shapes

GRASS = "grass"  # a patch of food, beside the kinds of prop
TRIES_A_DAB = 12
PROP_VARIANTS = 6  # few, so that the props share their meshes
STEEPEST_GROUND = 0.75  # the least upward part of the ground's normal


@dataclass
class Scatter:
    kinds: list[str] = field(default_factory=lambda: ["tree", "bush"])
    radius: float = 6.0  # metres
    spacing: float = 3.0  # metres between two of the kinds being sown
    variety: float = 0.3  # sizes differ by up to this share


def sow(level: Level, shapes: Shapes, scatter: Scatter, centre: Floats, rng: np.random.Generator) -> Level:
    """Add what fits under the brush, so that holding it still fills the circle and then stops."""
    taken = [level.objects[index].position for index in _sown(shapes, scatter, centre, scatter.spacing)]
    things: list[LevelObject] = []
    for _ in range(TRIES_A_DAB if scatter.kinds else 0):
        angle, reach = rng.uniform(0, 2 * np.pi), scatter.radius * np.sqrt(rng.random())
        above = centre + np.array([np.sin(angle) * reach, scatter.radius, np.cos(angle) * reach])
        if any(np.hypot(above[0] - x, above[2] - z) < scatter.spacing for x, _, z in taken):
            continue
        hit = shapes.surface(above, DOWN)
        if hit and hit.normal[1] >= STEEPEST_GROUND and not shapes.under_water(hit.point):
            taken.append(rounded(np.round(hit.point, 2)))
            things.append(_seedling(scatter, taken[-1], rng))
    return add(level, things)[0] if things else level


def clear(level: Level, shapes: Shapes, scatter: Scatter, centre: Floats) -> Level:
    """Remove the chosen kinds from under the brush."""
    return remove(level, filter(shapes.can_pick, _sown(shapes, scatter, centre, 0)))


def _sown(shapes: Shapes, scatter: Scatter, centre: Floats, margin: float) -> list[int]:
    reach = scatter.radius + margin
    near = {index: shapes[index].thing for index in shapes.near(centre, reach)}
    return [
        index
        for index, thing in near.items()
        if (thing.kind if isinstance(thing, Prop) else isinstance(thing, Food) and GRASS) in scatter.kinds
        and math.hypot(thing.position[0] - centre[0], thing.position[2] - centre[2]) <= reach
    ]


def _seedling(
    scatter: Scatter, position: tuple[float, float, float], rng: np.random.Generator
) -> LevelObject:
    kind = scatter.kinds[rng.integers(len(scatter.kinds))]
    size = round(1 + rng.uniform(-scatter.variety, scatter.variety), 2)
    if kind == GRASS:
        return Food(position=position, radius=round(max(scatter.spacing * size * 0.6, 0.5), 2))
    heading, seed = int(rng.integers(360)), int(rng.integers(PROP_VARIANTS))
    return Prop(position=position, kind=cast(PropKind, kind), heading=heading, scale=size, seed=seed)
