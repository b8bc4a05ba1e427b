"""Each scripted player's whole journey, over many seeds: python -m tests.journey.whole [PLAYER ...]"""

import argparse
from collections import Counter
from functools import cache
from typing import NamedTuple

from brodilka import World
from brodilka.core.clock import TICKS_PER_SECOND
from tests.journey import mountain_pass, ruin, valley
from tests.journey.hiker import idle, play

PLAYERS = ("kind", "cruel", "unseen", "idle")
MINUTES_A_LEVEL = 15


class Journey(NamedTuple):
    levels_won: int
    minutes: float
    title: str
    lines: list[str]


@cache
def _first_level():
    return World("valley")


def journey(player, seed):
    world, ticks, won = World(_first_level().kit, seed, ground=_first_level().ground), 0, 0
    for scripts in valley, ruin, mountain_pass:
        world = world.next_level() if won else world
        play(world, idle if player == "idle" else getattr(scripts, player), MINUTES_A_LEVEL)
        ticks += world.tick
        if not world.quest.finished:
            break
        won += 1
    return Journey(won, ticks / TICKS_PER_SECOND / 60, *world.game_master.verdict())


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.journey.whole")
    parser.add_argument("players", nargs="*", metavar="PLAYER", help=f"any of {', '.join(PLAYERS)}")
    parser.add_argument("--seeds", nargs="+", type=int, default=range(101, 111))
    options = parser.parse_args()
    for player in options.players or PLAYERS:
        titles = Counter()
        for seed in options.seeds:
            won, minutes, title, lines = journey(player, seed)
            print(f"{player}, seed {seed}: {won} levels in {minutes:.1f} min. {title}:", *lines, flush=True)
            titles[title] += won == 3
        print(f"{player}: finished {titles.total()} of {len(options.seeds)}, as {dict(+titles)}\n")


if __name__ == "__main__":
    main()
