"""`brodilka import`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option


def import_level(
    file: Annotated[
        Path, Argument(help="An OBJ, glTF or GLB file, or a CSV scene of Ursina's stock editor.")
    ],
    output: Annotated[Path, Option(metavar="LEVEL", help="The level file to write.")],
    scale: Annotated[float, Option(help="Metres to one unit of the file.")] = 1,
    up: Annotated[Literal["y", "z"], Option(case_sensitive=False, help="The file's up axis.")] = "y",
    force: Annotated[bool, Option("--force", help="Replace LEVEL if it exists.")] = False,
) -> None:
    """Make a playable level from another tool's file."""
    from brodilka.content.level.objects import Spawn
    from brodilka.lab import importing

    level, notes = importing.import_level(file, output, scale, up, overwrite=force)
    bugs = sum(thing.count for thing in level.objects if isinstance(thing, Spawn))
    print(f"{output}: written, with a start and {bugs} bugs")
    for note in notes:
        print(f"  {note}")
