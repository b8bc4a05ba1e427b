"""`brodilka bugs`."""

from pathlib import Path
from typing import Annotated

import typer

MOST_CARDS = 64


def bugs(
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same bugs.")] = 1,
    output: Annotated[Path, typer.Option(metavar="FILE.png", help="The sheet to write.")] = Path("bugs.png"),
    count: Annotated[int, typer.Option(min=1, max=MOST_CARDS, help="How many to draw.")] = 12,
    species: Annotated[str, typer.Option(help="A bundled species, or a species file.")] = "bug",
) -> None:
    """Draw a sheet of bugs with their parts and traits."""
    from brodilka.content.species.files import bundled, load_species
    from brodilka.core.errors import BadInput, suggest
    from brodilka.core.files import require_writable, write_atomically

    if output.suffix.casefold() != ".png":
        raise BadInput(f"{output}: --output: the sheet is a PNG picture; end its name with .png")
    require_writable(output)
    known = bundled("species")
    path = known.get(species.casefold(), Path(species))
    if not path.suffix:
        raise BadInput(f'--species: unknown species "{species}"; {suggest(species, known)}')
    loaded = load_species(path)

    from brodilka.view.creatures.contact_sheet import draw_sheet

    write_atomically(output, draw_sheet(path.stem, loaded, seed, count))
    print(f"Saved {output}")
    if rig := getattr(loaded.model, "rig", None):
        print("Clips:", ", ".join(f'{clip.pose} = "{clip.name}"' for clip in rig.clips) or "none is played")
        if rig.unused:
            print("Not played:", ", ".join(f'"{name}"' for name in rig.unused))
