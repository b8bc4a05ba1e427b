"""A sweep's trials by themselves, as any version of Brodilka wrote them."""

import csv
import io
from pathlib import Path
from typing import NamedTuple

import numpy as np

from brodilka.core.arrays import Floats
from brodilka.core.errors import BadInput, NewerFile
from brodilka.core.files import read_bytes
from brodilka.lab.sweep.variables import Value, is_word

SWEEP_VERSION = 1
MAX_MEGABYTES = 64
NOTABLE_SHARE = 0.03  # an activity that never takes this much of the time is not shown


class Trial(NamedTuple):
    values: tuple[Value, ...]
    seed: int


class SweepTable(NamedTuple):
    varied: list[str]
    measures: list[str]
    cells: dict[Trial, list[str]]  # one for each measure; empty where it had no value
    setups: set[str]

    def ranges(self) -> dict[str, list[Value]]:
        return {name: sorted({it.values[at] for it in self.cells}) for at, name in enumerate(self.varied)}

    def means(self, *varied: str) -> dict[str, Floats]:
        """For each measure, an array with axes along the range of each of these. The rest is averaged."""
        ranges = self.ranges()
        places = {self.varied.index(name): {it: at for at, it in enumerate(ranges[name])} for name in varied}
        totals, counts = np.zeros((2, *map(len, places.values()), len(self.measures)))
        for trial, cells in self.cells.items():
            numbers = np.array([cell or "nan" for cell in cells], float)
            place = tuple(where[trial.values[column]] for column, where in places.items())
            totals[place] += np.nan_to_num(numbers)
            counts[place] += ~np.isnan(numbers)
        means = totals / np.where(counts, counts, np.nan)
        return dict(zip(self.measures, np.moveaxis(means, -1, 0), strict=True))


def notable_shares(means: dict[str, Floats]) -> dict[str, Floats]:
    """By activity."""
    shares = {name.removeprefix("time_"): it for name, it in means.items() if name.startswith("time_")}
    return {name: share for name, share in shares.items() if (share >= NOTABLE_SHARE).any()}


def read_sweep(path: Path | str) -> SweepTable:
    """An empty file has no trials."""
    text = read_bytes(Path(path), MAX_MEGABYTES).decode("utf-8-sig", errors="replace")
    if not text.strip():
        return SweepTable([], [], {}, set())
    try:
        header, *rows = filter(any, csv.reader(io.StringIO(text, newline="")))
        if (newest := max(int(row[header.index("version")]) for row in rows)) > SWEEP_VERSION:
            raise NewerFile(f"{path}: is version {newest}, from a newer Brodilka")
        seed, setup = header.index("seed"), header.index("setup")
        table = SweepTable(header[:seed], header[seed + 1 : setup], {}, {row[setup] for row in rows})
        if header[setup + 1 :] != ["version"] or any(len(row) != len(header) for row in rows):
            raise BadInput(f"{path}: its columns have been changed")
        for row in rows:
            for cell in filter(None, cells := row[seed + 1 : setup]):
                float(cell)
            table.cells[Trial(tuple(map(_value, table.varied, row)), int(row[seed]))] = cells
    except BadInput:
        raise
    except (IndexError, ValueError, csv.Error) as error:
        raise BadInput(f"{path}: is not a sweep's results") from error
    return table


def _value(name: str, cell: str) -> Value:
    return cell if is_word(name) else int(cell) if cell.isdecimal() else float(cell)
