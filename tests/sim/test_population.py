import tracemalloc

import numpy as np
import pytest

from brodilka import BadInput, World
from brodilka.ai.population import rows as population_rows
from brodilka.lab.testing import block, run
from tests.ai.cast import ROOTED, kinds
from tests.sim.brawl import brawl, busy_world
from tests.species import arena, spawn, variant


def test_spawned_creatures_stand_where_they_were_asked_for_and_live():
    world = arena(spawn((20, 0, 20), count=2))
    run(world, 1)
    rows = world.spawn("sheep", (-10, 0, 10), count=40, radius=4, cowardice=0.25)
    creatures, start = world.creatures, world.creatures.position[rows].copy()
    assert rows.tolist() == creatures.id[rows].tolist() == list(range(2, 42))
    assert set(creatures.species[rows]) == {"sheep"} and set(creatures.traits["cowardice"][rows]) == {0.25}
    assert np.linalg.norm(start - (-10, 0, 10), axis=1).max() <= 4
    run(world, 12)
    assert (np.linalg.norm(creatures.position[rows] - start, axis=1) > 0.1).mean() > 0.8


def test_rows_are_used_again_but_ids_never(tmp_path):
    world = arena(spawn((9, 0, 9), count=4, radius=2))
    world.remove([3, 1])
    assert world.creatures.alive.tolist() == [True, False, True, False] and not world.game_master.kills
    world.save(tmp_path / "one.save")
    for twin in (world, world.clone(), World.load(tmp_path / "one.save")):
        assert twin.spawn("sheep", (0, 0, 9), 3).tolist() == [1, 3, 4]
        assert twin.creatures.id.tolist() == [0, 4, 2, 5, 6]


def test_a_body_keeps_its_row_until_it_is_gone():
    world = arena(spawn((9, 0, 9), health=10), spawn((-9, 0, 9), health=10))
    world.damage(0, 11, by=None)
    run(world, 8)
    assert world.spawn("sheep", (0, 0, 9)).tolist() == [2]
    world.remove(0)
    assert world.spawn("sheep", (0, 0, 9)).tolist() == [0]


def test_whoever_gets_a_row_inherits_no_quarrel():
    world = arena(
        spawn((20, 0, 20), "gunner", **ROOTED), spawn((20, 0, 24), "sheep", **ROOTED), player=(-25, 0, -25)
    )
    world.damage(0, 1, by=1)
    while not world.missiles.flying:
        world.step()
    world.remove(1)
    assert world.spawn("sheep", (24, 0, 20), **ROOTED).tolist() == [1]
    assert not kinds(run(world, 5), "hurt")


@pytest.mark.parametrize(("by", "reported", "kills"), [({}, -2, 1), ({"by": 1}, 1, 0), ({"by": None}, -1, 0)])
def test_damage_is_laid_on_whoever_did_it(by, reported, kills):
    world = arena(spawn((9, 0, 9), count=2, radius=2))
    world.damage(0, 1000, **by)
    assert [event.by for event in kinds(world.step(), "killed")] == [reported]
    assert len(world.game_master.kills) == kills


def test_a_changing_crowd_resumes_exactly(tmp_path):
    def churn(world):
        if world.tick % 20 == 0:
            world.remove(np.flatnonzero(world.creatures.id % 7 == world.tick // 20 % 7))
            world.spawn("grazer", (0, 0, 6), 15, 5)
        return brawl(world)

    world = busy_world()
    run(world, 4, churn)
    world.save(tmp_path / "one.save")
    loaded = World.load(tmp_path / "one.save")
    assert run(world, 4, churn) == run(loaded, 4, churn) and world.digest() == loaded.digest()


def test_spawning_and_removing_in_turn_leaves_memory_flat():
    world, sizes = arena(), []
    tracemalloc.start()
    for _ in range(2):
        for _ in range(40):
            world.remove(world.spawn("grazer", (0, 0, 9), 500, 8))
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert (len(world.creatures), world.creatures.id.max()) == (500, 39_999)
    assert sizes[1] - sizes[0] < 50_000


def test_a_refused_spawn_leaves_no_trace(monkeypatch):
    world = arena(spawn((9, 0, 9), count=5, radius=2), block((0, 1, 20), (4, 2, 4)))
    before = world.digest()
    monkeypatch.setattr(population_rows, "MAX_CREATURES", 8)
    for arguments, message in [
        (("sheep", (0, 0, 9), 4), "at most 8 creatures.*room for 3 more"),
        (("sheep", (0, 0, 20)), "inside a solid"),
        (("sheep", (900, 0, 0)), "over the void"),
        (("shep", (0, 0, 9)), 'did you mean "sheep"'),
    ]:
        with pytest.raises(BadInput, match=message):
            world.spawn(*arguments)
    assert world.digest() == before


def test_a_reload_moves_only_the_traits_that_the_file_changed(tmp_path):
    def write(speed):
        return variant(
            tmp_path,
            "grazer",
            "grazer",
            f"traits.walk_speed = {speed}\nvariation = {{ walk_speed = 0.2, size = 0.1 }}",
        )

    world = arena(spawn((9, 0, 9), count=3, radius=2), spawn((0, 0, 9), walk_speed=0.5), species=write(1))
    world.remove(0)
    world.spawn("grazer", (5, 0, 5))
    world.set_trait(1, "walk_speed", 0.3)
    before = world.creatures.traits.copy()
    world.reload_species()
    assert np.array_equal(world.creatures.traits, before)
    write(2)
    world.reload_species()
    after = world.creatures.traits
    assert after["walk_speed"] - before["walk_speed"] == pytest.approx([1, 0, 1, 0])
    assert np.array_equal(after["size"], before["size"])


def test_a_creature_keeps_its_parts_when_the_file_reorders_them(tmp_path):
    def write(*heads):
        parts = (
            "".join(f"[parts.head.{name}]\n" for name in heads) + "[parts.body.plain]\n[parts.shell.plain]\n"
        )
        return variant(tmp_path, "grazer", "grazer", parts)

    world = arena(spawn((9, 0, 9), count=12, radius=3), species=write("big", "small"))
    before = [world.explain(row).parts for row in range(12)]
    write("new", "small", "big")
    world.reload_species()
    assert [world.explain(row).parts for row in range(12)] == before
