"""Wildlife in a stock Ursina window, and the example games, with real keys and clicks."""

import numpy as np
import pytest

from tests.windows import ROOT, Desktop

HELPERS = """
import builtins, gc, sys
from ursina import *
from brodilka import Wildlife

def floor(x, z):
    return float(w.world.ground.rays.floor((x, 20, z), 40)[0])

def census():
    return {
        "entities": len(scene.entities),
        "nodes": [len(root.find_all_matches("**;+s")) for root in (render, camera.ui, base.dataRoot)],
        "tasks": sorted(task.name for task in taskMgr.getAllTasks()),
        "listeners": {name: len(messenger.whoAccepts(name)) for name in messenger.getEvents()},
        "states": [str(node.get_state()) for node in (render, scene, camera.ui)],
        "settings": [application.paused, mouse.locked, mouse.visible, str(Entity.default_shader)],
        "camera": [str(camera.get_net_transform()), str(camera.lens.get_projection_mat())],
    }
"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with Desktop(tmp_path_factory.mktemp("host")) as desktop:
        app = desktop.start("--script", ROOT / "tests" / "wildlife" / "host.py")
        app.run(HELPERS)
        yield app


@pytest.fixture
def host(app):
    app.run("ground = Entity(model='plane', scale=30, color=color.green, collider='box')")
    yield app
    app.run("scene.clear()")
    app.frames()
    assert not app.ask("len(render.find_all_matches('**/wildlife')) + len(taskMgr.getTasksNamed('wildlife'))")
    assert "Traceback" not in app.output and "failed to destroy" not in app.output


def test_the_ground_is_what_ursina_collides_with(host):
    host.run("""
level = Entity(position=(1, 0.5, -2), rotation=(0, 31, 5), scale=(1.5, 1, 0.8))
Entity(parent=level, model="cube", scale=(4, 2, 3), rotation_x=14, origin_y=-0.5, collider="box")
Entity(parent=Entity(parent=level, x=5, scale_x=-1), model="cube", scale=2, collider="box")
Entity(parent=level, x=-5, scale=2, collider="box")
Entity(parent=level, model="cube", z=6, scale=3, collider="box", enabled=False)
hill = Mesh(vertices=[(-3, 1, 0), (3, 1, 0), (3, 2, 4), (-3, 2, 4)], triangles=[(0, 1, 2, 3)])
ground.model, ground.scale_y, ground.origin_y, ground.collider = "cube", 1, 0.5, "box"
w = Wildlife([ground, level, Entity(model=hill, z=9, collider="mesh")])
""")
    points = np.random.default_rng(1).uniform(-12, 12, (400, 2)).tolist()
    ours = host.ask(f"[floor(x, z) for x, z in {points}]")
    theirs = host.ask(f"[raycast(Vec3(x, 20, z), Vec3(0, -1, 0)).world_point.y for x, z in {points}]")
    assert ours == pytest.approx(theirs, abs=0.02) and sum(y > 0.5 for y in ours) > 25
    assert all(
        host.ask("w.world.ground.rays.inside([it.world_position + (0, .3, 0) for it in level.children[:3]])")
    )


def test_scenery_that_is_moved_disabled_or_destroyed_is_noticed(host):
    host.run("w = Wildlife(ground); crate = Entity(model='cube', scale=2); w.add_solid(crate)")
    host.wait_for("floor(0, 0) > 0.9")
    host.run("baked, tick = w.world.ground, w.world.tick")
    host.wait_for("w.world.tick > tick + 15")
    assert host.ask("w.world.ground is baked")
    for change, holds in (
        ("crate.x = 5", "floor(0, 0) < 0.1 < floor(5, 0)"),
        ("crate.disable()", "floor(5, 0) < 0.1"),
        ("crate.enable()", "floor(5, 0) > 0.9"),
        ("destroy(crate)", "floor(5, 0) < 0.1"),
    ):
        host.run(change)
        host.wait_for(holds)


def test_an_entity_is_a_door_however_it_opens(host):
    host.run("""
hinge = Entity(parent=(level := Entity(rotation_y=20)), x=-1)
leaf = Entity(parent=hinge, model="cube", position=(1, 1.5, 0), scale=(2, 3, 0.2), collider="box")
for side in -1, 1:
    Entity(parent=level, model="cube", position=(side * 11, 1.5, 0), scale=(20, 3, 0.4))
w = Wildlife([ground, level], doors=[leaf])
goat, = w.spawn("goat", (0, 0, -5))
""")
    for opening, shutting in (
        ("hinge.rotation_y = 90", "hinge.rotation_y = 0"),
        ("leaf.y += 3", "leaf.y -= 3"),
        ("leaf.disable()", "leaf.enable()"),
        ("leaf.collision = False", "leaf.collision = True"),
        ("destroy(leaf)", "pass"),
    ):
        host.run(
            f"ways = [goat.move_to((0, 0, 5))]; {opening}; ways += [goat.move_to((0, 0, 5))]; {shutting}"
        )
        assert host.ask("ways") == [False, True], opening


def test_own_entities_stand_in_for_our_models(host):
    def pixels(wanted):
        picture = np.asarray(host.screenshot().convert("RGB"), int)
        return int(wanted(*picture.T).sum())

    def pale(red, green, blue):
        return (red > 170) & (blue > 140)

    empty = pixels(pale)
    host.run("w = Wildlife(ground); goats = w.spawn('goat', (0, 0, 0), count=6, radius=2)")
    host.wait_for("w.world.tick > 2")
    assert pixels(pale) > empty + 300
    host.run("for goat in goats: goat.entity = Entity(model='cube', scale=0.2, color=color.red)")
    host.run("goats[0].move_to((9, 0, 0)); own = goats[0].entity")
    host.wait_for("own.x > 3 and abs(own.forward.normalized().x - 1) < 0.3")
    assert host.ask("distance(own.position, Vec3(*goats[0].position))") < 0.3
    assert pixels(pale) < empty + 30
    host.run("w.remove(goats[0])")
    host.wait_for("own.is_empty()")


def test_our_models_take_the_hosts_light_and_fog(host):
    def brightest():
        host.run("tick = w.world.tick")
        host.wait_for("w.world.tick > tick + 7")
        left, top = host.ask("list(base.win.get_properties().origin)")
        picture = np.asarray(host.screenshot().convert("RGB"), int)
        return picture[top + 100 : top + 220, left + 160 : left + 320].max(axis=(0, 1))

    host.run("w = Wildlife(ground); ground.hide(); w.spawn('goat', (0, 0, 0), count=6, radius=1)")
    assert brightest().min() > 200
    host.run("lamp = AmbientLight(); lamp.color = color.Color(0.4, 0.05, 0.05, 1)")
    red, green, _ = brightest()
    assert red > 200 and green < 150
    host.run("scene.fog_color, scene.fog_density = color.green, (0, 2)")
    red, green, _ = brightest()
    assert red < 100 and green > 200
    host.run("render.clear_light(); scene.fog_color, scene.fog_density = color.clear, 0")


def test_it_stops_with_the_game_and_leaves_nothing_behind(host):
    host.run("player = Entity(z=-5); mouse.locked = True")
    host.frames()
    before = host.ask("census()")
    host.run("""
w = Wildlife(ground, player)
w.spawn("bug", (0, 0, 0), count=9, radius=3)
w.spawn("goat", (4, 0, 0), entity=lambda goat: Entity(parent=Entity(), model="cube").parent)
""")
    host.wait_for("w.world.tick > 20")
    during = host.ask("census()")
    assert all(during[part] == before[part] for part in ("listeners", "states", "settings", "camera"))
    host.run("application.paused = True; tick = w.world.tick")
    host.frames(10)
    assert host.ask("w.world.tick == tick")
    host.run("application.paused = False")

    host.press("F3")
    host.run("digest, inspector = w.world.digest(), find('Inspector'); inspector.playback.seek(5)")
    host.wait_for("inspector.playback.tick == 5 and inspector.selected is not None")
    host.run("inspector.playback.toggle_pause()")
    host.wait_for("inspector.playback.tick > 15")
    assert host.ask("[application.paused, mouse.locked, w.world.digest() == digest]") == [True, False, True]
    assert host.ask("inspector.playback.first_difference") is None
    host.press("F3")
    host.wait_for("w.world.digest() != digest")

    host.press("F3")
    host.run("w.destroy()")
    host.frames()
    assert host.ask("census()") == before
    host.run("mouse.locked = False")


def test_the_shooter(tmp_path):
    with Desktop(tmp_path, (640, 360)) as desktop:
        game = desktop.start("--script", ROOT / "docs" / "examples" / "shooter.py")
        game.draw_small()
        game.run("from __main__ import *; player.z = 6")
        assert game.ask("wildlife.world.doors.is_open('door 0')") is False
        game.press("e")
        game.run("application.time_scale = 4")
        game.wait_for("player.health < 100")
        game.run("""
application.time_scale, player.health, player.ignore = 0, 1000, True
target = min(zombies, key=lambda it: (player.position - it.position).length())
camera.lookAt(render, Vec3(*target.position) + (0, 1.2, 0))
""")
        whole = game.ask("target.health")
        game.click(320, 180)
        assert game.ask("target.health") == pytest.approx(whole - 30)
        game.click()
        game.click()
        game.run("application.time_scale = 1")
        game.wait_for("player.kills > 0 and not target.alive")


def test_the_herding_game(tmp_path):
    with Desktop(tmp_path, (640, 360)) as desktop:
        game = desktop.start("--script", ROOT / "docs" / "examples" / "herding.py")
        game.draw_small()
        game.run("from __main__ import *; dog.position = (-14, 0, -9)")
        with game.holding("w", "d"):
            game.wait_for("dog.x > -10")
        game.press("b", "space")
        assert game.ask("len(wildlife.world.ground.rays.triangles)") == 2 + 7 * 12
        game.run("""
for _ in range(300):  # keep behind the hindmost, for up to a minute
    home = Vec3(11, 0, 7)
    last = max((Vec3(*goat.position) for goat in goats), key=lambda at: (at - home).length())
    dog.position = last + (last - home).normalized() * 3
    wildlife.player.attack()
    wildlife.step(7)
    if most := penned() * (penned() > 5):
        break
""")
        assert game.ask("most") > 5
