"""Oscillators, noise and envelopes. A list of values is a curve, spread evenly over the sound."""

import io
import wave
from collections.abc import Sequence

import numpy as np

from brodilka.core.arrays import Floats

RATE = 22_050  # samples a second
PEAK = 0.85
MUFFLER = np.exp(-2 * np.pi * 1800 * np.arange(24) / RATE)  # 6 dB less for each octave over 1,800 Hz
Curve = float | Sequence[float] | Floats


def times(seconds: float) -> Floats:
    return np.arange(round(seconds * RATE)) / RATE


def curve(seconds: float, values: Curve) -> Floats:
    points = np.atleast_1d(np.asarray(values, float))
    return np.interp(times(seconds), np.linspace(0, seconds, len(points)), points)


def wobble(seconds: float, hertz: float, depth: float) -> Floats:
    """Swings about 1, for tremolo and vibrato."""
    return 1 + depth * np.sin(2 * np.pi * hertz * times(seconds))


def tone(seconds: float, hertz: Curve, overtones: Sequence[float] = (1,)) -> Floats:
    phase = 2 * np.pi * np.cumsum(curve(seconds, hertz)) / RATE
    return np.asarray(overtones) @ np.sin(np.outer(np.arange(1, len(overtones) + 1), phase))


def band(samples: Floats, hertz: float, octaves: float) -> Floats:
    """Keep what lies about one pitch. The result joins up end to end, so it can loop."""
    pitches = np.maximum(np.fft.rfftfreq(len(samples), 1 / RATE), 1)
    gains = np.exp(-((np.log2(pitches / hertz) / octaves) ** 2))
    kept = np.fft.irfft(np.fft.rfft(samples) * gains, len(samples))
    return kept / np.abs(kept).max()


def noise(seconds: float, hertz: float, octaves: float = 1) -> Floats:
    return band(np.random.default_rng(round(hertz)).normal(size=len(times(seconds))), hertz, octaves)


def throat(seconds: float, hertz: Curve, *formants: float) -> Floats:
    """A buzz through the resonances that make a vowel."""
    buzz = np.cumsum(curve(seconds, hertz)) / RATE % 1 - 0.5
    return np.sum([band(buzz, formant, 0.35) / (1 + index) for index, formant in enumerate(formants)], axis=0)


def struck(samples: Floats, attack: float = 0.003) -> Floats:
    """Rise in `attack` seconds, then die away by the end."""
    along = np.linspace(0, 1, len(samples))
    return samples * np.minimum(along * len(samples) / RATE / attack, 1) * np.exp(-4 * along) * (1 - along)


def swelled(samples: Floats, sharpness: float = 1) -> Floats:
    return samples * np.sin(np.linspace(0, np.pi, len(samples))).clip(0) ** sharpness


def bell(seconds: float, hertz: float, partials: Sequence[float] = (1, 2, 3.01, 4.2)) -> Floats:
    rings = (
        struck(tone(seconds / (1 + index), hertz * ratio)) / (1 + index)
        for index, ratio in enumerate(partials)
    )
    return mixed(*rings)


def later(seconds: float, samples: Floats) -> Floats:
    return np.concatenate([np.zeros(round(seconds * RATE)), samples])


def mixed(*layers: Floats) -> Floats:
    total = np.zeros(max(map(len, layers)))
    for layer in layers:
        total[: len(layer)] += layer
    return total


def clicks(seconds: float, count: int, hertz: float) -> Floats:
    """Taps at random moments, in a loop."""
    dice, taps = np.random.default_rng(count), np.zeros(len(times(seconds)))
    taps[dice.integers(len(taps), size=count)] = dice.uniform(0.3, 1, count)
    return band(taps, hertz, 0.7)


def muffled(samples: Floats) -> Floats:
    """As from behind, where the ear's own shell shades the high notes."""
    return np.convolve(samples, MUFFLER / MUFFLER.sum())


def at_peak(samples: Floats) -> Floats:
    return samples * PEAK / np.abs(samples).max()


def wav_bytes(samples: Floats) -> bytes:
    """One channel, or a column for each of two."""
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((samples.ndim, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 32767).astype(np.int16).tobytes())
    return data.getvalue()
