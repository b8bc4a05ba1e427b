"""The layout of the valley and the swarm."""

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.sparse import coo_array
from scipy.sparse.csgraph import breadth_first_order
from scipy.spatial import KDTree

from brodilka.content.level.files import load_level
from brodilka.content.level.geometry import object_meshes
from brodilka.content.level.objects import Box, Water
from brodilka.content.meshes.mesh import normals
from brodilka.physics.rays import WALKABLE
from brodilka.view.scenery.surface_samples import lattice, sample_surfaces

LEAP, CLIMB = 5.0, 1.86  # metres; more than a running jump and a step can do


def farthest_from_the_middle(level):
    """How far a player could get who leaps between any two footholds, through whatever is between."""
    meshes = [mesh for thing in level.objects for mesh in object_meshes(thing, {}) if mesh.collides]
    triangles = np.concatenate([mesh.triangles for mesh in meshes])
    points = lattice((200, 200)) - 99.6
    hits = sample_surfaces(triangles[normals(triangles)[:, 1] >= WALKABLE], np.full(2, -100), 1.0, points)
    dry = hits.height > min(
        (it.position[1] for it in level.objects if isinstance(it, Water)), default=-np.inf
    )
    places, heights = points.reshape(-1, 2)[hits.point[dry]], hits.height[dry]
    tree = KDTree(places)
    pairs = tree.query_pairs(LEAP, output_type="ndarray")
    pairs = np.concatenate([pairs, pairs[:, ::-1]])
    leaps = pairs[heights[pairs[:, 1]] - heights[pairs[:, 0]] <= CLIMB]
    graph = coo_array((np.ones(len(leaps)), leaps.T), shape=(len(places),) * 2).tocsr()
    reached = breadth_first_order(graph, tree.query(level.player.position[::2])[1], return_predecessors=False)
    return np.abs(places[reached]).max()


@pytest.mark.parametrize("name", ["valley", "swarm"])
def test_the_player_cannot_leave(name):
    level = load_level(name)
    assert 60 < farthest_from_the_middle(level) < level.objects[0].size[0] / 2 - 10


def test_a_stair_up_the_cliff_would_let_them_out():
    level = load_level("valley")
    stair = [Box(position=(0, 4 + step, -62 - step), size=(2, 2, 2)) for step in range(12)]
    assert farthest_from_the_middle(replace(level, objects=(*level.objects, *stair))) > 85
