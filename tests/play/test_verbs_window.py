"""Winning a creature over in the real window, with real keys."""

import numpy as np
import pytest

from tests.play.test_window import choose, labels, walk, write_level
from tests.species import SPECIES
from tests.windows import Desktop

AQUA = (107, 242, 255)
NOTE_WHAT_IS_WRITTEN = """
from brodilka.play.menus import story
written, write = [], story.text
def noting(node, words, *more, **how):
    written.extend([words] * (node.name != "measured"))
    return write(node, words, *more, **how)
story.text = noting
"""


def pixels_of(game, color, box):
    return (np.abs(np.array(game.screenshot().convert("RGB").crop(box), int) - color).sum(axis=2) < 12).sum()


@pytest.mark.slow
def test_feed_call_send_and_lead_a_companion_to_the_next_level(tmp_path):
    with Desktop(tmp_path) as desktop:
        write_level(tmp_path / "two.json", name="The Ruin", species=[str(SPECIES["helper"])])
        game = walk(
            desktop,
            {"type": "spawn", "species": "helper", "position": [0, 0, 8]},
            {"type": "pickup", "item": "berries", "position": [0, 0, -0.9]},
            {"type": "beacon", "position": [0, 0, -12]},
            species=[str(SPECIES["helper"])],
            next="two.json",
            is_looked_at=True,
        )
        game.run("looking = app.session.controls; looking.heading, looking.pitch = 0, -9.7")
        assert game.wait_for("hud.gaze.description")[0] == game.ask("world.name_of(0)")
        game.wait_for("player.berries")
        game.press("b")
        game.wait_for("world.creatures.opinion[0] > 0.5 and not len(world.berries)")
        assert not pixels_of(game, AQUA, (0, 400, 420, 720))
        game.press("c")
        game.wait_for("hud.company.tally.total == 1 and hud._company_card.node.get_sa() == 1")
        assert pixels_of(game, AQUA, (0, 400, 420, 720)) > 50
        game.run("looking.heading = 40")
        game.press("r", "f")
        game.wait_for("hud.company.tally.sent == 1 and world.creatures.position[0, 0] > 4")

        with game.holding("Control_L", "w"):
            game.wait_for("player.creeping and base.camera.get_y() < 1.1 and player.position[2] > 0.3")
        game.click(button=3)
        game.wait_for("player.position[2] < -1")

        game.press("Escape")
        choose(game, "Controls")
        choose(game, "Change the controls")
        choose(game, "Call")
        game.press("v", "Escape")
        assert ["Call one, or all who are with you", "V", None] in game.ask("app.menu.top.page.legend")
        game.press("Escape", "Escape", "v")
        game.wait_for("hud.company.tally.sent == 0")

        game.run("world.game_master.chronicle.notes += [f'Deed {n}.' for n in range(30)]")
        game.run("player.place((0, 0, -11))")
        game.wait_for("app.menu.top and app.menu._deaf_for <= 0")
        game.run(NOTE_WHAT_IS_WRITTEN)
        game.press("Right", "Right")
        assert set(game.ask("app.menu.top.page.paragraphs")) < set(game.ask("written"))
        assert labels(game)[0] == "Next level"
        game.press("Return")
        game.wait_for(
            "app.session.hud.news.current == 'The Ruin' and app.session.hud.company.tally.total == 1"
        )
        assert game.output == ""
