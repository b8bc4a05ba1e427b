"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

# As brodilka.sim.director.pacing.Difficulty, repeated so that `--help` imports no game code.
DifficultyName = Literal["easy", "normal", "hard", "nightmare"]


def _load_plugins(paths: list[Path] | None) -> list[Path]:
    for path in paths or ():
        from brodilka.ai.species.plugins import load_plugin

        load_plugin(path)
    return paths or []  # Typer 0.19 takes the length of this


PluginOption = Annotated[
    list[Path] | None,
    Option(
        metavar="FILE.py", callback=_load_plugins, help="Your own senses, actions and goals. May be repeated."
    ),
]
SecondsOption = Annotated[float, Option(help="Of game time.")]
DifficultyOption = Annotated[DifficultyName, Option(case_sensitive=False)]
PlayerOption = Annotated[
    str,
    Option(help="One of stand, stroll, charge, beacons, clumsy, skilled, hunt:SPECIES, route:X,Y,Z;X,Y,Z."),
]
WorkersOption = Annotated[
    int | None, Option(min=1, max=1024, help="Processes to run.  [default: one a core]")
]
