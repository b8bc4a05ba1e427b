"""`brodilka replay`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from brodilka.cli.options import PluginOption
from brodilka.cli.progress import tell_of_compiling, with_progress
from brodilka.core.errors import BadInput

if TYPE_CHECKING:
    from brodilka.sim.recording import Recorder


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A recording, as F9 saves in the game.")],
    headless: Annotated[
        bool, typer.Option("--headless", help="Only check it, at full speed. The default with no display.")
    ] = False,
    plugin: PluginOption = None,
) -> None:
    """Play a recording, and name the first tick at which it differs. The status is then 1."""
    import os
    import sys

    from brodilka.sim.recording import Recorder

    if headless or (sys.platform == "linux" and not os.environ.get("DISPLAY")):
        tell_of_compiling()
        recorder = Recorder.load(file)
        _check(recorder, file)
        difference, checked_to = recorder.first_difference, recorder.world.tick
    else:
        from brodilka.view.panels.library import require_panels

        require_panels("A replay without --headless")

        from brodilka.play.replay_window import ReplayWindow

        playback = ReplayWindow(lambda: Recorder.load(file)).run()
        recorder, difference, checked_to = playback.recorder, playback.first_difference, playback.checked_to

    ticks = f"ticks {recorder.first_tick} to {recorder.last_tick}"
    if difference is not None:
        print(f"{file}: first differs from the recording at tick {difference} (of {ticks})")
        if recorder.caveat:
            print(f"{file}: {recorder.caveat}")
        raise typer.Exit(1)
    if checked_to < recorder.last_tick:
        print(f"{file}: matches the recording up to tick {checked_to} (of {ticks}); the rest was not checked")
    else:
        print(f"{file}: matches the recording in all of {ticks}")


def _check(recorder: "Recorder", file: Path) -> None:
    ticks = range(recorder.first_tick, recorder.last_tick)
    for tick in with_progress(ticks, len(ticks), "Replaying"):
        try:
            recorder.advance()
        except BadInput as problem:
            raise BadInput(f"{file}: tick {tick}: {problem}") from problem
        if recorder.first_difference is not None:
            return
