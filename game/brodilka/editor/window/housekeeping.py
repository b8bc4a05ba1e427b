"""What the editor sees to by itself: the autosave, changed files, old notices and the window's title."""

from panda3d.core import WindowProperties

from brodilka.core.errors import BadInput
from brodilka.editor.autosave import Autosave
from brodilka.editor.background_checks import BackgroundChecks
from brodilka.editor.workbench import Notice, Workbench
from brodilka.editor.workshop.draft import Draft
from brodilka.editor.workshop.panels.species_menu import SpeciesMenu
from brodilka.view.engine import running_app
from brodilka.view.panels.widgets import printable

NOTICE_SECONDS, ERROR_SECONDS = 5, 12
FILE_WATCH_SECONDS = 1


class Housekeeping:
    def __init__(
        self, bench: Workbench, autosave: Autosave, checks: BackgroundChecks, species: SpeciesMenu
    ) -> None:
        self._bench, self._autosave, self._checks, self._species = bench, autosave, checks, species
        self._title = ""
        self._notice, self._noticed_at, self._watched_at = bench.notice, 0.0, 0.0

    def run(self, seconds: float) -> None:
        bench, workshop = self._bench, self._species.bench
        try:
            self._autosave.keep_up(bench.document, seconds)
            if workshop:
                self._species.autosave.keep_up(workshop.draft, seconds)
        except BadInput as error:
            bench.notice = Notice(f"Autosave failed: {error}", is_error=True)
        if seconds - self._watched_at > FILE_WATCH_SECONDS:
            self._watched_at = seconds
            if bench.notice_changed_files():
                self._checks.forget()
            if workshop and workshop.attempt(Draft.take_in_changes):
                workshop.tell("Reloaded what another program saved")
        if bench.notice is not self._notice:
            self._notice, self._noticed_at = bench.notice, seconds
        elif seconds - self._noticed_at > (ERROR_SECONDS if bench.notice.is_error else NOTICE_SECONDS):
            bench.notice = Notice("")
        work = workshop.draft if workshop else bench.document
        title = printable(f"{'*' * work.unsaved}{work.path.name} - Brodilka editor")
        if title != self._title:
            self._title = title
            running_app().win.request_properties(WindowProperties(title=title))
