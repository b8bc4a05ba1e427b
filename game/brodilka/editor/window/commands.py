"""Every command, with its menu, its shortcut and when it applies. The menus and the keys both read this."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from brodilka.editor.window.editor import Editor

KEY_NAMES = {"escape": "Esc", "page_up": "PgUp", "page_down": "PgDn"}
LINE = None  # between groups of a menu


class MenuCommand(NamedTuple):
    label: str
    keys: str  # shortcuts with spaces between; the menu shows the first
    run: Callable[[], object]
    enabled: bool = True
    checked: bool = False
    repeats: bool = False  # while its key is held

    @property
    def shortcut(self) -> str:
        parts = self.keys.split(" ")[0].split("+")
        return "+".join(KEY_NAMES.get(part, part.removeprefix("arrow_").capitalize()) for part in parts)


def menus(editor: "Editor") -> dict[str, list[MenuCommand | None]]:
    return {
        "File": _file(editor),
        "Edit": _edit(editor),
        "Arrange": _arrange(editor),
        "Tools": _tools(editor),
        "View": _view(editor),
        "Run": _run(editor),
    }


def _file(editor: "Editor") -> list[MenuCommand | None]:
    file_menu = editor.file_menu
    return [
        MenuCommand("New", "ctrl+n", file_menu.new),
        MenuCommand("Open…", "ctrl+o", file_menu.browse),
        MenuCommand("Import as a new level…", "ctrl+i", file_menu.import_level),
        LINE,
        MenuCommand("Save", "ctrl+s", file_menu.save),
        MenuCommand("Save as…", "ctrl+shift+s", file_menu.save_as),
        LINE,
        MenuCommand("Quit", "ctrl+q", editor.quit),
    ]


def _edit(editor: "Editor") -> list[MenuCommand | None]:
    bench = editor.bench
    document, some = bench.document, bool(bench.selection)
    done, undone = document.history.done, document.history.undone
    return [
        MenuCommand(
            f"Undo {done[-1].name if done else ''}", "ctrl+z", document.undo, bool(done), repeats=True
        ),
        MenuCommand(
            f"Redo {undone[-1].name if undone else ''}",
            "ctrl+shift+z ctrl+y",
            document.redo,
            bool(undone),
            repeats=True,
        ),
        LINE,
        MenuCommand("Cut", "ctrl+x", bench.cut, some),
        MenuCommand("Copy", "ctrl+c", bench.copy, some),
        MenuCommand("Paste at the pointer", "ctrl+v", lambda: bench.paste(editor.cursor()), bench.can_paste),
        MenuCommand("Paste in place", "ctrl+shift+v", bench.paste, bench.can_paste),
        MenuCommand("Duplicate", "ctrl+d", bench.duplicate, some),
        MenuCommand("Delete", "delete backspace", bench.delete, some),
        MenuCommand("Rename", "f2", editor.layout.rename),
        LINE,
        MenuCommand("Select all", "ctrl+a", bench.select_all),
        MenuCommand("Select none", "escape", editor.back_out),
        MenuCommand("Search", "ctrl+f", editor.layout.search),
    ]


def _arrange(editor: "Editor") -> list[MenuCommand | None]:
    bench, some = editor.bench, bool(editor.bench.selection)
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
            MenuCommand(f"Nudge {name}", key, partial(editor.nudge, axis, sign), some, repeats=True)
            for name, (key, axis, sign) in nudges.items()
        ),
        LINE,
        MenuCommand("Hide", "h", partial(bench.set_flag, "hidden", True, bench.selection), some),
        MenuCommand("Show all", "shift+h", partial(bench.set_flag, "hidden", False, everything)),
        MenuCommand("Lock", "ctrl+l", partial(bench.set_flag, "locked", True, bench.selection), some),
        MenuCommand("Unlock all", "ctrl+shift+l", partial(bench.set_flag, "locked", False, everything)),
    ]


def _tools(editor: "Editor") -> list[MenuCommand | None]:
    snap = editor.bench.snap
    return [
        *(
            MenuCommand(tool.name, str(number), partial(editor.take, tool), checked=tool is editor.tool)
            for number, tool in enumerate(editor.tools, 1)
        ),
        LINE,
        MenuCommand("Snap", "x", _toggler(snap, "on"), checked=snap.on),
        MenuCommand("Finer grid or smaller brush", "[", partial(editor.resize, -1), repeats=True),
        MenuCommand("Coarser grid or larger brush", "]", partial(editor.resize, 1), repeats=True),
    ]


def _view(editor: "Editor") -> list[MenuCommand | None]:
    viewport, markers = editor.viewport, editor.markers
    return [
        MenuCommand("Frame the selection", "f", editor.frame_selection),
        MenuCommand("Frame everything", "home", editor.frame_all),
        MenuCommand("Top view", "t", _toggler(editor.view, "top"), checked=editor.view.top),
        LINE,
        MenuCommand("Grid", "g", _toggler(viewport, "grid_shown"), checked=viewport.grid_shown),
        MenuCommand("Badges", "b", _toggler(markers, "shown"), checked=markers.shown),
        MenuCommand(
            "See inside meshes", "i", editor.toggle_see_inside, checked=editor.bench.shapes.see_inside
        ),
        MenuCommand(
            "Footing of a species", "v", _toggler(editor.footing, "shown"), checked=editor.footing.shown
        ),
        LINE,
        MenuCommand("Mouse and keys…", "f1", editor.layout.show_help),
    ]


def _run(editor: "Editor") -> list[MenuCommand | None]:
    return [
        MenuCommand("Live", "l", editor.toggle_preview, checked=editor.preview is not None),
        MenuCommand("Play from the cursor", "p", partial(editor.play, from_cursor=True)),
        MenuCommand("Play from the start", "f5", partial(editor.play, from_cursor=False)),
    ]


def _toggler(owner: object, name: str) -> Callable[[], None]:
    return lambda: setattr(owner, name, not getattr(owner, name))
