"""Walls, rooms and fences, their openings, and the cutaway."""

import numpy as np
import pytest
from msgspec.structs import replace

from brodilka.content.level.geometry import object_meshes
from brodilka.content.level.objects import Door, Fence, Food, Opening, Room, Spawn, Stairs, Wall
from brodilka.content.level.rules import Do, Rule, When
from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.editor import catalogue, edits, openings
from brodilka.editor.transforms import scaled
from brodilka.sim.world import World
from brodilka.view.scenery.cutaway import cut_below

ANGLES = np.random.default_rng(3).uniform(0, 360, 3).round(1).tolist()


def volume(meshes):
    return sum(np.linalg.det(mesh.triangles).sum() for mesh in meshes) / 6


def place(bench, thing):
    bench.edit("Place", *edits.add(replace(bench.level, objects=bench.level.objects[:1]), [thing]))


@pytest.mark.parametrize("angle", ANGLES)
@pytest.mark.parametrize("quarter", range(4))
def test_a_doorway_is_cut_where_it_is_clicked_and_a_door_fills_it_and_opens_inward(bench, angle, quarter):
    place(bench, Room(position=(2.3, 1.5, -1.1), size=(7, 3, 5), rotation=(0, angle, 0)))
    side, _, way = rotation_matrix((0, angle + 90 * quarter, 0)).T
    eye = np.array([2.3, 1, -1.1]) - 9 * way + side

    def reach():
        return (bench.shapes.surface(eye, way).point - eye) @ way

    hit, shut = bench.shapes.surface(eye, way), reach()
    face = openings.face_at(bench.shapes, hit)
    doorway = openings.doorway_at(face, bench.shapes, hit.point, 0.5)
    bench.edit("Cut", edits.put(bench.level, {1: openings.cut(face, doorway)}))
    assert doorway.sill == 0 and shut < 9 < reach()
    door = openings.hung(Door(position=(0, 0, 0), size=(1, 1, 1)), face, doorway)
    bench.edit("Hang", *edits.add(bench.level, [door]))
    assert reach() == pytest.approx(shut + 0.05, abs=0.01)
    assert rotation_matrix(door.rotation)[:, 2] == pytest.approx(way, abs=1e-3)


def test_openings_may_overlap_and_reach_past_the_wall():
    holes = (
        Opening(width=2, height=2),
        Opening(along=1, sill=1, width=2, height=9),
        Opening(along=5, width=2, height=1),
    )
    wall = Wall(position=(1, 2, 3), size=(10, 3, 0.5), rotation=(0, 31, 0), openings=holes)
    assert volume(object_meshes(wall, {})) == pytest.approx((30 - 4 - 3 - 1) * 0.5)
    assert object_meshes(replace(wall, openings=(Opening(width=20, height=9),)), {}) == ()


@pytest.mark.parametrize("angle", ANGLES)
def test_a_dragged_wall_runs_from_end_to_end(bench, angle):
    start = np.array([1.0, 0, 2])
    end = start + rotation_matrix((0, angle, 0))[:, 2] * 9
    place(bench, catalogue.dragged_out(catalogue.objects()["wall"], start, end))
    tops = [
        bench.shapes.ground_near(start + (end - start) * at + (0, 3, 0)) for at in (-0.01, 0.01, 0.99, 1.01)
    ]
    assert tops == pytest.approx([0, 2.5, 2.5, 0], abs=1e-3)


def test_a_cutaway_leaves_closed_solids_and_lets_the_pointer_in(bench):
    room = Room(position=(0, 1.5, 0), size=(6, 3, 4), rotation=(0, 20, 0), material="brick")
    cut = [cut_below(mesh, 1.7, capped=True) for mesh in object_meshes(replace(room, floor=False), {})]
    assert volume(cut) == pytest.approx((6 * 4 - 5.5 * 3.5) * 1.7)
    (stairs,) = object_meshes(Stairs(position=(0, 1, 0), size=(1, 2, 4), steps=4), {})
    assert volume([cut_below(stairs, 0.75, capped=True)]) == pytest.approx(4 * 0.5 + 3 * 0.25)
    place(bench, room)
    ray = np.array([0, 9, -1.8]), np.array([0, -1, 0.2]) / np.hypot(1, 0.2)
    assert bench.shapes.pick(*ray).point[1] > 3
    bench.shapes.cutaway = 1.7
    assert bench.shapes.pick(*ray).point[1] == pytest.approx(0.04)


@pytest.mark.parametrize("is_closed", [True, False])
def test_a_fence_keeps_in_goats_that_want_out(bench, is_closed):
    corners = (
        np.array([(4, 0, 4), (4, 0, -4), (-4, 0, -4), (-4, 0, 4), (4, 0, 4)]) @ rotation_matrix((0, 23, 0)).T
    )
    fence = Fence(position=(0, 0, 0), points=tuple(map(tuple, corners[: 4 + is_closed].tolist())))
    goats = Spawn(name="goats", position=(0, 0, 0), species="goat", count=6, radius=2)
    rule = Rule(when=When(after=0), do=(Do(send="goats", to="out"),))
    level = replace(
        bench.level,
        objects=(bench.level.objects[0], fence, goats, Food(name="out", position=(0, 0, 14))),
        rules=(rule,),
    )
    world = World(bench.assets.whole_kit(level), seed=1)
    for _ in range(350):
        world.step()
    assert (np.linalg.norm(world.creatures.position[:6], axis=1).max() < 5.7) == is_closed


def test_a_window_stays_put_when_one_end_of_its_wall_is_pulled_and_grows_with_the_whole():
    wall = Wall(
        position=(0, 1, 0), size=(4, 2, 1), rotation=(0, 90, 0), openings=(Opening(along=1, sill=0.5),)
    )
    assert scaled(wall, (2, 1, 1), np.array([0, 0, 2.0])).openings == (Opening(along=-1, sill=0.5),)
    assert scaled(wall, 2, np.zeros(3)).openings == (Opening(along=2, sill=1, width=3, height=4.5),)
