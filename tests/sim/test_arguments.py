import numpy as np
import pytest
from msgspec.structs import replace

from brodilka import BadInput, World
from brodilka.ai.species import extensions
from brodilka.content.level.objects import Box, Level, Spawn, Start
from brodilka.content.species.traits import Traits
from brodilka.lab.testing import block, run
from tests.species import arena, spawn, variant


def bare_spawn(**traits):
    return Spawn(position=(0, 0, 5), species="grazer", traits=Traits(**traits))


@pytest.mark.parametrize(
    ("make", "field"),
    [
        (lambda: spawn((0, 0, 5), kin_distance=1000), "kin_distance"),
        (lambda: spawn((0, 0, 5), cowardise=1), 'did you mean "cowardice"'),
        (lambda: arena(bare_spawn(run_speed=50)), r"objects\[1\].traits.run_speed"),
        (lambda: arena(bare_spawn(health=0)), "health"),
        (lambda: arena(bare_spawn(size=float("nan"))), "size"),
        (lambda: arena(Box(position=(0, 0, 0), size=(1, 0, 1))), "size"),
        (lambda: arena(player=(0, 0, 1e9)), "player.position"),
        (lambda: arena(seed="one"), "seed"),
        (lambda: arena(floor=50, ground=arena().ground), "ground"),
    ],
)
def test_a_level_made_in_python_gets_the_checks_of_a_file(make, field):
    with pytest.raises(BadInput, match=field):
        make()


def test_a_species_changed_in_python_gets_the_checks_of_a_file():
    kit = arena().kit
    kit.species["grazer"] = replace(kit.species["grazer"], radius=50)
    with pytest.raises(BadInput, match="grazer: radius"):
        World(kit)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda world: world.move_to([0.7], (1, 0, 1)), "whole numbers"),
        (lambda world: world.move_to([float("nan")], (1, 0, 1)), "whole numbers"),
        (lambda world: world.move_to([True], (1, 0, 1)), "each of the 2 creatures"),
        (lambda world: world.move_to([0], (1, 0)), "point"),
        (lambda world: world.move_to([0], (1, 0, 1e300)), "point"),
        (lambda world: world.remove([-1]), "no creature -1"),
        (lambda world: world.damage(0.5, 1), "whole numbers"),
        (lambda world: world.damage(0, -1), "damage"),
        (lambda world: world.damage(0, 1, by=7), "no creature 7"),
        (lambda world: world.set_trait(0, "kin_distance", 20), "kin_distance"),
        (lambda world: world.spawn("grazer", (0, 0, 5), cowardice=2), "cowardice"),
        (lambda world: world.spawn("grazer", (0, 0, 5), count=1.5), "count"),
        (lambda world: world.player.place((0, float("inf"), 0)), "position"),
    ],
)
def test_a_bad_argument_is_refused_and_changes_nothing(call, message):
    world = arena(spawn((0, 0, 9), count=2))
    before = world.digest()
    with pytest.raises(BadInput, match=message):
        call(world)
    assert world.digest() == before


def test_numpy_values_work_and_save(tmp_path):
    thing = Spawn(
        position=np.array([0, 0, 5.0]),
        species=np.str_("bug"),
        count=np.int64(2),
        traits=Traits(size=np.float32(2)),
    )
    floor = block(np.array([0, -0.5, 0]), (np.int32(30), 1, 30))
    world = World(
        Level(player=Start(position=np.zeros(3)), objects=(floor, thing)), np.int64(3), np.str_("hard")
    )
    world.spawn(
        world.creatures.species[0], world.creatures.position[0], np.int8(1), np.float32(1), size=np.float64(1)
    )
    world.set_trait(np.int64(0), np.str_("cowardice"), np.float32(0.5))
    world.damage(np.int32(1), np.float32(1000), by=np.int64(0))
    run(world, 1)
    world.save(tmp_path / "one.save")
    assert World.load(tmp_path / "one.save").digest() == world.digest()


def test_the_arrays_cannot_be_written_to():
    creatures = arena(spawn((0, 0, 9))).creatures
    for array in (
        creatures.position,
        creatures.health,
        creatures.alive,
        creatures.traits["size"],
        creatures.emotion("fear"),
    ):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_a_sense_cannot_change_the_crowd_in_the_middle_of_a_thought(tmp_path, monkeypatch):
    monkeypatch.setitem(
        extensions.SENSES, "greedy", lambda world, rows: len(world.spawn("grazer", (0, 0, 5), 500))
    )
    files = variant(tmp_path, "grazer", "grazer", 'emotions.fear.when.x = [{ of = "greedy" }]')
    with pytest.raises(BadInput, match="a sense may only read"):
        run(arena(spawn((0, 0, 9)), species=files), 1)
