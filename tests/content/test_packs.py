"""A pack plays anywhere, tells nothing of its sender, and is opened with care."""

import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from brodilka.content.kit import gather
from brodilka.content.level import packs
from brodilka.content.level.files import levels_folder, load_level
from brodilka.content.packing.levels import write_pack
from brodilka.core.errors import BadInput, NewerFile
from brodilka.core.files import ASSETS
from brodilka.editor.document import Document
from brodilka.sim.world import World
from tests.meshes import CUBE, write_gltf
from tests.rigs import beast

SAMPLE = Path(__file__).parents[1] / "samples" / "farm-v1.brodilka"
FLOOR = {"type": "box", "position": [0, -0.5, 0], "size": [30, 1, 30]}
SECRET = "Иван Petrov"


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr(packs, "cache_root", lambda: tmp_path / "cache")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8-sig")
    return path


def write_level(path, *objects, **fields):
    level = {"version": 2, "player": {"position": [0, 0, -8]}, "objects": [FLOOR, *objects], **fields}
    return write(path, json.dumps(level))


def scattered_game(home):
    """Two levels that go round, with namesakes, and files named in every way from all over a disk."""
    art = home / "my art"
    quad = "v 0 0 0\nv 1 0 0\nv 1 1 \\\n 0\nvt 0 0\nvt 1 0\nvt 1 1\n"
    write(
        art / "sign.obj",
        f"# {home}/sign.blend\nmtllib m\\Sign.MTL\n{quad}usemtl a\nf 1/1 2/2 3/3\nusemtl b\nf 3 2 1\n",
    )
    write(art / "m/sign.mtl", f"newmtl a\nmap_Kd -s 2 3 -clamp on {art}/wood.png\nnewmtl b\nKd 0.1 0.2 0.3\n")
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("source", str(home))
    Image.fromarray(np.arange(48, dtype=np.uint8).reshape(4, 4, 3)).save(art / "wood.png", pnginfo=notes)
    (art / "hut data.bin").write_bytes(CUBE.astype("<f4").tobytes())
    write_gltf(
        art / "hut.gltf",
        attributes={"TEXCOORD_0": np.zeros((36, 2), "<f4")},
        materials=[{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        textures=[{"source": 0}],
        images=[{"uri": str(art / "wood.png"), "name": str(art)}, {"uri": f"{home}/lost.png"}],
        extras={"blend": str(home)},
    )
    write_gltf(art / "rock.glb", buffers=[{"uri": "hut%20data.bin", "byteLength": 432}])
    beast().write(art / "fox.glb")
    write(art / "fox.toml", "file = 'fox.glb'")
    shutil.copy(ASSETS / "parts" / "bug.toml", art / "bits.toml")
    write(home / "zoo/base.toml", f"base = 'bug'\nparts = '{art}/bits.toml' # was {home}\nmass = 7 # light")
    write(home / "zoo/Pet.toml", 'BASE = "base.toml"\nplural = "pets #1"')
    write(home / "other/pet.toml", 'base = "goat"\nmodel = "..\\\\my art\\\\fox.toml"')
    write(home / "other/fox.toml", 'base = "goat"\n[model]\nfile = "../my art/fox.glb"')
    pets = {"type": "spawn", "species": "pet", "position": [0, 0, 5]}
    files = str(art / "sign.obj"), "../my art/hut.gltf", "../my art/rock.glb"
    meshes = [{"type": "mesh", "file": file, "position": [9, 0, 3 * at]} for at, file in enumerate(files)]
    write_level(home / "other/farm.json", pets, species=["pet.toml", "fox.toml"], next="../game/farm.json")
    return write_level(
        home / "game/farm.json", pets, *meshes, species=["../zoo/Pet.toml"], next="../other/farm.json"
    )


def both_kits(path):
    first = gather(load_level(path))
    return first, gather(load_level(first.level.path.parent / first.level.next))


def zip_of(path, files, version=1, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        archive.writestr(packs.MANIFEST, json.dumps({"version": version, "level": "a.json"}))
        for name, content in {"a.json": "{}", **files}.items():
            archive.writestr(name, content)
    return path


def test_a_pack_holds_all_that_its_levels_name_and_no_path(tmp_path):
    level = scattered_game(tmp_path / SECRET)
    before, output = both_kits(level), tmp_path / "game.brodilka"
    assert write_pack(load_level(level), output) == ["farm.json", "farm 2.json"]
    shutil.rmtree(tmp_path / SECRET)
    after = both_kits(output)
    assert after[1].level.next == "farm.json"
    assert [kit.species for kit in after] == [kit.species for kit in before]
    old, new = ([mesh for meshes in kits[0].meshes.values() for mesh in meshes] for kits in (before, after))
    assert sum(mesh.texture is not None for mesh in old) == 2
    for first, second in zip(old, new, strict=True):
        for column in "triangles", "colors", "uvs", "texture", "sampler":
            assert np.array_equal(getattr(first, column), getattr(second, column))
    with zipfile.ZipFile(output) as archive:
        everything = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    assert b"Petrov" not in everything and b"my art" not in everything and b"# light" in everything


def test_the_stored_sample_plays_and_its_save_goes_on_to_the_next_level(tmp_path):
    world = World(SAMPLE, seed=1)
    world.step()
    world.save(tmp_path / "walk.save")
    resumed = World.load(tmp_path / "walk.save")
    assert resumed.digest() == world.digest() and resumed.kit.species["pet"].mass == 7
    assert resumed.next_level().kit.species["pet"].model.rig


def test_a_damaged_unpacked_file_is_mended_at_the_next_opening():
    level = load_level(SAMPLE)
    level.path.write_text("{}")
    assert load_level(SAMPLE) == level


def test_the_editor_unpacks_beside_earlier_work_and_never_over_it():
    first = Document.open(SAMPLE).path
    assert first.parent.parent == levels_folder() and Document.open(SAMPLE).path == first
    first.write_text("my work")
    second = Document.open(SAMPLE)
    assert second.path != first and first.read_text() == "my work" and not second.needs_a_name
    assert len(gather(second.level).meshes) == 3


@pytest.mark.parametrize(
    "name",
    ["../out.json", "/out.json", "..\\out.json", "c:out.json", "a/../b.json", "nul.json", "run.py", "A.json"],
)
def test_a_pack_with_a_file_out_of_place_is_refused_whole(tmp_path, name):
    path = zip_of(tmp_path / "odd.brodilka", {name: "{}"})
    for opening in load_level, Document.open:
        with pytest.raises(BadInput, match=r"odd\.brodilka: is refused"):
            opening(path)
    assert list(tmp_path.iterdir()) == [path]


def test_packs_that_are_too_large_newer_or_damaged_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(packs, "MAX_PACK_MEGABYTES", 1)
    path = tmp_path / "odd.brodilka"
    with pytest.raises(BadInput, match="at most 1 MB"):
        load_level(zip_of(path, {"b.bin": bytes(2**21)}))
    path.write_bytes(path.read_bytes().replace((2**21).to_bytes(4, "little"), (9).to_bytes(4, "little")))
    with pytest.raises(BadInput, match="damaged"):
        load_level(path)
    with pytest.raises(BadInput, match="at most 4,000 files"):
        load_level(zip_of(path, {f"{number}.bin": "" for number in range(4001)}))
    with pytest.raises(BadInput, match="unknown way"):
        load_level(zip_of(path, {}, method=zipfile.ZIP_BZIP2))
    with pytest.raises(NewerFile):
        load_level(zip_of(path, {"new.kind": ""}, version=2))
    path.write_bytes(SAMPLE.read_bytes()[:-30])
    with pytest.raises(BadInput, match="damaged"):
        load_level(path)
    assert list(tmp_path.iterdir()) == [path]


def test_a_level_with_a_missing_file_is_not_packed(tmp_path):
    level = load_level(write_level(tmp_path / "a.json", next="gone.json"))
    with pytest.raises(BadInput, match=r"a\.json: next: .*gone\.json"):
        write_pack(level, tmp_path / "a.brodilka")
    assert not (tmp_path / "a.brodilka").exists()
