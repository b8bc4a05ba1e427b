"""`brodilka simulate`."""

import json
import signal
import sys
from dataclasses import asdict
from pathlib import Path
from threading import Event
from typing import Annotated

from typer import Argument, Exit, Option

from brodilka.cli.options import DifficultyOption, PlayerOption, PluginOption, SecondsOption
from brodilka.cli.progress import tell_of_compiling, with_progress
from brodilka.core.errors import BadInput
from brodilka.core.files import require_writable

SUMMARY_VERSION = 1


def simulate(
    level: Annotated[str, Argument(help="A level file, or a level's name.")],
    seconds: SecondsOption = 60,
    seed: Annotated[int, Option(help="The same seed gives the same run.")] = 1,
    difficulty: DifficultyOption = "normal",
    player: PlayerOption = "stand",
    as_json: Annotated[bool, Option("--json", help="Print the summary as JSON.")] = False,
    plot: Annotated[Path | None, Option(metavar="FILE.png", help="Draw the tracks and a timeline.")] = None,
    record: Annotated[Path | None, Option(metavar="FILE.replay", help="Record the run for `replay`.")] = None,
    plugin: PluginOption = None,
    csv: Annotated[
        Path | None, Option(metavar="FILE.csv", help="Write numbers, births, deaths and parts over time.")
    ] = None,
) -> None:
    """Run a level with no window, and sum up what happened."""
    from brodilka.content.kit import gather
    from brodilka.content.level.files import load_level
    from brodilka.core.clock import TICK
    from brodilka.core.compiler import COMPILER
    from brodilka.lab.observer import Observer
    from brodilka.lab.players import commands, player_named, ticks_in
    from brodilka.lab.tables import print_summary
    from brodilka.lab.tracks import Tracks
    from brodilka.sim.recording import Recorder
    from brodilka.sim.world import World

    script, ticks, kit = player_named(player), ticks_in(seconds), gather(load_level(level))
    for path, suffix, contents in (record, ".replay", "recording"), (csv, ".csv", "series"):
        if path and path.exists() and path.suffix.casefold() != suffix:
            raise BadInput(f"{path}: exists, and is not a {suffix} file; name another for the {contents}")
        if path:
            require_writable(path)
    if plot:
        from brodilka.lab.plots.run import plot_run
        from brodilka.lab.plots.style import require_picture_path

        require_picture_path(plot)
    tell_of_compiling()
    world = World(kit, seed, difficulty)
    observer, tracks, recorder = Observer(world), plot and Tracks(world, ticks), record and Recorder(world)
    interrupted = Event()  # Ctrl+C ends the run between two ticks, so that all of it can be reported
    unsaved: BadInput | None = None

    def interrupt(*_: object) -> None:
        interrupted.set()
        COMPILER.never_wait()

    usual_handler = signal.signal(signal.SIGINT, interrupt)
    try:
        for command in with_progress(commands(script, world, seconds), ticks, "Simulating"):
            observer.watch((recorder or world).step(command))
            if tracks:
                tracks.watch()
            if interrupted.is_set():
                break
    finally:
        signal.signal(signal.SIGINT, usual_handler)
        if record and recorder and world.tick:
            try:
                recorder.save(record)
                print(f"Recorded in {record}", file=sys.stderr)
            except BadInput as error:
                unsaved = error  # the summary is still worth having

    name, played = kit.level.name or kit.level.path.stem, round(world.tick * TICK, 2)
    title = f"{name}: {played:g} s, seed {seed}, {difficulty}, player {player}"
    if as_json:
        run = {
            "level": name,
            "seconds": played,
            "seed": seed,
            "difficulty": difficulty,
            "digest": world.digest(),
        }
        species = {kind: asdict(summary) for kind, summary in observer.species().items()}
        summary = {"player": {"script": player, **asdict(observer.player())}, "species": species}
        print(json.dumps({"version": SUMMARY_VERSION, **run, **summary}, indent=1))
    else:
        print_summary(title, observer)
    if csv:
        observer.population.write_csv(csv)
    if plot and tracks:
        plot_run(tracks, observer.population, title, plot)
    if unsaved:
        raise unsaved
    if interrupted.is_set():
        raise Exit(130)
