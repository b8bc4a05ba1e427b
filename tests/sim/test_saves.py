import json
import os
import zlib
from pathlib import Path

import msgspec
import numpy as np
import pytest

from brodilka import BadInput, World
from brodilka.content.level import geometry, terrain
from brodilka.content.level.objects import Food, LevelFile, Prop, Terrain
from brodilka.content.species.format import Species
from brodilka.content.species.traits import DEFAULT_TRAITS
from brodilka.core.errors import NewerFile
from brodilka.lab.testing import run
from brodilka.sim.storage import envelope, saves
from tests.sim.brawl import SAMPLES, brawl, busy_world
from tests.species import arena, spawn, variant


def test_a_seed_repeats_and_worlds_do_not_disturb_each_other():
    first, second, other = busy_world(), busy_world(), busy_world(seed=2)
    run(first, 6, brawl)
    for _ in range(first.tick):
        other.step(brawl(other))
        second.step(brawl(second))
    assert first.digest() == second.digest() != other.digest()


@pytest.mark.parametrize("seconds", [0, 2.9, 7.3])
def test_a_save_resumes_exactly(tmp_path, seconds):
    world = busy_world()
    run(world, seconds, brawl)
    world.move_to(range(10), (-20, 0, 20))
    world.damage(12, 500)
    world.save(tmp_path / "Мои игры" / "walk 1.save")
    resumed = World.load(tmp_path / "Мои игры" / "walk 1.save")
    for _ in range(10):
        assert resumed.digest() == world.digest()
        assert run(resumed, 1, brawl) == run(world, 1, brawl)


def test_a_save_needs_no_other_file_and_names_no_folder(tmp_path):
    files = variant(tmp_path, "sprite", "sheep", "traits.health = 7")
    arena(spawn((0, 0, 5), "sprite"), species=files).save(tmp_path / "one.save")
    files[0].unlink()
    assert World.load(tmp_path / "one.save").creatures.health[0] == 7
    body = zlib.decompress(msgspec.msgpack.decode((tmp_path / "one.save").read_bytes())["body"])
    assert os.fsencode(Path.cwd()) not in body
    assert os.fsencode(tmp_path) not in body


def test_the_version_1_sample_opens_whole_and_plays_on():
    world = World.load(SAMPLES / "world-v1.save")
    assert (world.tick, len(world.creatures), world.player.has_flamethrower) == (210, 48, True)
    assert len(world.game_master.kills) == np.count_nonzero(~world.creatures.alive) > 0
    before = world.creatures.position.copy()
    run(world, 2)
    assert not np.array_equal(before, world.creatures.position)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:-200] + bytes(200), "damaged"),
        (lambda data: b"{}", "not a Brodilka save"),
        (lambda data: data.replace(b"version\x03", b"version\x09"), "version 9, from a newer Brodilka"),
    ],
)
def test_a_bad_save_is_refused_by_name(tmp_path, spoil, message):
    path = tmp_path / "bad.save"
    arena(spawn((0, 0, 5))).save(path)
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(BadInput, match=rf"bad\.save.*{message}"):
        World.load(path)


@pytest.mark.parametrize("column", ["target", "next_state", "patch", "species", "contact_count", "mate"])
def test_a_save_with_an_index_out_of_range_is_refused(tmp_path, column):
    path = tmp_path / "edited.save"
    arena(spawn((0, 0, 5))).save(path)
    stored = envelope.read(path, "save", saves.StoredWorld)
    stored.tables["creatures"][column] = saves.StoredArray("<i4", [1], np.int32(10**6).tobytes())
    envelope.write(path, "save", stored)
    with pytest.raises(BadInput, match=f"{column} is out of range"):
        World.load(path)


def test_a_version_1_save_keeps_its_activities_pins_kills_and_missiles():
    world = World.load(SAMPLES / "hills-v1.save")
    creatures, (missile,) = world.creatures, world.missiles.flying
    assert creatures.id.tolist() == list(range(7))
    assert (creatures.activity[4], creatures.activity[6], creatures.state[6][:7]) == (
        "travel",
        "attack",
        "missile",
    )
    assert creatures.tables["pins"]["cowardice"].tolist() == [True] * 6 + [False]
    assert [kill.id for kill in world.game_master.kills] == [2]
    assert creatures.species_names[missile.species] == "revenant"
    assert any(event.kind == "arrived" and event.row == 4 for event in run(world, 20))
    assert world.spawn("goat", (5, 1, -5)).tolist() != [] and creatures.id.max() == 7


def test_a_field_that_a_save_lacks_starts_at_its_default(tmp_path):
    path, world = tmp_path / "older.save", busy_world()
    run(world, 3, brawl)
    world.save(path)
    stored = envelope.read(path, "save", saves.StoredWorld)
    del stored.tables["creatures"]["mate"], stored.tables["traits"]["memory"], stored.tables["pins"]
    stored.tables["creatures"]["since dropped"] = stored.tables["creatures"]["x"]
    envelope.write(path, "save", stored)
    loaded = World.load(path).creatures
    assert set(loaded.column("mate")) == {-1} and set(loaded.traits["memory"]) == {DEFAULT_TRAITS.memory}
    assert np.array_equal(loaded.position, world.creatures.position)


def test_a_newer_save_is_called_newer_whatever_it_holds(tmp_path):
    (path := tmp_path / "next.save").write_bytes(
        msgspec.msgpack.encode({"brodilka": "save", "version": 99, "body": [1]})
    )
    with pytest.raises(NewerFile, match="newer"):
        World.load(path)


def test_a_save_spells_out_its_defaults(tmp_path):
    arena(spawn((0, 0, 5)), Food(position=(0, 0, 0))).save(tmp_path / "one.save")
    body = msgspec.msgpack.decode(
        zlib.decompress(msgspec.msgpack.decode((tmp_path / "one.save").read_bytes())["body"])
    )
    assert json.loads(body["level"])["objects"][-1]["regrow"] == Food(position=(0, 0, 0)).regrow
    grazer = body["species"]["grazer"]
    assert set(grazer) == set(Species.__struct_fields__) and None not in grazer["traits"].values()


def test_a_save_keeps_its_props_and_hills_when_they_are_made_differently(tmp_path, monkeypatch):
    hills = Terrain(position=(0, 0, 0), size=(30, 30), hills=1, seed=3)
    world = arena(hills, Prop(position=(3, 0, 3), kind="arch"), player=(0, 2, 0), floor=0)
    world.save(tmp_path / "hills.save")
    monkeypatch.setattr(terrain, "GENERATED_SPACING", 5)
    monkeypatch.setattr(geometry, "prop_meshes", lambda *_: ())
    geometry._terrain_mesh.cache_clear()
    assert np.array_equal(
        World.load(tmp_path / "hills.save").ground.rays.triangles, world.ground.rays.triangles
    )


def test_no_default_of_version_1_has_changed():
    """Its files leave defaults out, so changing one needs a new version and a migration."""
    found = {"default traits": msgspec.to_builtins(DEFAULT_TRAITS)}

    def walk(kind):
        if isinstance(kind, msgspec.inspect.StructType) and kind.cls.__name__ not in found:
            given = [field for field in kind.fields if field.default is not msgspec.inspect.NODEFAULT]
            found[kind.cls.__name__] = {
                field.encode_name: msgspec.to_builtins(field.default) for field in given
            }
            for field in kind.fields:
                walk(field.type)
        for inner in (
            *getattr(kind, "types", ()),
            *(getattr(kind, it, None) for it in ("type", "item_type", "value_type")),
        ):
            if inner:
                walk(inner)

    walk(msgspec.inspect.type_info(tuple[LevelFile, ...] | Species))
    today = json.loads(json.dumps(found))
    for name, defaults in json.loads((SAMPLES / "defaults-v1.json").read_text()).items():
        assert {field: today[name][field] for field in defaults} == defaults
