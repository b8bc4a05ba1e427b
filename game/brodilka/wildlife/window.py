"""Ticks and draws a world as the host's Ursina app runs, through one entity, one node and one task."""

import sys
import time
from collections.abc import Callable, Iterable
from typing import Any

from ursina import Entity, application, destroy, scene

from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.errors import BadInput
from brodilka.sim.events import Event
from brodilka.sim.recording import Recorder
from brodilka.sim.ticker import Ticker
from brodilka.sim.world import World
from brodilka.view.engine import Quality, is_software_renderer, running_app
from brodilka.view.panels.library import require_panels
from brodilka.wildlife.creature import Roster
from brodilka.wildlife.picture import Picture

LONGEST_RECORDING = 600 * TICKS_PER_SECOND  # every move of the players is kept, so it starts afresh
BEFORE_DRAWING = 45  # a task's order; by then the host has moved its camera
OLD_DRIVER = (
    "Brodilka's own models are not drawn, since this window lacks OpenGL 3.2. Give creatures your own "
    'entities, or on a Mac call panda3d.core.load_prc_file_data("", "gl-version 3 2") before Ursina().'
)


class Window:
    def __init__(
        self,
        world: World,
        roster: Roster,
        quality: Quality | None,
        inspector_key: str | None,
        run: Callable[[Iterable[None], float], bool],
        on_destroy: Callable[[], None],
    ) -> None:
        self._world, self._followers, self._run, app = world, roster.followers, run, running_app()
        self._ticker, self._unwatched = Ticker(), 0.0  # seconds since the last tick
        self._picture: Picture | None = None
        self._recorder: Recorder | None = None
        self._inspection: Any = None
        self._key, self._revision = None, -1
        if app.win:
            self._quality: Quality = quality or ("low" if is_software_renderer() else "high")
            self._picture = Picture(world, self._quality, self._followers)
            self._key = inspector_key if application.development_mode else None
            driver = app.win.gsg
            if (driver.driver_shader_version_major, driver.driver_shader_version_minor) < (1, 50):
                print(OLD_DRIVER, file=sys.stderr)
                self._picture.root.hide()
                self._key = None
        # An entity hears the host's keys without binding any, and goes with `scene.clear()`.
        self._entity = Entity(name="wildlife", ignore_paused=True, input=self._press)
        self._entity.on_destroy, self._on_destroy = self._go_with_the_scene, on_destroy
        self._task = app.taskMgr.add(self._frame, "wildlife", sort=BEFORE_DRAWING)

    def tick(self, events: list[Event]) -> None:
        self._revision = self._world.creatures.revision
        for creature, entity in list(self._followers.items()):
            if entity.is_empty() or creature.gone:
                _destroy_whole(self._followers.pop(creature))
            elif not self._picture:  # a server's entities may still have colliders
                entity.set_pos(scene, *creature.position)
                entity.set_h(scene, -creature.heading)
        if self._picture:
            self._picture.tick(events)

    def destroy(self) -> None:
        self._close_inspector()
        running_app().taskMgr.remove(self._task)
        for entity in self._followers.values():
            _destroy_whole(entity)
        self._followers.clear()
        if self._picture:
            self._picture.destroy()
        self._picture = self._recorder = None
        if entity := self._entity:
            self._entity = None
            destroy(entity)

    def _go_with_the_scene(self) -> None:
        self._entity = None  # Ursina is destroying it already
        self._on_destroy()

    def _frame(self, task: Any) -> Any:
        seconds = 0.0 if application.paused else time.dt  # type: ignore[attr-defined]
        if self._inspection:
            self._inspection.frame(running_app().clock.dt)
            return task.cont
        if self._key:
            self._keep_recording()
        self._unwatched += seconds
        if self._run(self._ticker.ticks(seconds), self._unwatched):
            self._unwatched = 0.0
        elif not seconds and self._revision != self._world.creatures.revision:
            self.tick([])  # to show those who were spawned in a pause
        if self._picture:
            self._picture.draw(self._ticker.blend, self._ticker.elapsed)
        return task.cont

    def _keep_recording(self) -> None:
        """For the inspector's rewind. A recorder of the host's own is left alone."""
        is_long = self._recorder and self._world.tick - self._recorder.first_tick > LONGEST_RECORDING
        if self._world.journal is None or (is_long and self._world.journal is self._recorder):
            self._recorder = Recorder(self._world)

    def _press(self, key: str) -> None:
        if self._inspection and key == self._key:
            self._close_inspector()
        elif key == self._key and self._picture:
            try:
                require_panels("The inspector")
            except BadInput as lack:
                print(lack, file=sys.stderr)
                return
            from brodilka.wildlife.inspecting import Inspection

            self._keep_recording()
            recorder: Any = self._world.journal
            self._inspection = Inspection(recorder.fork(), self._quality, self._followers)
            self._picture.root.stash()

    def _close_inspector(self) -> None:
        if self._inspection and self._picture:
            self._inspection.close()
            self._inspection = None
            self._picture.root.unstash()


def _destroy_whole(entity: Any) -> None:
    """Ursina 8 spares an entity's children, and fails on one that is destroyed already."""
    if isinstance(entity, Entity) and not entity.is_empty():
        for child in list(entity.children):
            _destroy_whole(child)
        destroy(entity)
    elif not entity.is_empty():
        entity.remove_node()
