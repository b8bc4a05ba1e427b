"""The spot of the walk map that a creature stands on."""

from brodilka.ai.records.movement import Locomotion
from brodilka.core.kernels import inlined
from brodilka.nav.spots import Grid, column_of, spot_near


@inlined
def spot_under(grid: Grid, motion: Locomotion) -> int:
    column_x, column_z = column_of(grid, motion.centre_x, motion.centre_z)
    return spot_near(grid, column_x, column_z, motion.floor_y)
