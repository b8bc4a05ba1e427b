"""The nodes that draw a crowd: one for each piece at each detail, one for specks and one for shadows."""

import numpy as np
from panda3d.core import LVector3, LVector4, NodePath, Texture, TransparencyAttrib

from brodilka.content.models.figure import Figure
from brodilka.view.creatures.detail import Chosen
from brodilka.view.creatures.figures import figure_node, pattern_texture
from brodilka.view.creatures.impostors import impostor_texture
from brodilka.view.creatures.motion import Motion
from brodilka.view.creatures.pieces import CreaturePieces, Piece, PieceLibrary
from brodilka.view.creatures.rigs import rig_nodes
from brodilka.view.nodes import buffer_numbers, buffer_texture, never_cull, triangle_node
from brodilka.view.shaders import load_shader

QUADS_AT_ONCE = 64  # software rendering pays for each instance, so one instance is many specks


class Batches:
    def __init__(self, parent: NodePath, library: PieceLibrary, assembled: CreaturePieces) -> None:
        self.root = parent.attach_new_node("creatures")
        never_cull(self.root)
        self._pieces, self._room = len(library.pieces) + 1, -1
        self.fit(assembled)
        self.root.set_shader(load_shader("creature"))
        self.root.set_shader_inputs(poses=buffer_texture(library.poses), patterns=pattern_texture())
        self._meshes = {
            level * self._pieces + index: self._mesh(piece, figure, level * self._pieces + index)
            for index, piece in enumerate(library.pieces)
            for level, figure in enumerate((piece.near, piece.far))
            if len(figure.faces)
        }
        self._counts = np.zeros(2 * self._pieces, int)
        self._specks, self._shadows = self._quads("speck"), self._quads("creature_shadow")
        self._specks.set_shader_input("impostors", impostor_texture(library.rigs))
        self._shadows.set_transparency(TransparencyAttrib.M_alpha)
        self._shadows.set_depth_write(False)
        self._shadows.set_bin("transparent", 0)

    def fit(self, assembled: CreaturePieces) -> None:
        """Follow a change of population. The buffers keep some room, so that few births need new ones."""
        self._assembled = assembled
        if len(assembled.bulk) > self._room:
            self._room = room = len(assembled.bulk) * 9 // 8 + 16
            self._now, self._before = (buffer_texture(np.zeros((room, 16))) for _ in range(2))
            self._order = buffer_texture(np.zeros(2 * self._pieces + 4 * room), Texture.F_r32)
            self._paints = buffer_texture(np.zeros((room, *assembled.specks.shape[1:])))
            self.root.set_shader_inputs(specks=self._paints, order=self._order)
        buffer_numbers(self._paints)[: assembled.specks.size] = assembled.specks.ravel()

    def upload(self, motion: Motion) -> None:
        """Make this tick's rows the newest, and the last ones those that frames blend from."""
        self._now, self._before = self._before, self._now
        buffer_numbers(self._now)[: motion.rows.size].reshape(-1, 16)[:] = motion.rows.T
        self.root.set_shader_inputs(now=self._now, before=self._before)

    def show(self, chosen: Chosen, tick: int, blend: float, seconds: float) -> None:
        """`order` holds where each batch starts, then the rows in view, then the rows of each batch."""
        rows, near, meshes = chosen
        batch = self._assembled.pieces.take(rows[:meshes], axis=0)
        batch[near:] += self._pieces
        counts = np.bincount(batch.ravel(), minlength=len(self._counts))
        first, order = len(counts), buffer_numbers(self._order)
        order[:first] = first + len(rows) + np.cumsum(counts) - counts
        order[first : first + len(rows)] = rows
        order[first + len(rows) :][: batch.size] = rows[np.argsort(batch.ravel(), kind="stable") // 3]
        for index in np.flatnonzero(counts != self._counts).tolist():
            for node in self._meshes.get(index, ()):
                _repeat(node, int(counts[index]))
        self._counts = counts
        _repeat(self._shadows, -(-meshes // QUADS_AT_ONCE))
        _repeat(self._specks, -((meshes - len(rows)) // QUADS_AT_ONCE))
        spans = (first, first + meshes, first + len(rows), QUADS_AT_ONCE)
        self.root.set_shader_inputs(clock=LVector3(tick, blend, seconds % 3600), spans=LVector4(*spans))

    def _mesh(self, piece: Piece, figure: Figure, batch: int) -> list[NodePath]:
        if piece.rigged:
            return list(map(self._attach, rig_nodes(piece.rigged, figure.faces, batch)))
        neck = np.tile((*piece.neck, batch), (len(figure.points), 1))
        return [self._attach(figure_node(figure, neck=neck))]

    def _quads(self, shader: str) -> NodePath:
        corners = [(x, y, quad) for quad in range(QUADS_AT_ONCE) for x in (-1, 1) for y in (-1, 1)]
        faces = np.add.outer(4 * np.arange(QUADS_AT_ONCE), (0, 1, 2, 2, 1, 3))
        node = self._attach(triangle_node({"vertex": np.array(corners, float)}, faces))
        node.set_shader(load_shader(shader))
        node.set_two_sided(True)
        return node

    def _attach(self, node: NodePath) -> NodePath:
        node.reparent_to(self.root)
        node.hide()
        return node


def _repeat(node: NodePath, count: int) -> None:
    if count:
        node.set_instance_count(count)
        node.show()
    else:
        node.hide()  # to Panda3D, no instances means one
