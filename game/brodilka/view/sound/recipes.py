"""How each sound is made, and how loud it is."""

from collections.abc import Callable
from typing import NamedTuple

from brodilka.core.arrays import Floats
from brodilka.view.sound.synthesis import (
    bell,
    clicks,
    curve,
    later,
    mixed,
    noise,
    struck,
    swelled,
    throat,
    tone,
    wobble,
)

METAL = (1, 1.51, 2.32, 3.17)  # partials that belong to no one note
SQUARE = (1, 0, 0.33, 0, 0.18)


class Recipe(NamedTuple):
    make: Callable[[], Floats]
    loudness: float = 0.6
    reach: float = 30  # metres
    rest: int = 2  # ticks before it may start again


def _notes(gap: float, note: Callable[[float], Floats], *pitches: float) -> Floats:
    return mixed(*(later(index * gap, note(pitch)) for index, pitch in enumerate(pitches)))


def _bells(gap: float, ring: float, *pitches: float) -> Floats:
    return _notes(gap, lambda pitch: bell(ring, pitch), *pitches)


def _chirps(gap: float, slide: float, *pitches: float) -> Floats:
    return _notes(gap, lambda pitch: swelled(tone(0.8 * gap, (pitch, pitch * slide), (1, 0.2))), *pitches)


def _whistle(seconds: float, *pitches: float) -> Floats:
    return swelled(tone(seconds, pitches, (1, 0.04)) + 0.08 * noise(seconds, 2000), 0.5)


def _beeps(gap: float, *pitches: float) -> Floats:
    return _notes(gap, lambda pitch: swelled(tone(0.85 * gap, pitch, SQUARE), 0.3), *pitches)


def _bleat(seconds: float, *pitches: float) -> Floats:
    voice = throat(seconds, curve(seconds, pitches) * wobble(seconds, 9, 0.05), 750, 1800, 2700)
    return swelled(voice * wobble(seconds, 9, 0.55), 0.5)


def _groan(seconds: float, *pitches: float) -> Floats:
    voice = throat(seconds, curve(seconds, pitches) * wobble(seconds, 27, 0.06), 420, 850, 2300)
    return swelled(voice + 0.25 * noise(seconds, 900), 0.7)


def _puff(seconds: float, *pitches: float) -> Floats:
    gurgle = tone(seconds, curve(seconds, pitches) * wobble(seconds, 16, 0.2), (1, 0.4))
    return swelled(gurgle + 0.6 * noise(seconds, 1100))


def _thud(seconds: float, hertz: float, grit: float) -> Floats:
    return struck(tone(seconds, (hertz, 0.55 * hertz, 0.4 * hertz), (1, 0.3)) + noise(seconds, grit, 1.4))


def _wind() -> Floats:
    return noise(6, 260, 1.2) * wobble(6, 1 / 6, 0.45) + 0.3 * noise(6, 750, 0.35) * wobble(6, 1 / 3, -0.8)


RECIPES = {
    # The player
    "step": Recipe(lambda: mixed(struck(noise(0.13, 1500, 1.3), 0.012), _thud(0.08, 120, 300) / 2), 0.17),
    "jump": Recipe(lambda: swelled(noise(0.16, 800) + 0.4 * tone(0.16, (190, 330))), 0.2),
    "land": Recipe(lambda: _thud(0.22, 110, 500), 0.4),
    "swing": Recipe(
        lambda: mixed(swelled(noise(0.2, 1700, 0.7), 3), later(0.06, swelled(noise(0.22, 650), 2))), 0.45
    ),
    "clang": Recipe(lambda: mixed(bell(0.55, 1250, METAL), struck(noise(0.05, 3500))), 0.55),
    "weapon": Recipe(
        lambda: mixed(swelled(noise(0.2, 4200, 0.5)), later(0.13, bell(0.3, 2100, METAL) / 2)), 0.25
    ),
    "player_hurt": Recipe(
        lambda: mixed(_thud(0.25, 130, 400), struck(throat(0.25, (190, 120), 550, 1000), 0.02)), 0.7, rest=8
    ),
    "player_died": Recipe(lambda: _bells(0.22, 1.2, 392, 311, 262, 196)),
    "player_returned": Recipe(lambda: _bells(0.1, 0.8, 392, 523), 0.4),
    "pickup": Recipe(lambda: _bells(0.07, 0.5, 784, 988, 1319), 0.5),
    "dodge": Recipe(
        lambda: mixed(swelled(noise(0.28, 520, 1.2), 2), later(0.22, _thud(0.12, 130, 900) / 2)), 0.4
    ),
    "out_of_fuel": Recipe(
        lambda: mixed(*(later(at, struck(noise(0.1, 600)) / (1 + 5 * at)) for at in (0, 0.12, 0.3))),
        0.5,
        rest=20,
    ),
    # The verbs: a call whistles upward, and an order downward.
    "called": Recipe(
        lambda: mixed(_whistle(0.12, 1175, 1319), later(0.15, _whistle(0.26, 1319, 1760, 1760))), 0.3
    ),
    "sent": Recipe(
        lambda: mixed(_whistle(0.08, 1760, 1760), later(0.11, _whistle(0.2, 1760, 1319, 1175))), 0.3
    ),
    "threw": Recipe(lambda: swelled(noise(0.17, 1300, 0.8), 2), 0.25),
    "no_berries": Recipe(
        lambda: _notes(0.09, lambda pitch: struck(tone(0.1, pitch, (1, 0.3))), 247, 196), 0.25
    ),
    "berry_landed": Recipe(lambda: struck(tone(0.12, (260, 620)) + 0.3 * noise(0.12, 1100)), 0.45, 35),
    "stone_landed": Recipe(
        lambda: mixed(
            *(
                later(at, mixed(bell(0.09, 820, METAL), _thud(0.08, 240, 1900))) / (1 + 8 * at)
                for at in (0, 0.15, 0.25)
            )
        ),
        0.9,
        55,
    ),
    # Creatures' answers
    "joined": Recipe(lambda: _bells(0.08, 0.6, 587, 880, 1175), 0.35, rest=14),
    "refused": Recipe(lambda: _chirps(0.15, 0.85, 440, 349), 0.5, 40, rest=14),
    "fed": Recipe(
        lambda: _notes(0.08, lambda pitch: struck(noise(0.06, pitch, 0.6)), 1900, 1400, 1700), 0.4, 20, rest=5
    ),
    "parted": Recipe(lambda: _bells(0.2, 0.8, 587, 440), 0.25, rest=35),
    "companion_died": Recipe(lambda: _bells(0.3, 1.8, 440, 349, 294), 0.45, rest=50),
    "deflected": Recipe(
        lambda: mixed(bell(0.3, 1900, METAL), struck(tone(0.32, (3300, 2100, 1500))) / 2), 0.6, 40
    ),
    # The level
    "hint": Recipe(lambda: bell(0.7, 880), 0.18),
    "beacon_lit": Recipe(
        lambda: mixed(_bells(0.13, 2.2, 262, 392, 523, 659, 784), struck(noise(1, 350), 0.08)), 0.8
    ),
    "finished": Recipe(lambda: later(1, _bells(0.2, 2.5, 523, 659, 784, 880, 784, 1047)), 0.7),
    "lost": Recipe(lambda: _bells(0.3, 1.6, 330, 311, 247, 165)),
    "objective": Recipe(lambda: _bells(0.12, 0.7, 659, 880), 0.25),
    "door": Recipe(lambda: swelled(clicks(0.9, 26, 700) + 0.6 * noise(0.9, 160)), 0.6, rest=10),
    "door_stopped": Recipe(lambda: _thud(0.4, 80, 240), 0.7),
    "picked_up": Recipe(lambda: _bells(0.06, 0.35, 659, 988), 0.4),
    "put_down": Recipe(lambda: _thud(0.18, 150, 600), 0.4),
    "lever": Recipe(lambda: mixed(struck(clicks(0.15, 5, 1800)), later(0.14, _thud(0.2, 170, 700)))),
    "plate": Recipe(lambda: mixed(struck(noise(0.2, 420)), later(0.1, _thud(0.2, 110, 300))), 0.5, rest=7),
    # Fights
    "hurt": Recipe(lambda: mixed(_thud(0.18, 210, 900), struck(noise(0.04, 3000))), 0.8, rest=3),
    "killed": Recipe(lambda: later(0.2, _thud(0.3, 95, 260))),
    "gibbed": Recipe(lambda: mixed(_thud(0.35, 150, 700), struck(clicks(0.5, 45, 1500))), 0.9),
    "raised": Recipe(
        lambda: swelled(tone(1.2, curve(1.2, (170, 240, 520)) * wobble(1.2, 7, 0.04), (1, 0.5, 0.4))), 0.5
    ),
    "strike": Recipe(lambda: swelled(noise(0.16, 1000, 0.8), 2), 0.5, 15),
    "bolt": Recipe(lambda: struck(tone(0.28, (1700, 700, 380, 220), SQUARE)), 0.5, 45),
    "spore": Recipe(lambda: struck(tone(0.22, (140, 420, 520)) + 0.5 * noise(0.22, 900), 0.01), 0.6),
    "rocket": Recipe(
        lambda: struck(noise(0.8, 600, 1.6) + 0.4 * tone(0.8, (90, 260), SQUARE), 0.03), 0.7, 50
    ),
    "bolt_impact": Recipe(lambda: struck(noise(0.18, 3200) * wobble(0.18, 60, 0.7)), 0.4),
    "spore_impact": Recipe(lambda: struck(noise(0.4, 700, 1.3), 0.015), 0.5),
    "rocket_impact": Recipe(lambda: _thud(0.9, 80, 220), 1, 60),
    # Each voice has a calm call, an alarm and a footfall. Bugs' feet are heard only together, as a patter.
    "chirp": Recipe(lambda: _chirps(0.07, 1.15, 2100, 2100, 2500), 0.2, 18),
    "chirp_alarm": Recipe(lambda: _chirps(0.065, 1.6, 1700, 2200), 0.4, 35, rest=3),
    "bleat": Recipe(lambda: _bleat(0.7, 290, 330, 310, 270), 0.4, 40),
    "bleat_alarm": Recipe(lambda: _bleat(0.45, 380, 470, 410), 0.6, 45, rest=9),
    "bleat_step": Recipe(lambda: _thud(0.06, 330, 900), 0.2, 12, rest=3),
    "beep": Recipe(lambda: _beeps(0.09, 660, 880, 587), 0.25),
    "beep_alarm": Recipe(lambda: _beeps(0.08, 988, 740, 988, 740), 0.4, 40, rest=9),
    "beep_step": Recipe(lambda: mixed(bell(0.16, 310, METAL), _thud(0.08, 120, 1800)), 0.35, 20, rest=3),
    "puff": Recipe(lambda: _puff(0.5, 130, 170, 110), 0.35, 22),
    "puff_alarm": Recipe(lambda: _puff(0.35, 180, 340), 0.55, rest=9),
    "puff_step": Recipe(
        lambda: struck(tone(0.12, (110, 220)) + 0.4 * noise(0.12, 600), 0.015), 0.3, 14, rest=3
    ),
    "groan": Recipe(lambda: _groan(1.1, 85, 100, 70), 0.45),
    "groan_alarm": Recipe(lambda: _groan(0.7, 120, 210, 170, 110), 0.75, 45, rest=12),
    "groan_step": Recipe(lambda: _thud(0.14, 85, 450), 0.45, 22, rest=3),
}

LOOPS = {
    "wind": Recipe(_wind, 0.16),
    "flame": Recipe(lambda: noise(2, 240, 1.5) * wobble(2, 11, 0.2) + 0.25 * noise(2, 2400), 0.65),
    "fire": Recipe(lambda: clicks(3, 50, 2300) + 0.35 * noise(3, 200, 1.3), 0.6, 16),
    "patter": Recipe(lambda: clicks(2, 170, 2000) + 0.6 * clicks(2, 90, 420), 0.6, 30),
    "kindling": Recipe(
        lambda: tone(1, 262, (1, 0.5, 0.4, 0.2)) * wobble(1, 6, 0.3) + 0.4 * tone(1, 393), 0.22
    ),
}
