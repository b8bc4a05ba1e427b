"""The voices of the music. Each makes one note, from its pitch in hertz and the seconds that it is held."""

from collections.abc import Callable, Sequence

import numpy as np

from brodilka.core.arrays import Floats
from brodilka.view.sound.synthesis import RATE, times

Instrument = Callable[[float, float], Floats]
TABLE = np.linspace(0, 2 * np.pi, 2048, endpoint=False)  # one period
VIBRATO_RATE = 2 * np.pi * 5  # radians a second


def harp(hertz: float, held: float) -> Floats:
    return _ringing(hertz, 2.6, ((1, 1, 2.2), (2, 0.4, 3.6), (3, 0.16, 5.5), (4, 0.06, 8)), 0.006)


def music_box(hertz: float, held: float) -> Floats:
    return _ringing(hertz, 3.6, ((1, 1, 1.3), (2, 0.1, 2.5), (4, 0.13, 6), (6.27, 0.03, 16)), 0.004)


def plucked_bass(hertz: float, held: float) -> Floats:
    """Rich in overtones, which are all of it that a small speaker can play."""
    return _ringing(hertz, held + 0.3, ((1, 1, 0.9), (2, 0.55, 1.5), (3, 0.22, 2.4)), 0.02)


def flute(hertz: float, held: float) -> Floats:
    return _sustained(hertz, held, (1, 0.22, 0.1, 0.02), 0.07, 0.16, 0.004)


def horn(hertz: float, held: float) -> Floats:
    return _sustained(hertz, held, (1, 0.55, 0.3, 0.13, 0.05, 0.02), 0.14, 0.3, 0.002)


def strings(hertz: float, held: float) -> Floats:
    """Three players, a little apart in pitch."""
    played = [
        _sustained(hertz * off, held, (1, 0.36, 0.18, 0.08, 0.04), 0.9, 1.1, 0) for off in (1, 0.997, 1.0035)
    ]
    return 0.6 * played[0] + 0.25 * (played[1] + played[2])


def _ringing(
    hertz: float, seconds: float, partials: Sequence[tuple[float, float, float]], attack: float
) -> Floats:
    """Each partial is a ratio, a level, and how fast it dies."""
    clock = times(seconds).astype(np.float32)
    ringing = sum(
        level * np.sin(2 * np.pi * hertz * ratio * clock) * np.exp(-dying * clock)
        for ratio, level, dying in partials
        if hertz * ratio < RATE / 2
    )
    return np.asarray(ringing * _envelope(clock, attack, 0.3))


def _sustained(
    hertz: float, held: float, overtones: Sequence[float], attack: float, release: float, vibrato: float
) -> Floats:
    clock = times(held + release)
    period = np.asarray(overtones) @ np.sin(np.outer(np.arange(1, len(overtones) + 1), TABLE))
    cycles = hertz * clock
    if vibrato:  # it comes in once the note has settled
        depth = hertz * vibrato * (clock - 0.25).clip(0, 1)
        cycles += depth * np.sin(VIBRATO_RATE * clock) / VIBRATO_RATE
    return period.take((cycles * len(TABLE)).astype(int) % len(TABLE)) * _envelope(clock, attack, release)


def _envelope(clock: np.ndarray, attack: float, release: float) -> Floats:
    level = np.minimum(clock / attack, (clock[-1] - clock) / release).clip(0, 1)
    return level * level * (3 - 2 * level)
