"""Plays the same commands forward twice, as recorded and with changes, and keeps what happened in each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from brodilka.core.arrays import Ints, Mask
from brodilka.core.clock import THINK_EVERY, TICKS_PER_SECOND
from brodilka.inspector.background_jobs import Job, work_on
from brodilka.inspector.playback import Change, clock
from brodilka.sim.edits import SetTrait
from brodilka.sim.recording import REWIND_TICKS, Recorder
from brodilka.sim.world import World

SHORTEST = 10 * TICKS_PER_SECOND  # where the recording ends sooner, the player stands still
APART = 0.5  # metres between one creature's two places that count as a difference
FIRST_LOOK = 15  # samples
DEAD = -1  # among activities


class Sample(NamedTuple):
    tick: int
    ids: Ints  # by row, as are the next two; -1 where there is nobody
    places: NDArray[np.float32]  # x and z; NaN where there is nobody
    activities: NDArray[np.int16]  # in `Comparison.activity_names`, or DEAD
    player: tuple[float, float, float]  # x, z and heading
    sentence: str  # the subject's
    figures: dict[str, float]


class Comparison:
    """Call `update` each frame until `is_done`. The recorder that it is given is never touched."""

    def __init__(self, recorder: Recorder, changes: list[Change], subject: int | None = None) -> None:
        self._start, self.changes = recorder.fork(), changes
        self.world = self._start.world  # as it was when the two parted
        edited = self.world.creatures.rows_of([it.id for it in changes if isinstance(it, SetTrait)])
        self.subject = edited[-1] if subject is None and edited else subject
        self.first_tick, self.recorded_to = self.world.tick, recorder.last_tick
        ticks = min(max(self.recorded_to - self.first_tick, SHORTEST), REWIND_TICKS)
        self.last_tick = self.first_tick + ticks
        self.activity_names = [*self.world.creatures.compiled.activity_names, "dead"]
        self.recorded: list[Sample] = []
        self.changed: list[Sample] = []
        self.differing: list[int] = []  # how many creatures, at each sample
        self._job: Job | None = self._play_both()

    @property
    def is_done(self) -> bool:
        return self._job is None

    @property
    def parted_at(self) -> int | None:
        """The first sample at which any creature differs."""
        return next((at for at, count in enumerate(self.differing) if count), None)

    @property
    def telling_moment(self) -> int:
        """A sample soon after the parting: later, mere chance has scattered the two crowds."""
        parted = self.parted_at or 0
        return parted + int(np.argmax(self.differing[parted : parted + FIRST_LOOK]))

    @property
    def telling_creature(self) -> int:
        """Of those that differ then, the nearest to the player; one with another activity comes first."""
        at = self.telling_moment
        one, other = self.recorded[at], self.changed[at]
        distances = np.linalg.norm(one.places - one.player[:2], axis=1)
        return int(np.lexsort((distances, ~self.differences(at), one.activities == other.activities))[0])

    def update(self) -> None:
        self._job = work_on(self._job)

    def following(self, row: int) -> "Comparison":
        """The same again, with another creature's reasons."""
        return Comparison(self._start, self.changes, row)

    def differences(self, at: int) -> Mask:
        """Who is elsewhere, or doing something else."""
        one, other = self.recorded[at], self.changed[at]
        return (one.activities != other.activities) | (np.hypot(*(one.places - other.places).T) > APART)

    def _play_both(self) -> Job:
        recorded, changed = self._start.fork(), self._start.fork()
        for change in self.changes:
            changed.world.apply(change)
        for tick in range(self.first_tick, self.last_tick + 1):
            if (tick - self.first_tick) % THINK_EVERY == 0 or tick == self.last_tick:
                self.recorded.append(self._sample(recorded.world))
                self.changed.append(self._sample(changed.world))
                self._pad()
                self.differing.append(int(self.differences(-1).sum()))
            for run in (recorded, changed) if tick < self.last_tick else ():
                yield run.advance() if tick < self.recorded_to else run.step()

    def _pad(self) -> None:
        """Births add rows, and not at the same time in the two outcomes."""
        width = max(len(run[at].ids) for run in (self.recorded, self.changed) for at in (0, -1))
        for run in (self.recorded, self.changed):
            for at, sample in enumerate(run):
                if short := width - len(sample.ids):
                    run[at] = sample._replace(
                        ids=np.pad(sample.ids, (0, short), constant_values=-1),
                        places=np.pad(sample.places, ((0, short), (0, 0)), constant_values=np.nan),
                        activities=np.pad(sample.activities, (0, short), constant_values=DEAD),
                    )

    def _sample(self, world: World) -> Sample:
        creatures, player, game_master = world.creatures, world.player, world.game_master
        # A species file saved during the recording can renumber activities, so they are matched by name.
        for name in creatures.compiled.activity_names:
            if name not in self.activity_names:
                self.activity_names.insert(DEAD, name)
        numbers = np.array([self.activity_names.index(name) for name in creatures.compiled.activity_names])
        is_alarmed = (
            creatures.alive & creatures.compiled.tables.activities["alarms"][creatures.column("activity")]
        )
        figures = {
            "alive": creatures.alive.sum(),
            "fleeing": is_alarmed.sum(),
            "attacking": creatures.attacking.sum(),
            "kills": len(game_master.kills),
            "player's health": max(player.health, 0),
            **{f"threat to {species}": game_master.threat(species) for species in spawned_species(world)},
        }
        row = self.subject
        sentence = "" if row is None or row >= len(creatures) else world.explain(row).sentence
        return Sample(
            world.tick,
            np.where(creatures.gone, -1, creatures.id),
            np.where(creatures.gone[:, None], np.nan, creatures.position[:, ::2]).astype(np.float32),
            np.where(creatures.alive, numbers[creatures.column("activity")], DEAD).astype(np.int16),
            (player.position[0], player.position[2], player.heading),
            sentence,
            {name: float(value) for name, value in figures.items()},
        )


def track(run: list[Sample], row: int, at: int) -> NDArray[np.float32]:
    """Where the creature in that row at that sample was at each; it waits in place before birth and after."""
    own = np.flatnonzero([sample.ids[row] == run[at].ids[row] >= 0 for sample in run])
    if not len(own):
        own = np.flatnonzero([sample.ids[row] >= 0 for sample in run])
    places = np.array([sample.places[row] for sample in run])
    return places[np.arange(len(run)).clip(own[0], own[-1])] if len(own) else places[:0]


def spawned_species(world: World) -> list[str]:
    creatures = world.creatures
    return [creatures.species_names[index] for index in np.flatnonzero(np.bincount(creatures.species_index))]


def describe(change: Change, world: World) -> str:
    """In a world that it has not yet been applied to."""
    if isinstance(change, SetTrait):
        was = [
            f", not {world.creatures.traits[change.name][row]:.2f}"
            for row in world.creatures.rows_of([change.id])
        ]
        return f"#{change.id} had {change.name.replace('_', ' ')} {change.value:.2f}{''.join(was)}"
    species = next((f"{kill.species} " for kill in world.game_master.kills if kill.id == change.id), "")
    return f"nobody knew of the kill of {species}#{change.id} at {clock(change.tick)}"
