"""`brodilka edit`."""

import os
from pathlib import Path
from typing import Annotated

import typer


def edit(
    level: Annotated[
        str | None,
        typer.Argument(help="A file, a bundled level's name, or a new FILE.json.  [default: a new level]"),
    ] = None,
) -> None:
    """Build or change a level."""
    from brodilka.editor.document import Document
    from brodilka.editor.window.launch import run_editor

    if level is None:
        run_editor(None)
    elif level.casefold().endswith(".json") and not os.path.lexists(level) and Path(level).parent.is_dir():
        run_editor(Document.new(Path(level)))
    else:
        run_editor(Document.open(level))
