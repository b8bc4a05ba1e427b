"""The tutorial, from an empty level to a win, with real mouse and keys."""

import pytest
from msgspec import to_builtins

from brodilka.content.level.files import load_level
from tests.editor.designer import Designer
from tests.editor.farm import build_farm
from tests.windows import Desktop, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("display")]


def walk(game, key, until):
    with game.holding(key):
        game.wait_for(f"{until} or world.quest.won or world.quest.lost")


def test_a_farm_at_night_is_built_with_mouse_and_keys_packed_and_won(tmp_path):
    with Desktop(tmp_path) as desktop:
        designer = Designer(desktop)
        build_farm(designer)
        designer.press("ctrl+s")
        designer.type("farm")
        designer.press("Return")
        assert to_builtins(load_level(tmp_path / "data/brodilka/levels/farm.json").rules) == (
            {
                "when": {"in": "pen", "species": "goat", "at_least": 5},
                "do": ({"open": "gate"}, {"objective": "Go home"}),
            },
            {"when": {"in": "home", "species": "player"}, "do": ({"win": "Home."},)},
            {"when": {"all": ({"seen_by": "guard"}, {"open": "gate"})}, "do": ({"lose": "Seen."},)},
        )
        designer.wait_for("editor.checks.problems and editor.checks.problems.request.level == bench.level")
        assert designer.ask("[it.message for it in editor.checks.problems.problems]") == []

        designer.press("ctrl+shift+e")
        designer.widget("Save")
        designer.press("Return")
        wait_until((made := tmp_path / "data/brodilka/levels/farm.brodilka").exists)
        designer.wait_for("not editor.dialogs.stack")
        designer.press("ctrl+q")
        assert designer.wait_for_exit() == 0 and designer.output == ""
        (tmp_path / "friend").mkdir()
        pack = made.rename(tmp_path / "friend/farm.brodilka")

    with Desktop(pack.parent) as desktop:
        game = desktop.start("play", pack)
        game.run("app = find('App')")
        game.press("Return")
        game.run("world = app.session.world")
        game.run("base.win.set_active(False)")  # without a GPU, frames would be too few to steer by
        game.run("guard = lambda: world.creatures.position[12]; me = lambda: world.player.position")
        assert not game.ask("world.is_open('gate')")
        walk(game, "w", "me()[2] > -3")
        game.wait_for("world.is_open('gate')")
        walk(game, "s", "me()[2] < -6")
        walk(game, "d", "me()[0] > 11.6")
        walk(game, "w", "me()[2] > 10")
        game.wait_for("guard()[0] > -8")
        game.wait_for("guard()[0] < -12")
        walk(game, "w", "me()[2] > 24")
        assert game.ask("world.quest.won"), game.ask("list(map(str, world.explain_rules()))")
