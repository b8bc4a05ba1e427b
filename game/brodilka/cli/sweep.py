"""`brodilka sweep`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from brodilka.cli.options import DifficultyOption, PlayerOption, PluginOption, SecondsOption, WorkersOption
from brodilka.cli.progress import tell_of_compiling, with_progress
from brodilka.core.errors import BadInput
from brodilka.core.files import require_writable

USUAL_OUTPUT = Path("sweep.csv")
USUAL_RANGES = ("cowardice=0:1:11", "aggression=0:1:11")


def sweep(
    level: Annotated[
        str | None, Argument(help="A level file or name.  [default: a dozen creatures facing the player]")
    ] = None,
    vary: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=LOW:HIGH:STEPS",
            help="Or NAME=A,B,C. A trait, or any number in the species file or its spawns, such as "
            f"emotions.fear.fade or count. May be repeated.  [default: {' and '.join(USUAL_RANGES)}]",
        ),
    ] = None,
    species: Annotated[str, Option(help="Whose numbers are varied and whose behaviour is measured.")] = "bug",
    seeds: Annotated[int, Option(min=1, help="Runs of each combination.")] = 3,
    seconds: SecondsOption = 4,
    player: PlayerOption = "stand",
    difficulty: DifficultyOption = "normal",
    output: Annotated[Path, Option(metavar="FILE.csv", help="A sweep in it is resumed.")] = USUAL_OUTPUT,
    plot: Annotated[Path | None, Option(metavar="FILE.png", help="[default: beside the CSV]")] = None,
    show: Annotated[
        Path | None, Option(metavar="FILE.csv", help="Sum up and plot a stored sweep; run nothing.")
    ] = None,
    workers: WorkersOption = None,
    force: Annotated[bool, Option("--force", help="Start over, whatever is in the CSV.")] = False,
    plugin: PluginOption = None,
) -> None:
    """Vary numbers over ranges and seeds, and write a CSV and a picture."""
    from brodilka.content.kit import gather
    from brodilka.content.level.files import load_level
    from brodilka.lab.plots.style import require_picture_path
    from brodilka.lab.plots.sweep import plot_sweep
    from brodilka.lab.sweep import run_trials
    from brodilka.lab.sweep.experiment import Experiment, meeting
    from brodilka.lab.sweep.results import OlderSweep, Results
    from brodilka.lab.sweep.variables import parse_range

    if show:
        if vary or level or force:
            raise BadInput("--show runs nothing, so it takes no level, --vary or --force")
        _show(show, plot or show.with_suffix(".png"))
        return
    ranges, species = dict(map(parse_range, vary or USUAL_RANGES)), species.strip().casefold()
    if vary and len(ranges) < len(vary):
        raise BadInput("vary: a name is given twice")
    if output.suffix.casefold() != ".csv":
        raise BadInput(f"{output}: --output writes a CSV; end the name with .csv")
    require_writable(output)
    require_picture_path(picture := plot or output.with_suffix(".png"))
    if picture.exists() and not (plot or force or output.exists()):
        raise BadInput(f"{picture}: exists already; name another with --plot, or replace it with --force")
    kit = gather(meeting(species) if level is None else load_level(level))
    experiment = Experiment(kit, species, ranges, seeds, seconds, player, difficulty)
    try:
        results = Results(experiment, output, start_over=force)
    except OlderSweep as older:
        if not (output.exists() and older.table.cells.keys() >= set(experiment.trials())):
            raise
        print(
            f"{output}: holds all these trials, as another version of Brodilka ran them with the level and "
            "options of that time. Nothing is run. To run them now, name another file with --output.",
            file=sys.stderr,
        )
        _show(output, picture)
        return
    missing, total = results.missing(), len(experiment.trials())
    if len(missing) < total:
        print(f"Resuming: {total - len(missing):,} of {total:,} trials are in {output}", file=sys.stderr)
    tell_of_compiling()
    running = run_trials(experiment, missing, results, workers or -1)
    try:
        for _ in with_progress(running, len(missing), "Sweeping"):
            pass
    except KeyboardInterrupt:
        results.save()
        done = total - len(results.missing())
        print(f"Stopped after {done:,} of {total:,} trials; the same command resumes.", file=sys.stderr)
        raise Exit(130) from None
    plot_sweep(results, picture)
    if results.problem:
        print(
            f"{results.problem}\nOnce it is free, the same command moves the results into it.",
            file=sys.stderr,
        )
    print(f"{total:,} trials: {results.spare if results.problem else output}, {picture}")


def _show(stored: Path, picture: Path) -> None:
    from brodilka.lab.plots.style import require_picture_path
    from brodilka.lab.plots.sweep import plot_table
    from brodilka.lab.sweep.summary import summary_lines
    from brodilka.lab.sweep.table import read_sweep

    require_picture_path(picture)
    if not ((table := read_sweep(stored)).cells and table.varied):
        raise BadInput(f"{stored}: holds no trials in which anything was varied")
    if len(table.setups) > 1:
        raise BadInput(f"{stored}: mixes the trials of {len(table.setups)} setups; keep one in each file")
    print(*summary_lines(table), sep="\n")
    plot_table(table, stored.name, picture)
    print(f"{len(table.cells):,} trials: {stored}, {picture}")
