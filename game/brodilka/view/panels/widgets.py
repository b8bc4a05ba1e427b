"""Text, buttons, lists and tables for every panel. Names from users' files never become ImGui labels."""

from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import imgui

from brodilka.view.panels.theme import TEXT, tint

TILE_WIDTH, TILE_GAP, TIP_WIDTH = 108, 3, 440  # pixels
FIXED = imgui.WindowFlags_.no_decoration | imgui.WindowFlags_.no_move | imgui.WindowFlags_.no_docking


def printable(text: object) -> str:
    """ImGui takes only valid Unicode, which a file's name need not be."""
    return str(text).encode(errors="replace").decode()


def say(words: str, color: str = TEXT) -> None:
    """Text that wraps."""
    imgui.push_style_color(imgui.Col_.text, tint(color))
    imgui.text_wrapped(printable(words))
    imgui.pop_style_color()


def long_tooltip(words: str) -> None:
    """For the last item. It wraps."""
    if imgui.begin_item_tooltip():
        imgui.push_text_wrap_pos(TIP_WIDTH)
        imgui.text(printable(words))
        imgui.pop_text_wrap_pos()
        imgui.end_tooltip()


def clipped_text(corner: tuple[float, float], text: str, right: float, color: int | None = None) -> None:
    """Cut off at `right` by trimming its letters, since every pushed clip rectangle costs a draw call."""
    box = imgui.ImVec4(corner[0], corner[1], right, corner[1] + imgui.get_frame_height())
    color = color or imgui.get_color_u32(imgui.Col_.text)
    imgui.get_window_draw_list().add_text(
        imgui.get_font(), imgui.get_font_size(), corner, color, text, cpu_fine_clip_rect=box
    )


def row(key: str, text: str, selected: bool = False, flags: int = 0, text_width: float = 1e6) -> bool:
    """A selectable line that shows users' text as it is; in a label, ImGui would cut it at "##"."""
    x, y = imgui.get_cursor_screen_pos()
    clicked, _ = imgui.selectable(f"##{key}", selected, flags)
    if imgui.is_item_visible():
        clipped_text((x, y), printable(text).replace("\n", " "), x + text_width)
    return clicked


def visible_rows(count: int, include: int | None = None) -> Iterator[int]:
    """Of a long list of equally tall lines, only those on screen are drawn."""
    clipper = imgui.ListClipper()
    clipper.begin(count)
    if include is not None:
        clipper.include_item_by_index(include)
    while clipper.step():
        yield from range(clipper.display_start, clipper.display_end)


def heading(text: str, opened: bool = True) -> bool:
    """A section that folds. It is grey, as the accent colour means that something is selected."""
    imgui.push_style_color(imgui.Col_.header, imgui.get_color_u32(imgui.Col_.popup_bg))
    opened = imgui.collapsing_header(text, imgui.TreeNodeFlags_.default_open if opened else 0)
    imgui.pop_style_color()
    return opened


def same_line_if_room(words: str, extra: float = 0) -> None:
    imgui.same_line()
    if imgui.get_content_region_avail().x < imgui.calc_text_size(words).x + extra:
        imgui.new_line()


@contextmanager
def lit_button(lit: bool) -> Iterator[None]:
    if lit:
        for part in (imgui.Col_.button, imgui.Col_.button_hovered):
            imgui.push_style_color(part, imgui.get_color_u32(imgui.Col_.header))
    yield
    imgui.pop_style_color(2 * lit)


def button(label: str, tip: str, *, lit: bool = False, enabled: bool = True, width: float = 0) -> bool:
    imgui.begin_disabled(not enabled)
    with lit_button(lit):
        clicked = imgui.button(label, (width, 0))
    imgui.end_disabled()
    imgui.set_item_tooltip(tip)
    return clicked


def icon_button(icon: str, tip: str) -> bool:
    imgui.push_style_var(imgui.StyleVar_.frame_padding, (0.0, imgui.get_style().frame_padding.y))
    clicked = imgui.button(f"{icon}###{tip}", (imgui.get_frame_height(), 0))
    imgui.pop_style_var()
    imgui.set_item_tooltip(tip)
    return clicked


def tile_grid(tiles: dict[str, tuple[str, bool]]) -> str | None:
    """Named buttons in columns, each with its icon and whether it is lit. Returns the one just pressed."""
    room, pressed = imgui.get_content_region_avail().x + TILE_GAP, None
    columns = max(int(room / TILE_WIDTH), 1)
    for at, (name, (icon, lit)) in enumerate(tiles.items()):
        if at % columns:
            imgui.same_line(0, TILE_GAP)
        with lit_button(lit):
            imgui.button(f"###{name}", (room / columns - TILE_GAP, 0))
        if imgui.is_item_activated():
            pressed = name
        low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
        clipped_text((low.x + 5, low.y + 3), f"{icon} {printable(name)}".strip(), high.x)
    return pressed


@contextmanager
def grid(key: str, *headings: str) -> Iterator[bool]:
    """A table, which is to be filled only if this yields true."""
    flags = imgui.TableFlags_.row_bg | imgui.TableFlags_.sizing_stretch_prop
    if is_shown := imgui.begin_table(key, len(headings), flags):
        imgui.table_next_row(imgui.TableRowFlags_.headers)
        for heading in headings:
            imgui.table_next_column()
            imgui.text_disabled(printable(heading))
    yield is_shown
    if is_shown:
        imgui.end_table()


def cells(*texts: str) -> None:
    for words in texts:
        imgui.table_next_column()
        imgui.text_colored(tint(TEXT), printable(words))


def light_row() -> None:
    imgui.table_set_bg_color(imgui.TableBgTarget_.row_bg1, imgui.get_color_u32(imgui.Col_.header))
