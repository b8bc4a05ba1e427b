"""A run's numbers, births, deaths and parts, over time."""

from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.ticker import StrMethodFormatter

from brodilka.content.species.parts import SLOTS
from brodilka.lab.plots.style import INK, SERIES
from brodilka.lab.population import Population, Tally

MOST_SPECIES = 3  # the busiest, which get a panel each
KEY: dict[str, Any] = {
    "loc": "upper left", "bbox_to_anchor": (1, 1.03), "reverse": True,
    "handlelength": 1, "fontsize": 8, "labelspacing": 0.2,
}  # fmt: skip


def draw_population(figure: SubFigure, population: Population, colors: dict[str, str]) -> None:
    seconds, tallies = population.series()
    minutes, grid = np.array(seconds) / 60, figure.add_gridspec(2, MOST_SPECIES + 1)
    numbers = figure.add_subplot(grid[:, 0])
    for name, series in tallies.items():
        numbers.plot(minutes, [it.alive for it in series], color=colors[name], label=name)
    numbers.set_yscale("symlog", linthresh=1, linscale=0.3)
    numbers.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    numbers.set(title="Alive", xlabel="minutes", ylim=(0, 2 * numbers.get_ylim()[1]))
    numbers.legend(loc="upper center", bbox_to_anchor=(0.5, -0.12), ncols=2, handlelength=1)

    turnover = {name: it[-1].born + sum(it[-1].deaths.values()) for name, it in tallies.items()}
    busiest = sorted(filter(turnover.get, turnover), key=lambda name: -turnover[name])[:MOST_SPECIES]
    causes = sorted({cause for name in busiest for cause in tallies[name][-1].deaths})
    for column, name in enumerate(busiest, 1):
        axes = figure.add_subplot(grid[0, column], title=f"{name}: births and deaths")
        _draw_deaths(axes, minutes, tallies[name], dict(zip(causes, cycle(SERIES), strict=False)))

    if name := next((name for name in (*busiest, *tallies) if any(it.parts for it in tallies[name])), ""):
        for column, slot in enumerate(SLOTS, 1):
            if any(shares := [it.parts.get(slot, {}) for it in tallies[name]]):
                axes = figure.add_subplot(grid[1, column], title=f"{name}: {slot}", xlabel="minutes")
                _draw_shares(axes, minutes, shares)


def _draw_deaths(axes: Axes, minutes: np.ndarray, series: list[Tally], colors: dict[str, str]) -> None:
    if causes := list(series[-1].deaths):
        layers = [[it.deaths.get(cause, 0) for it in series] for cause in causes]
        axes.stackplot(minutes, *layers, labels=causes, colors=[colors[it] for it in causes], alpha=0.6)
    axes.plot(minutes, [it.born for it in series], color=INK, label="born")
    axes.legend(**KEY)
    axes.margins(x=0)


def _draw_shares(axes: Axes, minutes: np.ndarray, shares: list[dict[str, float]]) -> None:
    parts = list(dict.fromkeys(part for it in shares for part in it))
    layers = [[100 * it.get(part, 0) for it in shares] for part in parts]
    axes.stackplot(minutes, *layers, labels=parts, colors=SERIES, alpha=0.75)
    axes.legend(**KEY)
    axes.set(ylim=(0, 100), ylabel="%")
    axes.margins(x=0)
