"""The colours and spacing of the tool panels."""

from functools import lru_cache

from imgui_bundle import imgui

from brodilka.content.meshes.mesh import rgb

ACCENT = "#f0a848"
GOOD, WARNING, ERROR = "#8fd06a", "#f2cc5a", "#ff7a6b"
TEXT, FAINT = "#e6e9ea", "#98a2a8"
SHADE = "#10151a"  # behind charts, and under what is drawn over the world
AXIS_COLORS = ("#f2545b", "#7ed957", "#4d9dff")
SURFACES = {
    "#1a1f23": "title_bg title_bg_active title_bg_collapsed menu_bar_bg tab tab_dimmed docking_empty_bg",
    "#242b30": "window_bg tab_selected tab_dimmed_selected",
    "#2a3238": "popup_bg table_header_bg",
    "#171c20": "frame_bg",
    "#38434b": "button border separator frame_bg_hovered frame_bg_active tab_hovered table_border_light",
    "#46545e": "button_hovered header_hovered scrollbar_grab resize_grip table_border_strong",
    "#5d6f7b": "scrollbar_grab_hovered scrollbar_grab_active",
    "#7a5a2e": "header header_active button_active text_selected_bg",
    "#a87834": "separator_hovered resize_grip_hovered docking_preview",
    ACCENT: "check_mark slider_grab_active separator_active resize_grip_active plot_histogram plot_lines",
    TEXT: "text",
    FAINT: "text_disabled",
}
# panda3d-imgui would draw a modal's dimming over the modal itself.
UNSEEN = "modal_window_dim_bg scrollbar_bg tab_selected_overline tab_dimmed_selected_overline"


def tint(color: str, alpha: float = 1.0) -> imgui.ImVec4:
    red, green, blue = rgb(color).tolist()
    return imgui.ImVec4(red, green, blue, alpha)


@lru_cache(maxsize=512)
def ink(color: str, alpha: float = 1.0) -> int:
    """A colour as draw lists take it."""
    return imgui.color_convert_float4_to_u32(tint(color, alpha))


def apply_theme(style: imgui.Style) -> None:
    for color, names in SURFACES.items():
        for name in names.split():
            style.set_color_(getattr(imgui.Col_, name), tint(color))
    for name in UNSEEN.split():
        style.set_color_(getattr(imgui.Col_, name), tint(TEXT, 0))
    style.set_color_(imgui.Col_.slider_grab, tint(ACCENT, 0.5))  # the number shows through it
    style.window_rounding = style.popup_rounding = 5
    style.frame_rounding = style.grab_rounding = style.tab_rounding = style.child_rounding = 3
    style.window_padding = imgui.ImVec2(8, 8)
    style.frame_padding = imgui.ImVec2(6, 3)
    style.item_spacing = imgui.ImVec2(6, 4)
    style.scrollbar_size = 11
    style.grab_min_size = 8
    style.indent_spacing = 12
    style.separator_text_border_size = 1
    style.window_menu_button_position = imgui.Dir.none
