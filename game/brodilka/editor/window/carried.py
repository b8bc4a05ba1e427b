"""Draws a large selection apart from the scenery while it is moved, so that a drag rebuilds nothing."""

from dataclasses import replace
from itertools import compress, count
from operator import is_not

import numpy as np
from msgspec import structs
from panda3d.core import NodePath

from brodilka.content.kit import Kit
from brodilka.content.level.geometry import object_meshes
from brodilka.content.level.objects import Fixed, Level, LevelObject, Prop
from brodilka.core.arrays import Floats
from brodilka.editor import edits
from brodilka.editor.transforms import is_only_moved
from brodilka.view.nodes import mesh_node

FEWEST = 30  # things; fewer are soon rebuilt where they land
TOLERANCE = 0.002  # metres by which rounding may part their offsets


class Carried:
    def __init__(self, parent: NodePath) -> None:
        self._parent = parent
        self._node: NodePath | None = None
        self._lifted: dict[int, LevelObject] = {}  # as they were when the node was made
        self._hidden: dict[int, LevelObject] = {}

    @property
    def is_empty(self) -> bool:
        return not self._lifted

    def follow(self, before: Kit | None, kit: Kit) -> Kit:
        """Returns the kit that the scenery is to show, in which what is carried is hidden."""
        if (offset := _common_offset(self._lifted, kit.level)) is None:
            self.put_down()
            offset = self._lift(before, kit.level) if before else None
        if offset is None or not self._node:
            return kit
        self._node.set_pos(*offset)
        return replace(kit, level=edits.put(kit.level, self._hidden))

    def put_down(self) -> None:
        if self._node:
            self._node.remove_node()
        self._node, self._lifted = None, {}

    def _lift(self, before: Kit, level: Level) -> Floats | None:
        """Returns how far they have already moved."""
        objects = before.level.objects
        changed = compress(count(), map(is_not, objects, level.objects))
        plain: dict[int, LevelObject] = {
            at: it for at in changed if isinstance(it := objects[at], Fixed | Prop) and not it.hidden
        }
        if len(plain) < FEWEST or (offset := _common_offset(plain, level)) is None:
            return None
        self._lifted = plain
        self._hidden = {at: structs.replace(thing, hidden=True) for at, thing in plain.items()}
        self._node = mesh_node(mesh for it in plain.values() for mesh in object_meshes(it, before.meshes))
        self._node.set_two_sided(True)
        self._node.reparent_to(self._parent)
        return offset


def _common_offset(things: dict[int, LevelObject], level: Level) -> Floats | None:
    """How far all of them have moved in the level; None if anything else has happened to any."""
    if not things or max(things) >= len(level.objects):
        return None
    now = [level.objects[at] for at in things]
    if not all(map(is_only_moved, things.values(), now)):
        return None
    offsets = np.subtract([it.position for it in now], [it.position for it in things.values()])
    return offsets[0] if np.ptp(offsets, axis=0).max() <= TOLERANCE else None
