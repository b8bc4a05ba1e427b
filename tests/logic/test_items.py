"""Things that are carried, within a level and on to the next."""

import numpy as np
import pytest
from msgspec.structs import replace

from brodilka.content.level.files import save_level
from brodilka.content.level.objects import Item, Pickup, Plate
from brodilka.core.errors import BadInput
from brodilka.lab.pointing import look_at
from brodilka.lab.testing import block, run
from brodilka.sim.command import Command
from brodilka.sim.recording import Recorder
from brodilka.sim.world import World
from tests.logic.test_rules import PEN, named, said, saying
from tests.species import arena, spawn, variant

CRATE, AHEAD = Item(name="crate", position=(0, 0, 3)), Command(forward=1)


def test_a_crate_is_carried_to_a_plate_and_holds_it_down(tmp_path):
    plate = Plate(name="plate", position=(0, 0, 7.5), weight=40)
    rules = [saying({"carries": "crate"}, "mine"), saying({"pressed": "plate"}, "down")]
    world = arena(CRATE, plate, rules=rules)
    recorder = Recorder(world)
    assert said(world, 2.2, AHEAD) == ["mine", "down"] and world.items.carried == [CRATE]
    world.step(Command(drop=True))
    run(world, 1)
    run(world, 2, Command(forward=-1))
    assert not world.items.carried and world.rules.state.pressed
    recorder.save(tmp_path / "a.replay")
    replay = Recorder.load(tmp_path / "a.replay")
    replay.seek(replay.last_tick)
    assert replay.world.digest() == world.digest()
    run(world, 4, AHEAD)
    assert world.items.carried and not world.rules.state.pressed


def test_nothing_is_picked_up_through_a_wall_or_put_down_over_a_brink():
    world = arena(CRATE, block((0, 1.5, 2.6), (5, 3, 0.1)))
    run(world, 2, AHEAD)
    assert not world.items.carried
    world = arena(replace(CRATE, position=(0, 0, 4)), floor=10, player=(0, 0, 4.8))
    run(world, 0.5)
    world.step(Command(drop=True))
    assert world.items.whereabouts(1).position[2] < 5 and not world.items.carried


def test_a_creature_fetches_a_thing_and_drops_it_when_hurt():
    rules = [
        {"when": {"after": 0}, "do": [{"send": "mule", "to": "crate"}]},
        {"when": {"after": 5}, "do": [{"send": "mule", "to": "pen"}]},
        saying({"in": "pen", "item": "crate"}),
    ]
    crate = replace(CRATE, position=(10, 0, 0), carriers="mule")
    world = arena(
        crate, PEN, named("mule", (10, 0, -4), "ally"), spawn((10, 0, 1)), player=(-25, 0, -25), rules=rules
    )
    assert said(world, 16) == ["yes"] and world.items.whereabouts(1).carrier == 0
    world.damage(0, 1, by=None)
    run(world, 0.3)
    item = world.items.whereabouts(1)
    assert item.carrier == -1 and np.allclose(item.position, world.creatures.position[0], atol=1)


def test_the_player_goes_on_with_their_name_health_things_and_followers(tmp_path):
    follows = "[activities.follow]\npriority = 9\ngoal = 'follow'\nwhen.always = [{ of = 'aware' }]"
    key = Item(name="key", kind="key", position=(0, 0, 0))
    second = arena(replace(key, waits=True), spawn((9, 0, 9)), rules=[saying({"carries": "key"})])
    assert not said(second)
    save_level(second.kit.level, tmp_path / "Пещера 2.json")
    dogs = spawn((0, 0, 4), "dog", 180, size=1.3, sixth_sense=1), spawn((25, 0, 25), "dog")
    things = key, replace(CRATE, position=(0, 0, 0)), Pickup(position=(0, 0, 0))
    level = arena(
        spawn((5, 0, 0)), *dogs, *things, species=variant(tmp_path, "dog", "ally", follows)
    ).kit.level
    first = World(replace(level, next="Пещера 2.json", path=tmp_path / "first.json"))
    first.damage(0, 1e6)
    run(first, 1)
    first.player.health = 61

    world = first.next_level()
    world.save(tmp_path / "a.save")
    loaded = World.load(tmp_path / "a.save")
    for one in world, loaded, World(loaded.kit, arrival=loaded.arrival):
        assert one.player.health == 61 and one.player.has_flamethrower
        assert one.game_master.threat("grazer") == first.game_master.threat("grazer") > 0.2
        assert one.creatures.species.tolist() == ["grazer", "dog"] and one.creatures.size[1] == 1.3
        assert one.creatures.opinion[0] < -0.2
        assert [it.name for it in one.items.carried] == ["key", "crate"] and said(one) == ["yes"]
    with pytest.raises(BadInput, match="no next level"):
        world.next_level()


@pytest.mark.parametrize("escapes", [True, False])
def test_word_runs_ahead_only_with_a_witness_who_lives(tmp_path, escapes):
    save_level(arena(spawn((9, 0, 9))).kit.level, tmp_path / "second.json")
    level = arena(spawn((5, 0, 0)), spawn((5, 0, 2), heading=180), spawn((-25, 0, -25))).kit.level
    first = World(replace(level, next="second.json", path=tmp_path / "first.json"))
    first.damage(0, 1e6)
    run(first, 1)
    first.damage(1, 0 if escapes else 1e6)
    run(first, 1)
    assert (first.next_level().creatures.opinion[0] < -0.4) == escapes


def test_the_ending_names_companions_and_deeds_of_every_level(tmp_path):
    save_level(replace(arena(spawn((9, 0, 9))).kit.level, name="the cave"), tmp_path / "second.json")
    helpers = [spawn((x, 0, 4), "helper") for x in (-3, 0, 3)]
    rules = [{"when": {"after": 0}, "do": [{"note": "You set out at dawn."}]}]
    level = arena(spawn((25, 0, 25)), *helpers, rules=rules).kit.level
    first = World(replace(level, name="the field", next="second.json", path=tmp_path / "first.json"))
    for row in 1, 2, 3:
        run(first, 0.5, look_at(first, row, call=True))
    run(first, 1)
    loyal, fallen, left = (first.name_of(row) for row in (1, 2, 3))
    first.damage(0, 1e6)
    first.remove([3])
    first.damage(2, 1e6, by=None)
    first.creatures.crowd.facts["grief"] = 0

    first.next_level().save(tmp_path / "a.save")
    world = World.load(tmp_path / "a.save")
    run(world, 2)
    assert world.creatures.companion.tolist() == [False, True] and world.name_of(1) == loyal
    assert world.name_of(0) not in map(first.name_of, range(4))
    title, lines = world.game_master.verdict()
    assert title == "The Careless" and lines[0].startswith("You killed 1 grazer")
    assert lines[-4:] == [
        f"{loyal} came with you all the way from the field.",
        f"{fallen} died in the field.",
        f"{left} went with you for a while.",
        "You set out at dawn.",
    ]
