"""How each piece of the HUD looks. Each draws about its own origin, from plain values."""

from panda3d.core import NodePath

from brodilka.play.hud.opinions import Attitude
from brodilka.sim.player import LEAST_FUEL, MAX_HEALTH
from brodilka.view.moods import symbols
from brodilka.view.ui import icons
from brodilka.view.ui.canvas import (
    AMBER,
    CORAL,
    CREAM,
    FAINT,
    INK,
    MINT,
    MUTED,
    NIGHT,
    card,
    keycap,
    text,
    veil,
)
from brodilka.view.ui.shapes import Color, arc, bands, disc, fill, rounded_box, stroke

HEARTS = 5
TALL_CARD, CARD, SLIM_CARD = 44, 40, 38  # points high
HEALTH_WIDTH, FUEL_WIDTH = 220, 110
MOST_BEACON_ICONS = 8
MOST_NAMED = 3  # of what is carried
OPINION_WIDTH, OPINION_HEIGHT = 262, 58
WEAPON_NAMES = {"none": "Empty hands", "sword": "Sword"}


def crosshair(node: NodePath) -> None:
    fill(node, disc(3.6), (*INK[:3], 0.45))
    fill(node, disc(2.2), CREAM)


def health(node: NodePath, amount: int) -> None:
    for index in range(HEARTS):
        fullness = min(max(amount / MAX_HEALTH * HEARTS - index, 0), 1)
        icons.heart(icons.at(node, 28 + 30 * index, 22), fullness)
    text(node, str(amount), 188, 22, 18, weight="bold", align="center")
    card(node, 0, TALL_CARD, HEALTH_WIDTH, TALL_CARD)


def prompt(node: NodePath, key: str, does: str, x: float, y: float) -> float:
    """After what ends at `x`. Returns where it ends itself."""
    x += 14 + keycap(node, key, x + 14, y)
    return x + 6 + text(node, does, x + 6, y, 14, MUTED)[0]


def weapon(node: NodePath, name: str, prompts: tuple[tuple[str, str], ...]) -> None:
    icons.weapon(icons.at(node, 27, 20), name)
    has_gauge = name == "flamethrower"  # in place of its name
    x = 50 + (FUEL_WIDTH if has_gauge else text(node, WEAPON_NAMES[name], 50, 20, 17, weight="bold")[0])
    for key, does in prompts:
        x = prompt(node, key, does, x, 20)
    card(node, 0, CARD, x + 18, CARD)


def fuel(node: NodePath, share: float) -> None:
    """On the flamethrower's card."""
    fill(node, rounded_box(50, 25, FUEL_WIDTH, 10, 5), FAINT)
    if share:
        color = AMBER if share > 2 * LEAST_FUEL else CORAL
        fill(node, rounded_box(50, 25, max(FUEL_WIDTH * share, 3), 10, 5), color)


def pouch(node: NodePath, count: int, berry_key: str, stone_key: str) -> None:
    symbols.berries(icons.at(node, 27, 21))
    x = 46 + text(node, str(count), 46, 22, 18, CREAM if count else MUTED, weight="bold")[0]
    x += 8 + keycap(node, berry_key, x + 8, 22)
    symbols.stone(icons.at(node, x + 24, 22))
    x += 41 + keycap(node, stone_key, x + 41, 22)
    card(node, 0, TALL_CARD, x + 16, TALL_CARD)


def carried(node: NodePath, names: tuple[str, ...], key: str) -> None:
    """The last is the one that the key puts down."""
    more = f" and {len(names) - MOST_NAMED} more" * (len(names) > MOST_NAMED)
    x = 18 + text(node, ", ".join(names[::-1][:MOST_NAMED]) + more, 18, 20, 17, weight="bold", limit=360)[0]
    card(node, 0, CARD, prompt(node, key, "put down", x, 20) + 18, CARD)


def creeping(node: NodePath, right: float, top: float) -> None:
    """Two lids, narrow since translucent pixels are dear in software."""
    for side in (-top, top):
        bands(node, [[(-right, y), (right, y)] for y in (side, 0.8 * side)], (*INK[:3], 0.55), (1, 0))


def beacons(node: NodePath, lit: int, total: int) -> None:
    shown = min(total, MOST_BEACON_ICONS)
    for index in range(shown):
        icons.beacon(icons.at(node, 26 + 26 * index, -22), index < lit * shown // total)
    x = 22 + 26 * shown
    card(node, 0, 0, x + text(node, f"{lit} of {total}", x, -22, 17, weight="bold")[0] + 18, TALL_CARD)


def next_beacon(node: NodePath, name: str, metres: int) -> None:
    x = 46 + text(node, name, 46, -19, 16, weight="bold", limit=240)[0] + 10
    card(node, 0, 0, x + text(node, f"{metres} m", x, -19, 16, MUTED)[0] + 18, SLIM_CARD)


def objective(node: NodePath, words: str) -> None:
    width, height = text(node, words, 34, -19, 16, wrap=OPINION_WIDTH - 52)
    fill(node, [(19, -13), (25, -19), (19, -25), (13, -19)], AMBER)
    card(node, 0, 0, width + 52, height + 19)


def lighting(node: NodePath, progress: float, blocked: bool) -> None:
    stroke(node, arc(34), 11, (*INK[:3], 0.55))
    if progress > 0:
        stroke(node, arc(34, 0, 360 * progress), 6, AMBER)
    words = "Too dangerous to light: draw them off or drive them away" if blocked else "Lighting the beacon…"
    width = text(node, words, 0, -70, 17, align="center")[0] + 36
    card(node, -width / 2, -52, width, 36)


def opinion(
    node: NodePath, who: str, attitude: Attitude, standing: float, hostile: bool, fresh: bool
) -> None:
    """A face, the words, and a bead on a line that runs from threat on the left to trust on the right."""
    left, ink = -OPINION_WIDTH, INK if fresh else CREAM
    color = CORAL if hostile else _color_of(attitude.smile)
    icons.face(icons.at(node, left + 30, -OPINION_HEIGHT / 2), color, attitude.smile, attitude.brows)
    text(node, who.capitalize(), left + 54, -19, 16, ink, weight="bold", limit=134)
    text(node, attitude.words, left + 54, -40, 15, ink)
    middle, reach = -42, 24
    track: Color = (*ink[:3], 0.3)
    fill(node, rounded_box(middle - reach, -17, 2 * reach, 4, 2), track)
    stroke(node, [(middle, -13), (middle, -25)], 1.5, track)
    if standing:
        stroke(node, [(middle, -19), (middle + reach * standing, -19)], 4, color)
    fill(node, disc(5, middle + reach * standing, -19), ink)
    card(node, left, 0, OPINION_WIDTH, OPINION_HEIGHT, CREAM if fresh else NIGHT)


def _color_of(smile: float) -> Color:
    if smile < 0:
        return CORAL if smile < -0.5 else AMBER
    return MINT if smile else MUTED


def news(node: NodePath, line: str, room: float) -> None:
    width, height = text(node, line, 0, -25, 22, INK, weight="bold", align="center", wrap=room - 52)
    card(node, -width / 2 - 26, 0, width + 52, height + 21, CREAM)


def hint(node: NodePath, words: str, room: float) -> float:
    """Returns its height."""
    width, height = text(node, words, 0, -28, 19, align="center", wrap=room - 48)
    height += 31
    card(node, -width / 2 - 24, 0, width + 48, height, (*INK[:3], 0.9))
    fill(node, [(0, 8), (8, 0), (0, -8), (-8, 0)], AMBER)
    return height


def pain(node: NodePath, right: float, top: float) -> None:
    ring = arc(top) * (right / top, 1)
    bands(node, [ring * 0.85, ring * 1.45], (0.75, 0.12, 0.14, 0.75), (0, 1))


def blow_from(node: NodePath) -> None:
    stroke(node, arc(130, -16, 16), 7, CORAL)
    fill(node, [(0, 148), (10, 132), (-10, 132)], CORAL)


def death(node: NodePath, right: float, top: float, at_beacon: bool) -> None:
    veil(node, right, top, (*INK[:3], 0.6))
    text(node, "You fell", 0, 36, 64, weight="title", align="center", outlined=True)
    where = "The last beacon calls you back…" if at_beacon else "Back to the start of the path…"
    text(node, where, 0, -30, 22, align="center")
    stroke(node, [(-60, -66), (60, -66)], 2, FAINT)
