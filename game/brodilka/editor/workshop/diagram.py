"""Lays a species' activities and chains out as boxes and links, and says what joining two boxes does."""

from typing import Literal, NamedTuple

from brodilka.ai.species.compile_states import INTERRUPTS
from brodilka.content.species.format import Species
from brodilka.editor.workshop import mind_edits
from brodilka.editor.workshop.changes import change
from brodilka.editor.workshop.draft import Draft
from brodilka.editor.workshop.mind_edits import chain_of
from brodilka.editor.workshop.statements import Keys

# In pixels.
GUTTER, ACTIVITY_WIDTH, WIRES, CHAIN_WIDTH, ROW_WIDTH, ROW_GAP = 62, 122, 52, 76, 92, 16
HEIGHT, PITCH, MARGIN = 28, 36, 6


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


class Link(NamedTuple):
    kind: Literal["may follow", "plays", "goes on", "jumps"]
    start: Keys
    end: Keys


def boxes_of(species: Species) -> dict[Keys, Box]:
    """Activities on the left. Each chain is a line of rows, level with its first player where it can be."""
    boxes: dict[Keys, Box] = {}

    def put(keys: Keys, left: float, line: int, width: float) -> None:
        boxes[keys] = Box(left, MARGIN + line * PITCH, left + width, MARGIN + line * PITCH + HEIGHT)

    lines: dict[str, int] = {}
    for line, name in enumerate(species.activities):
        put(("activities", name), GUTTER, line, ACTIVITY_WIDTH)
        lines.setdefault(chain_of(species, name), line)
    unplayed = [name for name in species.states if name not in lines]
    lines |= {name: len(species.activities) + at for at, name in enumerate(unplayed)}
    left = GUTTER + ACTIVITY_WIDTH + WIRES
    for name, rows in species.states.items():
        put(("states", name), left, lines[name], CHAIN_WIDTH)
        for at in range(len(rows)):
            indent = CHAIN_WIDTH + 2 + at * (ROW_WIDTH + ROW_GAP)
            put(("states", name, at), left + indent, lines[name], ROW_WIDTH)
    return boxes


def links_of(species: Species) -> list[Link]:
    """A link may lead to a box that is not there, while the species is being mended."""
    links = []
    for name, activity in species.activities.items():
        links += [Link("may follow", ("activities", name), ("activities", it)) for it in activity.next or ()]
        links.append(Link("plays", ("activities", name), ("states", chain_of(species, name))))
    for name, rows in species.states.items():
        for at, row in enumerate(rows):
            here = "states", name, at
            if row.ticks < 0 or row.next == "gone":
                continue
            if row.next:
                links.append(Link("jumps", here, row_named(row.next)))
            elif at + 1 < len(rows):
                links.append(Link("goes on", here, ("states", name, at + 1)))
            elif name not in INTERRUPTS:
                links.append(Link("jumps", here, ("states", name, 0)))
    return links


def row_named(name: str) -> Keys:
    """From "chain" or "chain.2"."""
    chain, _, number = name.rpartition(".")
    return ("states", chain, int(number)) if chain and number.isdecimal() else ("states", name, 0)


def joining(start: Keys, end: Keys) -> str:
    """What a drag from one box to another would do; empty if nothing."""
    if start == end:
        return ""
    if start[0] == "activities":
        return "may be followed by" if end[0] == "activities" else "plays" * (end[1] not in INTERRUPTS)
    return "goes on to" * (len(start) == 3 and end[0] == "states")


def join(draft: Draft, start: Keys, end: Keys) -> None:
    """Joining them again takes the link away."""
    if not joining(start, end):
        return
    if end[0] == "activities":
        mind_edits.toggle_successor(draft, str(start[1]), str(end[1]))
    elif start[0] == "activities":
        mind_edits.play_chain(draft, str(start[1]), str(end[1]))
    else:
        row = draft.species.states[str(start[1])][int(start[2])]
        name = f"{end[1]}.{end[2]}" if end[2:] > (0,) else str(end[1])
        is_joined = row.next is not None and row_named(row.next) == row_named(name)
        lasts = {(*start, "ticks"): 10} if row.ticks < 0 and not is_joined else {}
        change(draft, "Link rows", {(*start, "next"): None if is_joined else name} | lasts)
