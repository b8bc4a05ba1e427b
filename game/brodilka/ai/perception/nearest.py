"""Keeping the nearest few of those who are found."""

from brodilka.core.kernels import inlined


@inlined
def keep_nearest(rows: list[int], distances: list[float], count: int, row: int, distance: float) -> int:
    """Puts one in its place among `count` others, nearest first, if there is room. Returns the new count."""
    place = count
    while place > 0 and distances[place - 1] > distance:
        if place < len(rows):
            rows[place], distances[place] = rows[place - 1], distances[place - 1]
        place -= 1
    if place < len(rows):
        rows[place], distances[place] = row, distance
    return min(count + 1, len(rows))
