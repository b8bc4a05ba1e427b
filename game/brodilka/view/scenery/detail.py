"""What each quality setting asks of the scenery."""

from typing import NamedTuple

from brodilka.view.engine import Quality


class Detail(NamedTuple):
    shadow_texels: int  # along a side of the shadow map
    sky_gradient: float  # degrees above the horizon that it reaches
    fine_props: bool  # whether props are lit at each pixel, not at each corner
    fine_reach: float  # metres within which terrain is
    ornament_reach: float  # metres within which flowers and the like are drawn
    clutter_reach: float  # the same for rocks, bushes and other small props
    lawn_reach: float  # for plain grass
    food_reach: float  # for the tall grass that creatures eat
    tufts_across: int  # of a tile of grass


DETAILS: dict[Quality, Detail] = {
    "low": Detail(2048, 17, False, 18, 18, 48, 16, 34, 19),
    "medium": Detail(4096, 55, True, 90, 60, 150, 32, 70, 26),
    "high": Detail(4096, 55, True, 400, 120, 400, 48, 100, 32),
}
