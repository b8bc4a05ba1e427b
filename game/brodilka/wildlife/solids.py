"""The host's scenery as one mesh, and whether any of it has since moved, gone or come back."""

from collections import deque
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from panda3d.core import NodePath

from brodilka.content.meshes.mesh import MAX_TRIANGLES, STONE, Mesh, rgb
from brodilka.core.arrays import Floats
from brodilka.core.errors import BadInput
from brodilka.wildlife.triangles import (
    is_in_scene,
    own_triangles,
    placed,
    plain_triangles,
    solids_of,
    surfaces_under,
    within_bounds,
    world_matrix,
)

LOOKS_A_TICK = 24  # pieces
RESTS_FOR = 7  # ticks before a moved piece is baked, so that an animation costs one bake


class Piece:
    """One model's triangles, or with no node, a program's own."""

    def __init__(self, source: Any, own: Floats, name: str) -> None:
        self.source, self._own, self._name, self.solids = source, own, name, solids_of(own)
        self.node = source if isinstance(source, NodePath) else None
        self.baked = self.seen = self.pose()
        self.seen_at = 0
        self.triangles = own if self.node is None else self._placed()

    def pose(self) -> Any:
        """None while it is not there."""
        return self.node.get_net_transform() if self.node is not None and is_in_scene(self.node) else None

    def settle(self) -> None:
        self.baked = self.seen
        try:
            self.triangles = self._placed()
        except BadInput:  # it has been flung out of the world
            self.triangles = self._own[:0]

    def _placed(self) -> Floats:
        if self.node is None or self.baked is None:
            return self._own[:0]
        return within_bounds(placed(self._own, world_matrix(self.node)), self._name)


class Solids:
    def __init__(self) -> None:
        self.has_changed = False  # since the last `mesh`
        self._pieces: dict[Hashable, Piece] = {}
        self._turns: deque[Hashable] = deque()
        self._moving: set[Hashable] = set()

    def add(self, solid: Any, name: str, apart: Iterable[NodePath] = ()) -> None:
        """`apart` are doors and players, which may be its children."""
        if not isinstance(solid, NodePath):
            found: dict[Hashable, Piece] = {id(solid): Piece(solid, plain_triangles(solid, name), name)}
        elif solid.is_empty():
            raise BadInput(f"{name}: this entity has been destroyed")
        else:
            left_out = {node for entity in apart for node in surfaces_under(entity)}
            surfaces = list(surfaces_under(solid))
            own = {node: own_triangles(node) for node in surfaces if node not in left_out}
            found = {node: Piece(node, it, name) for node, it in own.items() if len(it)}
            if not (found or left_out.intersection(surfaces)):
                raise BadInput(f"{name}: neither it nor a child has a model with faces, or a box collider")
        if sum(len(piece.solids) for piece in found.values()) > MAX_TRIANGLES:
            raise BadInput(f"{name}: more than {MAX_TRIANGLES:,} triangles")
        self._turns += [key for key, piece in found.items() if piece.node and key not in self._pieces]
        self._pieces |= found
        self.has_changed = True

    def remove(self, solid: Any) -> bool:
        """Whether it was one. A destroyed entity needs no removing, so that counts too."""
        if isinstance(solid, NodePath) and solid.is_empty():
            return True
        keys: Iterable[Hashable] = surfaces_under(solid) if isinstance(solid, NodePath) else [id(solid)]
        removed = [self._pieces.pop(key) for key in keys if key in self._pieces]
        self.has_changed |= bool(removed)
        return bool(removed)

    def look(self, tick: int) -> None:
        """At a few pieces in turn, so that a tick costs the same in any scene."""
        for _ in range(min(LOOKS_A_TICK, len(self._turns))):
            if piece := self._pieces.get(key := self._turns.popleft()):
                self._turns.append(key)
                if piece.pose() != piece.baked:
                    self._moving.add(key)
        for key in list(self._moving):
            if (piece := self._pieces.get(key)) and (pose := piece.pose()) != piece.seen:
                piece.seen, piece.seen_at = pose, tick
            elif not piece or piece.seen is None or tick - piece.seen_at >= RESTS_FOR:
                self._moving.remove(key)
                if piece and piece.seen != piece.baked:
                    self.has_changed = True
                    piece.settle()
                if piece and piece.node and piece.node.get_top().name != "render":
                    del self._pieces[key]

    def mesh(self) -> Mesh:
        self.has_changed, pieces = False, [it for it in self._pieces.values() if len(it.triangles)]
        triangles = np.concatenate([np.empty((0, 3, 3)), *(piece.triangles for piece in pieces)])
        solids = np.concatenate([np.empty(0, int), *(piece.solids for piece in pieces)])
        sizes = np.array([len(piece.solids) for piece in pieces], int)
        numbers = np.where(solids < 0, -1, solids + (np.cumsum(sizes) - sizes).repeat(sizes))
        return Mesh(triangles, np.broadcast_to(rgb(STONE), triangles.shape), numbers)
