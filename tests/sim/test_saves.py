import os
import zlib
from pathlib import Path

import msgspec
import numpy as np
import pytest

from brodilka import BadInput, World
from brodilka.lab.testing import run
from brodilka.sim.storage import saves
from tests.sim.brawl import SAMPLES, brawl, busy_world
from tests.species import arena, spawn, variant


def test_a_seed_repeats_and_worlds_do_not_disturb_each_other():
    first, second, other = busy_world(), busy_world(), busy_world(seed=2)
    run(first, 6, brawl)
    for _ in range(first.tick):
        other.step(brawl(other))
        second.step(brawl(second))
    assert first.digest() == second.digest() != other.digest()


@pytest.mark.parametrize("seconds", [0, 2.9, 7.3])
def test_a_save_resumes_exactly(tmp_path, seconds):
    world = busy_world()
    run(world, seconds, brawl)
    world.move_to(range(10), (-20, 0, 20))
    world.damage(12, 500)
    world.save(tmp_path / "Мои игры" / "walk 1.save")
    resumed = World.load(tmp_path / "Мои игры" / "walk 1.save")
    for _ in range(10):
        assert resumed.digest() == world.digest()
        assert run(resumed, 1, brawl) == run(world, 1, brawl)


def test_a_save_needs_no_other_file_and_names_no_folder(tmp_path):
    files = variant(tmp_path, "sprite", "sheep", "traits.health = 7")
    arena(spawn((0, 0, 5), "sprite"), species=files).save(tmp_path / "one.save")
    files[0].unlink()
    assert World.load(tmp_path / "one.save").creatures.health[0] == 7
    body = zlib.decompress(msgspec.msgpack.decode((tmp_path / "one.save").read_bytes())["body"])
    assert os.fsencode(Path.cwd()) not in body
    assert os.fsencode(tmp_path) not in body


def test_the_version_1_sample_opens_whole_and_plays_on():
    world = World.load(SAMPLES / "world-v1.save")
    assert (world.tick, len(world.creatures), world.player.has_flamethrower) == (210, 48, True)
    assert len(world.game_master.kills) == np.count_nonzero(~world.creatures.alive) > 0
    before = world.creatures.position.copy()
    run(world, 2)
    assert not np.array_equal(before, world.creatures.position)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:-200] + bytes(200), "damaged"),
        (lambda data: b"{}", "not a Brodilka save"),
        (lambda data: data.replace(b"version\x01", b"version\x09"), "version 9, from a newer Brodilka"),
    ],
)
def test_a_bad_save_is_refused_by_name(tmp_path, spoil, message):
    path = tmp_path / "bad.save"
    arena(spawn((0, 0, 5))).save(path)
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(BadInput, match=rf"bad\.save.*{message}"):
        World.load(path)


@pytest.mark.parametrize(
    ("table", "column"), [("minds", "target"), ("bodies", "next_state"), ("minds", "patch")]
)
def test_a_save_with_an_index_out_of_range_is_refused(tmp_path, table, column):
    path = tmp_path / "edited.save"
    arena(spawn((0, 0, 5))).save(path)
    stored = saves.read(path, "save", saves.StoredWorld)
    stored.tables[table][column].data = np.int32(10**6).tobytes()
    saves.write(path, "save", stored)
    with pytest.raises(BadInput, match=f"{column} is out of range"):
        World.load(path)
