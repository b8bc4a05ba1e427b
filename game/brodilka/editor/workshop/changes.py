"""Sets values in a draft's species and in its looks, in whichever file and form each is written."""

from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any

import msgspec

from brodilka.content.models.files import is_mesh_file
from brodilka.content.schema import toml_text
from brodilka.content.species.parts import SLOTS, Parts
from brodilka.core.files import locate, reference_to
from brodilka.editor.edits import value_at
from brodilka.editor.workshop import toml_edits
from brodilka.editor.workshop.draft import Draft, free_file
from brodilka.editor.workshop.species_files import data_of, files_named, given, moved_text
from brodilka.editor.workshop.statements import Keys

Values = Mapping[Keys, Any]  # None removes one, and a place one past the end of a list adds to it

# The tables that get headers, in their usual order, and how many keys each header has.
HEADERS = (
    dict.fromkeys(("traits", "variation", "relations", "life", "melee", "missile"), 1)
    | {"emotions": 2, "activities": 2, "states": 1}
    | dict.fromkeys(SLOTS, 2)
)
NAMED = ("activities", "emotions", "own_traits", "places")  # their entries count even when empty


def change(draft: Draft, name: str, values: Values, gesture: Hashable = None) -> None:
    draft.edit(name, {draft.path: with_values(draft.text, draft.species, values)}, gesture)


def change_looks(draft: Draft, name: str, values: Values, gesture: Hashable = None) -> None:
    """The keys start at the model, or at the parts."""
    texts, file, top = own_looks(draft)
    texts[file] = with_values(texts[file], draft.reading.looks, values, top)
    draft.edit(name, texts, gesture)


def wear(draft: Draft, key: str, reference: str) -> None:
    """Take a bundled "model" or "parts" by name, or a file."""
    other = "parts" if key == "model" else "model"
    change(draft, "Choose looks", {(other,): None, (key,): reference})


def with_values(text: str, shown: Any, values: Values, top: Keys = ()) -> str:
    """`shown` is what stands at `top` of the text, with its defaults and what it inherits."""
    for keys, value in values.items():
        lists = (keys[:at] for at, key in enumerate(keys) if isinstance(key, int))
        for whole in lists:  # a list is given whole or not at all
            if given(data_of(text), top + whole) is None:
                text = _with_value(text, top + whole, value_at(shown, whole))
        before, text = text, _with_value(text, top + keys, value)
        owner = top + keys[: 2 if keys[0] in NAMED else 1]
        vanished = given(data_of(before), owner) is not None and given(data_of(text), owner) is None
        if vanished and len(top + keys) > len(owner) and keys[0] in (*NAMED, "life"):
            text = _with_value(text, owner, {})
    return text


def own_looks(draft: Draft) -> tuple[dict[Path, str], Path, Keys]:
    """The texts, the file of the looks, and their keys in it. Bundled or inherited looks are copied first."""
    reading, path = draft.reading, draft.path
    texts, key = dict(reading.texts), "parts" if isinstance(reading.looks, Parts) else "model"
    if reading.looks_file:
        return texts, reading.looks_file, ()
    source, own = getattr(draft.species, key), given(data_of(draft.text), (key,))
    if isinstance(own, dict):
        return texts, path, (key,)
    if isinstance(source, str) and not is_mesh_file(source):
        original = dict(files_named(draft.text, path)).get((key,)) or Path(source)
        file = free_file(path, key)
        texts[file] = moved_text(toml_text(original), original, file)
        texts[path] = _with_value(draft.text, (key,), file.name)
        return texts, file, ()
    table = msgspec.to_builtins(reading.looks)
    if gltf := gltf_file(draft):
        table["file"] = reference_to(gltf, path)
    texts[path] = _with_value(draft.text, (key,), table)
    return texts, path, (key,)


def gltf_file(draft: Draft) -> Path | None:
    """Where its glTF model is, if it has one."""
    reading = draft.reading
    if isinstance(reading.looks, Parts) or reading.looks.file is None:
        return None
    writer = next(layer.path for layer in reading.written.layers if "model" in layer.data)
    text = reading.texts.get(writer) or toml_text(writer)
    named = dict(files_named(text, writer))
    file = named.get(("model", "file")) or named.get(("model",)) or Path(str(draft.species.model))
    return file if is_mesh_file(file.name) else locate(file.parent, reading.looks.file)


def _with_value(text: str, keys: Keys, value: Any) -> str:
    return toml_edits.with_value(text, keys, msgspec.to_builtins(value), HEADERS)
