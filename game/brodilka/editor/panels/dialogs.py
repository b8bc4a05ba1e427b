"""Modal dialogs, shown one at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

from imgui_bundle import imgui

from brodilka.view.panels.theme import ink
from brodilka.view.panels.widgets import lit_button, printable

TEXT_WIDTH = 460  # pixels
LONGEST_TEXT = 14  # lines; more than this scrolls
UNSAVED = "Unsaved work"
Action = Callable[[], object]


def nothing() -> None:
    """The answer that only closes the dialog."""


class Dialog(Protocol):
    title: str

    def draw(self) -> Action | None:
        """What to do once it has closed, or None while it stays open."""


@dataclass
class Question:
    """Enter gives the first answer, and Escape the last."""

    title: str
    text: str
    answers: dict[str, Action]

    def draw(self) -> Action | None:
        text = printable(self.text)
        height = imgui.calc_text_size(text, wrap_width=TEXT_WIDTH - 20).y
        imgui.begin_child("text", (TEXT_WIDTH, min(height, LONGEST_TEXT * imgui.get_text_line_height()) + 8))
        imgui.text_wrapped(text)
        imgui.end_child()
        return buttons(self.answers)


@dataclass
class Wait:
    """Says what is about to hold up the window, and then does it."""

    title: str
    work: Action
    frames_left: int = 3  # ImGui sizes a window unseen, and the picture lags a frame

    def draw(self) -> Action | None:
        imgui.text("One moment…".ljust(50))
        self.frames_left -= 1
        return None if self.frames_left > 0 else self.work


def buttons(answers: dict[str, Action]) -> Action | None:
    chosen = None
    for at, (text, action) in enumerate(answers.items()):
        if at:
            imgui.same_line()
        keys = (imgui.Key.enter,) * (at == 0) + (imgui.Key.escape,) * (at == len(answers) - 1)
        with lit_button(at == 0):
            clicked = imgui.button(text, (110, 0))
        is_keyed = not imgui.is_window_appearing() and any(imgui.is_key_pressed(key, False) for key in keys)
        if clicked or is_keyed:
            chosen = action
    return chosen


class Dialogs:
    def __init__(self) -> None:
        self.stack: list[Dialog] = []

    def open(self, dialog: Dialog) -> None:
        self.stack.append(dialog)

    def tell(self, title: str, text: str, then: Action = nothing) -> None:
        self.open(Question(title, text, {"OK": then}))

    def offer_to_save(self, path: Path, save: Callable[[Action], object], then: Action) -> None:
        """`save` is given what to do once it has succeeded."""
        answers: dict[str, Action] = {"Save": partial(save, then), "Don't save": then, "Cancel": nothing}
        self.open(Question(UNSAVED, f"Save the changes to {path.name}?", answers))

    def draw(self) -> None:
        if not self.stack:
            return
        dialog, window = self.stack[-1], imgui.get_main_viewport()
        name = f"{dialog.title}###dialog{id(dialog)}"
        if not imgui.is_popup_open(name):
            imgui.open_popup(name)
        imgui.get_background_draw_list().add_rect_filled((0, 0), window.size, ink("#000000", 0.45))
        imgui.set_next_window_pos(window.get_center(), imgui.Cond_.always, (0.5, 0.5))
        action = None
        if imgui.begin_popup_modal(name, None, imgui.WindowFlags_.always_auto_resize)[0]:
            if action := dialog.draw():
                imgui.close_current_popup()
                self.stack.remove(dialog)
            imgui.end_popup()
        if action:
            action()
