"""The workshop's turntable in the 3D view: one creature on a stand, in any pose."""

from typing import get_args

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui
from ursina import scene

from brodilka.content.kit import Kit
from brodilka.content.level.objects import Cylinder, Level, Start
from brodilka.content.models.format import POSES
from brodilka.content.species.format import Species
from brodilka.core.arrays import Floats
from brodilka.editor.form_fields import FormField
from brodilka.editor.gizmo import Mode
from brodilka.editor.panels.field_widgets import WIDGETS
from brodilka.editor.tools.tool import PointerState
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.window.viewport import Viewport
from brodilka.editor.workshop.outfit import Outfit
from brodilka.editor.workshop.shape_tool import ShapeTool
from brodilka.view.creatures import Showcase
from brodilka.view.panels.pen import Pen
from brodilka.view.panels.theme import FAINT
from brodilka.view.panels.widgets import button, say

ROUTINE = "a routine"
POSE = FormField("", "choice", choices=(ROUTINE, *POSES))
POSE_BUTTONS = (icons.ICON_FA_CHEVRON_LEFT, -1, "last"), (icons.ICON_FA_CHEVRON_RIGHT, 1, "next")
TURN_SPEED = 25  # degrees a second
STAND = Cylinder(position=(0, -0.5, 0), size=(60, 1, 60), sides=48, color="#b9c0c4")
MODE_ICONS = (
    icons.ICON_FA_UP_DOWN_LEFT_RIGHT,
    icons.ICON_FA_ROTATE,
    icons.ICON_FA_UP_RIGHT_AND_DOWN_LEFT_FROM_CENTER,
)


class TurntableView:
    """It stands still while a shape is chosen, so that the shape is where its handles are."""

    def __init__(self, outfit: Outfit, viewport: Viewport) -> None:
        self.view = Viewpoint(heading=215, pitch=18)
        self.tool = ShapeTool(outfit, self.view)
        self.pose, self.turns = ROUTINE, True
        self._outfit, self._viewport = outfit, viewport
        self._kit = Kit(Level(player=Start(position=(0, 0, 0)), objects=(STAND,)), {}, {})
        self._showcase = Showcase(scene)
        self._shown: tuple[Species | None, str] | None = None
        self._framed = 0.0  # the size, in metres, that the view was last fitted to
        self._seconds = 0.0

    @property
    def help(self) -> str:
        return self.tool.help

    def draw(self, dt: float) -> None:
        is_posing = not self._outfit.chosen
        self._seconds += dt
        self.view.heading += TURN_SPEED * dt * (self.turns and is_posing)
        species, pose = wanted = self._outfit.on_show(), self.pose if is_posing else "stand"
        if self._shown is None:
            self._viewport.scenery.show(self._kit)
            self._viewport.scenery_was_borrowed()
        if wanted != self._shown:
            self._shown = wanted
            self._showcase.destroy()
            if species:
                self._showcase.show(species, pose=None if pose == ROUTINE else POSES[POSES.index(pose)])
        if is_posing and not 0.67 < self._size() / max(self._framed, 1e-9) < 1.5:
            self.frame()
        self._viewport.aim(self.view)
        self._viewport.scenery.update(self._seconds, None)
        self._showcase.draw(self._seconds * is_posing)

    def frame(self) -> None:
        self._framed = self._size()
        self.view.focus, self.view.distance = np.array([0, self._showcase.height / 2, 0]), 2.4 * self._framed

    def hide(self) -> None:
        self._showcase.destroy()
        self._shown = None

    def ground_on_ray(self, start: Floats, direction: Floats) -> None:
        """Zooming heads for the creature, not for the ground behind it."""

    def use_pointer(self, pointer: PointerState, pen: Pen) -> None:
        self.tool.update(pointer, pen)

    def draw_controls(self) -> None:
        for number, (mode, icon) in enumerate(zip(get_args(Mode), MODE_ICONS, strict=True), 1):
            name = mode.capitalize()
            if button(f"{icon} {name}###{name} shape", f"{name} ({number})", lit=mode == self.tool.mode):
                self.tool.mode, self._outfit.point = mode, None
            imgui.same_line(0, 2)
        imgui.new_line()
        imgui.align_text_to_frame_padding()
        imgui.text("Pose")
        imgui.same_line()
        imgui.set_next_item_width(120)
        changed, self.pose = WIDGETS["choice"](POSE, self.pose, None)
        for icon, way, tip in POSE_BUTTONS:
            imgui.same_line(0, 2)
            if button(f"{icon}###{tip} pose", f"The {tip} pose"):
                changed, at = True, POSE.choices.index(self.pose) + way
                self.pose = POSE.choices[at % len(POSE.choices)]
        if changed:
            self._outfit.choose(())
        imgui.same_line()
        self.turns = imgui.checkbox("Turn", self.turns)[1]

    def draw_caption(self) -> None:
        say("It keeps still while a shape is chosen. Esc lets it go." * bool(self._outfit.chosen), FAINT)

    def _size(self) -> float:
        return max(self._showcase.height, 2.4 * self._showcase.radius, 0.3)
