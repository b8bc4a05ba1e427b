"""The palette: shelves of things to build with, for rules, to live, to look at, and the user's prefabs."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path

from imgui_bundle import imgui

from brodilka.content.level.files import load_level
from brodilka.content.level.objects import Level, LevelObject, Opening, Spawn, Wall
from brodilka.core.errors import BadInput
from brodilka.editor import catalogue, prefabs
from brodilka.editor.openings import DOORWAY, WINDOW
from brodilka.editor.panels.file_menu import FileMenu
from brodilka.editor.panels.import_asset import choose_mesh
from brodilka.editor.panels.thumbnails import BACKGROUND, SIZE, Thumbnails
from brodilka.editor.tools.markers import LOOKS, look
from brodilka.editor.workbench import Notice, Workbench
from brodilka.view.panels.host import Panels
from brodilka.view.panels.theme import ERROR, FAINT, ink
from brodilka.view.panels.widgets import clipped_text, lit_button, printable, say

Template = LevelObject | Opening | Level  # a level is a prefab
TILE_WIDTH, GAP, ICON_SIZE, NAME_SIZE = 70, 3, 28, 13  # pixels
NO_PREFABS = "Select some objects, and choose Arrange, Save as a prefab. It can then be placed in any level."


class Palette:
    """A press arms a thing, so it can be clicked into the view or dragged there."""

    def __init__(
        self, bench: Workbench, file_menu: FileMenu, panels: Panels, arm: Callable[[Template], object]
    ) -> None:
        self.thumbnails = Thumbnails(panels)
        self._bench, self._file_menu, self._arm = bench, file_menu, arm
        self._shelves: dict[str, dict[str, Template]] = {
            name: dict(things) for name, things in catalogue.shelves().items()
        }
        build = [*self._shelves["Build"].items()]
        self._shelves["Build"] = dict([*build[:3], ("doorway", DOORWAY), ("window", WINDOW), *build[3:]])
        self._shelf = "Build"
        self._faults: list[str] = []

    def save_prefab(self) -> None:
        bench = self._bench

        def save(path: Path) -> None:
            with self._file_menu.reporting("The prefab was not saved"):
                prefabs.save_prefab(bench.words, bench.shapes, bench.selection, bench.snap.steps()[0], path)
                bench.notice = Notice(f"Saved {path}")
                self._turn_to("Prefabs")

        with suppress(OSError):  # saving then says why
            prefabs.prefabs_folder().mkdir(parents=True, exist_ok=True)
        self._file_menu.choose_target("Save as a prefab", "prefab", save, folder=prefabs.prefabs_folder())

    def draw(self, armed: object) -> None:
        self._draw_tabs()
        imgui.begin_child(self._shelf)
        templates = self._shelves.get(self._shelf, {})
        if self._shelf == "Life":
            templates = {**catalogue.spawns(self._bench.kit.species), **templates}
        room = imgui.get_content_region_avail().x + GAP
        columns = max(int(room / (TILE_WIDTH + GAP)), 1)
        tiles: list[tuple[str, Template | None]] = [*templates.items()]
        for at, (name, template) in enumerate(tiles + [("mesh…", None)] * (self._shelf == "Build")):
            if at % columns:
                imgui.same_line(0, GAP)
            if not self._draw_tile(name, template, room / columns - GAP, bool(armed) and template == armed):
                continue
            if template is None:
                choose_mesh(self._bench, self._file_menu, self._arm)
            else:
                self._arm(template)
        if self._shelf == "Prefabs":
            say(NO_PREFABS * (not templates), FAINT)
            for fault in self._faults:
                say(fault, ERROR)
        imgui.end_child()

    def _draw_tabs(self) -> None:
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (4.0, 3.0))
        for at, name in enumerate(dict.fromkeys([*self._shelves, "Prefabs"])):
            if at:
                imgui.same_line(0, 2)
            with lit_button(name == self._shelf):
                if imgui.button(f"{name}###{name} shelf"):
                    self._turn_to(name)
        imgui.pop_style_var()

    def _turn_to(self, shelf: str) -> None:
        self._shelf = shelf
        if shelf == "Prefabs":
            self._shelves[shelf], self._faults = {}, []
            for path in prefabs.list_prefabs():
                try:
                    if (prefab := load_level(path)).objects:
                        self._shelves[shelf][path.stem] = prefab
                except BadInput as error:
                    self._faults.append(str(error))

    def _draw_tile(self, name: str, template: Template | None, width: float, lit: bool) -> bool:
        picture_height, name = (width - 4) * SIZE[1] / SIZE[0], printable(name)
        with lit_button(lit):
            imgui.button(f"###{name} tile", (width, picture_height + NAME_SIZE + 7))
        pressed = imgui.is_item_activated()
        if not imgui.is_item_visible():
            return pressed
        about = "" if template is None or isinstance(template, Level) else template.__doc__
        imgui.set_item_tooltip(f"{name}\n{about or ''}".strip())
        canvas, (left, top) = imgui.get_window_draw_list(), imgui.get_item_rect_min()
        low, high = (left + 2, top + 2), (left + width - 2, top + 2 + picture_height)
        if picture := template and self._picture(template):
            canvas.add_image(picture, low, high)
        else:
            icon, color = (
                LOOKS["mesh"] if template is None or isinstance(template, Opening | Level) else look(template)
            )
            canvas.add_rect_filled(low, high, ink(BACKGROUND))
            imgui.push_font(None, ICON_SIZE)
            size = imgui.calc_text_size(icon)
            canvas.add_text(
                (left + (width - size.x) / 2, top + (picture_height - size.y) / 2), ink(color), icon
            )
            imgui.pop_font()
        imgui.push_font(None, NAME_SIZE)
        inset = max((width - imgui.calc_text_size(name).x) / 2, 2)
        clipped_text((round(left + inset), round(high[1] + 2)), name, high[0])
        imgui.pop_font()
        return pressed

    def _picture(self, template: Template) -> imgui.ImTextureRef | None:
        kit = self._bench.kit
        if isinstance(template, Opening):
            wall = Wall(position=catalogue.ORIGIN, size=(3.5, 2.8, 0.3), openings=(template,))
            return self.thumbnails.picture(template, [wall], kit)
        if isinstance(template, Level):
            return self.thumbnails.picture(template.objects, template.objects, kit)
        key: Hashable = (
            (template, id(kit.species[template.species])) if isinstance(template, Spawn) else template
        )
        return self.thumbnails.picture(key, [template], kit)
