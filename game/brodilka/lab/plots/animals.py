"""The curves of the animal studies."""

from pathlib import Path

import numpy as np

from brodilka.lab.animals import START, Finding
from brodilka.lab.plots.style import BLUE, FAINT, picture


def plot_findings(findings: list[Finding], path: Path) -> None:
    with picture(path, "How far off a bug takes flight", (11, 6.4)) as figure:
        *panels, key = figure.subplots(2, 3).flat
        for axes, finding in zip(panels, findings, strict=True):
            study, fled = finding.study, finding.of_those_who_fled()
            axes.set(
                title=f"{study.title} ({len(fled.bugs)} bugs)",
                xlabel=study.label,
                ylabel="flight distance (m)",
            )
            curves = (
                (fled.controls, FAINT, "o--", "control: the mechanism is off"),
                (fled.bugs, BLUE, "o-", "bundled bugs"),
            )
            for distances, color, line, label in curves if len(fled.bugs) > 1 else ():
                mean = distances.mean(axis=0)
                error = 1.96 * distances.std(axis=0, ddof=1) / np.sqrt(len(distances))
                axes.fill_between(
                    study.values, mean - error, mean + error, color=color, alpha=0.18, linewidth=0
                )
                axes.plot(study.values, mean, line, color=color, markersize=4, linewidth=1.8, label=label)
            axes.set_ylim(0, max(7, axes.get_ylim()[1]))
            axes.grid(axis="y", alpha=0.25)
        key.axis("off")
        key.legend(*panels[0].get_legend_handles_labels(), loc="upper left", reverse=True, fontsize=10)
        note = (
            f"One lone bug for each of {len(findings[0].bugs)} seeds,\napproached from {START:g} m.\n\n"
            "Lines are means, and bands are 95%\nintervals, over the bugs that fled\n"
            "in every trial of a study."
        )
        key.text(0.04, 0.65, note, verticalalignment="top", linespacing=1.4)
