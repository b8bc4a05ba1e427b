"""The kinds of particle, as data."""

from typing import Literal, NamedTuple

# In the order of particle.vert.
Style = Literal["puff", "spark", "chip", "flame", "ring", "mote", "bead", "hoop", "halo"]


class Spray(NamedTuple):
    style: Style
    color: str
    life: float  # seconds, at most
    size: tuple[float, float]  # radius in metres, at birth and at death
    scatter: float = 0  # m/s, in any direction
    rise: float = 0  # m/s
    gravity: float = 0  # m/s²; below 0 it floats up
    drag: float = 0.01  # 1/s


DUST = Spray("puff", "#e9dcb8", 0.75, (0.07, 0.27), scatter=0.7, rise=0.5, drag=3)
SMOKE = Spray("puff", "#6f6872", 1.3, (0.1, 0.42), scatter=0.3, gravity=-1.2, drag=1)
SPARKS = Spray("spark", "#ffc94d", 0.42, (0.02, 0.006), scatter=7, rise=1.8, gravity=9, drag=2.5)
FLASH = Spray("mote", "#fff3c4", 0.14, (0.55, 0.2))
CHIPS = Spray("chip", "#8d8a86", 1.1, (0.045, 0.035), scatter=2.4, rise=2.4, gravity=12)
GIBS = Spray("chip", "#8d8a86", 3.2, (0.1, 0.08), scatter=3.4, rise=3.8, gravity=12)
SOUL = Spray("mote", "#ffffff", 1.3, (0.1, 0.03), scatter=0.35, gravity=-1.6, drag=1)
THUMP = Spray("ring", "#fff3d6", 0.35, (0.2, 1.1))

JET = Spray("flame", "#ffffff", 0.5, (0.04, 0.55), scatter=1.0, gravity=-2.5, drag=1.2)
BLAZE = Spray("flame", "#ffffff", 0.85, (0.42, 0.08), scatter=0.35, rise=0.8, gravity=-3, drag=0.8)
BLAST = Spray("flame", "#ffffff", 0.55, (0.3, 0.6), scatter=4.5, rise=0.8, gravity=-3, drag=4)
EMBERS = Spray("spark", "#ff9a33", 1.4, (0.016, 0.006), scatter=1.1, rise=1.8, gravity=-0.6, drag=0.8)

SPORES = Spray("mote", "#a8f05a", 1.2, (0.09, 0.03), scatter=0.5, gravity=-2, drag=1)
SPORE_CLOUD = Spray("puff", "#b7d95f", 1.0, (0.15, 0.5), scatter=2.2, rise=0.5, drag=3)
SPORE_RING = Spray("ring", "#a8f05a", 0.9, (0.2, 1.7))

FOOD = Spray("chip", "#b9d648", 1, (0.09, 0.09))
BERRY = Spray("bead", "#e5264f", 1, (0.1, 0.1))
STONE = Spray("chip", "#a9a49c", 1, (0.11, 0.11))
BOUNCING_STONE = STONE._replace(life=4, scatter=1, rise=2, gravity=12)
JUICE = Spray("chip", "#e5264f", 0.6, (0.03, 0.02), scatter=1.4, rise=1.8, gravity=10)

# Where a call or an order went, and how far a noise carries.
CALL_RING = Spray("hoop", "#6bf2ff", 0.9, (2.5, 0.4))
SEND_RING = Spray("hoop", "#ffbd45", 0.9, (0.2, 1.5))
NOISE_RING = Spray("hoop", "#fff5db", 1.1, (0.2, 6))
SEND_MARK = Spray("hoop", "#ffbd45", 1, (0.4, 0.4))
GAZE_MARK = Spray("hoop", "#fff5db", 1, (1, 1))
FOE_COLOR = "#ff5a4d"

HALO = Spray("halo", "#d9f57a", 1, (0.85, 0.85))
FIREFLY = Spray("mote", "#eaff9a", 2.2, (0.045, 0.015), scatter=0.45, rise=0.25, gravity=-0.15, drag=0.6)

KINDLING = Spray("mote", "#ffd76a", 0.75, (0.05, 0.12))
GLITTER = Spray("mote", "#ffd76a", 2.2, (0.17, 0.03), scatter=5, rise=5, gravity=3.5, drag=1.2)
WELCOME = GLITTER._replace(color="#6bf2ff", scatter=1, rise=2, life=1, size=(0.08, 0.02))
BEACON_RING = Spray("ring", "#ffe49a", 1.3, (0.5, 13))


class MissileLook(NamedTuple):
    head: Spray
    trail: tuple[Spray, ...]
    burst: tuple[tuple[Spray, int], ...]


MISSILES = {
    "bolt": MissileLook(
        Spray("spark", "#ff4a2e", 1, (0.15, 0.15)),
        (Spray("mote", "#ff6a3d", 0.22, (0.18, 0.03), scatter=0.3),),
        ((FLASH, 1), (SPARKS._replace(color="#ff6a3d"), 12)),
    ),
    "spore": MissileLook(
        Spray("mote", "#8fe03a", 1, (0.42, 0.42)),
        (Spray("puff", "#b06ac4", 0.55, (0.12, 0.03), scatter=0.3), SPORES),
        ((SPORE_CLOUD, 9), (SPORES._replace(scatter=2.5), 12)),
    ),
    "rocket": MissileLook(
        Spray("mote", "#ff8a2e", 1, (0.5, 0.5)),
        (
            Spray("flame", "#ffffff", 0.3, (0.2, 0.08), scatter=0.5),
            SMOKE._replace(life=0.8, size=(0.06, 0.22)),
        ),
        ((FLASH, 1), (BLAST, 12), (SPARKS, 16), (SMOKE._replace(scatter=1.5), 5)),
    ),
}
