"""Turns key presses into commands, unless they were meant for a field or a dialog."""

from typing import TYPE_CHECKING

from imgui_bundle import imgui

from brodilka.editor.window.commands import MenuCommand, menus
from brodilka.editor.window.navigation import FLY_KEYS, Navigation
from brodilka.view.keys import Keys, Press

if TYPE_CHECKING:
    from brodilka.editor.window.editor import Editor

WHILE_TYPING = ("ctrl+s", "ctrl+shift+s")  # all that a field lets through; neither changes the level
BY_PLACE = ("[", "]")  # many layouts print other signs on these


class Keyboard:
    """Presses wait until the panels are drawn, as only then is it known whether a field took them."""

    def __init__(self, editor: "Editor", navigation: Navigation) -> None:
        self.stirred = False  # a key was pressed or held in the last frame
        self._editor, self._navigation = editor, navigation
        self._presses: list[Press] = []
        self._keys = Keys(self._presses.append)

    @property
    def held(self) -> set[str]:
        return self._keys.held

    def took_escape(self) -> bool:
        """While the game has the keys, this is the only one that the editor wants."""
        return any(press.key == "escape" for press in self._take())

    def obey(self, blocked: bool, in_field: bool) -> None:
        editor = self._editor
        for press in self._take():
            if blocked and press.key == "escape":
                imgui.internal.close_popups_except_modals()
            if (
                blocked
                or editor.dialogs.stack
                or editor.playtest
                or (in_field and press.shortcut not in WHILE_TYPING)
            ):
                continue
            if press.key in FLY_KEYS and not press.shortcut.startswith(("ctrl+", "alt+")):
                self._navigation.press(press.key)
            elif editor.tool.busy:
                if press.key == "escape":
                    editor.tool.cancel()
            elif (
                (command := self._command_for(press))
                and command.enabled
                and (command.repeats or not press.repeat)
            ):
                command.run()
                in_field |= command.run in (editor.layout.rename, editor.layout.search)

    def _take(self) -> list[Press]:
        presses, self._presses[:] = self._presses[:], []
        self.stirred = bool(presses or self.held)
        return presses

    def _command_for(self, press: Press) -> MenuCommand | None:
        shortcut = press.key if press.key in BY_PLACE else press.shortcut
        commands = (command for group in menus(self._editor).values() for command in group if command)
        return next((command for command in commands if shortcut in command.keys.split(" ")), None)
