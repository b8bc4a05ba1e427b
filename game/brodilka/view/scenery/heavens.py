"""The sun, the moon and the stars of a level with a time of day."""

import math

import numpy as np
from panda3d.core import LVector3, NodePath, TransparencyAttrib

from brodilka.content.level.light import Weather
from brodilka.content.level.props.carving import rings, skin
from brodilka.core.arrays import Floats
from brodilka.view.nodes import triangle_node
from brodilka.view.scenery.atmosphere import toward_sun
from brodilka.view.shaders import load_shader

STARS = 900
DISTANCE = 1000.0  # any will do
POLE = LVector3(0, 0.57, 0.82)


class Heavens:
    """They are modelled with the sun at +Z and the moon at -Z."""

    def __init__(self, parent: NodePath) -> None:
        self._root = parent.attach_new_node("heavens")
        self._root.set_shader(load_shader("heavens", "solid"))
        self._root.set_transparency(TransparencyAttrib.M_alpha)
        self._stars = self._add(*_stars())
        self._sun = self._add(*_disc(0.06, 0.5, 0.6))
        moon, opacity = _disc(0.04, 0.22, 0.2)
        self._moon = self._add(-moon, opacity)
        self._shown: Weather | None = None

    def show(self, weather: Weather) -> None:
        if weather != self._shown:
            self._shown, clear, night = weather, max(1 - 1.6 * weather.fog, 0), 1 - weather.daylight
            self._root.look_at(tuple(toward_sun(weather)), POLE)
            high = min(max(math.sin(weather.sun_angle) / 0.4, 0), 1)
            self._sun.set_color_scale(1, 0.8 + 0.18 * high, 0.5 + 0.38 * high, clear)
            self._moon.set_color_scale(0.88, 0.93, 1, min(3 * weather.moon, 1) * (0.2 + 0.8 * night) * clear)
            self._stars.set_color_scale(0.9, 0.94, 1, night**3 * clear**2)

    def _add(self, triangles: Floats, opacity: Floats) -> NodePath:
        colors = np.ones((len(triangles), 3, 4))
        colors[..., 3] = opacity
        node = triangle_node({"vertex": triangles * DISTANCE, "color": colors})
        node.reparent_to(self._root)
        return node


def _disc(radius: float, glow: float, strength: float) -> tuple[Floats, Floats]:
    """Radii are in radians."""
    halo = skin(rings([(it, 1) for it in np.linspace(glow, 0, 7)], 20))[..., [0, 2, 1]]
    face = skin(rings(((radius, 1), (0, 1)), 20))[..., [0, 2, 1]]
    fading = strength * (1 - np.hypot(halo[..., 0], halo[..., 1]) / glow) ** 2
    return np.concatenate([halo, face]), np.concatenate([fading, np.ones((len(face), 3))])


def _stars() -> tuple[Floats, Floats]:
    dice = np.random.default_rng(7)
    places, brightness = dice.normal(size=(STARS, 3)), dice.random((STARS, 1)) ** 3
    places /= np.linalg.norm(places, axis=1, keepdims=True)
    across = np.cross(places, (0, 1, 0))
    across *= (0.0018 + 0.0012 * brightness) / np.linalg.norm(across, axis=1, keepdims=True)
    up = np.cross(places, across)
    corners = np.stack([up, 0.87 * across - up / 2, -0.87 * across - up / 2], axis=1)
    return places[:, None] + corners, (0.35 + 0.65 * brightness).repeat(3, axis=1)
