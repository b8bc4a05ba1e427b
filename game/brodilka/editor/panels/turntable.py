"""A live picture of one creature, turning slowly."""

from imgui_bundle import imgui
from panda3d.core import NodePath, PerspectiveLens

from brodilka.content.meshes.mesh import rgb
from brodilka.content.species.format import Species
from brodilka.view.creatures import Showcase
from brodilka.view.engine import running_app
from brodilka.view.lighting import light
from brodilka.view.panels.host import Panels

SIZE = (300, 132)  # pixels
BACKGROUND = "#7fa36a"
TURN_SPEED = 25  # degrees a second


class Turntable:
    def __init__(self, panels: Panels) -> None:
        self._root = NodePath("turntable")
        light(self._root)
        self._root.set_shader_input("seconds", 0.0)
        self._buffer = running_app().win.make_texture_buffer("turntable", 2 * SIZE[0], 2 * SIZE[1])
        self._buffer.set_clear_color((*rgb(BACKGROUND), 1))
        lens = PerspectiveLens()
        lens.set_aspect_ratio(SIZE[0] / SIZE[1])
        lens.set_min_fov(25)
        lens.set_near_far(0.05, 200)
        self._arm = self._root.attach_new_node("arm")
        self._eye = running_app().make_camera(self._buffer, lens=lens)
        self._eye.reparent_to(self._arm)
        self._picture = panels.picture(self._buffer)
        self._showcase = Showcase(self._root)
        self._shown: tuple[Species | None, object] = (None, None)

    @property
    def turning(self) -> bool:
        return bool(self._buffer.is_active())

    def rest(self) -> None:
        """Call it at the start of each frame: unless it is then drawn, it costs nothing."""
        self._buffer.set_active(False)

    def draw(self, species: Species, parts: list[int] | None) -> None:
        if species is not self._shown[0] or parts != self._shown[1]:
            self._shown = species, parts
            self._showcase.show(species, parts)
            height = max(self._showcase.height, 0.05)
            reach = max(height, 2.2 * self._showcase.radius)
            self._eye.set_pos(0, height / 2 + reach, -reach * 3.7)
            self._eye.look_at(self._arm, (0, height * 0.55, 0))
        self._arm.set_h(150 + imgui.get_time() * TURN_SPEED)
        self._showcase.draw(imgui.get_time())
        width = imgui.get_content_region_avail().x
        imgui.image(self._picture, (width, width * SIZE[1] / SIZE[0]))
        self._buffer.set_active(imgui.is_item_visible())
