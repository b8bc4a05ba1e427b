"""Shows a level's light: the colours of the hour, the fog, and the grid of roofs and lamps."""

import math

import numpy as np
from panda3d.core import LVector3, LVector4, NodePath

from brodilka.content.level.light import Weather
from brodilka.content.meshes.mesh import rgb
from brodilka.core.arrays import Floats
from brodilka.sim.logic.lighting import Lighting
from brodilka.view.lighting import (
    DAY,
    HAZE_DISTANCE,
    Palette,
    glow_rows,
    grid_texture,
    palette_rows,
    plain_day,
)
from brodilka.view.shaders import use_light_grid

THICKEST_FOG = 9.0  # metres at which it hides half of a thing
LOWEST_SUN = 0.28  # of its direction, so that shadows stay within their map
SQUARE_ROOTS = np.sqrt(255 * np.arange(256)).round().astype(np.uint8)  # the shader squares them
FOG = (0.80, 0.83, 0.86)
DUSK = Palette(
    sun=(0.78, 0.40, 0.12), sky=(0.46, 0.44, 0.60), ground=(0.52, 0.40, 0.42), haze=(0.98, 0.66, 0.46),
    zenith=(0.30, 0.36, 0.64), far=(0.86, 0.60, 0.58),
)  # fmt: skip
NIGHT = Palette(
    sun=(0.13, 0.17, 0.27), sky=(0.17, 0.22, 0.43), ground=(0.15, 0.17, 0.33), haze=(0.09, 0.13, 0.26),
    zenith=(0.02, 0.035, 0.11), far=(0.13, 0.16, 0.25),
)  # fmt: skip


def toward_sun(weather: Weather) -> Floats:
    """It rises in the east, +X, and passes to the south. The moon is as high at midnight."""
    angle = weather.sun_angle
    return np.array([math.cos(angle), 0.82 * math.sin(angle), -0.57 * math.sin(angle)])


def palette_at(weather: Weather, sky: str | None) -> Floats:
    """The rows of a Palette."""
    height, day, night = math.sin(weather.sun_angle), np.array(DAY), np.array(NIGHT)
    if sky:
        day[3], day[4] = 0.35 * rgb(sky) + 0.65 * day[3].mean(), rgb(sky)
    night[0] *= 2 * weather.moon
    night[1:3] *= 0.75 + 0.5 * weather.moon
    shares = [np.interp(height, (-0.25, 0.04, 0.42), corner) for corner in np.eye(3)]
    colors = np.tensordot(shares, [night, np.array(DUSK), day], 1)
    colors[0] *= min(abs(height) * 9, 1) * (1 - 0.8 * weather.fog)  # the sun hands over to the moon unseen
    fog = np.multiply(FOG, colors[3].mean() / np.mean(DAY.haze)) * 0.6 + 0.4 * colors[3]
    colors[3] += (fog - colors[3]) * min(3 * weather.fog, 1)
    return colors


class Atmosphere:
    """It lights all under `top`, so that creatures stand in the same light as the scenery."""

    def __init__(self, top: NodePath) -> None:
        self._top, self._rows = top, palette_rows()
        self._grid: tuple[object, dict[str, object]] = (None, {})
        self._shown: tuple[Weather, str | None] | None = None
        self._toward = LVector3()

    def show(self, lighting: Lighting, weather: Weather, sky: str | None, glows: Floats) -> LVector3:
        """Returns the way to the sun or the moon, whichever casts the shadows."""
        if (colors := lighting.lamplight()[0]) is not self._grid[0]:
            grid = lighting.map
            texture = grid_texture(np.concatenate([colors, SQUARE_ROOTS[grid.sky][..., None]], axis=-1))
            place = {
                "grid_low": (*grid.low.tolist(), grid.side),
                "grid_scale": LVector3(*1 / (grid.shape * grid.side)),
            }
            self._grid = colors, {"light_grid": texture, **place}
        if (weather, sky) != self._shown:
            self._shown = weather, sky
            for at, color in enumerate(palette_at(weather, sky)):
                self._rows[at] = LVector4(tuple(color), 0)
            x, y, z = toward_sun(weather) * math.copysign(1, math.sin(weather.sun_angle))
            self._toward = LVector3(x, max(y, LOWEST_SUN), z).normalized()
            lamps, fog = 1 - 0.8 * weather.daylight, min(1.8 * weather.fog, 1) ** 0.7
            self._rows[len(DAY)] = LVector4(lamps, fog, 0, 0)
        use_light_grid(self._top, True)
        self._top.set_shader_inputs(
            palette=self._rows, toward_sun=self._toward, glows=glow_rows(glows), **self._grid[1]
        )
        return self._toward

    def hide(self) -> None:
        ours = self._grid[1].get("light_grid")
        if self._shown and self._top.get_shader_input("light_grid").get_texture() == ours:
            plain_day(self._top)
            use_light_grid(self._top, False)
        self._shown = None


def haze_distance(fog: float) -> float:
    return HAZE_DISTANCE * (THICKEST_FOG / HAZE_DISTANCE) ** (fog**0.6)
