from pathlib import Path

import numpy as np
import pytest

from brodilka.content.kit import gather
from brodilka.content.level.objects import Fire, Level, Ramp, Start, Terrain, Water
from brodilka.lab.testing import arena, block, run, spawn
from brodilka.nav import tile_cache, walk_map
from brodilka.nav.ground import Ground
from brodilka.nav.passability import build_of
from brodilka.nav.spots import EVEN, LARGE, SMALL, USUAL
from brodilka.nav.survey import survey

FLOOR = block((0, -0.5, 0), (60, 1, 60))
OBSTACLES = (block((3, 0.4, 3), (5, 0.8, 3), (0, 30, 0)), Ramp(position=(-9, 1, 8), size=(3, 2, 6)))
BODY = build_of(0.3, 0.4, 0.9, 1, 0)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(tile_cache, "cache_root", lambda: tmp_path)
    return tmp_path / "walk_maps"


@pytest.fixture
def bakes(monkeypatch):
    """The areas that were baked, and not read from the disk."""
    areas, bake = [], walk_map.bake_tile
    monkeypatch.setattr(walk_map, "bake_tile", lambda rays, area: areas.append(area) or bake(rays, area))
    return areas


def map_of(*objects):
    return Ground(gather(Level(player=Start(position=(0, 0, 0)), objects=objects))).walk_map


def whole(walk_map):
    return vars(survey(walk_map, BODY, (-30, -30), (30, 30)))


def is_same(one, other):
    return len(one["points"]) > 10_000 and all(np.array_equal(one[name], other[name]) for name in one)


def test_the_map_does_not_depend_on_the_order_of_baking(cache, monkeypatch):
    monkeypatch.setattr(tile_cache, "LIMIT", 0)
    hills = Terrain(position=(0, 0, 0), size=(60, 60), hills=2, holes=((8, -8, 4),))
    at_once, piecemeal = (map_of(hills, *OBSTACLES) for _ in range(2))
    for point in [(25, 25), (-25, 9), (9, -25)]:
        piecemeal.prepare(USUAL, point, 0)
    assert is_same(whole(at_once), whole(piecemeal))


def test_a_huge_level_bakes_only_where_creatures_are():
    world = arena(spawn((0, 0, 20), count=5, radius=3), floor=8000)
    run(world, 5)
    assert len(world.ground.walk_map.grid.spots) < 2000
    assert world.creatures.position[:, 1] == pytest.approx(0, abs=0.01)


def test_baking_ahead_leaves_nothing_to_bake_later():
    walk_map = map_of(block((0, -0.5, 0), (70, 1, 70)))
    for _ in range(16):
        walk_map.bake_ahead()
    before = set(walk_map.table.baked)
    walk_map.prepare(USUAL, [[-34.0, 34], [0, 0]])
    assert before == set(walk_map.table.baked)


def test_a_bridge_and_the_ground_under_it_are_both_on_the_map():
    walk_map = map_of(FLOOR, block((0, 2.9, 0), (4, 0.2, 20)))
    for height, floors in ((2.7, [3, 0]), (2.9, [3])):
        found = survey(walk_map, build_of(0.3, height, 0, 0, 0), (0.1, 0.1), (0.4, 0.4))
        assert found.points[:, 1] == pytest.approx(floors, abs=0.01)


@pytest.mark.parametrize(("max_jump", "ledges"), [(0.5, {-0.8, 0}), (0.8, {-0.8, 0, 0.8})])
def test_links_measure_the_ledges_that_they_cross(max_jump, ledges):
    walk_map = map_of(FLOOR, block((0, 0.4, 0), (4, 0.8, 4), (0, 17, 0)))
    found = survey(walk_map, build_of(0.3, 0.4, max_jump, 1, 0), (-5, -5), (5, 5))
    assert set(np.round(found.ledges, 2)) == ledges
    assert np.array_equal(found.is_jump, np.abs(found.ledges) > 0.01)


def test_a_second_start_bakes_nothing_and_gets_the_same_map(cache, bakes):
    first = whole(map_of(FLOOR, *OBSTACLES))
    assert len(bakes) == 4
    assert is_same(first, whole(map_of(FLOOR, *OBSTACLES))) and len(bakes) == 4


def test_an_edit_bakes_only_the_tile_round_it(cache, bakes):
    before = whole(map_of(FLOOR, *OBSTACLES))
    after = whole(map_of(FLOOR, *OBSTACLES, block((20, 0.5, -20), (3, 1, 3))))
    assert len(bakes) == 5 and not is_same(before, after)


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-999], lambda data: data[:5000] + b"\1" * 64 + data[5064:]],
)
def test_a_damaged_tile_is_made_again(cache, bakes, damage):
    first = whole(map_of(FLOOR, *OBSTACLES))
    for file in cache.iterdir():
        file.write_bytes(damage(file.read_bytes()))
    for _ in range(2):
        assert is_same(first, whole(map_of(FLOOR, *OBSTACLES))) and len(bakes) == 8


@pytest.mark.parametrize("trouble", ["full", "not a folder"])
def test_a_cache_that_cannot_be_written_stops_nothing(cache, monkeypatch, trouble):
    def fail(*_):
        raise OSError(28, "No space left on device")

    if trouble == "full":
        monkeypatch.setattr(Path, "replace", fail)
    else:
        cache.write_text("")
    assert is_same(whole(map_of(FLOOR, *OBSTACLES)), whole(map_of(FLOOR, *OBSTACLES)))
    assert cache.is_file() or not any(cache.iterdir())


def test_the_cache_keeps_to_its_limit_and_drops_the_oldest(cache, bakes, monkeypatch):
    monkeypatch.setattr(tile_cache, "LIMIT", 3 * 2**20)
    for side in (57, 58, 59, 60):
        whole(map_of(block((0, -0.5, 0), (side, 1, side))))
        assert sum(file.stat().st_size for file in cache.iterdir()) <= 3 * 2**20
    whole(map_of(FLOOR))
    assert len(bakes) == 16 > len(list(cache.iterdir()))


@pytest.mark.parametrize("layer", [USUAL, SMALL, LARGE, EVEN])
@pytest.mark.parametrize(
    "scenery",
    [
        (),
        (Water(position=(0, 0, 0), size=(90, 90)), Fire(position=(9, 0, 9))),
        (block((0, 0, 0), (9, 0.1, 9), (60, 20, 0)),),
        (block((0, 0, 0), (0.01, 0.01, 0.01)),),
        (block((5, -9000, 5), (3, 1, 3)), block((5, 9000, 5), (3, 900, 3), (1, 2, 3))),
    ],
    ids=["nothing", "no ground", "only steep", "a speck", "far up and down"],
)
def test_odd_scenery_bakes_and_has_no_room_for_a_large_body(cache, layer, scenery):
    walk_map = map_of(block((-70, 0, -70), (1, 1, 1)), block((70, 0, 70), (1, 1, 1)), *scenery)
    found = survey(walk_map, BODY._replace(layer=layer, radius=1600), (-20, -20), (20, 20))
    assert len(found.points) == 0 < len(walk_map.table.baked)
