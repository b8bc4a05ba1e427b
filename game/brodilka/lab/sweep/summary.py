"""A sweep's means as text."""

from collections.abc import Iterator

import numpy as np

from brodilka.lab.sweep.table import SweepTable, notable_shares

OUTCOMES = ("flights", "flight_distance", "kills", "alive", "player_damage")


def summary_lines(table: SweepTable) -> Iterator[str]:
    """A table for each number that was varied, with the seeds and the other numbers averaged."""
    for name, values in table.ranges().items():
        means = table.means(name)
        shown = [(activity, shares, "{:.0%}") for activity, shares in notable_shares(means).items()]
        shown += [(it, means[it], "{:.1f}") for it in OUTCOMES if np.any(means.get(it, 0) > 0)]
        columns = [[name, *map(str, values)]]
        columns += [
            [label, *("" if np.isnan(it) else form.format(it) for it in row)] for label, row, form in shown
        ]
        widths = [max(map(len, column)) for column in columns]
        yield from ("  ".join(map(str.rjust, line, widths)) for line in zip(*columns, strict=True))
        yield ""
