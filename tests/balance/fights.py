"""Three fights in a row, fought by a scripted fighter."""

from typing import NamedTuple

import numpy as np

from brodilka.ai.records.fields import PLAYER
from brodilka.core.clock import TICK
from brodilka.lab.testing import arena, spawn, ticks

WAVES = [(4, 2), (6, 6), (8, 10)]  # zombies and robots
APART = 50  # metres; one fight does not wake the next


class Outcome(NamedTuple):
    survived_first: float
    deaths: float
    damage: float
    seconds: float  # with an enemy near
    pressure: float  # attacks on the player begun in each of those seconds
    skill: float  # the GameMaster's estimate at the end


def fight(fighter, seed, adapt, ground, waves):
    spawns = [
        spawn((0, 0, 14 + APART * wave - 60), species, heading=180, count=count, radius=5)
        for wave, counts in enumerate(WAVES[:waves])
        for species, count in zip(("zombie", "robot"), counts, strict=True)
    ]
    world = arena(*spawns, player=(0, 0, -60), floor=140, seed=seed, adapt=adapt, ground=ground)
    creatures, ends = world.creatures, np.cumsum(np.sum(WAVES, axis=1))
    died_in, damage, seconds, attacks = [], 0, 0, 0
    for events in ticks(world, 300, fighter):
        attackers = [event.row for event in events if event.kind in ("strike", "launch")]
        attacks += (creatures.column("target")[attackers] == PLAYER).sum()
        seconds += TICK * bool(creatures.near(world.player.point, 12))
        damage += sum(event.amount for event in events if event.kind == "player_hurt")
        if any(event.kind == "player_died" for event in events):
            died_in.append(np.searchsorted(ends, creatures.alive.argmax(), side="right"))
        if not creatures.alive.any():
            break
    skill = world.game_master.pacing.skill
    return Outcome(0 not in died_in, len(died_in), damage, seconds, attacks / seconds, skill)


def mean_outcome(fighter, seeds, adapt, waves=3):
    ground = arena(floor=140).ground
    return Outcome(
        *np.mean([fight(fighter, seed, adapt, ground, waves) for seed in range(seeds)], axis=0)
        .round(2)
        .tolist()
    )
