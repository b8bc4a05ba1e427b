"""Buttons that ask for a name, or for one of a list."""

from collections.abc import Mapping

from imgui_bundle import imgui

from brodilka.view.panels.theme import FAINT, ink
from brodilka.view.panels.widgets import clipped_text, printable, row

LIST_SIZE, NAME_WIDTH = (470, 260), 128  # pixels


def picked(key: str, opens: bool, options: Mapping[str, str], *, or_new: str = "") -> str | None:
    """A list that opens under the pointer, of names and what they mean. Typing narrows it; Enter picks.

    With `or_new`, the field's hint, what was typed may be a name that is not listed.
    """
    if opens:
        imgui.open_popup(key)
    if not imgui.begin_popup(key):
        return None
    if imgui.is_window_appearing():
        imgui.set_keyboard_focus_here()
    imgui.set_next_item_width(LIST_SIZE[0] if options else 2 * NAME_WIDTH)
    # ImGui keeps the text while the field is active, which is all that it is needed for.
    typed = imgui.input_text_with_hint("##typed", or_new or "Type to search", "")[1]
    wanted = typed.strip().casefold().replace(" ", "_")
    names = sorted((name for name in options if wanted in name), key=lambda name: not name.startswith(wanted))
    chosen = None
    if imgui.is_key_pressed(imgui.Key.enter, False) and wanted:
        chosen = wanted if or_new or wanted in options else next(iter(names), None)
    if options:
        height = min(LIST_SIZE[1], len(options) * imgui.get_text_line_height_with_spacing())
        imgui.begin_child("options", (LIST_SIZE[0], height))
        for name in names:
            x, y = imgui.get_cursor_screen_pos()
            row(name, name.replace("_", " "), text_width=NAME_WIDTH)
            if imgui.is_item_activated():  # on the press, since that takes the text away
                chosen = name
            if imgui.is_item_visible():
                clipped_text((x + NAME_WIDTH, y), printable(options[name]), x + LIST_SIZE[0] - 14, ink(FAINT))
        imgui.end_child()
    if chosen:
        imgui.close_current_popup()
    imgui.end_popup()
    return chosen


def name_field(name: str, width: float, *, fixed: bool = False) -> str | None:
    """What was typed, once the field is left."""
    imgui.set_next_item_width(width)
    flags = imgui.InputTextFlags_.read_only if fixed else imgui.InputTextFlags_.auto_select_all
    typed = imgui.input_text("##name", printable(name).replace("_", " "), flags)[1]
    is_done = imgui.is_item_deactivated_after_edit()
    imgui.set_item_tooltip("Its base gives it this name" if fixed else "Its name, which explanations use")
    return typed if is_done else None
