"""One playable run of a world: controls, ticks, camera, stage and HUD."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from ursina import camera

from brodilka.ai.records.fields import NOBODY, PLAYER
from brodilka.core.compass import turn_between
from brodilka.core.errors import BadInput
from brodilka.play.first_person_camera import FirstPersonCamera
from brodilka.play.hud.hud import Hud
from brodilka.play.input.controls import Controls, action_labels
from brodilka.play.input.devices import Inputs
from brodilka.play.notices import Notices
from brodilka.play.scenic_camera import ScenicCamera
from brodilka.play.settings import Settings, chosen_quality, load_settings
from brodilka.play.species_watch import SpeciesWatch
from brodilka.play.user_files import new_recording_path
from brodilka.sim.command import Command
from brodilka.sim.events import Event
from brodilka.sim.player import SWING_LANDS
from brodilka.sim.recording import Recorder
from brodilka.sim.ticker import Ticker
from brodilka.sim.world import World
from brodilka.view.camera import set_lens
from brodilka.view.effects import Hands
from brodilka.view.panels.library import require_panels
from brodilka.view.resolution import Resolution, draw_at
from brodilka.view.scenery import Scenery
from brodilka.view.stage import Stage
from brodilka.view.ui.canvas import set_opacity

if TYPE_CHECKING:
    from brodilka.inspector import Inspector

HIT_PAUSE, HIT_JOLT = 0.07, 0.4  # seconds; of the hardest shake

Pilot = Callable[[World], Command | None]


class Session:
    """Call `frame` once a frame. It makes whichever of `scenery`, `inputs` and `notices` it is not lent.

    A `pilot` gives each tick's command in place of the player, or None to hold the world still.
    """

    def __init__(
        self,
        run: World | Recorder,
        settings: Settings | None = None,
        *,
        scenery: Scenery | None = None,
        inputs: Inputs | None = None,
        notices: Notices | None = None,
        pilot: Pilot | None = None,
    ) -> None:
        self.recorder = run if isinstance(run, Recorder) else Recorder(run)
        self._pilot = pilot
        self._cleanup = ExitStack()
        self._cleanup.callback(camera.set_transform, camera.get_transform())
        self._cleanup.callback(camera.lens.set_near_far, camera.lens.near, camera.lens.far)
        self._cleanup.callback(camera.lens.set_min_fov, camera.lens.min_fov)
        self.inputs, self._owns_inputs = inputs or Inputs(), inputs is None
        self.notices, self._owns_notices = notices or Notices(), notices is None
        self.settings = settings or load_settings(self.notices.warn)
        self.inspector: Inspector | None = None
        self._ticker, self.resolution = Ticker(), Resolution()
        self._cleanup.callback(draw_at, 1)
        self._watch = SpeciesWatch(self.recorder.world.kit)
        self._scenery = scenery or Scenery(camera.parent, chosen_quality(self.settings))
        if scenery is None:
            self._cleanup.callback(self._scenery.destroy)
        self._build_view()

    def frame(self, dt: float) -> list[Event]:
        """Read the controls, run the ticks that are due, draw, and return what happened."""
        if self._owns_inputs:
            self.inputs.poll(dt)
        self._read_controls(dt)
        self._reload_saved_species(dt)
        self._catch_up()
        events: list[Event] = []
        for _ in self._ticker.ticks(dt, self.inspector.speed if self.inspector else 1):
            events += self._tick()
        if excuse := self._ticker.excuse:
            self.notices.mention(excuse)
        self._keep_pace(dt)
        set_opacity(self.hud.canvas.root, not self.is_inspecting)
        self._draw(self._ticker.elapsed, dt)
        self.hud.draw(dt, self.controls.heading, self._labels())
        if self.inspector:
            self.inspector.draw(self._ticker.blend, dt)
        self.notices.floor = self.inspector.covered_below if self.inspector else 0
        if self._owns_notices:
            self.notices.draw(dt)
        return events

    def rest(self, dt: float, scenic_camera: ScenicCamera | None = None) -> None:
        """A frame behind a menu: the world stands still and the pointer is free."""
        self.controls.let_go()
        self.inputs.catch_pointer(False)
        self.hud.canvas.root.hide()
        draw_at(1)
        self.notices.floor = 0
        self._reload_saved_species(dt)  # turning to a text editor pauses the game
        if scenic_camera:
            self._hands.root.hide()
            self.stage.effects.mark(NOBODY, None)
            scenic_camera.place_camera(dt)
            self.stage.draw(1, dt)
        else:
            self._draw(0, dt)

    def restage(self, scenery: Scenery) -> None:
        """Draw the recorder's world afresh, as after a change of quality."""
        self._destroy_view()
        self._scenery = scenery
        self._build_view()

    def return_to_checkpoint(self) -> None:
        """In the present, even while the inspector shows the past."""
        if self.inspector:
            self.inspector.playback.return_to_present()
        self.recorder.world.return_to_checkpoint()

    def keep_recording(self) -> None:
        try:
            path = self._save_recording(self.world.kit.level.path.stem)
            self.notices.tell(f"The recording is saved as {path}")
        except BadInput as problem:
            self.notices.warn(str(problem))

    def report_crash(self) -> None:
        try:
            print(f"The recording of this crash is kept in {self._save_recording('crash')}", file=sys.stderr)
        except BadInput as problem:
            print(problem, file=sys.stderr)

    def destroy(self) -> None:
        if self.inspector:
            self.inspector.destroy()
        self._destroy_view()
        self.inputs.catch_pointer(False)
        if self._owns_inputs:
            self.inputs.destroy()
        if self._owns_notices:
            self.notices.destroy()
        self._cleanup.close()

    def _save_recording(self, label: str) -> Path:
        path = new_recording_path(label)
        self.recorder.save(path)
        return path

    def _build_view(self) -> None:
        world = self.world = self.recorder.world
        player = self._player = world.player
        self._tick_shown, self._looked = world.tick, (player.heading, player.pitch)
        self.controls, self._camera = Controls(*self._looked), FirstPersonCamera(player, world.ground.rays)
        self.stage = Stage(world, chosen_quality(self.settings), self._scenery)
        self.stage.sounds.volume = self.settings.volume
        self._hands, self.hud = Hands(world), Hud(world, self.stage.badges.moods)

    def _destroy_view(self) -> None:
        for part in (self.stage, self._hands, self.hud):
            part.destroy()

    def _keep_pace(self, dt: float) -> None:
        is_sharp = self.inspector is not None and self.inspector.needs_sharp_view
        may_blur = chosen_quality(self.settings) == "low" and not is_sharp
        if may_blur:
            self.resolution.judge(dt)
        draw_at(self.resolution.scale if may_blur else 1)

    def _catch_up(self) -> None:
        """The inspector may have stepped, rewound or replaced the world since the last frame."""
        if self.recorder.world.player is not self._player:
            self.restage(self._scenery)
        elif self.world.tick != self._tick_shown:
            self._show_tick([])
            self._looked = (self._player.heading, self._player.pitch)
            self.controls.heading, self.controls.pitch = self._looked

    def _read_controls(self, dt: float) -> None:
        inputs = self.inputs
        if self.inspector and self.inspector.wants_keyboard:
            self.controls.let_go()
            return
        try:
            if inputs.pressed("f3"):
                self._open_inspector().toggle_overlay()
            if inputs.pressed("f4"):
                self._open_inspector().toggle_panels()
        except BadInput as problem:
            self.notices.warn(str(problem))
        if inputs.pressed("f9"):
            self.keep_recording()
        has_mouse = not self._pilot and not self.is_inspecting
        inputs.catch_pointer(has_mouse)
        if self._is_watching:
            self.controls.let_go()
        else:
            self.controls.read(inputs, self.settings, dt, mouse=has_mouse)

    def _open_inspector(self) -> "Inspector":
        require_panels("The inspector")
        from brodilka.inspector import Inspector  # closed, it costs nothing

        self.inspector = self.inspector or Inspector(self.recorder)
        return self.inspector

    @property
    def is_inspecting(self) -> bool:
        return self.inspector is not None and self.inspector.panels_open

    @property
    def _is_watching(self) -> bool:
        """A pilot or a recording moves the player."""
        return self._pilot is not None or self.world.tick < self.recorder.last_tick

    def _tick(self) -> list[Event]:
        player = self.world.player
        self._looked = (player.heading, player.pitch)
        if self.world.tick < self.recorder.last_tick:
            events = self.recorder.advance()
            self.controls.heading, self.controls.pitch = player.heading, player.pitch
        elif self._pilot:
            command = self._pilot(self.world)
            events = [] if command is None else self.recorder.step(command)
        else:
            is_ready = self.world.tick >= player.next_verb
            events = self.recorder.step(
                self.controls.command(player.weapon, player.has_flamethrower, verb_is_ready=is_ready)
            )
        self._show_tick(events)
        hit = any(event.kind == "hurt" and event.by == PLAYER for event in events)
        if hit and player.swing_tick == SWING_LANDS:  # not for each lick of a flame
            self._ticker.hold(HIT_PAUSE)
            self._camera.jolt(HIT_JOLT)
        return events

    def _show_tick(self, events: list[Event]) -> None:
        self._tick_shown = self.world.tick
        for part in (self._camera, self.stage, self._hands, self.hud):
            part.tick(events)
        self.stage.effects.mark(self.hud.gaze.row, self.hud.gaze.order)

    def _draw(self, elapsed: float, dt: float) -> None:
        blend, controls = self._ticker.blend, self.controls
        if self._is_watching:
            player, (heading, pitch) = self.world.player, self._looked
            controls.heading = heading + turn_between(heading, player.heading) * blend
            controls.pitch = pitch + (player.pitch - pitch) * blend
        set_lens(self.settings.field_of_view)
        self._camera.draw(blend, dt, controls.heading, controls.pitch, self.settings.camera_shake)
        from_above = self.inspector is not None and self.inspector.place_camera(blend)
        set_opacity(self._hands.root, not from_above)
        self.stage.sounds.volume = self.settings.volume
        self.stage.draw(blend, elapsed, dt)
        self._hands.draw(blend, elapsed)

    def _labels(self) -> dict[str, str]:
        return action_labels(self.settings.keys, self.settings.buttons, self.inputs.on_gamepad)

    def _reload_saved_species(self, dt: float) -> None:
        if self.recorder.world.tick < self.recorder.last_tick:
            return  # in the past it would rewrite what the player has done since, so it waits for the present
        if saved := self._watch.saved_files(self.world.kit, dt):
            try:
                self.recorder.world.reload_species()
            except BadInput as problem:
                self.notices.warn(f"{problem}\nThe last good version is still running.", until_replaced=True)
            else:
                self.stage.tick([])
                self.notices.tell(f"Reloaded {', '.join(path.name for path in saved)}")
