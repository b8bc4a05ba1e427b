"""Packs species, parts and model files, as they were typed but for the files that they name."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from brodilka.content.models.files import is_mesh_file
from brodilka.content.packing.contents import Contents, identity, seen_from
from brodilka.content.packing.meshes import PATH_LIKE, add_mesh
from brodilka.content.schema import read_toml, toml_text
from brodilka.core.files import locate

STRING_OR_COMMENT = re.compile(
    r'"""(?:\\[\s\S]|[^\\])*?"{3,5}' r"|'''[\s\S]*?'{3,5}" r'|"(?:\\.|[^"\\])*"' r"|'[^']*'|#.*"
)


def add_toml(contents: Contents, path: Path) -> str:
    def make(place: str) -> bytes:
        moved = {}
        for reference in _references(read_toml(path)):
            add = add_mesh if is_mesh_file(reference) else add_toml
            moved[reference] = seen_from(place, add(contents, locate(path.parent, reference)))

        def rewritten(found: re.Match[str]) -> str:
            if (token := found[0]).startswith("#"):
                return "" if PATH_LIKE.search(token) else token
            value = tomllib.loads(f"value = {token}")["value"]
            return json.dumps(moved[value], ensure_ascii=False) if value in moved else token

        return STRING_OR_COMMENT.sub(rewritten, toml_text(path)).encode()

    return contents.add(identity(path), f"{path.stem}.toml", make)


def _references(table: dict[str, Any]) -> list[str]:
    """Bundled species, parts and models go by their names, and stay behind."""
    found = []
    for key, value in ((key.strip().casefold(), value) for key, value in table.items()):
        if key == "model" and isinstance(value, dict):
            found += _references(value)
        elif key in ("base", "parts", "model", "file") and isinstance(value, str):
            found += [value] * (value.casefold().endswith(".toml") or is_mesh_file(value))
    return found
