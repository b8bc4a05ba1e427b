"""Counts a run's births, deaths and parts, and keeps them as series."""

import csv
import io
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from brodilka.ai.population.genome import choices
from brodilka.ai.records.fields import PLAYER
from brodilka.content.species.parts import SLOTS
from brodilka.core.arrays import Ints
from brodilka.core.clock import TICK, TICKS_PER_SECOND
from brodilka.core.files import write_atomically
from brodilka.sim.events import Event
from brodilka.sim.world import World

SERIES_VERSION = 1
MAX_SAMPLES = 1000
NATURAL_DEATHS = {"starved": "hunger", "died_old": "old age"}


@dataclass
class Tally:
    """Of one species, from the start until some moment."""

    alive: int
    born: int
    deaths: dict[str, int]  # by cause
    parts: dict[str, dict[str, float]]  # by slot and name: the share of the living that have it


class Population:
    """Call `watch` after each tick."""

    def __init__(self, world: World) -> None:
        self.world, creatures = world, world.creatures
        self.ids: Ints = creatures.id.copy()  # who held each row when last watched, as is the next
        self.kinds: Ints = creatures.species_index.copy()
        self.ever = np.bincount(self.kinds[~creatures.gone], minlength=len(creatures.species_names))
        self._born = Counter[int]()
        self._deaths = [Counter[str]() for _ in creatures.species_names]
        self._revision, self._began, self._every = creatures.revision, world.tick, TICKS_PER_SECOND
        self._samples = {world.tick: self.now()}

    def watch(self, events: list[Event]) -> Ints:
        """Returns the rows that have a new creature in them."""
        creatures, former, fresh = self.world.creatures, self.kinds, self.ids[:0]
        if creatures.revision != self._revision:
            fresh = np.flatnonzero(creatures.id > self.ids.max(initial=-1))
            self.ids, self.kinds = creatures.id.copy(), creatures.species_index.copy()
            self.ever += np.bincount(self.kinds[fresh], minlength=len(self.ever))
            self._revision = creatures.revision
        if events:
            self._count(events, former)
        if (self.world.tick - self._began) % self._every == 0:
            self._samples[self.world.tick] = self.now()
            if len(self._samples) > MAX_SAMPLES:
                self._samples, self._every = dict(list(self._samples.items())[::2]), 2 * self._every
        return fresh

    def now(self) -> dict[str, Tally]:
        """Of each species that the run has had."""
        names = self.world.creatures.species_names
        return {names[kind]: self._tally(kind) for kind in np.flatnonzero(self.ever).tolist()}

    def series(self) -> tuple[list[float], dict[str, list[Tally]]]:
        """The seconds, and each species' tally at each. A long run's are thinned, and end at the present."""
        samples = self._samples | {self.world.tick: (last := self.now())}
        absent = {name: replace(tally, alive=0, born=0, deaths={}, parts={}) for name, tally in last.items()}
        tallies = {name: [it.get(name, absent[name]) for it in samples.values()] for name in last}
        return [tick * TICK for tick in samples], tallies

    def write_csv(self, path: Path) -> None:
        seconds, tallies = self.series()
        rows = [
            {"seconds": round(time, 2), "species": name, **_cells(series[at]), "version": SERIES_VERSION}
            for at, time in enumerate(seconds)
            for name, series in tallies.items()
        ]
        causes = sorted({column for row in rows for column in row if column.startswith("died:")})
        parts = dict.fromkeys(column for row in rows for column in row if column.split(":")[0] in SLOTS)
        header, text = ["seconds", "species", "alive", "born", *causes, *parts, "version"], io.StringIO()
        writer = csv.DictWriter(text, header, lineterminator="\n")
        writer.writeheader()
        writer.writerows(dict.fromkeys(causes, 0) | row for row in rows)
        write_atomically(path, text.getvalue().encode())

    def _count(self, events: list[Event], former: Ints) -> None:
        newborn = {event.row for event in events if event.kind == "born"}
        self._born.update(int(self.kinds[row]) for row in newborn)

        def kind_of(row: int) -> int:
            """Births end a tick, so a newborn's row was another's during it."""
            return int(former[row] if row in newborn and row < len(former) else self.kinds[row])

        for event in events:
            if event.kind == "killed" and event.by >= 0:
                cause = f"killed by {self.world.creatures.species_names[kind_of(event.by)]}"
            elif event.kind == "killed":
                cause = "killed by player" if event.by == PLAYER else "accident"
            elif not (cause := NATURAL_DEATHS.get(event.kind, "")):
                continue
            self._deaths[kind_of(event.row)][cause] += 1

    def _tally(self, kind: int) -> Tally:
        creatures, parts = self.world.creatures, {}
        worn = creatures.parts[creatures.alive & (creatures.species_index == kind)]
        for column, slot in enumerate(SLOTS):
            if len(names := choices(creatures.compiled.species[kind], slot)) > 1 and len(worn):
                shares = np.bincount(worn[:, column], minlength=len(names)) / len(worn)
                parts[slot] = dict(zip(names, shares.round(4).tolist(), strict=True))
        return Tally(len(worn), self._born[kind], dict(sorted(self._deaths[kind].items())), parts)


def _cells(tally: Tally) -> dict[str, float]:
    deaths = {f"died:{cause}": count for cause, count in tally.deaths.items()}
    parts = {f"{slot}:{name}": share for slot, own in tally.parts.items() for name, share in own.items()}
    return {"alive": tally.alive, "born": tally.born, **deaths, **parts}
