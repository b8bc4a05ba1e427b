"""Autosaves, and saves from other versions. No window is opened."""

from types import SimpleNamespace

import msgspec
import pytest

from brodilka import Command, World
from brodilka.lab.testing import arena, spawn
from brodilka.play import autosave
from brodilka.play.autosave import Autosave
from brodilka.play.saved_walks import open_walk_in
from brodilka.play.user_files import newest_save, save_path
from brodilka.sim.recording import Recorder


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(autosave, "time", clock)
    return clock


@pytest.fixture
def recorder():
    return Recorder(arena(spawn((0, 0, 9), count=3, radius=2)))


def walk(recorder, saver, clock, seconds):
    for _ in range(seconds):
        recorder.step(Command(forward=1))
        clock.now += 1
        saver.keep_up()
        saver.wait()


def test_the_file_is_never_half_a_minute_behind_the_walk(tmp_path, clock, recorder):
    saver = Autosave(recorder, tmp_path / "walk.save", pytest.fail)
    walk(recorder, saver, clock, 29)
    for _ in range(8):
        assert 0 < World.load(saver.path).tick > recorder.last_tick - 30
        walk(recorder, saver, clock, 7)


def test_a_walk_that_goes_on_during_the_write_is_saved_as_it_was(tmp_path, clock, recorder):
    saver, told = Autosave(recorder, tmp_path / "walk.save", pytest.fail), []
    walk(recorder, saver, clock, 3)
    digest = recorder.world.digest()
    saver.save_soon(lambda: told.append("saved"))
    saver.keep_up()
    for _ in range(20):
        recorder.step(Command(forward=1))
    saver.wait()
    assert (World.load(saver.path).digest(), told) == (digest, ["saved"])


def test_a_failed_autosave_is_told_once_and_tried_again(tmp_path, clock, recorder):
    (tmp_path / "saves").write_text("a file in the way")
    reports = []
    saver = Autosave(recorder, tmp_path / "saves" / "walk.save", reports.append)
    walk(recorder, saver, clock, 70)
    assert len(reports) == 1
    (tmp_path / "saves").unlink()
    walk(recorder, saver, clock, 29)
    assert World.load(saver.path).tick > 70


def test_a_crash_saves_the_last_whole_tick_and_not_the_broken_one(tmp_path, clock, recorder):
    saver = Autosave(recorder, tmp_path / "walk.save", pytest.fail)
    walk(recorder, saver, clock, 9)
    digest = recorder.world.digest()
    recorder.world.brain.act = lambda *_: 1 / 0
    with pytest.raises(ZeroDivisionError):
        recorder.step(Command(forward=1))
    saver.save_after_crash()
    assert World.load(saver.path).digest() == digest


def test_a_newer_save_stays_where_it_is_and_this_version_saves_beside_it(tmp_path, monkeypatch, recorder):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    level, reports = tmp_path / "farm.json", []
    newer = msgspec.msgpack.encode({"brodilka": "save", "version": 99, "body": b"?"})
    save_path(level).parent.mkdir(parents=True)
    save_path(level).write_bytes(newer)

    saved, slot = open_walk_in(level, reports.append)
    assert saved is None and "newer" in reports[0] and "damaged" not in reports[0]
    saver = Autosave(recorder, slot, pytest.fail)
    recorder.step()
    assert saver.save_now()
    saved, again = open_walk_in(level, reports.append)
    assert (saved.tick, again, newest_save(level)) == (1, slot, slot)
    assert save_path(level).read_bytes() == newer
