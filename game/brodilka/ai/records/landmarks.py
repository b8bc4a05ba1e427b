"""A level's routes and named objects, as creatures find their way by them."""

from itertools import zip_longest

from brodilka.content.level.objects import Level, Route
from brodilka.core.arrays import Vector
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.errors import BadInput, suggest
from brodilka.core.tables import table_of


class Waypoint:
    x: float
    y: float
    z: float
    pause: int  # ticks


class RouteRow:
    first: int  # among the waypoints
    count: int


class Landmarks:
    def __init__(self, level: Level) -> None:
        self._sites = {it.name.strip().casefold(): it.position for it in reversed(level.objects) if it.name}
        self._sites |= {site: self._sites[name] for site, name in level.places if name in self._sites}
        routes = [thing for thing in level.objects if isinstance(thing, Route)]
        self._route_names = [route.name.strip().casefold() for route in routes]
        waypoints, rows = list[dict[str, float]](), []
        for route in routes:
            rows.append({"first": len(waypoints), "count": len(route.points)})
            waypoints += [
                dict(zip("xyz", point, strict=True), pause=round((pause or 0) * TICKS_PER_SECOND))
                for point, pause in zip_longest(route.points, route.pauses)
            ]
        self.waypoints, self.routes = table_of(Waypoint, waypoints), table_of(RouteRow, rows)

    def route_number(self, name: str) -> int:
        if name.casefold() not in self._route_names:
            raise BadInput(f'route: the level has no route "{name}"; {suggest(name, self._route_names)}')
        return self._route_names.index(name.casefold())

    def site(self, name: str, asker: str) -> Vector:
        if name not in self._sites:
            raise BadInput(
                f'{asker} needs an object named "{name}" in the level; {suggest(name, self._sites)}'
            )
        return self._sites[name]
