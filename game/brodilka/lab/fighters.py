"""Two scripted fighters, a beginner and an expert, who take on every hostile creature in turn."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from brodilka.content.models.format import POSES
from brodilka.core.arrays import Mask
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.lab.guide import STRIKE_FROM, Guide
from brodilka.sim.command import Command
from brodilka.sim.world import World

LAG = TICKS_PER_SECOND // 3  # ticks between what the beginner sees and what they do
SHAKE = 40.0  # degrees; the usual error of the beginner's swing
SWINGS_EVERY = (0.8, 2.0)  # seconds
WEAVE_EVERY = 20  # ticks
DANGER = 1.5  # metres from a creature that is winding up
WINDUP = POSES.index("windup")


def clumsy(world: World) -> Iterator[Command]:
    """Walks straight in, reacts late, swings seldom and wide, and never dodges."""
    guide, dice = Guide(world), np.random.default_rng(world.seed % 2**32)
    intended, next_swing = deque[Command](maxlen=LAG), 0.0
    while (row := guide.nearest(_hostile(world))) is not None:
        intended.append(command := guide.chase(row))
        if guide.gap_to(row) > 2 * STRIKE_FROM:
            yield command._replace(run=command.jump or not world.player.grounded)
        elif (late := intended[0]).swing and world.tick >= next_swing:
            next_swing = world.tick + dice.uniform(*SWINGS_EVERY) * TICKS_PER_SECOND
            heading = (late.heading or 0) + dice.normal(0, SHAKE)
            yield from [Command(heading=heading, swing=True)] * LAG
        else:
            yield late._replace(run=False, swing=False)


def skilled(world: World) -> Iterator[Command]:
    """Runs in weaving, strikes at every chance, and steps back from a wind-up."""
    guide = Guide(world)
    while (row := guide.nearest(hostile := _hostile(world))) is not None:
        command = guide.chase(row)
        menace = guide.nearest(hostile & (world.creatures.pose == WINDUP))
        if menace is not None and guide.gap_to(menace) < DANGER:
            command = guide.aim_at(menace)._replace(forward=-1, run=True, swing=True)
        elif len(world.missiles.position):
            command = command._replace(right=0.7 if world.tick // WEAVE_EVERY % 2 else -0.7)
        yield command


def _hostile(world: World) -> Mask:
    return ~world.creatures.harmless
