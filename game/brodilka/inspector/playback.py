"""Where in a recording the world stands, how fast it moves, and the changes that wait to be tried."""

from collections.abc import Iterable
from functools import partial

from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.inspector.background_jobs import SLICE, THIN_SLICE, Job, work_on
from brodilka.inspector.scrubbing import Scout
from brodilka.sim.edits import SetTrait, StrikeKill
from brodilka.sim.recording import REWIND_TICKS, Recorder

RATES = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)  # simulated seconds in a real one

Change = SetTrait | StrikeKill


class Playback:
    """A `replay` never grows: it stops at its last tick, and all of it can be scrubbed."""

    def __init__(self, recorder: Recorder, *, replay: bool = False) -> None:
        self.recorder, self.is_replay = recorder, replay
        self.paused, self.rate = False, 1.0
        self.target: int | None = None  # of a seek that is under way
        self.is_rewritten = False  # a change has been made part of the recording
        self.checked_to = recorder.world.tick  # as far as it has been played unchanged
        self.first_difference: int | None = None
        self.kill_ticks: list[int] = []  # of the whole recording, as far as it has been played
        self._held: dict[tuple[int, str | int], Change] = {}
        self._seeking: Job | None = None
        self._scout: Scout | None = None
        self._quick_from, self._quick_to = recorder.first_tick, recorder.world.tick  # where keyframes are
        self._was_rewound = False
        self._is_moved = False  # the target, by a drag, since the last frame
        self._note_progress()

    @property
    def tick(self) -> int:
        return self.recorder.world.tick

    @property
    def speed(self) -> float:
        return 0.0 if self.paused or self.target is not None else self.rate

    @property
    def is_rewound(self) -> bool:
        return self.tick < self.recorder.last_tick

    @property
    def is_live(self) -> bool:
        """A change would overwrite nothing that has been recorded."""
        return not (self.is_replay or self.is_rewound)

    @property
    def span(self) -> tuple[int, int]:
        first, last = self.recorder.first_tick, self.recorder.last_tick
        return (first if self.is_replay else max(first, last - REWIND_TICKS)), last

    @property
    def quick_from(self) -> int:
        """An earlier tick can be reached only by playing from the start."""
        self._note_progress()
        return self._quick_from

    @property
    def changes(self) -> list[Change]:
        """Those that wait."""
        return list(self._held.values())

    def update(self) -> None:
        """Call once a frame."""
        is_seeking = self.target is not None
        if self._scout and not self._scout.is_current:
            self._scout = None
        if self._seeking:
            self._seeking = work_on(self._seeking, THIN_SLICE if self._is_moved else SLICE)
        elif self.target is not None:
            self._scout_ahead(self.target)
        self._note_progress()
        if self._was_rewound and not self.is_rewound and not is_seeking:
            self.paused = True  # or the present would run on, perhaps at eight times its speed, unplayed
        self._was_rewound, self._is_moved = self.is_rewound, False

    def toggle_pause(self) -> None:
        if self.is_replay and not self.is_rewound:
            self.seek(self.recorder.first_tick)
        self.paused = not self.paused

    def shift_rate(self, notches: int) -> None:
        self.rate = RATES[min(max(RATES.index(self.rate) + notches, 0), len(RATES) - 1)]

    def single_tick(self) -> None:
        self.paused = True
        if self.is_rewound:
            self.seek(self.tick + 1)
        elif self.is_live:
            self.recorder.step()

    def seek(self, tick: int) -> None:
        """Pause there. A tick that has no keyframe near it is reached over the next frames."""
        self.paused = True
        self._note_progress()
        first, last = self.span
        self.target = min(max(tick, first), last)
        self._seeking = work_on(self._travel(self.target))

    def scrub(self, tick: int) -> None:
        """As `seek`, but no frame waits: the world comes nearer over the next ones."""
        first, last = self.span
        self.paused, self.target = True, min(max(tick, first), last)
        is_quick = self.quick_from <= self.target <= self._quick_to
        self._seeking, self._is_moved = None if is_quick else self._travel(self.target), True

    def return_to_present(self) -> None:
        """Play on from the end of the recording, as though the inspector had never been opened."""
        self._seeking = self.target = None
        scout, self._scout = self._scout, None
        if scout and scout.is_current and scout.origin.tick > self.tick:
            self.recorder.return_to(scout.origin)
        self.recorder.seek(self.recorder.last_tick)
        self.paused, self.rate, self._was_rewound = False, 1.0, False
        self.discard_changes()

    def take_over(self) -> None:
        """Forget what was recorded after this tick, and hand the controls back."""
        self._seeking = self.target = None
        self.recorder.step(self.recorder.command_at(self.tick))
        self._quick_to = self.tick
        self.paused, self.rate, self._was_rewound = False, 1.0, False

    def change(self, change: Change) -> None:
        """In the present it happens at once. In the past it waits to be compared, and harms nothing."""
        key = change.id, change.name if isinstance(change, SetTrait) else change.tick
        if self.is_live:
            self._held.pop(key, None)
            self.recorder.world.apply(change)
        else:
            self._held[key], self.paused = change, True

    def discard_changes(self) -> None:
        self._held.clear()

    def rewrite(self, changes: Iterable[Change]) -> None:
        """Make the changes part of the recording at this tick, and play on with the same commands."""
        self._note_progress()
        self._seeking = self.target = None
        self.is_rewritten, self._quick_to = True, self.tick
        for change in changes:
            self.recorder.world.apply(change)
        self.discard_changes()
        self.paused = False

    def _scout_ahead(self, tick: int) -> None:
        """One frame's share of a `scrub`."""
        scout = self._scout = self._scout or Scout(self.recorder)
        if tick != self.tick:
            work_on(iter(partial(scout.step_toward, tick), False), THIN_SLICE)
            scout.show_nearest(tick)
        self.target = None if tick == self.tick else tick

    def _travel(self, tick: int) -> Job:
        if self.quick_from <= tick <= self._quick_to:
            self.recorder.seek(tick)
        elif tick < self.tick:
            self.recorder.seek(self.recorder.first_tick)
        while self.tick < tick:
            yield self.recorder.advance()
        self.target = None

    def _note_progress(self) -> None:
        if self.tick >= self._quick_to:
            self._quick_to = self.tick
            self.kill_ticks = [kill.tick for kill in self.recorder.world.game_master.kills]
        self._quick_from = max(self._quick_from, self.tick - REWIND_TICKS)
        if not self.is_rewritten:
            self.checked_to = max(self.checked_to, self.tick)
            self.first_difference = self.recorder.first_difference


def clock(tick: float) -> str:
    """A tick as minutes and seconds: "1:07.4"."""
    minutes, tenths = divmod(round(10 * tick / TICKS_PER_SECOND), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
