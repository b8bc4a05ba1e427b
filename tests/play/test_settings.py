import json
import random
from pathlib import Path

import pytest
from msgspec.structs import asdict

from brodilka.play.settings import (
    SETTINGS_VERSION,
    Settings,
    SettingsStore,
    load_settings,
    read_settings,
    write_settings,
)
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


def test_version_1_settings_follow_the_display_and_are_saved_as_the_newest_version(path):
    path.write_bytes(SAMPLE.read_bytes())
    store = SettingsStore(pytest.fail, lambda before: None)
    assert store.current.interface_scale is None
    store.change(interface_scale=1.5)
    assert json.loads(path.read_text())["version"] == SETTINGS_VERSION
    assert read_settings(path) == read_settings(SAMPLE.with_name("settings-v2.json"))


def test_newer_settings_are_called_newer_and_never_touched(path):
    newer = '{"version": 99, "rumble": true}'
    path.write_text(newer)
    reports = []
    store = SettingsStore(reports.append, lambda before: None)
    store.change(volume=0.5)
    assert store.current.volume == 0.5
    assert len(reports) == 1 and "newer" in reports[0] and "damaged" not in reports[0]
    assert [file.read_text() for file in path.parent.iterdir()] == [newer]


def test_the_game_and_the_editor_keep_each_others_changes(path):
    game, editor = (SettingsStore(pytest.fail, lambda before: None) for _ in range(2))
    game.change(volume=0.5)
    editor.change(interface_scale=2.0)
    assert read_settings(path) == Settings(volume=0.5, interface_scale=2.0)


def test_version_3_settings_keep_the_verbs_the_buttons_and_the_music():
    settings = read_settings(SAMPLE.with_name("settings-v3.json"))
    assert (settings.keys.call, settings.music_volume) == ("v", 0.25)
    assert (settings.buttons.call, settings.buttons.switch) == ("pad_face_y", "pad_lshoulder")


def test_newer_actions_never_take_a_key_that_an_older_file_has_given_away(path):
    old = ["forward", "back", "left", "right", "run", "jump", "swing", "sheathe", "switch", "drop"]
    wanted = [*"gcfbrzxtvhy", "control", "mouse3"]
    dice = random.Random(1)
    for _ in range(200):
        keys = dict(zip(old[: dice.choice([9, 10])], dice.sample(wanted, 10), strict=False))
        path.write_text(json.dumps({"version": 2, "keys": keys}))
        bound = asdict(read_settings(path).keys)
        assert keys.items() <= bound.items() and len(set(bound.values())) == len(bound)
