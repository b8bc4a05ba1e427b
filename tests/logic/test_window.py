"""A game of two levels, in the real window."""

from tests.play.test_window import choose, desktop, labels, walk, write_level  # noqa: F401

WALLS = [{"type": "box", "position": [x, 1.5, 8], "size": [6, 3, 0.6]} for x in (-4.5, 4.5)]
YARD = [
    {"type": "door", "name": "gate", "position": [0, 1.25, 8], "size": [3, 2.5, 0.25]},
    {"type": "item", "name": "Brass key", "kind": "key", "position": [0, 0, 4]},
    {"type": "zone", "name": "way out", "position": [0, 1, 12], "size": [6, 2, 2]},
]
RULES = [
    {
        "when": {"carries": "brass key"},
        "do": [{"open": "gate"}, {"say": "It lifts."}, {"objective": "Go through"}],
    },
    {"when": {"in": "way out", "species": "player"}, "do": [{"win": "Out at last."}]},
]


def test_a_key_opens_a_gate_the_level_is_won_and_the_next_is_lost(desktop):  # noqa: F811
    pit = {"type": "zone", "name": "pit", "position": [0, 1, 5], "size": [9, 2, 2]}
    loses = {"when": {"in": "pit", "species": "player"}, "do": [{"lose": "You were seen."}]}
    write_level(desktop.home / "cave.json", pit, rules=[loses])
    game = walk(
        desktop, *WALLS, *YARD, rules=RULES, next="cave.json", objective="Find the key", ending="The end."
    )
    with game.holding("w"):
        assert game.wait_for("hud.hints.current") == "It lifts."
        assert game.ask("world.quest.objective") == "Go through"
        game.wait_for("world.quest.finished")
    assert game.wait_for("app.menu.top and app.menu.top.page.ribbon") == "Out at last. The end."
    game.wait_for("app.menu._deaf_for <= 0 and app.menu._settling_for <= 0")
    choose(game, "Next level")
    assert game.ask("[it.name for it in app.session.world.items.carried]") == ["Brass key"]
    game.press("g")
    game.wait_for("not app.session.world.items.carried")
    with game.holding("w"):
        assert game.wait_for("app.menu.top and app.menu.top.page.paragraphs") == ["You were seen."]
    game.wait_for("app.menu._deaf_for <= 0 and app.menu._settling_for <= 0")
    choose(game, "Try again")
    assert game.ask("[app.session.world.quest.lost, len(app.session.world.items.carried)]") == [False, 1]
    assert not game.output
