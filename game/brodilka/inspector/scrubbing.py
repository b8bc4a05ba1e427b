"""Follows a drag on the timeline: the nearest bookmark shows, while a second world plays up to the tick."""

from brodilka.core.files import MEGABYTE
from brodilka.sim.recording import REWIND_TICKS, Bookmark, Recorder

MEGABYTES = 256  # of bookmarks
EVEN_SHARE = 0.7  # of those, which are spread evenly; the rest lie just before the pointer
CLOSEST = 4  # ticks between bookmarks


class Scout:
    """It is good until the recording changes."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder, self._revision = recorder, recorder.revision
        self._twin: Recorder | None = None
        self._bookmarks: dict[int, Bookmark] = {}
        self.origin = recorder.bookmark()  # where the first drag began, which is mostly the present
        self._most = max(MEGABYTES * MEGABYTE // self.origin.snapshot.size, 1)
        self._spacing = max(round(REWIND_TICKS / (self._most * EVEN_SHARE)), CLOSEST)

    @property
    def is_current(self) -> bool:
        return self._recorder.revision == self._revision

    def show_nearest(self, tick: int) -> None:
        """The world on show only ever comes nearer, so the picture never jumps to and fro."""
        nearest = min(self._known(tick), key=lambda it: abs(it.tick - tick))
        if abs(nearest.tick - tick) < abs(self._recorder.world.tick - tick):
            self._recorder.return_to(nearest)

    def step_toward(self, tick: int) -> bool:
        """One tick's work. Returns false once there is a bookmark there."""
        start = max((it for it in self._known(tick) if it.tick <= tick), key=lambda it: it.tick)
        if start.tick == tick:
            return False
        twin = self._twin = self._twin or self._recorder.fork()
        if not start.tick <= twin.world.tick < tick:
            twin.return_to(start)
        twin.advance()
        # Ever closer toward the goal, so that a slow drag backward replays each tick only a few times.
        left = tick - twin.world.tick
        if twin.world.tick % self._spacing == 0 or (left & (left - 1) == 0 and not 0 < left < CLOSEST):
            self._keep(twin.bookmark(), tick)
        return True

    def _known(self, tick: int) -> list[Bookmark]:
        return [self.origin, self._recorder.bookmark_before(tick), *self._bookmarks.values()]

    def _keep(self, bookmark: Bookmark, goal: int) -> None:
        if len(self._bookmarks) >= self._most:
            spare = max(self._bookmarks, key=lambda at: (at % self._spacing > 0, at > goal, abs(at - goal)))
            del self._bookmarks[spare]
        self._bookmarks[bookmark.tick] = bookmark
