import json
import re
from pathlib import Path

import pytest

from brodilka import BadInput, World, load_level
from brodilka.content.level.files import bundled_levels, decode_level, encode_level
from brodilka.core.files import write_atomically

SAMPLE = Path(__file__).parents[1] / "samples" / "minimal-level-v1.json"
TEXT = SAMPLE.read_text("utf-8")


def written(tmp_path, data):
    path = tmp_path / "уровень 1.2.json"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return path


def test_the_version_1_sample_plays():
    world = World(load_level(SAMPLE), seed=1)
    assert world.creatures.species.tolist() == ["bug"] * 20
    assert set(world.creatures.traits["cowardice"]) == {1}


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n"),
        TEXT.upper(),
        TEXT.title(),
        TEXT.replace("20,", "20.0,"),
    ],
)
def test_a_file_as_people_save_it_is_the_same_level(tmp_path, data):
    assert load_level(written(tmp_path, data)).objects == load_level(SAMPLE).objects


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"box"', '"bocks"', "objects[0].type: unknown type"),
        ('"radius"', '"radus"', 'objects[1].radus: unknown field; did you mean "radius"?'),
        ("[40, 1, 40]", "[40, -1, 40]", "objects[0].size[1]: expected a number > 0"),
        ("[40, 1, 40]", "[40, 1]", "objects[0].size: expected array of length 3"),
        ('"cowardice": 1', '"cowardice": NaN', "objects[1].traits.cowardice: expected a number"),
        ('"count": 20', '"count": 1000000000', "objects[1].count: expected a whole number <= 200000"),
        ('"count": 20', '"count": 20, "count": 2', '"count" is given twice'),
        ('"bug"', '"bugg"', 'objects[1].species: unknown species "bugg"; did you mean "bug"?'),
        ("[0, 0, 5]", "[0, 0, 500]", "objects[1].position: this bug spawn is over the void"),
        ('"version": 1', '"version": 3, "weather": 1', "version 3, from a newer Brodilka"),
        ("}}", "}", "is not valid JSON"),
        ("[40, 1, 40]", "[40, 1, 40,\n]", "a trailing comma"),
        ("}}", "},}", "a trailing comma"),
        ('"version": 1,', '"version": 1, // mine\n', "line 1 column 16: JSON has no comments"),
        ('"count": 20', '"count": 20 /* few */', "JSON has no comments"),
        ('"count": 20,', '"count": 20', "a comma is missing"),
        ('"count": 20', '"count":\xa020', "a no-break or other special space"),
        ('"box"', "“box”", "straight double quotes"),
        ('"box"', r'"art\cave"', "a single backslash"),
    ],
)
def test_a_bad_level_gets_one_message_with_the_file_the_object_and_the_field(tmp_path, old, new, message):
    with pytest.raises(BadInput, match=rf"уровень 1\.2\.json: .*{re.escape(message)}"):
        World(load_level(written(tmp_path, TEXT.replace(old, new))))


@pytest.mark.parametrize("name", bundled_levels())
def test_a_bundled_level_is_written_one_object_a_line_and_reads_back(name):
    level = load_level(name.upper())
    data = encode_level(level)
    assert decode_level(data, level.path) == level
    assert sum(line.startswith(b'  {"type"') for line in data.splitlines()) == len(
        json.loads(data)["objects"]
    )


def test_an_unknown_level_name_gets_a_suggestion():
    with pytest.raises(BadInput, match='did you mean "valley"'):
        load_level("vally")


def test_a_write_that_fails_halfway_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = written(tmp_path, TEXT)
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(BadInput, match="was not saved: No space left"):
        write_atomically(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_text("utf-8")) == ([path], TEXT)
