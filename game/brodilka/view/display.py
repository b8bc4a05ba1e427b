"""The interface's scale, and the window's size that follows from it."""

from panda3d.core import WindowProperties

from brodilka.view.engine import WINDOW_SIZE, running_app, scaled_size

CENTRED = (-2, -2)  # Panda3D's word for it


def display_zoom() -> float:
    """2 where the system is set to 200% and leaves the scaling to us."""
    return float(running_app().pipe.get_display_zoom())


def chosen_scale() -> float | None:
    """None while the interface follows the display."""
    return getattr(running_app(), "chosen_scale", None)


def interface_scale() -> float:
    """Pixels in a point."""
    return chosen_scale() or display_zoom()


def size_in_points() -> tuple[float, float]:
    width, height = running_app().win.size
    return width / interface_scale(), height / interface_scale()


def set_interface_scale(scale: float | None) -> None:
    """The window grows and shrinks with it, unless its user has resized it."""
    app = running_app()
    before, app.chosen_scale = _windowed_size(), scale
    app.our_sizes = {*getattr(app, "our_sizes", ()), before}  # the system may not have applied the last yet
    if _windowed_size() != before and tuple(app.win.size) in app.our_sizes and not app.win.is_fullscreen():
        app.win.request_properties(WindowProperties(size=_windowed_size(), origin=CENTRED))


def set_full_screen(full: bool) -> None:
    app = running_app()
    size = (app.pipe.get_display_width(), app.pipe.get_display_height()) if full else _windowed_size()
    app.win.request_properties(WindowProperties(fullscreen=full, size=size))


def _windowed_size() -> tuple[int, int]:
    return scaled_size(WINDOW_SIZE, interface_scale(), running_app().pipe)
