"""The open draft, the level that it is for, and what the loader says of it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from tomllib import TOMLDecodeError
from typing import Any, TypeVar

from msgspec.structs import replace

from brodilka.ai.species.compile import CompiledSpecies
from brodilka.content.level.objects import Level
from brodilka.content.species.files import bundled, load_species
from brodilka.content.species.format import Species
from brodilka.core.errors import BadInput
from brodilka.core.files import locate, reference_to
from brodilka.editor.workbench import Notice, Workbench
from brodilka.editor.workshop.draft import Draft
from brodilka.editor.workshop.species_files import Texts
from brodilka.editor.workshop.statements import Keys

T = TypeVar("T")


def own_species(level: Level) -> dict[str, Path]:
    """The files that a level brings, by their species' names."""
    files = (locate(level.path.parent, reference) for reference in level.species)
    return {file.stem.casefold(): file for file in files}


class SpeciesBench:
    def __init__(self, draft: Draft, level_bench: Workbench) -> None:
        self.draft = draft
        self.selected: Keys = ()  # an emotion, an activity, a chain or a row
        self.problem = ""  # why the draft could not be loaded
        self.last_loaded: Species | None = None  # the draft when it last could
        self.others: dict[str, Species] = {}
        self._level_bench = level_bench
        self._sources = {draft.name: [draft.path]}
        self._checked: Texts | None = None
        self._loader = ThreadPoolExecutor(1)
        self._loading: tuple[Texts, Future[Species]] | None = None
        for name, path in (bundled("species") | own_species(level_bench.level)).items():
            if name != draft.name:
                with suppress(BadInput):  # the level's problems tell of a broken one
                    self.others[name], self._sources[name] = load_species(path), [path]
        self.check()

    @property
    def is_checked(self) -> bool:
        return self._checked is self.draft.state

    def tell(self, text: str, *, is_error: bool = False) -> None:
        self._level_bench.notice = Notice(text, is_error)

    def attempt(self, edit: Callable[..., T], *arguments: Any, **options: Any) -> T | None:
        """Calls `edit` on the draft. If it is refused, nothing has changed and the notice says why."""
        try:
            return edit(self.draft, *arguments, **options)
        except BadInput as error:
            self.tell(self._shortened(error), is_error=True)
        except TOMLDecodeError as error:  # a layout that no edit foresaw must not cost the work
            self.tell(f"That cannot be written into the file as it is laid out: {error}", is_error=True)
        return None

    def check(self) -> None:
        """Load the draft now, if it has changed."""
        if not self.is_checked:
            self._loading, texts = None, self.draft.state
            self._take(texts, partial(self._load, texts))

    def begin_check(self) -> None:
        """As `check`, but in a thread, so that no frame of a drag waits. `collect` takes the outcome."""
        if not (self.is_checked or self._loading):
            self._loading = self.draft.state, self._loader.submit(self._load, self.draft.state)

    def collect(self) -> None:
        if self._loading and self._loading[1].done():
            (texts, loaded), self._loading = self._loading, None
            if not self.is_checked:  # a drag that was abandoned comes back to what was checked
                self._take(texts, loaded.result)

    def save(self) -> None:
        """It joins the level, in place of any other of its name."""
        self.draft.save()
        bench = self._level_bench
        level, brought = bench.level, own_species(bench.level).get(self.draft.name)
        if brought is None or brought.resolve() != self.draft.path.resolve():
            kept = (it for it in level.species if locate(level.path.parent, it) != brought)
            bench.edit(
                "Add species", replace(level, species=(*kept, reference_to(self.draft.path, level.path)))
            )
        bench.notice_changed_files()
        self.tell(f"Saved {self.draft.path}. It is on the palette's Life shelf.")

    def _load(self, texts: Texts) -> Species:
        species = self.draft.load(texts)
        CompiledSpecies({self.draft.name: species} | self.others, self._sources)
        return species

    def _take(self, texts: Texts, load: Callable[[], Species]) -> None:
        self._checked = texts
        try:
            self.last_loaded, self.problem = load(), ""
        except BadInput as error:
            self.problem = self._shortened(error)

    def _shortened(self, error: BadInput) -> str:
        message = str(error)
        for file in self.draft.state:
            message = message.replace(str(file), file.name)
        return message
