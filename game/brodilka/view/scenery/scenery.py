"""Keeps what is drawn in step with a level that may be edited, and with the world that lives in it."""

import time
from dataclasses import replace
from typing import TYPE_CHECKING

import msgspec
import numpy as np
from panda3d.core import NodePath

from brodilka.content.kit import Kit
from brodilka.content.level.geometry import MeshFiles, object_meshes
from brodilka.content.level.light import Light
from brodilka.content.level.objects import (
    Beacon,
    Door,
    Food,
    Item,
    Lamp,
    LevelObject,
    Lever,
    MeshFile,
    Pickup,
    Plate,
    Water,
)
from brodilka.content.meshes.mesh import Mesh
from brodilka.core.arrays import Floats
from brodilka.sim.logic.lighting import Lighting, light_of
from brodilka.sim.logic.state import LogicState
from brodilka.view.engine import Quality, running_app
from brodilka.view.glows import nearest_glows
from brodilka.view.lighting import MOST_GLOWS, TOWARD_SUN
from brodilka.view.scenery.atmosphere import Atmosphere, haze_distance
from brodilka.view.scenery.chunks import Chunks
from brodilka.view.scenery.cutaway import cut_below
from brodilka.view.scenery.detail import DETAILS
from brodilka.view.scenery.grass import Grass
from brodilka.view.scenery.lamps import LampModel
from brodilka.view.scenery.markers import BeaconMarker, BerryBush, PickupMarker, pickup_marker
from brodilka.view.scenery.mechanisms import ItemModel, Mechanism, mechanism_of
from brodilka.view.scenery.shadows import Shadows
from brodilka.view.scenery.sky import Sky
from brodilka.view.scenery.water import water_node

if TYPE_CHECKING:
    from brodilka.sim.world import World

SETTLE_SECONDS = 0.3  # without an edit, before shadows, shores and grass are redone; a drag waits for none
HAZE_LIFT = 5.0  # the haze draws back this many metres for each that the eye flies above the level
GRAZE_TICKS = 4  # between looks at how much grass is left


class Scenery:
    """`parent` must stand at the world's origin, unturned and unscaled."""

    def __init__(self, parent: NodePath, quality: Quality) -> None:
        detail = DETAILS[quality]
        self.root = parent.attach_new_node("scenery")
        self.root.set_shader_input("seconds", 0.0)
        self._sky, self._atmosphere = Sky(self.root, detail.sky_gradient), Atmosphere(self.root.get_top())
        self._kit: Kit | None = None
        self._light: Light | None = None
        self._lighting: Lighting | None = None  # as the level starts, for while there is no world
        self._relight_at: float | None = None
        self._lamps: dict[Lamp, LampModel] = {}
        self._chunks = Chunks(self.root, detail)
        self._shadows = Shadows(self._chunks.root, detail.shadow_texels)
        self._grass = Grass(self.root, self._chunks, detail)
        self._shown: dict[LevelObject, int] = {}  # to its index in the level
        self._files: MeshFiles = {}
        self._waters: dict[Water, NodePath] = {}
        self._beacons: dict[LevelObject, BeaconMarker] = {}
        self._pickups: dict[LevelObject, PickupMarker | BerryBush] = {}
        self._mechanisms: dict[LevelObject, Mechanism | ItemModel] = {}
        self._cutaway: float | None = None
        self._seconds = 0.0
        self._bounds = self._chunks.bounds()
        self._edited_at: float | None = None
        self._grazed: tuple[object, int] = (None, 0)  # whose grass is shown, and as of when

    @property
    def settled(self) -> bool:
        """Shadows, shores and grass have caught up with the last edit and with the eye."""
        return self._edited_at is None and self._relight_at is None and self._grass.settled

    def show(self, kit: Kit, *, respect_hidden: bool = False) -> Floats:
        """Draw this level, rebuilding only what differs. Returns the (n, 2, 3) bounds of those surfaces."""
        wanted = {
            thing: index
            for index, thing in enumerate(kit.level.objects)
            if not (respect_hidden and thing.hidden)
        }
        reread = {file for file, meshes in self._files.items() if kit.meshes.get(file) is not meshes}
        kept = set(wanted).intersection(set(self._shown))  # sets reuse hashes, and a terrain's is slow
        if reread:
            kept -= {thing for thing in kept if isinstance(thing, MeshFile) and thing.file in reread}
        is_edit = bool(self._shown and self._kit and self._kit.level.path == kit.level.path)
        if not is_edit:  # what an edit leaves for later would hang in another level's air
            kept -= set(self._waters)
            self._grass.clear()
        removed, added = set(self._shown) - kept, sorted(set(wanted) - kept, key=wanted.__getitem__)
        self._shown, self._files = wanted, dict(kit.meshes)
        self._kit, self._light = kit, light_of(kit.level)
        if self._light and respect_hidden:  # hiding a roof lets the light in
            self._kit = replace(kit, level=msgspec.structs.replace(kit.level, objects=tuple(wanted)))
        self._relight_at = time.monotonic() + SETTLE_SECONDS * is_edit if self._light else None

        changed = self._chunks.change(removed, {thing: self._meshes(thing) for thing in added})
        for thing in removed:
            self._remove(thing)
        for thing in added:
            self._add(thing)
        self._grass.lay_out([thing for thing in wanted if type(thing) is Food], list(self._waters))
        self._after_change(changed, is_edit)
        return changed

    def cut_away(self, height: float | None) -> None:
        """Leave out what is above this height."""
        if height != self._cutaway:
            lowest = min(it for it in (height, self._cutaway) if it is not None)
            self._cutaway = height
            tall = [
                thing
                for thing in self._shown
                if any((mesh.triangles[..., 1] > lowest).any() for mesh in object_meshes(thing, self._files))
            ]
            changed = self._chunks.change(tall, {thing: self._meshes(thing) for thing in tall})
            self._after_change(changed, is_edit=True)

    def update(self, seconds: float, world: "World | None") -> None:
        """Call once a frame, after moving the camera. With no world, nothing is grazed, lit or taken."""
        eye = np.array(running_app().cam.get_pos(self.root))
        self.root.set_shader_input("seconds", seconds)
        self._thin_haze(eye, self._shine(world, eye))
        self._graze(world)
        self._settle(eye)
        quest = world.quest if world else None
        for thing, beacon in self._beacons.items():
            index = self._shown[thing]
            progress = quest.progress if quest and quest.lighting == index else 0.0
            beacon.draw(seconds, quest is not None and index in quest.lit, progress)
        for thing, pickup in self._pickups.items():
            pickup.draw(seconds, quest is not None and self._shown[thing] in quest.taken)
        dt, self._seconds = seconds - self._seconds, seconds
        # The editor's preview runs the level as it was until its next world is ready.
        objects = world.kit.level.objects if world else ()
        for thing, mechanism in self._mechanisms.items():
            index = self._shown[thing]
            mechanism.draw(dt, world if objects[index : index + 1] == (thing,) else None, index)
            foot = thing.position[1] - (thing.size[1] / 2 if isinstance(thing, Door) else 0)
            if (is_cut := self._cutaway is not None and foot > self._cutaway) != mechanism.node.is_stashed():
                (mechanism.node.stash if is_cut else mechanism.node.unstash)()

    def draw_mesh_backs(self, drawn: bool) -> None:
        """Without the backs of its faces, an imported interior is open to an eye outside it."""
        self._chunks.imported.set_two_sided(drawn)

    def destroy(self) -> None:
        self._atmosphere.hide()
        self._shadows.destroy()
        self.root.remove_node()

    def _meshes(self, thing: LevelObject) -> tuple[Mesh, ...]:
        meshes = () if isinstance(thing, Door) else object_meshes(thing, self._files)
        if self._cutaway is None:
            return meshes
        cut = (cut_below(mesh, self._cutaway, capped=not isinstance(thing, MeshFile)) for mesh in meshes)
        return tuple(mesh for mesh in cut if len(mesh.triangles))

    def _after_change(self, changed: Floats, is_edit: bool) -> None:
        if len(changed):
            self._bounds = self._chunks.bounds()
            self._grass.disturb(changed)
            self._shadows.forget()
            self._edited_at = time.monotonic() if is_edit else None

    def _add(self, thing: LevelObject) -> None:
        if isinstance(thing, Water):
            self._waters[thing] = water_node(thing, self._chunks)
            self._waters[thing].reparent_to(self.root)
        elif isinstance(thing, Beacon):
            self._beacons[thing] = BeaconMarker(self.root, thing)
        elif isinstance(thing, Lamp):
            self._lamps[thing] = LampModel(self.root, thing)
        elif isinstance(thing, Pickup):
            self._pickups[thing] = pickup_marker(self.root, thing)
        elif isinstance(thing, Door | Lever | Plate | Item):
            self._mechanisms[thing] = mechanism_of(self.root, thing)

    def _remove(self, thing: LevelObject) -> None:
        if isinstance(thing, Water):
            self._waters.pop(thing).remove_node()
        elif isinstance(thing, Beacon):
            self._beacons.pop(thing).node.remove_node()
        elif isinstance(thing, Lamp):
            self._lamps.pop(thing).node.remove_node()
        elif isinstance(thing, Pickup):
            self._pickups.pop(thing).node.remove_node()
        elif isinstance(thing, Door | Lever | Plate | Item):
            self._mechanisms.pop(thing).node.remove_node()

    def _shine(self, world: "World | None", eye: Floats) -> float:
        """Light the level as its world has it, or else as it starts. Returns the fog."""
        is_due = self._relight_at is not None and time.monotonic() >= self._relight_at
        if is_due and self._kit and self._light:
            self._lighting, self._relight_at = Lighting(self._kit, self._light, LogicState()), None
        running = world.lighting if world and world.lighting and world.lighting.light == self._light else None
        if not self._light or not (lighting := running or self._lighting):
            self._atmosphere.hide()
            self._sky.show(None)
            self._shadows.follow(TOWARD_SUN)
            return 0.0
        weather = running.weather(world.tick) if running and world else self._light.at_the_start
        glows = nearest_glows(world, eye, MOST_GLOWS)
        self._shadows.follow(self._atmosphere.show(lighting, weather, self._light.sky, glows))
        self._sky.show(weather)
        for lamp, model in self._lamps.items():
            model.draw(lamp.lit != bool(running and self._shown[lamp] in running.state.switched))
        return weather.fog

    def _thin_haze(self, eye: Floats, fog: float) -> None:
        """From far outside the level, as in the editor, it would otherwise be lost in the air."""
        outside = np.linalg.norm(eye - np.clip(eye, *self._bounds))
        self.root.get_top().set_shader_input("haze_distance", haze_distance(fog) + HAZE_LIFT * round(outside))

    def _settle(self, eye: Floats) -> None:
        if self._edited_at is not None:
            if time.monotonic() < self._edited_at + SETTLE_SECONDS:
                return
            self._edited_at = None
            for water in list(self._waters):
                self._remove(water)
                self._add(water)
        self._shadows.cover(self._bounds, eye)
        self._grass.follow(eye)

    def _graze(self, world: "World | None") -> None:
        grass, when = (world.grass, world.tick // GRAZE_TICKS) if world else (None, 0)
        if grass is not self._grazed[0]:
            cells = np.insert(grass.points, 1, grass.patch_height, axis=1) if grass else np.empty((0, 3))
            self._grass.use_cells(cells)
        elif when == self._grazed[1]:
            return
        self._grazed = grass, when
        self._grass.graze(world.grass.amount(world.tick) if world else np.empty(0))
