"""The `brodilka` command. Each command imports its code only when it is called."""

import atexit
import gc
import io
import sys
from collections.abc import Callable
from functools import partial

import typer

from brodilka.cli.animals import animals
from brodilka.cli.bugs import bugs
from brodilka.cli.check import check
from brodilka.cli.edit import edit
from brodilka.cli.export import export
from brodilka.cli.importing import import_level
from brodilka.cli.pack import pack
from brodilka.cli.play import play
from brodilka.cli.replay import replay
from brodilka.cli.simulate import simulate
from brodilka.cli.sweep import sweep
from brodilka.core.errors import BadInput

NEW_OBJECTS = 20_000  # between two collections

app = typer.Typer(
    help="A walking game whose creatures form a living world. With no command, it plays the demo.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (play, edit, simulate, check, pack, export, replay, sweep, animals, bugs):
    app.command()(command)
app.command("import")(import_level)


def main() -> None:
    # With nothing to parse, the game need not wait 0.1 s for Typer's parser.
    run(partial(app, prog_name="brodilka") if sys.argv[1:] else play)


def run(command: Callable[[], object]) -> None:
    # A start makes many objects that last. Searching them for cycles, then and at the end, is a fifth of it.
    gc.set_threshold(NEW_OBJECTS)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name in any script prints in any locale
    try:
        command()
    except BadInput as error:
        print(error, file=sys.stderr)
        sys.exit(2)
