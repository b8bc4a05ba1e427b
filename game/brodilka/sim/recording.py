"""A run as its first state and its commands. It can be rewound, forked, saved and checked."""

import math
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from brodilka.ai.population.creatures import BYTES_EACH
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.errors import BadInput
from brodilka.core.files import MEGABYTE
from brodilka.sim.command import THROWABLES, WEAPONS, Command, require_sane
from brodilka.sim.edits import AddCreatures, Edit, with_ids_moved
from brodilka.sim.events import Event
from brodilka.sim.storage import envelope
from brodilka.sim.storage.brain_name import brain_name
from brodilka.sim.storage.saves import StoredWorld
from brodilka.sim.storage.snapshot import Snapshot
from brodilka.sim.world import World

REWIND_TICKS = 60 * TICKS_PER_SECOND
REWIND_MEGABYTES = 96  # a bigger crowd gets fewer keyframes, and so a slower seek
KEYFRAME_EVERY = 10 * TICKS_PER_SECOND

# forward, right, heading, pitch, run, jump, swing, weapon, verbs, and the tick's checksum. NaN is None.
TICK_RECORD = struct.Struct("<dddd???BBd")
VERBS = ("creep", "dodge", "call", "send")  # a bit each, and above them the number of what is thrown
DROPS = 128  # added to the weapon's number
_CHECKSUMS = np.dtype([("command", f"V{TICK_RECORD.size - 8}"), ("checksum", "<f8")])


class StoredReplay(msgspec.Struct):
    brain: str
    start: StoredWorld
    ticks: bytes
    edits: dict[int, list[Edit]]  # by the tick that they come before


class Bookmark(NamedTuple):
    """A moment of a recording, good until that changes."""

    snapshot: Snapshot
    applied: int  # of the edits at its tick

    @property
    def tick(self) -> int:
        return self.snapshot.tick


class Recorder:
    """Records every tick and edit of a world, for as long as it is kept."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.first_difference: int | None = None  # the first replayed tick that did not go as recorded
        self.revision = 0  # grows with each new tick or edit
        self._foreign_brain: str | None = None
        self._start = world.snapshot()
        self._ticks = bytearray()
        self._edits: dict[int, list[Edit]] = {}
        self._applied = 0  # of the edits at the world's tick
        self._keyframes: list[Snapshot] = []  # each from before the edits at its tick
        world.journal = self

    @property
    def brain(self) -> str:
        """The code that made the recording."""
        return self._foreign_brain or brain_name()

    @property
    def caveat(self) -> str:
        """Why it may not play as it was recorded, if there is a known reason."""
        if not self._foreign_brain:
            return ""
        return (
            f"it was recorded by another brain ({self.brain}; this one is {brain_name()}), so it may differ"
        )

    @property
    def first_tick(self) -> int:
        return self._start.tick

    @property
    def last_tick(self) -> int:
        """The tick that the world is at when all that is recorded has been played."""
        return self.first_tick + len(self._ticks) // TICK_RECORD.size

    @property
    def rewind_bytes(self) -> int:
        return sum(keyframe.size for keyframe in self._keyframes)

    def step(self, command: Command | None = None) -> list[Event]:
        """Play a new tick, as `world.step` does. After a seek, it replaces all that was recorded later."""
        self._catch_up()
        return self.world.step(command)

    def advance(self) -> list[Event]:
        """Play the next recorded tick. An edit made since the seek is part of the recording."""
        self._catch_up()
        tick = self.world.tick
        if tick >= self.last_tick:
            raise BadInput(f"the recording ends at tick {self.last_tick}")
        *_, recorded = TICK_RECORD.unpack_from(self._ticks, self._offset(tick))
        self._apply_edits()
        with self._replaying():
            events = self.world.step(self.command_at(tick))
        if math.isnan(recorded):
            self._write_checksum()
        elif self.first_difference is None and _checksum(self.world) != recorded:
            self.first_difference = self.world.tick
        self._arrive()
        return events

    def command_at(self, tick: int) -> Command:
        forward, right, heading, pitch, run, jump, swing, weapon, verbs, _ = TICK_RECORD.unpack_from(
            self._ticks, self._offset(tick)
        )
        heading, pitch = (None if math.isnan(angle) else angle for angle in (heading, pitch))
        return Command(
            forward,
            right,
            heading,
            run,
            jump,
            swing,
            pitch,
            (None, *WEAPONS)[weapon % DROPS],
            weapon >= DROPS,
            throw=(None, *THROWABLES)[verbs >> len(VERBS)],
            **{verb: bool(verbs >> bit & 1) for bit, verb in enumerate(VERBS)},
        )

    def seek(self, tick: int) -> None:
        """Put the world at a recorded tick. Before the last minute, it replays from the start."""
        self._catch_up()
        tick = min(max(tick, self.first_tick), self.last_tick)
        if not (keyframe := self.bookmark_before(tick)).tick <= self.world.tick <= tick:
            self.return_to(keyframe)
        while self.world.tick < tick:
            self.advance()

    def bookmark(self) -> Bookmark:
        self._catch_up()
        return Bookmark(self.world.snapshot(), self._applied)

    def bookmark_before(self, tick: int) -> Bookmark:
        """The last keyframe that is no later."""
        return Bookmark(next((it for it in reversed(self._keyframes) if it.tick <= tick), self._start), 0)

    def return_to(self, bookmark: Bookmark) -> None:
        """It may be a fork's, if neither has changed since."""
        self.world.restore(bookmark.snapshot)
        self._applied = bookmark.applied
        if self.world.tick == self.last_tick:
            self._apply_edits()

    def fork(self) -> "Recorder":
        """A second world at this tick, with the same commands ahead, to edit and play beside this one."""
        self._catch_up()
        twin = Recorder(self.world.clone())
        twin._start, twin._ticks, twin._applied = self._start, self._ticks.copy(), self._applied
        twin._edits = {tick: edits.copy() for tick, edits in self._edits.items()}
        twin._keyframes = [frame for frame in self._keyframes if frame.tick <= self.world.tick]
        twin._foreign_brain = self._foreign_brain
        return twin

    def save(self, path: str | Path) -> None:
        self._catch_up()
        stored = StoredReplay(self.brain, self.world.pack(self._start), bytes(self._ticks), self._edits)
        envelope.write(Path(path), "replay", stored)

    @classmethod
    def load(cls, path: str | Path) -> "Recorder":
        """A recording, at its first tick."""
        stored = envelope.read(Path(path), "replay", StoredReplay)
        recorder = cls(World.unpack(stored.start, Path(path)))
        recorder._ticks, recorder._edits = bytearray(stored.ticks), stored.edits
        recorder._foreign_brain = None if stored.brain == brain_name() else stored.brain
        with envelope.blaming(Path(path)):
            if len(stored.ticks) % TICK_RECORD.size:
                raise ValueError("its last tick is cut short")
            for tick in range(recorder.first_tick, recorder.last_tick):
                require_sane(recorder.command_at(tick))
            recorder._arrive()
        return recorder

    def before_tick(self, command: Command) -> None:
        tick, self.revision = self.world.tick, self.revision + 1
        if tick < self.last_tick:
            del self._ticks[self._offset(tick) :]
            del self._edits.get(tick, [])[self._applied :]
            self._edits = {at: edits for at, edits in self._edits.items() if at <= tick}
            self._forget_keyframes_after(tick)
        # Written first, so that the recording of a crash holds the tick that crashed.
        self._ticks += _pack(command)

    def after_tick(self) -> None:
        self._write_checksum()
        self._arrive()

    def after_edit(self, edit: Edit) -> None:
        tick, self.revision = self.world.tick, self.revision + 1
        if isinstance(edit, AddCreatures) and tick < self.last_tick:
            count = edit.spawn.count
            first = self.world.creatures.next_id - count
            for edits in self._edits.values():
                edits[:] = [with_ids_moved(later, first, count) for later in edits]
        self._edits.setdefault(tick, []).insert(self._applied, edit)
        self._applied += 1
        # What follows will go differently, so its checksums are filled in again as it is played.
        np.frombuffer(self._ticks, _CHECKSUMS)["checksum"][tick - self.first_tick :] = math.nan
        self._forget_keyframes_after(tick)

    def _catch_up(self) -> None:
        if self.world.journal is not self:
            raise BadInput("another Recorder has taken this world over")
        self.world.note_placing()

    @contextmanager
    def _replaying(self) -> Iterator[None]:
        self.world.journal = None
        try:
            yield
        finally:
            self.world.journal = self

    def _apply_edits(self) -> None:
        with self._replaying():
            for edit in self._edits.get(self.world.tick, [])[self._applied :]:
                self._applied += 1
                with suppress(BadInput):  # a changed run may have no room for a spawn
                    self.world.apply(edit)

    def _arrive(self) -> None:
        """An edit shows with the tick after it, or at once at the end of the recording."""
        self._applied = 0
        self._keep_keyframe()
        if self.world.tick == self.last_tick and self.world.tick in self._edits:
            self._apply_edits()

    def _keep_keyframe(self) -> None:
        latest = self._keyframes[-1] if self._keyframes else self._start
        if (waited := self.world.tick - latest.tick) < KEYFRAME_EVERY:
            return
        size = self._start.size + max(len(self.world.creatures) - self._start.count, 0) * BYTES_EACH
        most = min(REWIND_TICKS // KEYFRAME_EVERY + 1, REWIND_MEGABYTES * MEGABYTE // size)
        if most and waited >= REWIND_TICKS / max(most - 1, 1):
            del self._keyframes[: max(len(self._keyframes) + 1 - most, 0)]
            self._keyframes.append(self.world.snapshot())

    def _write_checksum(self) -> None:
        struct.pack_into("<d", self._ticks, self._offset(self.world.tick) - 8, _checksum(self.world))

    def _offset(self, tick: int) -> int:
        return (tick - self._start.tick) * TICK_RECORD.size

    def _forget_keyframes_after(self, tick: int) -> None:
        self._keyframes = [frame for frame in self._keyframes if frame.tick <= tick]


def _pack(command: Command) -> bytes:
    forward, right, heading, run, jump, swing, pitch, weapon, drop, *verbs, throw = command
    heading, pitch = math.nan if heading is None else heading, math.nan if pitch is None else pitch
    hands = (WEAPONS.index(weapon) + 1 if weapon else 0) + DROPS * bool(drop)
    bits = sum(bool(verb) << bit for bit, verb in enumerate(verbs)) if any(verbs) else 0
    bits += THROWABLES.index(throw) + 1 << len(VERBS) if throw else 0
    return TICK_RECORD.pack(forward, right, heading, pitch, run, jump, swing, hands, bits, math.nan)


def _checksum(world: World) -> float:
    """Every creature's place, this tick's thinkers' minds, and the player. A digest would cost too much."""
    body = world.player.body
    return (
        world.brain.now.checksum
        + body.x
        + 2 * body.y
        + 3 * body.z
        + world.player.health
        + world.player.heading
    )
