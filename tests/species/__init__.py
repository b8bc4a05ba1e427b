"""Small species written for the tests, so that tuning the game moves no test of a mechanism."""

from pathlib import Path

from brodilka.lab import testing

SPECIES = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.toml"))}
FILES = tuple(map(str, SPECIES.values()))  # for a level's `species`


def spawn(position, species="grazer", *args, **options):
    return testing.spawn(position, species, *args, **options)


def arena(*objects, species=(), **options):
    """A world that has the species of this folder. One in `species` replaces its namesake."""
    files = SPECIES | {path.stem: path for path in species}
    return testing.arena(*objects, species=list(files.values()), **options)


def variant(folder, name, base, text):
    """A species file that changes one of these; name it after its base to replace that."""
    path = folder / f"{name}.toml"
    path.write_text(f"base = '{SPECIES[base]}'\n{text}", encoding="utf-8")
    return [path]
