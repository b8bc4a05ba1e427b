"""Offers the work that an editor left unsaved when it stopped."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from brodilka.core.errors import BadInput, NewerFile
from brodilka.editor.autosave import Autosave, Leftover, Work
from brodilka.editor.panels.dialogs import Dialogs, Question


def offer_leftovers(
    dialogs: Dialogs,
    leftovers: list[Leftover],
    decoded: Callable[[Path, bytes, str], Work],
    show: Callable[[Any], object],
    autosave: Autosave,
) -> None:
    """One at a time. Those that are not answered are offered again at the next start."""
    if not leftovers:
        return
    leftover = leftovers[0]
    offer_rest = partial(offer_leftovers, dialogs, leftovers[1:], decoded, show, autosave)
    try:
        work = leftover.recover(decoded)
    except NewerFile as error:
        dialogs.tell("An autosave is from a newer version", f"{error}\nIt is left as it is.", offer_rest)
        return
    except BadInput as error:
        dialogs.tell(
            "An autosave cannot be read", f"{error}\nIt is kept as {leftover.set_aside()}", offer_rest
        )
        return

    def recover() -> None:
        show(work)
        try:
            autosave.keep_now(work)
            leftover.discard()
        except BadInput as error:
            dialogs.tell("Autosave failed", str(error))

    def discard() -> None:
        leftover.discard()
        offer_rest()

    when = f"{leftover.written:%H:%M on %d %B}"
    text = f"The editor stopped with unsaved work, last kept at {when}, on\n{work.path}"
    dialogs.open(
        Question("Recover unsaved work?", text, {"Recover": recover, "Discard": discard, "Later": offer_rest})
    )
