import pytest

from brodilka.content.level.files import bundled_levels, find_level, levels_folder
from brodilka.core.errors import BadInput


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)

    def write(name):
        path = levels_folder() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("{}")
        return path

    return write


def test_a_level_in_my_levels_is_found_by_its_name_as_people_type_it(own):
    farm, yard = own("farm.json"), own("old/Двои\u0306ной 1.2.JSON")
    own("old/farm.json")
    assert [find_level(name) for name in ("farm", "Farm", "farm.json")] == [farm] * 3
    assert find_level("двойной 1.2") == yard
    with pytest.raises(BadInput, match='did you mean "farm"'):
        find_level("fram")


def test_a_file_here_comes_first_and_then_a_bundled_level(own, tmp_path):
    own("valley.json")
    own("farm.json")
    (tmp_path / "farm.json").write_text("{}")
    assert find_level("valley") == bundled_levels()["valley"]
    assert find_level("farm.json").resolve() == tmp_path / "farm.json"


def test_two_levels_of_one_name_are_both_named(own):
    own("a/farm.json")
    own("b/farm.json")
    with pytest.raises(BadInput, match=r"a.farm\.json.*give its path"):
        find_level("farm")
