"""Faults that people report with imported meshes."""

import math

import numpy as np
import pytest
from msgspec.structs import replace

from brodilka import Command, World
from brodilka.content.level.objects import MeshFile, Spawn
from brodilka.lab import players
from brodilka.lab.importing import import_level
from brodilka.lab.observer import Observer
from brodilka.lab.testing import run, ticks
from tests.meshes import CUBE, obj_text, write_gltf
from tests.species import FILES, arena, spawn


def on_mesh(path, *objects, **options):
    return arena(MeshFile(file=str(path)), *objects, floor=0, **options)


def test_probes_find_the_ground_at_every_seam_of_a_terrain_far_from_the_origin(shared_data):
    rays = on_mesh(shared_data / "recast" / "undulating.obj").ground.rays
    triangles = rays.triangles[rays.solids < 0]
    vertices = np.unique(triangles.reshape(-1, 3), axis=0)
    middles = ((triangles + np.roll(triangles, 1, axis=1)) / 2).reshape(-1, 3)
    points = np.concatenate([vertices, middles])
    rim = np.isclose(points, vertices.min(axis=0), rtol=0) | np.isclose(points, vertices.max(axis=0), rtol=0)
    shared = points[~rim[:, ::2].any(axis=1)]
    assert len(shared) > 10_000
    assert rays.floor(np.add(shared, (0, 0.01, 0)), 1) == pytest.approx(shared[:, 1], abs=0.02)


@pytest.mark.parametrize("reversed_half", [0, 1])
def test_a_room_with_half_its_faces_reversed_still_holds_everyone(tmp_path, reversed_half):
    room = CUBE * (8, 4, 8) + (0, 2, 0)
    room[reversed_half::2] = room[reversed_half::2, ::-1]
    (tmp_path / "room.obj").write_text(obj_text([*room, *CUBE * (30, 1, 30) - (0, 0.6, 0)]))
    world = on_mesh(tmp_path / "room.obj", spawn((0, 0, 0), count=10, radius=3, cowardice=1, aggression=0))
    for heading in range(0, 360, 45):
        run(world, 2, Command(forward=1, run=True, heading=heading))
        everyone = np.vstack([world.player.position, world.creatures.position])
        assert np.abs(world.player.position).max() > 3.5 and np.abs(everyone[:, ::2]).max() < 4
        assert everyone[:, 1] == pytest.approx(0, abs=0.01)


def test_one_level_as_obj_and_as_glb_gives_the_same_ground(shared_data):
    obj, glb = (
        on_mesh(shared_data / "three-pathfinding" / name).ground for name in ("level.obj", "level.glb")
    )
    assert [*obj.low, *obj.high] == pytest.approx([*glb.low, *glb.high], abs=1e-4)
    above = np.random.default_rng(1).uniform(obj.low, obj.high, (3000, 3)) * (1, 0, 1) + (0, 10, 0)
    heights = obj.rays.floor(above, 20)
    assert np.isfinite(heights).mean() > 0.3
    assert glb.rays.floor(above, 20) == pytest.approx(heights, abs=1e-3, nan_ok=True)


def test_nested_and_mirrored_nodes_collide_where_they_are_drawn(tmp_path):
    nodes = [
        {"translation": [0, 0, -6], "scale": [-1, 1, 1], "children": [1]},
        {"translation": [4, 1, 0], "scale": [2, 2, 2], "mesh": 0},
    ]
    world = arena(MeshFile(file=str(write_gltf(tmp_path / "crate.glb", nodes=nodes))), player=(-4, 0, 0))
    [drawn] = next(iter(world.kit.meshes.values()))
    assert drawn.triangles.mean(axis=(0, 1)) == pytest.approx([-4, 1, 6], abs=0.2)
    assert world.ground.rays.inside([(-4, 1, 6), (4, 1, 6), (-4, 1, -6)]).tolist() == [True, False, False]
    run(world, 3, Command(forward=1))
    assert world.player.position[2] == pytest.approx(5 - 0.35, abs=0.05)


@pytest.mark.parametrize("seconds", [100, pytest.param(300, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    "player", ["stroll", "route:" + "-5,10,19;0,10,28;22,12,60;35,10,0;" * 8], ids=["stroll", "patrol"]
)
def test_nobody_jams_or_falls_in_a_dungeon(shared_data, tmp_path, player, seconds):
    level, _ = import_level(shared_data / "recast" / "dungeon.obj", tmp_path / "dungeon.json")
    objects = (replace(it, species="forager") if isinstance(it, Spawn) else it for it in level.objects)
    observer = Observer(world := World(replace(level, objects=tuple(objects), species=FILES), seed=1))
    for events in ticks(world, seconds, players.player_named(player)):
        observer.watch(events)
    foragers = observer.species()["forager"]
    assert foragers.count == 36 and np.median(world.creatures.stride) > seconds / 6
    assert (foragers.stuck, foragers.falls) == (0, 0)


def test_a_creature_completes_the_routes_of_recasts_own_test(shared_data):
    lines = (shared_data / "recast" / "nav_mesh_test.txt").read_text().splitlines()
    routes = [
        np.reshape(line.split()[1:7], (2, 3)).astype(float) * (1, 1, -1) for line in lines if line[:2] == "pf"
    ]
    mesh = shared_data / "recast" / "nav_test.obj"
    world = on_mesh(mesh, *(spawn(tuple(start), view_distance=0) for start, _ in routes), player=(50, 0, 0))
    assert all(world.move_to([row], end)[0] for row, (_, end) in enumerate(routes))
    arrivals = {event.row: event.position for event in run(world, 60) if event.kind == "arrived"}
    assert len(arrivals) == len(routes) == 21
    assert max(math.dist(arrivals[row], end) for row, (_, end) in enumerate(routes)) < 1.5
