"""Whom the player is looking at, and where an order would go."""

from brodilka.ai.records.fields import NOBODY
from brodilka.sim.aiming import Aim
from brodilka.sim.world import World
from brodilka.view.moods.description import Description, describe
from brodilka.view.moods.moods import Moods

# In ticks.
LOOK_EVERY, DESCRIBE_EVERY, STALE = 3, 9, 20
LINGERS = 30  # after the look has left it, so that the card of one that moves can be read


class Gaze:
    def __init__(self, world: World, moods: Moods) -> None:
        self._world, self._moods = world, moods
        self.row = self._glanced = self._id = NOBODY
        self.description: Description | None = None
        self.order: Aim | None = None
        self._ticks, self._seen_at = 0, -STALE

    def tick(self) -> None:
        world, creatures, before = self._world, self._world.creatures, self.row
        self._ticks += 1
        if self._ticks % LOOK_EVERY == 0:
            row = NOBODY if world.player.dead else world.verbs.aim().row
            # Two looks running, or a sweep would flicker. In a milling herd they may meet two creatures.
            is_settled = row == self._glanced or self._ticks - self._seen_at > STALE
            if NOBODY not in (row, self._glanced) and is_settled:
                self.row, self._id, self._seen_at = row, int(creatures.id[row]), self._ticks
            self._glanced = row
        is_there = 0 <= self.row < len(creatures) and creatures.id[self.row] == self._id
        if not (is_there and creatures.alive[self.row]) or self._ticks - self._seen_at > LINGERS:
            self.row, self.description = NOBODY, None
        elif self.row != before or self._ticks % DESCRIBE_EVERY == 0:
            self.description = describe(world, self._moods, self.row)
        can_send = world.creatures.companion.any() and not world.player.dead
        self.order = world.verbs.aim_to_send() if can_send else None
