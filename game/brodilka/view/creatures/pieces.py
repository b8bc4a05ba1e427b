"""Every piece that a set of species is made of, and which pieces each creature has."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from brodilka.content.models.figure import Figure, build_figure, joined, neck
from brodilka.content.models.format import POSES, Model, Point, Role, Shape
from brodilka.content.models.patterns import pattern_strip
from brodilka.content.species.format import Species, slots
from brodilka.core.arrays import Floats, Ints
from brodilka.view.creatures.impostors import card_reach
from brodilka.view.creatures.poses import pose_table
from brodilka.view.creatures.rig_poses import rig_poses
from brodilka.view.creatures.rigs import Rigged, rig_figure, rigged

CADENCE = 2.5  # strides a second at which a stride has its modelled length


class Piece(NamedTuple):
    near: Figure
    far: Figure
    neck: Point
    paints: Floats
    extent: tuple[float, float]
    rigged: Rigged | None = None


class CreaturePieces(NamedTuple):
    """One row for each creature."""

    pieces: NDArray[np.uint16]  # (n, 3) among the library's pieces; one past the last where there is none
    first_pose: NDArray[np.float32]  # its first row in the library's poses
    stride: NDArray[np.float32]  # metres, at size 1
    bulk: NDArray[np.float32]  # its longest measure in metres, at size 1
    triangles: NDArray[np.float32]  # (n, 2) near and far
    specks: NDArray[np.float32]  # (n, 2, 4) red, green, blue, radius; then the same of its wings, and height


class PieceLibrary:
    def __init__(self, species: Sequence[Species], rig_levels: tuple[int, int] = (0, 2)) -> None:
        self.pieces: list[Piece] = []
        self.rigs: list[Rigged] = []
        self._first_pieces: list[list[int]] = []  # of each species, in each slot
        self._first_gait: list[int] = []
        self._strides: list[float] = []
        self._tables: list[Floats] = []
        self._clip_strides: list[Floats] = []
        for kind in species:
            self._first_gait.append(len(self._tables))
            if isinstance(kind.model, Model) and kind.model.rig and kind.parts is None:
                self._add_rigged(kind, kind.model, rigged(kind, kind.model, kind.model.rig), rig_levels)
            else:
                self._add_shapes(kind)
        self.poses: Floats = np.concatenate(self._tables) if species else np.zeros((1, 4))
        # For each of those poses, the metres that its walking clip covers at size 1; 0 where it has none.
        self.clip_strides = np.concatenate([*self._clip_strides, []], dtype=np.float32)

    def _add_shapes(self, kind: Species) -> None:
        choices = slots(kind)
        firsts = [len(self.pieces) + sum(map(len, choices[:slot])) for slot in range(len(choices))]
        self.pieces += [
            _piece(model.shapes, tuple(model.joints.items()), kind.color or model.color)
            for slot in choices
            for model in slot
        ]
        self._first_pieces.append(firsts)
        body = len(choices) // 2  # the body is the middle of three slots, and brings the gait
        for index, model in enumerate(choices[body]):
            worn = [first + index * (slot == body) for slot, first in enumerate(firsts)]
            self._tables.append(pose_table(model.gait, joined([self.pieces[piece].far for piece in worn])))
            self._strides.append(model.gait.stride)
            self._clip_strides.append(np.zeros(len(POSES)))

    def _add_rigged(self, kind: Species, model: Model, shown: Rigged, levels: tuple[int, int]) -> None:
        near, far = (rig_figure(shown, level) for level in levels)
        self._first_pieces.append([len(self.pieces)])
        self.pieces.append(Piece(near, far, (0, 0, 0), _paints(near), _extent(near), shown))
        table, strides, pace = rig_poses(kind, model, shown.rig, near, shown.height)
        self.rigs.append(shown)
        table[:, -1, 2:] = len(self.rigs), card_reach(shown)  # for speck.vert
        self._tables.append(table)
        self._strides.append(pace / CADENCE or model.stride or shown.height)
        self._clip_strides.append(strides)

    def assemble(self, species_index: Ints, parts: Ints) -> CreaturePieces:
        count = len(species_index)
        pieces, gait = np.full((count, 3), len(self.pieces)), np.zeros(count, int)
        for index, firsts in enumerate(self._first_pieces):
            rows = species_index == index
            chosen = np.maximum(parts[rows, : len(firsts)], 0)
            pieces[rows, : len(firsts)] = chosen + firsts
            gait[rows] = self._first_gait[index] + chosen[:, len(firsts) // 2]
        triangles = np.array(
            [*((len(piece.near.faces), len(piece.far.faces)) for piece in self.pieces), (0, 0)]
        )
        paints = np.array([*(piece.paints for piece in self.pieces), np.zeros((2, 4))])[pieces].sum(axis=1)
        specks = paints / np.maximum(paints[..., 3:], 1e-9)
        specks[:, 1] = np.where(paints[:, 1, 3:] > 0, specks[:, 1], specks[:, 0])
        specks[:, :, 3] = np.array([*(piece.extent for piece in self.pieces), (0, 0)])[pieces].max(axis=1)
        return CreaturePieces(
            pieces.astype(np.uint16),
            (gait * len(POSES)).astype(np.float32),
            np.array(self._strides, np.float32)[gait],
            np.maximum(2 * specks[:, 0, 3], specks[:, 1, 3]).astype(np.float32),
            triangles[pieces].sum(axis=1, dtype=np.float32),
            specks.astype(np.float32),
        )


@lru_cache(maxsize=256)  # a restart, a rewind or a continued walk assembles the same crowd again
def _piece(shapes: tuple[Shape, ...], joints: tuple[tuple[Role, Point], ...], color: str) -> Piece:
    model = Model(shapes=shapes, joints=dict(joints))
    near, far = (build_figure(model, color, near=near) for near in (True, False))
    return Piece(near, far, neck(model), _paints(near), _extent(near))


def _paints(figure: Figure) -> Floats:
    """Its colour from afar, and that of its wings: each times its area, then that area."""
    paints = np.zeros((2, 4))
    strip = pattern_strip()
    for row, roles, weight in ((0, ("body", "head"), 1), (0, ("shell",), 30), (1, ("wing",), 1)):
        faces = figure.having(*roles)
        a, b, c = figure.points[faces].transpose(1, 0, 2)
        upward = weight * np.maximum(np.cross(b - a, c - a) @ (0, 1, 0.5), 0)
        u, v = (figure.uvs[faces].mean(axis=1) * strip.shape[1::-1]).astype(int).T
        colors, marks = figure.colors[faces[:, 0], :3], figure.marks[faces[:, 0], :3]
        paints[row] += (*upward @ (colors + (marks - colors) * strip[v, u, :1] / 2), upward.sum())
    return paints


def _extent(figure: Figure) -> tuple[float, float]:
    """Its radius and height, not counting what sticks out."""
    trunk = figure.points[figure.having("body", "shell", "head")].reshape(-1, 3)
    across, height = np.abs(trunk[:, 0]).max(initial=0), trunk[:, 1].max(initial=0)
    return (across + np.abs(trunk[:, 2]).max(initial=0) * 0.8) / 1.8, height
