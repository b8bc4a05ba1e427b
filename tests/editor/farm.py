"""Builds the tutorial's farm in the editor's window, step by step as docs/editor.md tells it."""

PEN = [(-8, 0, -5), (-5, 0, 1), (-5, 0, 9), (5, 0, 9), (5, 0, 1), (8, 0, -5)]
ROUNDS = [(2, 0, 19), (-16, 0, 19), (-16, 0, 23), (2, 0, 23)]


def build_farm(designer):
    for step in (_yard, _guard, _house, _night, _rules):
        step(designer)


def _draw(designer, shelf, name, points):
    designer.take(shelf, name)
    for point in points:
        designer.click_at(*point)
    designer.press("Escape")


def _name(designer, name):
    designer.press("F2")
    designer.type(name)
    designer.press("Return")


def _yard(designer):
    designer.press("t")
    designer.enter("objective", "Pen five goats")
    designer.take("Build", "wall")
    designer.drag_between((-32, 0, 14), (32, 0, 14))
    _draw(designer, "Build", "fence", PEN)
    designer.take("Logic", "zone")
    designer.drag_between((-5, 0, 1), (5, 0, 9))
    _name(designer, "pen")
    designer.take("Life", "food")
    designer.click_at(2, 0, 6)
    designer.take("Life", "goat")
    designer.click_at(0, 0, -2)


def _guard(designer):
    _draw(designer, "Life", "route", ROUNDS)
    designer.enter("pauses.1", "8")
    designer.take("Life", "robot")
    designer.click_at(-4, 0, 19)
    designer.enter("count", "1")
    designer.choose("route", "row route")
    _name(designer, "guard")


def _house(designer):
    designer.take("Build", "room")
    designer.drag_between((9, 0, 22), (17, 0, 28))
    designer.take("Logic", "zone")
    designer.press("c")
    designer.drag_between((10, 0, 23), (16, 0, 27))
    _name(designer, "home")
    designer.press("c", "t")
    designer.choose("row room")
    designer.press("f")
    designer.take("Build", "doorway")
    designer.click_at(12, 1, 22)
    designer.take("Build", "window")
    designer.click_at(15, 1.5, 22)
    designer.press("Home")
    designer.take("Logic", "gate")
    designer.click_at(12, 1, 13.8)


def _night(designer):
    designer.take("Build", "lamp")
    with designer.holding("shift"):
        for place in (-7, 0, 2), (7, 0, 2), (7, 0, 20):
            designer.click_at(*place)
    designer.press("Escape", "Escape")
    designer.choose("Time of day")
    designer.enter("light.hour", "22")


def _rules(designer):
    designer.press("6")
    designer.click_at(-3, 0, 4)
    designer.click_at(12, 1, 13.9)
    designer.choose("rules.0.when+species", "rules.0.when.species", "row goat", "rules.0.when+at_least")
    designer.enter("rules.0.when.at_least", "5")
    designer.choose("rules.0.do.add", "rules.0.do.1.kind", "row What the player")
    designer.enter("rules.0.do.1.objective", "Go home")

    designer.choose("New rule", "rules.1.when.kind", "row Somebody is in", "rules.1.when.in_", "row home")
    designer.choose("rules.1.when+species", "rules.1.do.0.kind", "row End the level")
    designer.enter("rules.1.do.0.win", "Home.")

    designer.choose("New rule", "rules.2.when.kind", "row One of this", "rules.2.do.0.kind", "row Fail the")
    designer.enter("rules.2.do.0.lose", "Seen.")
    designer.choose("And")
    designer.click_at(12, 1, 13.9)
