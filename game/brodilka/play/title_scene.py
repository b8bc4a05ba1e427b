"""The living level behind the title screen."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from brodilka.content.kit import Kit
from brodilka.nav.ground import Ground
from brodilka.play.scenic_camera import ScenicCamera
from brodilka.play.settings import Settings, chosen_quality
from brodilka.sim.ticker import Ticker
from brodilka.sim.world import World
from brodilka.view.creatures.detail import BUDGETS
from brodilka.view.creatures.renderer import build_pieces
from brodilka.view.scenery import Scenery
from brodilka.view.stage import Stage

QUIETER = 0.5


class TitleScene:
    """Creatures take longest to make, so the first picture is of the land alone; `populate` adds them."""

    def __init__(self, kit: Kit, ground: Ground, settings: Settings, scenery: Scenery) -> None:
        self.settings, self._scenery = settings, scenery
        scenery.show(kit)
        self._stage: Stage | None = None
        self._ticker = Ticker()
        self._camera = ScenicCamera(kit.level.player.position, kit.level.player.heading, ground.rays)

    def populate(self, make_world: Callable[[], World], draw: Callable[[], object]) -> None:
        """Another thread makes the world while this one draws, since the engine draws without the GIL."""
        quality = chosen_quality(self.settings)

        def prepare() -> World:
            (world := make_world()).step()  # the first tick loads the brain's machine code
            build_pieces(world, BUDGETS[quality])
            return world

        with ThreadPoolExecutor(1, "title") as maker:
            world = maker.submit(prepare)
            draw()
        self._stage = Stage(world.result(), quality, self._scenery)

    def frame(self, dt: float) -> None:
        self._camera.place_camera(dt)
        if not self._stage:
            self._scenery.update(0, None)
            return
        self._stage.sounds.volume = self.settings.volume * QUIETER
        for _ in self._ticker.ticks(dt):
            self._stage.tick(self._stage.world.step())
        self._stage.draw(self._ticker.blend, self._ticker.elapsed)

    def restage(self, scenery: Scenery) -> None:
        self._scenery = scenery
        if self._stage:
            self._stage.destroy()
            self._stage = Stage(self._stage.world, chosen_quality(self.settings), scenery)

    def destroy(self) -> None:
        if self._stage:
            self._stage.destroy()
