"""The inspector as the game and the editor use it: an overlay in the world, and panels."""

from imgui_bundle import imgui

from brodilka.inspector.orbit_camera import OrbitCamera
from brodilka.inspector.overlay import LAYERS, draw_player, draw_subject
from brodilka.inspector.panels.layout import EDGE, InspectorLayout
from brodilka.inspector.panels.timeline import status_of
from brodilka.inspector.picking import creature_on_ray, middles, nearest_creature, ray_through
from brodilka.inspector.playback import Playback
from brodilka.inspector.subject import Subject
from brodilka.nav.paths import Paths
from brodilka.sim.recording import Recorder
from brodilka.view.display import interface_scale, size_in_points
from brodilka.view.engine import running_app, to_clip
from brodilka.view.keys import Keys, Press
from brodilka.view.panels.charts import swatches
from brodilka.view.panels.host import Panels
from brodilka.view.panels.pen import Area, Pen
from brodilka.view.panels.theme import FAINT, tint
from brodilka.view.panels.widgets import FIXED, say

CAPTION_WIDTH, CAPTION_LIFT = 560, 12  # pixels
KEY_HELP = "F2 from above   F4 panels   F5 pause   F6 one tick   F7 slower   F8 faster"


class Inspector:
    """Its host ticks the recorder at `speed`: with `advance` while that is rewound, and otherwise `step`.

    With `picks=False` the host calls `select` itself, and keeps the keys and the camera.
    """

    def __init__(self, recorder: Recorder, *, picks: bool = True, replay: bool = False) -> None:
        self.playback = Playback(recorder, replay=replay)
        self.overlay_open = self.panels_open = False
        self._selected_id: int | None = None
        self.layers = set(LAYERS)
        self.area: Area | None = None  # where the world is drawn; None for the whole window
        self._picks, self._is_due = picks, False
        self._caption_height = 0.0
        self._subject: Subject | None = None
        self._orbit: OrbitCamera | None = None
        self._paths = Paths(recorder.world.ground.walk_map)
        self._panels = Panels(self._draw_frame)
        self._panels.hide()
        self._keys = Keys(self._press) if picks else None
        self.layout = InspectorLayout(self.playback, self._panels, self.select)

    @property
    def is_open(self) -> bool:
        return self.overlay_open or self.panels_open

    @property
    def needs_sharp_view(self) -> bool:
        """While the timeline is dragged, many frames matter more than sharp ones."""
        return self.panels_open and not self.layout.is_scrubbed

    @property
    def speed(self) -> float:
        return self.playback.speed

    @property
    def wants_keyboard(self) -> bool:
        return self._panels.wants_keyboard

    @property
    def selected(self) -> int | None:
        """Its row; None also before it was born, and once it is gone."""
        ids = [] if self._selected_id is None else [self._selected_id]
        return next(iter(self.playback.recorder.world.creatures.rows_of(ids)), None)

    @property
    def covered_below(self) -> float:
        """How many real pixels of the window's foot it takes."""
        if self.panels_open:
            return (self.layout.timeline_height + EDGE) * interface_scale()
        return (self._caption_height + CAPTION_LIFT) * interface_scale() * self.overlay_open

    @property
    def subject(self) -> Subject | None:
        world = self.playback.recorder.world
        if self.selected is None:
            return None
        if not (self._subject and self._subject.is_current(world, self.selected)):
            self._subject = Subject(world, self.selected, self._paths)
        return self._subject

    def select(self, row: int | None) -> None:
        world = self.playback.recorder.world
        self._selected_id = None if row is None else int(world.creatures.id[world.checked_row(row)])

    def toggle_overlay(self) -> None:
        self.overlay_open = not self.overlay_open
        self._settle()

    def toggle_panels(self) -> None:
        self.panels_open, self.layout.comparing = not self.panels_open, None
        if self.panels_open and self.selected is None and self._picks:
            aimed_at = self._pointed_at(None)
            self.select(nearest_creature(self.playback.recorder.world) if aimed_at is None else aimed_at)
        self._settle()

    def place_camera(self, blend: float) -> bool:
        """Whether it has taken the camera from the player."""
        if self._orbit and self.selected is not None:
            world = self.playback.recorder.world
            self._orbit.place(middles(world)[self.selected], world.tick, blend)
            return True
        return False

    def draw(self, blend: float, dt: float) -> None:
        """It is seen only in frames in which this is called."""
        self._is_due = True
        if self.is_open or self.playback.is_replay:
            self.playback.update()

    def destroy(self) -> None:
        self._panels.hide()
        if self._keys:
            self._keys.destroy()

    def _settle(self) -> None:
        if self.is_open:
            self._panels.show()
            return
        self._panels.hide()
        self._orbit = None
        self.layout.emotions.forget()
        if not self.playback.is_replay:
            self.playback.return_to_present()

    def _press(self, press: Press) -> None:
        playback = self.playback
        if not (self.is_open or playback.is_replay) or self.layout.comparing:
            return
        if press.key == "f6":
            playback.single_tick()
        elif press.key in ("f7", "f8"):
            playback.shift_rate(-1 if press.key == "f7" else 1)
        elif press.key == "f5" and not press.repeat:
            playback.toggle_pause()
        elif press.key == "f2" and not press.repeat and self.is_open:
            self._toggle_orbit()

    def _toggle_orbit(self) -> None:
        self._orbit = None if self._orbit else OrbitCamera(self.playback.recorder.world.player.heading)

    def _area(self) -> Area:
        width, height = size_in_points()
        return self.area or (0, 0, width, height)

    def _pointed_at(self, pixel: tuple[float, float] | None) -> int | None:
        """None stands for the crosshair."""
        left, top, width, height = area = self._area()
        ray = ray_through(area, to_clip(running_app().render), pixel or (left + width / 2, top + height / 2))
        return creature_on_ray(self.playback.recorder.world, *ray)

    def _draw_frame(self) -> None:
        is_due, self._is_due, area = self._is_due, False, self._area()
        if not is_due or min(area[2:]) < 1:
            return
        if self._picks:
            self._read_pointer()
        if not self.layout.comparing:
            with Pen(area, to_clip(running_app().render), edged=True) as pen:
                if self.subject:
                    draw_subject(pen, self.subject, self.layers)
                if self._orbit and self.subject:
                    draw_player(pen, self.playback.recorder.world)
            (self._draw_layers if self.panels_open else self._draw_caption)(area)
        if self.panels_open:
            self.layout.draw(area, self.subject)

    def _read_pointer(self) -> None:
        """The last creature picked stays picked, so that it can be watched as it runs off."""
        io, picked = imgui.get_io(), None
        if not self.panels_open:
            picked = None if self._orbit and self.selected is not None else self._pointed_at(None)
        elif not io.want_capture_mouse:
            if imgui.is_mouse_clicked(0):
                picked = self._pointed_at((io.mouse_pos.x, io.mouse_pos.y))
            if self._orbit:
                right, down = io.mouse_delta if imgui.is_mouse_dragging(1) else (0, 0)
                self._orbit.steer(right, down, io.mouse_wheel)
        if picked is not None:
            self.select(picked)

    def _draw_layers(self, area: Area) -> None:
        left, top, width, _ = area
        imgui.set_next_window_pos((left + width - EDGE, top + EDGE), pivot=(1, 0))
        imgui.set_next_window_bg_alpha(0.85)
        if imgui.begin("Overlay layers", None, FIXED | imgui.WindowFlags_.always_auto_resize)[0]:
            for layer, color in LAYERS.items():
                imgui.push_style_color(imgui.Col_.check_mark, tint(color))
                imgui.push_style_color(imgui.Col_.text, tint(color))
                if imgui.checkbox(layer, layer in self.layers)[0]:
                    self.layers ^= {layer}
                imgui.pop_style_color(2)
            if self._picks:
                imgui.separator()
                if imgui.checkbox("from above", self._orbit is not None)[0]:
                    self._toggle_orbit()
                imgui.set_item_tooltip("F2. Drag with the right button to turn, and scroll to zoom.")
        imgui.end()

    def _draw_caption(self, area: Area) -> None:
        left, top, width, height = area
        imgui.set_next_window_pos((left + width / 2, top + height - CAPTION_LIFT), pivot=(0.5, 1))
        imgui.set_next_window_size((min(CAPTION_WIDTH, width), 0))
        imgui.set_next_window_bg_alpha(0.85)
        if imgui.begin("Overlay caption", None, FIXED | imgui.WindowFlags_.no_inputs)[0]:
            if self.subject:
                say(f"{self.subject.name}  {self.subject.explanation.sentence}")
                swatches({layer: color for layer, color in LAYERS.items() if layer in self.layers})
            else:
                say("Look at a creature." if self._picks else "Click a creature.")
            playback = self.playback
            if self.speed != 1 or not playback.is_live:
                words, color = status_of(playback)
                say(f"{'Paused' if playback.paused else f'{playback.rate:g}×'} at {words}", color)
            if self._picks:
                say(KEY_HELP, FAINT)
        self._caption_height = imgui.get_window_height()
        imgui.end()
