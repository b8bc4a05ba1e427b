"""The level's surfaces, gathered into squares that are culled and rebuilt one at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from panda3d.core import CullBinManager, NodePath, Texture

from brodilka.content.level.objects import LevelObject
from brodilka.content.meshes.mesh import Mesh
from brodilka.core.arrays import Floats
from brodilka.view.nodes import draw_after_opaque, picture_texture, shown_within
from brodilka.view.scenery.detail import Detail
from brodilka.view.scenery.layers import Layer, LayerPiece, layered, look_alike
from brodilka.view.scenery.shadows import SUN_MASK
from brodilka.view.scenery.vertex_data import Corners, corners_node, corners_of
from brodilka.view.shaders import load_shader


class Chunks:
    def __init__(self, parent: NodePath, detail: Detail) -> None:
        self.root = parent.attach_new_node("chunks")
        self.root.set_shader(load_shader("land"))
        draw_after_opaque(self.root, CullBinManager.BT_front_to_back, 1)  # hidden pixels are then not shaded
        self.imported = self.root.attach_new_node("imported")
        self.imported.set_two_sided(True)
        self._detail = detail
        self._pieces: defaultdict[Layer, dict[LayerPiece, Corners]] = defaultdict(dict)
        self._pieces_of: dict[LevelObject, list[tuple[Layer, LayerPiece]]] = {}
        self._nodes: dict[Layer, NodePath] = {}
        self._bounds: dict[Layer, Floats] = {}
        self._textures: dict[int, Texture] = {}

    def change(self, removed: Iterable[LevelObject], added: dict[LevelObject, tuple[Mesh, ...]]) -> Floats:
        """Take out and put in objects' meshes. Returns the (n, 2, 3) bounds of all that changed."""
        gone: defaultdict[Layer, list[LayerPiece]] = defaultdict(list)
        come: defaultdict[Layer, list[LayerPiece]] = defaultdict(list)
        for owner in removed:
            for layer, piece in self._pieces_of.pop(owner):
                gone[layer].append(piece)
        for owner, meshes in added.items():
            self._pieces_of[owner] = placed = list(layered(owner, meshes))
            for layer, piece in placed:
                come[layer].append(piece)
        changed: list[Layer] = []
        for layer in gone | come:
            pieces = self._pieces[layer]
            drawn = [pieces.pop(piece) for piece in gone[layer]]
            if look_alike(gone[layer], come[layer]):  # a brush leaves most of a terrain as it was
                pieces.update(zip(come[layer], drawn, strict=True))
            else:
                changed.append(layer)
        fresh = [(layer, piece) for layer in changed for piece in come[layer]]
        for (layer, piece), corners in zip(fresh, corners_of(fresh), strict=True):
            self._pieces[layer][piece] = corners
        for layer in changed:
            self._rebuild(layer)
        for unused in self._textures.keys() - {layer.texture for layer in self._pieces}:
            del self._textures[unused]
        boxes = [(piece.low, piece.high) for layer in changed for piece in gone[layer] + come[layer]]
        return np.array(boxes).reshape(-1, 2, 3)

    def bounds(self) -> Floats:
        """The lowest and highest corners of everything."""
        corners = np.concatenate([*self._bounds.values()] or [np.eye(3)])
        return np.array([corners.min(axis=0), corners.max(axis=0)])

    def colliders_over(self, low: Floats, high: Floats) -> Iterator[Mesh]:
        """At least those that reach into a rectangle of x and z."""
        (west, south), (east, north) = low.tolist(), high.tolist()

        def overlaps(start: Floats, end: Floats) -> bool:
            return start[0] <= east and end[0] >= west and start[2] <= north and end[2] >= south

        for layer, bounds in self._bounds.items():
            if layer.role != "ornament" and overlaps(bounds[0], bounds[1]):
                for piece in self._pieces[layer]:
                    if piece.mesh.collides and overlaps(piece.low, piece.high):
                        yield piece.mesh

    def _rebuild(self, layer: Layer) -> None:
        if layer in self._nodes:
            self._nodes.pop(layer).remove_node()
        pieces = list(self._pieces[layer])
        if not pieces:
            del self._pieces[layer], self._bounds[layer]
            return
        lows, highs = np.array([piece.low for piece in pieces]), np.array([piece.high for piece in pieces])
        self._bounds[layer] = np.array([lows.min(axis=0), highs.max(axis=0)])
        node = corners_node(self._pieces[layer].values())
        if layer.two_sided:
            node.set_two_sided(True)
        if (pixels := pieces[0].mesh.texture) is not None and layer.texture:
            if layer.texture not in self._textures:
                self._textures[layer.texture] = picture_texture(pixels, pieces[0].mesh.sampler)
            node.set_texture(self._textures[layer.texture])
            node.set_shader(load_shader("land", "textured"))
        self._nodes[layer] = self._simpler_from_afar(node, layer)
        self._nodes[layer].reparent_to(self.imported if layer.role == "imported" else self.root)

    def _simpler_from_afar(self, node: NodePath, layer: Layer) -> NodePath:
        if layer.role in ("built", "imported"):
            return node
        coarse, (low, high) = load_shader("coarse", "solid"), self._bounds[layer]
        centre, radius = (low + high) / 2, float(max(high[0] - low[0], high[2] - low[2])) / 2
        if layer.role == "terrain":
            far = node.copy_to(NodePath())
            far.set_shader(coarse)
            return shown_within(node, centre, self._detail.fine_reach + radius, beyond=far)
        if not self._detail.fine_props:
            node.set_shader(coarse)
        if layer.role == "ornament":
            node.hide(SUN_MASK)  # or its shadow would stay when it is too far to be drawn
            return shown_within(node, centre, self._detail.ornament_reach + radius)
        if layer.role == "clutter":
            return shown_within(node, centre, self._detail.clutter_reach + radius)
        return node
