"""A run as its first state and its commands. It can be rewound, forked, saved and checked."""

import math
import struct
from collections import defaultdict
from pathlib import Path

import msgspec

from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.files import MEGABYTE
from brodilka.sim.command import STAND_STILL, WEAPONS, Command, require_sane
from brodilka.sim.edits import Edit
from brodilka.sim.events import Event
from brodilka.sim.storage import saves
from brodilka.sim.storage.snapshot import Snapshot, restore, take_snapshot
from brodilka.sim.world import World

REWIND_TICKS = 60 * TICKS_PER_SECOND
REWIND_MEGABYTES = 96  # a bigger crowd gets fewer keyframes, and so a slower seek
KEYFRAME_EVERY = 10 * TICKS_PER_SECOND

# forward, right, heading, pitch, run, jump, swing, weapon, and the tick's checksum. NaN stands for None.
TICK_RECORD = struct.Struct("<dddd???Bd")


class StoredReplay(msgspec.Struct):
    start: saves.StoredWorld
    ticks: bytes
    edits: dict[int, list[Edit]]  # by the tick that they come before


class Recorder:
    """Step a world through this. Its edits, such as `damage` and `set_trait`, are recorded too."""

    def __init__(self, world: World) -> None:
        world.take_edits()
        self.world = world
        self.first_difference: int | None = None  # the first replayed tick that did not go as recorded
        self._start = take_snapshot(world)
        self._ticks = bytearray()
        self._edits: dict[int, list[Edit]] = defaultdict(list)
        self._keyframes: list[Snapshot] = []
        self._most_keyframes = min(
            REWIND_TICKS // KEYFRAME_EVERY + 1, REWIND_MEGABYTES * MEGABYTE // self._start.size
        )
        self._keyframe_every = math.ceil(REWIND_TICKS / max(self._most_keyframes - 1, 1))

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
        """Play a new tick. After a seek, this replaces what was recorded from there on."""
        world, command = self.world, require_sane(command or STAND_STILL)
        tick = world.tick
        if tick < self.last_tick:
            del self._ticks[self._offset(tick) :]
            self._edits = defaultdict(list, {at: edits for at, edits in self._edits.items() if at < tick})
            self._forget_keyframes_after(tick)
        if edits := world.take_edits():
            self._edits[tick] += edits
        # Written first, so that the recording of a crash holds the tick that crashed.
        self._ticks += _pack(command)
        return self._play(command)

    def advance(self) -> list[Event]:
        """Play the next recorded tick. An edit made since the seek becomes part of the recording."""
        tick, new_edits = self.world.tick, self.world.take_edits()
        *_, recorded = TICK_RECORD.unpack_from(self._ticks, self._offset(tick))
        for edit in self._edits.get(tick, ()):
            self.world.apply(edit)
        if new_edits:
            self._edits[tick][:0] = new_edits
            self._forget_keyframes_after(tick)
        events = self._play(self.command_at(tick))
        if self.first_difference is None and _checksum(self.world) != recorded:
            self.first_difference = self.world.tick
        return events

    def command_at(self, tick: int) -> Command:
        forward, right, heading, pitch, run, jump, swing, weapon, _ = TICK_RECORD.unpack_from(
            self._ticks, self._offset(tick)
        )
        heading, pitch = (None if math.isnan(angle) else angle for angle in (heading, pitch))
        return Command(forward, right, heading, run, jump, swing, pitch, (None, *WEAPONS)[weapon])

    def seek(self, tick: int) -> None:
        """Put the world at a recorded tick. Before the last minute, it replays from the start."""
        tick = min(max(tick, self.first_tick), self.last_tick)
        keyframe = max(
            (frame for frame in self._keyframes if frame.tick <= tick),
            key=lambda frame: frame.tick,
            default=self._start,
        )
        if not keyframe.tick <= self.world.tick <= tick:
            restore(self.world, keyframe)
        while self.world.tick < tick:
            self.advance()

    def fork(self) -> "Recorder":
        """A second world at this tick, with the same commands ahead, to edit and play beside this one."""
        twin = Recorder(self.world.clone())
        twin._start, twin._ticks = self._start, self._ticks.copy()
        twin._edits = defaultdict(list, {tick: edits.copy() for tick, edits in self._edits.items()})
        twin._keyframes = [frame for frame in self._keyframes if frame.tick <= self.world.tick]
        return twin

    def save(self, path: str | Path) -> None:
        stored = StoredReplay(
            saves.pack_world(self.world, self._start), bytes(self._ticks), dict(self._edits)
        )
        saves.write(Path(path), "replay", stored)

    @classmethod
    def load(cls, path: str | Path) -> "Recorder":
        """A recording, at its first tick."""
        stored = saves.read(Path(path), "replay", StoredReplay)
        recorder = cls(World.unpack(stored.start, Path(path)))
        recorder._ticks += stored.ticks
        recorder._edits.update(stored.edits)
        with saves.blaming(Path(path)):
            for tick in range(recorder.first_tick, recorder.last_tick):
                require_sane(recorder.command_at(tick))
        return recorder

    def _offset(self, tick: int) -> int:
        return (tick - self._start.tick) * TICK_RECORD.size

    def _play(self, command: Command) -> list[Event]:
        events = self.world.step(command)
        tick = self.world.tick
        struct.pack_into("<d", self._ticks, self._offset(tick) - 8, _checksum(self.world))
        is_new = not self._keyframes or tick > self._keyframes[-1].tick
        if (tick - self._start.tick) % self._keyframe_every == 0 and is_new and self._most_keyframes:
            del self._keyframes[: max(len(self._keyframes) + 1 - self._most_keyframes, 0)]
            self._keyframes.append(take_snapshot(self.world))
        return events

    def _forget_keyframes_after(self, tick: int) -> None:
        self._keyframes = [frame for frame in self._keyframes if frame.tick <= tick]


def _pack(command: Command) -> bytes:
    forward, right, heading, run, jump, swing, pitch, weapon = command
    heading, pitch = math.nan if heading is None else heading, math.nan if pitch is None else pitch
    return TICK_RECORD.pack(
        forward, right, heading, pitch, run, jump, swing, WEAPONS.index(weapon) + 1 if weapon else 0, 0
    )


def _checksum(world: World) -> float:
    """Every creature's place, this tick's thinkers' minds, and the player. A digest would cost too much."""
    body = world.player.body
    return (
        world.brain.now.pulse + body.x + 2 * body.y + 3 * body.z + world.player.health + world.player.heading
    )
