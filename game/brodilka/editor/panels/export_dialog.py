"""File > Export: runs in a thread, so the designer can watch it, cancel it, or go on editing."""

import atexit
from functools import partial
from pathlib import Path
from threading import Thread

from imgui_bundle import imgui

from brodilka.content.level.objects import Level
from brodilka.core.errors import BadInput
from brodilka.editor.panels.dialogs import TEXT_WIDTH, Action, Dialogs, buttons, nothing
from brodilka.lab.export.job import Cancelled, Export


class ExportDialog:
    title = "Exporting"

    def __init__(self, level: Level, output: Path, dialogs: Dialogs, *, replace: bool) -> None:
        self._job, self._dialogs = Export(level, output, replace=replace), dialogs
        self._step = "Gathering the level's files"
        self._thread = Thread(target=self._work, daemon=True)
        self._thread.start()
        atexit.register(self._stop)

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def draw(self) -> Action | None:
        imgui.text(f"{self._step}…")
        imgui.progress_bar(-imgui.get_time(), (TEXT_WIDTH, 6), "")  # below zero, it only shows life
        chosen = buttons({"Keep editing": nothing, "Cancel": self._job.cancel})
        return chosen if self.is_running else nothing

    def _work(self) -> None:
        try:
            self._dialogs.tell("Exported", self._job.run(partial(setattr, self, "_step")))
        except BadInput as error:
            self._dialogs.tell("The game was not exported", str(error))
        except Cancelled:
            pass

    def _stop(self) -> None:
        """An editor that closes leaves no process and no half-made folder."""
        self._job.cancel()
        self._thread.join()
