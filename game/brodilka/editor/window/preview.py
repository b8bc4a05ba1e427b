"""Creatures living in the level while it is edited. An edit starts them afresh."""

from concurrent.futures import Future, ThreadPoolExecutor

from brodilka.content.kit import Kit
from brodilka.core.arrays import Floats
from brodilka.core.compiler import compile_in_background
from brodilka.core.errors import BadInput
from brodilka.editor.viewpoint import TOP_VIEW_HEIGHT, Viewpoint
from brodilka.editor.window.viewport import Viewport
from brodilka.editor.workbench import Notice, Workbench
from brodilka.inspector import Inspector
from brodilka.inspector.picking import creature_on_ray
from brodilka.nav.ground import Ground
from brodilka.play.settings import Settings, chosen_quality
from brodilka.sim.recording import Recorder
from brodilka.sim.ticker import Ticker
from brodilka.sim.world import World
from brodilka.view.stage import Stage


class Preview:
    def __init__(self, bench: Workbench, view: Viewpoint, viewport: Viewport, settings: Settings) -> None:
        compile_in_background()
        self.stage: Stage | None = None
        self.inspector: Inspector | None = None
        self._bench, self._view, self._viewport, self._settings = bench, view, viewport, settings
        self._recorder: Recorder | None = None
        self._builder = ThreadPoolExecutor(1)
        self._building: Future[World] | None = None
        self._built: Kit | None = None
        self._complaint: Notice | None = None
        self._ticker = Ticker()
        self._tick = 0  # the one that the stage shows

    def update(self, settled: bool) -> None:
        """The old world stands still until the new one is ready, as the two may share a ground."""
        self._keep_up(settled)
        if not self._recorder:
            return
        if not self.stage or self.stage.world is not self._recorder.world:  # new, or rewound by the inspector
            self._restage(self._recorder.world)

    def draw(self, dt: float) -> None:
        if self.stage and self._recorder:
            speed = self.inspector.speed if self.inspector else 1
            for _ in self._ticker.ticks(dt, 0 if self._building else speed):
                rewound = self._recorder.world.tick < self._recorder.last_tick
                self.stage.tick(self._recorder.advance() if rewound else self._recorder.step())
                self._tick = self._recorder.world.tick
            if self._tick != self._recorder.world.tick:  # the inspector stepped or rewound it
                self.stage.tick([])
                self._tick = self._recorder.world.tick
            self.stage.draw(self._ticker.blend, self._ticker.elapsed)
            if self.inspector:
                self.inspector.area = self._view.area
                self.inspector.draw(self._ticker.blend, dt)

    def inspect_at(self, pixel: Floats) -> bool:
        """Open the inspector on the creature under a pixel, if there is one."""
        start, direction = self._view.ray(pixel)
        if self._view.flat:  # picking allows for distance, so start where the eye seems to be
            start = start + direction * (TOP_VIEW_HEIGHT - self._view.distance)
        if self._building or not self._recorder:
            return False
        if (row := creature_on_ray(self._recorder.world, start, direction)) is None:
            return False
        if not self.inspector:
            self.inspector = Inspector(self._recorder, picks=False)
            self.inspector.area = self._view.area
            self.inspector.toggle_overlay()
            self.inspector.toggle_panels()
        self.inspector.select(row)
        return True

    def close_inspector(self) -> None:
        if self.inspector:
            self.inspector.destroy()
            self.inspector = None

    def destroy(self) -> None:
        self._builder.shutdown(wait=False, cancel_futures=True)
        self.close_inspector()
        if self.stage:
            self.stage.destroy()

    def _keep_up(self, settled: bool) -> None:
        bench = self._bench
        try:
            if self._building and self._building.done():
                built, self._building = self._building, None
                self._recorder = Recorder(built.result())
                if bench.notice is self._complaint:
                    bench.notice = Notice("")
            if not self._building and self._built is not bench.kit and settled:
                self._built = bench.kit
                kit, old = bench.assets.whole_kit(bench.level), self._recorder and self._recorder.world
                self.close_inspector()
                self._building = self._builder.submit(_world_of, kit, old.ground if old else None)
        except BadInput as error:
            self._complaint = Notice(f"The creatures cannot live here yet: {error}", is_error=True)
            bench.notice = self._complaint

    def _restage(self, world: World) -> None:
        if self.stage:
            self.stage.destroy()
        self.stage = Stage(world, chosen_quality(self._settings), self._viewport.scenery)
        self.stage.sounds.volume = self._settings.volume
        self._viewport.scenery_was_borrowed()


def _world_of(kit: Kit, last_ground: Ground | None) -> World:
    """An edit that leaves the ground alone keeps its walk map."""
    return World(kit, seed=1, ground=last_ground if last_ground and last_ground.is_of(kit) else None)
