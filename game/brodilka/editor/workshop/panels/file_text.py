"""The page that shows the files as they will be saved."""

from imgui_bundle import imgui

from brodilka.editor.workshop.draft import Draft
from brodilka.view.panels.theme import ACCENT, FAINT, TEXT, tint
from brodilka.view.panels.widgets import printable, say, visible_rows


def draw_files(draft: Draft) -> None:
    say("A text editor can change these too: what it saves shows here, if nothing here is unsaved.", FAINT)
    lines = [
        (line, color)
        for file, text in draft.state.items()
        for line, color in [(str(file), ACCENT), *((it, _color(it)) for it in text.split("\n"))]
    ]
    imgui.begin_child("files", (0, 0), imgui.ChildFlags_.frame_style, imgui.WindowFlags_.horizontal_scrollbar)
    for at in visible_rows(len(lines)):
        imgui.text_colored(tint(lines[at][1]), printable(lines[at][0]))
    imgui.end_child()


def _color(line: str) -> str:
    return FAINT if line.lstrip().startswith("#") else TEXT
