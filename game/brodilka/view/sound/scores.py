"""The three pieces. A note is "pitch:beats", of one beat if that is left out, and "-" is a rest."""

from typing import NamedTuple

from brodilka.view.sound import instruments
from brodilka.view.sound.instruments import Instrument


class Voice(NamedTuple):
    instrument: Instrument
    level: float
    pan: float  # -1 is left


class Score(NamedTuple):
    tempo: float  # beats a minute
    beats: int  # in a bar
    chords: dict[str, str]  # the bass, and then the notes above it
    bars: str  # the chord of each
    tunes: tuple[tuple[Voice, str], ...]  # bars are parted by "|"
    # Each repeats its bars throughout. Here a pitch is a place in the chord, where 0 is the bass.
    figures: tuple[tuple[Voice, str], ...]
    reverb: float  # seconds in which the hall dies away


def _held_chord(level: float, beats: int) -> tuple[tuple[Voice, str], ...]:
    """Let go early, or it would blur into the next."""
    return tuple(
        (Voice(instruments.strings, level, 0.5 * (at - 2)), f"{at}:{beats - 0.75} -:.75") for at in (1, 2, 3)
    )


# A slow waltz in G major, A A' B A'': the flute has the tune, and a music box the middle.
MEADOW = Score(
    tempo=92,
    beats=3,
    chords={
        "G": "G2 G3 B3 D4 G4", "D/F#": "F#2 F#3 A3 D4 F#4", "Em": "E2 G3 B3 E4 G4", "C": "C3 G3 C4 E4 G4",
        "Am": "A2 A3 C4 E4 A4", "D": "D3 F#3 A3 D4 F#4", "Bm": "B2 F#3 B3 D4 F#4", "G/B": "B2 G3 B3 D4 G4",
    },
    bars="""G D/F# Em C G/B Am D D    G D/F# Em C Am D G G
            C D Bm Em Am G/B C D      G D/F# Em C Am D G G""",
    tunes=(
        (Voice(instruments.flute, 0.3, 0.15), """
            B4 D5 G5 | F#5:1.5 E5:.5 D5 | E5:2 B4 | C5:.5 D5:.5 E5:2 |
            D5:1.5 B4:.5 G4 | A4 C5 E5 | D5:3 | -:3 |
            B4 D5 G5 | A5:1.5 G5:.5 F#5 | G5:2 E5 | E5:.5 F#5:.5 G5 E5 |
            C5:1.5 B4:.5 A4 | A4 D5 F#4 | G4:3 | -:3 |
            -:3 | -:3 | -:3 | -:3 | -:3 | -:3 | E4:3 | F#4:2 A4 |
            B4 D5 G5 | F#5:1.5 E5:.5 D5 | B5:2 G5 | G5:1.5 F#5:.5 E5 |
            E5 C5 A4 | D5:1.5 C5:.5 A4 | G4:3 | -:3"""),
        (Voice(instruments.music_box, 0.3, -0.2), """
            -:3 | -:3 | -:3 | -:3 | -:3 | -:3 | -:3 | - A5 F#5 |
            -:3 | -:3 | -:3 | -:3 | -:3 | -:3 | -:3 | - B4 D5 |
            E5 G5 C6 | A5:2 F#5 | D5 F#5 B5 | G5:2 E5 | C5 E5 A5 | G5:1.5 A5:.5 B5 | C6 G5 E5 | A5:3 |
            -:3 | -:3 | -:3 | -:3 | -:3 | -:3 | - D5 G5 | B5:3"""),
    ),
    figures=(
        (Voice(instruments.plucked_bass, 0.26, 0), "0:3"),
        (Voice(instruments.harp, 0.15, -0.35), "-:.5 1:.5 2:.5 3:.5 4:.5 3:.5 | -:.5 1:.5 3 2"),
        *_held_chord(0.05, 3),
    ),
    reverb=1.8,
)  # fmt: skip

# A nocturne in D minor, mostly silence: a music box over held chords, and at last a low flute.
NIGHT = Score(
    tempo=54,
    beats=4,
    chords={
        "Dm": "D2 F3 A3 D4 A4", "Bb": "Bb1 F3 Bb3 D4 F4", "Gm": "G2 G3 Bb3 D4 G4", "Am": "A2 E3 A3 C4 E4",
        "F": "F2 F3 A3 C4 F4", "C": "C2 E3 G3 C4 G4", "Asus": "A2 E3 A3 D4 E4", "A": "A2 E3 A3 C#4 E4",
    },
    bars="Dm Bb Gm Am Dm Bb C Dm    F C Gm Dm Bb Gm Asus A",
    tunes=(
        (Voice(instruments.music_box, 0.34, 0.25), """
            A5:1.5 F5:.5 D5:2 | - F5:.5 G5:.5 F5 D5 | Bb5:1.5 A5:.5 G5:2 | E5:4 |
            A5:1.5 F5:.5 D5 A5 | D6:2 Bb5 F5 | G5:1.5 F5:.5 E5 C5 | D5:4 |
            -:3 C6 | -:3 G5 | -:3 D6 | -:2 A5 F5 | -:3 F5 | -:2 Bb5 G5 | A5:2 E5:2 | -:2 C#5 E5"""),
        (Voice(instruments.flute, 0.17, -0.25), """
            -:4 | -:4 | -:4 | -:4 | -:4 | -:4 | -:4 | -:3 F4:.5 G4:.5 |
            A4:2 C5:2 | G4:3 E4 | G4:1.5 A4:.5 Bb4:2 | A4:3 - | F4:2 Bb4:2 | D5:2 Bb4 G4 | A4:4 | -:4"""),
    ),
    figures=(
        (Voice(instruments.strings, 0.13, 0), "0:3.2 -:.8"),
        (Voice(instruments.harp, 0.13, -0.4), "1:1.5 3:2.5 | -:.5 2:2 4:1.5"),
        *_held_chord(0.075, 4),
    ),
    reverb=3.6,
)  # fmt: skip

# A walking song in A Mixolydian: a horn calls in fourths and fifths, and the flute answers from above.
HEIGHTS = Score(
    tempo=72,
    beats=4,
    chords={
        "A": "A2 E3 A3 C#4 E4", "G": "G2 D3 G3 B3 D4", "D": "D2 F#3 A3 D4 F#4", "Em": "E2 E3 G3 B3 E4",
        "F#m": "F#2 F#3 A3 C#4 F#4", "Bm": "B2 F#3 B3 D4 F#4",
    },
    bars="A G D A   A G Em A   F#m D A Em   Bm D G G   A G D A",
    tunes=(
        (Voice(instruments.horn, 0.24, -0.15), """
            A3 E4 A4:2 | B4:1.5 A4:.5 G4 D4 | F#4:1.5 G4:.5 A4 F#4 | E4:3 - |
            A3 E4 A4 C#5 | D5:1.5 C#5:.5 B4 G4 | B4:1.5 A4:.5 G4 B4 | A4:3 - |
            -:4 | -:4 | -:4 | -:4 | D4:4 | F#4:4 | G4:4 | D4:3 - |
            A3 E4 A4:2 | B4:1.5 A4:.5 G4 B4 | A4:1.5 G4:.5 F#4 D4 | E4:3 -"""),
        (Voice(instruments.flute, 0.22, 0.3), """
            -:4 | -:4 | -:4 | -:2 E5:.5 A5:1.5 | -:4 | -:4 | -:4 | -:3 E5 |
            F#5:1.5 E5:.5 C#5 F#5 | A5:2 F#5 D5 | E5:1.5 D5:.5 C#5 E5 | B4:3 - |
            B4 D5 F#5 B5 | A5:3 F#5 | B5:1.5 A5:.5 G5 D5 | B4:2 D5:2 |
            C#5:3 - | D5:4 | D5:2 A4:2 | C#5:3 -"""),
    ),
    figures=(
        (Voice(instruments.plucked_bass, 0.27, 0), "0:2.5 0:1.5"),
        (Voice(instruments.harp, 0.14, 0.4), "1:.5 2:.5 4:.5 1:.5 2:.5 4:.5 3:.5 2:.5"),
        *_held_chord(0.06, 4),
    ),
    reverb=2.8,
)  # fmt: skip

SCORES = {"meadow": MEADOW, "night": NIGHT, "heights": HEIGHTS}
