"""The host's doors. The host moves them; creatures only learn whether each bars its doorway."""

from typing import Any

import numpy as np
from panda3d.core import NodePath

from brodilka.content.level import objects
from brodilka.content.level.doors import leaf_of
from brodilka.content.meshes import shapes
from brodilka.content.meshes.mesh import rounded
from brodilka.core.arrays import Floats
from brodilka.core.errors import BadInput
from brodilka.nav.gates import GATES_EACH, WHEN_OPEN
from brodilka.nav.leaves import Leaves
from brodilka.wildlife.triangles import (
    is_in_scene,
    own_triangles,
    placed,
    plain_triangles,
    surfaces_under,
    within_bounds,
    world_matrix,
)

THINNEST = 0.1  # metres, for a door that is a flat quad
MOST_BEARINGS = 32
_NOWHERE = shapes.box() * 1e-3 - (0, 2 * objects.MAX_COORDINATE, 0)


class Door:
    """Set `open` to True or False to say how it stands, or leave it None to go by the entity."""

    def __init__(self, entity: Any, name: str) -> None:
        self.entity = entity
        self.open: bool | None = None
        self._pose: Any = None
        self._is_aside = False
        if not isinstance(entity, NodePath):
            triangles = plain_triangles(entity, "door")
        elif entity.is_empty():
            raise BadInput("door: this entity has been destroyed")
        else:
            parts = [placed(own_triangles(it), world_matrix(it)) for it in surfaces_under(entity)]
            triangles = within_bounds(np.concatenate([np.empty((0, 3, 3)), *parts]), "door")
            self._from_shut = np.linalg.pinv(world_matrix(entity))
        if not len(triangles):
            raise BadInput("door: neither it nor a child has a model with faces, or a box collider")
        self.box = _box_round(triangles, name)

    @property
    def is_open(self) -> bool:
        """An entity is open while it is disabled, does not collide, or has mostly left where it was added."""
        entity: Any = self.entity
        if self.open is not None or not isinstance(entity, NodePath):
            return bool(self.open)
        if not is_in_scene(entity) or (getattr(entity, "collider", None) and not entity.collision):  # type: ignore[attr-defined]
            return True
        if (pose := entity.get_net_transform()) != self._pose:
            shut = leaf_of(self.box, 0.0).triangles
            move = self._from_shut @ world_matrix(entity)
            farthest = np.linalg.norm(shut @ move[:3, :3] + move[3, :3] - shut, axis=2).max()
            self._pose, self._is_aside = pose, bool(farthest > 0.6 * sorted(self.box.size)[1])
        return self._is_aside


class VanishingLeaves(Leaves):
    """Only the host knows where an open door's leaf is, so ours is nowhere."""

    def pose(self, number: int, openness: float, wants_open: bool) -> None:
        super().pose(number, openness, wants_open)
        gate = number * GATES_EACH + WHEN_OPEN
        self._planned[gate].bars = self._solid[gate].bars = self._solid[gate].is_deck
        if openness == 1:
            self.rays.move(number, _NOWHERE)


def _box_round(triangles: Floats, name: str) -> objects.Door:
    """The smallest upright box that lies along one of the longest edges."""
    points, edges = triangles.reshape(-1, 3), (triangles - np.roll(triangles, 1, axis=1)).reshape(-1, 3)
    edges = edges[np.argsort(-np.hypot(edges[:, 0], edges[:, 2]))[:MOST_BEARINGS]]
    boxes = []
    for turn in np.arctan2(-edges[:, 2], edges[:, 0]).tolist():
        axes = np.array([(np.cos(turn), 0, np.sin(turn)), (0, 1, 0), (-np.sin(turn), 0, np.cos(turn))])
        low, high = (points @ axes).min(axis=0), (points @ axes).max(axis=0)
        boxes.append((np.maximum(high - low, THINNEST), axes @ (low + high) / 2, np.degrees(turn)))
    size, centre, degrees = min(boxes, key=lambda box: round(box[0].prod(), 4))
    return objects.Door(
        name=name, position=rounded(centre), size=rounded(size), rotation=rounded((0, degrees, 0))
    )
