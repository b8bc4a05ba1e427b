"""Turns key presses into commands, unless they were meant for a field or a dialog."""

from collections.abc import Callable
from typing import Protocol

from imgui_bundle import imgui

from brodilka.editor.window.commands import MenuCommand, Menus
from brodilka.editor.window.navigation import FLY_KEYS, Navigation
from brodilka.view.keys import Keys, Press

WHILE_TYPING = ("ctrl+s", "ctrl+shift+s")  # all that a field lets through; neither changes the level
BY_PLACE = ("[", "]")  # many layouts print other signs on these


class Dragging(Protocol):
    """A tool, which has the keys while it is busy."""

    @property
    def busy(self) -> bool: ...
    def cancel(self) -> None: ...


class Keyboard:
    """Presses wait until the panels are drawn, as only then is it known whether a field took them."""

    def __init__(self, menus: Callable[[], Menus], tool: Callable[[], Dragging]) -> None:
        self.stirred = False  # a key was pressed or held in the last frame
        self._menus, self._tool = menus, tool
        self._presses: list[Press] = []
        self._keys = Keys(self._presses.append)

    @property
    def held(self) -> set[str]:
        return self._keys.held

    def took_escape(self) -> bool:
        """While the game has the keys, this is the only one that the editor wants."""
        return any(press.key == "escape" for press in self._take())

    def obey(
        self, navigation: Navigation, *, in_popup: bool, in_field: bool, is_taken: Callable[[], bool]
    ) -> None:
        """`is_taken` is asked at each press, since the one before may have opened a dialog."""
        for press in self._take():
            if in_popup and press.key == "escape":
                imgui.internal.close_popups_except_modals()
            if in_popup or is_taken() or (in_field and press.shortcut not in WHILE_TYPING):
                continue
            if press.key in FLY_KEYS and not press.shortcut.startswith(("ctrl+", "alt+")):
                navigation.press(press.key)
            elif self._tool().busy:
                if press.key == "escape":
                    self._tool().cancel()
            elif (command := self._command_for(press)) and (command.repeats or not press.repeat):
                command.run()
                in_field |= command.focuses_field

    def _take(self) -> list[Press]:
        presses, self._presses[:] = self._presses[:], []
        self.stirred = bool(presses or self.held)
        return presses

    def _command_for(self, press: Press) -> MenuCommand | None:
        shortcut = press.key if press.key in BY_PLACE else press.shortcut
        commands = (it for group in self._menus().values() for it in group if it and it.enabled)
        return next((command for command in commands if shortcut in command.keys.split(" ")), None)
