"""A sweep's CSV file, which is also what lets it resume."""

import csv
import io
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from brodilka.core.errors import BadInput
from brodilka.core.files import require_writable, write_atomically
from brodilka.lab.sweep.experiment import Experiment
from brodilka.lab.sweep.table import SWEEP_VERSION, SweepTable, Trial, read_sweep

SAVING_SHARE = 0.05  # of the time, at most, goes on rewriting the file


class OlderSweep(BadInput):
    """A file of the same columns, whose trials another version of Brodilka ran."""

    def __init__(self, message: str, table: SweepTable) -> None:
        super().__init__(message)
        self.table = table


class Results:
    def __init__(self, experiment: Experiment, path: Path | str, *, start_over: bool = False) -> None:
        self.experiment, self.path = experiment, Path(path)
        # For while the file cannot be replaced, as on Windows when it is open in Excel.
        self.spare = self.path.with_name(f"{self.path.stem}.unsaved.csv")
        self.problem: BadInput | None = None  # why the newest results are in `spare`, if they are
        self.header = [*experiment.ranges, "seed", *experiment.measures, "setup", "version"]
        self.cells: dict[Trial, list[str]] = {}  # one for each of the experiment's measures
        self._is_saved, self._next_save = True, 0.0
        self._seen = {file: _state(file) for file in (self.path, self.spare)} if start_over else {}
        self._take_in(self.path)
        self._take_in(self.spare)

    def missing(self) -> list[Trial]:
        return [trial for trial in self.experiment.trials() if trial not in self.cells]

    def table(self) -> SweepTable:
        """The experiment's own trials. The file may hold more."""
        experiment = self.experiment
        cells = {trial: self.cells[trial] for trial in experiment.trials() if trial in self.cells}
        return SweepTable(list(experiment.ranges), experiment.measures, cells, {experiment.fingerprint})

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keeps other sweeps off the file, and saves however the block ends."""
        require_writable(self.path)
        target = self.path.resolve()
        lock = FileLock(target.with_name(f".{target.name}.lock"))
        try:
            lock.acquire(timeout=0)
        except Timeout as error:
            raise BadInput(f"{self.path}: another sweep is writing it; wait, or name another file") from error
        except (OSError, NotImplementedError):
            pass  # some network drives have no locks; each save still takes in what others wrote
        try:
            self._take_in(self.path)
            try:
                yield
            finally:
                self.save()
        finally:
            with suppress(OSError):  # while it is held, if the system allows, or it might be the next sweep's
                Path(lock.lock_file).unlink()
            lock.release()

    def add(self, finished: dict[Trial, list[str]]) -> None:
        self.cells |= finished
        self._is_saved = False
        if (began := time.monotonic()) >= self._next_save:
            self.save()
            self._next_save = began + (time.monotonic() - began) / SAVING_SHARE

    def save(self) -> None:
        if self._is_saved:
            return
        try:
            self._write(self.path)
        except BadInput as problem:
            self._write(self.spare)
            self.problem = problem
        else:
            self._is_saved, self.problem = True, None
            with suppress(OSError):
                if _state(self.spare) == self._seen.get(self.spare):
                    self.spare.unlink()

    def _write(self, file: Path) -> None:
        """In sorted order, so that the bytes do not depend on which worker finished first."""
        self._take_in(file)
        text, stamp = io.StringIO(), [self.experiment.fingerprint, SWEEP_VERSION]
        rows = ([*trial.values, trial.seed, *cells, *stamp] for trial, cells in sorted(self.cells.items()))
        csv.writer(text, lineterminator="\n").writerows([self.header, *rows])
        write_atomically(file, text.getvalue().encode())
        self._seen[file] = _state(file)

    def _take_in(self, file: Path) -> None:
        """Add the trials that the file has gained since it was last read or written here."""
        if (state := _state(file)) not in (None, self._seen.get(file)):
            self.cells = self._read(file) | self.cells
            self._seen[file] = state
            self._is_saved &= file == self.path

    def _read(self, file: Path) -> dict[Trial, list[str]]:
        experiment, fix = self.experiment, "name another file with --output, or start over with --force"
        try:
            table = read_sweep(file)
        except BadInput as error:
            raise type(error)(f"{error}; {fix}") from error
        is_alike = table.varied == list(experiment.ranges)
        for stamp in table.setups - {experiment.fingerprint}:
            setup, _, brain = stamp.partition("@")  # version 0.1.0 wrote no brain, and hashed its setup apart
            ways = f"`brodilka sweep --show` plots its {len(table.cells):,} trials; to run these, {fix}"
            if is_alike and (not brain or experiment.fingerprint.startswith(f"{setup}@")):
                cause = "another version of Brodilka ran it, and trials of two versions are never mixed"
                raise OlderSweep(f"{file}: {cause}. {ways}", table)
            raise BadInput(f"{file}: holds a sweep with another level, species or settings. {ways}")
        if table.cells and not (is_alike and table.measures == experiment.measures):
            raise BadInput(f"{file}: its columns have been changed; {fix}")
        return table.cells


def _state(file: Path) -> tuple[int, ...] | None:
    with suppress(OSError):
        status = file.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None
