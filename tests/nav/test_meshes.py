"""Trips on other people's meshes."""

import numpy as np
import pytest

from tests.nav.mesh_trips import MESHES, mesh_ground, random_pairs, tally


@pytest.mark.parametrize("count", [8, pytest.param(100, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", MESHES)
def test_every_accepted_trip_between_random_points_arrives(shared_data, name, count):
    objects, ground = mesh_ground(shared_data / name, MESHES[name])
    _, accepted, arrived = tally(objects, ground, random_pairs(ground, count))
    assert arrived == accepted > 0


def test_recasts_own_trips_all_arrive(shared_data):
    lines = (shared_data / "recast" / "nav_mesh_test.txt").read_text().splitlines()
    pairs = np.array([line.split()[1:7] for line in lines if line.startswith("pf")], float).reshape(-1, 2, 3)
    assert tally(*mesh_ground(shared_data / "recast" / "nav_test.obj", 1), pairs * (1, 1, -1)) == (21, 21, 21)
