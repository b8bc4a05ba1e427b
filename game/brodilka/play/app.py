"""The whole game: moves between the title screen, menus and play, and keeps saves and settings."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from panda3d.core import ClockObject
from ursina import scene

from brodilka.content.kit import Kit, gather
from brodilka.content.level.files import level_file, load_level
from brodilka.core.clock import TICK, TICKS_PER_SECOND
from brodilka.core.compiler import compile_in_background
from brodilka.core.errors import BadInput
from brodilka.nav.ground import Ground
from brodilka.play.autosave import Autosave
from brodilka.play.input.devices import Inputs
from brodilka.play.menus import pages
from brodilka.play.menus.help_pages import controls_item
from brodilka.play.menus.menu import Item, Menu, Page
from brodilka.play.menus.settings_pages import difficulty_item, settings_item
from brodilka.play.notices import Notices
from brodilka.play.saved_walks import open_walk, open_walk_in
from brodilka.play.scenic_camera import ScenicCamera, ending_camera
from brodilka.play.session import Session
from brodilka.play.settings import Settings, SettingsStore, chosen_quality
from brodilka.play.title_scene import TitleScene
from brodilka.play.user_files import newest_save
from brodilka.sim.director.pacing import Difficulty
from brodilka.sim.ticker import LONGEST_FRAME
from brodilka.sim.world import World
from brodilka.view.display import set_full_screen, set_interface_scale
from brodilka.view.engine import draw_now, on_logout, running_app, save_screenshot
from brodilka.view.scenery import Scenery
from brodilka.view.sound.music import Music
from brodilka.view.ui.canvas import FADE_SECONDS

LOADING = "Loading…"
ENDING_DELAY = 2.0  # seconds to watch the last beacon flare
SPARE_FRAME = 1 / 55  # seconds; a quicker frame has time to bake some of the walk map ahead of need
FRAME_ORDER = 2  # after Panda3D's input events, and before its drawing


class App:
    """Open the window first.

    With `only_this_level`, Continue at first offers that level's save rather than the newest of all.
    """

    def __init__(
        self, kit: Kit, seed: int = 1, difficulty: Difficulty | None = None, *, only_this_level: bool = False
    ) -> None:
        self._window = running_app()
        self.title_kit, self._seed, self._only_this_level = kit, seed, only_this_level
        self.inputs, self.notices = Inputs(), Notices()
        self.menu, self.music = Menu(self.inputs), Music()
        self.store = SettingsStore(self._report, self._apply_settings)
        set_interface_scale(self.settings.interface_scale)
        self.difficulty = difficulty or self.settings.difficulty
        if self.settings.full_screen:
            set_full_screen(True)
        self._scenery = Scenery(scene, chosen_quality(self.settings))
        self._title_ground = Ground(kit)
        self._showing: Session | TitleScene | None = None
        self.autosave: Autosave | None = None
        self._until_ending = math.inf  # seconds
        self._ending_view: ScenicCamera | None = None
        self._running = True

    @property
    def settings(self) -> Settings:
        return self.store.current

    @property
    def session(self) -> Session | None:
        return self._showing if isinstance(self._showing, Session) else None

    def run(self) -> None:
        self._show_title()
        self._window.taskMgr.add(self._frame_task, "play", sort=FRAME_ORDER)
        self._window.win.set_close_request_event("close-window")
        self._window.accept("close-window", self.quit)
        on_logout(self._stop)
        try:
            with suppress(KeyboardInterrupt):
                while self._running:
                    self._window.step()
        except Exception:
            if self.autosave:
                with suppress(Exception):  # the same fault may strike again; the last autosave then stands
                    self.autosave.save_after_crash()
            if self.session:
                self.session.report_crash()
            raise
        if self.autosave:
            self.autosave.save_now()

    def screenshot(self, path: Path) -> None:
        """Skip the menu, play for one second, and save the view."""
        self.play(self._title_world(), None)
        while self.session and self.session.world.tick < TICKS_PER_SECOND:
            self.frame(TICK)
        save_screenshot(path)

    def frame(self, dt: float) -> None:
        inputs, menu = self.inputs, self.menu
        inputs.poll(dt)
        if inputs.take_full_screen_key():
            self.store.change(full_screen=not self.settings.full_screen)
        if in_menu := menu.top is not None:
            menu.read_inputs(dt)
        elif self.session and (inputs.lost_focus or inputs.pressed("escape", "pad_start")):
            menu.open(partial(self._pause_page, self.session))
        if isinstance(self._showing, TitleScene):
            self._showing.frame(dt)
        elif self._showing and (in_menu or menu.top):
            self._showing.rest(dt, self._ending_view)
        elif self._showing:
            self._play_frame(self._showing, dt)
        if self.autosave:
            self.autosave.keep_up()
        if in_menu or dt < SPARE_FRAME:
            (self.session.world.ground if self.session else self._title_ground).walk_map.bake_ahead()
        level = (self.session.world.kit if self.session else self.title_kit).level
        self.music.update(level.music, self.settings.volume * self.settings.music_volume, dt)
        menu.draw(dt)
        self.notices.draw(dt)

    def continue_from(self, save: Path) -> None:
        with self._loading():
            if world := open_walk(save, self.title_kit.level.path, self._report):
                self.play(world, save)

    def choose_level(self, path: Path) -> None:
        with self._loading():
            path = level_file(path)
            self._offer(path, partial(self._start_level, path))

    def restart(self) -> None:
        if self.session:
            old = self.session.world
            world = World(old.kit, old.seed, old.difficulty, ground=old.ground, arrival=old.arrival)
            self.play(world, self.autosave.path if self.autosave else None)

    def go_on(self) -> None:
        """To the next level. A walk that is saved there is not replaced unasked."""
        if session := self.session:
            with self._loading():
                world = session.world.next_level()
                self._offer(world.kit.level.path, partial(self.play, world))

    def play(self, world: World, save: Path | None) -> None:
        self._clear_stage()
        self._only_this_level = False
        self._showing = Session(
            world, self.settings, scenery=self._scenery, inputs=self.inputs, notices=self.notices
        )
        self.autosave = Autosave(self._showing.recorder, save, self._report) if save else None

    def leave_for_title(self) -> None:
        self._save_and(self._show_title)

    def quit(self) -> None:
        self._save_and(self._leave)

    def choose_difficulty(self, difficulty: Difficulty) -> None:
        self.difficulty = difficulty
        self.store.change(difficulty=difficulty)

    def _apply_settings(self, before: Settings) -> None:
        settings = self.settings
        set_interface_scale(settings.interface_scale)
        if settings.full_screen != before.full_screen:
            set_full_screen(settings.full_screen)
        if self._showing:
            self._showing.settings = settings
            if (quality := chosen_quality(settings)) != chosen_quality(before):
                self._scenery.destroy()
                self._scenery = Scenery(scene, quality)
                self._showing.restage(self._scenery)

    def _title_page(self) -> Page:
        level = self.title_kit.level.path
        return pages.title_page(
            self.menu,
            level,
            newest_save(level if self._only_this_level else None),
            [difficulty_item(self.difficulty, self.choose_difficulty), self._settings_item()],
            choose_level=self.choose_level,
            continue_from=self.continue_from,
            quit=self.quit,
        )

    def _pause_page(self, session: Session) -> Page:
        return pages.pause_page(
            self.menu,
            session.world,
            [controls_item(self.menu, self.store, self.notices.warn), self._settings_item()],
            go_on=self.go_on,
            go_back=partial(self._return_to_checkpoint, session),
            restart=self.restart,
            keep_recording=session.keep_recording,
            leave_for_title=self.leave_for_title,
            quit=self.quit,
        )

    def _return_to_checkpoint(self, session: Session) -> None:
        session.return_to_checkpoint()
        self.menu.close()

    def _settings_item(self) -> Item:
        return settings_item(self.menu, self.store, self.notices.warn)

    def _frame_task(self, task: Any) -> Any:
        if self._running:
            self.frame(min(ClockObject.get_global_clock().dt, LONGEST_FRAME))
        return task.cont

    def _play_frame(self, session: Session, dt: float) -> None:
        happened = {event.kind for event in session.frame(dt)}
        if happened & {"beacon_lit", "finished"} and self.autosave:
            self.autosave.save_soon(partial(self.notices.mention, "Saved"))
        self._ending_view = None
        self._until_ending = ENDING_DELAY if "finished" in happened else self._until_ending - dt
        if session.world.quest.lost and not session.is_inspecting:
            self.menu.open(
                partial(pages.lost_page, session.world, self.restart, self.leave_for_title), unasked=True
            )
        elif self._until_ending <= 0:
            self._show_ending(session.world)

    def _show_ending(self, world: World) -> None:
        self._until_ending, self._ending_view = math.inf, ending_camera(world)
        page = partial(pages.ending_page, self.menu, world, self.go_on, self.restart, self.leave_for_title)
        self.menu.open(page, unasked=True)
        if world.quest.goes_on:
            self.go_on()

    def _offer(self, level: Path, start: Callable[[Path], None]) -> None:
        """Start a level, given where to save it, but ask before replacing a saved walk."""
        saved, save = open_walk_in(level, self._report)
        if saved:
            resume = partial(self.play, saved, save)
            self.menu.open(partial(pages.saved_walk_page, self.menu, saved, resume, partial(start, save)))
        else:
            start(save)

    def _start_level(self, path: Path, save: Path) -> None:
        with self._loading():
            kit = gather(load_level(path))
            ground = self._title_ground if kit.level == self.title_kit.level and not kit.meshes else None
            self.play(World(kit, self._seed, self.difficulty, ground=ground), save)

    @contextmanager
    def _loading(self) -> Iterator[None]:
        """A level that cannot be played leaves the menu open, with the reason."""
        self.notices.mention(LOADING)
        self._settle_menus()
        draw_now()
        try:
            yield
        except BadInput as problem:
            self.notices.warn(str(problem))
        self.notices.withdraw(LOADING)

    def _title_world(self) -> World:
        return World(self.title_kit, self._seed, self.difficulty, ground=self._title_ground)

    def _show_title(self) -> None:
        self._clear_stage()
        self._showing = title_scene = TitleScene(
            self.title_kit, self._title_ground, self.settings, self._scenery
        )
        self.menu.open(self._title_page)
        title_scene.frame(0)
        self._settle_menus()
        compile_in_background()  # not sooner, or it would compete with making the scenery
        title_scene.populate(self._title_world, draw_now)

    def _settle_menus(self) -> None:
        """Skip their fading, ahead of work that takes a while."""
        self.menu.draw(FADE_SECONDS)
        self.notices.draw(FADE_SECONDS)

    def _clear_stage(self) -> None:
        self.menu.close()
        self._until_ending, self._ending_view = math.inf, None
        if self.autosave:
            self.autosave.wait()
            self.autosave = None
        if self._showing:
            self._showing.destroy()
            self._showing = None

    def _save_and(self, leave: Callable[[], object]) -> None:
        if not self.autosave or self.autosave.save_now():
            leave()
        else:
            self.menu.open(partial(pages.unsaved_page, self.menu, leave))

    def _leave(self) -> None:
        self._clear_stage()
        self._stop()

    def _stop(self) -> None:
        self._running = False

    def _report(self, problem: str) -> None:
        self.notices.warn(problem)
        print(problem, file=sys.stderr)
