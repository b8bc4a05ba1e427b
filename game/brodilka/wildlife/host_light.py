"""Lights our models as the host's lights and fog would."""

import math

import numpy as np
from panda3d.core import AmbientLight, DirectionalLight, LightAttrib, LVector3, LVector4, NodePath
from ursina import scene

from brodilka.view.lighting import DAY, TOWARD_SUN, Palette, palette_rows

NO_HAZE = 1e6  # metres
LOWEST_SUN = 0.3  # its upward part; shadows would be endless under a lower one
DAYLIGHT = 0.4  # an ambient light this bright is taken for full day


def match_light(root: NodePath) -> None:
    """With no lights, Ursina shows everything at its brightest, so then it is day."""
    attribute = root.get_parent().get_attrib(LightAttrib)
    lights = [node for node in (attribute.on_lights if attribute else ()) if not node.is_empty()]  # type: ignore[attr-defined]
    ambients = [tuple(it.node().color.xyz) for it in lights if isinstance(it.node(), AmbientLight)]
    ambient = np.minimum(np.sum(ambients, axis=0) / DAYLIGHT, 1) if ambients else np.ones(3)
    sunlight, toward = ambient, TOWARD_SUN
    if sun := next((it for it in lights if isinstance(it.node(), DirectionalLight)), None):
        toward = -root.get_relative_vector(sun, sun.node().direction).normalized()
        toward = LVector3(toward.x + 1e-3, max(toward.y, LOWEST_SUN), toward.z).normalized()
        sunlight = np.array(tuple(sun.node().color.xyz))

    rows, fog = palette_rows(), scene.fog_color
    colors = {
        "sun": sunlight * DAY.sun,
        "sky": ambient * DAY.sky,
        "ground": ambient * DAY.ground,
        "haze": fog,
    }
    for name, color in colors.items():
        rows[Palette._fields.index(name)] = LVector4(color[0], color[1], color[2], 0)
    root.set_shader_inputs(
        toward_sun=toward, palette=rows, haze_distance=_half_hidden_at() if fog[3] else NO_HAZE
    )


def _half_hidden_at() -> float:
    """Ursina's fog has a density, or a start and an end."""
    if isinstance(density := scene.fog_density, tuple):
        return max(sum(density) / 2, 0.1)
    return math.log(2) / density if density > 0 else NO_HAZE
