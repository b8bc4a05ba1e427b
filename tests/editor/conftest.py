import pytest

from brodilka.content.level.objects import Box, Level, Prop, Spawn, Start, Terrain
from brodilka.editor.document import Document
from brodilka.editor.workbench import Workbench


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    for kind in ("config", "data", "state"):
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(tmp_path / kind))


@pytest.fixture
def yard(tmp_path):
    """Flat ground, a crate, a tree and some bugs."""
    objects = (
        Terrain(position=(0, 0, 0), size=(40, 40)),
        Box(name="crate", position=(4, 1, 0), size=(2, 2, 2)),
        Prop(position=(-6, 0, 4), kind="tree"),
        Spawn(position=(0, 0, 6), species="bug", count=5, radius=2),
    )
    return Level(player=Start(position=(0, 0, -8)), objects=objects, path=tmp_path / "yard.json")


@pytest.fixture
def bench(yard):
    return Workbench(Document(yard))
