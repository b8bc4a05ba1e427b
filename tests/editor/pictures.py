"""Makes the pictures in docs/editor.md and docs/workshop.md: python -m tests.editor.pictures"""

import shutil
import tempfile

from PIL import Image

from tests.editor import night_grazer
from tests.editor.designer import Designer
from tests.editor.farm import build_farm
from tests.windows import ROOT, Desktop

IMAGES = ROOT / "docs" / "images"
VIEW = (253, 50, 957, 603)  # the 3D view's left, top, right and bottom


def save(designer, name, crop=None):
    designer.point(640, 710)
    checked = "editor.checks.problems and editor.checks.problems.request.level == bench.level"
    designer.wait_for(f"bool(editor.workshop) or {checked}")
    picture = designer.screenshot().convert("RGB").crop(crop)
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=4).save(IMAGES / name, optimize=True)


def herd(desktop):
    designer = Designer(desktop, "valley")
    designer.press("ctrl+f")
    designer.type("herd")
    designer.press("Return")
    designer.choose("row The great herd")
    designer.press("f", "l", "g")
    designer.run("editor.view.distance, editor.view.pitch, editor.view.heading = 27, 30, -5")
    designer.wait_for("editor.preview.stage and editor.preview.stage.world.tick > 35")
    save(designer, "editor.png")
    designer.press("ctrl+q")


def farm(desktop):
    designer = Designer(desktop)
    build_farm(designer)
    designer.choose("row 0 ")
    designer.press("g")
    designer.run(
        "bench.select(()); view = editor.view; view.distance, view.pitch, view.heading = 43, 36, -14"
    )
    designer.run("view.focus[:] = 2, 0, 8")
    save(designer, "editor-farm.png")
    designer.process.kill()
    shutil.rmtree(desktop.home / "state", ignore_errors=True)  # or the next editor would offer its autosave


def ledges(desktop):
    designer = Designer(desktop)
    designer.run("editor.view.distance, editor.view.focus = 13, editor.view.focus * 0")
    steps = (((0, 0, 2), (4, 0, 5), "0.9"), ((-6, 0, 1), (-3, 0, 4), "1.5"), ((0, 0, -2), (4, 0, 2), "0.4"))
    for start, end, height in steps:
        designer.choose("box")
        designer.drag_between(start, end)
        designer.enter("size.1", height)
        designer.press("End")
    designer.take("Life", "bug")
    designer.click_at(-2, 0, -3)
    designer.press("Escape", "v")
    designer.wait_for("editor.checks.footing is not None")
    save(designer, "editor-footing.png", VIEW)


def workshop(desktop):
    designer = Designer(desktop)
    night_grazer.begin(designer)
    night_grazer.give_it_looks(designer)
    night_grazer.give_it_a_mind(designer)
    designer.choose("Mind page", "emotions.fear bar", "Player tool")
    designer.run("shop.arena.follows, view = False, shop.arena.view")
    designer.run("view.focus[:], view.distance, view.pitch = (0, 0.4, 0.5), 11, 27")
    designer.run("arena = shop.arena.arena; shop.arena.paused = True; arena.restart()")
    designer.run(
        "arena.send_player(view.focus + (3.5, -0.4, 6)); arena.drop('robot', view.focus + (-1, -0.4, 3.5))"
    )
    designer.run("for _ in range(26): arena.step()")
    save(designer, "workshop.png")
    designer.process.kill()
    shutil.rmtree(desktop.home / "state", ignore_errors=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Desktop(home) as desktop:
        herd(desktop)
        farm(desktop)
        workshop(desktop)
        ledges(desktop)
