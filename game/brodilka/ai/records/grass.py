"""Food patches, in square metres that are eaten down and regrow."""

import math
from typing import Any

import numpy as np

from brodilka.content.level.objects import Food, Level
from brodilka.core.arrays import Floats, Vector
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.errors import BadInput
from brodilka.core.kernels import inlined
from brodilka.core.tables import Table, table, table_of

MAX_GRASS = 4_000_000  # square metres in a level
MOUTHFUL = 0.2  # of a square metre
_SAMPLES = (
    (0.1, 0.25), (0.35, -0.3), (-0.5, -0.2), (-0.3, 0.6), (0.65, 0.35),
    (-0.1, -0.8), (-0.8, 0.25), (0.75, -0.5),
)  # fmt: skip


class Patch:
    x: float
    y: float
    z: float
    radius: float
    regrow_ticks: float
    first_blade: int
    side: int  # of the square of cells that holds it


class Blade:
    """One square metre. Keeping when it will be full again makes regrowing cost nothing."""

    full_at: float


class Grass:
    def __init__(self, level: Level) -> None:
        patches: list[dict[str, Any]] = []
        cells, points, owners, total = [np.empty(0, int)], [np.empty((0, 2))], [np.empty(0, int)], 0
        for index, food in enumerate(level.objects):
            if isinstance(food, Food):
                side = 2 * math.ceil(food.radius)
                if total + side * side > MAX_GRASS:
                    raise BadInput(
                        f"{level.path}: objects[{index}].radius: more than {MAX_GRASS:,} m² of food"
                    )
                z, x = np.mgrid[:side, :side].reshape(2, -1) + 0.5 - side / 2
                grown = np.flatnonzero(np.hypot(x, z) <= food.radius + 0.25)
                cells.append(total + grown)
                points.append(np.column_stack([x, z])[grown] + food.position[::2])
                owners.append(np.full(len(grown), len(patches)))
                shape = {"radius": food.radius, "regrow_ticks": food.regrow * TICKS_PER_SECOND, "side": side}
                patches.append(dict(zip("xyz", food.position, strict=True), first_blade=total, **shape))
                total += side * side
        self.patches, self.blades = table_of(Patch, patches), table(Blade, total)
        self._cells, owner = np.concatenate(cells), np.concatenate(owners)
        self.points: Floats = np.concatenate(points)  # (n, 2): x and z of each cell
        self.patch_height: Floats = self.patches["y"][owner]
        self._regrow_ticks = self.patches["regrow_ticks"][owner]

    def amount(self, tick: int) -> Floats:
        """0..1 for each of `points`."""
        return np.clip(1 - (self.blades["full_at"][self._cells] - tick) / self._regrow_ticks, 0, 1)

    def fertilise(self, point: Vector, radius: float, tick: int) -> None:
        """Whatever grows within a radius of a point is full again."""
        is_near = (np.hypot(*(self.points - point[::2]).T) <= radius) & (
            np.abs(self.patch_height - point[1]) < 3
        )
        cells = self._cells[is_near]
        self.blades["full_at"][cells] = np.minimum(self.blades["full_at"][cells], tick)


@inlined
def blade_at(patch: Patch, x: float, y: float, z: float) -> int:
    """The cell under a point, or -1 off the patch."""
    east, north = x - patch.x, z - patch.z
    if east * east + north * north >= patch.radius * patch.radius or abs(y - patch.y) > 1 + patch.radius / 2:
        return -1
    return (
        patch.first_blade
        + math.floor(north + patch.side / 2) * patch.side
        + math.floor(east + patch.side / 2)
    )


@inlined
def grass_at(patch: Patch, blades: Table[Blade], x: float, y: float, z: float, tick: int) -> float:
    cell = blade_at(patch, x, y, z)
    return 0.0 if cell < 0 else min(1 - (blades[cell].full_at - tick) / patch.regrow_ticks, 1.0)


@inlined
def take_mouthful(patch: Patch, blades: Table[Blade], x: float, y: float, z: float, tick: int) -> bool:
    if grass_at(patch, blades, x, y, z, tick) < MOUTHFUL:
        return False
    blade = blades[blade_at(patch, x, y, z)]
    blade.full_at = max(blade.full_at, float(tick)) + MOUTHFUL * patch.regrow_ticks
    return True


@inlined
def lushness(patch: Patch, blades: Table[Blade], tick: int) -> float:
    """0..1, from a few points spread over it."""
    total = 0.0
    for east, north in _SAMPLES:
        total += grass_at(
            patch, blades, patch.x + east * patch.radius, patch.y, patch.z + north * patch.radius, tick
        )
    return total / len(_SAMPLES)
