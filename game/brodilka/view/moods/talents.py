"""What a creature is good for, read from its numbers, so that it holds for any species."""

from typing import Literal

import numpy as np

from brodilka.core.arrays import Ints, Mask
from brodilka.sim.world import World

Talent = Literal["glow", "leap", "hop", "heavy", "tiny", "shield", "armour", "bite", "bold", "timid"]
COUNTED: tuple[Talent, ...] = ("glow", "leap", "heavy", "tiny", "shield", "bite")  # among companions

WIDE_GAP, HIGH_LEDGE, LOW_SLIT = 1.0, 1.0, 0.25  # metres
HEAVY = 150  # half as much again as the player
THICK_ARMOUR, HARD_BITE = 0.3, 7
BOLD, TIMID = 0.3, 0.65  # cowardice


def talents_of(world: World, rows: Ints) -> dict[Talent, Mask]:
    """Which of these creatures have each, the most useful first."""
    creatures = world.creatures
    traits, is_gentle = creatures.traits[rows], creatures.harmless[rows]
    stops_bolts = min(species.missile.stopped_by for species in world.kit.species.values())
    is_shielded = traits["armour"] >= stops_bolts
    return {
        "glow": creatures.facts["glow"][rows] > 0,
        "leap": traits["max_leap"] >= WIDE_GAP,
        "hop": traits["max_jump"] >= HIGH_LEDGE,
        "heavy": creatures.mass[rows] >= HEAVY,
        "tiny": traits["height"] < LOW_SLIT,
        "shield": is_shielded,
        "armour": ~is_shielded & (traits["armour"] >= THICK_ARMOUR),
        "bite": traits["bite"] >= HARD_BITE,
        "bold": is_gentle & (traits["cowardice"] <= BOLD),
        "timid": is_gentle & (traits["cowardice"] >= TIMID),
    }


def tell_of_talents(world: World, row: int) -> tuple[tuple[Talent, str], ...]:
    creatures = world.creatures
    gap, ledge = (f"{round(float(creatures.traits[name][row]), 1):g} m" for name in ("max_leap", "max_jump"))
    words: dict[Talent, str] = {
        "glow": "Lights the dark",
        "leap": f"Leaps {gap} gaps",
        "hop": f"Hops up {ledge} ledges",
        "heavy": "Heavy: weighs down plates",
        "tiny": "Tiny: fits through slits",
        "shield": "Armoured: bolts glance off",
        "armour": "Tough: softens blows",
        "bite": "Bites hard" if creatures.harmless[row] else "Hits hard",
        "bold": "Bold: slow to take fright",
        "timid": "Timid: quick to take fright",
    }
    return tuple(
        (talent, words[talent]) for talent, has in talents_of(world, np.array([row])).items() if has[0]
    )


def count_talents(world: World, rows: Ints) -> tuple[tuple[Talent, int], ...]:
    have = talents_of(world, rows)
    return tuple((talent, int(have[talent].sum())) for talent in COUNTED if have[talent].any())
