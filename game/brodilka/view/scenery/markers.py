"""Beacons and pickups: what the player is looking for, made to be seen from afar."""

import math
from functools import cache

import numpy as np
from panda3d.core import LColor, NodePath, TransparencyAttrib

from brodilka.content.level.objects import Beacon, Pickup
from brodilka.content.level.props.carving import BALL, block, limb, rings, rough, soft, turned
from brodilka.content.meshes.mesh import Mesh, normals, painted, rgb
from brodilka.core.arrays import Floats
from brodilka.view.nodes import mesh_node, painted_solids, triangle_node
from brodilka.view.shaders import load_shader

COLD, BURNING = LColor(0.62, 0.93, 1, 1), LColor(1, 0.72, 0.2, 1)
PALE_RAY, GOLDEN_RAY = LColor(0.89, 0.98, 1, 0.9), LColor(1, 0.79, 0.4, 0.9)
PLINTH, RUNE, BRASS, IRON, FUEL, HEART = "#d9cdb8", "#6f7f99", "#f0b840", "#56606e", "#e8563c", "#ff5470"
LEAVES, BERRY = ("#3f8f4a", "#58a84f", "#2f7a48"), "#e5264f"
# The centre and the radius of each clump of a bush's leaves.
CLUMPS = ((0, 0.62, 0), 0.45), ((0.38, 0.3, 0.12), 0.36), ((-0.3, 0.3, 0.28), 0.36), ((-0.1, 0.3, -0.4), 0.36)
GEM_HEIGHT = 2.3  # metres; above the player's head, since nothing of a beacon collides
COLUMN_HEIGHT = 70.0
MOTES = 12
MOTE_RADIUS = 2.3
FLARE_SECONDS = 1.2  # for which a beacon flares as it catches


class BeaconMarker:
    """A gem over a disc: small and pale under a thin ray, or when lit, large, ringed and gold."""

    def __init__(self, parent: NodePath, beacon: Beacon) -> None:
        self.node = parent.attach_new_node("beacon")
        self.node.set_pos(*beacon.position)
        disc, rune = turned(((1.5, -0.4), (1.25, 0.06)), 8), turned(((0.8, 0), (0.75, 0.08)), 4)
        mesh_node(painted_solids((disc, PLINTH), (rune, RUNE))).reparent_to(self.node)
        self._gem = _faceted(self.node, turned(((0, -0.55), (0.36, 0), (0, 0.8)), 6))
        spark = turned(((0, -0.13), (0.08, 0), (0, 0.13)), 3)
        ring = rings(((MOTE_RADIUS, 0),), MOTES)[0]
        self._motes = _faceted(self.node, np.concatenate([spark + at for at in ring]))
        heights = 0.1, GEM_HEIGHT + 1, 7, COLUMN_HEIGHT / 2, COLUMN_HEIGHT
        self._column = _shaft(self.node, heights, (0, 0.1, 1, 0.7, 0))
        self._was_lit: bool | None = None
        self._caught_at = -math.inf

    def draw(self, seconds: float, lit: bool, progress: float) -> None:
        if lit and self._was_lit is False:
            self._caught_at = seconds
        self._was_lit = lit
        flare = max(1 - abs(seconds - self._caught_at) / FLARE_SECONDS, 0) ** 2
        warmth = 1.0 if lit else progress
        color = COLD + (BURNING - COLD) * warmth
        self._gem.set_y(GEM_HEIGHT + 0.3 * warmth + 0.08 * math.sin(seconds * 1.7))
        self._gem.set_h(seconds * 30 + warmth * 720)
        self._gem.set_scale(0.85 + 0.6 * warmth + flare)
        self._gem.set_color_scale(color)
        self._motes.set_y(0.3 + warmth * GEM_HEIGHT)
        self._motes.set_h(seconds * -14 - warmth * 360)
        self._motes.set_scale(1 - 0.45 * warmth + 3 * flare)
        self._motes.set_color_scale(color)
        width = (1.0 if lit else 0.5 + 0.05 * math.sin(seconds * 2)) + 2 * flare
        self._column.set_scale(width, 1, width)
        self._column.set_color_scale(GOLDEN_RAY if lit else PALE_RAY)


class PickupMarker:
    def __init__(self, parent: NodePath, pickup: Pickup) -> None:
        self.node = parent.attach_new_node("pickup")
        self.node.set_pos(*pickup.position)
        self._item = mesh_node({"flamethrower": _flamethrower, "health": _heart, "fuel": _can}[pickup.item]())
        self._item.reparent_to(self.node)
        self._item.set_color_scale(1.2, 1.2, 1.2, 1)
        glow = _shaft(self.node, (0, 0.3, 2.2), (0.7, 0.45, 0))
        glow.set_scale(0.6, 1, 0.6)
        glow.set_color_scale(1, 0.95, 0.7, 1)

    def draw(self, seconds: float, taken: bool) -> None:
        if taken:
            self.node.hide()
            return
        self.node.show()
        self._item.set_y(0.85 + 0.08 * math.sin(seconds * 2.4))
        self._item.set_h(seconds * 70)


class BerryBush:
    """It stays when it is picked, and is bare until its berries are back."""

    def __init__(self, parent: NodePath, pickup: Pickup) -> None:
        self.node = parent.attach_new_node("bush")
        self.node.set_pos(*pickup.position)
        leaves, berries = _bush()
        mesh_node(leaves).reparent_to(self.node)
        self._berries = _faceted(self.node, berries)  # they show by night too
        self._berries.set_color_scale(LColor(tuple(rgb(BERRY)), 1))

    def draw(self, seconds: float, taken: bool) -> None:
        (self._berries.hide if taken else self._berries.show)()


def pickup_marker(parent: NodePath, pickup: Pickup) -> PickupMarker | BerryBush:
    return (BerryBush if pickup.item == "berries" else PickupMarker)(parent, pickup)


@cache
def _bush() -> tuple[list[Mesh], Floats]:
    """Its leaves, and its berries' triangles."""
    dice, berry, leaves, berries = np.random.RandomState(7), turned(BALL, 4) * 0.075, [], []
    ways = [*rings(((0.98, 0.15),), 4)[0], *rings(((0, 0), (0.6, 0.75)), 3, staggered=True)[1]]
    for index, (centre, radius) in enumerate(CLUMPS):
        leaves.append(soft(rough(BALL, 6, dice) * radius + centre, LEAVES[index % len(LEAVES)]))
        berries += [berry + way * radius + centre for way in ways]
    return leaves, np.concatenate(berries)


def _can() -> list[Mesh]:
    return painted_solids(
        (block((0, -0.04, 0), (0.36, 0.44, 0.17)), FUEL),
        (block((0, -0.04, 0), (0.15, 0.15, 0.19), (0, 0, 45)), BRASS),
        (limb((0.11, 0.16, 0), (0.21, 0.3, 0), 0.045, 0.04, 6), BRASS),
        (block((-0.06, 0.27, 0), (0.2, 0.04, 0.05)), IRON),
        *((block((x, 0.22, 0), (0.04, 0.08, 0.05)), IRON) for x in (-0.14, 0.02)),
    )


def _flamethrower() -> list[Mesh]:
    return painted_solids(
        (limb((-0.45, 0.08, 0), (0.4, 0.08, 0), 0.06, 0.05, 6), IRON),
        (limb((0.36, 0.08, 0), (0.58, 0.08, 0), 0.06, 0.12, 6), BRASS),
        (limb((-0.2, -0.1, 0), (0.22, -0.1, 0), 0.13, 0.13, 7), FUEL),
        (block((-0.38, -0.07, 0), (0.09, 0.28, 0.07), (0, 0, 15)), BRASS),
    )


def _heart() -> list[Mesh]:
    half = [(0, 0.12, 0), (0.09, 0.23, 0), (0.21, 0.22, 0), (0.28, 0.09, 0), (0.2, -0.08, 0), (0, -0.27, 0)]
    outline = np.array(half + [(-x, y, z) for x, y, z in half[-2:0:-1]])
    front = np.stack([outline, np.roll(outline, -1, axis=0), 0 * outline + (0, 0, -0.13)], axis=1)
    return [painted(np.concatenate([front, front * (-1, 1, -1)]), HEART, solid=True)]


def _faceted(parent: NodePath, triangles: Floats) -> NodePath:
    """A shape that shines by itself, in whatever colour it is scaled by."""
    colors = np.ones((len(triangles), 3, 4))
    colors[..., :3] = 1 + (normals(triangles) @ (0.22, 0.25, 0.1))[:, None, None]
    return _glowing(parent, triangles, colors)


def _shaft(parent: NodePath, heights: tuple[float, ...], opacities: tuple[float, ...]) -> NodePath:
    """An upright band of light, two metres wide and soft at its edges, that turns to face the eye."""
    x, y = np.meshgrid((-1, -0.25, 0.25, 1), heights)
    white = np.ones((*x.shape, 3))
    points = np.dstack([x, y, np.zeros_like(x), white, np.outer(opacities, (0, 1, 1, 0))])
    quads = np.stack([points[:-1, :-1], points[1:, :-1], points[1:, 1:], points[:-1, 1:]], axis=2)
    corners = quads[:, :, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 7)
    node = _glowing(parent, corners[..., :3], corners[..., 3:])
    node.set_billboard_axis()
    node.set_two_sided(True)
    node.set_depth_write(False)
    node.set_transparency(TransparencyAttrib.M_alpha)
    return node


def _glowing(parent: NodePath, triangles: Floats, colors: Floats) -> NodePath:
    node = triangle_node({"vertex": triangles, "color": colors})
    node.set_shader(load_shader("glow", "solid"))
    node.reparent_to(parent)
    return node
