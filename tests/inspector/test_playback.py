"""Pausing, scrubbing and editing never lose what was recorded unless asked to."""

import pytest

from brodilka.inspector import playback as playback_module
from brodilka.inspector import scrubbing
from brodilka.inspector.emotion_log import EmotionLog
from brodilka.inspector.playback import Playback, clock
from brodilka.sim.edits import SetTrait, StrikeKill
from brodilka.sim.recording import REWIND_TICKS, Recorder
from tests.inspector.runs import CHARGE, finish, record, stampede
from tests.species import arena, spawn


def arrive(playback, tick):
    playback.seek(tick)
    finish(playback, lambda: playback.target is None)


def test_scrubbing_shows_the_past_exactly_and_keeps_the_present():
    recorder = stampede(300)
    playback, present = Playback(recorder), recorder.world.digest()
    for tick in (90, 250, 180):
        arrive(playback, tick)
        assert recorder.world.digest() == stampede(tick).world.digest()
        assert playback.speed == 0 and playback.is_rewound
    playback.return_to_present()
    assert recorder.world.digest() == present and playback.speed == 1


def test_game_scrubs_the_last_minute_and_a_replay_all_of_itself(tmp_path):
    recorder = record(arena(spawn((0, 0, 9))), REWIND_TICKS + 500)
    arrive(Playback(recorder), 0)
    assert recorder.world.tick == 500
    recorder.save(tmp_path / "long.replay")
    replay = Playback(Recorder.load(tmp_path / "long.replay"), replay=True)
    for tick, reached in ((10**9, REWIND_TICKS + 500), (40, 40), (500, 500)):
        arrive(replay, tick)
        assert replay.tick == reached
    assert replay.recorder.world.digest() == recorder.world.digest()
    assert (replay.checked_to, replay.first_difference) == (REWIND_TICKS + 500, None)


def test_single_tick_follows_the_recording_and_grows_only_a_game():
    for is_replay, last in ((False, 141), (True, 140)):
        playback = Playback(stampede(), replay=is_replay)
        arrive(playback, 139)
        playback.single_tick()
        assert playback.recorder.world.digest() == stampede().world.digest()
        playback.single_tick()
        assert playback.tick == playback.recorder.last_tick == last


def test_playing_up_to_the_present_pauses_there():
    playback = Playback(stampede())
    arrive(playback, 130)
    playback.toggle_pause()
    playback.shift_rate(99)
    while playback.speed:
        assert playback.speed == 8
        playback.recorder.advance()
        playback.update()
    assert playback.tick == 140


def test_taking_over_erases_only_what_came_after():
    playback = Playback(stampede())
    arrive(playback, 99)
    playback.take_over()
    assert playback.is_live and playback.speed == 1
    assert playback.recorder.world.digest() == stampede(100).world.digest()


def test_change_in_the_present_is_live_and_survives_a_rewind():
    playback = Playback(stampede())
    cowardice = playback.recorder.world.creatures.traits["cowardice"]
    playback.change(SetTrait(3, "cowardice", 0.1))
    assert cowardice[3] == 0.1 and not playback.changes
    arrive(playback, 20)
    assert cowardice[3] == 0.6
    playback.return_to_present()
    assert cowardice[3] == 0.1


def test_change_in_the_past_waits_until_it_is_kept():
    playback = Playback(stampede())
    arrive(playback, 20)
    world, before = playback.recorder.world, playback.recorder.world.digest()
    for value in (0.3, 0.0):
        playback.change(SetTrait(3, "cowardice", value))
    assert playback.changes == [SetTrait(3, "cowardice", 0)] and world.digest() == before
    playback.rewrite(playback.changes)
    arrive(playback, 0)
    arrive(playback, 140)
    assert world.creatures.traits["cowardice"][3] == 0 and world.digest() != stampede().world.digest()
    assert playback.first_difference is None  # it was asked for, so it is no fault of the recording


def test_struck_kills_are_the_ones_that_were_pointed_at():
    recorder = stampede(70)
    for row in (5, 6, 7):
        recorder.world.damage(row, 1000)
    playback = Playback(record(recorder, 20))
    arrive(playback, 80)
    assert playback.kill_ticks == [70] * 3
    playback.change(StrikeKill(5, 70))
    playback.change(StrikeKill(6, 70))
    playback.rewrite(playback.changes)
    assert [kill.row for kill in recorder.world.game_master.kills] == [7]


def test_emotions_from_before_the_inspector_opened_are_the_real_ones():
    recorder, felt = stampede(70), {}
    for _ in range(140):
        recorder.step(CHARGE)
        felt[recorder.world.tick] = recorder.world.creatures.column("levels")[9].copy()
    log, before = EmotionLog(Playback(recorder)), recorder.world.digest()
    finish(log, lambda: log.is_complete)
    seconds, levels = log.of(9)
    assert seconds[0] == -6 and levels[0, :2].max() == 0 and levels[:, :2].max() > 0.5
    for tick, level in zip((210 + seconds * 35).round(), levels, strict=True):
        assert tick <= 70 or level == pytest.approx(felt[tick])
    assert recorder.world.digest() == before


def test_clock_rounds_up_into_the_next_minute():
    assert [clock(tick) for tick in (0, 2099, 2359)] == ["0:00.0", "1:00.0", "1:07.4"]


@pytest.mark.parametrize("megabytes", [0, 256])
def test_a_drag_only_comes_nearer_to_the_pointer_and_shows_each_tick_exactly(monkeypatch, megabytes):
    monkeypatch.setattr(playback_module, "THIN_SLICE", 0)  # a tick a frame, as in a vast crowd
    monkeypatch.setattr(scrubbing, "MEGABYTES", megabytes)
    recorder, digests = Recorder(stampede(100).world), {}
    for tick in range(100, 400):
        digests[tick] = recorder.world.digest()
        if tick % 50 == 0:
            recorder.world.damage(tick // 50, 1)
        recorder.step(CHARGE)
    recorder.world.damage(0, 1)
    digests[400] = recorder.world.digest()
    playback = Playback(recorder)
    for tick in (390, 351, 350, 349, 200, 190, 120, 260, 400, 150):
        playback.scrub(tick)
        for _ in range(30):
            gap = abs(playback.tick - tick)
            playback.update()
            assert abs(playback.tick - tick) <= gap and recorder.world.digest() == digests[playback.tick]
    finish(playback, lambda: playback.target is None)
    assert playback.tick == 150
    playback.return_to_present()
    assert recorder.world.digest() == digests[400] and recorder.first_difference is None


def test_a_drag_backward_plays_few_ticks_again_and_follows_a_changed_recording(monkeypatch):
    playback, played, advance = Playback(stampede(300)), [], Recorder.advance
    monkeypatch.setattr(Recorder, "advance", lambda recorder: played.append(1) or advance(recorder))
    for tick in range(298, 100, -3):
        playback.scrub(tick)
        finish(playback, lambda: playback.target is None)
    assert len(played) < 1000  # from the keyframe each time, it would be 13,000

    playback.rewrite([SetTrait(0, "size", 3)])
    for _ in range(100):
        playback.recorder.advance()
    changed = playback.recorder.world.digest()
    playback.update()
    for tick in (120, 203):
        playback.scrub(tick)
        finish(playback, lambda: playback.target is None)
    assert playback.recorder.world.digest() == changed


def test_a_drag_into_a_replays_unplayed_part_takes_a_thin_slice_of_each_frame(monkeypatch, tmp_path):
    monkeypatch.setattr(playback_module, "THIN_SLICE", 0)  # a tick a frame
    recorder = stampede()
    recorder.save(tmp_path / "run.replay")
    playback = Playback(Recorder.load(tmp_path / "run.replay"), replay=True)
    for frames, tick in enumerate((100, 120, 140), 1):
        playback.scrub(tick)
        playback.update()
        assert playback.tick == frames
    finish(playback, lambda: playback.target is None)
    assert playback.recorder.world.digest() == recorder.world.digest()
