"""A level's time of day and its air, and how bright each hour is."""

import math
from typing import Annotated, NamedTuple

from brodilka.content.schema import Color, Schema, about

HOURS = 24
SUNRISE = 6  # o'clock; it sets twelve hours later
NIGHT_BELOW, DAY_ABOVE = -0.25, 0.15  # the sun's height at the two ends of twilight
FULL_MOON = 0.3  # of daylight


class Weather(NamedTuple):
    """The light at one moment."""

    hour: float
    fog: float
    moon: float

    @property
    def sun_angle(self) -> float:
        """Radians since sunrise."""
        return math.tau * (self.hour - SUNRISE) / HOURS

    @property
    def daylight(self) -> float:
        share = min(max((math.sin(self.sun_angle) - NIGHT_BELOW) / (DAY_ABOVE - NIGHT_BELOW), 0.0), 1.0)
        return share * share * (3 - 2 * share)

    @property
    def brightness(self) -> float:
        """Under the open sky, 0..1."""
        return 1 - (1 - self.daylight) * (1 - FULL_MOON * self.moon)


class Light(Schema, frozen=True, kw_only=True):
    hour: Annotated[float, about("At the start; the sun rises at 6 and sets at 18", 0, HOURS, "h")] = 12
    day_length: Annotated[float, about("Of a whole day and night; 0 holds the hour", 0, 1_000_000, "s")] = 0
    moon: Annotated[float, about("0 is a moonless night, and 1 a full moon", 0, 1)] = 0.5
    fog: Annotated[float, about("It shortens everyone's sight", 0, 1)] = 0
    sky: Annotated[Color, about("Overhead, by day")] | None = None
    dark_indoors: Annotated[bool, about("Roofs keep the sky's light out")] = True

    def __post_init__(self) -> None:
        if 0 < self.day_length < 1:
            raise ValueError("day_length is in seconds, and must be 0 or at least 1")

    @property
    def at_the_start(self) -> Weather:
        return Weather(self.hour % HOURS, self.fog, self.moon)
