"""Every command, with its menu, its shortcut and when it applies. The menus and the keys both read this."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from brodilka.content.level.objects import Level
from brodilka.core.arrays import Floats
from brodilka.editor.edits import START
from brodilka.editor.history import History
from brodilka.editor.panels.dialogs import Action, Dialogs
from brodilka.editor.panels.file_menu import FileMenu
from brodilka.editor.tools.markers import Markers
from brodilka.editor.tools.toolbox import Toolbox
from brodilka.editor.view_commands import frame_all, frame_selection, nudge, toggle_cutaway
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.window.footing_view import FootingView
from brodilka.editor.window.layout import EditorLayout
from brodilka.editor.window.viewport import Viewport
from brodilka.editor.workbench import Snap, Workbench
from brodilka.editor.workshop.bench import own_species
from brodilka.editor.workshop.panels.species_menu import SpeciesMenu
from brodilka.play.settings import INTERFACE_SCALES, SettingsStore, scale_label

KEY_NAMES = {"escape": "Esc", "page_up": "PgUp", "page_down": "PgDn"}
LINE = None  # between groups of a menu
VIEW_HELP = """\
Look round: drag with the right button.
Fly: W, A, S and D; E rises and Q sinks; Shift is faster.
Orbit: drag with the middle button, or with Alt and the left.
Pan: the same, with Shift.
Zoom: the wheel, toward the pointer.

"""
LEVEL_HELP = """\
Select: click, Shift+click, or drag a box.
Place: pick from the palette, then click, or drag out its size.
Rules: press 6, click a zone, a lever or a plate, and then a door.
Ctrl during a drag flips snapping, and Esc abandons the drag.

While creatures live, click one to see why it does what it does.
"""
WORKSHOP_HELP = """\
A faint field has its default, or its base's value; its cross takes it back there.
Ctrl+click a slider to type a number.
Drag a graph by either end, or by its slope.
In the diagram, drag one box onto another to link them.

"""


class MenuCommand(NamedTuple):
    label: str
    keys: str  # shortcuts with spaces between; the menu shows the first
    run: Action
    enabled: bool = True
    checked: bool = False
    repeats: bool = False  # while its key is held
    focuses_field: bool = False  # the keys after it are for that field

    @property
    def shortcut(self) -> str:
        parts = self.keys.split(" ")[0].split("+")
        return "+".join(KEY_NAMES.get(part, part.removeprefix("arrow_").capitalize()) for part in parts)


Menu = list[MenuCommand | None]
Menus = dict[str, Menu]


def file_commands(file_menu: FileMenu, quit: Action) -> Menu:
    return [
        MenuCommand("New", "ctrl+n", file_menu.new),
        MenuCommand("Open…", "ctrl+o", file_menu.browse),
        MenuCommand("Import as a new level…", "ctrl+i", file_menu.import_level),
        LINE,
        MenuCommand("Save", "ctrl+s", file_menu.save),
        MenuCommand("Save as…", "ctrl+shift+s", file_menu.save_as),
        MenuCommand("Pack to share…", "ctrl+shift+e", file_menu.pack),
        MenuCommand("Export a game…", "", file_menu.export),
        LINE,
        MenuCommand("Quit", "ctrl+q", quit),
    ]


def history_commands(history: History[Any], undo: Action, redo: Action) -> Menu:
    done, undone = history.done, history.undone
    last_done, last_undone = (steps[-1].name if steps else "" for steps in (done, undone))
    return [
        MenuCommand(f"Undo {last_done}", "ctrl+z", undo, bool(done), repeats=True),
        MenuCommand(f"Redo {last_undone}", "ctrl+shift+z ctrl+y", redo, bool(undone), repeats=True),
    ]


def species_commands(menu: SpeciesMenu, level: Level) -> Menu:
    own: Menu = [MenuCommand(f"Edit {name}", "", partial(menu.edit, name)) for name in own_species(level)]
    return [
        MenuCommand("New species…", "ctrl+shift+n", menu.new),
        MenuCommand("Open a species file…", "ctrl+shift+o", menu.browse),
        *[LINE] * bool(own),
        *own,
    ]


def workshop_file_commands(menu: SpeciesMenu, quit: Action) -> Menu:
    return [
        MenuCommand("Save", "ctrl+s", menu.save),
        MenuCommand("Back to the level", "ctrl+w", menu.close),
        LINE,
        MenuCommand("Quit", "ctrl+q", quit),
    ]


def edit_commands(
    bench: Workbench, layout: EditorLayout, pointed_at: Callable[[], Floats | None], back_out: Action
) -> Menu:
    document, some = bench.document, bool(bench.selection)
    return [
        *history_commands(document.history, document.undo, document.redo),
        LINE,
        MenuCommand("Cut", "ctrl+x", bench.cut, some),
        MenuCommand("Copy", "ctrl+c", bench.copy, some),
        MenuCommand("Paste at the pointer", "ctrl+v", lambda: bench.paste(pointed_at()), bench.can_paste),
        MenuCommand("Paste in place", "ctrl+shift+v", bench.paste, bench.can_paste),
        MenuCommand("Duplicate", "ctrl+d", bench.duplicate, some),
        MenuCommand("Delete", "delete backspace", bench.delete, some),
        MenuCommand("Rename", "f2", layout.rename, focuses_field=True),
        LINE,
        MenuCommand("Select all", "ctrl+a", bench.select_all),
        MenuCommand("Select none", "escape", back_out),
        MenuCommand("Search", "ctrl+f", layout.search, focuses_field=True),
    ]


def arrange_commands(bench: Workbench, view: Viewpoint, save_prefab: Action) -> Menu:
    some = bool(bench.selection)
    everything = range(len(bench.level.objects))
    nudges = {
        "left": ("arrow_left", 0, -1), "right": ("arrow_right", 0, 1), "away": ("arrow_up", 2, 1),
        "nearer": ("arrow_down", 2, -1), "up": ("page_up", 1, 1), "down": ("page_down", 1, -1),
    }  # fmt: skip
    return [
        MenuCommand("Drop to the ground", "end", bench.drop, some),
        MenuCommand("Turn a quarter right", "r", partial(bench.turn, 90), some),
        MenuCommand("Turn a quarter left", "shift+r", partial(bench.turn, -90), some),
        LINE,
        *(
            MenuCommand(f"Nudge {name}", key, partial(nudge, bench, view, axis, sign), some, repeats=True)
            for name, (key, axis, sign) in nudges.items()
        ),
        LINE,
        MenuCommand("Group", "ctrl+g", bench.group, some),
        MenuCommand("Ungroup", "ctrl+shift+g", bench.ungroup, some),
        MenuCommand("Save as a prefab…", "ctrl+p", save_prefab, bool(set(bench.selection) - {START})),
        LINE,
        MenuCommand("Hide", "h", partial(bench.set_flag, "hidden", True, bench.selection), some),
        MenuCommand("Show all", "shift+h", partial(bench.set_flag, "hidden", False, everything)),
        MenuCommand("Lock", "ctrl+l", partial(bench.set_flag, "locked", True, bench.selection), some),
        MenuCommand("Unlock all", "ctrl+shift+l", partial(bench.set_flag, "locked", False, everything)),
    ]


def tool_commands(toolbox: Toolbox, snap: Snap) -> Menu:
    return [
        *(
            MenuCommand(tool.name, str(number), partial(toolbox.take, tool), checked=tool is toolbox.current)
            for number, tool in enumerate(toolbox.tools, 1)
        ),
        LINE,
        MenuCommand("Snap", "x", _toggler(snap, "on"), checked=snap.on),
        MenuCommand("Finer grid or smaller brush", "[", partial(toolbox.resize, -1), repeats=True),
        MenuCommand("Coarser grid or larger brush", "]", partial(toolbox.resize, 1), repeats=True),
    ]


def view_commands(
    bench: Workbench, view: Viewpoint, viewport: Viewport, markers: Markers, footing: FootingView
) -> Menu:
    def toggle_see_inside() -> None:
        bench.shapes.see_inside = viewport.see_inside = not viewport.see_inside

    return [
        MenuCommand("Frame the selection", "f", partial(frame_selection, bench, view)),
        MenuCommand("Frame everything", "home", partial(frame_all, bench, view)),
        MenuCommand("Top view", "t", view.toggle_top, checked=view.top),
        MenuCommand("Front view", "y", partial(view.toggle_side_on, 0), checked=view.is_side_on(0)),
        MenuCommand("Side view", "u", partial(view.toggle_side_on, 270), checked=view.is_side_on(270)),
        MenuCommand("Cutaway", "c", partial(toggle_cutaway, bench), checked=bench.shapes.cutaway is not None),
        LINE,
        MenuCommand("Grid", "g", _toggler(viewport, "grid_shown"), checked=viewport.grid_shown),
        MenuCommand("Badges", "b", _toggler(markers, "shown"), checked=markers.shown),
        MenuCommand("See inside meshes", "i", toggle_see_inside, checked=bench.shapes.see_inside),
        MenuCommand("Footing of a species", "v", _toggler(footing, "shown"), checked=footing.shown),
    ]


def run_commands(is_live: bool, toggle_preview: Action, play: Callable[..., object]) -> Menu:
    return [
        MenuCommand("Live", "l", toggle_preview, checked=is_live),
        MenuCommand("Play from the pointer", "p", partial(play, from_pointer=True)),
        MenuCommand("Play from the start", "f5", partial(play, from_pointer=False)),
    ]


def scale_commands(store: SettingsStore) -> Menu:
    return [
        MenuCommand(
            f"Interface scale: {scale_label(scale)}",
            "",
            partial(store.change, interface_scale=scale),
            checked=scale == store.current.interface_scale,
        )
        for scale in INTERFACE_SCALES
    ]


def help_commands(dialogs: Dialogs, *, in_workshop: bool = False) -> Menu:
    text = f"{VIEW_HELP}{WORKSHOP_HELP if in_workshop else LEVEL_HELP}Every other key is listed in the menus."
    return [MenuCommand("Mouse and keys…", "f1", partial(dialogs.tell, "Mouse and keys", text))]


def _toggler(owner: object, name: str) -> Callable[[], None]:
    return lambda: setattr(owner, name, not getattr(owner, name))
