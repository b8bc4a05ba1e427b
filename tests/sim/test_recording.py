import re

import pytest

from brodilka import BadInput, Command, World
from brodilka.ai.species import extensions
from brodilka.sim.recording import REWIND_TICKS, TICK_RECORD, Recorder, StoredReplay
from brodilka.sim.storage import envelope
from tests.sim.brawl import SAMPLES, brawl, busy_world
from tests.species import arena, spawn, variant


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
            recorder.world.remove([8, 9])
            recorder.world.spawn("sheep", (9, 0, -9), 30, 3)
            recorder.world.return_to_checkpoint()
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
    stored = envelope.read(path, "replay", StoredReplay)
    at = 10 * TICK_RECORD.size
    stored.ticks = stored.ticks[:at] + bytes(8) + stored.ticks[at + 8 :]
    envelope.write(path, "replay", stored)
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
    assert "another brain (0.1.0;" in replay.caveat


def test_every_edit_of_a_version_1_replay_is_played():
    replay = Recorder.load(SAMPLES / "edits-v1.replay")
    world = replay.world
    replay.seek(11)
    assert ([kill.id for kill in world.game_master.kills], world.creatures.size[3]) == ([1, 2], 2)
    replay.seek(30)
    assert ([kill.id for kill in world.game_master.kills], world.creatures.activity[4]) == ([2], "travel")
    assert world.player.position[::2] == pytest.approx([1, -2], abs=0.1)


def test_a_version_2_replay_keeps_its_life_cycle_opinions_and_edits():
    replay = Recorder.load(SAMPLES / "life-v2.replay")
    world, creatures = replay.world, replay.world.creatures
    assert world.kit.level.life_cycle and creatures.generation.max() >= 1 and creatures.opinion.min() < -0.3
    newcomer, first = creatures.id.max() + 1, world.tick
    replay.seek(first + 6)
    assert creatures.species[creatures.rows_of([newcomer])].tolist() == ["wolf"]
    replay.seek(first + 16)
    assert creatures.gone[creatures.rows_of([newcomer])].all()


def test_a_version_2_save_keeps_who_told_whom():
    world = World.load(SAMPLES / "life-v2.save")
    young = world.creatures.generation.argmax()
    assert re.fullmatch(r"\w+ of you: its (mother|father) saw you kill #0\.", world.explain(young).opinion)
    assert [kill.id for kill in world.game_master.kills] == [0] and len(world.game_master.wounds) == 1


def test_a_replay_from_this_brain_has_no_caveat(recorded, tmp_path):
    recorded[0].save(tmp_path / "run.replay")
    assert Recorder.load(tmp_path / "run.replay").caveat == ""


def quiet(ticks=400):
    recorder = Recorder(arena(spawn((9, 0, 9), count=6, radius=3)))
    for _ in range(ticks):
        recorder.step()
    return recorder


def reloaded(recorder, folder):
    recorder.save(folder / "run.replay")
    return play_out(Recorder.load(folder / "run.replay"))


@pytest.mark.parametrize("edited_at", [0, 35, 350, 400])
@pytest.mark.parametrize("then", ["seek", "rewind", "fork", "save"])
def test_no_edit_is_lost(tmp_path, edited_at, then):
    recorder = quiet()
    recorder.seek(edited_at)
    recorder.world.set_trait(2, "walk_speed", 3)
    recorder.world.player.place((4, 0, -4))
    if then == "rewind":
        recorder.seek(0)
    recorder = {"fork": recorder.fork, "save": lambda: reloaded(recorder, tmp_path)}.get(
        then, lambda: recorder
    )()
    world = play_out(recorder).world
    assert (world.creatures.traits["walk_speed"][2], world.player.point[0]) == (3, 4)
    recorder.step()
    again = reloaded(recorder, tmp_path)
    assert (again.world.digest(), again.first_difference, recorder.first_difference) == (
        world.digest(),
        None,
        None,
    )


def test_stepping_the_world_itself_is_recorded(tmp_path):
    recorder = quiet(5)
    recorder.world.step(Command(forward=1))
    recorder.step()
    assert reloaded(recorder, tmp_path).world.digest() == recorder.world.digest()
    assert recorder.last_tick == 7


def test_an_earlier_strike_leaves_a_later_one_on_its_own_kill():
    recorder = quiet(10)
    for row in range(3):
        recorder.world.damage(row, 1000)
    for _ in range(20):
        recorder.step()
    recorder.world.strike_kill(1)
    recorder.seek(15)
    recorder.world.strike_kill(0)
    assert [kill.id for kill in play_out(recorder).world.game_master.kills] == [2]


def test_an_earlier_spawn_leaves_a_later_edit_on_its_own_creature():
    recorder = quiet(20)
    recorder.world.set_trait(recorder.world.spawn("sheep", (-9, 0, 0))[0], "size", 3)
    recorder.seek(5)
    recorder.world.spawn("grazer", (-5, 0, 0), 2)
    creatures = play_out(recorder).world.creatures
    assert creatures.species[creatures.size == 3].tolist() == ["sheep"]


def test_what_a_registered_action_does_is_not_done_twice(tmp_path, monkeypatch):
    monkeypatch.setitem(
        extensions.ACTIONS, "bud", lambda world, rows: world.spawn("sheep", (5, 0, 5), len(rows))
    )
    chain = 'activities.bud.priority = 9\nstates.bud = [{ pose = "stand", ticks = 10, action = "bud" }]'
    recorder = Recorder(arena(spawn((9, 0, 9)), species=variant(tmp_path, "grazer", "grazer", chain)))
    for _ in range(60):
        recorder.step()
    assert len(reloaded(recorder, tmp_path).world.creatures) == len(recorder.world.creatures) > 3


def test_a_recorder_that_was_replaced_says_so():
    first = quiet(3)
    second = Recorder(first.world)
    with pytest.raises(BadInput, match="another Recorder"):
        first.step()
    assert second.last_tick == 3
