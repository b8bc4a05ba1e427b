"""A species' files as texts: what they name, and what the loader makes of them before they are saved."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from brodilka.content.level.references import folded
from brodilka.content.models.files import is_mesh_file
from brodilka.content.schema import convert, parse_toml
from brodilka.content.species.checks import Layer
from brodilka.content.species.files import load_species, with_bases
from brodilka.content.species.format import Species
from brodilka.core.errors import BadInput
from brodilka.core.files import locate, reference_to
from brodilka.editor.workshop import toml_edits
from brodilka.editor.workshop.statements import Keys

Texts = Mapping[Path, str]
REFERENCES: tuple[Keys, ...] = (("base",), ("parts",), ("model",), ("model", "file"), ("file",))


class Written(NamedTuple):
    """A species as its files give it, whether or not it could live. The files that it names are not read."""

    species: Species
    layers: list[Layer]  # its own file, then its bases


@lru_cache(maxsize=32)
def data_of(text: str) -> dict[str, Any]:
    def with_keys_folded(value: Any) -> Any:
        if isinstance(value, dict):
            return {folded(key): with_keys_folded(item) for key, item in value.items()}
        return list(map(with_keys_folded, value)) if isinstance(value, list) else value

    return with_keys_folded(parse_toml(text))


def given(data: Any, keys: Keys) -> Any:
    """None where the data says nothing."""
    for key in keys:
        if isinstance(key, int):
            data = data[key] if isinstance(data, list) and key < len(data) else None
        else:
            data = data.get(key) if isinstance(data, dict) else None
    return data


def files_named(text: str, path: Path) -> Iterator[tuple[Keys, Path]]:
    """Bundled species, parts and models go by their names, and are left out."""
    for keys in REFERENCES:
        name = given(data_of(text), keys)
        if isinstance(name, str) and (name.casefold().endswith(".toml") or is_mesh_file(name)):
            yield keys, locate(path.parent, name)


def moved_text(text: str, path: Path, target: Path) -> str:
    """The same file as it must be written at `target`."""
    if path.parent != target.parent:
        for keys, file in list(files_named(text, path)):
            text = toml_edits.with_value(text, keys, reference_to(file, target))
    return text


def read_written(texts: Texts, path: Path) -> Written:
    with _on_trial(texts) as trial:
        layers: list[Layer] = []
        species = convert(with_bases(trial[path], [], layers), Species, str(path))
    real = {file: own for own, file in trial.items()}
    return Written(species, [layer._replace(path=real.get(layer.path, layer.path)) for layer in layers])


def load_texts(texts: Texts, path: Path) -> Species:
    """What `load_species` would return or raise, once the texts were saved."""
    with _on_trial(texts) as trial:
        return load_species(trial[path])


@contextmanager
def _on_trial(texts: Texts) -> Iterator[dict[Path, Path]]:
    """Puts each text in a file that lasts for a moment. Messages name the real ones."""
    trial: dict[Path, Path] = {}
    try:
        with TemporaryDirectory(prefix="brodilka-") as folder:
            trial = {path: Path(folder, f"{number}.toml") for number, path in enumerate(texts)}
            for path, text in texts.items():
                for keys, file in list(files_named(text, path)):
                    text = toml_edits.with_value(text, keys, str(trial.get(normal(file), file)))
                trial[path].write_text(text, encoding="utf-8")
            yield trial
    except BadInput as error:
        message = str(error)
        for path, file in trial.items():
            message = message.replace(str(file), str(path))
        raise BadInput(message) from error
    except OSError as error:
        raise BadInput(f"{error.filename}: cannot be written: {error.strerror}") from error


def normal(path: Path) -> Path:
    """One spelling for each file. A species is named after its file, even a link."""
    return path.parent.resolve() / path.name
