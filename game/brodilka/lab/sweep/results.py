"""A sweep's CSV file, which is also what lets it resume."""

import csv
import io
import time
from pathlib import Path

from brodilka.core.errors import BadInput
from brodilka.core.files import read_bytes, write_atomically
from brodilka.lab.sweep.experiment import Experiment, Trial

SWEEP_VERSION = 1
MAX_MEGABYTES = 64
SAVING_SHARE = 0.05  # of the time, at most, goes on rewriting the file


class Results:
    def __init__(self, experiment: Experiment, path: Path, *, start_over: bool = False) -> None:
        self.experiment, self.path = experiment, path
        self.header = [*experiment.ranges, "seed", *experiment.measures, "setup", "version"]
        self.cells: dict[Trial, list[str]] = {}  # one for each of the experiment's measures
        self._is_saved, self._next_save = True, 0.0
        if path.exists() and not start_over:
            self._read()

    def missing(self) -> list[Trial]:
        return [trial for trial in self.experiment.trials() if trial not in self.cells]

    def add(self, finished: dict[Trial, list[str]]) -> None:
        self.cells |= finished
        self._is_saved = False
        if (began := time.monotonic()) >= self._next_save:
            self.save()
            self._next_save = began + (time.monotonic() - began) / SAVING_SHARE

    def save(self) -> None:
        """In sorted order, so that the bytes do not depend on which worker finished first."""
        if self._is_saved:
            return
        text, stamp = io.StringIO(), [self.experiment.fingerprint, SWEEP_VERSION]
        rows = ([*trial.values, trial.seed, *cells, *stamp] for trial, cells in sorted(self.cells.items()))
        csv.writer(text, lineterminator="\n").writerows([self.header, *rows])
        write_atomically(self.path, text.getvalue().encode())
        self._is_saved = True

    def _read(self) -> None:
        text = read_bytes(self.path, MAX_MEGABYTES).decode("utf-8-sig", errors="replace")
        traits, fix = list(self.experiment.ranges), "name another file, or start over with --force"
        try:
            for row in csv.DictReader(io.StringIO(text, newline="")):
                if int(row["version"]) > SWEEP_VERSION:
                    raise BadInput(f"{self.path}: is version {row['version']}, from a newer Brodilka; {fix}")
                if row["setup"] != self.experiment.fingerprint:
                    raise BadInput(
                        f"{self.path}: holds a sweep with another level, species or settings; {fix}"
                    )
                if list(row) != self.header:
                    raise BadInput(f"{self.path}: its columns have been changed; {fix}")
                values = tuple(row[name] if name == "roam" else float(row[name]) for name in traits)
                cells = [row[name] for name in self.experiment.measures]
                for cell in filter(None, cells):
                    float(cell)
                self.cells[Trial(values, int(row["seed"]))] = cells
            if text.strip() and not self.cells:
                raise ValueError("it has no rows")
        except BadInput:
            raise
        except (KeyError, ValueError, TypeError, csv.Error) as error:
            raise BadInput(f"{self.path}: exists, and is not a sweep's results; {fix}") from error
