from collections import Counter
from typing import get_args

import numpy as np
import pytest

from brodilka.content.level.objects import PropKind
from brodilka.content.level.props import VARIANTS, prop_meshes

KINDS = get_args(PropKind)
WALKED_THROUGH = {"bush", "flowers", "reeds", "toadstool"}


def solids(kind, seed):
    for mesh in prop_meshes(kind, seed, None):
        if mesh.collides:
            yield from (mesh.triangles[mesh.solids == number] for number in np.unique(mesh.solids))


def corners(kind, seed):
    return np.concatenate([mesh.triangles for mesh in prop_meshes(kind, seed, None)]).reshape(-1, 3)


@pytest.mark.parametrize("kind", sorted(set(KINDS) - WALKED_THROUGH))
def test_all_that_collides_is_closed_and_wound_outward(kind):
    for seed in range(VARIANTS):
        found = list(solids(kind, seed))
        assert found
        for solid in found:
            points = [[tuple(corner) for corner in triangle] for triangle in solid.round(6)]
            edges = Counter((each[side], each[side - 1]) for each in points for side in range(3))
            assert all(edges[end, start] == count for (start, end), count in edges.items())
            assert np.linalg.det(solid).sum() > 0


@pytest.mark.parametrize("kind", sorted(WALKED_THROUGH))
def test_undergrowth_does_not_collide(kind):
    assert [mesh.collides for mesh in prop_meshes(kind, 0, None)].count(True) == 0


@pytest.mark.parametrize("kind", ["tree", "pine", "birch", "giant_toadstool"])
def test_only_the_trunk_of_a_tree_collides(kind):
    (trunk,) = solids(kind, 0)
    assert np.abs(trunk[..., ::2]).max() < 0.9 < np.abs(corners(kind, 0)[:, ::2]).max()


@pytest.mark.parametrize("kind", KINDS)
def test_a_prop_is_light_rooted_and_varies_with_its_seed(kind):
    for seed in range(VARIANTS):
        assert len(corners(kind, seed)) <= 3 * 200
        assert corners(kind, seed)[:, 1].min() < 0
    assert not np.array_equal(corners(kind, 0), corners(kind, 1))


@pytest.mark.parametrize("kind", KINDS)
def test_a_colour_repaints_a_prop_and_keeps_its_shape(kind):
    plain, blue = prop_meshes(kind, 2**31, None), prop_meshes(kind, 2**31, "#0000ff")
    assert all(np.array_equal(one.triangles, other.triangles) for one, other in zip(plain, blue, strict=True))
    assert any((mesh.colors[..., :2] == 0).all(axis=-1).any() for mesh in blue)
