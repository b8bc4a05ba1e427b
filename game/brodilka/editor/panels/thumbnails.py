"""Small pictures of the palette's things, drawn by the game's own models, one a frame."""

from collections.abc import Hashable, Sequence

import numpy as np
from imgui_bundle import imgui
from panda3d.core import NodePath, OrthographicLens, Texture

from brodilka.content.kit import Kit
from brodilka.content.level.geometry import object_meshes
from brodilka.content.level.objects import (
    Beacon,
    Door,
    Item,
    Lamp,
    LevelObject,
    Lever,
    MeshFile,
    Pickup,
    Plate,
    Spawn,
)
from brodilka.content.meshes.mesh import Mesh, Sampler, rgb, rotation_matrix
from brodilka.core.arrays import Floats
from brodilka.editor.picking import CORNERS, Shape
from brodilka.view.creatures import Showcase
from brodilka.view.engine import running_app
from brodilka.view.lighting import light
from brodilka.view.nodes import mesh_node, picture_texture
from brodilka.view.panels.host import Panels
from brodilka.view.scenery.lamps import LampModel
from brodilka.view.scenery.markers import BeaconMarker, pickup_marker
from brodilka.view.scenery.mechanisms import mechanism_of

SIZE = (144, 96)  # pixels; they are shown at half of this
BACKGROUND = "#39444c"
ANGLES = (24, 35, 0)
MARGIN = 1.12
MOST_OBJECTS = 300  # of a prefab


class Thumbnails:
    def __init__(self, panels: Panels) -> None:
        self._panels, self._root, self._film = panels, NodePath("thumbnails"), Texture("thumbnail")
        light(self._root)
        self._root.set_shader_input("seconds", 0.0)
        self._buffer = running_app().win.make_texture_buffer("thumbnails", *SIZE, self._film, True)
        self._buffer.set_clear_color((*rgb(BACKGROUND), 1))
        self._buffer.set_active(False)
        self._lens = OrthographicLens()
        self._eye = running_app().make_camera(self._buffer, lens=self._lens)
        self._eye.reparent_to(self._root)
        self._pictures: dict[Hashable, imgui.ImTextureRef | None] = {}
        self._sitting: tuple[Hashable, NodePath] | None = None

    @property
    def behind(self) -> bool:
        return self._sitting is not None

    def collect(self) -> None:
        """Call it at the start of each frame."""
        if self._sitting:
            (key, stage), self._sitting = self._sitting, None
            if self._film.has_ram_image():  # a window that is minimised may have drawn nothing
                pixels = np.frombuffer(self._film.get_ram_image_as("RGBA").get_data(), np.uint8)
                texture = picture_texture(pixels.reshape(self._film.y_size, -1, 4), Sampler("clamp", "clamp"))
                self._pictures[key] = self._panels.picture(texture)
            self._buffer.set_active(False)
            stage.remove_node()

    def picture(self, key: Hashable, things: Sequence[LevelObject], kit: Kit) -> imgui.ImTextureRef | None:
        """None until it is drawn, and for what has nothing to show."""
        if key not in self._pictures and not self._sitting:
            self._pictures[key], stage = None, self._root.attach_new_node("stage")
            shown = [
                thing for thing in things[:MOST_OBJECTS] if len(things) == 1 or not isinstance(thing, Spawn)
            ]
            if len(points := np.concatenate([np.empty((0, 3)), *(_pose(it, stage, kit) for it in shown)])):
                self._frame(points, ANGLES if not isinstance(shown[0], Spawn) else (20, 130, 0))
                self._sitting = key, stage
                self._buffer.set_active(True)
            else:
                stage.remove_node()
        return self._pictures.get(key)

    def _frame(self, points: Floats, angles: tuple[float, float, float]) -> None:
        axes = rotation_matrix(angles)
        low, high = (seen := points @ axes).min(axis=0), seen.max(axis=0)
        reach = float(np.linalg.norm(high - low)) + 1
        metres = max(((high - low)[:2] / SIZE).max() * MARGIN, 1e-4)  # to a pixel
        self._lens.set_film_size(*np.multiply(SIZE, metres))
        self._lens.set_near_far(0, 2 * reach)
        middle = axes @ (low + high) / 2
        self._eye.set_pos(*(middle - axes[:, 2] * reach))
        self._eye.look_at(self._root, tuple(middle))


def _pose(thing: LevelObject, stage: NodePath, kit: Kit) -> Floats:
    """Puts its model on the stage, and returns points that span it."""
    if isinstance(thing, Spawn) and thing.species in kit.species:
        showcase = Showcase(stage)
        showcase.show(kit.species[thing.species])
        showcase.draw(0)
        return (CORNERS - (0.5, 0, 0.5)) * (1.4 * showcase.radius, showcase.height, 2 * showcase.radius)
    if isinstance(thing, Beacon):
        BeaconMarker(stage, thing).draw(0, True, 0)
        return Shape(thing, {}).corners
    if isinstance(thing, Lamp):
        LampModel(stage, thing).draw(True)
        return (CORNERS - (0.5, 0, 0.5)) * (0.6, thing.height + 0.4, 0.6) + thing.position
    if isinstance(thing, Pickup):
        pickup_marker(stage, thing).draw(0.5, False)
        return (CORNERS - 0.5) * 0.6 + thing.position + (0, 0.9, 0)
    if isinstance(thing, Door | Lever | Plate | Item):
        mechanism = mechanism_of(stage, thing)
        mechanism.draw(0, None, 0)
        low, high = np.array(mechanism.node.get_tight_bounds())
        return low + CORNERS * (high - low)
    meshes: tuple[Mesh, ...] = ()
    if not isinstance(thing, MeshFile) or thing.file in kit.meshes:
        meshes = object_meshes(thing, kit.meshes)
    if meshes:
        mesh_node(meshes).reparent_to(stage)
    return np.concatenate([np.empty((0, 3)), *(mesh.triangles.reshape(-1, 3) for mesh in meshes)])
