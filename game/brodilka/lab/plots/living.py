"""A study of a population: a panel for the finding and for each control, and a line for each seed."""

from itertools import cycle
from pathlib import Path

from brodilka.lab.living.study import Run, Study
from brodilka.lab.plots.style import BLUE, FAINT, ORANGE, RED, picture

COLORS = (BLUE, ORANGE, RED, FAINT)


def plot_study(study: Study, runs: list[Run], path: Path) -> None:
    """The first seed is drawn bold. A cross ends a run that left the study's band."""
    with picture(path, study.title, (11, 3.9)) as figure:
        panels = figure.subplots(1, len(study.arms), sharex=True, sharey=True)
        for axes, arm in zip(panels, study.arms, strict=True):
            own = sorted((run for run in runs if run.arm == arm), key=lambda run: run.seed)
            axes.set_title(f"{arm}\n{len(own)} seed{'s' * (len(own) != 1)}", fontsize=9.5)
            axes.set_xlabel("minutes")
            axes.grid(axis="y", alpha=0.25)
            for at, run in enumerate(own):
                (_, minutes), *curves = run.curves.items()
                weight = {"linewidth": 0.8, "alpha": 0.35} if at else {"linewidth": 1.7, "zorder": 3}
                for (name, values), color in zip(curves, cycle(COLORS), strict=False):
                    axes.plot(minutes, values, color=color, label=None if at else name, **weight)
                    if study.band and not study.band[0] <= values[-1] <= study.band[1]:
                        axes.plot(minutes[-1], values[-1], "x", color=color)
            if study.band:
                axes.axhspan(*study.band, color="#9cc777", alpha=0.15, linewidth=0)
        panels[0].set(ylabel=study.axis, ylim=(0, None))
        figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
