"""All that is seen and heard of a world: scenery, creatures, effects and sound."""

from ursina import scene

from brodilka.sim.events import Event
from brodilka.sim.world import World
from brodilka.view.creatures import CreatureRenderer
from brodilka.view.effects import Effects
from brodilka.view.engine import Quality
from brodilka.view.moods.badges import Badges
from brodilka.view.scenery import Scenery
from brodilka.view.sound import Sounds


class Stage:
    """Give it a `scenery` that outlives it, and another run of the same level builds nothing again."""

    def __init__(self, world: World, quality: Quality, scenery: Scenery | None = None) -> None:
        self.world = world
        self._root = scene.attach_new_node("stage")
        self._owns_scenery = scenery is None
        self.scenery = scenery or Scenery(self._root, quality)
        self.scenery.show(world.kit)
        self.crowd = CreatureRenderer(self._root, world, quality)
        self.effects = Effects(self._root, world, quality)
        self.badges = Badges(self._root, world)
        self.sounds = Sounds(world)
        self._seconds = 0.0

    def tick(self, events: list[Event]) -> None:
        self.crowd.tick()
        self.effects.tick(events)
        self.badges.tick(events)
        self.sounds.tick(events)

    def draw(self, blend: float, dt: float, real_dt: float | None = None) -> None:
        """Place the camera first. `dt` is the world's time, which a pause stops; sound fades by `real_dt`."""
        self._seconds += dt
        self.scenery.update(self._seconds, self.world)
        self.crowd.draw(blend, self._seconds)
        self.effects.draw(blend)
        real_dt = dt if real_dt is None else real_dt
        self.badges.draw(blend, real_dt)
        self.sounds.update(real_dt)

    def destroy(self) -> None:
        self.crowd.destroy()
        self.effects.destroy()
        self.sounds.destroy()
        if self._owns_scenery:
            self.scenery.destroy()
        self._root.remove_node()
