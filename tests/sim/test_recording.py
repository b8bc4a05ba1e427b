import pytest

from brodilka import Command
from brodilka.sim.recording import REWIND_TICKS, TICK_RECORD, Recorder, StoredReplay
from brodilka.sim.storage import saves
from tests.sim.brawl import SAMPLES, brawl, busy_world
from tests.species import arena, spawn


@pytest.fixture
def recorded():
    """A run with edits in it, and its digest before each tick."""
    recorder, digests = Recorder(busy_world()), []
    for tick in range(400):
        digests.append(recorder.world.digest())
        if tick == 100:
            recorder.world.player.place((3, 0, 0))
            recorder.world.damage(3, 500)
        if tick == 350:
            recorder.world.move_to([5, 6], (20, 0, 20))
            recorder.world.set_trait(7, "size", 2)
            recorder.world.reload_species()
        recorder.step(brawl(recorder.world))
    return recorder, [*digests, recorder.world.digest()]


def play_out(recorder):
    recorder.seek(recorder.last_tick)
    return recorder


def test_seeking_gives_back_the_very_same_world(recorded):
    recorder, digests = recorded
    for tick in (360, 100, 351, 350, 0, 400, 101):
        recorder.seek(tick)
        assert recorder.world.digest() == digests[tick]
    assert recorder.first_difference is None


def test_a_replay_file_plays_to_the_same_end(recorded, tmp_path):
    recorder, digests = recorded
    recorder.save(tmp_path / "run.replay")
    replay = play_out(Recorder.load(tmp_path / "run.replay"))
    assert (replay.world.digest(), replay.first_difference) == (digests[-1], None)


def test_a_replay_names_the_first_tick_that_differs(recorded, tmp_path):
    path = tmp_path / "run.replay"
    recorded[0].save(path)
    stored = saves.read(path, "replay", StoredReplay)
    at = 10 * TICK_RECORD.size
    stored.ticks = stored.ticks[:at] + bytes(8) + stored.ticks[at + 8 :]
    saves.write(path, "replay", stored)
    assert play_out(Recorder.load(path)).first_difference == 11


def test_a_fork_with_one_kill_struck_goes_its_own_way(recorded):
    recorder, digests = recorded
    recorder.seek(120)
    fork = recorder.fork()
    fork.world.strike_kill(0)
    assert play_out(fork).world.digest() != digests[-1] == play_out(recorder).world.digest()


def test_playing_on_from_a_seek_replaces_the_future(recorded):
    recorder, _ = recorded
    recorder.seek(90)
    for _ in range(200):
        recorder.step(Command(forward=-1))
    end = recorder.world.digest()
    recorder.seek(0)
    assert (play_out(recorder).world.digest(), recorder.last_tick, recorder.first_difference) == (
        end,
        290,
        None,
    )


def test_the_rewind_buffer_stops_growing():
    recorder, sizes = Recorder(arena(spawn((20, 0, 20), count=5, radius=3))), []
    for _ in range(2):
        for _ in range(REWIND_TICKS + 350):
            recorder.step()
        sizes.append(recorder.rewind_bytes)
    assert sizes[1] == pytest.approx(sizes[0], rel=0.01)


def test_the_version_1_sample_opens_and_plays():
    replay = play_out(Recorder.load(SAMPLES / "run-v1.replay"))
    assert (replay.world.tick, replay.world.player.has_flamethrower) == (210, True)
