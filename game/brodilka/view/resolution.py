"""Draws the 3D view with fewer pixels while frames come too slowly. The interface stays sharp."""

from functools import cache
from statistics import median

from brodilka.view.engine import running_app
from brodilka.view.stand_in import StandIn

SCALES = (1.0, 0.7, 0.6, 0.5)  # enlarging has a cost of its own, so the first step is a long one
SLOW = 0.044  # seconds; a little over 20 frames a second
FRAMES = 7  # that are judged together
BY_PIXELS = 0.7  # the share of a frame's time that grows with them


class Resolution:
    def __init__(self) -> None:
        self._step, self._times = 0, list[float]()

    @property
    def scale(self) -> float:
        return SCALES[self._step]

    def judge(self, dt: float) -> None:
        """Note how long the last frame took."""
        self._times.append(dt)
        if len(self._times) == FRAMES:
            usual, self._times = median(self._times), []
            expected = [usual * (1 + BY_PIXELS * ((scale / self.scale) ** 2 - 1)) for scale in SCALES]
            sharpest = min(sum(time > SLOW for time in expected), len(SCALES) - 1)
            self._step = max(sharpest, self._step - 1)  # it blurs at once, and sharpens by steps


def draw_at(scale: float) -> None:
    """From now on, at this share of the view's width and height."""
    if scale < 1 or _stand_in.cache_info().currsize:
        stand_in = _stand_in()
        size = [max(round(side * scale), 1) for side in stand_in.live.pixel_size]
        if scale < 1 and size != list(stand_in.buffer.size):
            stand_in.buffer.set_size(*size)
        stand_in.buffer.active = scale < 1
        stand_in.show(scale < 1)


@cache
def _stand_in() -> StandIn:
    """One for the window's life."""
    stand_in, app = StandIn(smooth=True), running_app()
    stand_in.patch.camera = app.cam
    stand_in.patch.set_clear_color(app.win.get_clear_color())  # the high sky is nothing else
    return stand_in
