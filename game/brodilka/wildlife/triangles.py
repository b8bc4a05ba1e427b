"""Reads the triangles of a host's scenery, from Panda3D's nodes or from plain numbers."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from panda3d.core import CollisionBox, Geom, GeomNode, GeomVertexFormat, NodePath

from brodilka.content.level.objects import MAX_COORDINATE
from brodilka.content.meshes import shapes
from brodilka.content.meshes.solids import label_solids
from brodilka.core.arrays import Floats, Ints
from brodilka.core.errors import BadInput


def is_in_scene(node: NodePath) -> bool:
    """False once it, or any parent, is disabled or destroyed."""
    return not node.is_empty() and node.get_top().name == "render" and node.get_stashed_ancestor().is_empty()


def world_matrix(node: NodePath) -> Floats:
    """For rows of points."""
    return np.array([tuple(row) for row in node.get_net_transform().get_mat().rows])


def surfaces_under(entity: NodePath) -> Iterator[NodePath]:
    """Its models and its children's, disabled ones too. A collider counts where there is no model."""
    if isinstance(entity.node(), GeomNode):
        yield NodePath(entity)
    yield from entity.find_all_matches("**/+GeomNode;+s")
    for collider in entity.find_all_matches("**/+CollisionNode;+s"):
        if not getattr(collider.get_parent().get_python_tag("Entity"), "model", None):
            yield collider


def own_triangles(surface: NodePath) -> Floats:
    """In the node's own space, and wound as a Mesh is."""
    node: Any = surface.node()
    if isinstance(node, GeomNode):
        parts = [
            _geom_triangles(geom) for geom in node.get_geoms() if geom.primitive_type == Geom.PT_polygons
        ]
    else:
        boxes = [solid for solid in node.get_solids() if isinstance(solid, CollisionBox)]
        parts = [shapes.box() * tuple(box.dimensions) + tuple(box.center) for box in boxes]
    return np.concatenate([np.empty((0, 3, 3)), *parts])


def placed(triangles: Floats, matrix: Floats) -> Floats:
    """A mirror turns faces inside out, so it reverses the corners too."""
    moved = triangles @ matrix[:3, :3] + matrix[3, :3]
    return moved[:, ::-1] if np.linalg.det(matrix[:3, :3]) < 0 else moved


def plain_triangles(given: Any, name: str) -> Floats:
    wanted = f"{name}: expected an Entity, or triangles as three corners of x, y and z each"
    try:
        triangles = np.array(given, float)
    except (TypeError, ValueError):
        raise BadInput(f"{wanted}, not {type(given).__name__}") from None
    if triangles.shape[-2:] != (3, 3) or triangles.ndim > 3:
        raise BadInput(f"{wanted}, not numbers in the shape {triangles.shape}")
    return within_bounds(triangles.reshape(-1, 3, 3), name)


def within_bounds(triangles: Floats, name: str) -> Floats:
    if not (np.abs(triangles) <= MAX_COORDINATE).all():
        raise BadInput(f"{name}: a corner is not a number, or is over {MAX_COORDINATE:,} m from the origin")
    return triangles


def solids_of(triangles: Floats) -> Ints:
    """Which closed solid each triangle bounds."""
    return _solids_of(triangles.tobytes())


@lru_cache(maxsize=32)  # most scenery is the same few models
def _solids_of(data: bytes) -> Ints:
    triangles = np.frombuffer(data).reshape(-1, 3, 3)
    return label_solids(triangles, np.zeros(len(triangles), int))


def _geom_triangles(geom: Any) -> Floats:
    geom = geom.decompose()
    data = geom.get_vertex_data().convert_to(GeomVertexFormat.get_v3())
    points = np.frombuffer(data.get_array(0).get_handle().get_data(), np.float32).reshape(-1, 3)
    corners = [np.array(part.get_vertex_list(), int) for part in geom.get_primitives()]
    whole = np.concatenate([np.empty(0, int), *(part[: len(part) // 3 * 3] for part in corners)])
    return points[whole].reshape(-1, 3, 3)[:, ::-1].astype(float)  # left-handed axes turn the winding round
