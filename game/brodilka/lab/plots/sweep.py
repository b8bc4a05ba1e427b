"""A sweep's results: curves over one number, or maps over two."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from brodilka.core.arrays import Floats
from brodilka.lab.plots.style import BLUE, INK, PAPER, activity_colors, picture
from brodilka.lab.sweep.results import Results
from brodilka.lab.sweep.table import SweepTable, notable_shares
from brodilka.lab.sweep.variables import Value

OUTCOMES = {
    "flight_distance": "flight distance (m)",
    "player_damage": "damage to the player",
    "kills": "kills",
}
MAX_TICKS = 6

Ranges = list[tuple[str, list[Value]]]


def plot_sweep(results: Results, path: Path) -> None:
    experiment = results.experiment
    level = experiment.kit.level.name or experiment.kit.level.path.stem
    title = f"{experiment.species} in {level}: {experiment.seconds:g} s, player {experiment.player}"
    plot_table(results.table(), title, path)


def plot_table(table: SweepTable, title: str, path: Path) -> None:
    """Over the first two numbers that vary. Seeds, and any further numbers, are averaged."""
    ranges = sorted(table.ranges().items(), key=lambda it: len(it[1]) == 1)
    varied = max(sum(len(values) > 1 for _, values in ranges), 1)
    shown = ranges[: min(varied, 2)]
    means = table.means(*(name for name, _ in shown))
    outcomes = {label: means[name] for name, label in OUTCOMES.items() if np.any(means.get(name, 0) > 0)}
    seeds = len({trial.seed for trial in table.cells})
    averaged = "".join(f" and over {name}" for name, _ in ranges[2:varied])
    with picture(path, f"{title}, mean of {seeds} seed{'s' * (seeds > 1)}{averaged}", (12.5, 5.8)) as figure:
        (_draw_maps if len(shown) == 2 else _draw_curves)(figure, shown, notable_shares(means), outcomes)


def _draw_curves(
    figure: Figure, shown: Ranges, shares: dict[str, Floats], outcomes: dict[str, Floats]
) -> None:
    [(trait, values)] = shown
    grid = figure.add_gridspec(max(len(outcomes), 1), 2 if outcomes else 1)
    main = figure.add_subplot(grid[:, 0])
    for name, color in activity_colors(shares).items():
        main.plot(values, shares[name], "o-", color=color, linewidth=2.2, markersize=4, label=name)
    main.set(title="Time spent", xlabel=trait, ylim=(-0.02, 1.02))
    main.yaxis.set_major_formatter(PercentFormatter(1))
    if shares:
        main.legend()
    for row, (label, means) in enumerate(outcomes.items()):
        axes = figure.add_subplot(grid[row, 1], sharex=main)
        axes.plot(values, means, "o-", color=BLUE, markersize=4)
        axes.set(title=label.capitalize(), xlabel=trait)


def _draw_maps(figure: Figure, shown: Ranges, shares: dict[str, Floats], outcomes: dict[str, Floats]) -> None:
    colors = activity_colors(shares)
    halves = figure.add_gridspec(1, 2, width_ratios=(1, 1.3))
    left, right = figure.add_subfigure(halves[0]), figure.add_subfigure(halves[1])
    main = left.subplots()
    if colors:
        weights = np.stack([shares[name] for name in colors], axis=-1) ** 3  # the commonest stands out
        blend = weights @ np.array([to_rgb(color) for color in colors.values()])
        blend /= np.maximum(weights.sum(axis=-1, keepdims=True), 1e-12)
        _draw_map(main, shown, np.where(np.isnan(blend), to_rgb(PAPER), blend))
        handles = [Patch(color=color, label=name) for name, color in colors.items()]
        main.legend(
            handles=handles,
            loc="upper center",
            bbox_to_anchor=(0.5, -0.1),
            ncols=6,
            columnspacing=1,
            handlelength=1,
        )
    main.set(title="What they mostly do", xlabel=shown[0][0], ylabel=shown[1][0])

    commonest = sorted(colors, key=lambda name: -np.nanmax(shares[name]))[: 6 - min(len(outcomes), 2)]
    panels = [
        (f"{name} (% of time)", 100 * shares[name], colors[name]) for name in colors if name in commonest
    ]
    panels += [(label, means, BLUE) for label, means in outcomes.items()]
    for at, (title, means, color) in enumerate(panels[:6]):
        axes = right.add_subplot(2, 3, at + 1)
        shade = tuple(0.7 * np.array(to_rgb(color)) + 0.1 * np.array(to_rgb(INK)))
        _draw_map(axes, shown, means, LinearSegmentedColormap.from_list(title, [PAPER, color, shade]))
        bar = right.colorbar(axes.images[0], orientation="horizontal", aspect=25, pad=0.02)
        bar.outline.set_visible(False)
        axes.set_title(title, fontsize=9.5)
        axes.tick_params(labelsize=8)


def _draw_map(
    axes: Axes, shown: Ranges, cells: Floats, colors: LinearSegmentedColormap | None = None
) -> None:
    axes.imshow(
        cells.swapaxes(0, 1), origin="lower", cmap=colors, vmin=0, aspect=cells.shape[0] / cells.shape[1]
    )
    for axis, (_, values) in zip((axes.xaxis, axes.yaxis), shown, strict=True):
        most = MAX_TICKS if colors is None else 3
        ticks = np.unique(np.linspace(0, len(values) - 1, most).round().astype(int))
        axis.set_ticks(
            ticks, [str(values[at]) if isinstance(values[at], str) else f"{values[at]:.3g}" for at in ticks]
        )
