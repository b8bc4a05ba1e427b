"""The real window, driven by real mouse and key events."""

import signal
from pathlib import Path

import numpy as np
import panda3d
import pytest
from msgspec.structs import replace

from brodilka.content.level.files import load_level, save_level
from brodilka.content.level.objects import Box, MeshFile
from brodilka.editor import edits
from brodilka.editor.autosave import find_leftovers
from brodilka.play.settings import read_settings
from tests.editor.designer import Designer
from tests.windows import Desktop, wait_until

pytestmark = pytest.mark.usefixtures("display")
CORNERS = [(-10, 0, -12), (10, 0, -12), (10, 0, 8), (-10, 0, 8)]
STATE = "[hash(bench.level), bench.selection, len(bench.document.history.done), repr(editor.view)]"


def test_a_designer_builds_a_room_of_bugs_saves_reopens_and_plays_it(tmp_path):
    with Desktop(tmp_path) as desktop:
        designer = Designer(desktop)
        designer.press("t")
        designer.choose("box")
        with designer.holding("shift"):
            for start, end in zip(CORNERS, CORNERS[1:] + CORNERS[:1], strict=True):
                designer.drag_between(np.multiply(start, 0.995).tolist(), end)  # on the last wall's end
        red, green, _ = designer.screenshot().getpixel(
            tuple(np.round(designer.pixel(3.2, 2, 8)).astype(int).tolist())
        )
        assert red > green, "a wall is drawn over the grass"
        designer.take("Life", "bug")
        designer.click_at(0, 0, 2)
        designer.enter("count", "20")
        for across in (0.99, 0.01):
            designer.click(*designer.widget("traits.cowardice", across))
        assert designer.objects()[-1]["traits"] == {"cowardice": 0}
        designer.press("ctrl+z")
        portrait = np.array(designer.screenshot())[300:420, 980:1240].reshape(-1, 3)
        assert len(np.unique(portrait, axis=0)) > 100, "the picker shows a bug"
        designer.choose("head", "row horned")
        designer.press("ctrl+s")
        designer.type("room")
        designer.press("Return", "ctrl+n")
        assert len(designer.objects()) == 1

        _, *walls, bugs = load_level(tmp_path / "data/brodilka/levels/room.json").objects
        assert [wall.size for wall in walls] == [(20, 2, 0.25), (0.25, 2, 20)] * 2
        assert [wall.position for wall in walls] == [(0, 1, -12), (10, 1, -2), (0, 1, 8), (-10, 1, -2)]
        assert (bugs.position, bugs.count, bugs.traits.cowardice, bugs.head) == ((0, 0, 2), 20, 1, "horned")

        designer.choose("File", "Recent", "row room.json", "row bug")
        designer.press("t")
        designer.point(*designer.pixel(5, 0, 4))
        before = designer.ask(STATE)
        designer.press("p")
        designer.wait_for("editor.playtest is not None")
        designer.run("world = editor.playtest.session.world")
        assert designer.ask("world.player.position") == pytest.approx((5, 0, 4), abs=0.3)
        with designer.holding("w"):
            designer.wait_for("world.player.position[2] > 7.4 and 'flee' in list(world.creatures.activity)")
        assert designer.ask("world.player.position[2]") < 8, "the wall holds"
        designer.press("Delete", "Escape")
        assert designer.ask(STATE) == before
        designer.press("ctrl+q")
        assert designer.wait_for_exit() == 0 and designer.output == ""


def test_each_drag_is_one_step_and_the_overlays_follow_the_edits(tmp_path, yard):
    with Desktop(tmp_path) as desktop:
        designer = Designer(desktop, save_level(yard, yard.path).path)
        designer.press("t", "v", "l")
        designer.click_at(4, 2, 0)
        x, y = designer.pixel(4, 1, 0)
        designer.drag((x + 60, y), np.add(designer.pixel(10, 1, 0), (60, 25)))
        assert designer.objects()[1]["position"] == [10, 1, 0]

        designer.drag_between((-12, 0, 12), (13, 0, -3))
        assert designer.ask("bench.selection") == [1, 2, 3]
        with designer.holding("shift"):
            designer.click_at(10.7, 2, -0.7)
        designer.enter("position.2", "4")
        designer.enter("position.1", "-9")
        assert [thing["position"] for thing in designer.objects()[1:]] == [
            [10, 1, 0],
            [-6, -9, 4],
            [0, -9, 4],
        ]
        designer.press("Escape")
        designer.choose("row objects[3]")
        assert designer.ask("bench.selection") == [3]
        designer.wait_for("'cannot live here' in bench.notice.text")
        designer.press("End")
        assert designer.objects()[3]["position"] == [0, 0, 4]

        designer.press("4")
        designer.drag_between((-4, 0, 4), (4, 0, 4))
        assert designer.objects()[3]["position"][1] > 0, "the bugs rise with the ground"
        designer.wait_for("editor.checks.footing.request.level is bench.level")
        assert designer.ask("editor.checks.footing.footing.slopes.max()") > 0
        refused = np.abs(np.array(designer.screenshot()) - np.array([255, 59, 59])).sum(axis=2) < 60
        assert refused.sum() > 500, "the crate's sides are drawn as refused"
        designer.wait_for("editor.preview.stage and editor.preview.stage.world.kit.level == bench.level")
        assert not designer.ask("bench.notice.is_error")
        designer.wait_for("editor.preview.stage.world.tick > 5")
        designer.press("5")
        designer.drag_between((-4, 0, 2), (4, 0, 2))
        assert len(designer.objects()) > 4

        designer.press(*["ctrl+z"] * 5)
        assert designer.ask("bench.document.unsaved")
        designer.press("ctrl+z")
        assert not designer.ask("bench.document.unsaved")


def test_at_200_percent_the_window_and_its_panels_are_doubled_and_clicks_land(tmp_path, yard):
    save_level(yard, tmp_path / "data/brodilka/levels/farm.json")
    (tmp_path / "zoom.prc").write_text("display-zoom 2")
    with Desktop(tmp_path, size=(2880, 1620)) as desktop:
        designer = Designer(
            desktop, "farm", env={"PANDA_PRC_PATH": f"{tmp_path}:{Path(panda3d.__file__).parent}/etc"}
        )
        assert designer.ask("tuple(base.win.size), tuple(imgui.get_io().display_size)") == [
            [2560, 1440],
            [1280, 720],
        ]
        designer.click_at(4, 2, 0)
        assert designer.ask("bench.selection") == [1]
        designer.choose("Window", "Interface scale: 150%")
        designer.wait_for("tuple(base.win.size) == (1920, 1080)")
        designer.choose("row bug")
        assert designer.ask("bench.selection") == [3]
    assert read_settings(tmp_path / "config/brodilka/settings.json").interface_scale == 1.5


def test_a_newer_autosave_is_left_where_it_is_and_a_logout_keeps_the_work(tmp_path, yard):
    newer = tmp_path / "state/brodilka/autosave/newer.autosave"
    newer.parent.mkdir(parents=True)
    newer.write_text('{"version": 99}\n')
    with Desktop(tmp_path) as desktop:
        designer = Designer(desktop, save_level(yard, yard.path).path)
        assert designer.dialog() == ["An autosave is from a newer version"]
        designer.choose("OK", "row crate")
        designer.press("ctrl+d", "ctrl+d")
        designer.process.send_signal(signal.SIGHUP)
        designer.wait_for_exit()
    (ours,) = (leftover for leftover in find_leftovers() if leftover.file != newer)
    assert len(ours.recover().level.objects) == 6
    assert newer.read_text() == '{"version": 99}\n'


@pytest.mark.parametrize(("layout", "z", "typed"), [("ru", "z", "рвфь"), ("fr", "w", "hdq,")])
def test_keys_work_on_other_layouts_and_never_leak_from_a_field(tmp_path, yard, layout, z, typed):
    path = save_level(yard, tmp_path / "Мои игры" / "уровень 1.2" / "двор.json").path
    with Desktop(tmp_path, layout=layout) as desktop:
        designer = Designer(desktop, path, env={"LC_ALL": "C"})
        focus = designer.ask("editor.view.focus")
        with designer.holding("w"):
            designer.wait_for(f"(editor.view.focus - {focus}) @ editor.view.axes[2] > 0.1")
        designer.choose("row crate")
        focus = designer.ask("editor.view.focus")
        designer.press("F2", "Delete", "h", "d", "a", "m", "Left", "Return", "Delete")
        assert len(designer.objects()) == 3
        designer.press(f"ctrl+{z}", "ctrl+s")
        assert load_level(path).objects == edits.put(yard, {1: replace(yard.objects[1], name=typed)}).objects
        assert designer.ask("editor.view.focus") == focus
        assert designer.ask(f"all(imgui.get_io().font_default.is_glyph_in_font(ord(it)) for it in {typed!r})")


def test_work_outlives_a_kill_a_failed_save_and_the_close_button(tmp_path, yard):
    path = save_level(yard, yard.path).path
    with Desktop(tmp_path, size=(1360, 800), window_manager=True) as desktop:
        designer = Designer(desktop, path)
        designer.choose("row crate")
        designer.press("ctrl+d")
        wait_until(lambda: list(tmp_path.glob("state/brodilka/autosave/*.autosave")))
        designer.process.kill()
        designer.wait_for_exit()

        designer = Designer(desktop)
        designer.choose("Recover")
        assert len(designer.objects()) == 5
        designer.press("alt+F4")
        designer.choose("Cancel")
        designer.press("ctrl+shift+s")
        designer.type("yard.json/under")
        designer.press("Return")
        assert designer.dialog() == ["The level was not saved"]
        designer.press("Return", "alt+F4")
        designer.choose("Save")
        designer.type("yard")
        designer.press("Return")
        designer.choose("Replace")
        assert designer.wait_for_exit() == 0
    assert len(load_level(path).objects) == 5 and not list(tmp_path.glob("state/brodilka/autosave/*"))


def test_a_mesh_is_imported_from_the_menu_under_a_russian_path(tmp_path, yard):
    folder = tmp_path / "Мои игры" / "уровень 1.2"
    path = save_level(yard, folder / "двор.json").path
    (folder / "пол.obj").write_text("v 0 0 0\nv 900 0 0\nv 900 0 900\nv 0 0 900\nf 4 3 2 1\n")
    with Desktop(tmp_path) as desktop:
        designer = Designer(desktop, path, env={"LC_ALL": "C"})
        designer.choose("File", "Import", "row пол.obj", "scale")
        designer.type("0.02\t")
        designer.choose("Open", "Save")
        designer.wait_for("len(bench.level.objects) != 4")
        assert designer.ask("str(bench.document.path)") == str(folder / "пол.json")
        mesh, *others = designer.objects()
        assert (mesh["file"], mesh["scale"]) == ("пол.obj", [0.02] * 3)
        assert "spawn" in [thing["type"] for thing in others]


def test_the_camera_looks_orbits_pans_zooms_and_frames_and_an_interrupt_keeps_the_work(tmp_path, yard):
    with Desktop(tmp_path) as desktop:
        designer = Designer(desktop, save_level(yard, yard.path).path)

        def moves(act, *arguments):
            """Which of the eye, the focus and the heading change."""
            question = "[editor.view.eye, editor.view.focus, editor.view.heading]"
            before = designer.ask(question)
            act(*arguments)
            return [
                not np.allclose(was, now) for was, now in zip(before, designer.ask(question), strict=True)
            ]

        assert moves(designer.drag, (600, 300), (660, 320), 3) == [False, True, True]
        assert moves(designer.drag, (600, 300), (540, 280), 2) == [True, False, True]
        with designer.holding("shift"):
            assert moves(designer.drag, (600, 300), (640, 320), 2) == [True, True, False]
        assert moves(designer.click, 600, 300, 4)[0]
        assert moves(designer.click, 100, 300, 4) == [False] * 3, "the wheel over a panel is the panel's"
        designer.choose("row crate")
        designer.press("f")
        assert designer.pixel(4, 1, 0) == pytest.approx(designer.ask("editor.view.middle"))
        assert not designer.ask("bench.document.unsaved")

        designer.press("l", "ctrl+d")
        designer.wait_for("editor.preview.stage and editor.preview.stage.world.kit.level == bench.level")
        designer.take("Life", "fire")  # it has no surface, but changes where creatures walk
        designer.click_at(4, 0, -3)
        designer.wait_for("bench.notice.is_error or editor.preview.stage.world.kit.level == bench.level")
        assert designer.objects()[-1]["type"] == "fire" and not designer.ask("bench.notice.is_error")
        designer.process.send_signal(signal.SIGINT)
        designer.wait_for_exit()
        assert "Your unsaved work is kept" in designer.output and "Traceback" not in designer.output
    assert list(tmp_path.glob("state/brodilka/autosave/*.autosave"))


def test_an_unchanged_view_is_a_picture_that_every_change_renews_and_the_sky_is_blue(tmp_path, yard):
    with Desktop(tmp_path) as desktop:
        designer = Designer(desktop, save_level(yard, yard.path).path)
        if not designer.ask("__import__('brodilka.view.engine').view.engine.is_software_renderer()"):
            pytest.skip("a graphics card draws every frame")

        def at_rest(pixel):
            designer.wait_for("editor.viewport.frame_cache.held")
            return designer.screenshot().getpixel(tuple(np.round(pixel).astype(int).tolist()))

        crate = designer.pixel(4, 2, 0)
        red, green, _ = at_rest(crate)
        assert red > green
        designer.choose("row crate")
        designer.press("Delete")
        red, green, _ = at_rest(crate)
        assert red < green

        overhead = (600, 60)
        designer.drag((600, 450), (600, 250), 3)
        assert at_rest(overhead)[2] > 200
        assert designer.screenshot().getpixel((1200, 600))[2] < 80, "the panels stay dark"
        designer.press("F5")
        designer.wait_for("editor.playtest is not None")
        assert designer.screenshot().getpixel(tuple(overhead))[2] > 200


def test_a_designer_sees_and_places_things_through_an_imported_roof(tmp_path, yard):
    square = "v -9 {0} -9\nv 9 {0} -9\nv 9 {0} 9\nv -9 {0} 9\n"
    (tmp_path / "hall.obj").write_text(square.format(5) + "f 1 2 3 4\n")  # it faces down
    roofed, _ = edits.add(yard, [MeshFile(file="hall.obj", color="#ff0000")])
    with Desktop(tmp_path) as desktop:
        designer = Designer(desktop, save_level(roofed, yard.path).path)
        designer.press("t")
        for is_open, height in ((False, 5), (True, 0)):
            red, green, _ = designer.screenshot().getpixel(
                tuple(np.round(designer.pixel(-3.3, 0, -3.3)).astype(int).tolist())
            )
            assert (green > red) == is_open
            designer.take("Life", "food")
            designer.click_at(6, 0, -6)
            assert designer.objects()[-1]["position"] == [6, height, -6]
            designer.press("ctrl+z", "i")


def test_a_patched_picture_and_a_carried_selection_look_as_the_whole_view_would(tmp_path, yard):
    crates = (
        Box(position=(x * 2 - 8, 0.5, z * 2 - 16), size=(1, 1, 1), color="#ff0000")
        for x in range(8)
        for z in range(4)
    )
    with Desktop(tmp_path) as desktop:
        designer = Designer(
            desktop, save_level(replace(yard, objects=(*yard.objects, *crates)), yard.path).path
        )
        if not designer.ask("__import__('brodilka.view.engine').view.engine.is_software_renderer()"):
            pytest.skip("a graphics card draws every frame")
        designer.run(
            "from brodilka.editor.window import editor as loop; from brodilka.view.scenery import scenery"
        )
        designer.run("cache = editor.viewport.frame_cache; editor.markers.shown = False")

        def picture():
            return np.array(designer.screenshot().crop((260, 60, 950, 595)), int)

        def nudge(indices, way):
            designer.run(f"bench.select({indices}); bench.nudge({way}); bench.select(())")
            return picture()

        def share_unlike(one, other):
            return (np.abs(one - other).max(axis=2) > 40).mean()

        for flat in (False, True):
            designer.run(f"editor.view.top = {flat}; loop.SETTLE_SECONDS = scenery.SETTLE_SECONDS = 0")
            designer.frames()
            designer.wait_for("cache.held")
            before = picture()
            designer.run("loop.SETTLE_SECONDS = scenery.SETTLE_SECONDS = 1e9")
            patched = nudge([1], (8, 0, 3))
            assert designer.ask("cache.held")
            designer.run("cache.redraw()")
            assert share_unlike(patched, picture()) < share_unlike(patched, before) / 10

        designer.run("from brodilka.editor import sculpting; import numpy; cache.redraw()")
        before = picture()
        dab = "sculpting.dab(it, sculpting.Brush('paint', color='#0000ff'), numpy.array([9, 0, 9]), 0, 0)"
        designer.run(f"bench.select([0]); bench.change('Paint', lambda it: {dab}); bench.select(())")
        patched = picture()
        designer.run("cache.redraw()")
        assert share_unlike(patched, picture()) < share_unlike(patched, before) / 10

        def reds(shown):
            return np.argwhere(shown[..., 0] > 2 * shown[..., 1] + 40)

        nudge("range(4, 36)", (2, 0, 0))
        carried = reds(nudge("range(4, 36)", (6, 0, 5)))
        assert not designer.ask("editor.viewport._carried.is_empty")
        designer.run("loop.SETTLE_SECONDS = 0")
        landed = reds(picture())
        assert designer.ask("editor.viewport._carried.is_empty") and len(landed) == pytest.approx(
            len(carried), rel=0.1
        )
        assert landed.mean(axis=0) == pytest.approx(carried.mean(axis=0), abs=1)
