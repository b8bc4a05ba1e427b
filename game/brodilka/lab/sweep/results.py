"""A sweep's CSV file, which is also what lets it resume."""

import csv
import io
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from brodilka.core.errors import BadInput
from brodilka.core.files import read_bytes, require_writable, write_atomically
from brodilka.lab.sweep.experiment import Experiment, Trial

SWEEP_VERSION = 1
MAX_MEGABYTES = 64
SAVING_SHARE = 0.05  # of the time, at most, goes on rewriting the file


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
        text = read_bytes(file, MAX_MEGABYTES).decode("utf-8-sig", errors="replace")
        found: dict[Trial, list[str]] = {}
        traits, fix = list(self.experiment.ranges), "name another file, or start over with --force"
        try:
            for row in csv.DictReader(io.StringIO(text, newline="")):
                if int(row["version"]) > SWEEP_VERSION:
                    raise BadInput(f"{file}: is version {row['version']}, from a newer Brodilka; {fix}")
                if row["setup"] != self.experiment.fingerprint:
                    raise BadInput(
                        f"{file}: holds a sweep with another level, species or settings, or one that another "
                        f"version of Brodilka ran; {fix}"
                    )
                if list(row) != self.header:
                    raise BadInput(f"{file}: its columns have been changed; {fix}")
                values = tuple(row[name] if name == "roam" else float(row[name]) for name in traits)
                cells = [row[name] for name in self.experiment.measures]
                for cell in filter(None, cells):
                    float(cell)
                found[Trial(values, int(row["seed"]))] = cells
            if text.strip() and not found:
                raise ValueError("it has no rows")
        except BadInput:
            raise
        except (KeyError, ValueError, TypeError, csv.Error) as error:
            raise BadInput(f"{file}: exists, and is not a sweep's results; {fix}") from error
        return found


def _state(file: Path) -> tuple[int, ...] | None:
    with suppress(OSError):
        status = file.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None
