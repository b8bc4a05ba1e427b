"""The inspector in the real game and the real replay window, with real keys and clicks."""

import numpy as np
import pytest

from tests.inspector.runs import record, stampede
from tests.play.test_window import TAME, walk
from tests.species import SPECIES, variant
from tests.windows import Desktop

# Pixels in a 1280×720 window.
TABS = {"Traits": (83, 155), "States": (135, 155), "GameMaster": (208, 155)}
SCRUBBER_Y, SCRUBBER_LEFT, SCRUBBER_WIDTH = 688, 360, 904
COWARDICE, FULL_COWARDICE_IN_THE_PAST = (318, 218), (318, 252)
COMPARE, DISCARD, CLOSE = (400, 632), (480, 632), (1257, 18)


@pytest.fixture
def desktop(display, tmp_path):
    with Desktop(tmp_path) as desktop:
        yield desktop


def scrub(game, share):
    game.click(SCRUBBER_LEFT + share * SCRUBBER_WIDTH, SCRUBBER_Y)
    game.wait_for("playback.target is None")


def pixels_of(game, color):
    """Without a GPU, drawing is most of a test's time, so the window is drawn only for this."""
    game.run("base.win.set_active(True)")
    picture = np.asarray(game.screenshot().convert("RGB"), int)[:600]  # above the legend
    game.run("base.win.set_active(False)")
    return (np.abs(picture - color).max(axis=2) < 12).sum()


def test_designer_inspects_pauses_rewinds_compares_and_plays_on(desktop):
    aside = {
        "type": "spawn",
        "species": "grazer",
        "position": [2, 0, 4],
        "traits": {**TAME, "sixth_sense": 1},
    }
    ahead = {
        **aside,
        "species": "sheep",
        "position": [0, 0, 9],
        "heading": 180,
        "traits": {**TAME, "size": 2},
    }
    files = *variant(desktop.home, "grazer", "grazer", "parts = 'bug'"), SPECIES["sheep"]  # parts get a line
    game = walk(desktop, aside, ahead, species=list(map(str, files)), is_looked_at=True)
    circle = (220, 180, 255)
    game.wait_for("world.tick > 20")
    assert not game.ask("any('imgui' in name or 'inspector' in name for name in __import__('sys').modules)")
    plain = pixels_of(game, circle)

    game.press("F3", "F5")
    game.run("inspector = app.session.inspector; playback = inspector.playback")
    assert game.ask("inspector.selected") == 1
    assert pixels_of(game, circle) > plain + 100
    tick = game.ask("world.tick")
    game.press("F6", "F6")
    assert game.ask("world.tick") == tick + 2

    present = game.ask("world.digest()")
    game.press("F4")
    game.click(960, 584)
    assert game.ask("inspector.selected") == 0
    game.press("F2")
    for tab in ("States", "GameMaster", "Traits"):
        game.click(*TABS[tab])
    scrub(game, 0.5)
    assert game.ask("world.tick") == pytest.approx(tick / 2, abs=3)
    game.click(*FULL_COWARDICE_IN_THE_PAST)
    game.click(*COMPARE)
    game.wait_for("inspector.layout.comparing.comparison.is_done")
    game.run("both = inspector.layout.comparing.comparison")
    assert game.ask("[run[-1].figures['fleeing'] for run in (both.recorded, both.changed)]") == [0, 1]
    game.click(*CLOSE)
    game.drag((900, SCRUBBER_Y), (1275, SCRUBBER_Y))
    game.wait_for("playback.target is None")
    assert game.ask("world.digest()") == present

    game.click(*DISCARD)
    game.drag(COWARDICE, (COWARDICE[0] + 100, COWARDICE[1]))
    assert game.ask("world.creatures.traits['cowardice'][0]") == 1
    scrub(game, 0.2)
    game.press("F4", "F3")
    game.wait_for(f"world.tick > {tick + 2} and world.creatures.activity[0] == 'flee'")
    assert game.ask("not inspector._panels.shown and inspector.speed == 1")
    assert pixels_of(game, circle) <= plain + 100


def test_replay_window_plays_to_the_end_and_names_the_tick_that_differs(desktop):
    recorder = stampede()
    recorder.world.creatures.rows.bodies[4].x += 0.01
    record(recorder, 30).save(desktop.home / "odd.replay")
    game = desktop.start("replay", "odd.replay")
    game.run("playback = find('Inspector').playback; base.win.set_active(False)")
    game.press("F8", "F8")
    game.wait_for("playback.paused and playback.tick == 170")
    assert game.ask("playback.recorder.last_tick") == 170
    scrub(game, 0.5)
    assert game.ask("playback.recorder.world.digest()") == stampede(85).world.digest()
    desktop.tool("xdotool", "key", "Escape")
    assert game.wait_for_exit() == 1
    assert "first differs from the recording at tick 141 " in game.output
