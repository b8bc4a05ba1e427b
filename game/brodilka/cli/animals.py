"""`brodilka animals`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from brodilka.cli.options import PluginOption, WorkersOption
from brodilka.cli.progress import compile_brain, with_progress


def animals(
    plot: Annotated[Path, Option(metavar="FILE.png", help="The curves.")] = Path("animals.png"),
    seeds: Annotated[int, Option(min=2, max=10_000, help="Bugs in each study.")] = 40,
    workers: WorkersOption = None,
    plugin: PluginOption = None,
) -> None:
    """Measure when bugs take flight, as field studies do, beside controls."""
    from brodilka.lab.animals import STUDIES, run_studies
    from brodilka.lab.plots.animals import plot_findings
    from brodilka.lab.plots.style import require_picture_path
    from brodilka.lab.tables import print_findings

    require_picture_path(plot)
    compile_brain()
    findings = list(with_progress(run_studies(seeds, workers or -1), len(STUDIES), "Approaching bugs"))
    print_findings(findings)
    plot_findings(findings, plot)
