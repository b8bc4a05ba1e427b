import numpy as np
import pytest

from brodilka import Command
from brodilka.lab.testing import block, run
from tests.ai.cast import PLACID, ROOTED
from tests.species import arena, spawn

STILL = PLACID | ROOTED


def test_only_those_who_see_a_deed_mind_it():
    watchers = [
        spawn((0, 0, z), heading=heading, **STILL) for z, heading in ((12, 180), (12, 0), (25, 180), (-7, 0))
    ]
    world = arena(spawn((0, 0, 2), **STILL), *watchers, block((0, 1.5, -4), (9, 3, 0.2)))
    world.set_trait(2, "kin_distance", 0)
    world.damage(0, 1000)
    run(world, 1)
    assert world.creatures.opinion[1] < -0.5 and world.creatures.opinion[2:].tolist() == [0, 0, 0]
    assert world.explain(1).opinion == "Afraid of you: saw you kill #0."


def test_the_game_master_weighs_what_they_see():
    def opinion_after(victim, damage):
        world = arena(spawn((0, 0, 2), victim, **STILL), spawn((0, 0, 9), heading=180, **STILL))
        world.damage(0, damage)
        run(world, 0.3)
        return world.creatures.opinion[1]

    assert (
        opinion_after("grazer", 99)
        < opinion_after("sheep", 99)
        < opinion_after("sheep", 20)
        < 0
        == opinion_after("gunner", 99)
    )


@pytest.mark.parametrize("has_wall", [False, True])
def test_word_goes_from_kin_to_kin_and_weakens(has_wall):
    line = [spawn((0, 0, 3 + 3 * at), heading=180, **STILL, view_distance=4) for at in range(7)]
    world = arena(
        spawn((0, 0, 1), **STILL), *line, *[block((0, 1, 10.5), (9, 2, 0.2))] * has_wall, player=(0, 0, -15)
    )
    world.damage(0, 1000)
    run(world, 8)
    opinions, told = world.creatures.opinion[1:], 3 if has_wall else 7
    assert (np.diff(opinions[:told]) > 0).all() and opinions[told - 1] < -0.1 and not opinions[told:].any()
    assert world.explain(3).opinion == "Afraid of you: heard from #2, who heard from #1, who saw you kill #0."
    assert has_wall or world.explain(7).rumour_chain == [6, 5, 4, 3, 1]


@pytest.mark.parametrize("survives", [True, False])
def test_one_survivor_turns_the_next_herd(survives):
    herd = spawn((25, 0, 25), count=20, radius=3, **PLACID)
    world = arena(spawn((0, 0, 2), count=2, radius=1, **PLACID), herd, floor=100)
    world.damage(0, 1000)
    run(world, 1)
    world.move_to([1], (25, 0, 25)) if survives else world.damage(1, 1000)
    run(world, 30)
    assert (world.creatures.opinion[2:].mean() < -0.4) if survives else not world.creatures.opinion[2:].any()


def test_peaceful_company_wins_them_over_and_old_news_does_not_undo_it():
    world = arena(spawn((0, 0, 3), **STILL), *(spawn((x, 0, 4), heading=180, **STILL) for x in (-1, 1)))
    world.damage(0, 1000)
    run(world, 70, Command(weapon="none"))
    assert world.creatures.opinion[1:].min() > 0.9


@pytest.mark.parametrize(
    ("others", "wall", "trusts"), [(0, False, True), (0, True, False), (60, False, False)]
)
def test_one_creature_does_not_speak_for_its_species(others, wall, trusts):
    far_off = spawn((22, 0, 22), count=others, radius=4)
    world = arena(
        spawn((0, 0, 4), cowardice=0, sixth_sense=1, **ROOTED),
        far_off,
        *[block((0, 2, 2), (9, 4, 0.2))] * wall,
    )
    run(world, 35, Command(weapon="none"))
    assert (world.game_master.trust("grazer") > 0.5) == trusts


def test_wounds_count_and_a_kill_takes_their_place():
    world = arena(spawn((20, 0, 20), "sheep", count=20, radius=4))
    for row in range(20):
        world.damage(row, 40)
    title, lines = world.game_master.verdict()
    assert (
        world.game_master.threat("sheep") > 0.9 and title == "The Scourge" and "20 sheep wounded" in lines[0]
    )
    assert not any("grazer" in line for line in lines)
    for row in range(20):
        world.damage(row, 40)
    assert not world.game_master.wounds and world.game_master.grudges[
        world.creatures.species_index[0]
    ] == pytest.approx(7)


def test_saving_one_from_its_attacker_is_a_kindness():
    world = arena(
        spawn((20, 0, 20), "chaser", view_distance=5), spawn((20, 0, 23), "sheep", count=2, radius=1, **STILL)
    )
    world.damage(0, 1, by=1)
    run(world, 0.5)
    world.damage(0, 1000)
    run(world, 0.5)
    assert world.creatures.opinion[1] > world.creatures.opinion[2] > 0.2
    assert "You came to the aid of 1 sheep." in world.game_master.verdict()[1]
