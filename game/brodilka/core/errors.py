"""The error that bad input raises."""

from collections.abc import Iterable
from difflib import get_close_matches


class BadInput(ValueError):
    """Something the user can fix. The message names the file, the field and, where it can, the fix."""


class NewerFile(BadInput):
    """A file from a later Brodilka. It is whole, so it must be left where it is."""


def suggest(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name."""
    choices = sorted(known)
    close = get_close_matches(name.casefold(), choices, n=1)
    return f'did you mean "{close[0]}"?' if close else f"choose from {', '.join(choices) or 'nothing'}"
