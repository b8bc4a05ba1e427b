"""What every tool is given each frame, and what it must answer."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from brodilka.core.arrays import Floats
from brodilka.editor.picking import Hit
from brodilka.editor.transforms import snapped
from brodilka.editor.viewpoint import UP, Viewpoint
from brodilka.editor.workbench import Workbench
from brodilka.view.panels.pen import Pen

DRAG_THRESHOLD = 5  # pixels; a shorter drag is a click
READOUT_OFFSET = (8, 22)  # pixels from the pointer


@dataclass(frozen=True)
class PointerState:
    pixel: Floats
    over_view: bool  # and not over a panel, nor steering the camera
    pressed: bool  # the left button went down in the view on this frame
    down: bool
    shift: bool
    ctrl: bool
    seconds: float  # since the last frame


class Tool:
    name = ""
    help = ""
    _press: Any = None  # what the tool noted when the button went down, until it comes up

    def __init__(self, bench: Workbench, view: Viewpoint) -> None:
        self.bench, self.view = bench, view

    @property
    def busy(self) -> bool:
        """In the middle of a drag."""
        return self._press is not None

    def update(self, pointer: PointerState, pen: Pen) -> None:
        raise NotImplementedError

    def cancel(self) -> None:
        """Abandon a drag, and what it did."""
        self.bench.document.history.cancel_gesture()
        self._press = None


class PaletteTool(Tool):
    """It makes one of the palette's things, and is then put down."""

    def __init__(self, bench: Workbench, view: Viewpoint, template: object) -> None:
        super().__init__(bench, view)
        self.template = template
        self.finished = False


def ground_at(bench: Workbench, view: Viewpoint, pixel: Floats) -> Hit | None:
    """The surface under a pixel or, over the void, the grid."""
    if hit := bench.shapes.surface(*view.ray(pixel)):
        return hit
    point = view.on_plane(pixel, np.zeros(3))
    return None if point is None else Hit(len(bench.level.objects), point, UP)


def spot_at(bench: Workbench, view: Viewpoint, pixel: Floats, grid: float) -> Hit | None:
    """Snapped along the surface, and still on it."""
    hit = ground_at(bench, view, pixel)
    if hit is None or not grid:
        return hit
    axis = int(np.abs(hit.normal).argmax())
    point, outward = snapped(hit.point, grid), np.eye(3)[axis] * np.sign(hit.normal[axis])
    point[axis] = hit.point[axis]
    again = bench.shapes.surface(point + outward * grid, -outward)
    return hit._replace(point=again.point if again and np.linalg.norm(again.point - point) < grid else point)
