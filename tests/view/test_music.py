import time
from functools import cache
from typing import get_args

import numpy as np
import pytest

from brodilka.content.level.objects import Music as Piece
from brodilka.view.sound.music import Music
from brodilka.view.sound.scores import SCORES
from brodilka.view.sound.sequencer import notes_of, perform, pitch_of
from brodilka.view.sound.synthesis import RATE
from tests.view.creature_studio import in_studio

KEYS = {"meadow": "G A B C D E F#", "night": "D E F G A Bb C C#", "heights": "A B C# D E F# G"}
each_piece = pytest.mark.parametrize("name", SCORES)


@cache
def performed(name):
    return perform(SCORES[name])


def test_every_piece_that_a_level_can_name_is_written():
    assert {*SCORES, "none"} == set(get_args(Piece))


@each_piece
def test_bars_are_full_and_each_starts_on_a_note_of_its_chord(name):
    score, chords = SCORES[name], SCORES[name].bars.split()
    for _, written in (*score.tunes, *score.figures):
        for bar in written.split("|"):
            assert sum(float(word.partition(":")[2] or 1) for word in bar.split()) == score.beats, bar
    assert {written.count("|") + 1 for _, written in score.tunes} == {len(chords)}
    for note in notes_of(score):
        bar, beat = divmod(note.start, score.beats)
        allowed = [f"{it}4" for it in KEYS[name].split()] if beat else score.chords[chords[int(bar)]].split()
        assert note.pitch % 12 in [pitch_of(it) % 12 for it in allowed], note


@each_piece
def test_it_is_even_unclipped_in_key_and_loops_without_a_seam(name):
    samples = performed(name)
    seconds = np.sqrt((samples[: len(samples) // RATE * RATE] ** 2).reshape(-1, 2 * RATE).mean(axis=1))
    assert np.abs(samples).max() < 0.85 and seconds.max() < 4 * seconds.min()
    bends = np.abs(np.diff(np.roll(samples, 200, axis=0)[:400], 2, axis=0)).max(axis=1)
    assert bends[198:200].max() <= np.delete(bends, [198, 199]).max()
    power = np.abs(np.fft.rfft(samples[: 1 << 20, 0]))[1:] ** 2
    semitones = np.rint(69 + 12 * np.log2(np.fft.rfftfreq(1 << 20, 1 / RATE)[1:] / 440)) % 12
    in_key = np.isin(semitones, [pitch_of(f"{it}4") % 12 for it in KEYS[name].split()])
    assert power[in_key].sum() > 0.97 * power.sum()


@in_studio
def test_one_piece_fades_into_the_next_and_no_volume_stops_it(stage):
    music = Music()

    def hear(piece, volume, until):
        deadline = time.monotonic() + 90
        while not until():
            assert time.monotonic() < deadline
            music.update(piece, volume, 0.25)
            time.sleep(0.01)

    hear("night", 1, lambda: music.playing and music.playing[1].get_volume() > 0.5)
    first = music.playing[1]
    assert first.status() == first.PLAYING and first.get_loop() and first.length() > 60
    hear("heights", 1, lambda: music.playing and music.playing[0] == "heights")
    assert first.status() == first.READY
    hear("heights", 0, lambda: music.playing is None)
