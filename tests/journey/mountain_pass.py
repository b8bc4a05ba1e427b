"""Three ways over the pass: leading the herd, driving it, and luring it."""

import math
from itertools import islice

import numpy as np

from brodilka import Command
from brodilka.content.models.format import POSES
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.lab.pointing import look_at

HERD = 4  # that the gates ask for
PLATE, WOOD_GATE, BANK, FOLD = (0, 0.5, -59), (0, 0.5, -52), (1, 4, -8), (0, 4, 22)
FIRES = ((6, 1.9, -36.5), (7, 3, -23.5), (3.5, 4, -10.5))  # beside each
ARCH = (-4.8, 4, -5)  # from where the bridge's plate shows
BELOW_THE_SADDLE = (0, 6.25, 41)
WINDUP = POSES.index("windup")


def goats(hiker):
    return hiker.creatures.alive & (hiker.creatures.species == "goat")


def wolves(hiker):
    return hiker.creatures.alive & (hiker.creatures.species == "winter_wolf")


def revenant(hiker):
    return hiker.nearest(hiker.creatures.alive & (hiker.creatures.species == "frost_revenant"))


def gaps_to(hiker, place):
    return np.linalg.norm(hiker.creatures.position - hiker.place(place), axis=1)


def flock(hiker):
    """The goats, less any in the kid's hollow or out on the rib over the gorge."""
    x, _, z = hiker.creatures.position.T
    return goats(hiker) & (x > -21) & ~((x < -2) & (np.abs(z) < 4))


def briefly(moves, seconds):
    return islice(moves, round(seconds * TICKS_PER_SECOND))


def pick_berries(hiker, wanted=3, *, creep=False):
    bushes = [it.position for it in hiker.level.objects if getattr(it, "item", "") == "berries"]
    if hiker.world.player.berries < wanted:
        yield from hiker.go(min(bushes, key=hiker.gap), 0.8, creep=creep)
        yield from hiker.wait(50, lambda: hiker.world.player.berries >= wanted, creep=creep)


def finish(hiker):
    while not hiker.world.quest.finished:
        yield from hiker.light("Pasture beacon")


# The kind way


def kind(hiker):
    yield from lead_to_the_fold(hiker)
    yield from send_the_herd(hiker)
    yield from lead_to(hiker, (0, 9, 100), 15)
    yield from finish(hiker)


def lead_to_the_fold(hiker):
    yield Command(weapon="none")
    while not hiker.flag("folded"):
        yield from gather(hiker)
        if not hiker.flag("through"):
            yield from hiker.go("Herd plate", 2)
            yield from hiker.use("Herd plate", send=True)
            yield from hiker.wait(15, lambda: hiker.flag("through"))
        if hiker.flag("through"):
            yield from lead_through_the_wood(hiker)
            yield from send_a_leaper(hiker)
        if hiker.flag("bridged"):
            yield from lead_to(hiker, FOLD, 15)
    yield from hiker.light("Fold beacon")


def gather(hiker, wanted=11):
    creatures = hiker.creatures
    yield from pick_berries(hiker)
    for _ in range(14):
        row = hiker.nearest(flock(hiker) & ~creatures.companion & (creatures.position[:, 2] < -50))
        if row is None or (goats(hiker) & creatures.companion).sum() >= wanted:
            return
        yield from hiker.go(creatures.position[row].copy(), 6)
        if creatures.opinion[row] < 0.35 and hiker.world.player.berries:
            yield from hiker.use(creatures.position[row].copy(), throw="berry")
        yield from hiker.wait(6, lambda row=row: creatures.opinion[row] > 0.35)
        yield from hiker.use(row, call=True)


def lead_to(hiker, place, patience=5, *, run=False):
    """Calls, goes there, and waits for the stragglers."""
    yield from hiker.use(hiker.world.player.position + np.array([0, 30, 0]), call=True)
    yield from hiker.go(place, run=run)
    yield from hiker.wait(patience, lambda: (gaps_to(hiker, place)[hiker.creatures.companion] < 6.5).all())


def lead_through_the_wood(hiker):
    yield from lead_to(hiker, WOOD_GATE)
    yield from hiker.light("Wood beacon")
    for place in (*FIRES, BANK):
        yield from lead_to(hiker, place, run=True)


def send_a_leaper(hiker):
    for _ in range(3):
        if not hiker.flag("bridged"):
            yield from hiker.go(ARCH, 0.4)
            yield from hiker.use("Bridge plate", send=True)
            yield from hiker.wait(10, lambda: hiker.flag("bridged"))
    yield from take_the_far_stones(hiker)


def take_the_far_stones(hiker):
    while not hiker.flag("bridged"):
        yield from briefly(hiker.touch("Bridge plate", run=True), 60)
    yield from hiker.wait(4.5)


def send_the_herd(hiker):
    """It takes up the sword only when nobody will go, and then holds it while a friend is near."""
    creatures = hiker.creatures
    yield from lead_to(hiker, BELOW_THE_SADDLE)
    for _ in range(12):
        if (row := revenant(hiker)) is None:
            return
        if hiker.gap(creatures.position[row]) > 16:
            yield from briefly(hiker.go(creatures.position[row].copy(), 15), 12)
        yield from hiker.use(row, send=True)
        for _ in range(3 * TICKS_PER_SECOND):
            yield dodge(hiker, row) or Command()
    yield from hiker.use(hiker.world.player.position + np.array([0, 30, 0]), call=True)
    yield from hiker.use(BELOW_THE_SADDLE, send=True)
    for command in fight(hiker):
        is_crowded = (
            gaps_to(hiker, hiker.world.player.point)[creatures.alive & creatures.harmless] < 3.3
        ).any()
        yield command._replace(swing=command.swing and not is_crowded)
    yield Command(weapon="none")


# The cruel way


def cruel(hiker):
    creatures = hiker.creatures
    yield Command(weapon="sword")
    for _ in range(3):
        if (row := hiker.nearest(creatures.alive & (creatures.species == "bug"))) is not None:
            yield from strike_down(hiker, row)
    while not hiker.flag("through"):
        yield from drive(hiker, (0, 0.5, -57), lambda: hiker.flag("through"))
    yield from hiker.wait(2.5)
    yield from hiker.light("Wood beacon")
    while wolves(hiker).sum() > 1:
        yield from strike_down(hiker, hiker.nearest(wolves(hiker)))
    yield Command(weapon="none")
    yield from take_the_far_stones(hiker)
    while not hiker.flag("folded"):
        yield from drive(hiker, (0, 4, 27), lambda: hiker.flag("folded"))
    yield from hiker.light("Fold beacon")
    yield from fight(hiker)
    yield from finish(hiker)


def strike_down(hiker, row):
    for _ in range(25 * TICKS_PER_SECOND):
        if not hiker.creatures.alive[row]:
            return
        yield hiker.guide.chase(row)


def drive(hiker, goal, is_done):
    """Keeps behind the hindmost of the few goats that are nearest to the goal."""
    creatures = hiker.creatures
    for _ in range(120):
        if is_done():
            return
        rows = np.flatnonzero(flock(hiker))
        rows = rows[np.argsort(gaps_to(hiker, goal)[rows])[:HERD]]
        x, y, z = creatures.position[rows[-1]]
        ahead = np.array([(goal[0] if z > 4 else 2 if z > -20 else 0) - x, min(goal[2] - z, 12)])
        ahead /= max(math.hypot(*ahead), 0.1)
        me = hiker.world.player.position
        is_behind = (np.array([x, z]) - me[::2]) @ ahead > 1.5
        back = 2.5 if is_behind else 7
        spot = open_ground(hiker, (x - ahead[0] * back, y, z - ahead[1] * back))
        for command in briefly(hiker.go(spot, 1, run=not is_behind), 1):
            yield command._replace(weapon="sword" if is_behind else "none")
        yield from hiker.wait(0.2)


def open_ground(hiker, point):
    """The ground there, or else nearer to the road."""
    x, y, z = point
    for share in (1, 0.8, 0.6, 0.3):
        floor = float(hiker.world.ground.rays.floor((x * share, y + 1.5, z), 3)[0])
        if abs(floor - y) < 1.2 and not hiker.world.ground.water_depth(x * share, floor, z):
            return x * share, floor, z
    return 1, y, z


def dodge(hiker, row):
    """A step aside if a blow or a rocket is about to land, or else None."""
    world = hiker.world
    rockets = np.linalg.norm(world.missiles.position - world.player.eye, axis=1)
    is_winding_up = hiker.creatures.pose[row] == WINDUP and hiker.guide.gap_to(row) < 2
    if (is_winding_up or (rockets < 2.5).any()) and not world.player.dodge_tick:
        return look_at(world, row, dodge=True, right=1)
    return None


def fight(hiker):
    yield Command(weapon="sword")
    while (row := revenant(hiker)) is not None:
        command = hiker.guide.chase(row)
        yield command._replace(dodge=True, forward=0, right=1) if dodge(hiker, row) else command


# The unseen way


def unseen(hiker):
    yield Command(weapon="none")
    while not hiker.flag("through"):
        yield from lure(hiker, PLATE, lambda: hiker.flag("through"))
    yield from hiker.wait(2.5)
    yield from hiker.light("Wood beacon", creep=True)
    while not hiker.flag("quiet"):
        yield from shut_the_den(hiker)
    yield from take_the_far_stones(hiker)
    while not hiker.flag("folded"):
        yield from lure(hiker, (2, 4, 18), lambda: hiker.flag("folded"))
    yield from hiker.light("Fold beacon")
    yield from cage_the_revenant(hiker)
    yield from finish(hiker)


def lure(hiker, goal, is_done):
    """A trail of berries, each as far ahead as the foremost few can smell it."""
    creatures = hiker.creatures
    for _ in range(20):
        if is_done():
            return
        yield from pick_berries(hiker, 1)
        for _ in range(2):  # they may have strolled on meanwhile
            rows = np.flatnonzero(flock(hiker))
            rows = rows[np.argsort(gaps_to(hiker, goal)[rows])[: HERD + 1]]
            x, y, z = creatures.position[rows[-1]]
            road = 4 if -45 < z + 7 < -12 else goal[0]
            way = np.array([road - x, min(goal[2] - z, 12)])
            way *= min(8.5 / max(math.hypot(*way), 0.1), 1)
            spot = open_ground(hiker, (x + way[0], y, z + way[1]))
            yield from hiker.go(open_ground(hiker, (road, spot[1], min(spot[2] + 3, goal[2]))), 2.5)
        yield from hiker.use(spot, throw="berry")
        yield from hiker.wait(1)
        yield from hiker.wait(8, lambda: is_done() or not len(hiker.world.berries))


def lure_a_leaper(hiker):
    yield from pick_berries(hiker, 2)
    yield from hiker.go((-4.2, 4, 3), 0.3)
    for spot in ((-5.6, 4, 0), "Bridge plate"):
        yield from hiker.use(spot, throw="berry", creep=True)
        yield from hiker.wait(7, lambda: hiker.flag("bridged"))


def trap(hiker, pen, mask, tries):
    """Stones to the pen's mouth and then inside, and the lever once all are in. Returns whether they are."""
    middle, mouth, lever = (np.array(hiker.place(it)) for it in (pen, f"{pen} gate", f"{pen} lever"))
    mouth[1] = middle[1]
    out = (mouth - middle) / np.linalg.norm(mouth - middle)
    aside = np.array([-out[2], 0, out[0]])
    inside, outside = (
        middle - out * 2.8 + (0, 0.5, 0),
        open_ground(hiker, mouth + out * 1.5 + aside * 3.5 - (0, 1.5, 0)),
    )
    post = lever + np.array([1.9, 0, -0.6])

    def are_in():
        return ((hiker.creatures.position[mask(hiker)] - mouth) @ out < -0.9).all() and (
            gaps_to(hiker, middle)[mask(hiker)] < 4.5
        ).all()

    for _ in range(tries):
        yield from hiker.go(post, 0.4, creep=True)
        if not hiker.world.is_open(f"{pen} gate"):
            yield from hiker.touch(f"{pen} lever", creep=True)
            continue
        yield look_at(hiker.world, inside, creep=True)
        is_time = (gaps_to(hiker, mouth)[mask(hiker)] < 7).all() and hiker.world.verbs.aim().row < 0
        yield from hiker.use(inside if is_time else outside, throw="stone", creep=True)
        if (yield from hiker.wait(5, are_in, creep=True)):
            yield from hiker.touch(f"{pen} lever", creep=True)
            yield from hiker.wait(1.5, creep=True)
            if are_in():
                return True
    return False


def shut_the_den(hiker):
    return (yield from trap(hiker, "Den", wolves, 12))


def cage_the_revenant(hiker):
    yield from hiker.go(BELOW_THE_SADDLE)
    while not hiker.flag("freed"):
        yield from trap(hiker, "Cage", lambda it: it.creatures.species == "frost_revenant", 12)


def duel(hiker):
    """With the herd left in the fold. Without the dodge, it costs most of the player's health."""
    yield from lead_to_the_fold(hiker)
    yield from hiker.use(FOLD, send=True)
    yield from fight(hiker)
    yield from hiker.wait(1)


TRIALS = {"dodge": (duel, lambda world: "freed" in world.rules.state.flags)}
