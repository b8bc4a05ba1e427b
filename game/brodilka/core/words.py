"""English forms of the names that users give to species and activities."""

import re
import unicodedata

_SAME_IN_THE_PLURAL = ("sheep", "deer", "fish", "moose", "bison")
_PLURALS = (
    ("mouse$", "mice"),
    ("goose$", "geese"),
    ("(?<=[^f]l|ea)f$", "ves"),
    ("(?<=[^aeiou])y$", "ies"),
    ("(?<=[xz])$|(?<=[cs]h|ss)$", "es"),
)


def spaced(name: str) -> str:
    return name.replace("_", " ")


def plural(name: str) -> str:
    words = spaced(name)
    for ending, replacement in _PLURALS:
        if re.search(ending, words):
            return re.sub(ending, replacement, words, count=1)
    return words if words.endswith(("s", *_SAME_IN_THE_PLURAL)) or not words.isascii() else f"{words}s"


def doing(activity: str) -> str:
    """As in "Tagging along"."""
    verb, _, rest = spaced(activity).partition(" ")
    if verb.isascii() and not re.search("[aeiou].*ing$", verb):
        verb = re.sub(
            r"^([^aeiou]*[aeiou][^aeiouwxy]|.*[^aeiou][eo]l)$", lambda stem: stem[0] + stem[0][-1], verb
        )
        verb = re.sub("(?<=[^e])e$", "", re.sub("ie$", "y", verb)) + "ing"
    return f"{verb.capitalize()} {rest}".strip()


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def folded_name(name: str) -> str:
    """A file's name as any system might match it. macOS may store "й" as two characters."""
    return unicodedata.normalize("NFC", name).casefold()
