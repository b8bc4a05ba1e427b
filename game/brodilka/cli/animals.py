"""`brodilka animals`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from brodilka.cli.options import PluginOption, WorkersOption
from brodilka.cli.progress import tell_of_compiling, with_progress
from brodilka.core.errors import BadInput

StudyName = Literal["flight", "valley", "hunters", "shells", "reputation"]
FLIGHT_SEEDS = 40


def animals(
    study: Annotated[StudyName, Argument(case_sensitive=False, help="What to measure.")] = "flight",
    plot: Annotated[Path, Option(metavar="FILE.png", help="The curves.")] = Path("animals.png"),
    seeds: Annotated[
        int | None, Option(min=1, max=10_000, help="Runs of each kind.  [default: the study's own]")
    ] = None,
    minutes: Annotated[
        int | None, Option(min=1, max=1440, help="Of game time in each run.  [default: the study's own]")
    ] = None,
    workers: WorkersOption = None,
    plugin: PluginOption = None,
) -> None:
    """Measure creatures as field studies do, beside controls."""
    from brodilka.lab.plots.style import require_picture_path

    if study == "flight" and minutes:
        raise BadInput("--minutes: a flight is over in seconds; name a study of populations")
    if study == "flight" and seeds == 1:
        raise BadInput("--seeds: the flight study needs at least 2 bugs")
    require_picture_path(plot)
    tell_of_compiling()
    if study == "flight":
        _study_flight(seeds or FLIGHT_SEEDS, workers or -1, plot)
    else:
        _study_population(study, seeds, minutes, workers or -1, plot)


def _study_flight(seeds: int, workers: int, plot: Path) -> None:
    from brodilka.lab.animals import STUDIES, run_studies
    from brodilka.lab.plots.animals import plot_findings
    from brodilka.lab.tables import print_findings

    findings = list(with_progress(run_studies(seeds, workers), len(STUDIES), "Approaching bugs"))
    print_findings(findings)
    plot_findings(findings, plot)


def _study_population(name: str, count: int | None, minutes: int | None, workers: int, plot: Path) -> None:
    from brodilka.lab.living.studies import STUDIES
    from brodilka.lab.living.study import FIRST_SEED, run_study, trials
    from brodilka.lab.plots.living import plot_study
    from brodilka.lab.tables import print_study

    study = STUDIES[name]
    seeds = range(FIRST_SEED, FIRST_SEED + (count or study.seeds))
    running = run_study(study, seeds, minutes or study.minutes, workers)
    runs = list(with_progress(running, len(trials(study, seeds)), study.title))
    print_study(study, runs)
    plot_study(study, runs, plot)
