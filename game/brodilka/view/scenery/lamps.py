"""A lamp: its post, its lantern and the halo round it."""

import numpy as np
from panda3d.core import ColorBlendAttrib, NodePath

from brodilka.content.level.objects import Lamp
from brodilka.content.level.props.carving import rings, skin, turned
from brodilka.content.meshes.mesh import painted, rgb
from brodilka.view.nodes import mesh_node, triangle_node
from brodilka.view.shaders import load_shader

IRON, COLD_GLASS = "#3c4350", "#8d9aa6"
GLASS = ((0.09, -0.16), (0.16, 0.14))
HALO = 1.1  # metres


class LampModel:
    """Nothing of it collides."""

    def __init__(self, parent: NodePath, lamp: Lamp) -> None:
        self.node = parent.attach_new_node("lamp")
        self.node.set_pos(*np.add(lamp.position, (0, lamp.height, 0)))
        self._flame, self._cold = self.node.attach_new_node("flame"), self.node.attach_new_node("cold")
        if lamp.kind == "unseen":
            return
        iron = [((0.23, 0.14), (0.06, 0.28), (0.03, 0.36)), ((0.04, -0.24), (0.12, -0.16))]
        if lamp.kind == "post" and (foot := -lamp.height) < -0.6:
            iron.append(((0.15, foot - 0.2), (0.13, foot + 0.2), (0.055, foot + 0.32), (0.04, -0.2)))
        mesh_node([painted(turned(part, 6), IRON, solid=True) for part in iron]).reparent_to(self.node)
        glass, color = turned(GLASS, 6), rgb(lamp.color)
        mesh_node([painted(glass, COLD_GLASS, solid=True)]).reparent_to(self._cold)
        pale = 0.62 + 1.8 * glass[..., 1:2]
        self._shine(glass, color + (1 - color) * pale, np.ones_like(pale))
        disc = skin(rings([(radius, 0) for radius in np.linspace(HALO, 0, 6)], 14))[..., [0, 2, 1]]
        strength = 0.55 * (1 - np.linalg.norm(disc, axis=-1, keepdims=True) / HALO).clip(0) ** 2.5
        halo = self._shine(disc, color * strength, 0 * disc[..., :1])
        halo.set_billboard_point_eye()
        halo.set_two_sided(True)
        halo.set_depth_write(False)
        halo.set_bin("transparent", 0)
        halo.set_attrib(
            ColorBlendAttrib.make(ColorBlendAttrib.M_add, ColorBlendAttrib.O_one, ColorBlendAttrib.O_one)
        )

    def draw(self, is_burning: bool) -> None:
        (self._flame if is_burning else self._cold).show()
        (self._cold if is_burning else self._flame).hide()

    def _shine(self, triangles: np.ndarray, colors: np.ndarray, opacity: np.ndarray) -> NodePath:
        node = triangle_node({"vertex": triangles, "color": np.concatenate([colors, opacity], axis=-1)})
        node.set_shader(load_shader("glow", "solid"))
        node.reparent_to(self._flame)
        return node
