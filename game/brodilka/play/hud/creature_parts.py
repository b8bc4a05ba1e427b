"""How the pieces of the HUD that speak of creatures look."""

from panda3d.core import NodePath

from brodilka.play.hud.company import Tally
from brodilka.play.hud.parts import OPINION_WIDTH, prompt
from brodilka.view.moods.description import Description
from brodilka.view.moods.moods import Mood
from brodilka.view.moods.symbols import mood_symbol, talent_symbol
from brodilka.view.ui import icons
from brodilka.view.ui.canvas import AMBER, CORAL, CREAM, FAINT, INK, MINT, MUTED, card, keycap, text
from brodilka.view.ui.shapes import disc, fill, rounded_box, stroke

MOST_TALENTS = 5
LINE_HEIGHT, WIDEST_LINE = 32, 400


def description(node: NodePath, it: Description, key: str) -> float:
    """It hangs from its top right corner. Returns its height."""
    left, right, room = 18 - OPINION_WIDTH, -18, OPINION_WIDTH - 36
    x = left + 8 + text(node, it.name, left, -24, 21, weight="bold", limit=room * 0.6)[0]
    text(node, it.kind, x, -26, 15, MUTED, limit=right - x)
    y = -38.0
    if it.health < 1:
        fill(node, rounded_box(left, y - 4, room, 8, 4), FAINT)
        fill(node, rounded_box(left, y - 4, max(room * it.health, 8), 8, 4), CORAL)
        y -= 16
    if it.parts:
        y -= text(node, it.parts, left, y - 8, 13.5, MUTED, wrap=room)[1] + 2
    for talent, words in it.talents[:MOST_TALENTS]:
        talent_symbol(icons.at(node, left + 11, y - 15, 0.85), talent)
        text(node, words, left + 30, y - 15, 14.5, limit=room - 28)
        y -= 25
    stroke(node, [(left, y - 8), (right, y - 8)], 1, FAINT)
    mood_symbol(icons.at(node, left + 11, y - 26, 0.8), it.mood)
    text(node, it.doing, left + 30, y - 26, 14.5, limit=room - 28)
    y -= 51
    if it.opinion is None:
        icons.face(icons.at(node, left + 11, y, 0.72), CORAL, 0, -1)
        text(node, it.thinks, left + 30, y, 14.5, CORAL if it.mood == "alerted" else CREAM)
    else:
        color = MINT if it.opinion > 0.1 else CORAL if it.opinion < -0.1 else MUTED
        icons.face(icons.at(node, left + 11, y, 0.72), color, 1.3 * it.opinion, max(-it.opinion, 0))
        text(node, it.thinks, left + 30, y, 14.5, limit=room - 84)
        fill(node, rounded_box(right - 48, y + 2, 48, 4, 2), FAINT)
        fill(node, disc(4.5, right - 24 + 24 * it.opinion, y), color)
    if it.advice:
        y -= 32
        x = left + (keycap(node, key, left, y) + 8 if key else 0)
        text(node, it.advice, x, y, 14, AMBER, limit=right + 8 - x)
    card(node, -OPINION_WIDTH, 0, OPINION_WIDTH, 24 - y, (*INK[:3], 0.86))
    return 24 - y


def company(node: NodePath, tally: Tally, call: str, send: str) -> float:
    """It stands on its bottom left corner. Returns its height."""
    height = 70 if tally.talents else 40
    y = height - 20
    mood_symbol(icons.at(node, 27, y + 1), "with_you")
    x = 50 + text(node, f"{tally.total} with you", 50, y, 17, weight="bold")[0]
    if tally.sent:
        x += 6 + text(node, f"({tally.sent} sent)", x + 6, y, 14, AMBER)[0]
    width, x = prompt(node, send, "send", prompt(node, call, "call", x, y), y), 16
    for talent, count in tally.talents:
        talent_symbol(icons.at(node, x + 11, 20, 0.9), talent)
        x += 40 + text(node, str(count), x + 26, 20, 16, weight="bold")[0]
    card(node, 0, height, max(width + 18, x), height)
    return height


def lines(node: NodePath, told: tuple[tuple[Mood, str], ...]) -> None:
    """The oldest lowest, so that a new one moves none."""
    for index, (symbol, words) in enumerate(told):
        line = icons.at(node, 0, index * (LINE_HEIGHT + 4) + LINE_HEIGHT / 2)
        x = 16 if symbol == "calm" else 38
        if symbol != "calm":
            mood_symbol(icons.at(line, 20, 0, 0.8), symbol)
        width = text(line, words, x, 0, 15.5, limit=WIDEST_LINE)[0]
        card(line, 0, LINE_HEIGHT / 2, x + width + 16, LINE_HEIGHT)
