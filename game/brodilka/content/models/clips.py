"""Decides which of a glTF file's clips plays in which pose."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from brodilka.content.models.format import Pose
from brodilka.core.errors import BadInput, suggest

GAITS: tuple[Pose, ...] = ("walk", "run", "flee", "creep")  # their clips advance with the ground covered

# A clip is for the first pose that has one of its words, so "Run_Attack" strikes and "Idle_Eat" grazes.
# Of two clips for one pose, the earlier word wins, and then the shorter name.
WORDS: tuple[tuple[Pose, str], ...] = (
    ("gib", "gib explode"),
    ("rise", "rise revive resurrect getup standup"),
    ("fall", "death die dying"),
    ("dead", "dead corpse"),
    ("pain", "pain hurt hit damage flinch impact"),
    ("windup", "windup"),
    ("aim", "aim"),
    ("fire", "fire shoot throw spit"),
    ("cast", "cast spell spellcast summon"),
    ("strike", "strike attack bite melee punch slash headbutt kick"),
    ("rear", "rear roar threaten taunt howl bark"),
    ("startle", "startle surprise surprised scared"),
    ("graze", "graze eat feed peck"),
    ("flee", "flee panic"),
    ("creep", "creep sneak stalk crouchwalk"),
    ("run", "run gallop sprint jog trot"),
    ("walk", "walk"),
    ("alert", "alert listen"),
    ("stand", "idle stand survey wait breathe"),
    ("walk", "move crawl hop swim fly slither"),
    ("fall", "fall"),
)


def match_clips(names: Sequence[str], table: Mapping[Pose, str | int]) -> dict[Pose, int]:
    """The number of each pose's clip. The table comes first, and "" in it means none."""
    claims = sorted(claim for clip, name in enumerate(names) if (claim := _claim(name, clip)))
    matched: dict[Pose, int] = {}
    for *_, clip, pose in claims:
        matched.setdefault(pose, clip)
    if len(names) == 1 and not matched and not table:  # exporters call a lone clip "Animation" or "Take 001"
        matched["walk"] = 0
    matched |= {pose: _named(names, pose, wanted) for pose, wanted in table.items() if wanted != ""}
    return {pose: clip for pose, clip in matched.items() if table.get(pose) != ""}


def _claim(name: str, clip: int) -> tuple[int, int, int, int, Pose] | None:
    words = [word.casefold() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+", name)]
    said = {*words, *map("".join, pairwise(words))}
    for row, (pose, known) in enumerate(WORDS):
        for rank, word in enumerate(known.split()):
            endings = "", "s", "ing", f"{word[-1]}ing", "cycle", "loop"
            if said & {word[:-1] + "ing", *(word + ending for ending in endings)}:
                return row, rank, len(words), clip, pose
    return None


def _named(names: Sequence[str], pose: Pose, wanted: str | int) -> int:
    if not names:
        raise BadInput(f"clips.{pose}: the file has no clips; export it with its animations")
    if isinstance(wanted, int):
        if not 0 <= wanted < len(names):
            raise BadInput(f"clips.{pose}: the file's clips are numbered 0 to {len(names) - 1}")
        return wanted
    # Blender puts the armature's name and a bar before the action's.
    for spell in (str, str.casefold, lambda name: name.rpartition("|")[2].casefold()):
        if spell(wanted.strip()) in (spelled := [spell(name.strip()) for name in names]):
            return spelled.index(spell(wanted.strip()))
    raise BadInput(f'clips.{pose}: the file has no clip "{wanted}"; {suggest(wanted, names)}')
