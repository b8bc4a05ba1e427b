"""Three ways through the ruin. Each obstacle is tried until it is passed, so a death only costs time."""

from itertools import islice

import numpy as np

from brodilka import Command
from brodilka.core.clock import TICKS_PER_SECOND

PATIENCE = 40 * TICKS_PER_SECOND  # for one fight, or one leg of a walk


# Moves


def _at(x, z):
    """The ground there, which rises toward the tower."""
    return x, float(np.interp(z, (14, 18, 46, 50, 90, 94), (0, 1.5, 1.5, 3, 3, 4.5))), z


def _by(hiker, *places, **gait):
    for x, z in places:
        yield from islice(hiker.go(_at(x, z), 0.4, **gait), PATIENCE)


def _living(hiker, species, place, within):
    creatures = hiker.creatures
    gaps = np.linalg.norm(creatures.position - hiker.place(place), axis=1)
    return creatures.alive & (creatures.species == species) & (gaps < within)


def _hostile(hiker, place, within):
    return _living(hiker, "robot", place, within) | _living(hiker, "mushroom", place, within)


def _has_key(hiker):
    return any(item.name == "Golden key" for item in hiker.world.items.carried)


def _is_down(hiker, plate):
    return hiker.index(plate) in hiker.world.rules.state.pressed


def _light(hiker, beacon, **gait):
    while not (yield from hiker.light(beacon, **gait)):
        yield from hiker.wait(1)


def _pass(hiker, door, beyond, seconds, **gait):
    """Goes through once the door has lifted, if it does in that time."""
    creep = gait.get("creep", False)
    if (yield from hiker.wait(seconds, lambda: hiker.world.is_open(door), creep=creep)):
        yield from hiker.wait(2.6, creep=creep)
        yield from _by(hiker, beyond, **gait)


def _unlock(hiker):
    while not hiker.world.is_open("Golden door"):
        yield from _by(hiker, (-4, 10))
        yield from hiker.wait(2)


def _ours(hiker, *parts):
    return hiker.creatures.companion & np.any([hiker.with_part(part) for part in parts], axis=0)


def _free(hiker):
    return hiker.creatures.companion & (hiker.creatures.facts["sent"] == 0)


def win_over(hiker, part, bush, count=1):
    for _ in range(8):
        if _ours(hiker, part).sum() >= count:
            return
        if not hiker.world.player.berries:
            yield from hiker.touch(bush)
        strangers = hiker.with_part(part) & ~hiker.creatures.companion & _living(hiker, "bug", bush, 30)
        if (row := hiker.nearest(strangers)) is None:
            yield from hiker.wait(5)
            continue
        yield from islice(hiker.go(hiker.creatures.position[row].copy(), 3), PATIENCE)
        yield from hiker.use(row, throw="berry")
        yield from hiker.wait(8, lambda row=row: hiker.creatures.opinion[row] > 0.45)
        yield from hiker.use(row, call=True)
        yield from hiker.wait(0.6)


def _gather(hiker):
    """A call at the sky is to every companion. It waits for stragglers."""

    def are_here():
        return not (hiker.creatures.companion & ~_living(hiker, "bug", hiker.world.player.point, 7)).any()

    yield from hiker.wait(0.4)
    yield Command(pitch=89, call=True)
    yield from hiker.wait(0.5)
    yield from hiker.wait(12, are_here)


def _single_out(hiker, wait_at, *parts):
    """The rest wait there, so the next order is only to those with one of these parts."""
    yield from _gather(hiker)
    yield from hiker.use(_at(*wait_at), send=True)
    yield from hiker.wait(2)
    for row in np.flatnonzero(_ours(hiker, *parts)).tolist():
        for _ in range(3):
            if hiker.creatures.facts["sent"][row]:
                yield from hiker.use(row, call=True)


def _set_on(hiker, foes):
    for _ in range(6):
        if (row := hiker.nearest(foes())) is not None:
            yield from hiker.use(row, send=True)
            yield from hiker.wait(12, lambda row=row: not hiker.creatures.alive[row])


def _cut_down(hiker, *wanted, weapon="sword"):
    """Each is a function that gives a mask; the earlier go first."""

    def moves():
        yield Command(weapon=weapon)
        while rows := [row for mask in wanted if (row := hiker.guide.nearest(mask())) is not None]:
            yield hiker.guide.chase(rows[0])

    return islice(moves(), PATIENCE)


def _put_down(hiker, plate, **gait):
    yield from hiker.go(plate, 0.3, **gait)
    creep = gait.get("creep", False)
    while any(item.kind == "crate" for item in hiker.world.items.carried):
        yield Command(drop=True, creep=creep)
        yield from hiker.wait(0.3, creep=creep)


def _whereabouts(hiker, item):
    return hiker.world.items.whereabouts(hiker.index(item)).position


def _take(hiker, item, **gait):
    yield from hiker.go(_whereabouts(hiker, item), 1, **gait)
    yield from hiker.wait(0.4, creep=gait.get("creep", False))


# The gate


def gate_with_spiked_bugs(hiker):
    while not hiker.flag("inside"):
        yield from win_over(hiker, "spiked", "Wayside berries", 2)
        yield from _by(hiker, (0, -46))
        yield from _single_out(hiker, (5, -48), "spiked", "plated")
        yield from _by(hiker, (0, -40))
        yield from _set_on(hiker, lambda: _living(hiker, "robot", "Gate", 30) & _outside(hiker))
        yield from _gather(hiker)
        yield from _pass(hiker, "Gate", (0, -16), 2)


def _outside(hiker):
    return hiker.creatures.position[:, 2] < hiker.place("Gate")[2]


def gate_by_the_sword(hiker):
    while not hiker.flag("inside"):
        yield from _cut_down(hiker, lambda: _living(hiker, "robot", "Gate", 60) & _outside(hiker))
        yield from _pass(hiker, "Gate", (0, -16), 2)


def gate_by_a_stone(hiker):
    while not hiker.flag("inside"):
        if hiker.index("Gate lamp lever") not in hiker.world.rules.state.pulled:
            yield from _by(hiker, (0, -44.5))
            yield from _by(hiker, (0, -37), (-9, -35), (-14, -27), creep=True)
            yield from hiker.touch("Gate lamp lever", creep=True)
        yield from _by(hiker, (-5.6, -25), creep=True)
        yield from hiker.use(_at(5, -33), throw="stone", creep=True)
        yield from _pass(hiker, "Gate", (0, -16), 8, creep=True)


# The crypt


def crypt_with_a_lantern_bug(hiker):
    while not _has_key(hiker):
        yield from win_over(hiker, "lantern", "Square berries")
        yield from _by(hiker, (-7, -3))
        yield from _single_out(hiker, (-5, 1), "lantern")
        yield from _by(hiker, (-14, -3), (-16.6, 1.1))
        yield from hiker.use(_whereabouts(hiker, "Golden key"), send=True)
        yield from hiker.wait(20, lambda: _has_key(hiker))
    yield from _by(hiker, (-7, -3))
    yield from _gather(hiker)


def crypt_by_the_sword(hiker):
    while not _has_key(hiker):
        yield from _by(hiker, (-19, -7.1), run=True)
        yield from _cut_down(hiker, lambda: _living(hiker, "robot", "Vault lever", 45))
        yield from hiker.touch("Vault lever", run=True)
        yield from hiker.wait(2)
        yield from _take(hiker, "Golden key", run=True)


def crypt_by_creeping(hiker):
    """It has one chance."""
    yield from _by(hiker, (-14, -4), (-18.5, -7.1))
    yield from _by(hiker, *((x, -7.1) for x in (-21, -24, -27, -30, -34)), creep=True)
    yield from hiker.wait(2, creep=True)
    if hiker.world.is_open("Vault doors"):
        yield from _by(hiker, (-34, -2), creep=True)
        yield from _take(hiker, "Golden key")
        yield from _by(hiker, (-16, -2.2))


# The gallery


def gallery_with_an_armoured_bug(hiker):
    while not hiker.flag("gallery"):
        yield from win_over(hiker, "plated", "Gallery berries")
        yield from _by(hiker, (-7, 28), (-7, 34))
        yield from _single_out(hiker, (-11, 38), "plated", "spiked")
        if (_free(hiker) & ~_ours(hiker, "plated", "spiked")).any() or not _free(hiker).any():
            continue  # the order would reach some that the guns can hurt
        yield from hiker.use("Green plate", send=True)
        yield from _pass(hiker, "Green door", (-12, 47), 15)
    yield from _gather(hiker)


def gallery_by_the_sword(hiker):
    while not hiker.flag("gallery"):
        yield from _take(hiker, "Store crate", run=True)
        yield from _cut_down(hiker, lambda: _living(hiker, "turret", "Green plate", 20))
        yield from _put_down(hiker, "Green plate", run=True)
        yield from _pass(hiker, "Green door", (-12, 47), 2, run=True)


def gallery_in_the_dark(hiker):
    while not hiker.flag("gallery"):
        yield from _take(hiker, "Store crate")
        if hiker.index("Gallery lamp lever") not in hiker.world.rules.state.pulled:
            yield from _by(hiker, (-6, 24), (2, 22.5))
            yield from _by(hiker, (19.6, 23), creep=True)
        yield from _by(hiker, (10, 23.5), (9, 31), creep=True)
        yield from _put_down(hiker, "Green plate", creep=True)
        yield from _by(hiker, (5, 34), creep=True)
        yield from _pass(hiker, "Green door", (-12, 47), 2)


# The cloister


def _patrol(hiker):
    north = hiker.creatures.position[:, 2]
    return _living(hiker, "robot", "Great plate", 40) & (north > 44) & (north < 88)


def cloister_with_a_stout_bug(hiker):
    while not hiker.flag("cloister"):
        yield from _by(hiker, (-9, 55))
        yield from _single_out(hiker, (-14, 57), "stout")  # a lantern would give the player away
        yield from win_over(hiker, "stout", "Garden berries")
        yield from _by(hiker, (-3, 57))
        yield from _wait_for_a_gap(hiker, (0, 63.6))
        yield from _by(hiker, (0, 61), (0, 68))
        yield from hiker.use("Great plate", send=True)
        yield from hiker.go("Small plate", 0.4)
        yield from hiker.wait(10, lambda: hiker.flag("cloister"))
    yield from _wait_for_a_gap(hiker, (0, 84.4))
    yield from _by(hiker, (0, 91), (-9, 95))
    yield from _gather(hiker)


def cloister_with_crates(hiker):
    while not hiker.flag("cloister"):
        yield from _by(hiker, (0, 62), run=True)
        yield from _cut_down(hiker, lambda: _patrol(hiker))
        if not _is_down(hiker, "Great plate"):
            for crate in ("West crate", "North crate", "East crate"):
                yield from _take(hiker, crate, run=True)
            yield from _put_down(hiker, "Great plate", run=True)
        yield from hiker.go("Small plate", 0.4)
        yield from hiker.wait(2)


def cloister_with_a_robot(hiker):
    if not hiker.flag("cloister"):
        yield from _by(hiker, (-6, 57))
        yield from _by(hiker, (-3, 58.5), creep=True)
        yield from _wait_for_a_gap(hiker, (0, 63.6), creep=True)
        yield from _by(hiker, (-0.5, 60), (-1, 62), (-3, 68), creep=True)
    while not hiker.flag("cloister"):
        yield from hiker.go("Small plate", 0.4, creep=True)
        yield from hiker.wait(40, lambda: _living(hiker, "robot", "Great plate", 10).any(), creep=True)
        yield from hiker.use(np.add(hiker.place("Great plate"), (-1, 0, 0)), throw="stone", creep=True)
        yield from hiker.wait(8, lambda: hiker.flag("cloister"), creep=True)
    yield from _by(hiker, (-2, 79), creep=True)
    yield from _wait_for_a_gap(hiker, (0, 84.4), creep=True)
    yield from _by(hiker, (0, 92), creep=True)


def _wait_for_a_gap(hiker, crossing, **gait):
    def is_clear():
        return not (_patrol(hiker) & _living(hiker, "robot", _at(*crossing), 11)).any()

    yield from hiker.wait(60, is_clear, **gait)


# The tower


def tower_with_a_springer(hiker):
    while not hiker.flag("tower"):
        yield from win_over(hiker, "springer", "Terrace berries")
        yield from _by(hiker, (-9, 95))
        yield from _single_out(hiker, (-15, 99), "springer")
        yield from _by(hiker, (-2, 95), (5, 97))
        yield from hiker.use("Bell plate", send=True)
        yield from hiker.wait(25, lambda: hiker.world.is_open("Tower door"))
        if hiker.world.is_open("Tower door"):
            yield from _by(hiker, (0, 100), (-5, 106), (-4, 116))
            yield from _by(hiker, (0, 124), creep=True)  # the doorway is lit, and in sight of the bell
        if not hiker.flag("tower") and _ours(hiker, "plated", "spiked").any():
            yield from _single_out(hiker, (-15, 99), "plated", "spiked")
            yield from _by(hiker, (0, 101))
            yield from _set_on(hiker, lambda: _hostile(hiker, "Guards' plate", 28))
            yield from _pass(hiker, "Tower door", (0, 124), 5, run=True)
    yield from _gather(hiker)


def tower_by_the_sword(hiker):
    while not hiker.flag("tower"):
        yield from _cut_down(
            hiker,
            lambda: _living(hiker, "mushroom", "Guards' plate", 30),
            lambda: _living(hiker, "robot", "Guards' plate", 30),
        )
        yield from _pass(hiker, "Tower door", (0, 124), 3, run=True)


def tower_by_stones(hiker):
    while not hiker.flag("tower"):
        if hiker.index("Yard lamp lever") not in hiker.world.rules.state.pulled:
            yield from _by(hiker, (-1, 100), (-2, 103), (-17, 104), (-18, 114), creep=True)
            yield from hiker.touch("Yard lamp lever", creep=True)
        yield from _by(hiker, (-8, 118), creep=True)
        yield from hiker.use(_at(-2, 106), throw="stone", creep=True)
        yield from _pass(hiker, "Tower door", (0, 124), 8, creep=True)


# Whole walks


def kind(hiker):
    yield Command(weapon="none")
    yield from gate_with_spiked_bugs(hiker)
    yield from _light(hiker, "Square beacon")
    yield from crypt_with_a_lantern_bug(hiker)
    yield from _unlock(hiker)
    yield from gallery_with_an_armoured_bug(hiker)
    yield from _light(hiker, "Garden beacon")
    yield from cloister_with_a_stout_bug(hiker)
    yield from _light(hiker, "Terrace beacon")
    yield from tower_with_a_springer(hiker)
    yield from _light(hiker, "Tower beacon")


def cruel(hiker):
    def slaughter(spawn):
        weapon = "flamethrower" if hiker.world.player.has_flamethrower else "sword"
        moves = _cut_down(hiker, lambda: _living(hiker, "bug", spawn, 12), weapon=weapon)
        return islice(moves, 12 * TICKS_PER_SECOND)

    yield from slaughter("Spiked bugs")
    yield from gate_by_the_sword(hiker)
    yield from slaughter("Lantern bugs")
    yield from _light(hiker, "Square beacon", run=True)
    yield from crypt_by_the_sword(hiker)
    yield from _unlock(hiker)
    yield from gallery_by_the_sword(hiker)
    yield from slaughter("Stout bugs")
    yield from _light(hiker, "Garden beacon", run=True)
    yield from cloister_with_crates(hiker)
    yield from _light(hiker, "Terrace beacon", run=True)
    yield from tower_by_the_sword(hiker)
    yield from _light(hiker, "Tower beacon", run=True)


def unseen(hiker):
    yield Command(weapon="none")
    yield from gate_by_a_stone(hiker)
    yield from _by(hiker, (-3, -12), creep=True)
    yield from _light(hiker, "Square beacon")
    yield from crypt_by_creeping(hiker)
    if not _has_key(hiker):
        yield from crypt_with_a_lantern_bug(hiker)
    yield from _unlock(hiker)
    yield from gallery_in_the_dark(hiker)
    yield from _light(hiker, "Garden beacon")
    yield from cloister_with_a_robot(hiker)
    yield from _light(hiker, "Terrace beacon", creep=True)
    yield from tower_by_stones(hiker)
    yield from _by(hiker, (-4, 123), creep=True)
    yield from _light(hiker, "Tower beacon")


def _to_the_vault(hiker):
    yield from gate_by_a_stone(hiker)
    yield from crypt_by_creeping(hiker)


TRIALS = {
    "stone": (gate_by_a_stone, lambda world: "inside" in world.rules.state.flags),
    "creep": (_to_the_vault, lambda world: world.is_open("Vault doors")),
}
