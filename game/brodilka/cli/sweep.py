"""`brodilka sweep`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from brodilka.cli.options import DifficultyOption, PlayerOption, SecondsOption, WorkersOption
from brodilka.cli.progress import compile_brain, with_progress
from brodilka.core.errors import BadInput
from brodilka.core.files import require_writable

USUAL_RANGES = ("cowardice=0:1:11", "aggression=0:1:11")


def sweep(
    level: Annotated[
        str | None, Argument(help="A level file or name.  [default: a dozen creatures facing the player]")
    ] = None,
    vary: Annotated[
        list[str] | None,
        Option(
            metavar="TRAIT=LOW:HIGH:STEPS",
            help=f"Or TRAIT=A,B,C. Give it once for each trait.  [default: {' and '.join(USUAL_RANGES)}]",
        ),
    ] = None,
    species: Annotated[str, Option(help="Whose traits are varied and whose behaviour is measured.")] = "bug",
    seeds: Annotated[int, Option(min=1, help="Runs of each combination.")] = 3,
    seconds: SecondsOption = 4,
    player: PlayerOption = "stand",
    difficulty: DifficultyOption = "normal",
    output: Annotated[Path, Option(metavar="FILE.csv", help="A sweep already in it is resumed.")] = Path(
        "sweep.csv"
    ),
    plot: Annotated[Path | None, Option(metavar="FILE.png", help="[default: beside the CSV]")] = None,
    workers: WorkersOption = None,
    force: Annotated[bool, Option("--force", help="Start over, whatever is in the CSV.")] = False,
) -> None:
    """Vary traits over ranges and seeds, and write a CSV and a picture."""
    from brodilka.content.kit import gather
    from brodilka.content.level.files import load_level
    from brodilka.lab.plots.style import require_picture_path
    from brodilka.lab.plots.sweep import plot_sweep
    from brodilka.lab.sweep import run_trials
    from brodilka.lab.sweep.experiment import Experiment, meeting, parse_range
    from brodilka.lab.sweep.results import Results

    ranges, species = dict(map(parse_range, vary or USUAL_RANGES)), species.strip().casefold()
    if vary and len(ranges) < len(vary):
        raise BadInput("vary: a trait is given twice")
    if output.suffix.casefold() != ".csv":
        raise BadInput(f"{output}: --output writes a CSV; end the name with .csv")
    require_writable(output)
    require_picture_path(picture := plot or output.with_suffix(".png"))
    if picture.exists() and not (plot or force or output.exists()):
        raise BadInput(f"{picture}: exists already; name another with --plot, or replace it with --force")
    kit = gather(meeting(species) if level is None else load_level(level))
    experiment = Experiment(kit, species, ranges, seeds, seconds, player, difficulty)
    results = Results(experiment, output, start_over=force)
    missing, total = results.missing(), len(experiment.trials())
    if len(missing) < total:
        print(f"Resuming: {total - len(missing):,} of {total:,} trials are in {output}", file=sys.stderr)
    compile_brain()
    try:
        for _ in with_progress(
            run_trials(experiment, missing, results, workers or -1), len(missing), "Sweeping"
        ):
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
