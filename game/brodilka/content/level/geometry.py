"""Turns level objects into meshes in world space. What is drawn is what collides."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np

from brodilka.content.level.buildings import building_meshes, fence_meshes
from brodilka.content.level.materials import made_of
from brodilka.content.level.objects import (
    Box,
    Cylinder,
    Fence,
    Fixed,
    LevelObject,
    MeshFile,
    Prop,
    Ramp,
    Room,
    Solid,
    Stairs,
    Terrain,
    Wall,
)
from brodilka.content.level.props import VARIANTS, prop_meshes
from brodilka.content.level.terrain import GRASS, terrain_mesh
from brodilka.content.meshes import shapes
from brodilka.content.meshes.mesh import STONE, Mesh, painted, rgb, rotation_matrix
from brodilka.core.arrays import Floats

STEP_HEIGHT = 0.2  # metres, for stairs that do not say how many steps they have
GROUND_AREA = 300  # square metres; an uncoloured slab this large is ground, and is green

MeshFiles = Mapping[str, tuple[Mesh, ...]]  # by the reference that the level uses


def upright(up: str) -> Floats:
    """The turn that brings a file's up axis, "y" or "z", to the game's."""
    return rotation_matrix((90 if up == "z" else 0, 0, 0))


def object_meshes(thing: LevelObject, files: MeshFiles) -> tuple[Mesh, ...]:
    """The object's meshes; none for a spawn, a hint or anything else without a surface."""
    if isinstance(thing, MeshFile):
        matrix = rotation_matrix(thing.rotation) @ np.diag(thing.scale) @ upright(thing.up)
        meshes = tuple(mesh.transformed(matrix, thing.position) for mesh in files[thing.file])
        if thing.color:
            return tuple(
                replace(mesh, colors=np.broadcast_to(rgb(thing.color), mesh.colors.shape)) for mesh in meshes
            )
        return meshes
    if isinstance(thing, Terrain):
        return (_terrain_mesh(thing),)
    if isinstance(thing, Fence):
        return _fence_meshes(thing)
    if isinstance(thing, Prop):
        return _placed_prop(thing, prop_model(thing, files))
    return _solid_meshes(thing) if isinstance(thing, Solid) else ()


def prop_key(prop: Prop) -> str:
    return f"prop:{prop.kind}:{prop.seed % VARIANTS}:{prop.color}"


def prop_model(prop: Prop, files: MeshFiles) -> tuple[Mesh, ...]:
    """A save brings the models that its props had, so that it does not change when they are redrawn."""
    return files.get(prop_key(prop)) or prop_meshes(prop.kind, prop.seed, prop.color)


# The physics and the view both ask, and an edit changes few objects.
_terrain_mesh = lru_cache(maxsize=8)(terrain_mesh)
_fence_meshes = lru_cache(maxsize=1024)(fence_meshes)


@lru_cache(maxsize=8192)
def _placed_prop(prop: Prop, model: tuple[Mesh, ...]) -> tuple[Mesh, ...]:
    matrix = rotation_matrix((0, prop.heading, 0)) * prop.scale
    return tuple(mesh.transformed(matrix, prop.position) for mesh in model)


@lru_cache(maxsize=8192)
def _solid_meshes(thing: Solid) -> tuple[Mesh, ...]:
    if isinstance(thing, Wall | Room):
        return building_meshes(thing)
    if isinstance(thing, Fixed) and thing.material:
        mesh = made_of(_unit_shape(thing) * thing.size, thing.material, thing.color)
        return (mesh.transformed(rotation_matrix(thing.rotation), thing.position),)
    width, height, depth = thing.size
    is_ground = width * depth >= GROUND_AREA and height < min(width, depth) / 4
    color = thing.color or (GRASS if is_ground else STONE)
    mesh = _unit_box(color) if type(thing) is Box else painted(_unit_shape(thing), color, solid=True)
    return (mesh.transformed(rotation_matrix(thing.rotation) * thing.size, thing.position),)


@lru_cache(maxsize=256)
def _unit_box(color: str) -> Mesh:
    return painted(shapes.box(), color, solid=True)


def _unit_shape(solid: Solid) -> Floats:
    if isinstance(solid, Ramp):
        return shapes.ramp()
    if isinstance(solid, Stairs):
        return shapes.stairs(solid.steps or min(max(round(solid.size[1] / STEP_HEIGHT), 1), 500))
    return shapes.cylinder(solid.sides) if isinstance(solid, Cylinder) else shapes.box()
