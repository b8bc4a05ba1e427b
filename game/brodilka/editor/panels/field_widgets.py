"""One ImGui widget for each kind of value in a form."""

import math
from collections.abc import Callable
from typing import Any

from imgui_bundle import imgui

from brodilka.content.meshes.mesh import rgb
from brodilka.editor.form_fields import FormField
from brodilka.view.panels.theme import TEXT, ink
from brodilka.view.panels.widgets import printable, row

LABEL_WIDTH = 104  # pixels
LARGEST_WHOLE = 2**31 - 1


def label(field: FormField, faint: bool = False) -> None:
    imgui.align_text_to_frame_padding()
    unit = f" ({field.unit})" if field.unit and field.kind == "row" else ""
    (imgui.text_disabled if faint else imgui.text)(field.label + unit)
    explain(field)
    imgui.same_line(LABEL_WIDTH)


def explain(field: FormField) -> None:
    lines = [field.help] if field.help else []
    if field.kind in ("whole", "number") and math.isfinite(field.high - field.low):
        lines.append(f"From {field.low:,.10g} to {field.high:,.10g} {field.unit}".rstrip())
        lines.append("Drag it, or Ctrl+click to type" if _has_slider(field) else "Drag it, or click to type")
    if lines:
        imgui.set_item_tooltip("\n".join(lines))


def _has_slider(field: FormField) -> bool:
    return (
        field.kind == "number"
        and field.low >= 0
        and (field.high <= 1 or (field.optional and field.high < 10_000))
    )


def _flag(field: FormField, value: bool, instead: str | None) -> tuple[bool, bool]:
    changed, value = imgui.checkbox("##flag", value)
    if instead:
        imgui.same_line()
        imgui.text_disabled(instead)
    return changed, value


def _number(field: FormField, value: float, instead: str | None) -> tuple[bool, float]:
    unit = ("" if field.unit in ("", "°", "×") else " ") + field.unit.replace("%", "%%")
    unit = unit if field.name else ""  # a row's label names the unit of its numbers
    flags = imgui.SliderFlags_.no_round_to_format
    if field.kind == "whole":
        high = int(min(field.high, LARGEST_WHOLE))
        low, shown = int(max(field.low, -high)), instead or f"%d{unit}"
        changed, value = imgui.drag_int("##number", min(int(value), high), 0.2, low, high, shown)
    elif _has_slider(field):
        is_wide = (field.high > 10 and field.unit != "°") or field.unit == "/s"
        flags |= imgui.SliderFlags_.logarithmic if is_wide else 0
        # A logarithmic slider that starts at 0 spends its length down to the last decimal that is shown.
        shown = instead or (f"%.{field.decimals}f{unit}" if is_wide else f"%.6g{unit}")
        changed, value = imgui.slider_float("##number", value, field.low, field.high, shown, flags)
    else:
        speed = 0.5 if field.unit == "°" else 5 / 10**field.decimals
        changed, value = imgui.drag_float(
            "##number", value, speed, field.low, field.high, instead or f"%.7g{unit}", flags
        )
    if field.kind == "number":  # ImGui's numbers have seven digits, and a drag means only a few
        value = round(value, field.decimals) if imgui.is_mouse_down(0) else float(f"{value:.7g}")
    return changed and math.isfinite(value), min(max(value, field.low), field.high)


def _text(field: FormField, value: str, instead: str | None) -> tuple[bool, str]:
    shown = "" if instead else printable(value)
    if field.name in ("text", "ending"):
        wrap = imgui.InputTextFlags_.word_wrap
        changed, value = imgui.input_text_multiline("##text", shown, (imgui.calc_item_width(), 90), wrap)
    else:
        changed, value = imgui.input_text_with_hint(
            "##text", instead or "", shown, imgui.InputTextFlags_.auto_select_all
        )
    return changed, value[: int(min(field.high, len(value)))]


def _color(field: FormField, value: str, instead: str | None) -> tuple[bool, str]:
    flags = imgui.ColorEditFlags_
    narrow = instead or imgui.calc_item_width() < 90
    changed, parts = imgui.color_edit3(
        "##color", rgb(value).tolist(), flags.no_inputs if narrow else flags.display_hex
    )
    if instead:
        imgui.same_line()
        imgui.text(instead)
    return changed, "#" + bytes(min(max(round(part * 255), 0), 255) for part in parts).hex()


def _choice(field: FormField, value: str, instead: str | None) -> tuple[bool, str]:
    chosen = None
    shown = printable(instead or value).replace("_", " ").replace("##", "#\u200b#")
    if imgui.begin_combo("##choice", shown, imgui.ComboFlags_.height_large):
        imgui.push_style_color(imgui.Col_.text, ink(TEXT))  # even under a faint field
        for at, option in enumerate(field.choices):
            if row(str(at), option.replace("_", " "), option == value and not instead):
                chosen = option
        imgui.pop_style_color()
        imgui.end_combo()
    return chosen is not None, chosen or value


WIDGETS: dict[str, Callable[[FormField, Any, str | None], tuple[bool, Any]]] = {
    "flag": _flag, "whole": _number, "number": _number, "text": _text, "color": _color, "choice": _choice,
}  # fmt: skip
