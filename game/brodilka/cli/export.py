"""`brodilka export`."""

import signal
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from brodilka.cli.options import PluginOption


def export(
    level: Annotated[str, Argument(help="A level file, or a level's name.")],
    output: Annotated[
        Path | None, Option(metavar="FOLDER", help="A new or empty one.  [default: the level's name]")
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace an earlier export in FOLDER.")] = False,
    plugin: PluginOption = None,
) -> None:
    """Make a game that runs with no Python, on this kind of system."""
    from brodilka.content.level.files import load_level
    from brodilka.lab.export.job import Export

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that it tidies up
    loaded = load_level(level)
    job = Export(loaded, output or Path(loaded.path.stem), replace=force)
    print(job.run(lambda step: print(f"{step}…", file=sys.stderr)))
