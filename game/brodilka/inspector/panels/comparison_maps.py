"""The two outcomes of a comparison from above. Both maps pan and zoom together."""

import numpy as np
from imgui_bundle import imgui
from panda3d.core import SamplerState, Texture

from brodilka.core.arrays import Floats
from brodilka.core.compass import facing
from brodilka.inspector import colors
from brodilka.inspector.panels.map_picture import PIXELS, MapPicture
from brodilka.inspector.what_if import Comparison, Sample, track
from brodilka.view.panels.charts import Strip, polyline
from brodilka.view.panels.host import Panels
from brodilka.view.panels.theme import ACCENT, TEXT, ink

NARROWEST, WIDEST = 6.0, 2000.0  # metres across the shorter side
FIRST_SPAN, MARGIN = 16.0, 1.25  # metres at the least, and the room left round what is framed
FRAMED = 10  # percentile of the differing creatures that may lie outside each side
ZOOM = 0.77  # for each notch that the wheel turns
MOST_DOTS, MOST_TRAILS = 4000, 80
TRAIL = 15  # samples
PICK_WITHIN = 12  # pixels
SCALE_BARS = (1, 2, 5, 10, 20, 50, 100, 200, 500)  # metres


class ComparisonMaps:
    def __init__(self, panels: Panels, map_picture: MapPicture) -> None:
        self._map_picture, self._texture = map_picture, Texture("relief")
        self._texture.setup_2d_texture(PIXELS, PIXELS, Texture.T_unsigned_byte, Texture.F_rgb8)
        self._texture.wrap_u = self._texture.wrap_v = SamplerState.WM_clamp
        self._picture = panels.picture(self._texture)
        self.centre, self.span = np.zeros(2), FIRST_SPAN
        self._painted: tuple[float, float, float] | None = None  # its centre and side

    def frame(self, comparison: Comparison) -> None:
        """Take in the subject's two tracks, the player, and most of the creatures that differ."""
        runs, subject = (comparison.recorded, comparison.changed), comparison.subject
        moment = comparison.telling_moment
        points = [np.array([comparison.recorded[moment].player[:2]])]
        if subject is not None:
            points += [track(run, subject, moment) for run in runs]
        if (differs := comparison.differences(moment)).any():
            points += [
                np.percentile(places, (FRAMED, 100 - FRAMED), axis=0)
                for run in runs
                if len(places := run[moment].places[differs & (run[moment].ids >= 0)])
            ]
        low, high = np.concatenate(points).min(axis=0), np.concatenate(points).max(axis=0)
        self.centre, self.span = (low + high) / 2, max(MARGIN * float((high - low).max()), FIRST_SPAN)

    def draw(
        self, comparison: Comparison, run: list[Sample], at: int, size: tuple[float, float]
    ) -> int | None:
        """Returns the creature that was clicked."""
        strip = Strip("map", size[1], size[0])
        self._steer(strip)
        strip.pen.push_clip_rect(strip.at(0, 1), strip.at(1, 0), True)
        self._draw_ground(strip)
        differs, pixels = comparison.differences(at), self._pixels(strip, run[at].places)
        from_middle = np.abs(pixels - strip.at(0.5, 0.5))
        rows = np.flatnonzero((from_middle <= np.divide(size, 2)).all(axis=1))
        rows = rows[np.lexsort((from_middle[rows].max(axis=1), ~differs[rows]))][:MOST_DOTS]
        paints = [colors.activity_color(name) for name in comparison.activity_names]
        lately = run[max(at - TRAIL, 0) : at + 1]
        for row in rows[:MOST_TRAILS][differs[rows[:MOST_TRAILS]]]:
            polyline(self._pixels(strip, track(lately, row, -1)), paints[run[at].activities[row]], 1.2, 0.45)
        self._draw_player(strip, run, at)
        for row in rows[::-1].tolist():
            pixel, color = pixels[row].tolist(), paints[run[at].activities[row]]
            if differs[row]:
                strip.pen.add_circle_filled(pixel, 4.8, ink(TEXT), 12)
            strip.pen.add_circle_filled(
                pixel, 3.7 if differs[row] else 2.4, ink(color, 1 if differs[row] else 0.7), 10
            )
        if comparison.subject is not None:
            self._draw_subject(strip, run, at, comparison.subject)
        self._draw_scale(strip)
        if len(rows) == MOST_DOTS:
            strip.write(0, f"Only {MOST_DOTS:,} are drawn; zoom in for the rest", TEXT)
        strip.pen.pop_clip_rect()
        is_click = imgui.is_item_deactivated() and not any(imgui.get_mouse_drag_delta())
        gaps = np.linalg.norm(pixels[rows] - tuple(imgui.get_mouse_pos()), axis=1)
        return int(rows[gaps.argmin()]) if is_click and gaps.min(initial=np.inf) < PICK_WITHIN else None

    def _scale(self, strip: Strip) -> float:
        return min(strip.width, strip.height) / self.span

    def _pixels(self, strip: Strip, places: np.ndarray) -> Floats:
        return strip.at(0.5, 0.5) + (places - self.centre) * self._scale(strip) * (1, -1)

    def _steer(self, strip: Strip) -> None:
        io = imgui.get_io()
        if strip.is_held and imgui.is_mouse_dragging(0):
            self.centre = self.centre - np.multiply(tuple(io.mouse_delta), (1, -1)) / self._scale(strip)
        if strip.is_hovered:
            self.span = min(max(self.span * ZOOM**io.mouse_wheel, NARROWEST), WIDEST)

    def _draw_ground(self, strip: Strip) -> None:
        wanted = (self.centre[0], self.centre[1], max(strip.width, strip.height) / self._scale(strip))
        if self._painted is None or (wanted != self._painted and not imgui.is_mouse_down(0)):
            self._painted = wanted
            self._texture.set_ram_image_as(self._map_picture.picture(self.centre, wanted[2]).tobytes(), "RGB")
        x, z, side = self._painted
        corners = self._pixels(strip, np.array([[x - side / 2, z + side / 2], [x + side / 2, z - side / 2]]))
        strip.pen.add_image(self._picture, *corners.tolist())

    def _draw_player(self, strip: Strip, run: list[Sample], at: int) -> None:
        walked = self._pixels(strip, np.array([sample.player[:2] for sample in run[: at + 1]]))
        polyline(walked, colors.PLAYER, 1.5, 0.6)
        east, north = facing(run[at].player[2])
        ahead, aside = np.array([east, -north]), np.array([north, east])
        tip, left, right = (
            walked[-1] + np.array([10 * ahead, -5 * ahead + 6 * aside, -5 * ahead - 6 * aside])
        ).tolist()
        strip.pen.add_triangle_filled(tip, left, right, ink(colors.PLAYER))

    def _draw_subject(self, strip: Strip, run: list[Sample], at: int, row: int) -> None:
        if run[at].ids[row] < 0:
            return
        pixels = self._pixels(strip, track(run, row, at))
        polyline(pixels[at:], ACCENT, 1.2, 0.4)
        polyline(pixels[: at + 1], ACCENT, 2.5)
        x, y = pixels[at].tolist()
        strip.pen.add_circle((x, y), 9, ink(ACCENT), 0, 2)
        strip.pen.add_text((round(x + 12), round(y - 18)), ink(ACCENT), f"#{run[at].ids[row]}")

    def _draw_scale(self, strip: Strip) -> None:
        metres = next((step for step in SCALE_BARS if step >= self.span / 8), SCALE_BARS[-1])
        x, y = strip.left + 10, strip.top + strip.height - 10
        strip.pen.add_line((x, y), (x + metres * self._scale(strip), y), ink(TEXT), 2)
        strip.pen.add_text((x, y - 19), ink(TEXT), f"{metres} m")
