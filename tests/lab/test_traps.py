"""Places that the player gets into and not out of, at random angles and offsets."""

import numpy as np
import pytest
from msgspec.structs import replace

from brodilka.content.kit import gather
from brodilka.content.level.objects import Beacon, Fire, Level, Ramp, Stairs, Start, Water
from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.lab.problems import find_problems, kit_problems
from brodilka.lab.testing import block


def slab(west, east, south, north, top=0.0, depth=8.0):
    middle = (west + east) / 2, top - depth / 2, (south + north) / 2
    return block(middle, (east - west, depth, north - south))


def yard(depth, side=24, x=0, z=9):
    """Ground round a 6 m pit."""
    return [
        slab(-side, side, -side, z - 3),
        slab(-side, side, z + 3, max(side, z + 9)),
        slab(-side, x - 3, z - 3, z + 3),
        slab(x + 3, side, z - 3, z + 3),
        slab(x - 3, x + 3, z - 3, z + 3, -depth, 1),
    ]


def problems(objects, seed):
    """Of the level turned and moved at random, with their places put back."""
    dice = np.random.default_rng(seed)
    angle, shift = dice.uniform(0, 360), dice.uniform(-40, 40, 3)
    turn = rotation_matrix((0, angle, 0))

    def moved(thing):
        thing = replace(thing, position=tuple((turn @ thing.position + shift).tolist()))
        if hasattr(thing, "rotation"):
            return replace(thing, rotation=(0, thing.rotation[1] + angle, 0))
        return thing

    found = find_problems(Level(player=moved(Start(position=(0, 0, 0))), objects=tuple(map(moved, objects))))
    return [(it, it.place and turn.T @ (it.place - shift)) for it in found]


@pytest.mark.parametrize(("seed", "depth"), [(1, 2), (2, 3), (3, 7)])
def test_a_pit_is_reported_with_its_place(seed, depth):
    [(problem, place)] = problems(yard(depth), seed)
    assert problem.severity == "warning" and "and not out again" in problem.message
    assert place == pytest.approx([0, -depth, 9], abs=0.5)


WAYS_OUT = {
    "a jump": yard(1.7),
    "a ramp": [*yard(3), Ramp(position=(0, -1.5, 10), size=(1.5, 3, 4))],
    "steep stairs": [*yard(3), Stairs(position=(0, -1.5, 10.8), size=(1.5, 3, 2.4), steps=8)],
    "a crate": [*yard(2.4), slab(2, 3, 11, 12, -1.3, 1.1)],
    "a post too thin for the map": [*yard(2.4), slab(2.3, 2.6, 9, 9.3, -1.3, 1.1)],
    "dying in a fire": [*yard(3), Fire(position=(0, -3, 9), radius=2)],
    "drowning, which returns them to dry land": [*yard(3), Water(position=(0, -1, 9), size=(9, 9))],
    "no way in": [slab(-15, 15, -15, 15), slab(-3, 3, 6, 12, 3, 3), slab(-1, 1, 8, 10, 6, 3)],
    "a fall from a narrow ledge, which returns them to the top": [
        slab(-9, 9, -9, 4),
        slab(-9, 9, 4, 5.2, -3),
    ],
    "a start on a perch": [slab(-2, 2, -2, 2), slab(-20, 20, -20, 20, -4)],
    "a drop to the only beacon": [*yard(3), Beacon(position=(0, -3, 9))],
}


@pytest.mark.parametrize(("seed", "name"), list(enumerate(WAYS_OUT)))
def test_what_is_no_trap(seed, name):
    assert problems(WAYS_OUT[name], seed) == []


def test_a_wide_shelf_over_the_void_is_a_trap_since_a_fall_returns_the_player_to_it():
    [(_, place)] = problems([slab(-9, 9, -9, 4), slab(-9, 9, 4, 10, -3)], seed=4)
    assert place[1] == pytest.approx(-3, abs=0.01)


def test_a_pen_that_is_got_into_along_a_wall_is_a_trap_until_it_has_a_stile():
    walls = [
        slab(-5, 5, 4, 5, 2.2),
        slab(-5, 5, 11, 12, 2.2),
        slab(-5, -4, 5, 11, 2.2),
        slab(4, 5, 5, 11, 2.2),
    ]
    pen = [slab(-15, 15, -15, 18), *walls]
    outside, inside = slab(-1, 1, 3, 4, 0.9), slab(-1, 1, 10, 11, 0.9)
    assert [len(problems([*pen, *stiles], 5)) for stiles in ([], [outside], [outside, inside])] == [0, 1, 0]


def test_a_one_way_drop_between_beacons_names_both():
    beacons = Beacon(position=(0, -3, 9), name="low"), Beacon(position=(9, 0, -9), name="high")
    [(problem, _)] = problems([*beacons, *yard(3)], seed=6)
    assert (problem.index, problem.severity) == (0, "warning")
    assert 'cannot get back to objects[1] (beacon "high")' in problem.message
    assert problems([*beacons, *WAYS_OUT["a ramp"]], seed=6) == []


def test_beacons_down_two_one_way_drops_cannot_both_be_lit():
    beacons = Beacon(position=(0, -4, 12)), Beacon(position=(0, -4, -12))
    ridge = slab(-6, 6, -6, 6), slab(-5, 5, 6, 16, -4), slab(-5, 5, -16, -6, -4)
    [(problem, _)] = problems([*beacons, *ridge], seed=7)
    assert problem.severity == "error" and "but not to both" in problem.message
    level = Level(player=Start(position=(0, 0, 0)), objects=(*beacons, *ridge))
    assert [it.message for it in kit_problems(gather(level), traps=False)] == [problem.message]


def test_a_far_pit_in_a_huge_plain_is_found():
    [(_, place)] = problems(yard(3, side=3000, x=200, z=300), seed=8)
    assert place == pytest.approx([200, -3, 300], abs=0.5)


@pytest.mark.parametrize(
    ("gap", "rise", "is_cut_off"), [(3, 0, False), (7, 0, True), (0, 2, True), (7, -9, False)]
)
def test_whether_a_huge_plain_is_cut_off_from_another(gap, rise, is_cut_off):
    plains = slab(-2000, 2000, -2000, 10), slab(-2000, 2000, 10 + gap, 2000, rise)
    found = problems([Beacon(position=(0, rise, 60)), *plains], seed=9)
    assert [(it.severity, "cannot get to it" in it.message) for it, _ in found] == [
        ("error", True)
    ] * is_cut_off


@pytest.mark.parametrize(("seed", "gap"), list(enumerate((4.0, 4.2, 4.4, 4.6))))
def test_an_island_at_the_limit_of_a_level_jump_is_no_trap(seed, gap):
    assert problems([slab(-6, 6, -6, 3), slab(-4, 4, 3 + gap, 14)], seed) == []
