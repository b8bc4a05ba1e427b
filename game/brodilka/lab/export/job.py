"""One export from start to end. The slow steps are other processes, so a window can run it in a thread."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Event
from typing import NamedTuple

import msgspec

from brodilka.ai.species.plugins import loaded_plugins
from brodilka.content.level.files import load_level
from brodilka.content.level.objects import Level
from brodilka.content.level.packs import PACK_SUFFIX, UNSAFE, unpack_to_edit
from brodilka.content.packing.levels import write_pack
from brodilka.core.caches import ROOT_VARIABLE, cache_root
from brodilka.core.errors import BadInput
from brodilka.core.exported import ANY_PROCESSOR, GAME_FILE, READY, TRIAL, Game
from brodilka.core.files import MEGABYTE, PACKAGE
from brodilka.core.words import listed, spaced
from brodilka.lab.export import folder
from brodilka.sim.world import World

LOG_LINES = 12  # of a step that failed


class Cancelled(Exception):
    pass


class Step(NamedTuple):
    process: subprocess.Popen[bytes]
    log: Path


class Export:
    """It takes along the plugins that are loaded. Nothing is written to `output` until all has worked."""

    def __init__(self, level: Level, output: Path, *, replace: bool = False) -> None:
        folder.require_free(output, replace=replace)
        if sys.platform == "linux" and not (shutil.which("objdump") and shutil.which("objcopy")):
            raise BadInput("export needs objdump and objcopy; install the system's package binutils")
        self._level, self._output, self._replace = level, output, replace
        self._cancelled = Event()

    def cancel(self) -> None:
        """From another thread. `run` then tidies up, and raises Cancelled."""
        self._cancelled.set()

    def run(self, report: Callable[[str], object]) -> str:
        """Returns a line that says what was made."""
        try:
            with ExitStack() as self._cleanup:
                # On the output's disk, where the result can be renamed into place.
                home = next(path for path in self._output.absolute().parents if path.exists())
                home = self._output if self._output.is_dir() and not os.access(home, os.W_OK) else home
                scratch = tempfile.TemporaryDirectory("", ".export-", home, ignore_cleanup_errors=True)
                self._scratch = Path(self._cleanup.enter_context(scratch)).resolve()
                return self._make(report)
        except OSError as error:
            raise BadInput(f"{self._output}: was not exported: {error.strerror or error}") from error

    def _make(self, report: Callable[[str], object]) -> str:
        scratch, built = self._scratch, self._scratch / "dist" / folder.NAME
        game, levels = self._gather(scratch / "game")
        ready = folder.package_in(built) / READY
        report("Packaging the game, which takes a minute or two")
        # A cache of its own: beside the maker's brain, each would take the other for out of date.
        portable = {**ANY_PROCESSOR, ROOT_VARIABLE: str(cache_root() / "export")}
        brain = self._start_module("brain", [scratch / "compiled"], portable)
        plugins = [plugin.path for plugin in loaded_plugins()]
        self._finish(self._start_module("freeze", [scratch, *plugins], {}), "the packager failed")
        report("Compiling the creatures' brain for other computers")
        self._finish(brain, "the brain did not compile")
        ready.mkdir()
        (scratch / "compiled").rename(ready / "compiled")
        report("Trying each level, and baking its walk map")
        command: list[str | Path] = [built / folder.PROGRAM, *TRIAL]
        trial = self._start("trial", command, {ROOT_VARIABLE: str(scratch / "cache")})
        self._finish(trial, "the game did not start")
        with suppress(FileNotFoundError):  # open ground needs no map
            (scratch / "cache" / "walk_maps").rename(ready / "walk_maps")
        for kernel in (scratch / "cache").glob("compiled/*/*.kernel"):  # any that only these levels need
            kernel.rename(ready / kernel.relative_to(scratch / "cache"))
        megabytes = folder.size_of(built) / MEGABYTE
        if not scratch.is_relative_to(self._output.resolve()):
            folder.require_free(self._output, replace=self._replace)  # minutes have passed
        folder.move_into(self._output, built, scratch / "earlier")
        return (
            f'{self._output}: "{game.title}" is exported, {megabytes:,.0f} MB, with {listed(levels)}. '
            f"Its program is {self._output / folder.PROGRAM}"
        )

    def _gather(self, package: Path) -> tuple[Game, list[str]]:
        """What this game adds to the package. Levels go through a pack, which drops the maker's paths."""
        names = write_pack(self._level, pack := self._scratch / f"levels{PACK_SUFFIX}")
        first = unpack_to_edit(pack, package)
        plugins = []
        for number, plugin in enumerate(loaded_plugins(), 1):
            plugins.append(name := f"plugins/{number}/{UNSAFE.sub('_', plugin.path.name)}")
            (package / name).parent.mkdir(parents=True)
            (package / name).write_bytes(plugin.source)
        for name in names:
            _require_playable(first.with_name(name))
        stem = spaced(self._level.path.stem)
        title = " ".join(self._level.name.split()) or stem[:1].upper() + stem[1:]
        game = Game(title, first.name, self._saves_folder(title, pack), tuple(plugins))
        (package / GAME_FILE).write_bytes(msgspec.json.encode(game))
        return game, names

    def _saves_folder(self, title: str, pack: Path) -> str:
        """Two games of one title keep apart, but a game that is exported over itself keeps its saves."""
        if (earlier := folder.game_in(self._output)) and earlier.title == title:
            return earlier.folder
        words = re.findall(r"\w+", title.casefold()[:40])
        return "-".join([*words, hashlib.sha256(pack.read_bytes()).hexdigest()[:8]])

    def _start_module(self, name: str, arguments: list[Path], settings: Mapping[str, str]) -> Step:
        path = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
        command: list[str | Path] = [sys.executable, "-m", f"brodilka.lab.export.{name}", *arguments]
        return self._start(name, command, {**settings, "PYTHONPATH": path, "PYTHONIOENCODING": "utf-8"})

    def _start(self, name: str, command: list[str | Path], settings: Mapping[str, str]) -> Step:
        usual = {key: value for key, value in os.environ.items() if not key.startswith("NUMBA_")}
        with (log := self._scratch / f"{name}.log").open("wb") as output:
            process = subprocess.Popen(
                command,
                cwd=self._scratch,
                env={**usual, **settings},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        self._cleanup.enter_context(process)
        self._cleanup.callback(process.kill)
        return Step(process, log)

    def _finish(self, step: Step, failure: str) -> None:
        while step.process.poll() is None:
            if self._cancelled.wait(0.1):
                raise Cancelled
        if step.process.returncode:
            said = step.log.read_text("utf-8", errors="replace").splitlines()[-LOG_LINES:]
            raise BadInput("\n".join([f"{self._output}: was not exported: {failure}:", *said]))


def _require_playable(path: Path) -> None:
    """Before the long wait. A species that needs a plugin which is not loaded fails here."""
    try:
        World(load_level(path))
    except BadInput as error:
        raise BadInput(str(error).replace(f"{path.parent}{os.sep}", "")) from error
