"""New, Open, Save, Import, Pack, Export and Quit, with the questions that keep work from being lost."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from brodilka.content.level.files import LEVEL_SUFFIXES, levels_folder
from brodilka.content.level.packs import PACK_SUFFIX, is_pack
from brodilka.content.meshes.mesh import MESH_SUFFIXES
from brodilka.core.errors import BadInput
from brodilka.editor.autosave import Autosave, find_leftovers
from brodilka.editor.document import Document, is_bundled, refuse_bundled
from brodilka.editor.form_fields import FormField
from brodilka.editor.panels.dialogs import Action, Dialogs, Question, Wait, nothing
from brodilka.editor.panels.file_browser import FileBrowser
from brodilka.editor.panels.form import Form
from brodilka.editor.panels.recovery import offer_leftovers
from brodilka.editor.recent_levels import recent_levels, remember
from brodilka.editor.workbench import Notice, Workbench

if TYPE_CHECKING:
    from brodilka.editor.panels.export_dialog import ExportDialog

SCALE = FormField(
    "scale", "number", "Metres in one of the file's units; 0.01 for centimetres", "×", 0.0001, 10_000
)
UP = FormField("up", "choice", "The file's up axis", choices=("y", "z"))


def blank_document() -> Document:
    with suppress(OSError):  # it names its files from here; if the folder cannot be made, saving says so
        levels_folder().mkdir(parents=True, exist_ok=True)
    return Document.new(levels_folder() / "untitled.json")


@dataclass
class ImportOptions:
    scale: float = 1.0
    up: Literal["y", "z"] = "y"

    def draw(self) -> None:
        for field in (SCALE, UP):
            Form([self], lambda path, value: setattr(self, str(path[0]), value)).draw(field)


class FileMenu:
    def __init__(self, bench: Workbench, dialogs: Dialogs, on_open: Action) -> None:
        self.autosave = Autosave()
        self.recent = recent_levels()
        self._bench, self._dialogs, self._on_open = bench, dialogs, on_open
        self._exporting: ExportDialog | None = None
        if bench.document.has_file:
            self._remember()

    def new(self) -> None:
        self.once_safe(lambda: self._show(blank_document()))

    def open(self, path: Path) -> None:
        self.once_safe(partial(self._open, path))

    def browse(self) -> None:
        self.choose_file("Open a level", LEVEL_SUFFIXES, self.open)

    def choose_file(
        self,
        title: str,
        suffixes: tuple[str, ...],
        use: Callable[[Path], object],
        folder: Path | None = None,
        **more: Any,
    ) -> None:
        path = self._bench.document.path
        folder = folder or (levels_folder() if is_bundled(path) else path.parent)
        self._dialogs.open(FileBrowser(title, suffixes, folder, use, **more))

    def save(self, then: Action = nothing) -> None:
        document = self._bench.document
        if document.needs_a_name:
            self.save_as(then)
        elif document.changed_on_disk():
            text = f"Another program has changed {document.path.name} since it was opened here."
            answers: dict[str, Action] = {
                "Save as…": partial(self.save_as, then),
                "Overwrite": partial(self._save, then, document.path),
            }
            self._dialogs.open(Question("The file has changed", text, {**answers, "Cancel": nothing}))
        else:
            self._save(then, document.path)

    def save_as(self, then: Action = nothing) -> None:
        path = self._bench.document.path
        self.choose_target(
            "Save a copy" if is_bundled(path) else "Save as", path.stem, partial(self._save, then)
        )

    def import_level(self) -> None:
        options = ImportOptions()

        def name_the_level(file: Path) -> None:
            def start(output: Path) -> None:
                self._dialogs.open(Wait("Importing", partial(self._import, file, options, output)))

            self.choose_target("Save the imported level as", file.stem, start)

        suffixes = (*MESH_SUFFIXES, ".csv")
        self.once_safe(
            lambda: self.choose_file("Import as a new level", suffixes, name_the_level, options=options.draw)
        )

    def pack(self) -> None:
        """The level goes in as it stands here, saved or not."""

        def start(output: Path) -> None:
            self._dialogs.open(Wait("Packing", partial(self._pack, output)))

        self.choose_target("Pack to share", self._bench.document.path.stem, start, PACK_SUFFIX)

    def export(self) -> None:
        """As with a pack, the level goes in as it stands here."""
        from brodilka.lab.export.folder import game_in

        def confirm(output: Path) -> None:
            start = partial(self._export, output)
            if game := game_in(output):
                text = f'{output} holds an export of "{game.title}" already.'
                answers: dict[str, Action] = {"Replace": partial(start, replace=True), "Cancel": self.export}
                self._dialogs.open(Question("Replace the game?", text, answers))
            else:
                start(replace=False)

        if self._exporting and self._exporting.is_running:
            self._dialogs.open(self._exporting)
        else:  # not in My levels, which would then list the game's copies of them
            name, title = self._bench.document.path.stem, "Export a game into the folder"
            self.choose_file(title, (), confirm, Path.home(), name=name, is_choice=game_in)

    def once_safe(self, then: Action) -> None:
        """Go on at once, or after asking about unsaved work."""
        if self._bench.document.unsaved:
            self._dialogs.offer_to_save(self._bench.document.path, self.save, then)
        else:
            then()

    def offer_leftovers(self) -> None:
        offer_leftovers(self._dialogs, find_leftovers(), Document.decoded, self._show, self.autosave)

    def choose_target(
        self,
        title: str,
        name: str,
        write: Callable[[Path], object],
        suffix: str = ".json",
        folder: Path | None = None,
    ) -> None:
        def confirm(path: Path) -> None:
            if os.path.lexists(path):
                again = partial(self.choose_target, title, path.stem, write, suffix, folder)
                answers: dict[str, Action] = {"Replace": partial(write, path), "Cancel": again}
                self._dialogs.open(Question("Replace the file?", f"{path} exists already.", answers))
            else:
                write(path)

        self.choose_file(title, (suffix,), confirm, folder, name=name)

    def _save(self, then: Action, path: Path) -> None:
        comfort = "\nThe old file is as it was, and your edits are still here."
        with self.reporting("The level was not saved", comfort):
            self._bench.document.save(path)
            self._bench.notice = Notice(f"Saved {path}")
            self._remember()
            then()

    def _open(self, path: Path) -> None:
        with self.reporting("The level cannot be opened"):
            self._show(Document.open(path))
            if is_pack(path):
                self._bench.notice = Notice(f"Unpacked into {self._bench.document.path.parent}")
            self._remember()

    def _import(self, file: Path, options: ImportOptions, output: Path) -> None:
        from brodilka.lab.importing import import_level  # slow to import, and seldom needed

        with self.reporting("The file cannot be imported"):
            refuse_bundled(output)
            _, notes = import_level(file, output, options.scale, options.up, overwrite=True)
            self._open(output)
            if notes:
                self._dialogs.tell("Imported, with these notes", "\n".join(f"• {note}" for note in notes))

    def _pack(self, output: Path) -> None:
        from brodilka.content.packing.levels import write_pack  # slow to import, and seldom needed

        with self.reporting("The level was not packed"):
            refuse_bundled(output)
            names = write_pack(self._bench.level, output)
            self._bench.notice = Notice(f"Packed {', '.join(names)} into {output}")

    def _export(self, output: Path, *, replace: bool) -> None:
        from brodilka.editor.panels.export_dialog import ExportDialog  # slow to import, and seldom needed

        with self.reporting("The game was not exported"):
            refuse_bundled(output)
            self._exporting = ExportDialog(self._bench.level, output, self._dialogs, replace=replace)
            self._dialogs.open(self._exporting)

    def _show(self, document: Document) -> None:
        self._bench.document, self._bench.notice = document, Notice("")
        self._on_open()

    def _remember(self) -> None:
        remember(self._bench.document.path)
        self.recent = recent_levels()

    @contextmanager
    def reporting(self, title: str, comfort: str = "") -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self._dialogs.tell(title, f"{error}{comfort}")
