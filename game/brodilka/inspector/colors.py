"""The colour of each thing that the inspector draws, the same in the world, the panels and the maps."""

from zlib import crc32

from brodilka.view.panels.theme import ERROR, GOOD

CONE, CIRCLE, PATH, PANIC, PLAYER = "#8fb4ff", "#dcb4ff", "#4ff5ff", "#ff9a3c", "#ffffff"
ACCEPTED, REJECTED, PROBE = "#b4ff8c", ERROR, "#f4f4f4"
CLEAR, BLOCKED = "#ff8ad8", "#9aa3ad"
PERCEPT, RUMOUR = "#ffe98a", "#c792ff"
CONE_FILL = "#2347ff"

OWN_EMOTION_COLORS = ("#5fd4c4", "#e98fd0", "#c9c9c9")  # for those that a species declares
EMOTION_COLORS = {"fear": "#ffd84a", "panic": PANIC, "anger": "#ff5a52", "hunger": GOOD, "caution": "#6cb8ff"}
ACTIVITY_COLORS = {
    "graze": "#7fcf6a", "forage": "#49b894", "wander": "#a9b0b4", "wait": "#a8a070", "watch": "#3f9bff",
    "hide": "#8f86f0", "follow": "#ff9fdc", "flee": "#ffd84a", "shadow": "#d57bff", "attack": "#ff5a52",
    "hunt": "#ff8a50", "dead": "#14171a",
}  # fmt: skip
SPARE_COLORS = ("#52e0d0", "#e6b980", "#b6e354", "#f0a0a0", "#9fb0ff")


def activity_color(name: str) -> str:
    return ACTIVITY_COLORS.get(name) or SPARE_COLORS[crc32(name.encode()) % len(SPARE_COLORS)]
