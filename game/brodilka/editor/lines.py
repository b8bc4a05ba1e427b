"""Edits to the points of a route or a fence."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from brodilka.content.level.objects import Fence, Point, Route
from brodilka.content.meshes.mesh import rounded
from brodilka.core.errors import BadInput
from brodilka.editor.picking import Shapes

Line = Route | Fence
SAG, SHORTEST_SPAN = 0.15, 3.0  # metres; a fence bends where the ground leaves it by more


def pauses_of(route: Route) -> tuple[float, ...]:
    """One for every point."""
    return (*route.pauses, *[0.0] * (len(route.points) - len(route.pauses)))


def with_pause(route: Route, at: int, seconds: float) -> Route:
    pauses = pauses_of(route)
    return replace(route, pauses=_trimmed((*pauses[:at], seconds, *pauses[at + 1 :])))


def spliced(line: Line, start: int, stop: int, points: list[Point]) -> Line:
    """With these in place of the points from start up to stop. The others keep their pauses."""
    changed = (*line.points[:start], *points, *line.points[stop:])
    if len(changed) < 1 + isinstance(line, Fence):
        raise BadInput("It needs the points that it has left")
    more = {}
    if isinstance(line, Route) and len(changed) != len(line.points):
        pauses = pauses_of(line)
        more["pauses"] = _trimmed((*pauses[:start], *[0.0] * len(points), *pauses[stop:]))
    return replace(line, position=changed[0], points=changed, **more)


def with_point(line: Line, at: int, point: ArrayLike) -> Line:
    """The two ends of a closed fence move together."""
    last = len(line.points) - 1
    twins = {0, last} if at in (0, last) and last > 1 and line.points[0] == line.points[last] else {at}
    for twin in twins:
        line = spliced(line, twin, twin + 1, [rounded(point)])
    return line


def over_ground(shapes: Shapes, start: Point, end: Point) -> Iterator[Point]:
    """The points after `start` that keep a fence on the ground."""
    middle = rounded(np.mean([start, end], axis=0))
    is_long = np.linalg.norm(np.subtract(end, start)[::2]) > SHORTEST_SPAN
    ground = shapes.ground_near(middle) if is_long else None
    if ground is None:
        yield end
        return
    bend = rounded((middle[0], ground, middle[2]))
    points = [*over_ground(shapes, start, bend), *over_ground(shapes, bend, end)]
    yield from [end] if len(points) == 2 and abs(ground - middle[1]) < SAG else points


def _trimmed(pauses: tuple[float, ...]) -> tuple[float, ...]:
    return tuple(np.trim_zeros(list(pauses), "b"))
