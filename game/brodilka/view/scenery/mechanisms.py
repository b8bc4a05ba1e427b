"""Doors, levers, plates and items: the scenery that moves."""

import math
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from panda3d.core import NodePath

from brodilka.ai.records.fields import PLAYER
from brodilka.content.level.doors import leaf_of
from brodilka.content.level.objects import Door, Item, Lever, Plate
from brodilka.content.level.props.carving import block, limb, turned
from brodilka.content.meshes.mesh import rgb
from brodilka.core.arrays import Floats
from brodilka.view.nodes import mesh_node, painted_solids, set_pose

if TYPE_CHECKING:
    from brodilka.sim.world import World

WOOD, IRON, BRASS, STONE, KNOB = "#b07d4c", "#56606e", "#f0b840", "#cfc4b0", "#e8563c"
PINE, GEM = "#dcb478", "#5fe0d0"
PLANK, BAR = 0.4, 0.55  # metres from one to the next
MOST_PIECES = 48  # along one side
THROW = 35  # degrees to each side
FINEST = 512  # poses of a door


class Mechanism:
    """It eases toward where the world has it, since the world moves only at its ticks."""

    easing = 12.0  # a second

    def __init__(self, parent: NodePath, thing: Door | Lever | Plate) -> None:
        self.node = parent.attach_new_node("mechanism")
        self.node.set_pos(*thing.position)
        self._shown: float | None = None

    def draw(self, dt: float, world: "World | None", index: int) -> None:
        wanted = self._state(world, index)
        if wanted != self._shown:
            gap = 0.0 if self._shown is None or dt <= 0 else self._shown - wanted
            gap *= math.exp(-max(dt, 0) * self.easing)
            self._shown = wanted + gap * (abs(gap) > 1 / FINEST)
            self._pose(self._shown)

    def _state(self, world: "World | None", index: int) -> float:
        raise NotImplementedError

    def _pose(self, share: float) -> None:
        raise NotImplementedError


class DoorMechanism(Mechanism):
    easing = 30.0

    def __init__(self, parent: NodePath, door: Door) -> None:
        super().__init__(parent, door)
        self._door = door
        _attach(self.node, *_leaf_parts(door))

    def _state(self, world: "World | None", index: int) -> float:
        """With no world it is shut, since that is how the editor places it."""
        return world.doors.openness(index) if world else 0.0

    def _pose(self, share: float) -> None:
        leaf = leaf_of(self._door, round(share * FINEST) / FINEST)
        set_pose(self.node, leaf.axes, leaf.centre)


class LeverMechanism(Mechanism):
    def __init__(self, parent: NodePath, lever: Lever) -> None:
        super().__init__(parent, lever)
        self._starts_pulled = lever.pulled
        self.node.set_h(-lever.heading)
        cheeks = [(block((x, 0.3, 0), (0.07, 0.3, 0.4)), IRON) for x in (-0.11, 0.11)]
        _attach(self.node, (turned(((0.48, -0.2), (0.38, 0.18)), 6), STONE), *cheeks)
        knob = turned(((0, 0.85), (0.11, 0.92), (0.11, 1.03), (0, 1.1)), 6)
        self._handle = _attach(self.node, (limb((0, 0, 0), (0, 0.9, 0), 0.05, 0.035, 6), BRASS), (knob, KNOB))
        self._handle.set_y(0.25)

    def _state(self, world: "World | None", index: int) -> float:
        return float(index in world.rules.state.pulled if world else self._starts_pulled)

    def _pose(self, share: float) -> None:
        self._handle.set_p(THROW * (2 * share - 1))


class PlateMechanism(Mechanism):
    def __init__(self, parent: NodePath, plate: Plate) -> None:
        super().__init__(parent, plate)
        radius = plate.radius
        _attach(self.node, (turned(((radius + 0.16, -0.2), (radius + 0.1, 0.025)), 16), IRON))
        slab, boss = ((radius, -0.1), (radius - 0.04, 0.09)), ((radius * 0.45, 0), (radius * 0.4, 0.105))
        self._slab = _attach(self.node, (turned(slab, 16), STONE), (turned(boss, 4), BRASS))

    def _state(self, world: "World | None", index: int) -> float:
        return float(world is not None and index in world.rules.state.pressed)

    def _pose(self, share: float) -> None:
        self._slab.set_y(-0.055 * share)
        self._slab.set_color_scale(1 + 0.15 * share, 1 + 0.02 * share, 1 - 0.4 * share, 1)


class ItemModel:
    """It lies on the ground or rides on a creature's back. The HUD shows what the player has."""

    def __init__(self, parent: NodePath, item: Item) -> None:
        self.node, self._item = _attach(parent, *_item_parts(item.kind)), item

    def draw(self, dt: float, world: "World | None", index: int) -> None:
        position, state = np.array(self._item.position), world.items.whereabouts(index) if world else None
        if world and state:
            position = np.array(state.position)
            for row in world.creatures.rows_of([state.carrier]) if state.carrier >= 0 else ():
                position = world.creatures.position[row] + (0, world.creatures.traits["height"][row], 0)
        (self.node.hide if state and (state.carrier == PLAYER or not state.is_here) else self.node.show)()
        self.node.set_pos(*position)
        if self._item.kind != "crate":
            self.node.set_h(self.node.get_h() + 70 * dt)


def _attach(parent: NodePath, *parts: tuple[Floats, str]) -> NodePath:
    node = mesh_node(painted_solids(*parts))
    node.reparent_to(parent)
    return node


def _item_parts(kind: str) -> list[tuple[Floats, str]]:
    if kind == "gem":
        return [(turned(((0, 0.2), (0.24, 0.52), (0.15, 0.66)), 6), GEM)]
    if kind == "key":
        bow = [(x * 0.13, 0.72 + y * 0.13, 0) for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 0))]
        rods = [*pairwise(bow), (bow[3], (0, 0.18, 0)), *(((0, y, 0), (0.15, y, 0)) for y in (0.22, 0.33))]
        return [(limb(start, end, 0.04, 0.04, 5), BRASS) for start, end in rods]
    posts = [block((x, 0.26, z), (0.08, 0.52, 0.08)) for x in (-0.23, 0.23) for z in (-0.23, 0.23)]
    rims = [block((0, y, 0), (0.53, 0.07, 0.53)) for y in (0.04, 0.45)]
    return [(block((0, 0.25, 0), (0.48, 0.5, 0.48)), PINE), *((it, WOOD) for it in (*posts, *rims))]


def mechanism_of(parent: NodePath, thing: Door | Lever | Plate | Item) -> Mechanism | ItemModel:
    if isinstance(thing, Item):
        return ItemModel(parent, thing)
    if isinstance(thing, Door):
        return DoorMechanism(parent, thing)
    return LeverMechanism(parent, thing) if isinstance(thing, Lever) else PlateMechanism(parent, thing)


def _leaf_parts(door: Door) -> list[tuple[Floats, str]]:
    """Planks and ironwork, which keep within the box that collides."""
    size = np.array(door.size)
    thin = int(size.argmin())
    across, along = (axis for axis in range(3) if axis != thin)

    def strip(axis: int, middle: float, width: float, thickness: float) -> Floats:
        centre, extent = np.zeros(3), size * (1 if thickness < 0.95 else 1.002)
        centre[axis], extent[axis], extent[thin] = middle, width, size[thin] * thickness
        return block(centre, extent)

    def middles(axis: int, pitch: float) -> Floats:
        count = min(max(round(size[axis] / pitch), 2), MOST_PIECES)
        return (np.arange(count) + 0.5) / count * size[axis] - size[axis] / 2

    if door.kind == "drawbridge" or across == 1:
        across, along = along, across
    relief = 1 - min(0.04 / size[thin], 0.4)
    planks, wood = middles(across, PLANK), rgb(door.color or WOOD)
    parts = []
    for at, middle in enumerate(planks):
        color = "#" + bytes((wood * (1, 0.86, 0.94)[at % 3] * 255).astype(np.uint8)).hex()
        parts.append((strip(across, middle, size[across] / len(planks), min(relief, 0.94)), color))
    if door.kind == "portcullis":
        bars = [
            strip(axis, at, 0.08, 1 - 0.02 * axis) for axis in (across, along) for at in middles(axis, BAR)
        ]
    else:
        bars = [strip(along, side * 0.33 * size[along], min(0.16, size[along] / 8), 1) for side in (-1, 1)]
    return [*parts, *((bar, IRON) for bar in bars)]
