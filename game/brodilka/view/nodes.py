"""Turns NumPy arrays into things that Panda3D draws."""

import math
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d.core import (
    CullBinManager,
    Geom,
    GeomEnums,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    LMatrix4,
    LODNode,
    NodePath,
    OmniBoundingVolume,
    SamplerState,
    Texture,
)

from brodilka.content.meshes.mesh import Mesh, Sampler, normals, painted
from brodilka.core.arrays import Floats
from brodilka.view.shaders import load_shader

CONTENTS: dict[str, Any] = {
    "vertex": Geom.C_point,
    "normal": Geom.C_normal,
    "color": Geom.C_color,
    "texcoord": Geom.C_texcoord,
}


def triangle_node(columns: Mapping[str, ArrayLike], indices: ArrayLike | None = None) -> NodePath:
    """Triangles from arrays whose last axis holds one vertex's 1 to 4 numbers.

    "vertex", "normal", "color" and "texcoord" reach a shader as p3d_Vertex and so on, any other under its
    own name. Without `indices`, every three vertices make a triangle. They are wound as a Mesh is.
    """
    arrays = {name: np.asarray(values) for name, values in columns.items()}
    rows = np.concatenate([part.reshape(-1, part.shape[-1]) for part in arrays.values()], 1, dtype=np.float32)
    if indices is None:  # Ursina's left-handed axes turn the winding round
        rows = rows.reshape(-1, 3, rows.shape[1])[:, ::-1]
    return packed_node({name: values.shape[-1] for name, values in arrays.items()}, rows, indices)


def packed_node(widths: Mapping[str, int], rows: np.ndarray, indices: ArrayLike | None = None) -> NodePath:
    """As `triangle_node`, from float32 vertices whose columns lie side by side, already wound for Ursina."""
    vertices = GeomVertexData("triangles", _format_of(tuple(widths.items())), Geom.UH_static)
    vertices.modify_array_handle(0).copy_data_from(np.ascontiguousarray(rows).ravel().view(np.uint8))
    triangles = GeomTriangles(Geom.UH_static)
    if indices is not None:
        triangles.set_index_type(Geom.NT_uint32)
        corners = np.reshape(indices, (-1, 3))[:, ::-1].astype(np.uint32)
        triangles.modify_vertices().modify_handle().copy_data_from(corners.ravel())
    elif len(rows):
        triangles.set_nonindexed_vertices(0, 3 * len(rows))
    geom = Geom(vertices)
    geom.add_primitive(triangles)
    node = GeomNode("triangles")
    node.add_geom(geom)
    return NodePath(node)


@cache
def _format_of(widths: tuple[tuple[str, int], ...]) -> GeomVertexFormat:
    layout = GeomVertexArrayFormat()
    for name, width in widths:
        layout.add_column(name, width, Geom.NT_float32, CONTENTS.get(name, Geom.C_other))
    return GeomVertexFormat.register_format(layout)


def mesh_node(meshes: Iterable[Mesh]) -> NodePath:
    """The meshes as one flat-shaded node, lit by the sun. It obeys a colour scale and ignores textures."""
    parts = list(meshes)
    triangles = np.concatenate([np.empty((0, 3, 3)), *(mesh.triangles for mesh in parts)])
    colors = np.concatenate([np.empty((0, 3, 3)), *(mesh.colors for mesh in parts)])
    facing = np.repeat(normals(triangles), 3, axis=0)
    opaque = np.concatenate([colors, np.ones((len(colors), 3, 1))], axis=2)
    node = triangle_node({"vertex": triangles, "normal": facing, "color": opaque})
    node.set_shader(load_shader("solid"))
    return node


def painted_solids(*parts: tuple[Floats, str]) -> list[Mesh]:
    """From each one's triangles and colour."""
    return [painted(triangles, color, solid=True) for triangles, color in parts]


def picture_texture(pixels: NDArray[np.uint8], sampler: Sampler) -> Texture:
    texture = Texture("mesh")
    texture.setup_2d_texture(pixels.shape[1], pixels.shape[0], Texture.T_unsigned_byte, Texture.F_rgba8)
    texture.set_ram_image_as(pixels[::-1].tobytes(), "RGBA")
    texture.minfilter = SamplerState.FT_linear_mipmap_linear
    texture.magfilter = SamplerState.FT_linear if sampler.smooth else SamplerState.FT_nearest
    texture.wrap_u, texture.wrap_v = (getattr(SamplerState, f"WM_{wrap}") for wrap in sampler[:2])
    return texture


def buffer_texture(values: NDArray[np.floating], layout: Any = Texture.F_rgba32) -> Texture:
    buffer = Texture("buffer")
    texels = values.size // (1 if layout == Texture.F_r32 else 4)
    buffer.setup_buffer_texture(max(texels, 1), Texture.T_float, layout, GeomEnums.UH_dynamic)
    buffer_numbers(buffer)[: values.size] = values.ravel()
    return buffer


def buffer_numbers(buffer: Texture) -> NDArray[np.float32]:
    """The buffer's memory, which is uploaded again before it is next drawn."""
    return np.frombuffer(memoryview(buffer.modify_ram_image()), np.float32)  # type: ignore[arg-type]


def set_pose(node: NodePath, turn: Floats, at: ArrayLike) -> None:
    """`turn` has the node's axes as its columns, as `rotation_matrix` gives them."""
    matrix = np.eye(4)
    matrix[:3, :3], matrix[3, :3] = turn.T, at
    node.set_mat(LMatrix4(*matrix.ravel().tolist()))


def never_cull(node: NodePath) -> None:
    """For a node whose shader puts it somewhere else than its vertices say."""
    node.node().set_bounds(OmniBoundingVolume())
    node.node().set_final(True)


def shown_within(
    node: NodePath, centre: ArrayLike, metres: float, beyond: NodePath | None = None
) -> NodePath:
    """A parent that draws `node` while the camera is this near to the centre, and otherwise `beyond`."""
    switch = LODNode("near")
    switch.set_center(tuple(np.asarray(centre)))
    switch.add_switch(metres, 0)
    parent = NodePath(switch)
    node.reparent_to(parent)
    if beyond is not None:
        switch.add_switch(math.inf, metres)
        beyond.reparent_to(parent)
    return parent


def draw_after_opaque(node: NodePath, sorting: Any, place: int) -> None:
    """Put the node in a bin of its own, `place` after the opaque one and before anything translucent."""
    bins, name = CullBinManager.get_global_ptr(), f"opaque+{place}"
    if bins.find_bin(name) < 0:
        bins.add_bin(name, sorting, bins.get_bin_sort("opaque") + place)
    node.set_bin(name, 0)


class Instances:
    """Draws a node once for each row of an array.

    With rows of 4×n numbers, the shader declares `uniform samplerBuffer instances` and reads the k-th four
    with `texelFetch(instances, gl_InstanceID * n + k)`.
    """

    def __init__(self, node: NodePath) -> None:
        self.node = node
        self._buffer = Texture("instances")
        self._capacity = 0  # numbers
        never_cull(node)
        node.set_shader_input("instances", self._buffer)
        node.hide()

    def show(self, rows: NDArray[np.floating]) -> None:
        if not len(rows):
            self.node.hide()  # to Panda3D, no instances means one
            return
        if not rows.size <= self._capacity <= max(8 * rows.size, 1024):  # all of it is uploaded each time
            self._capacity = 2 * rows.size
            texels = self._capacity // 4
            self._buffer.setup_buffer_texture(texels, Texture.T_float, Texture.F_rgba32, GeomEnums.UH_dynamic)
        memory: Any = self._buffer.modify_ram_image()
        np.frombuffer(memoryview(memory), np.float32)[: rows.size] = rows.ravel()
        self.node.set_instance_count(len(rows))
        self.node.show()
