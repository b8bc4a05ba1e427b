"""`brodilka edit`."""

import os
from typing import Annotated

import typer

from brodilka.cli.options import PluginOption


def edit(
    level: Annotated[
        str | None,
        typer.Argument(help="A file, a level's name, or a new FILE.json.  [default: a new level]"),
    ] = None,
    plugin: PluginOption = None,
) -> None:
    """Build or change a level."""
    from brodilka.view.panels.library import require_panels

    require_panels("The editor")

    from brodilka.content.level.files import find_level
    from brodilka.editor.document import Document
    from brodilka.editor.window.launch import run_editor

    if level is None:
        run_editor(None)
        return
    path = find_level(level)
    is_new = path.suffix.casefold() == ".json" and not os.path.lexists(path) and path.parent.is_dir()
    run_editor(Document.new(path) if is_new else Document.open(path))
