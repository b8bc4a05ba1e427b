"""`brodilka pack`."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from brodilka.core.errors import BadInput


def pack(
    level: Annotated[str, Argument(help="A level file, or a level's name.")],
    output: Annotated[
        Path | None, Option(metavar="FILE.brodilka", help="The pack to write.  [default: the level's name]")
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write one file to share: a level, those that follow it, and all that they name."""
    from brodilka.content.level.files import load_level
    from brodilka.content.level.packs import PACK_SUFFIX
    from brodilka.content.packing.levels import write_pack

    loaded = load_level(level)
    output = output or Path(loaded.path.stem + PACK_SUFFIX)
    if os.path.lexists(output) and not force:
        raise BadInput(f"{output}: exists already; choose another name, or replace it with --force")
    names = write_pack(loaded, output)
    print(f"{output}: written, {output.stat().st_size / 1024:,.0f} kB, with {', '.join(names)}")
