"""Symbols over the creatures whose moods are worth showing. A herd that feels alike shows only a few."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from panda3d.core import NodePath, TransparencyAttrib

from brodilka.core.arrays import Floats, Ints
from brodilka.sim.events import Event
from brodilka.sim.world import World
from brodilka.view.engine import to_clip
from brodilka.view.moods.moods import CALM, MOODS, Mood, Moods
from brodilka.view.moods.symbols import mood_badge
from brodilka.view.nodes import Instances
from brodilka.view.shaders import load_shader

SURVEY_TICKS = 5
NEAREST = 96  # in view, whose moods are read; companions and hostile creatures come first
REACH, FAR_REACH = 18.0, 32.0  # metres; the second is for those same ones
MOST_ALIKE = 3
MOST_OF: dict[Mood, int] = {"alerted": 6, "suspicious": 6, "refusing": 5, "fond": 6}
MOST_STRANGERS, MOST_COMPANIONS = 10, 48
APART = 0.035  # of the view's height, between two bubbles
FAVOUR = 0.55  # of its distance, for one that is shown already, so that symbols do not hop about
POP_SECONDS = 0.14
HEADROOM = 1.15, 0.1  # times its height, and metres

Look = tuple[Mood, bool]  # and whether it is a companion


@dataclass
class Badge:
    row: int
    look: Look
    is_wanted: bool = True
    size: float = 0.0


class Badges:
    def __init__(self, parent: NodePath, world: World) -> None:
        self._world, self.moods = world, Moods(world)
        self.node = parent.attach_new_node("badges")
        self.node.set_shader(load_shader("badge", "solid"))
        self.node.set_transparency(TransparencyAttrib.M_alpha)
        self.node.set_two_sided(True)
        self.node.set_depth_write(False)
        self.node.set_bin("fixed", 20)
        self.shown: dict[int, Badge] = {}  # by id
        self._batches: dict[Look, Instances] = {}
        self._surveyed = -SURVEY_TICKS
        self._before = self._after = np.empty((0, 3))

    def tick(self, events: Iterable[Event]) -> None:
        self.moods.tick(events)
        creatures = self._world.creatures
        was = dict(zip(self.shown, self._after, strict=True))
        self.shown = {
            id: badge
            for id, badge in self.shown.items()
            if badge.row < len(creatures)
            and creatures.id[badge.row] == id
            and (badge.is_wanted or badge.size)
        }
        if not 0 <= self._world.tick - self._surveyed < SURVEY_TICKS:
            self._surveyed = self._world.tick
            self._survey()
        self._after = self._heads(np.array([badge.row for badge in self.shown.values()], int))
        self._before = np.reshape([was.get(*it) for it in zip(self.shown, self._after, strict=True)], (-1, 3))

    def draw(self, blend: float, dt: float) -> None:
        rows: dict[Look, list[tuple[float, ...]]] = {look: [] for look in self._batches}
        points = self._before + (self._after - self._before) * blend
        for badge, point in zip(self.shown.values(), points.tolist(), strict=True):
            badge.size = min(max(badge.size + (dt if badge.is_wanted else -dt) / POP_SECONDS, 0), 1)
            rows.setdefault(badge.look, []).append((*point, badge.size))
        for look, placed in rows.items():
            self._batch(look).show(np.array(placed))

    def destroy(self) -> None:
        self.node.remove_node()

    def _survey(self) -> None:
        for badge in self.shown.values():
            badge.is_wanted = False
        for row, look in self._choose():
            badge = self.shown.setdefault(int(self._world.creatures.id[row]), Badge(row, look))
            badge.size *= 1 if look == badge.look else 0.5
            badge.look, badge.is_wanted = look, True

    def _choose(self) -> list[tuple[int, Look]]:
        creatures = self._world.creatures
        rows, on_screen = self._in_view()
        moods, companions = self.moods.of(rows), creatures.facts["companion"][rows] > 0
        chosen: list[tuple[int, Look]] = []
        bubbles: list[complex] = []
        counts: Counter[Look | bool] = Counter()
        for at in np.argsort(moods, kind="stable")[: np.count_nonzero(moods != CALM)].tolist():
            mood, is_companion, place = MOODS[moods[at]], bool(companions[at]), complex(*on_screen[at])
            if counts[is_companion] == (MOST_COMPANIONS if is_companion else MOST_STRANGERS):
                continue
            if mood not in ("with_you", "sent"):
                has_room = all(abs(place - other) > APART for other in bubbles)
                if has_room and counts[mood, is_companion] < MOST_OF.get(mood, MOST_ALIKE):
                    bubbles.append(place)
                elif is_companion:
                    mood = "sent" if creatures.facts["sent"][rows[at]] else "with_you"
                else:
                    continue
            counts.update([is_companion, (mood, is_companion)])
            chosen.append((int(rows[at]), (mood, is_companion)))
        return chosen

    def _in_view(self) -> tuple[Ints, Floats]:
        """The nearest first, with where each is on the screen, in heights of the view."""
        creatures, matrix = self._world.creatures, to_clip(self.node)
        rows = np.flatnonzero(np.abs(creatures.position @ matrix[:3, 3] + matrix[3, 3]) < FAR_REACH)
        x, y, _, depth = (self._heads(rows) @ matrix[:3] + matrix[3]).T
        matters = (creatures.facts["companion"][rows] > 0) | ~creatures.harmless[rows]
        is_seen = creatures.alive[rows] & (np.maximum(np.abs(x), np.abs(y)) < 1.1 * depth)
        found = np.flatnonzero(is_seen & (matters | (depth < REACH)))
        is_shown = np.isin(rows[found], [badge.row for badge in self.shown.values() if badge.size])
        rank = depth[found] * np.where(is_shown, FAVOUR, 1) - FAR_REACH * matters[found]
        found = found[np.argsort(rank)[:NEAREST]]
        widths = np.linalg.norm(matrix[:3, 1]) / np.linalg.norm(matrix[:3, 0])
        return rows[found], np.column_stack([x[found] * widths, y[found]]) / (2 * depth[found, None])

    def _heads(self, rows: Ints) -> Floats:
        creatures = self._world.creatures
        points = creatures.position[rows]
        heights = creatures.traits["height"][rows] * creatures.column("growth")[rows]
        points[:, 1] += heights * HEADROOM[0] + HEADROOM[1]
        return points

    def _batch(self, look: Look) -> Instances:
        if look not in self._batches:
            picture = NodePath("badge")
            mood_badge(picture, *look)
            picture.flatten_strong()
            picture.reparent_to(self.node)
            self._batches[look] = Instances(picture)
        return self._batches[look]
