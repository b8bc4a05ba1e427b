"""One creature that shows off its gait and poses, with no world behind it."""

from collections.abc import Sequence

import numpy as np
from panda3d.core import NodePath

from brodilka.content.models.format import POSES, Pose
from brodilka.content.species.format import Species
from brodilka.core.clock import TICK, TICKS_PER_SECOND
from brodilka.view.creatures.batches import Batches
from brodilka.view.creatures.detail import Chosen
from brodilka.view.creatures.motion import LONG_AGO, Motion
from brodilka.view.creatures.pieces import CADENCE, PieceLibrary

# Each is a pose, its ticks and its pace, where 1 is a walk.
ROUTINE: tuple[tuple[Pose, int, float], ...] = (
    ("walk", 105, 0.7), ("graze", 60, 0), ("alert", 35, 0), ("startle", 10, 0), ("flee", 60, 2.5),
    ("stand", 35, 0), ("rear", 35, 0), ("windup", 14, 0), ("strike", 10, 0), ("stand", 25, 0),
)  # fmt: skip
PACES = {"creep": 0.4, "walk": 0.7, "run": 2.0, "flee": 2.5}
SUDDEN = ("startle", "windup", "strike", "fire", "pain", "fall", "gib", "rise")
REST: tuple[Pose, int, float] = ("stand", 20, 0)


class _Actor:
    def __init__(self, size: float) -> None:
        self.position, self.slope, self.scale = np.zeros((1, 3)), np.zeros((1, 2)), np.full(1, float(size))
        self.heading, self.attention, self.stride = np.zeros(1), np.zeros(1), np.zeros(1)
        self.airborne, self.pose = np.zeros(1, bool), np.zeros(1, int)
        self.hurt_at = np.full(1, int(LONG_AGO))


class Showcase:
    def __init__(self, parent: NodePath) -> None:
        self._parent = parent
        self._batches: Batches | None = None
        self.radius = self.height = 0.0  # metres, of the model that is shown

    def show(self, species: Species, parts: Sequence[int] | None = None, pose: Pose | None = None) -> None:
        """`parts` picks the head, body and shell, each by its place in the species' parts.

        With a `pose` it holds that, or takes it again and again if it is a sudden one.
        """
        self.destroy()
        held = ((pose, 45, PACES.get(pose, 0)), *[REST] * (pose in SUDDEN)) if pose else ROUTINE
        self._script = [(POSES.index(name), pace) for name, ticks, pace in held for _ in range(ticks)]
        library = PieceLibrary([species])
        assembled = library.assemble(np.zeros(1, int), np.array([(0, 0, 0) if parts is None else parts]))
        self._actor = _Actor(species.traits.size or 1)
        self.radius, self.height = (assembled.specks[0, :, 3] * self._actor.scale[0]).tolist()
        self._step = float(assembled.stride[0] * self._actor.scale[0]) * CADENCE * TICK  # metres a tick
        self._motion = Motion(self._actor, assembled, library.clip_strides)
        self._batches = Batches(self._parent, library, assembled)
        self._tick: int | None = None

    def draw(self, seconds: float) -> None:
        if self._batches is None:
            return
        tick, blend = divmod(seconds * TICKS_PER_SECOND, 1)
        first = int(tick) - 1 if self._tick is None else max(self._tick + 1, int(tick) - TICKS_PER_SECOND)
        self._tick = int(tick)
        for due in range(first, self._tick + 1):
            self._actor.pose[:], pace = self._script[due % len(self._script)]
            self._actor.stride += pace * self._step
            self._motion.follow(self._actor, due)
            self._batches.upload(self._motion)
        self._batches.show(Chosen(np.zeros(1, int), 1, 1), self._tick, blend, seconds)

    def destroy(self) -> None:
        if self._batches is not None:
            self._batches.root.remove_node()
            self._batches = None
