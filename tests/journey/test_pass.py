"""The pass's design: each obstacle has its answers, and none is passed without a herd or a deed."""

from functools import cache

import numpy as np
import pytest

from brodilka import Command, World, load_level
from brodilka.content.kit import gather
from brodilka.lab.fighters import clumsy
from brodilka.nav.ground import Ground
from tests.journey import mountain_pass as scripts
from tests.journey.hiker import Hiker, idle, play

FOOT, SADDLE = (0, 0, -76), (0, 5, 35)


@cache
def shared():
    kit = gather(load_level("pass"))
    return kit, Ground(kit)


def start(place=None, *, among=None, seed=1, adapt=True):
    """`among` are the species that stay."""
    kit, ground = shared()
    world = World(kit, seed=seed, ground=ground, adapt=adapt)
    if among is not None:
        world.remove(np.flatnonzero(~np.isin(world.creatures.species, among)))
    if place:
        world.player.place(place)
        world.player.checkpoint = place
    world.step(Command(weapon="none"))
    return world


def befriend(world, place, count=6, **traits):
    rows = world.spawn("goat", place, count, 2, size=1, **traits)
    world.creatures.crowd.bodies["opinion"][rows] = world.creatures.crowd.facts["companion"][rows] = 1
    return rows


def has(world, flag):
    return flag in world.rules.state.flags


def damage(events):
    return sum(event.amount for event in events if event.kind == "player_hurt")


def wait(seconds):
    return lambda hiker: hiker.wait(seconds)


def test_the_herd_gate_does_not_open_for_the_player_alone():
    world = start(scripts.PLATE)
    play(world, wait(2), 1)
    assert not world.is_open("Herd gate")


@pytest.mark.parametrize("move", [scripts.lure, scripts.drive])
def test_goats_that_are_no_friends_can_be_got_onto_the_plate(move):
    world = start()
    play(world, lambda hiker: move(hiker, scripts.PLATE, lambda: hiker.flag("through")), 2)
    assert world.is_open("Herd gate")


def test_strays_come_down_each_time_that_the_goats_are_killed():
    world = start(FOOT)
    for _ in range(2):
        for row in np.flatnonzero(scripts.goats(Hiker(world))):
            world.damage(row, 1000)
        play(world, lambda hiker: hiker.wait(20, lambda: scripts.goats(hiker).any()), 1)
        assert scripts.goats(Hiker(world)).sum() > scripts.HERD


@pytest.mark.parametrize(("place", "is_safe"), [((7.5, 2, -36.8), True), ((-3, 2.6, -27), False)])
def test_wolves_take_a_goat_in_the_dark_but_not_by_a_fire(place, is_safe):
    world = start(FOOT, among=["winter_wolf"])
    world.creatures.crowd.facts["empty"][:] = 1
    (row,) = world.spawn("goat", place, walk_speed=0, run_speed=0)
    play(world, wait(25), 1)
    assert world.creatures.alive[row] == is_safe


def test_companion_goats_keep_with_the_player_from_fire_to_fire():
    world = start(scripts.WOOD_GATE, among=["winter_wolf"])
    world.creatures.crowd.facts["empty"][:] = 1
    rows = befriend(world, (0, 0.5, -51))
    play(world, scripts.lead_through_the_wood, 2)
    is_through = world.creatures.alive[rows] & (world.creatures.position[rows, 2] > -18)
    assert is_through.sum() >= scripts.HERD


def test_once_the_wolves_are_shut_in_the_goats_go_up_by_themselves():
    world = start(scripts.WOOD_GATE)
    world.open("Herd gate")
    play(world, scripts.shut_the_den, 2)
    hiker = Hiker(world)

    def are_through():
        return (scripts.gaps_to(hiker, scripts.BANK)[scripts.goats(hiker)] < 8).sum() >= scripts.HERD

    play(world, lambda it: it.wait(40, are_through), 1)
    assert are_through()
    assert not world.game_master.chronicle.spotted_by


@pytest.mark.parametrize("answer", [scripts.send_a_leaper, scripts.lure_a_leaper])
def test_a_goat_lowers_the_bridge(answer):
    world = start(scripts.BANK, among=[])
    world.player.berries = 3
    world.spawn("goat", (-3, 4, -7), cowardice=0)
    if answer is scripts.send_a_leaper:
        befriend(world, (-1, 4, -8), 1)
    play(world, answer, 1)
    assert world.is_open("Bridge")
    assert world.player.position[2] < 4.5


def test_a_crowd_at_the_brink_does_not_hold_the_bridge_up():
    world = start((-4.8, 4, 6.6), among=[])
    rows = befriend(world, (2, 4, -7), 20)
    play(world, lambda hiker: scripts.lead_to(hiker, scripts.FOLD, 15), 1)
    assert (world.creatures.position[rows, 2] > 5).sum() >= 18


def test_the_player_can_lower_the_bridge_alone_but_the_fold_asks_for_a_herd():
    world = start(scripts.BANK, among=[])
    play(world, scripts.take_the_far_stones, 2)
    play(world, lambda hiker: hiker.light("Fold beacon"), 1)
    assert world.is_open("Bridge")
    assert not world.is_open("Fold gate")
    befriend(world, scripts.FOLD, scripts.HERD)
    play(world, wait(1), 1)
    assert world.is_open("Fold gate")


def test_the_high_gate_stays_shut_to_one_who_slips_past_the_revenant():
    world = start((0, 8, 81), among=["frost_revenant"])
    play(world, wait(3), 1)
    assert not world.is_open("High gate")


def test_the_revenant_can_be_caged_unseen():
    world = start(SADDLE, among=["frost_revenant"])
    play(world, scripts.cage_the_revenant, 3)
    assert world.is_open("High gate")
    assert not world.game_master.chronicle.spotted_by


def test_a_brave_herd_brings_the_revenant_down():
    world = start(SADDLE, among=["frost_revenant"])
    befriend(world, SADDLE, 6, cowardice=0.2, health=130, bite=16)
    play(world, scripts.send_the_herd, 2)
    assert world.game_master.chronicle.felled == ["frost_revenant"]


def test_the_duel_costs_far_more_without_the_dodge():
    with_it, without = (
        damage(play(start(SADDLE, among=["frost_revenant"]), scripts.fight, 2, verb))
        for verb in (None, "dodge")
    )
    assert without >= with_it + 30


@pytest.mark.slow
def test_the_game_master_lets_a_clumsy_fighter_win_with_far_fewer_falls():
    deaths = {True: 0, False: 0}
    for adapt in deaths:
        for seed in (1, 2):
            world = start(SADDLE, among=["frost_revenant"], seed=seed, adapt=adapt)
            play(world, lambda hiker: clumsy(hiker.world), 4)
            assert scripts.revenant(Hiker(world)) is None
            deaths[adapt] += world.game_master.chronicle.deaths
    assert 2 * deaths[True] < deaths[False]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "note"),
    [
        (scripts.kind, "revenant fell"),
        (scripts.cruel, "broke the pack"),
        (scripts.unseen, "caged the revenant"),
    ],
)
def test_each_player_crosses_the_pass(script, note):
    world = start()
    play(world, script, 12)
    assert world.quest.finished
    assert any(note in it for it in world.game_master.chronicle.notes)


@pytest.mark.slow
def test_waiting_and_walking_does_not_cross_the_pass():
    world = start()
    play(world, idle, 5)
    assert not has(world, "freed")
