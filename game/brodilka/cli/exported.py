"""The program of an exported game: `play`, and the two jobs for which it is started out of sight."""

import os
import sys

import typer

from brodilka.cli import run
from brodilka.cli.options import PluginOption
from brodilka.cli.play import play
from brodilka.core.exported import ANY_PROCESSOR, COMPILE, GAME, TITLE, TRIAL
from brodilka.core.files import PACKAGE


def trial(plugin: PluginOption = None) -> None:
    """Start each level with no window, which proves that nothing is missing and caches its walk map."""
    import brodilka.play.app  # noqa: F401
    from brodilka.content.level.files import bundled_levels
    from brodilka.nav.walk_map import MOST_TILES
    from brodilka.sim.world import World

    assert GAME and bundled_levels()
    for path in bundled_levels().values():
        (world := World(path, seed=1)).step()
        for _ in range(MOST_TILES):
            world.ground.walk_map.bake_ahead()


def main() -> None:
    os.environ.update(ANY_PROCESSOR)
    os.environ["PATH"] = os.environ.get("PATH", "") + os.pathsep + os.defpath  # Ursina runs `which`
    if (arguments := sys.argv[1:]) == COMPILE:
        from brodilka.sim.precompile import main as precompile

        precompile(unless_begun=True)
        return
    command, arguments = (trial, []) if arguments == TRIAL else (play, arguments)
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.command(help=f"Play {TITLE}.")(command)
    plugins = [f"--plugin={PACKAGE / path}" for path in (GAME.plugins if GAME else ())]
    try:
        run(lambda: app([*plugins, *arguments], prog_name="play"))
    except ModuleNotFoundError as error:
        sys.exit(f"This needs {error.name}, which {TITLE} was exported without. Play it with Brodilka.")


if __name__ == "__main__":
    main()
