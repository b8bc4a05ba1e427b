"""The workshop's real window, used by mouse and keys."""

import numpy as np
import pytest
from msgspec.structs import replace

from brodilka import World
from brodilka.content.level.files import load_level, save_level
from brodilka.content.level.light import Light
from brodilka.content.level.objects import Food, Level, Start, Terrain
from brodilka.content.species.files import bundled, load_species
from tests.editor import night_grazer
from tests.editor.designer import Designer
from tests.editor.night_grazer import click_arena, pick
from tests.rigs import beast
from tests.windows import Desktop, wait_until

pytestmark = pytest.mark.usefixtures("display")
PAGES = ("Looks", "Traits", "Relations", "Mind", "Diagram", "Files")


def meadow(level, hour, player=(0, 0, -38)):
    """Six of the new species on some grass, in the level that the editor saved."""
    objects = (Terrain(position=(0, 0, 0), size=(80, 80)), Food(position=(0, 0, 0), radius=4))
    start, light = Start(position=player), Light(hour=hour)
    world = World(Level(player=start, objects=objects, light=light, species=level.species, path=level.path))
    return world, world.spawn("shyling", (0, 0, 0), count=6, radius=2)


def activities(world, rows, seconds):
    seen = set()
    for _ in range(seconds * 5):
        for _ in range(7):
            world.step()
        seen |= {world.explain(row).activity for row in rows}
    return seen


def nearest(world, rows, point):
    return np.linalg.norm(world.creatures.position[rows] - point, axis=1).min()


def test_a_shy_night_grazer_that_fears_robots_is_made_without_typing_any_toml(tmp_path):
    path = tmp_path / "field.json"
    with Desktop(tmp_path) as desktop:
        designer = Designer(desktop, path)
        night_grazer.begin(designer)
        night_grazer.give_it_looks(designer)
        night_grazer.give_it_a_mind(designer)
        assert designer.ask("shop.bench.problem") == ""
        designer.wait_for("shop.arena.mind.activity == 'sleep'")
        night_grazer.drop_a_robot(designer)
        designer.wait_for("shop.arena.mind.emotions['fear'] > 0.5 and shop.arena.mind.activity == 'flee'")

        designer.choose("activities.flee box")
        designer.press("Delete")
        assert "flee" not in designer.ask("list(draft.species.activities)")
        designer.press("ctrl+z", "ctrl+s", "ctrl+w")
        designer.take("Life", "shyling")
        designer.click_at(0, 0, 4)
        designer.press("ctrl+s", "Return")
        wait_until(path.exists)

    level = load_level(path)
    shapes = load_species(tmp_path / "shyling.toml").model.shapes
    assert (
        level.objects[-1].species == "shyling" and shapes[0].pattern == "bands" and shapes[5].size[1] > 0.25
    )

    day, rows = meadow(level, hour=12)
    activities(day, rows, 1)
    assert activities(day, rows, 10) == {"sleep"} and day.grass.amount(day.tick).min() == 1

    night, rows = meadow(level, hour=0)
    assert {"graze"} <= activities(night, rows, 10) <= {"graze", "wander", "forage"}
    assert night.grass.amount(night.tick).min() < 1
    night.spawn("goat", (0, 0, 3))
    assert "flee" not in activities(night, rows, 3)
    (robot,) = night.spawn("robot", (0, 0, 3))
    assert "flee" in activities(night, rows, 5) and nearest(night, rows, night.creatures.position[robot]) > 6

    disturbed, rows = meadow(level, hour=0, player=(0, 0, -3))
    assert "flee" in activities(disturbed, rows, 5) and nearest(disturbed, rows, (0, 0, -3)) > 6


def test_an_invalid_edit_is_told_kept_and_recovered_after_a_kill(tmp_path):
    with Desktop(tmp_path) as desktop:
        designer = Designer(desktop, tmp_path / "field.json")
        night_grazer.begin(designer)
        designer.choose("Diagram page")
        designer.drag(designer.widget("activities.graze box"), designer.widget("activities.wander box"))
        designer.drag(designer.widget("activities.wander box"), designer.widget("activities.graze box"))
        assert designer.ask("shop.bench.problem").startswith(
            "shyling.toml: activities.forage: can never start"
        )
        designer.choose("Player tool")
        click_arena(designer, 2, 0, 2)
        assert designer.ask("shop.arena.arena.player_at") == pytest.approx([2, 0, 2], abs=1)
        kept = 'next = [\\"graze\\"]'
        wait_until(lambda: [it for it in tmp_path.rglob("*.species-autosave") if kept in it.read_text()])
        designer.process.kill()
        designer.process.wait()

        designer = Designer(desktop, tmp_path / "field.json")
        designer.choose("Recover", "Diagram page")
        designer.press("ctrl+s")
        assert designer.dialog() == ["Save it?"]
        designer.press("Escape")
        designer.drag(designer.widget("activities.wander box"), designer.widget("activities.forage box"))
        designer.press("ctrl+q")
        designer.choose("Save")
        designer.choose("Don't save")
        assert designer.wait_for_exit() == 0
    assert load_species(tmp_path / "shyling.toml").activities["wander"].next == ("graze", "forage")
    assert not list(tmp_path.rglob("*autosave.*")) and not list(tmp_path.rglob("*.species-autosave"))


@pytest.mark.slow
def test_every_page_and_box_of_every_species_is_drawn_and_changes_nothing(tmp_path, yard):
    beast().write(tmp_path / "fox.glb")
    (tmp_path / "fox.toml").write_text(
        'base = "wolf"\nmodel = "fox.glb"\nown_traits.zeal = {}\nplaces.den = { at = "den" }\n'
        'activities."50% ## off" = { chain = "wander", when."%s###" = [] }\n'
        'states.wander = [{ pose = "walk", ticks = -1 }]'
    )
    save_level(replace(yard, species=("fox.toml",)), yard.path)
    with Desktop(tmp_path) as desktop:
        designer = Designer(desktop, yard.path)
        for name in (*bundled("species"), "fox"):
            designer.run(f"editor.species_menu.close(lambda: editor.species_menu.edit({name!r}))")
            if designer.dialog() == ["Unsaved work"]:
                designer.choose("Don't save")
            if name != "fox":
                designer.frames()
                designer.type("x")
                designer.press("Return")
            designer.run("shop = editor.workshop; draft = shop.bench.draft")
            for at in range(designer.ask("len(shop.outfit.shapes)")):
                designer.run(f"shop.outfit.choose(list(shop.outfit.shapes)[{at}])")
            designer.choose(*(f"{page} page" for page in PAGES))
            for page, tables in (("Mind", ("emotions", "activities")), ("Diagram", ("states",))):
                designer.choose(f"{page} page")
                for table in tables:
                    for entry in designer.ask(f"list(draft.species.{table})"):
                        designer.run(
                            f"shop.bench.selected = {(table, entry, 0)[: 2 + (table == 'states')]!r}"
                        )
            assert designer.ask("[shop.bench.problem, len(draft.history.done), bool(shop.arena.mind)]") == [
                "",
                0,
                True,
            ]
        designer.choose("Looks page")
        pick(designer, "add clips", "graze")
        assert designer.ask("[list(draft.reading.looks.clips), shop.bench.problem]") == [["graze"], ""]
