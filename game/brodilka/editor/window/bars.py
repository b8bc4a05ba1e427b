"""The menu bar, the toolbar and the status bar."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.content.level.objects import MAX_COORDINATE
from brodilka.editor.panels.dialogs import Action
from brodilka.editor.panels.file_menu import FileMenu
from brodilka.editor.picking import Shapes
from brodilka.editor.window.commands import Menus
from brodilka.editor.workbench import ANGLE_STEPS, GRID_STEPS, Notice, Snap
from brodilka.view.panels.theme import ERROR, GOOD, tint
from brodilka.view.panels.widgets import button, printable, row

TOOLBAR = (
    {
        "Move": f"{icons.ICON_FA_UP_DOWN_LEFT_RIGHT} Move",
        "Rotate": f"{icons.ICON_FA_ROTATE} Rotate",
        "Scale": f"{icons.ICON_FA_UP_RIGHT_AND_DOWN_LEFT_FROM_CENTER} Scale",
        "Terrain": f"{icons.ICON_FA_MOUNTAIN} Terrain",
        "Scatter": f"{icons.ICON_FA_SEEDLING} Scatter",
        "Rules": f"{icons.ICON_FA_DIAGRAM_PROJECT} Rules",
    },
    {"Snap": f"{icons.ICON_FA_MAGNET} Snap"},
    {
        "Top view": f"{icons.ICON_FA_MAP} Top",
        "Front view": "Front",
        "Side view": "Side",
        "Footing of a species": f"{icons.ICON_FA_SHOE_PRINTS} Footing",
        "Cutaway": f"{icons.ICON_FA_SCISSORS} Cutaway",
    },
    {"Live": f"{icons.ICON_FA_BUG} Live", "Play from the start": f"{icons.ICON_FA_PLAY} Play"},
    {"New species…": f"{icons.ICON_FA_PAW} Workshop"},
)
GROUP_GAP = 14  # pixels


def draw_menu_bar(menus: Menus, file_menu: FileMenu) -> Action | None:
    """Returns what was chosen, to be run once the panels are drawn."""
    chosen = None
    imgui.begin_main_menu_bar()
    for name, commands in menus.items():
        if imgui.begin_menu(name):
            for command in commands:
                if command is None:
                    imgui.separator()
                    continue
                label = printable(command.label).replace("##", "# #")
                if imgui.menu_item(label, command.shortcut, command.checked, command.enabled)[0]:
                    chosen = command.run
                if command.run == file_menu.browse:
                    chosen = _recent_menu(file_menu) or chosen
            imgui.end_menu()
    imgui.end_main_menu_bar()
    return chosen


def _recent_menu(file_menu: FileMenu) -> Action | None:
    chosen = None
    if imgui.begin_menu("Recent", bool(file_menu.recent)):
        for at, path in enumerate(file_menu.recent):
            text = printable(f"{path.name}   ({path.parent})")
            imgui.dummy((imgui.calc_text_size(text).x, 0))  # a row has no width of its own
            if row(str(at), text):
                chosen = partial(file_menu.open, path)
        imgui.end_menu()
    return chosen


def draw_toolbar(menus: Menus, snap: Snap, shapes: Shapes) -> Action | None:
    commands = {command.label: command for group in menus.values() for command in group if command}
    chosen = None
    with _bar("toolbar", imgui.Dir.up, imgui.get_frame_height()):
        for group in TOOLBAR:
            for label, text in group.items():
                command = commands[label]
                if button(f"{text}###{label}", f"{label} ({command.shortcut})", lit=command.checked):
                    chosen = command.run
                imgui.same_line(0, 3)
            if "Snap" in group:
                snap.grid = _step_choice("grid", snap.grid, GRID_STEPS, " m")
                snap.angle = _step_choice("angle", snap.angle, ANGLE_STEPS, "°")
            if "Cutaway" in group and shapes.cutaway is not None:
                imgui.set_next_item_width(58)
                limits = -MAX_COORDINATE, MAX_COORDINATE, "%.1f m", imgui.SliderFlags_.always_clamp
                shapes.cutaway = round(imgui.drag_float("##cutaway", shapes.cutaway, 0.05, *limits)[1], 1)
                imgui.set_item_tooltip("The height of the cut. Drag it, or click to type")
            imgui.same_line(0, GROUP_GAP)
    return chosen


def _step_choice(name: str, value: float, steps: tuple[float, ...], unit: str) -> float:
    imgui.set_next_item_width(78)
    index = imgui.combo(f"##{name}", steps.index(value), [f"{step:g}{unit}" for step in steps])[1]
    imgui.same_line(0, 3)
    return steps[index]


def draw_status_bar(notice: Notice, tool_help: str) -> None:
    with _bar("status", imgui.Dir.down, imgui.get_text_line_height()):
        if notice.text:
            imgui.text_colored(tint(ERROR if notice.is_error else GOOD), printable(notice.text))
        else:
            imgui.text_disabled(
                f"{tool_help}   Right-drag looks, middle-drag orbits, WASD flies; F1 for more."
            )


@contextmanager
def _bar(name: str, side: imgui.Dir, height: float) -> Iterator[None]:
    imgui.push_style_var(imgui.StyleVar_.window_padding, (8.0, 4.0))
    flags = imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse
    imgui.internal.begin_viewport_side_bar(name, imgui.get_main_viewport(), side, height + 8, flags)
    imgui.pop_style_var()
    yield
    imgui.end()
