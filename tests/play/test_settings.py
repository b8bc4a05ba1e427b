from pathlib import Path

import pytest

from brodilka.play.settings import Settings, load_settings, read_settings, write_settings
from brodilka.play.user_files import save_path, settings_path

SAMPLE = Path(__file__).parents[1] / "samples" / "settings.json"


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    settings_path().parent.mkdir()
    return settings_path()


def test_the_sample_loads_also_as_notepad_saves_it(path):
    path.write_text(SAMPLE.read_text().upper().replace("TRUE", "true").replace("FALSE", "false"), "utf-8-sig")
    settings = load_settings(pytest.fail)
    assert settings == read_settings(SAMPLE)
    assert (settings.keys.jump, settings.quality, settings.invert_mouse) == ("mouse3", "medium", True)
    write_settings(settings, path)
    assert read_settings(path) == settings


def test_each_damaged_file_is_reported_and_kept(path):
    damages = {
        '{"volume": ': "not valid JSON",
        '{"volume": 7}': "volume",
        '{"volume": NaN}': "volume",
        '{"version": 2, "rumble": true}': "newer",
        '{"keys": {"jump": "w"}}': "keys",
        '{"keys": {"jump": "escape"}}': "keys",
    }
    for content, cause in damages.items():
        path.write_text(content)
        reports = []
        assert load_settings(reports.append) == Settings()
        assert str(path) in reports[0]
        assert cause in reports[0]
        write_settings(Settings(), path)
    assert {file.read_text() for file in path.parent.glob("*.damaged")} == set(damages)


def test_levels_of_one_name_in_two_folders_keep_their_own_saves(tmp_path):
    assert save_path(tmp_path / "a" / "valley.json") != save_path(tmp_path / "b" / "valley.json")
    assert save_path(tmp_path / "a" / ".." / "valley.json") == save_path(tmp_path / "valley.json")
