"""Opens, saves and closes the workshop's species, with the questions that keep work from being lost."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from brodilka.core.errors import BadInput
from brodilka.editor.autosave import SPECIES_SUFFIX, Autosave, find_leftovers
from brodilka.editor.document import is_bundled
from brodilka.editor.panels.dialogs import Action, Dialogs, Question, nothing
from brodilka.editor.panels.file_menu import FileMenu
from brodilka.editor.panels.recovery import offer_leftovers
from brodilka.editor.workbench import Workbench
from brodilka.editor.workshop.bench import SpeciesBench, own_species
from brodilka.editor.workshop.draft import Draft
from brodilka.editor.workshop.panels.new_species import PLAIN, NewSpecies


class SpeciesMenu:
    def __init__(
        self, level_bench: Workbench, dialogs: Dialogs, file_menu: FileMenu, on_change: Action
    ) -> None:
        self.autosave = Autosave(SPECIES_SUFFIX)
        self.bench: SpeciesBench | None = None  # while the workshop is open
        self._level_bench, self._dialogs, self._file_menu = level_bench, dialogs, file_menu
        self._on_change = on_change

    def new(self, start: str = PLAIN) -> None:
        self.once_safe(
            lambda: self._dialogs.open(NewSpecies(self._level_bench.level, self.show, self._open, start))
        )

    def edit(self, name: str) -> None:
        """One of the level's own is opened. Of any other, a copy is offered."""
        file = own_species(self._level_bench.level).get(name)
        if file is None or is_bundled(file):
            self.new(name)
        else:
            self.once_safe(partial(self._open, file))

    def browse(self) -> None:
        self.once_safe(partial(self._file_menu.choose_file, "Open a species", (".toml",), self._open))

    def show(self, draft: Draft | None) -> None:
        if self.bench or draft:
            with suppress(BadInput):
                self.autosave.discard()
            self.bench = SpeciesBench(draft, self._level_bench) if draft else None
            self._on_change()

    def save(self, then: Action = nothing) -> None:
        if not (bench := self.bench):
            return
        bench.check()
        doubts = [
            f"Saving would replace what another program wrote in {it}." for it in bench.draft.conflicts()
        ]
        if bench.problem:
            doubts.append(f"{bench.problem}\nA level that brings it cannot be played until that is mended.")
        write = partial(self._save, bench, then)
        if doubts:
            answers: dict[str, Action] = {"Save anyway": write, "Cancel": nothing}
            self._dialogs.open(Question("Save it?", "\n\n".join(doubts), answers))
        else:
            write()

    def close(self, then: Action = nothing) -> None:
        def leave() -> None:
            self.show(None)
            then()

        self.once_safe(leave)

    def once_safe(self, then: Action) -> None:
        if self.bench and self.bench.draft.unsaved:
            self._dialogs.offer_to_save(self.bench.draft.path, self.save, then)
        else:
            then()

    def offer_leftovers(self) -> None:
        offer_leftovers(
            self._dialogs, find_leftovers(SPECIES_SUFFIX), Draft.decoded, self.show, self.autosave
        )

    def _open(self, file: Path) -> None:
        with self._file_menu.reporting("The species cannot be opened"):
            self.show(Draft.open(file))

    def _save(self, bench: SpeciesBench, then: Action) -> None:
        with self._file_menu.reporting("The species was not saved", "\nYour edits are still here."):
            bench.save()
            then()
