"""One world's creatures in the host's scene: our models and effects, and the host's own entities."""

from typing import Any

import numpy as np
from ursina import scene

from brodilka.sim.events import Event
from brodilka.sim.world import World
from brodilka.view.creatures import CreatureRenderer
from brodilka.view.creatures.motion import TURNING
from brodilka.view.effects.world_effects import Effects
from brodilka.view.engine import Quality, running_app
from brodilka.view.lighting import light
from brodilka.wildlife.creature import Creature
from brodilka.wildlife.host_light import match_light

SHADOW_CAMERAS = 0b0001  # Ursina's mask; creatures have shadows of their own
LOOKS_FOR_LIGHTS_EVERY = 7  # ticks


class Picture:
    def __init__(self, world: World, quality: Quality, followers: dict[Creature, Any]) -> None:
        # Outside Ursina's scene, whose bounds its lights fit their shadows to.
        self.root = running_app().render.attach_new_node("wildlife")
        self._world, self._quality, self._followers = world, quality, followers
        light(self.root)
        self.root.hide(SHADOW_CAMERAS)
        self._crowd: CreatureRenderer | None = None
        self._effects = Effects(self.root, world, quality)
        self._seconds = 0.0
        self._ids = self._rows = np.empty(0, int)  # of those who are followed
        self._before = self._after = np.empty((0, 4))  # their x, y, z and heading
        self._entities: list[Any] = []
        match_light(self.root)

    def tick(self, events: list[Event]) -> None:
        creatures = self._world.creatures
        if self._crowd:
            self._crowd.tick()
        elif len(creatures) > len(self._followers):
            self._crowd = CreatureRenderer(self.root, self._world, self._quality)
        self._effects.tick(events)
        self._follow()
        if self._world.tick % LOOKS_FOR_LIGHTS_EVERY == 0:
            match_light(self.root)

    def draw(self, blend: float, seconds: float) -> None:
        self._seconds += seconds
        if self._crowd:
            self._crowd.draw(blend, self._seconds, self._rows if len(self._rows) else None)
        self._effects.draw(blend)
        if self._entities:
            places = self._before + (self._after - self._before) * blend
            for entity, (x, y, z, heading) in zip(self._entities, places.tolist(), strict=True):
                if entity.is_empty():
                    continue
                if entity.get_parent() == scene:  # several times quicker
                    entity.set_pos_hpr(x, y, z, -heading, entity.get_p(), entity.get_r())
                else:
                    entity.set_pos(scene, x, y, z)
                    entity.set_h(scene, -heading)

    def destroy(self) -> None:
        self.root.remove_node()

    def _follow(self) -> None:
        if not (self._followers or self._entities):
            return
        creatures, by_id = self._world.creatures, {it.id: entity for it, entity in self._followers.items()}
        self._rows = np.array(creatures.rows_of(list(by_id)), int)
        ids = creatures.id[self._rows]
        now = np.column_stack([creatures.position[self._rows], creatures.heading[self._rows]])
        if not np.array_equal(ids, self._ids):
            known = dict(zip(self._ids.tolist(), self._after, strict=True))
            self._after = np.reshape([known.get(*it) for it in zip(ids.tolist(), now, strict=True)], (-1, 4))
        now[:, 3] = self._after[:, 3] + TURNING * ((now[:, 3] - self._after[:, 3] + 180) % 360 - 180)
        self._ids, self._before, self._after = ids, self._after, now
        self._entities = [by_id[id] for id in ids.tolist()]
