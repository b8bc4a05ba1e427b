"""The sky, the sun, drifting clouds and far mountains, drawn back to front behind everything."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import CullBinManager, NodePath

from brodilka.content.level.light import Weather
from brodilka.content.level.props.carving import BALL, Dice, rings, rough, skin
from brodilka.content.meshes.mesh import normals, rgb, rotation_matrix
from brodilka.core.arrays import Floats
from brodilka.view.engine import running_app
from brodilka.view.lighting import TOWARD_SUN
from brodilka.view.nodes import draw_after_opaque, never_cull, triangle_node
from brodilka.view.scenery.heavens import Heavens
from brodilka.view.shaders import load_shader

ZENITH, SUN, SUN_GLOW = "#68aeea", "#fffbe0", "#f4faf4"
CLOUD, CLOUD_SHADE, MOUNTAIN, MOUNTAIN_SHADE, SNOW = "#fffdf6", "#cfdcf2", "#86aee0", "#5f86cc", "#ffffff"
DISTANCE = 1000.0  # any will do, since the sky moves with the eye
SUN_RADIUS, GLOW_RADIUS = 0.06, 0.4  # radians
DUSK_GRADIENT = 0.7  # radians
CLOUDS = 14
CLOUD_DRIFT = 0.003  # radians a second


class Sky:
    """Above `gradient_height` degrees a plain day's sky is the window's clear colour, which costs nothing."""

    def __init__(self, parent: NodePath, gradient_height: float) -> None:
        running_app().win.set_clear_color((*rgb(ZENITH), 1))
        top = np.radians(gradient_height)
        root = parent.attach_new_node("sky")
        root.set_shader(load_shader("sky", "solid"))
        root.set_two_sided(True)
        root.set_depth_write(False)
        draw_after_opaque(root, CullBinManager.BT_unsorted, 2)  # hidden pixels are then not shaded
        never_cull(root)
        self._plain = _part(root, [_horizon(top, whole=False), *_sun(top)])
        self._turning = root.attach_new_node("turning")
        _part(self._turning, [_horizon(max(top, DUSK_GRADIENT), whole=True)])
        self._heavens = Heavens(self._turning)
        _part(root, [*_clouds(Dice(4)), *_mountains(Dice(59))])
        self.show(None)

    def show(self, weather: Weather | None) -> None:
        (self._turning if weather else self._plain).show()
        (self._plain if weather else self._turning).hide()
        if weather:
            self._heavens.show(weather)


def _part(parent: NodePath, pieces: list[Floats]) -> NodePath:
    corners = np.concatenate(pieces)
    node = triangle_node(
        {"vertex": corners[..., :3] * DISTANCE, "color": corners[..., 3:6], "air": corners[..., 6:]}
    )
    node.reparent_to(parent)
    return node


def _corners(
    triangles: Floats, color: ArrayLike, haze: ArrayLike, drift: float = 0, clear: float = 0
) -> Floats:
    """(n, 3, 9): position, colour, haze, drift, and whether it takes the clear sky's colour."""
    corners = np.empty((len(triangles), 3, 9))
    corners[..., :3], corners[..., 3:6] = triangles, color
    corners[..., 6], corners[..., 7], corners[..., 8] = haze, drift, clear
    return corners


def _blend(dark: str, bright: str, share: Floats) -> Floats:
    return rgb(dark) + (rgb(bright) - rgb(dark)) * np.clip(share, 0, 1)[..., None]


def _paleness(points: Floats, top: float) -> Floats:
    """How much haze there is in the clear sky in each direction."""
    elevation = np.arctan2(points[..., 1], np.hypot(points[..., 0], points[..., 2]))
    return np.clip(1 - elevation / top, 0, 1) ** 2


def _horizon(top: float, *, whole: bool) -> Floats:
    elevations = [-np.pi / 2, *np.linspace(0, top, 6), np.pi / 2]
    dome = skin(rings([(round(np.cos(up), 9), np.sin(up)) for up in elevations], 20))
    band = dome if whole else dome[dome[..., 1].max(axis=1) < 1]
    return _corners(band, rgb(ZENITH), _paleness(band, top), clear=1)


def _sun(top: float) -> Iterator[Floats]:
    x, y, z = TOWARD_SUN
    facing = rotation_matrix(np.degrees([np.arccos(y), np.arctan2(x, z), 0]).tolist())
    glow = skin(rings([(radius, 1) for radius in np.linspace(GLOW_RADIUS, 0, 6)], 20))
    strength = 0.75 * (1 - np.hypot(glow[..., 0], glow[..., 2]) / GLOW_RADIUS) ** 2
    is_cap = strength.max(axis=1) < 1e-9
    glow = glow[~is_cap] @ facing.T
    yield _corners(glow, _blend(ZENITH, SUN_GLOW, strength[~is_cap]), _paleness(glow, top))
    yield _corners(skin(rings(((SUN_RADIUS, 1), (0, 1)), 20)) @ facing.T, rgb(SUN), 0)


def _clouds(dice: Dice) -> Iterator[Floats]:
    puffs = [rough(BALL, 6, dice, 0.06) for _ in range(4)]
    for number in range(CLOUDS):
        elevation, size = 0.17 + 0.55 * (number / CLOUDS) ** 1.5, dice.uniform(0.035, 0.06)
        along = np.linspace(-1, 1, dice.randint(4, 6))
        cloud = np.concatenate(
            [
                puffs[dice.randint(4)] * (1.35, 0.9, 1) * (1.25 - 0.7 * abs(x)) * dice.uniform(0.8, 1.2)
                + (x * 2, 0, dice.uniform(-0.6, 0.6))
                for x in along
            ]
        )
        cloud[..., 1] = np.maximum(cloud[..., 1], 0.35 * cloud[..., 1])
        cloud = (cloud * size + (0, elevation, 1)) @ rotation_matrix((0, number * 137.5, 0)).T
        cloud = cloud[(normals(cloud) * cloud[:, 0]).sum(axis=1) < 0]
        cloud = cloud[np.argsort(-np.linalg.norm(cloud.mean(axis=1), axis=1))]
        sunny = normals(cloud) @ np.array(TOWARD_SUN) * 0.5 + normals(cloud)[:, 1] * 0.3 + 0.7
        yield _corners(cloud, _blend(CLOUD_SHADE, CLOUD, sunny)[:, None], np.exp(-9 * elevation), CLOUD_DRIFT)


def _mountains(dice: Dice) -> Iterator[Floats]:
    """Two rings of peaks. Each peak is a lit face and a shaded one, fading into the haze at their feet."""
    for peaks, tallest, haze in ((17, 0.27, 0.5), (26, 0.13, 0.36)):
        for number in dice.permutation(peaks):
            height = tallest * dice.uniform(0.45, 1)
            half, spur = height * dice.uniform(1.5, 2.1), height * dice.uniform(-0.2, 0.6)
            top = (0, height, 1)
            faces = np.array([[top, (-half, 0, 1), (spur, 0, 1)], [top, (spur, 0, 1), (half, 0, 1)]])
            turn = rotation_matrix((0, (number + dice.uniform(-0.4, 0.4)) * 360 / peaks, 0))
            sunny = np.array([-1, 1]) * (turn[:, 0] @ np.array(TOWARD_SUN)) + 0.5
            yield _corners(
                faces @ turn.T, _blend(MOUNTAIN_SHADE, MOUNTAIN, sunny)[:, None], (haze * 0.6, 1, 1)
            )
            if height > 0.19:
                caps = top + (faces - top) * np.array([[0, 0.2, 0.32], [0, 0.32, 0.17]])[..., None]
                yield _corners(caps @ turn.T, _blend(CLOUD_SHADE, SNOW, sunny)[:, None], 0.2)
