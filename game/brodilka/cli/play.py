"""`brodilka play`."""

from pathlib import Path
from typing import Annotated

import typer

from brodilka.cli.options import DifficultyName, PluginOption
from brodilka.core.errors import BadInput
from brodilka.core.exported import GAME, TITLE
from brodilka.core.files import LEVELS, require_writable

DEMO = Path(GAME.level).stem if GAME else "valley"


def play(
    level: Annotated[
        str | None,
        typer.Argument(metavar="[LEVEL]", help=f"A file, or a level's name.  [default: {DEMO}]"),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**63 - 1, help="Picks the creatures and their luck.")] = 1,
    difficulty: Annotated[
        DifficultyName | None,
        typer.Option(case_sensitive=False, help="In place of the one chosen on the title screen."),
    ] = None,
    screenshot: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE.png", help="Skip the menu, save the view after one second of play, and exit."
        ),
    ] = None,
    plugin: PluginOption = None,
) -> None:
    """Play a level."""
    from brodilka.content.kit import gather
    from brodilka.content.level.files import load_level
    from brodilka.view.engine import open_window

    if screenshot and screenshot.suffix.casefold() != ".png":
        raise BadInput(f"{screenshot}: --screenshot writes a PNG; end the name with .png")
    if screenshot:
        require_writable(screenshot)
    kit = gather(load_level(LEVELS / f"{DEMO}.json" if level is None else level))
    open_window(TITLE, sound=True)

    from brodilka.play.app import App  # only now: importing Ursina is noisy until a window has hushed it

    app = App(kit, seed, difficulty, only_this_level=level is not None)
    if screenshot:
        app.screenshot(screenshot)
    else:
        app.run()
