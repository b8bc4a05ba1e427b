"""Reads a species file, with the files that it names."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from brodilka.content.models.files import is_mesh_file, whole_model
from brodilka.content.schema import convert, read_toml, require_version
from brodilka.content.species.checks import Layer, require_all_applies
from brodilka.content.species.format import SPECIES_VERSION, Species
from brodilka.content.species.parts import load_parts, require_trait_names
from brodilka.content.tidying import tidy
from brodilka.core.errors import BadInput, suggest
from brodilka.core.files import ASSETS, locate

MAX_BASES = 8


def bundled(kind: str) -> dict[str, Path]:
    """The bundled "species", "parts" or "models", by name."""
    return {path.stem: path for path in sorted((ASSETS / kind).glob("*.toml"))}


def load_species(path: Path, read: list[Path] | None = None) -> Species:
    """A species with its base, parts and model filled in. Each file that it needs is added to `read`."""
    read = [] if read is None else read
    layers: list[Layer] = []
    species = convert(with_bases(path, read, layers), Species, str(path))
    require_trait_names(species.variation, f"{path}: variation")
    if isinstance(species.parts, str):
        read.append(Path(species.parts))
        species = replace(species, parts=load_parts(read[-1]))
    if species.model is not None:
        writer = next(layer.path for layer in layers if "model" in layer.data)
        species = replace(species, model=whole_model(species.model, writer, read))
    if species.model is None and species.parts is None:
        raise BadInput(f"{path}: model: missing; give parts, or a model: {', '.join(bundled('models'))}")
    require_all_applies(species, layers)
    return species


def with_bases(path: Path, read: list[Path], layers: list[Layer]) -> dict[str, Any]:
    """Its data laid over that of its bases. Each file is added to `layers`."""
    read.append(path)
    data = read_toml(path)
    require_version(data, SPECIES_VERSION, str(path))
    data = tidy(data, Species, str(path))
    for key, kind in (("base", "species"), ("parts", "parts"), ("model", "models")):
        if isinstance(data.get(key), str):
            data[key] = str(_find(data[key], kind, path, key))
    layers.append(Layer(path, data))
    if not isinstance(data.get("base"), str):
        return data
    if len(layers) > MAX_BASES:
        if len({layer.path.resolve() for layer in layers}) < len(layers):
            raise BadInput(f"{path}: base: these species are based on each other in a loop")
        raise BadInput(f"{layers[0].path}: base: its bases go more than {MAX_BASES} deep; merge some of them")
    base = with_bases(Path(data.pop("base")), read, layers)
    if "model" in data or "parts" in data:
        base = {key: value for key, value in base.items() if key not in ("model", "parts")}
    return _merged(base, data)


def _find(reference: str, kind: str, referrer: Path, key: str) -> Path:
    if reference.casefold().endswith(".toml") or (key == "model" and is_mesh_file(reference)):
        return locate(referrer.parent, reference)
    if reference.casefold() not in bundled(kind):
        raise BadInput(f'{referrer}: {key}: unknown name "{reference}"; {suggest(reference, bundled(kind))}')
    return bundled(kind)[reference.casefold()]


def _merged(base: Any, over: Any) -> Any:
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: _merged(base.get(key), value) for key, value in over.items()}
    return over
