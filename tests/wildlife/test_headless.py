"""Wildlife with no window, from plain triangles."""

import math
import pickle
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from brodilka import BadInput, Wildlife, World
from brodilka.content.meshes import shapes
from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.core.clock import TICK
from brodilka.nav import walk_map
from brodilka.sim.recording import Recorder


def box(position, size, turn=0):
    return (shapes.box() * size + position) @ rotation_matrix((0, turn, 0)).T


def turned(point, turn):
    return tuple(rotation_matrix((0, turn, 0)) @ point)


FLOOR = box((0, -0.5, 0), (30, 1, 30))


def wild(solids=(FLOOR,), *players, **options):
    return Wildlife(solids, players, automatic=False, **options)


def someone(*position):
    return SimpleNamespace(position=position)


def heard(wildlife, kind):
    wildlife.on(kind, (events := []).append)
    return events


def test_it_needs_no_ursina():
    program = "import sys; from brodilka import Wildlife; assert 'ursina' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_with_no_player_nobody_is_noticed():
    wildlife = wild()
    wildlife.spawn("zombie", (1, 0, 1))
    goats = wildlife.spawn("goat", (0, 0, -8), count=5, radius=2)
    seen, bitten, before = heard(wildlife, "seen"), heard(wildlife, "bitten"), [it.position for it in goats]
    wildlife.step(300)
    assert not seen and not bitten
    assert [it.position for it in goats] != before


@pytest.mark.parametrize(("species", "gap"), [("zombie", 4), ("robot", 7)])
def test_each_player_is_seen_and_hurt_by_those_near_them(species, gap):
    west, east = someone(-12, 0, 0), someone(12, 0, 0)
    wildlife = wild([FLOOR, box((0, 2, 0), (1, 4, 30))], west, east)
    pairs = {
        wildlife.spawn(species, (side * (12 - gap), 0, 0), heading=side * 90)[0]: player
        for side, player in ((-1, west), (1, east))
    }
    seen, bitten = heard(wildlife, "seen"), heard(wildlife, "bitten")
    for creature, player in pairs.items():
        wildlife.hurt(creature, 1, by=player)
    wildlife.step(500)
    for events in seen, bitten:
        assert {event.creature for event in events} == pairs.keys()
        assert all(event.player is pairs[event.creature] for event in events)
    assert all(event.amount > 0 for event in bitten)


def test_bites_go_on_until_the_host_takes_its_player_out():
    wildlife = wild([FLOOR], player := someone(0, 0, 0))
    wildlife.spawn("zombie", (2, 0, 0), count=3, radius=1, bite=50)
    bitten = heard(wildlife, "bitten")
    wildlife.step(350)
    assert sum(event.amount for event in bitten) > 300
    wildlife.remove_player(player)
    bitten.clear()
    wildlife.step(100)
    assert not bitten
    wildlife.add_player(other := someone(1, 0, 0))
    wildlife.step(200)
    assert bitten and all(event.player is other for event in bitten)


def test_speed_and_facing_come_from_how_it_moves():
    wildlife = wild([FLOOR], player := someone(0, 0.9, 0))
    player.position = (-5 * TICK, 0.9, 0)
    wildlife.step()
    shown = wildlife.world.player
    assert (*shown.velocity, shown.heading % 360, shown.position[1]) == pytest.approx(
        (-5, 0, 0, 270, 0), abs=1e-4
    )
    player.position, player.rotation_y = (10, 0.9, 10), 30
    wildlife.step()
    assert (*shown.velocity, shown.heading) == pytest.approx((0, 0, 0, 30))


def test_creatures_see_a_weapon_and_hear_an_attack_as_far_as_it_carries():
    wildlife = wild([FLOOR], someone(0, 0, -12))
    wildlife.spawn("goat", (0, 0, -6), heading=180, run_speed=0, walk_speed=0)
    wildlife.spawn("goat", (0, 0, 14), view_distance=1, run_speed=0, walk_speed=0)
    facts = wildlife.world.creatures.facts
    wildlife.step(7)
    assert not facts["armed"][0]
    wildlife.player.armed = True
    wildlife.player.attack(loudness=10)
    wildlife.step(7)
    assert facts["armed"][0] and facts["swinging"][0] and not facts["heard"][1]
    wildlife.player.attack(loudness=40)
    wildlife.step(7)
    assert facts["heard"][1]


@pytest.mark.parametrize("turn", [0, 37, 200])
def test_a_ray_meets_the_nearest_that_no_wall_hides(turn):
    wildlife = wild([FLOOR, box((4, 1, 0), (0.2, 2, 4), turn)])
    far, near, _ = (wildlife.spawn("zombie", turned(at, turn))[0] for at in ((0, 0, 9), (0, 0, 5), (8, 0, 0)))
    hit = wildlife.raycast((0, 1, 0), turned((0, 0, 3), turn))
    assert hit.creature is near
    assert hit.distance == pytest.approx(5 - wildlife.world.creatures.radius[near.row], abs=0.1)
    assert wildlife.raycast((0, 1, 0), turned((0, 0, 1), turn), distance=4) is None
    assert wildlife.raycast((0, 3, 0), turned((0, 0, 1), turn)) is None
    assert wildlife.raycast((0, 1, 0), turned((1, 0, 0), turn)) is None
    assert wildlife.raycast(turned((0, 9, 9), turn), (0, -1, 0)).creature is far
    wildlife.hurt(near, 1000)
    assert wildlife.raycast((0, 1, 0), turned((0, 0, 1), turn)).creature is far


def test_a_kill_names_its_player_and_victim_even_once_the_row_is_anothers():
    wildlife = wild([FLOOR], someone(0, 0, 0), second := someone(5, 0, 0))
    killed, (goat,) = heard(wildlife, "killed"), wildlife.spawn("goat", (5, 0, 3))
    row = goat.row
    wildlife.hurt(goat, 60, by=second)
    wildlife.remove(goat)
    (zombie,) = wildlife.spawn("zombie", (5, 0, 9))
    wildlife.hurt(goat, 60)
    wildlife.step()
    assert [(event.creature, event.player is second) for event in killed] == [(goat, True)]
    assert goat.gone and zombie.row == row and zombie.alive
    assert wildlife.world.game_master.threat("goat") > 0


@pytest.mark.parametrize("turn", [0, 23, 115])
def test_a_door_bars_paths_and_rays_until_it_is_open(turn):
    walls = [box((side * 8, 2, 0), (14, 4, 0.4), turn) for side in (-1, 1)]
    wildlife = wild([box((0, -0.5, 0), (30, 1, 30), turn), *walls])
    door = wildlife.add_door(box((0, 1, 0), (2, 2, 0.2), turn))
    (goat,), arrived = wildlife.spawn("goat", turned((0, 0, -4), turn)), heard(wildlife, "arrived")
    ray, goal = (turned((0, 0.5, 4), turn), turned((0, 0, -1), turn)), turned((1, 0, 3), turn)
    assert not goat.move_to(goal) and not wildlife.raycast(*ray)
    door.open = True
    assert wildlife.raycast(*ray) and wildlife.raycast(turned((0, 6.5, 4), turn), turned((0, -6, -8), turn))
    assert goat.move_to(goal)
    wildlife.step(450)
    assert arrived and math.dist(goat.position, goal) < 1.5
    door.open = False
    wildlife.step()
    assert not goat.move_to(turned((0, 0, -4), turn))


def test_a_door_that_shuts_on_the_player_still_stops_shots():
    wildlife = wild([FLOOR], someone(0, 0, -0.3))
    door, (robot,) = wildlife.add_door(box((0, 2, 0), (30, 4, 0.2))), wildlife.spawn("robot", (0, 0, 6))
    bitten, door.open = heard(wildlife, "bitten"), True
    wildlife.hurt(robot, 1)
    wildlife.step(300)
    assert bitten
    bitten.clear()
    door.open = False
    wildlife.step(300)
    assert not bitten


def test_new_scenery_bakes_only_the_ground_near_it(monkeypatch, tmp_path):
    monkeypatch.setattr("brodilka.nav.tile_cache.cache_root", lambda: tmp_path)
    baked, bake = [], walk_map.bake_tile
    monkeypatch.setattr(
        walk_map, "bake_tile", lambda rays, area: baked.append(area.corner) or bake(rays, area)
    )
    places = [(x, 0, z) for x in (-48, -16, 16, 48) for z in (-16, 16)]
    wildlife = wild([box((0, -0.5, 0), (126, 1, 62)), *(box(at, (2, 4, 2)) for at in places)])
    for x, _, z in places:
        wildlife.spawn("goat", (x + 3, 0, z))
    assert len(baked) >= len(places)
    baked.clear()
    wildlife.add_solid(box((16, 10, 20), (2, 20, 2)))  # taller than all else
    wildlife.step()
    assert len(baked) == 1


def test_creatures_mind_scenery_that_comes_and_goes():
    table, island = box((8, 1, 8), (4, 2, 4)), box((40, -0.5, 0), (6, 1, 6))
    wildlife = wild([FLOOR, table, island])
    buried, high, stranded = (wildlife.spawn("goat", at)[0] for at in ((0.3, 0, 0), (8, 2, 8), (40, 0, 0)))
    fell = heard(wildlife, "fell")
    wildlife.add_solid(wall := box((0, 2, 0), (3, 4, 40)))
    wildlife.remove_solid(table)
    wildlife.remove_solid(island)
    wildlife.step()
    assert 1.5 < buried.position[0] < 3 and buried.position[1] == pytest.approx(0, abs=0.01)
    assert high.position == pytest.approx((8, 0, 8), abs=0.2)
    assert stranded.gone and [event.creature for event in fell] == [stranded]
    assert not buried.move_to((-8, 0, 0))
    wildlife.remove_solid(wall)
    wildlife.step()
    assert buried.move_to((-8, 0, 0))


def test_a_chaser_goes_round_a_wall_that_is_put_in_its_way():
    wildlife = wild([FLOOR], someone(0, 0, -9))
    (zombie,), bitten = wildlife.spawn("zombie", (0, 0, 9)), heard(wildlife, "bitten")
    wildlife.step(70)
    wildlife.add_solid(box((0, 2, 0), (10, 4, 1)))
    for _ in range(500):
        wildlife.step()
        assert abs(zombie.position[0]) > 5 or abs(zombie.position[2]) > 0.5
    assert bitten


def test_a_recording_repeats_the_players_and_the_world_can_be_saved(tmp_path):
    wildlife = wild([FLOOR], player := someone(0, 0, 0))
    goats, recorder = wildlife.spawn("goat", (0, 0, 5), count=8, radius=3), Recorder(wildlife.world)
    for tick in range(100):
        player.position = (0, 0, tick * 0.1)
        if tick == 30:
            wildlife.hurt(goats[0], 10)
        wildlife.step()
    twin = recorder.fork()
    twin.seek(0)
    twin.seek(100)
    assert twin.first_difference is None
    wildlife.world.save(tmp_path / "walk.save")
    for copy in twin.world, World.load(tmp_path / "walk.save"), pickle.loads(pickle.dumps(wildlife.world)):
        assert np.array_equal(copy.creatures.position, wildlife.world.creatures.position)


def test_a_species_file_and_water_are_taken_in(tmp_path):
    (tmp_path / "Моя овца.toml").write_text('version = 1\nbase = "goat"')
    river = {"type": "water", "position": (0, 1, 0), "size": (4, 40)}
    wildlife = wild(species=[tmp_path / "Моя овца.toml"], objects=[river])
    assert not wildlife.spawn("моя овца", (-8, 0, 0))[0].move_to((8, 0, 0))


def test_a_callback_may_destroy_it():
    wildlife = wild([FLOOR], someone(0, 0, 0))
    (zombie,) = wildlife.spawn("zombie", (1, 0, 0))
    wildlife.on("bitten", lambda event: wildlife.destroy())
    wildlife.step(200)
    assert zombie.gone
    with pytest.raises(BadInput, match="destroyed"):
        wildlife.step()


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: wild(["cube"]), r"solids\[0\]: expected an Entity"),
        (lambda: wild([FLOOR, [(1, 2, 3)]]), r"solids\[1\].*shape"),
        (lambda: wild([FLOOR * math.nan]), "not a number"),
        (lambda: Wildlife([FLOOR], (0, 0, 0), automatic=False), "player: expected"),
        (lambda: wild(objects=[{"type": "fod", "position": (0, 0, 0)}]), "food"),
        (lambda: wild().on("biten", print), 'did you mean "bitten"'),
        (lambda: wild().hurt(0, 5), "expected a creature"),
        (lambda: wild().remove_solid(box(0, 1)), "never added"),
        (lambda: wild([]).spawn("goat", (0, 0, 0)), "over the void"),
    ],
)
def test_mistakes_are_named(mistake, words):
    with pytest.raises(BadInput, match=words):
        mistake()


def test_a_goat_that_likes_the_player_comes_when_called_and_goes_where_it_is_sent():
    wildlife, answers = wild((FLOOR,), someone(0, 0, 0)), []
    for kind in "joined", "refused":
        wildlife.on(kind, lambda event: answers.append(event.kind))
    (goat,) = wildlife.spawn("goat", (0, 0, 5), cowardice=0.1)
    for _ in range(2):
        goat.call()
        wildlife.step(700)
    goat.send((10, 0, -10))
    wildlife.step(350)
    assert answers == ["refused", "joined"] and goat.companion and math.dist(goat.position, (10, 0, -10)) < 1
