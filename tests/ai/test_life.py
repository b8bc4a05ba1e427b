import numpy as np
import pytest

from brodilka import World
from brodilka.content.level.objects import Food, Spawn
from brodilka.lab.testing import run, ticks
from brodilka.sim.recording import Recorder
from tests.ai.cast import FAR_AWAY, PLACID, ROOTED, kinds, pen
from tests.species import arena, spawn, variant

LAWN = Food(position=(0, 0, 0), radius=8, regrow=10)


def meadow(*things, life_cycle=True, **options):
    return arena(*things, life_cycle=life_cycle, **{"player": FAR_AWAY} | options)


@pytest.mark.parametrize("life_cycle", [True, False])
def test_the_well_fed_bear_young_who_are_small_and_grow(life_cycle):
    world = meadow(LAWN, spawn((0, 0, 0), "breeder", count=4, radius=2), life_cycle=life_cycle)
    birth = next((born[0] for events in ticks(world, 30) if (born := kinds(events, "born"))), None)
    assert bool(birth) == life_cycle
    if birth:
        creatures = world.creatures
        assert (creatures.id[birth.row], creatures.generation[birth.row], birth.by < 4) == (4, 1, True)
        assert creatures.radius[birth.row] < 0.15
        run(world, 11)
        assert creatures.radius[birth.row] == pytest.approx(0.3)


def test_one_alone_does_not_breed_and_nor_does_a_crowd():
    for count in (1, 40):
        assert not kinds(
            run(meadow(LAWN, *pen(0, 0, 12), spawn((0, 0, 0), "breeder", count=count, radius=4)), 25), "born"
        )


@pytest.mark.parametrize("life_cycle", [True, False])
def test_hunger_weakens_and_kills_and_the_body_feeds_the_grass_and_goes(tmp_path, life_cycle):
    files = variant(tmp_path, "breeder", "breeder", "appetite = 0.5\nlife.lifespan = 9999")
    lawn = Food(position=(0, 0, 0), radius=0.5, regrow=3600)
    world = meadow(lawn, spawn((0.2, 0, 0.2), "breeder", walk_speed=0), species=files, life_cycle=life_cycle)
    run(world, 10)
    assert (world.creatures.facts["strength"][0] < 0.7) == life_cycle
    eaten = world.grass.amount(world.tick).min()
    assert len(kinds(run(world, 25), "starved")) == world.creatures.gone[0] == life_cycle
    assert eaten < 0.5 and (world.grass.amount(world.tick).min() == 1) == life_cycle
    assert world.game_master.kills == []


def test_the_old_die(tmp_path):
    files = variant(tmp_path, "breeder", "breeder", "life = { lifespan = 30, litter = 0 }")
    world = meadow(LAWN, spawn((0, 0, 0), "breeder", count=20, radius=4), species=files)
    deaths = [world.tick / 35 for events in ticks(world, 40) for _ in kinds(events, "died_old")]
    assert len(deaths) == 20 and np.ptp(deaths) > 10


def test_the_young_take_parts_and_traits_from_both_parents():
    parents = [
        Spawn(position=(x, 0, 0), species="breeder", shell=shell) for x, shell in ((0, "light"), (1, "heavy"))
    ]
    young = []
    for seed in range(8):
        world = meadow(LAWN, *parents, seed=seed)
        speeds = world.creatures.traits["run_speed"][:2].copy()
        for birth in kinds(run(world, 25), "born"):
            why = world.explain(birth.row)
            assert why.traits["armour"] == 0.5 * (why.parts["shell"] == "heavy")
            young += [(why.parts["shell"], np.abs(why.traits["run_speed"] - speeds).min())] * (birth.by < 2)
    shells, mutations = zip(*young, strict=True)
    assert set(shells) == {"light", "heavy"} and 0 < np.mean(mutations) < 0.2


def test_parents_tell_their_young():
    world = meadow(LAWN, spawn((0, 0, 0), "breeder", count=3, radius=1, **PLACID))
    world.damage(0, 1000)
    birth = next(born[0] for events in ticks(world, 40) if (born := kinds(events, "born")))
    assert world.explain(birth.row).opinion.endswith("ther saw you kill #0.")
    assert world.creatures.opinion[birth.row] < -0.4


def test_a_body_feeds_hunters(tmp_path):
    eating = """relations.sheep = "prey"
appetite = 0.001
activities.eat = { priority = 4, goal = "carrion", pace = "run" }
states.eat = [{ pose = "graze", ticks = 5, action = "eat" }]"""
    world = meadow(
        spawn((0, 0, 0), "hunter", view_distance=10),
        spawn((0, 0, 20), "sheep", **ROOTED),
        species=variant(tmp_path, "hunter", "hunter", eating),
    )
    world.creatures.crowd.facts["empty"][0] = 0.9
    world.damage(1, 50, by=None)
    run(world, 8)
    assert world.creatures.facts["empty"][0] < 0.15 and world.creatures.column("meat")[1] < 0.9


def test_foragers_leave_bare_ground_for_better(tmp_path):
    lawns = [Food(position=(x, 0, 0), radius=3, regrow=200) for x in (0, 16)]
    files = variant(tmp_path, "forager", "forager", "appetite = 0.005")
    world = arena(*lawns, spawn((0, 0, 0), "forager", count=30, radius=3), species=files, player=FAR_AWAY)
    run(world, 240)
    grass = world.grass.amount(world.tick)
    assert abs(grass[world.grass.points[:, 0] < 8].mean() - grass[world.grass.points[:, 0] > 8].mean()) < 0.35


def test_a_life_is_saved_replayed_and_rewound(tmp_path):
    recorder = Recorder(meadow(LAWN, spawn((0, 0, 0), "breeder", count=12, radius=3)))
    world = recorder.world
    run(world, 20)
    world.damage(0, 1000)
    world.noise((0, 0, 0), 9)
    run(world, 0.1)
    world.save(tmp_path / "life.save")
    loaded = World.load(tmp_path / "life.save")
    assert run(world, 20) == run(loaded, 20)
    end = world.digest()
    recorder.seek(0)
    assert len(world.creatures) == 12
    recorder.seek(recorder.last_tick)
    assert (world.digest(), loaded.digest(), recorder.first_difference) == (end, end, None)
