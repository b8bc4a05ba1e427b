"""The inspector in a host's window. The game waits, and what is rewound or changed is a copy of its world."""

from typing import Any

from imgui_bundle import imgui
from ursina import application, mouse

from brodilka.inspector.inspector import Inspector
from brodilka.inspector.picking import creature_on_ray, nearest_creature, ray_through
from brodilka.sim.recording import Recorder
from brodilka.sim.ticker import Ticker
from brodilka.view.display import size_in_points
from brodilka.view.engine import Quality, running_app, to_clip
from brodilka.view.panels.host import Panels, close_panels
from brodilka.wildlife.creature import Creature
from brodilka.wildlife.picture import Picture


class Inspection:
    def __init__(self, recorder: Recorder, quality: Quality, followers: dict[Creature, Any]) -> None:
        self._recorder, self._ticker, world = recorder, Ticker(), recorder.world
        self._before = application.paused, mouse.locked, mouse.visible
        application.paused, mouse.locked, mouse.visible = True, False, True
        self._picture, self._shown = Picture(world, quality, followers), (-1, -1)
        self.inspector = Inspector(recorder, picks=False)  # its own keys are those of Ursina's hot reloader
        self.inspector.toggle_panels()
        self.inspector.playback.paused = True
        self._picker = Panels(self._pick)
        width, height = size_in_points()
        aimed_at = self._pointed_at(width / 2, height / 2)
        self.inspector.select(nearest_creature(world) if aimed_at is None else aimed_at)

    def frame(self, seconds: float) -> None:
        recorder, world = self._recorder, self._recorder.world
        for _ in self._ticker.ticks(seconds, self.inspector.speed):
            self._picture.tick(recorder.advance() if self.inspector.playback.is_rewound else recorder.step())
            self._shown = world.tick, world.creatures.revision
        if self._shown != (world.tick, world.creatures.revision):
            self._shown = world.tick, world.creatures.revision
            self._picture.tick([])
        blend = self._ticker.blend if self.inspector.speed else 1.0
        self._picture.draw(blend, self._ticker.elapsed)
        self.inspector.draw(blend, seconds)

    def close(self) -> None:
        self._picker.hide()
        self.inspector.destroy()
        close_panels()
        self._picture.destroy()
        application.paused, mouse.locked, mouse.visible = self._before

    def _pick(self) -> None:
        io = imgui.get_io()
        is_click = imgui.is_mouse_clicked(0) and not io.want_capture_mouse
        if is_click and (row := self._pointed_at(io.mouse_pos.x, io.mouse_pos.y)) is not None:
            self.inspector.select(row)

    def _pointed_at(self, x: float, y: float) -> int | None:
        ray = ray_through((0, 0, *size_in_points()), to_clip(running_app().render), (x, y))
        return creature_on_ray(self._recorder.world, *ray)
