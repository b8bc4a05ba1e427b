"""The workshop's arena in the 3D view: its controls, its pointer, and the creature whose mind is shown."""

from typing import Any, get_args

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.ai.explain import Explanation
from brodilka.content.species.format import Species
from brodilka.core.arrays import Floats
from brodilka.core.compiler import compile_in_background
from brodilka.core.errors import BadInput
from brodilka.editor.form_fields import FormField
from brodilka.editor.panels.field_widgets import WIDGETS
from brodilka.editor.tools.tool import PointerState
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.window.viewport import Viewport
from brodilka.editor.workshop.arena import DEEDS, HOURS, SIDE, Arena
from brodilka.editor.workshop.bench import SpeciesBench
from brodilka.inspector.overlay import draw_player, draw_subject
from brodilka.inspector.picking import creature_on_ray
from brodilka.inspector.subject import Subject
from brodilka.play.settings import Settings, chosen_quality
from brodilka.sim.command import Weapon
from brodilka.sim.ticker import Ticker
from brodilka.view.panels.pen import Pen
from brodilka.view.panels.theme import ACCENT, FAINT
from brodilka.view.panels.widgets import button, same_line_if_room, say
from brodilka.view.stage import Stage

TOOLS = {
    "Watch": (icons.ICON_FA_EYE, "Click a creature to see its mind."),
    "Player": (icons.ICON_FA_PERSON, "Click to drop the player in, and then where they are to act."),
    "Drop": (icons.ICON_FA_PAW, "Click the ground to drop creatures there."),
}
COUNT = FormField("count", "whole", low=1, high=200)
LAYERS = {"path", "percepts"}
SPEEDS = (1, 4)
FOLLOWING = 1.5  # of the way to the watched creature, in a second
DISTANCE = 10  # metres


class ArenaView:
    def __init__(self, bench: SpeciesBench, viewport: Viewport, settings: Settings) -> None:
        compile_in_background()
        self.view = Viewpoint(distance=DISTANCE, heading=20, pitch=33)
        self.tool, self.paused, self.follows = "Watch", False, True
        self.arena: Arena | None = None  # while another species of the level is at fault
        self._bench, self._viewport, self._settings = bench, viewport, settings
        self._dropped, self._count, self._speed = bench.draft.name, 1, SPEEDS[0]
        self._shows_cone, self._deed = False, "walk"
        self._taken: Species | None = None
        self._watched_id = self._own_id = -1  # the second is the last one watched of the draft's species
        self._subjects: dict[int, Subject] = {}
        self._stage: Stage | None = None
        self._ticker = Ticker()

    @property
    def help(self) -> str:
        return TOOLS[self.tool][1]

    @property
    def mind(self) -> Explanation | None:
        """Of a living creature of the draft's species."""
        subject = self._subject(self._own_id)
        is_own = subject and subject.is_alive and subject.explanation.species == self._bench.draft.name
        return subject.explanation if subject and is_own else None

    def keep_up(self) -> None:
        bench = self._bench
        if bench.last_loaded is self._taken or bench.last_loaded is None:
            return
        self._taken, species = bench.last_loaded, bench.others | {bench.draft.name: bench.last_loaded}
        try:
            if self.arena:
                self.arena.take(species)
            else:
                self.arena = Arena(species, bench.draft.name)
        except BadInput as error:
            bench.tell(f"The arena cannot take it: {error}", is_error=True)

    def advance(self, dt: float) -> None:
        """It lives on while the turntable is shown."""
        if not (arena := self.arena):
            return
        if self._stage and self._stage.world is not arena.world:
            self.hide()
        for _ in self._ticker.ticks(dt, 0 if self.paused else self._speed):
            events = arena.step()
            if self._stage:
                self._stage.tick(events)
        creatures = arena.world.creatures
        if self.mind is None:
            own = creatures.species_index == creatures.species_names.index(self._bench.draft.name)
            self._own_id = int(next(iter(creatures.id[own & creatures.alive]), -1))
        if self._subject(self._watched_id) is None:
            self._watched_id = self._own_id

    def draw(self, dt: float) -> None:
        if not (arena := self.arena):
            return
        if self.follows and (subject := self._subject(self._watched_id)):
            way = arena.world.creatures.position[subject.row] - self.view.focus
            self.view.focus = self.view.focus + way * min(FOLLOWING * dt, 1)
        self._viewport.aim(self.view)
        if not self._stage:
            self._stage = Stage(arena.world, chosen_quality(self._settings), self._viewport.scenery)
            self._stage.sounds.volume = self._settings.volume
            self._viewport.scenery_was_borrowed()
        if self.paused:  # a drop or a new colour still shows
            self._stage.crowd.tick()
        self._stage.draw(self._ticker.blend, self._ticker.elapsed, dt)

    def hide(self) -> None:
        if self._stage:
            self._stage.destroy()
            self._stage = None

    def ground_on_ray(self, start: Floats, direction: Floats) -> Floats | None:
        if not self.arena:
            return None
        reach = float(np.linalg.norm(start)) + SIDE
        share = float(self.arena.world.ground.rays.cast(start[None], (start + direction * reach)[None])[0])
        return start + direction * reach * share if share < 1 else None

    def use_pointer(self, pointer: PointerState, pen: Pen) -> None:
        if not (arena := self.arena):
            return
        if pointer.pressed:
            self._click(arena, pointer)
        for name, point in arena.sites.items():
            pen.dots(point, ACCENT, 4)
            pen.label(point, name, ACCENT, above=True)
        if arena.player_at:
            draw_player(pen, arena.world)
        if subject := self._subject(self._watched_id):
            draw_subject(pen, subject, LAYERS | {"cone"} if self._shows_cone else LAYERS)

    def draw_controls(self) -> None:
        if not (arena := self.arena):
            return
        for name, (icon, tip) in TOOLS.items():
            if button(f"{icon} {name}###{name} tool", tip, lit=name == self.tool):
                self.tool = name
            imgui.same_line(0, 2)
        imgui.same_line(0, 8)
        if self.tool == "Player":
            self._draw_player_controls(arena)
        elif self.tool == "Drop":
            names = (self._bench.draft.name, *self._bench.others)
            self._dropped = _field("dropped", FormField("", "choice", choices=names), self._dropped, 110)
            self._count = _field("count", COUNT, self._count, 44)
        else:
            self.follows = imgui.checkbox("Follow it", self.follows)[1]
            imgui.same_line()
            self._shows_cone = imgui.checkbox("Sight", self._shows_cone)[1]
            imgui.same_line()
        imgui.new_line()
        for name, hour in HOURS.items():
            if button(name, "Start again at this time of day", lit=hour == arena.hour):
                arena.hour = hour
                self.restart()
            imgui.same_line(0, 2)
        imgui.same_line(0, 12)
        self.paused ^= button(f"{icons.ICON_FA_PAUSE}###pause", "Pause (Space)", lit=self.paused)
        imgui.same_line(0, 2)
        if button(f"{icons.ICON_FA_FORWARD}###fast", "Four times as fast", lit=self._speed != SPEEDS[0]):
            self._speed = SPEEDS[self._speed == SPEEDS[0]]
        same_line_if_room("Restart", 30)
        if button(f"{icons.ICON_FA_ROTATE_LEFT} Restart###restart", "Put everyone back as dropped (R)"):
            self.restart()
        same_line_if_room("Clear", 30)
        if button(f"{icons.ICON_FA_BROOM} Clear###clear", "Take everyone out"):
            arena.clear()

    def draw_caption(self) -> None:
        if subject := self._subject(self._watched_id):
            say(f"{subject.name}  {subject.explanation.sentence}")
        else:
            say("Nobody is here. Choose Drop, and click the ground." if self.arena else "", FAINT)

    def restart(self) -> None:
        try:
            if self.arena:
                self.arena.restart()
        except BadInput as error:
            self._bench.tell(f"The arena cannot start again: {error}", is_error=True)

    def _draw_player_controls(self, arena: Arena) -> None:
        self._deed = _field("deed", FormField("", "choice", choices=tuple(DEEDS)), self._deed, 108)
        imgui.set_item_tooltip("What a click has the player do")
        arena.weapon = _field("weapon", FormField("", "choice", choices=get_args(Weapon)), arena.weapon, 76)
        imgui.set_item_tooltip("What the player holds")
        if button(f"{icons.ICON_FA_XMARK}###leave", "Take the player out", enabled=bool(arena.player_at)):
            arena.player_at = None
        imgui.same_line()

    def _click(self, arena: Arena, pointer: PointerState) -> None:
        ray = self.view.ray(pointer.pixel)
        if self.tool == "Watch":
            if (row := creature_on_ray(arena.world, *ray)) is not None:
                self._watched_id = int(arena.world.creatures.id[row])
                if arena.world.explain(row).species == self._bench.draft.name:
                    self._own_id = self._watched_id
        elif (point := self.ground_on_ray(*ray)) is None:
            self._bench.tell("Point at the ground", is_error=True)
        elif self.tool == "Player":
            arena.send_player(point, self._deed)
        else:
            try:
                arena.drop(self._dropped, point, self._count)
            except BadInput as error:
                self._bench.tell(str(error), is_error=True)

    def _subject(self, id: int) -> Subject | None:
        if not self.arena or id < 0:
            return None
        world = self.arena.world
        if not len(rows := world.creatures.rows_of([id])) or world.creatures.gone[row := rows[0]]:
            return None
        if id not in self._subjects or not self._subjects[id].is_current(world, row):
            kept = {it: self._subjects[it] for it in (self._own_id, self._watched_id) if it in self._subjects}
            self._subjects = kept | {id: Subject(world, row, self.arena.paths)}
        return self._subjects[id]


def _field(key: str, field: FormField, value: Any, width: float) -> Any:
    imgui.push_id(key)
    imgui.set_next_item_width(width)
    value = WIDGETS[field.kind](field, value, None)[1]
    imgui.pop_id()
    imgui.same_line(0, 2)
    return value
