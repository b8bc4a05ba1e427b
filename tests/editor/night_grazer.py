"""Makes a shy night grazer that fears robots in the workshop, by mouse and keys. No TOML is typed."""


def pick(designer, button, words):
    """Press a button that opens a list, and type into that."""
    designer.choose(button)
    designer.type(words)
    designer.press("Return")


def slide(designer, field, share):
    designer.click(*designer.widget(field, share))


def drag_by(designer, label, right, down=0):
    x, y = designer.widget(label)
    designer.drag((x, y), (x + right, y + down), steps=2)


def click_arena(designer, *point):
    designer.click(*designer.ask(f"editor.workshop.arena.view.project({point})"))


def begin(designer):
    designer.choose("New species…")
    designer.type("Shyling")
    designer.press("Return")
    designer.wait_for("editor.workshop is not None")
    designer.run("shop = editor.workshop; draft = shop.bench.draft")


def give_it_looks(designer):
    """A striped body, and ears that are dragged taller."""
    designer.choose("row body: ball", "shapes.0.pattern", "row bands")
    designer.click(*designer.ask("shop.turntable.view.project((-0.11, 0.72, 0.26))"))
    designer.press("3")
    designer.run("top = max(shop.turntable.tool.handles(), key=lambda it: it.points[-1][1]).points[-1]")
    x, y = designer.ask("shop.turntable.view.project(top)")
    designer.drag((x, y), (x, y - 45), steps=3)


def give_it_a_mind(designer):
    designer.choose("Traits page")
    slide(designer, "traits.cowardice", 0.9)
    slide(designer, "traits.view_angle", 0.97)
    slide(designer, "night_vision", 0.9)
    designer.choose("Relations page", "robot threat", "Mind page")

    designer.choose("add emotion", "row fear")
    pick(designer, "add reason", "hunter")
    pick(designer, "add reason", "watching")
    pick(designer, "watching add curve", "distance")
    drag_by(designer, "watching.1 slope", 25)

    pick(designer, "add activity", "flee")
    designer.choose("activities.flee.goal", "row away", "activities.flee.pace", "row run")
    slide(designer, "activities.flee.priority", 0.7)
    pick(designer, "add reason", "fear")
    drag_by(designer, "fear.0 to", -140)

    pick(designer, "add activity", "sleep")
    slide(designer, "activities.sleep.priority", 0.62)
    pick(designer, "add reason", "nighttime")
    designer.choose("nighttime.0 flip")

    designer.choose("Diagram page", "states.sleep.0 box", "states.sleep.0.pose", "row creep")
    designer.choose("flee add row")
    designer.choose("states.flee.0 box", "states.flee.0.pose", "row startle")


def drop_a_robot(designer):
    designer.choose("Follow it", "Drop tool", "##choice", "row robot")
    x, _, z = designer.ask("shop.arena.view.focus")
    click_arena(designer, x + 1, 0, z + 3)
