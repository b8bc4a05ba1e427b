"""Reads the files that a species' model names."""

from pathlib import Path

from msgspec.structs import replace

from brodilka.content.models.format import GLTF_SUFFIXES, Model, load_model
from brodilka.core.errors import BadInput
from brodilka.core.files import locate

OTHER_MESH_SUFFIXES = (".obj", ".fbx", ".blend", ".dae", ".bam", ".egg", ".stl", ".ply", ".usdz")


def is_mesh_file(reference: str) -> bool:
    return reference.casefold().endswith(GLTF_SUFFIXES + OTHER_MESH_SUFFIXES)


def whole_model(model: str | Model, writer: Path, read: list[Path]) -> Model:
    """A model that needs no file, from a path or from the table in `writer`. Each file is added to `read`."""
    field = "model.file"
    if isinstance(model, Model):
        path = None if model.file is None else locate(writer.parent, model.file)
    elif is_mesh_file(model):
        path, model, field = Path(model), Model(), "model"
    else:
        read.append(writer := Path(model))
        model, field = load_model(writer), "file"
        path = None if model.file is None else locate(writer.parent, model.file)
    if path is None:
        return model
    if path.suffix.casefold() not in GLTF_SUFFIXES:
        raise BadInput(f"{writer}: {field}: {path.name} is not a glTF or GLB file; export it as one")

    from brodilka.content.models.baking import load_rig  # SciPy and Pillow are slow to import

    try:
        rig = load_rig(path, model.clips, model.turn, read)
    except BadInput as error:
        raise BadInput(f"{writer}: {field}: {error}") from error
    return replace(model, file=None, clips={}, turn=0, rig=rig, color=rig.color)
