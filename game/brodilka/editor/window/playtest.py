"""Plays the level as it stands, in the editor's window."""

from brodilka.content.level.objects import Start
from brodilka.core.compiler import compile_in_background
from brodilka.editor import edits
from brodilka.editor.window.viewport import Viewport
from brodilka.editor.workbench import Workbench
from brodilka.play import Session
from brodilka.play.settings import Settings
from brodilka.sim.world import World


class Playtest:
    """It works on a copy, so the level, its history and the viewpoint are as they were afterwards."""

    def __init__(self, bench: Workbench, viewport: Viewport, settings: Settings, start: Start) -> None:
        level = edits.put(bench.level, {edits.START: start})
        compile_in_background()
        world = World(bench.assets.whole_kit(level), seed=1, difficulty=settings.difficulty)
        viewport.give_way()
        viewport.scenery_was_borrowed()
        self.session = Session(world, settings, scenery=viewport.scenery)

    def frame(self, dt: float) -> None:
        self.session.notices.mention("Esc returns to the editor")
        self.session.frame(dt)

    def destroy(self) -> None:
        self.session.destroy()
