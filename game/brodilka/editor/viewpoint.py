"""The editor's camera as numbers: where it is, how it moves, and what lies under each pixel."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.core.arrays import Floats, Mask

FIELD_OF_VIEW = 50.0  # degrees, from top to bottom
SPREAD = 2 * np.tan(np.radians(FIELD_OF_VIEW / 2))  # the view's height at one metre
NEAREST, FARTHEST = 0.5, 5000.0  # metres from the eye to the focus
TOP_VIEW_HEIGHT = 400.0  # metres; the eye stays above everything, however close the zoom
UP = np.array([0.0, 1.0, 0.0])
TURN_SPEED = 0.25  # degrees a pixel

_rotation = lru_cache(maxsize=1)(rotation_matrix)  # a frame asks hundreds of times


@dataclass
class Viewpoint:
    focus: Floats = field(default_factory=lambda: np.zeros(3))
    distance: float = 30.0
    heading: float = 0.0
    pitch: float = 35.0  # degrees below the horizon
    top: bool = False  # straight down, without perspective
    side_on: bool = False  # along the heading, without perspective
    area: tuple[float, float, float, float] = (0, 0, 1280, 720)  # x, y, width and height in the window

    @property
    def angles(self) -> tuple[float, float, float]:
        return (90, 0, 0) if self.top else (0 if self.side_on else self.pitch, self.heading, 0)

    @property
    def flat(self) -> bool:
        return self.top or self.side_on

    def toggle_top(self) -> None:
        self.top, self.side_on = not self.top, False

    def is_side_on(self, heading: float) -> bool:
        return self.side_on and self.heading == heading

    def toggle_side_on(self, heading: float) -> None:
        self.top, self.side_on, self.heading = False, not self.is_side_on(heading), heading

    @property
    def axes(self) -> Floats:
        """Right, up and forward, as rows."""
        return _rotation(self.angles).T

    @property
    def eye(self) -> Floats:
        return self.focus - self.axes[2] * (TOP_VIEW_HEIGHT if self.flat else self.distance)

    @property
    def near(self) -> float:
        return 1.0 if self.flat else min(max(self.distance / 100, 0.05), 1)

    @property
    def middle(self) -> Floats:
        return np.add(self.area[:2], np.divide(self.area[2:], 2))

    def contains(self, pixels: Floats) -> Mask:
        return np.asarray((np.abs(pixels - self.middle) < np.divide(self.area[2:], 2)).all(axis=-1))

    def depth(self, points: ArrayLike) -> Floats:
        return (np.asarray(points) - self.eye) @ self.axes[2]

    def metres_per_pixel(self, points: ArrayLike) -> Floats:
        depth = np.full(np.shape(points)[:-1], self.distance) if self.flat else self.depth(points)
        return np.maximum(depth, 1e-6) * SPREAD / self.area[3]

    def project(self, points: ArrayLike) -> Floats:
        """The pixels of points that lie ahead."""
        across = (np.asarray(points) - self.focus) @ self.axes[:2].T * (1, -1)
        return self.middle + across / self.metres_per_pixel(points)[..., None]

    def to_clip(self) -> Floats:
        """The same projection as one matrix, for a pen."""
        right, up, depth = np.column_stack([self.axes, -self.axes @ self.eye])
        one, aspect = np.array([0, 0, 0, 1.0]), self.area[2] / self.area[3]
        divisor = one * self.distance if self.flat else depth
        return np.column_stack(
            [right * 2 / SPREAD / aspect, up * 2 / SPREAD, depth - one * self.near - divisor, divisor]
        )

    def ray(self, pixel: Floats) -> tuple[Floats, Floats]:
        """Its start and its unit direction."""
        across = (pixel - self.middle) * (1, -1) * self.metres_per_pixel(self.focus) @ self.axes[:2]
        if self.flat:
            return self.eye + across, self.axes[2]
        direction = self.focus + across - self.eye
        return self.eye, direction / np.linalg.norm(direction)

    def on_plane(self, pixel: Floats, point: Floats, normal: Floats = UP) -> Floats | None:
        start, direction = self.ray(pixel)
        approach = float(direction @ normal)
        distance = float((point - start) @ normal) / approach if abs(approach) > 1e-6 else -1
        return start + direction * distance if 0 < distance < FARTHEST else None

    def orbit(self, pixels: Floats) -> None:
        if self.flat and pixels.any():
            self.pitch, self.heading, _ = self.angles
            self.top = self.side_on = False
        self.heading = (self.heading + pixels[0] * TURN_SPEED) % 360
        self.pitch = float(np.clip(self.pitch + pixels[1] * TURN_SPEED, -89, 89))

    def look(self, pixels: Floats) -> None:
        """Turn on the spot."""
        eye = self.eye
        self.orbit(pixels)
        self.focus = eye + self.axes[2] * self.distance

    def pan(self, pixels: Floats) -> None:
        self.focus = self.focus + pixels * (-1, 1) * self.metres_per_pixel(self.focus) @ self.axes[:2]

    def fly(self, right: float, up: float, forward: float) -> None:
        """In metres. Without perspective, forward is up the screen."""
        ahead = self.axes[1 if self.flat else 2]
        self.focus = self.focus + self.axes[0] * right + ahead * forward + UP * up

    def zoom(self, factor: float, toward: Floats) -> None:
        """The point stays under its pixel. The focus moves to its depth, so that orbits go round it."""
        if not self.flat:
            depth = max(float(self.depth(toward)), NEAREST)
            self.focus, self.distance = self.eye + self.axes[2] * depth, depth
        factor = float(np.clip(self.distance * factor, NEAREST, FARTHEST)) / self.distance
        self.focus, self.distance = toward + (self.focus - toward) * factor, self.distance * factor

    def frame(self, low: Floats, high: Floats) -> None:
        self.focus = (low + high) / 2
        across = max(float(np.linalg.norm(high - low)), 4)
        self.distance = min(across / SPREAD / min(self.area[2] / self.area[3], 1) * 1.1, FARTHEST)
