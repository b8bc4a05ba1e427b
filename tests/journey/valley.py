"""Three ways through the valley, obstacle by obstacle. Each obstacle's script ends with its beacon lit."""

import math
from itertools import islice, product

import numpy as np

from brodilka import Command
from brodilka.ai.records.fields import NOBODY
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.lab.fighters import skilled
from brodilka.lab.pointing import look_at

# Where to stand.
GREAT_HERD, BY_THE_BLUE_PLATE = (4, 0.7, -43), (14, 1, -28.5)
TERRACE_FOOT, ABOVE_THE_FOLD = (-22.5, 0.8, -17.2), (-41.5, 2.65, -20.5)
HOLLOW_BUSH = -55, 0.8, -36.5
BRINK, PIER = (-11, 1, -8), (0, 1, -6.5)
NORTH_LANDING, YARD_ARCH, YARD_GAP = (1, 1, 25), (16.5, 1.4, 48), (44.5, 1.4, 48)
BY_THE_KEY_HOUSE, BEHIND_THE_KEEPER = (-32.8, 0.8, 54.2), (-39, 0.8, 47.5)
SHORE = -13, 1, -5.2  # from which the stepping stones run north
MID_YARD, FAR_CORNER = (28, 1.4, 43.5), (25, 1.4, 38.5)  # of the yard, from its gap
# Each is a place, and whether to creep there.
ROUND_TO_THE_GAP = ((15, 1.4, 28), False), ((41, 1.4, 27), True), ((47, 1.4, 39), False), (YARD_GAP, True)
ON_FROM_THE_GAP = ((48, 1.4, 53), True), ((36, 1.4, 64), False), ((18, 1.4, 63), True), ((5, 1.4, 56), False)
FOND = 0.45  # an opinion at which a call is sure to be answered


def is_lit(world, beacon):
    return any(world.kit.level.objects[index].name == beacon for index in world.quest.lit)


def until_lit(hiker, beacon, attempt):
    while not is_lit(hiker.world, beacon):
        yield from while_alive(hiker, attempt(hiker))
        yield Command()


def while_alive(hiker, moves):
    for command in moves:
        if hiker.world.player.dead:
            break
        yield command


def carries(hiker, word):
    return sum(word in item.name for item in hiker.world.items.carried)


def where(hiker, item):
    return hiker.world.items.whereabouts(hiker.index(item)).position


def within(hiker, place, metres):
    return np.linalg.norm(hiker.creatures.position - hiker.place(place), axis=1) < metres


def of_species(hiker, species):
    return hiker.creatures.alive & (hiker.creatures.species == species)


def is_pressed(hiker, plate):
    return hiker.index(plate) in hiker.world.rules.state.pressed


def fetch(hiker, item, **pace):
    """A thing that was just put down is picked up only by one who comes back to it."""
    if not carries(hiker, item):
        yield from hiker.go(where(hiker, item), 0.9, **pace)
        yield from hiker.wait(0.3, creep=pace.get("creep", False))


def pick_berries(hiker, bush, least=3):
    if hiker.world.player.berries < least:
        yield from hiker.go(bush, 0.8)
        yield from hiker.wait(30, lambda: hiker.world.player.berries >= least)


def recruit(hiker, wanted, count, seconds=60):
    """Keeps the company of those in the mask that `wanted` gives, and calls each once it is fond."""
    creatures, end = hiker.creatures, hiker.world.tick + seconds * TICKS_PER_SECOND
    yield Command(weapon="none")
    while (wanted() & creatures.companion).sum() < count and hiker.world.tick < end:
        is_free = wanted() & ~creatures.companion & (creatures.traits["predator"] == 0)
        if (row := hiker.nearest(is_free & (creatures.column("growth") > 0.9))) is None:
            break
        if hiker.gap(creatures.position[row]) > 5:
            yield from islice(hiker.go(creatures.position[row].copy(), 4), 2 * TICKS_PER_SECOND)
        elif creatures.opinion[row] > FOND:
            yield from hiker.use(row, call=True)
        yield from hiker.wait(0.3)


def gather(hiker):
    """A call at the sky is for companions alone."""
    yield from hiker.use(np.add(hiker.world.player.eye, (0, 5, 0.1)), call=True)


def stride(hiker, point, **keys):
    """Straight there, with no route."""
    for _ in range(4 * TICKS_PER_SECOND):
        if math.dist(point[::2], hiker.world.player.point[::2]) < 0.25:
            break
        yield look_at(hiker.world, point, forward=1, **keys)


# The meadow: a gate that is open while a plate is down.


def meadow_by_bug(hiker):
    yield Command(weapon="none")
    if not hiker.creatures.companion.any():
        yield from hiker.go(GREAT_HERD, 2)
        yield from recruit(hiker, lambda: of_species(hiker, "bug"), 2, 40)
    yield from hiker.go(BY_THE_BLUE_PLATE)
    yield from hiker.use("Meadow plate", send=True)
    if (yield from hiker.wait(15, lambda: hiker.world.is_open("Meadow gate"))):
        yield from hiker.wait(1)
        yield from hiker.light("Meadow")
    yield from gather(hiker)


def meadow_by_crate(hiker):
    yield from fetch(hiker, "Camp crate")
    yield from hiker.go("Meadow plate", 0.3)
    yield Command(drop=True)
    yield from hiker.wait(1)
    yield from hiker.light("Meadow")


# The terraces: a plate that takes three stout bugs, who are shy.


def terraces_by_berry(hiker):
    yield Command(weapon="none")
    if not hiker.flag("terraces open"):
        yield from pick_berries(hiker, TERRACE_FOOT)
        yield from hiker.go((-33, 1.3, -13), 1.5)
        yield from hiker.go(ABOVE_THE_FOLD, creep=True)
        for _ in range(3):
            if not (yield from hiker.wait(6, lambda: hiker.flag("terraces open"), creep=True)):
                yield from hiker.use("Heavy plate", throw="berry", creep=True)
        yield from hiker.wait(6, lambda: hiker.flag("terraces open"), creep=True)
    if hiker.flag("terraces open"):
        yield from hiker.wait(1)
        yield from hiker.light("Terraces")


def terraces_by_crates(hiker):
    if not hiker.flag("terraces open"):
        for crate in "Terrace crate", "Woodpile crate":
            if carries(hiker, "crate") < 2:
                yield from fetch(hiker, crate, run=True)
        yield from hiker.go((-37.6, 1.75, -21.2), 0.4, run=True)
        yield from stride(hiker, hiker.place("Heavy plate"), jump=True)
        yield from hiker.wait(1.5)
    if hiker.gap("Heavy plate") < 2:
        yield from stride(hiker, (-38, 1.75, -20.5), jump=True)
    yield from hiker.light("Terraces")


# The chasm: a drawbridge whose plate lies beyond stepping stones.


def chasm_by_springer(hiker):
    yield from recruit(hiker, lambda: hiker.with_part("springer"), 2)
    yield from hiker.go(BRINK)
    yield from hiker.wait(3)
    yield from hiker.use("Far plate", send=True)
    if (yield from hiker.wait(20, lambda: is_pressed(hiker, "Far plate"))):
        yield from cross(hiker)
    yield from gather(hiker)


def chasm_by_crate(hiker):
    if not hiker.world.is_open("South bridge"):
        if not carries(hiker, "crate"):
            yield from fetch(hiker, "Terrace crate", run=True)
        yield from hiker.go(SHORE, 0.3, run=True)
        yield from hop(hiker, (-4.3, -1.4, 1.5), 4)
        if hiker.gap("Far plate") < 1.5:
            yield Command(heading=0, drop=True)
            yield from hop(hiker, (3.2, 0.3, -2.6), -5.2)
    yield from cross(hiker)


def hop(hiker, brinks, end):
    """Along the stepping stones, jumping at each of these values of Z."""
    for z in brinks:
        yield from stride(hiker, (SHORE[0], 1, z + math.copysign(0.25, end - z)))
        yield look_at(hiker.world, (SHORE[0], 1, end), forward=1, jump=True)
        while not hiker.world.player.grounded:
            yield Command(forward=1)
    yield from stride(hiker, (SHORE[0], 1, end))


def cross(hiker):
    yield from hiker.go(PIER)
    yield from hiker.wait(1.5)
    yield from hiker.light("Chasm")


# The yard: five robots.


def guards(hiker):
    return of_species(hiker, "robot")


def yard_by_ironbacks(hiker):
    yield from hiker.wait(3)
    yield from hiker.go(NORTH_LANDING, 1.5)
    yield from hiker.use((-3, 1, 24), send=True)  # the soft-shelled wait here
    yield from recruit(hiker, lambda: hiker.with_part("plated") & within(hiker, "Ironbacks", 40), 7, 45)
    yield from hiker.go((10, 1.3, 48), 1.5)
    yield from hiker.go(YARD_ARCH)
    for _ in range(90):
        if (row := hiker.nearest(guards(hiker))) is None:
            break
        yield look_at(hiker.world, row)
        if hiker.world.verbs.aim_to_send().row != row:
            yield from islice(hiker.go(hiker.creatures.position[row].copy(), 3), TICKS_PER_SECOND)
            continue
        yield from hiker.use(row, send=True)
        yield from weave(hiker, 1.5)
    yield from hiker.light("Yard")


def weave(hiker, seconds):
    for tick in range(round(seconds * TICKS_PER_SECOND)):
        yield Command(right=bool(len(hiker.world.missiles.position)) * (1 if tick % 52 < 26 else -1))


def yard_by_sword(hiker):
    yield from hiker.wait(3)
    yield from hiker.go(YARD_ARCH, 2, run=True)
    yield Command(weapon="sword")
    for command in skilled(hiker.world):
        if not guards(hiker).any():
            break
        yield command
    yield from hiker.go("Flamethrower", 0.8, run=True)
    yield from hiker.light("Yard")


def yard_by_stones(hiker):
    """In by the gap behind them, while they look into the far corner."""
    yield Command(weapon="none")
    yield from hiker.wait(3)
    yield from follow(hiker, ROUND_TO_THE_GAP)
    for _ in range(15):
        if within(hiker, FAR_CORNER, 6)[guards(hiker)].all():
            break
        is_heard = within(hiker, FAR_CORNER, 12)[guards(hiker)].all()
        yield from stone_past_them(hiker, FAR_CORNER if is_heard else MID_YARD)
        yield from hiker.wait(2, creep=True)
    yield from keeping_them_busy(hiker, hiker.go((34.1, 1.8, 50.6), 0.3, creep=True))
    yield from keeping_them_busy(hiker, hiker.wait(5, lambda: is_lit(hiker.world, "Yard"), creep=True))
    yield from keeping_them_busy(hiker, hiker.go(YARD_GAP, creep=True))
    if is_lit(hiker.world, "Yard"):
        yield from follow(hiker, ON_FROM_THE_GAP)


def stone_past_them(hiker, place):
    """A robot in the line of sight would draw the aim, so it looks above or beside them."""
    for offset in product((0, -1.5), (0, 2, 3.5, 5), (0, -1.5, 1.5)):
        yield look_at(hiker.world, point := np.add(place, offset), creep=True)
        spot, row = hiker.world.verbs.aim()
        if row == NOBODY and spot and math.dist(spot, place) < 4.5:
            yield from hiker.use(point, throw="stone", creep=True)
            return


def follow(hiker, way):
    for place, creep in way:
        yield from hiker.go(place, creep=creep)


def keeping_them_busy(hiker, moves):
    for tick, command in enumerate(moves, 1):
        yield command
        if tick % (2 * TICKS_PER_SECOND) == 0:
            yield from stone_past_them(hiker, FAR_CORNER)


# The grove: a locked gate, with one key behind a slit and another on a mushroom.


def to_the_grove(hiker, **pace):
    if hiker.world.player.point[0] > -20:
        yield from hiker.go((-8, 1.2, 55), 1.5)
        yield from hiker.go((-21, 0.8, 57), 1.5, **pace)
    yield from hiker.go(BY_THE_KEY_HOUSE, 0.6, **pace)


def grove_by_tiny(hiker):
    if not hiker.flag("has a key"):
        yield from hiker.go((-2, 0.8, 31), 2)
        yield from gather(hiker)
        yield from recruit(hiker, lambda: hiker.with_part("tiny") & within(hiker, "Tiny ones", 14), 2)
        yield from to_the_grove(hiker, creep=True)
        yield from hiker.wait(3, creep=True)
        for _ in range(TICKS_PER_SECOND):  # a bar may be in the way
            yield look_at(hiker.world, key := where(hiker, "Grove key"), right=0.2)
            if hiker.world.verbs.aim_to_send().point == key:
                break
        yield look_at(hiker.world, key, send=True)
        yield from hiker.wait(20, lambda: hiker.flag("has a key"), creep=True)
    yield from gather(hiker)
    for _ in range(20):
        is_near = of_species(hiker, "mushroom") & within(hiker, hiker.world.player.point, 12)
        if (row := hiker.nearest(is_near & hiker.creatures.attacking)) is None:
            break
        yield from hiker.use(row, send=True)
        yield from weave(hiker, 1.5)
    yield from leave(hiker, creep=True)


def grove_by_keeper(hiker):
    """One blow from behind makes it let go, and does not kill it."""
    if not hiker.flag("has a key"):
        yield from to_the_grove(hiker, creep=True)
        yield from hiker.go(BEHIND_THE_KEEPER, creep=True)
        key = hiker.world.items.whereabouts(hiker.index("Keeper's key"))
        yield Command(weapon="sword", creep=True)
        while rows := hiker.creatures.rows_of([key.carrier]):
            yield hiker.guide.chase(rows[0])
        yield Command(weapon="none")
        yield from fetch(hiker, "Keeper's key", run=True)
        yield from hiker.go((-41, 0.8, 50), run=True)
    yield from leave(hiker, creep=True)


def leave(hiker, **pace):
    yield from hiker.go((-28, 0.9, 57), **pace)
    yield from hiker.wait(2.5, **pace)
    yield from hiker.light("Way out", **pace)


def breed_a_lantern(hiker):
    """Off the path: the one lantern bug, a mate, and berries until a young one glows."""
    yield from recruit(hiker, lambda: of_species(hiker, "bug"), 1)
    yield from pick_berries(hiker, HOLLOW_BUSH)
    yield from recruit(hiker, lambda: hiker.with_part("lantern"), 1)
    while hiker.with_part("lantern").sum() < 2:
        yield from pick_berries(hiker, HOLLOW_BUSH, 1)
        if (row := hiker.nearest(hiker.with_part("lantern"))) is None:
            break
        yield from hiker.use(row, throw="berry")
        yield from hiker.wait(4)


def through(hiker, *attempts):
    for beacon, attempt in zip(("Meadow", "Terraces", "Chasm", "Yard", "Way out"), attempts, strict=True):
        yield from until_lit(hiker, beacon, attempt)


def kind(hiker):
    yield from through(
        hiker, meadow_by_bug, terraces_by_berry, chasm_by_springer, yard_by_ironbacks, grove_by_tiny
    )


def cruel(hiker):
    yield from until_lit(hiker, "Meadow", meadow_by_crate)
    for command in islice(hiker.guide.hunt("bug"), 90 * TICKS_PER_SECOND):
        if sum(not kill.attacking for kill in hiker.world.game_master.kills) >= 25:
            break
        yield command
    attempts = meadow_by_crate, terraces_by_crates, chasm_by_crate, yard_by_sword, grove_by_flame
    yield from through(hiker, *map(striking_back, attempts))


def striking_back(attempt):
    """An attempt that fails is followed by a fight with whatever spoiled it."""

    def moves(hiker):
        yield from islice(hiker.guide.hunt(within=8, attackers_only=True), 20 * TICKS_PER_SECOND)
        yield from attempt(hiker)

    return moves


def grove_by_flame(hiker):
    yield Command(weapon="flamethrower")
    yield from islice(hiker.guide.hunt("mushroom"), 60 * TICKS_PER_SECOND)
    yield from fetch(hiker, "Keeper's key", run=True)
    yield from grove_by_keeper(hiker)


def unseen(hiker):
    yield Command(weapon="none")
    yield from through(
        hiker, meadow_by_crate, terraces_by_berry, chasm_by_crate, yard_by_stones, grove_by_keeper
    )


TRIALS = {
    "call": (meadow_by_bug, lambda world: is_lit(world, "Meadow")),
    "send": (
        lambda hiker: until_lit(hiker, "Chasm", chasm_by_springer),
        lambda world: is_lit(world, "Chasm"),
    ),
    "berry": (terraces_by_berry, lambda world: is_lit(world, "Terraces")),
}
