"""Hands a baked glTF creature to Panda3D, in the form that rigged.vert plays."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from panda3d.core import NodePath, Texture

from brodilka.content.meshes.mesh import rgb
from brodilka.content.models.figure import Figure
from brodilka.content.models.format import Model
from brodilka.content.models.rig import Rig, colors_at
from brodilka.content.species.format import Species
from brodilka.core.arrays import Floats, Ints
from brodilka.view.creatures.portrait import Coat
from brodilka.view.nodes import buffer_texture, picture_texture, triangle_node
from brodilka.view.shaders import load_shader

LONGEST = 8  # of its species' radii; a snake is fitted by its length


class Rigged(NamedTuple):
    rig: Rig
    height: float  # metres
    tint: str


def rigged(species: Species, model: Model, rig: Rig) -> Rigged:
    length = float(np.ptp(rig.places(slice(1))[0], axis=0).max())
    fitted = min(species.height, max(LONGEST * species.radius, species.height) / max(length, 1e-6))
    return Rigged(rig, model.height or fitted, species.color or "#ffffff")


def rig_figure(shown: Rigged, level: int) -> Figure:
    """As it stands, all body and in one colour. Its vertices are the rig's."""
    rig, height, tint = shown
    points = rig.places(slice(1))[0, rig.vertex_table()["point"]].astype(float) * height
    rows = ((0, 0), (*rgb(rig.color) * rgb(tint), 0), (0,) * 4, (0,) * 4, (0,) * 3)
    return Figure(
        rig.faces(level), points, *(np.tile(np.array(row, float), (len(points), 1)) for row in rows)
    )


def painted_figure(shown: Rigged, level: int) -> tuple[Figure, Coat]:
    """For a portrait."""
    rig, figure = shown.rig, rig_figure(shown, level)
    vertices = rig.vertex_table()
    textures = [(None if it.picture is None else rig.pixels(it.picture), it.sampler) for it in rig.materials]
    two_sided = np.array([it.two_sided for it in rig.materials])[vertices["material"][figure.faces[:, 0]]]

    def coat(corners: Ints, weights: Floats) -> Floats:
        colors = colors_at(vertices[corners], weights, textures) * (*rgb(shown.tint), 1)
        return np.column_stack([colors, vertices["color"][corners[:, 0], 3] / 255])

    return replace(figure, faces=np.concatenate([figure.faces, figure.faces[two_sided, ::-1]])), coat


def rig_nodes(shown: Rigged, faces: np.ndarray, batch: int) -> Iterator[NodePath]:
    """One for each material."""
    rig, height, tint = shown
    table = rig.vertex_table()
    for number in np.unique(table["material"][faces[:, 0]]):
        used, own = np.unique(faces[table["material"][faces[:, 0]] == number], return_inverse=True)
        vertices, material = table[used], rig.materials[number]
        columns = {
            "vertex": np.column_stack(np.broadcast_arrays(vertices["point"], rig.points, batch)),
            "picture_at": vertices["uv"],
            "paint": vertices["color"] / 255 * (*rgb(tint), 1),
        }
        node = triangle_node(columns, own)
        node.set_shader(load_shader("rigged", None if material.picture is None else "rigged_textured"))
        node.set_shader_input("frames", _frames(rig, height))
        node.set_two_sided(material.two_sided)
        if material.picture is not None:
            node.set_texture(_texture(rig, int(number)))
        yield node


@lru_cache(maxsize=16)  # a restart or a rewind assembles the same crowd again
def _frames(rig: Rig, height: float) -> Texture:
    """With one to spare, since the shader blends toward the next."""
    return buffer_texture(np.pad(rig.places() * height, ((0, 1), (0, 0), (0, 1))))


@lru_cache(maxsize=64)
def _texture(rig: Rig, number: int) -> Texture:
    material = rig.materials[number]
    assert material.picture is not None
    return picture_texture(rig.pixels(material.picture), material.sampler)
