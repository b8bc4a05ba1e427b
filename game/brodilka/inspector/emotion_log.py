"""Everyone's emotions over the last seconds. What was not watched is played again from the recording."""

import numpy as np
from numpy.typing import NDArray

from brodilka.core.arrays import Ints
from brodilka.core.clock import THINK_EVERY, TICKS_PER_SECOND
from brodilka.inspector.background_jobs import THIN_SLICE, Job, work_on
from brodilka.inspector.playback import Playback
from brodilka.sim.world import World

KEPT_SECONDS = 10
KEPT_TICKS = KEPT_SECONDS * TICKS_PER_SECOND
LONGEST_GAP = 2 * TICKS_PER_SECOND  # between samples, as in fast forward; a longer one is a jump


class EmotionLog:
    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self._samples: dict[int, tuple[Ints, NDArray[np.float32]]] = {}  # by tick: each row's id and levels
        self._latest: int | None = None
        self._recall: Job | None = None

    @property
    def is_complete(self) -> bool:
        return self._recall is None

    def update(self, *, may_recall: bool = True) -> None:
        """Call once a frame. Recalling would be wasted while the timeline is dragged."""
        world = self._playback.recorder.world
        if self._latest is None or not 0 <= world.tick - self._latest <= LONGEST_GAP:
            self._samples.clear()
            self._recall = self._play_again(world.tick)
        self._latest = world.tick
        if may_recall:
            self._recall = work_on(self._recall, THIN_SLICE)
        if world.tick - max(self._samples, default=-THINK_EVERY) >= THINK_EVERY:
            self._sample(world)
            self._samples = {at: one for at, one in self._samples.items() if at >= world.tick - KEPT_TICKS}

    def forget(self) -> None:
        self._samples, self._latest, self._recall = {}, None, None

    def of(self, row: int) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
        """Seconds from now, which are negative, and the level of each emotion at each."""
        world = self._playback.recorder.world
        own = [at for at, (ids, _) in self._samples.items() if world.creatures.id[row] in ids[row : row + 1]]
        ticks = sorted(at for at in own if world.tick - KEPT_TICKS <= at < world.tick)
        levels = [*(self._samples[at][1][row] for at in ticks), world.creatures.column("levels")[row]]
        return (np.array([*ticks, world.tick]) - world.tick) / TICKS_PER_SECOND, np.array(levels)

    def _play_again(self, until: int) -> Job:
        first = max(until - KEPT_TICKS, self._playback.quick_from)
        if first < until:
            twin = self._playback.recorder.fork()
            twin.return_to(twin.bookmark_before(first))
            while twin.world.tick < first:
                yield twin.advance()
            for tick in range(first, until):
                if (tick - first) % THINK_EVERY == 0:
                    self._sample(twin.world)
                yield twin.advance()

    def _sample(self, world: World) -> None:
        levels = world.creatures.column("levels").astype(np.float32)
        self._samples[world.tick] = world.creatures.id.copy(), levels
