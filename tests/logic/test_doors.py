"""Doors, at any angle and offset, on real collision."""

import numpy as np
import pytest
from msgspec.structs import replace

from brodilka.content.level.doors import leaf_of
from brodilka.content.level.objects import Door
from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.core.errors import BadInput
from brodilka.lab.testing import block, run, ticks
from brodilka.sim.command import Command
from brodilka.sim.recording import Recorder
from brodilka.sim.world import World
from tests.species import arena, spawn

KINDS = ("portcullis", "gate", "slide")


class Site:
    """A yard cut in two by a wall with a 3 m doorway, turned and moved at random."""

    def __init__(self, seed):
        dice = np.random.default_rng(seed)
        self.heading, self.offset = dice.uniform(0, 360), dice.uniform(-4, 4, 3) + np.array([16, 0, 16])

    def at(self, x, y, z):
        return tuple((rotation_matrix((0, self.heading, 0)) @ (x, y, z) + self.offset).tolist())

    def own(self, points):
        return (np.asarray(points) - self.offset) @ rotation_matrix((0, self.heading, 0))

    def box(self, centre, size):
        return block(self.at(*centre), size, (0, self.heading, 0))

    def door(self, x=0, size=(3, 2.5, 0.2), z=0, name="gate", **fields):
        place = self.at(x, size[1] / 2, z)
        return Door(name=name, position=place, size=size, rotation=(0, self.heading, 0), **fields)

    def world(self, *objects, player=(6, 0, -7), **options):
        walls = [self.box((x, 1.5, 0), (6.5, 3, 0.4)) for x in (-4.75, 4.75)]
        floor = self.box((0, -0.5, 0), (16, 1, 16))
        return arena(
            floor, *walls, *objects, floor=0, player=self.at(*player), heading=self.heading, **options
        )


def kinds(events):
    return [event.kind for event in events]


@pytest.mark.parametrize("seed", range(6))
def test_a_shut_door_stops_creatures_and_an_open_one_lets_them_by(seed):
    site = Site(seed)
    world = site.world(site.door(kind=KINDS[seed % 3]), spawn(site.at(-3, 0, -4), "ally", count=4, radius=1))
    everyone, goal, baked = slice(None), site.at(3, 0, 5), len(world.ground.walk_map.table.baked)
    assert not world.is_open("gate") and not world.move_to(everyone, goal).any()
    world.open("Gate")
    assert world.is_open("gate") and world.move_to(everyone, goal).all()
    assert kinds(run(world, 14)).count("arrived") == 4
    assert len(world.ground.walk_map.table.baked) == baked


@pytest.mark.parametrize("seed", range(3))
def test_it_blocks_the_player_and_rays_until_it_opens(seed):
    site = Site(seed)
    world = site.world(site.door(kind=KINDS[seed]), player=(0, 0, -2))
    line = site.at(0, 1, -2), site.at(0, 1, 2)
    run(world, 2, Command(forward=1))
    assert -0.6 < site.own(world.player.point)[2] < -0.4 and world.ground.rays.hit(*line)[0] < 1
    world.open("gate")
    run(world, 2, Command(forward=1))
    assert site.own(world.player.point)[2] > 2 and world.ground.rays.hit(*line)[0] == 1


@pytest.mark.parametrize("is_open", [False, True])
def test_it_hides_the_player_from_sight_and_missiles(is_open):
    site = Site(1)
    gunner = spawn(site.at(0, 0, 2), "gunner", site.heading + 180, sixth_sense=0)
    world = site.world(site.door(open=is_open), replace(gunner, ambush=True), player=(0, 0, -3))
    assert ("player_hurt" in kinds(run(world, 5))) == is_open


@pytest.mark.parametrize("is_open", [False, True])
def test_it_muffles_a_noise(is_open):
    site = Site(2)
    world = site.world(site.door(open=is_open), spawn(site.at(0, 0, 4), hearing=1))
    world.noise(site.at(0, 1, -4), 10)
    run(world, 0.3)
    assert (world.creatures.facts["noise"][0] > 0) == is_open


@pytest.mark.parametrize("seed", range(3))
def test_those_on_their_way_plan_again(seed):
    site = Site(seed)
    doors = site.door(-0.75, (1.5, 2.5, 0.2), name="left", open=True), site.door(0.75, (1.5, 2.5, 0.2))
    world = site.world(*doors, spawn(site.at(-1, 0, -7), "ally"), spawn(site.at(-6, 0, -7), "ally"))
    world.move_to(0, site.at(-1, 0, 5))
    run(world, 0.5)
    world.close("left")
    world.open("gate")
    assert "arrived" in kinds(run(world, 14))
    world.move_to(1, site.at(-1, 0, 5))
    run(world, 0.5)
    world.close("gate")
    assert "unreachable" in kinds(world.step())


@pytest.mark.parametrize("seed", range(9))
def test_a_closing_door_moves_a_crowd_aside_and_crushes_nobody(seed):
    site, kind = Site(seed), KINDS[seed % 3]
    door = site.door(kind=kind, open=True, mirrored=seed > 4)
    world = site.world(door, spawn(site.at(0, 0, 0.5), count=8, radius=1.2), player=(0.3, 0, 0.1))
    run(world, 0.1)
    world.close("gate")
    creatures = world.creatures
    for _ in ticks(world, 10):
        leaf, up = leaf_of(door, world.doors.openness(3)), np.array([0, 0.2, 0])
        assert leaf.distances(creatures.position + up).min() > 0
        assert leaf.distances(world.player.position + 5 * up) > 0.3
        assert not world.ground.rays.inside([*creatures.position + up, world.player.position + 5 * up]).any()
    assert world.doors.openness(3) == 0 and creatures.alive.all()


def test_a_gate_waits_for_a_player_whom_it_has_pinned():
    site = Site(3)
    walls = site.box((-1.7, 1.5, 2), (0.4, 3, 4)), site.box((-1.2, 1.5, 3.4), (1, 3, 0.4))
    world = site.world(site.door(kind="gate"), *walls, player=(-1, 0, 1.5))
    world.open("gate")
    for _ in ticks(world, 4):
        assert site.own(world.player.point)[0] > -1.5 + 0.3
    assert 0.3 < world.doors.openness(3) < 1


@pytest.mark.parametrize("seed", range(3))
def test_a_drawbridge_is_walked_on_when_down(seed):
    site = Site(seed)
    banks = [site.box((0, -0.5, z), (12, 1, 6)) for z in (-3, 7)]
    bridge = site.door(size=(3, 5.5, 0.3), z=-0.6, kind="drawbridge")
    walker = spawn(site.at(3, 0, -3), "ally")
    world = arena(*banks, bridge, walker, floor=0, player=site.at(0, 0, -5), heading=site.heading)
    assert not world.move_to(0, site.at(3, 0, 8)).any()
    world.open("gate")
    assert world.move_to(0, site.at(3, 0, 8)).all()
    for _ in ticks(world, 20):
        if site.own(world.creatures.position[0])[2] > 1:
            break
    assert world.doors.openness(2) == 1
    world.close("gate")  # it waits for the one who is on it
    for _ in ticks(world, 10):
        assert not np.isnan(world.ground.rays.floor(world.creatures.position[0] + (0, 0.1, 0), 0.2)[0])
    assert world.doors.openness(2) == 0 and site.own(world.creatures.position[0])[2] > 4
    world.open("gate")
    run(world, 2)
    assert "player_returned" not in kinds(run(world, 3, Command(forward=1)))
    assert site.own(world.player.point)[2] > 4


def test_a_clone_and_a_world_on_the_same_ground_have_their_own_doors():
    site = Site(4)
    world = site.world(site.door(), spawn(site.at(0, 0, -4), "ally"))
    twin, line = world.clone(), (site.at(0, 1, -2), site.at(0, 1, 2))
    twin.open("gate")
    run(twin, 1.5)
    fresh = World(world.kit, ground=twin.ground)
    for one, is_open in (twin, True), (world, False), (fresh, False):
        assert one.ground.walk_map.table is world.ground.walk_map.table
        assert one.move_to(0, site.at(2, 0, 5))[0] == is_open == (one.ground.rays.hit(*line)[0] == 1)


def test_doors_are_saved_replayed_and_rewound_in_mid_swing(tmp_path):
    site = Site(5)
    world = site.world(
        site.door(kind="gate"), spawn(site.at(0, 0, -2), "ally", count=5, radius=1), player=(0, 0, 1)
    )
    recorder = Recorder(world)
    world.open("gate")
    world.move_to(slice(None), site.at(2, 0, 5))
    run(world, 0.5)
    world.save(tmp_path / "a.save")
    loaded = World.load(tmp_path / "a.save")
    for one in world, loaded:
        run(one, 2)
        one.close("gate")
        run(one, 3)
    assert loaded.digest() == (end := world.digest())
    recorder.save(tmp_path / "a.replay")
    for one in recorder, Recorder.load(tmp_path / "a.replay"):
        one.seek(10)
        assert one.world.is_open("gate")
        one.seek(one.last_tick)
        assert one.world.digest() == end and one.first_difference is None


def test_an_unknown_door_is_named():
    site = Site(0)
    with pytest.raises(BadInput, match='no door named "gait"; did you mean "gate"'):
        site.world(site.door()).open("gait")


@pytest.mark.parametrize("seed", range(4))
def test_no_crowd_leaks_through_a_thin_low_door_on_open_ground(seed):
    site = Site(seed)
    fence = site.door(size=(200, 1, 0.02), kind="slide")
    sizes = (0.3, 1, 2.5)
    crowds = [
        spawn(site.at(0, 0, -4), "chaser", count=12, radius=2, size=size, sixth_sense=1) for size in sizes
    ]
    world = arena(site.box((0, -0.5, 0), (70, 1, 70)), fence, *crowds, floor=0, player=site.at(0, 0, 3))
    world.noise(site.at(0, 0, 3), 30)
    for _ in ticks(world, 8):
        assert site.own(world.creatures.position)[:, 2].max() < 0
    assert site.own(world.creatures.position)[:, 2].max() > -1


def test_a_chaser_that_was_shut_out_comes_through_once_it_opens():
    site = Site(7)
    world = site.world(
        site.door(open=True), spawn(site.at(0, 0, 6), "chaser", site.heading + 180), player=(0, 0, -3)
    )
    run(world, 0.5)
    world.close("gate")
    assert "player_hurt" not in kinds(run(world, 4))
    world.open("gate")
    assert "player_hurt" in kinds(run(world, 6))


def test_a_trapdoor_drops_a_player_who_stands_still():
    trap = Door(name="trap", kind="slide", position=(0, 3, 0), size=(3, 0.2, 3))
    world = arena(trap, player=(0, 3.1, 0))
    run(world, 0.5)
    assert world.player.point[1] > 3
    world.open("trap")
    run(world, 2)
    assert world.player.point[1] < 0.1


def test_one_shut_in_on_a_huge_plain_is_told_so_without_a_search_of_it():
    walls = [block((x, 1.5, 0), (0.4, 3, 12)) for x in (-3, 3)] + [block((0, 1.5, -6), (6, 3, 0.4))]
    gate = Door(name="gate", position=(0, 1.5, 5.5), size=(6, 3, 0.3), open=True)
    world = arena(*walls, gate, spawn((0, 0, -4), "ally"), floor=8000, player=(20, 0, 20))
    assert world.move_to(0, (30, 0, -30))[0]
    run(world, 0.5)
    world.close("gate")
    assert "unreachable" in kinds(world.step()) and len(world.ground.walk_map.table.baked) < 1500
