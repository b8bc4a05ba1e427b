"""The real program, driven by real key and mouse events."""

import json
import os
import signal
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from brodilka import World
from brodilka.sim.recording import Recorder
from tests.windows import ROOT, Desktop, wait_until

FLOOR = {"type": "box", "position": [0, -0.5, 0], "size": [80, 1, 80], "color": "#60a040"}
FAR_BEACON = {"type": "beacon", "position": [30, 0, 30]}
TAME = {"cowardice": 0, "aggression": 0, "predator": 0, "walk_speed": 0, "run_speed": 0}


def write_level(path, *objects, **fields):
    path.parent.mkdir(parents=True, exist_ok=True)
    level = {"version": 1, "player": {"position": [0, 0, 0]}, "objects": [FLOOR, *objects], **fields}
    path.write_text(json.dumps(level))
    return path


def start(desktop, *arguments, is_looked_at=False, **options):
    game = desktop.start("play", *arguments, **options)
    if not is_looked_at:
        game.draw_small()
    game.run("app = find('App')")
    return game


def walk(desktop, *objects, is_looked_at=False, **fields):
    """Past the title screen, into a small level."""
    game = start(
        desktop, write_level(desktop.home / "field.json", *objects, **fields), is_looked_at=is_looked_at
    )
    game.press("Return")
    game.run("world = app.session.world; player = world.player; hud = app.session.hud")
    return game


def pass_time(game, seconds):
    """Play so much at once, with whatever keys are held."""
    game.run(f"for _ in range({round(seconds * 10)}): app.frame(0.1)")


def labels(game):
    return game.ask("[item.label for item in app.menu.top.page.items]")


def choose(game, label):
    listed = labels(game)
    steps = (listed.index(label) - game.ask("app.menu.top.selected")) % len(listed)
    game.xdotool("key", *["Down"] * steps, "Return")


def row_pixel(game, label, x=0):
    """In a 1280×720 window, where a point is a pixel."""
    return 640 + x, 360 - game.ask("app.menu.layout.top") + 44 * (labels(game).index(label) + 0.5)


def pointer_is_caught(game):
    return game.ask("base.win.get_properties().cursor_hidden and base.win.get_properties().mouse_mode != 0")


@pytest.fixture
def desktop(tmp_path):
    with Desktop(tmp_path) as desktop:
        yield desktop


def test_a_walk_from_the_title_screen_to_the_ending_prints_nothing(desktop):
    bugs = {"type": "spawn", "species": "bug", "position": [0, 0, 1.3], "traits": TAME | {"health": 1}}
    kin = bugs | {"position": [8, 0, 6], "count": 5, "radius": 2}
    hint = {"type": "hint", "position": [0, 0, 0], "text": "Прыжок: {jump} <red>{x}"}
    game = walk(desktop, bugs, kin, hint, {"type": "beacon", "position": [0, 0, -7]})
    assert game.wait_for("hud.hints.current") == hint["text"]
    assert game.ask("[opinion.attitude.words for opinion in hud.opinions.nearby]") == ["don’t know you yet"]

    game.run("pauses = []; app.session._ticker.hold = pauses.append")
    game.click()
    game.wait_for("not world.creatures.alive[0]")
    assert len(game.ask("pauses")) == 1
    assert game.wait_for("hud.news.current").startswith("The bugs ")
    assert game.ask("hud.opinions.nearby[0].standing") < 0

    game.press("q")
    game.wait_for("player.weapon == 'none'")
    with game.holding("s"):
        pass_time(game, 1)
        game.wait_for("player.position[2] < -5")
    pass_time(game, 6)
    title = game.wait_for("app.menu.top and app.menu.top.page.title")
    assert [title, game.ask("app.menu.top.page.paragraphs")] == game.ask("world.game_master.verdict()")
    assert not pointer_is_caught(game)
    game.wait_for("app.menu._deaf_for <= 0")
    choose(game, "Walk it another way")
    assert game.ask("app.session.world.creatures.alive.all()")
    assert game.output == ""


@pytest.mark.parametrize("layout", ["ru", "fr"])
def test_walking_works_on_other_layouts(tmp_path, layout):
    with Desktop(tmp_path, layout=layout) as desktop:
        game = walk(desktop)
        with game.holding("w", "a"):
            game.wait_for("player.position[2] > 0.5 and player.position[0] < -0.5")


def test_mouse_and_arrows_look_and_the_pointer_is_freed_on_pause_and_on_losing_focus(desktop):
    game = walk(desktop)
    assert pointer_is_caught(game)
    game.point(640, 360)
    game.run("looking = app.session.controls; looking.heading = looking.pitch = 0")
    for _ in range(5):  # farther than the window is wide
        game.nudge(300, -20)
    game.frames(10)
    assert game.ask("looking.heading, looking.pitch") == pytest.approx([180, 12])
    game.wait_for("abs(player.heading % 360 - 180) < 0.01")
    with game.holding("Left"):
        game.wait_for("looking.heading < 170")

    game.press("Escape")
    paused = game.ask("world.tick, looking.heading")
    assert not pointer_is_caught(game)
    game.nudge(200, 0)
    game.click(*row_pixel(game, "Settings"))
    game.press("Escape")
    assert game.ask("world.tick, looking.heading") == paused
    game.click(*row_pixel(game, "Resume"))
    assert pointer_is_caught(game)
    assert game.ask("player.swing_progress, looking.heading") == [0, paused[1]]

    with game.holding("w"):
        root = desktop.tool("xdotool", "search", "--maxdepth", 0, "--name", "")
        game.xdotool("windowfocus", root)
        assert game.wait_for("app.menu.top and app.menu.top.page.title") == "Paused"
        assert not pointer_is_caught(game)
        assert game.ask("app.inputs.held") == []


def test_settings_and_keys_outlast_a_restart(desktop):
    game = walk(desktop)
    assert game.ask("app.settings.quality") == "auto"
    game.press("Escape")
    choose(game, "Settings")
    assert "Auto (low)" in game.ask("[item.value for item in app.menu.top.page.items]")
    game.press("Right", "Down", "Return", "Down", "Right")
    game.drag(row_pixel(game, "Volume", 150), row_pixel(game, "Volume", -200))
    choose(game, "Quality")
    choose(game, "Quality")
    choose(game, "Keys")
    choose(game, "Jump")
    game.press("j", "Escape", "Escape")
    choose(game, "Save and quit")
    assert game.wait_for_exit() == 0

    game = walk(desktop)
    names = "mouse_speed", "invert_mouse", "field_of_view", "volume", "quality"
    assert [game.ask(f"app.settings.{name}") for name in names] == [1.1, True, 95, 0, "medium"]
    assert game.ask("base.camLens.get_hfov()") == pytest.approx(95, abs=0.1)
    with game.holding("j"):
        game.wait_for("player.position[1] > 0.2")


def test_a_walk_in_ones_own_level_is_saved_continued_and_never_lost_unasked(tmp_path):
    home = tmp_path / "Мои игры"
    home.mkdir()
    with Desktop(home) as desktop:
        own = home / "data/brodilka/levels/уровень 1.2.json"
        write_level(own, {"type": "beacon", "position": [0, 0, 2]}, FAR_BEACON)
        write_level(own.with_name("other.JSON"), {"type": "blox"}, name="<b>Сад")
        game = start(desktop, write_level(home / "field.json"), "--difficulty", "hard", env={"LC_ALL": "C"})
        choose(game, "Levels")
        choose(game, "<b>Сад")
        assert "other.JSON: objects[1].type" in game.ask("app.notices.words")
        choose(game, "Уровень 1.2")
        pass_time(game, 3)
        (save,) = wait_until(lambda: list(home.glob("data/brodilka/saves/*.save")))
        assert len(World.load(save).quest.lit) == 1
        with game.holding("d"):
            game.wait_for("app.session.world.player.position[0] > 1")
        game.press("Escape")
        digest = game.ask("app.session.world.digest()")
        game.run("app.session.recorder.seek(5)")  # as the inspector's timeline does
        choose(game, "Save and go to the title")
        assert World.load(save).digest() == digest

        choose(game, "Levels")
        choose(game, "Уровень 1.2")
        assert labels(game) == ["Continue", "Start again", "Back"]
        game.press("Escape", "Escape")
        choose(game, "Continue")
        assert game.ask("app.session.world.player.position[0] > 1")
        assert game.ask("app.session.world.difficulty") == "hard"

        game.press("Escape")
        choose(game, "Save and go to the title")
        damaged = save.read_bytes()[:100]
        save.write_bytes(damaged)
        choose(game, "Continue")
        assert save.name in game.ask("app.notices.words")
        assert "Continue" not in labels(game)
        assert [file.read_bytes() for file in save.parent.iterdir()] == [damaged]


def test_a_save_that_fails_keeps_the_game_open_and_says_so(desktop):
    game = walk(desktop)
    (desktop.home / "data/brodilka").mkdir(parents=True, exist_ok=True)
    (desktop.home / "data/brodilka/saves").write_text("a file in the way")
    game.wait_for("world.tick")
    game.press("Escape")
    choose(game, "Save and quit")
    assert "was not saved" in game.ask("app.notices.words")
    choose(game, "Leave without saving")
    assert game.wait_for_exit() == 0


def test_full_screen_scales_the_hud_and_closing_the_window_saves(tmp_path):
    with Desktop(tmp_path, size=(1600, 1000), window_manager=True) as desktop:
        game = walk(desktop, FAR_BEACON, is_looked_at=True)
        game.press("F11")
        game.wait_for("tuple(base.win.size) == (1600, 1000)")
        corner = np.array(game.screenshot().crop((0, 900, 330, 1000)), int)
        hearts = np.abs(corner - (255, 115, 102)).sum(axis=2) < 12
        assert np.flatnonzero(hearts.any(axis=0)).max() == pytest.approx(182 * 1000 / 720, abs=4)
        game.press("alt+Return")
        game.wait_for("tuple(base.win.size) == (1280, 720)")
        game.press("alt+F4")
        assert game.wait_for_exit() == 0
        assert game.output == ""
        assert World.load(next(tmp_path.glob("data/brodilka/saves/*.save"))).tick > 0


def test_a_gamepad_works_the_menus_and_the_player_and_rebinds_its_own_buttons(desktop):
    game = start(desktop, write_level(desktop.home / "field.json"))
    game.run("from tests.gamepads import PretendPad; pad = PretendPad()")
    game.run("app.inputs.gamepad.devices = lambda: [pad]")

    def tap(*buttons):
        for button in buttons:
            game.run(f"pad.tap({button!r})")

    tap("dpad_down", "dpad_down", "dpad_right", "dpad_up", "dpad_up", "face_a")
    game.wait_for("app.session is not None")
    assert game.ask("app.session.world.difficulty") == "hard"
    game.run("player = app.session.world.player; pad.axes = {'left_y': 1, 'right_x': 0.5}")
    game.wait_for("player.position[2] > 0.5 and player.heading > 5")
    game.run("pad.axes = {}")  # or the stick would scroll the menus
    tap("face_b")
    game.wait_for("player.weapon == 'none'")
    tap("start")
    assert game.ask("app.menu.top.page.title") == "Paused"
    tap("face_b")
    assert game.ask("app.menu.top") is None

    tap("start", "dpad_down", "dpad_down", "face_a", "dpad_up", "face_a", "dpad_down")
    assert game.ask("app.menu.top.page.title, app.menu.top.page.items[1].label") == ["Gamepad", "Jump"]
    tap("face_a", "start", "face_a")
    game.press("j")
    assert "gamepad’s buttons" in game.ask("app.notices.words")
    assert game.ask("app.settings.buttons.jump") == "pad_face_a", "Start gives up, and a key is refused"
    tap("face_a", "face_b")
    assert game.ask("app.menu.top.page.items[1].value") == "B"
    stored = json.loads((desktop.home / "config/brodilka/settings.json").read_text())["buttons"]
    assert (stored["jump"], stored["sheathe"]) == ("pad_face_b", "pad_face_a")
    tap("face_b")
    assert ["Jump", "B", None] in game.ask("app.menu.top.page.legend")
    tap("face_b", "face_b", "face_b")
    game.wait_for("player.position[1] > 0.2")


def test_a_saved_species_reloads_and_a_broken_one_leaves_the_old_running(desktop):
    species = desktop.home / "grub.toml"
    species.write_text('base = "goat"\nmass = 10\n')
    spawn = {"type": "spawn", "species": "grub", "position": [0, 0, 6]}
    game = walk(desktop, spawn, species=["grub.toml"], is_looked_at=True)
    species.write_text('base = "goat"\nmas = 20\n')
    game.wait_for("'grub.toml: mas: unknown field' in app.notices.words")
    game.wait_for(f"world.tick > {game.ask('world.tick')}")
    assert game.ask("world.kit.species['grub'].mass") == 10
    game.press("F4")
    sign = np.abs(np.array(game.screenshot().convert("RGB"), int)[:, 640:] - (255, 115, 102)).sum(axis=2) < 12
    assert 500 < np.flatnonzero(sign.any(axis=1)).max() < 590, "the error stands clear of the timeline"
    species.write_text('base = "goat"\nmass = 30\n')
    game.wait_for("world.kit.species['grub'].mass == 30")
    assert game.ask("app.notices.words") == "Reloaded grub.toml"


def test_a_species_saved_while_rewound_waits_for_the_present(desktop):
    species = desktop.home / "grub.toml"
    species.write_text('base = "goat"\nmass = 10\n')
    game = walk(desktop, {"type": "spawn", "species": "grub", "position": [0, 0, 6]}, species=["grub.toml"])
    game.wait_for("world.tick > 10")
    game.press("Escape")
    game.wait_for("app.menu.top is not None")
    game.run("app.session.recorder.seek(5)")
    species.write_text('base = "goat"\nmass = 300\n')
    game.run("for _ in range(10): app.session.rest(1)")
    assert game.ask("world.kit.species['grub'].mass") == 10
    game.run("app.session.recorder.seek(app.session.recorder.last_tick)")
    game.wait_for("world.kit.species['grub'].mass == 300")
    assert game.ask("app.session.recorder.first_difference") is None


def test_a_recording_is_saved_on_a_key_and_kept_after_a_crash(desktop):
    game = walk(desktop)
    recordings = desktop.home / "data/brodilka/recordings"
    game.press("space", "w", "Left", "F9")
    (saved,) = recordings.glob("field-*.replay")
    assert str(saved) in game.ask("app.notices.words")
    replay = Recorder.load(saved)
    replay.seek(replay.last_tick)
    assert replay.first_difference is None
    assert replay.world.player.position[2] > 0
    game.run("app.session.stage.tick = lambda events: 1 / 0")
    assert game.wait_for_exit() == 1
    assert str(next(recordings.glob("crash-*.replay"))) in game.output
    assert "ZeroDivisionError" in game.output
    assert World.load(next(desktop.home.glob("data/brodilka/saves/*.save"))).player.position[2] > 0


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGKILL])
def test_a_logout_or_a_kill_keeps_the_walk(desktop, ending):
    game = walk(desktop)
    with game.holding("w"):
        game.wait_for("player.position[2] > 0.5")
    if ending == signal.SIGKILL:
        game.run("app.autosave._due_at -= 30")
        wait_until(lambda: list(desktop.home.glob("data/brodilka/saves/*.save")))
    game.process.send_signal(ending)
    game.wait_for_exit()
    assert World.load(next(desktop.home.glob("data/brodilka/saves/*.save"))).player.position[2] > 0.5


def brodilka(*arguments, env):
    command = [sys.executable, ROOT / "main.py", *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


def test_a_screenshot_shows_the_world_legible_text_and_translucent_panels(desktop):
    level, picture = write_level(desktop.home / "field.json", FAR_BEACON), desktop.home / "вид.png"
    done = brodilka("play", level, "--screenshot", picture, env=desktop.env)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    pixels = np.array(Image.open(picture).convert("RGB"), int)
    sky, ground = pixels[100, 640], pixels[600, 500]
    assert (sky.argmax(), ground.argmax()) == (2, 1)
    panel_on_sky, panel_on_ground = pixels[26, 60], pixels[694, 100]
    assert max(*panel_on_sky, *panel_on_ground) < 110
    assert panel_on_sky[2] > panel_on_ground[2] + 15
    letters = pixels[668:684, 196:224].min(axis=2) > 180  # "100", neither missing nor solid blocks
    assert 0.15 < letters.mean() < 0.6
    assert not (desktop.home / "data").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only X has no display at times")
def test_with_no_display_play_says_what_is_missing():
    done = brodilka(env={name: value for name, value in os.environ.items() if name != "DISPLAY"})
    assert done.returncode == 2
    assert "DISPLAY" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_chosen_interface_scale_sizes_the_window_and_the_menus(tmp_path):
    with Desktop(tmp_path, size=(1800, 1000)) as desktop:
        game = start(desktop, write_level(tmp_path / "field.json"))
        choose(game, "Settings")
        choose(game, "Interface scale")
        game.wait_for("tuple(base.win.size) == (960, 540)")
        game.press("Right", "Right")
        game.wait_for("tuple(base.win.size) == (1600, 900) and app.menu.canvas.pixels_per_point == 1.25")


def test_the_pause_menu_returns_to_the_last_beacon_even_from_the_past(desktop):
    game = walk(desktop, {"type": "beacon", "position": [0, 0, 2]}, FAR_BEACON)
    pass_time(game, 3)
    game.wait_for("len(world.quest.lit)")
    with game.holding("s", "shift"):
        pass_time(game, 0.5)
        game.wait_for("player.position[2] < -4")
    game.press("F4")
    game.run("app.session.inspector.playback.seek(5)")
    game.press("Escape")
    choose(game, "Back to the last beacon")
    game.wait_for("app.menu.top is None and world.tick == app.session.recorder.last_tick")
    game.wait_for("abs(world.player.position[2] - 2) < 2.5 and len(world.quest.lit)")
