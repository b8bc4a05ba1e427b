"""Turns a score into samples. What rings past the end is laid over the start, so the loop has no seam."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from brodilka.core.arrays import Floats
from brodilka.view.sound.scores import Score, Voice
from brodilka.view.sound.synthesis import RATE, band, times

SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
LOUDNESS = 0.12  # root mean square, the same for every piece
LATEST = 0.012  # seconds by which a note may lag, as a player's would
OFF_BEAT = 0.8  # of the level of a bar's first note
WET = 0.4  # the reverb's level, beside the dry sound


class Note(NamedTuple):
    voice: Voice
    pitch: int  # 69 is A4
    start: float  # beats
    beats: float


def pitch_of(name: str) -> int:
    return 12 * (int(name[-1]) + 1) + SEMITONES[name[0]] + name.count("#") - name.count("b")


def notes_of(score: Score) -> Iterator[Note]:
    for bar, chord in enumerate(score.bars.split()):
        for voice, written in (*score.tunes, *score.figures):
            bars, start = written.split("|"), float(bar * score.beats)
            for word in bars[bar % len(bars)].split():
                name, _, length = word.partition(":")
                if name != "-":
                    name = score.chords[chord].split()[int(name)] if name.isdigit() else name
                    yield Note(voice, pitch_of(name), start, float(length or 1))
                start += float(length or 1)


def perform(score: Score) -> Floats:
    """(samples, 2)"""
    beat, dice = 60 / score.tempo, np.random.default_rng(0)
    length = round(len(score.bars.split()) * score.beats * beat * RATE)
    sides = np.zeros((2, 2 * length), np.float32)

    @cache
    def played(voice: Voice, pitch: int, beats: float) -> np.ndarray:
        angle = (voice.pan + 1) * np.pi / 4
        samples = voice.instrument(440 * 2 ** ((pitch - 69) / 12), beats * beat)
        return np.outer([np.cos(angle), np.sin(angle)], voice.level * samples).astype(np.float32)

    for note in notes_of(score):
        samples = played(note.voice, note.pitch, note.beats)
        at = round((note.start * beat + dice.uniform(0, LATEST)) * RATE)
        touch = dice.uniform(0.9, 1.1) * (OFF_BEAT if note.start % score.beats else 1)
        sides[:, at : at + samples.shape[1]] += touch * samples
    looped = np.column_stack([_reverb(side[:length] + side[length:], score.reverb, dice) for side in sides])
    return looped * (LOUDNESS / np.sqrt(np.mean(looped**2)))


def _reverb(loop: np.ndarray, seconds: float, dice: np.random.Generator) -> Floats:
    """The hall leaves out the bass, which it would only muddy."""
    clock = times(seconds)
    hall = band(dice.normal(size=len(clock)), 900, 1.9) * 1000 ** (-clock / seconds) * (clock > 0.02)
    size = 1 << (len(loop) + len(hall)).bit_length()
    response = np.fft.rfft(hall.astype(np.float32), size)
    echo = np.fft.irfft(np.fft.rfft(loop, size) * response, size)
    echo[: len(hall)] += echo[len(loop) : len(loop) + len(hall)]
    return loop + echo[: len(loop)] * (WET * loop.std() / echo[: len(loop)].std())
