"""Turns a search into the next straight walk, and perhaps a jump, for each body that asks."""

from brodilka.core.compass import length
from brodilka.core.kernels import inlined, inner
from brodilka.core.tables import Table
from brodilka.nav.lines import trace
from brodilka.nav.passability import Build
from brodilka.nav.search import DONE, LOOK_AHEAD, NEEDS_MAP, Search, place_of, search_for, visit_of
from brodilka.nav.spots import GOOD, UNBAKED, Grid, centre_of, height_at

# In metres.
SHORTEST_WALK = 1.5  # toward a corner, before it looks again
PAST_A_CORNER = 0.2
SHORTEST_HOP = 0.45

SWINGS = 2
NO_SQUARE = -1.0

ASKING, UNDECIDED, HAS_WAY, HAS_NO_WAY = range(4)


class Asker:
    spot: int
    x: float
    z: float
    limit: float  # metres; it wants no longer way
    has_set_out: bool  # on a way to this goal, so it cannot be shut in
    origin_x: float  # the square that its search heads for; NO_SQUARE to have one chosen
    origin_z: float
    origin_half: float
    status: int
    searched: int  # how many spots a search must settle to say so
    cost: float  # metres, about
    way_x: float
    way_z: float
    jumps: bool  # from there, to this
    landing_x: float
    landing_y: float
    landing_z: float


@inner
def answer(grid: Grid, search: Search, build: Build, askers: Table[Asker], most_spots: int) -> int:
    """If not DONE, supply what is needed and call again. Those beyond `most_spots` are left UNDECIDED."""
    progress = search.progress[0]
    for index in range(len(askers)):
        asker = askers[index]
        if asker.status == ASKING:
            verdict, spot, x, z = trace(
                grid, asker.spot, asker.x, asker.z, progress.goal_x, progress.goal_z, build
            )
            if verdict == UNBAKED:
                progress.unbaked_x, progress.unbaked_z = x, z
                return NEEDS_MAP
            if verdict == GOOD and spot == progress.goal:
                asker.status, asker.way_x, asker.way_z = HAS_WAY, x, z
                asker.cost = length(x - asker.x, z - asker.z)
        if asker.status >= HAS_WAY:
            continue
        asker.status = UNDECIDED
        need = search_for(grid, search, build, asker.spot, most_spots, asker.limit)
        if need != DONE:
            return need
        visit = visit_of(search, asker.spot)
        rank, cost = search.visits[visit].rank, search.visits[visit].cost
        if 0 < rank <= most_spots and cost <= asker.limit:
            if not progress.is_flood and not _pull_string(grid, search, build, asker, visit):
                return NEEDS_MAP
            asker.status, asker.cost, asker.searched = HAS_WAY, cost, rank
        elif progress.settled < most_spots:  # it ran out of ground, or past the limit
            asker.status, asker.searched = HAS_NO_WAY, progress.settled + 1
        else:
            asker.searched = most_spots
    return DONE


@inner
def _pull_string(grid: Grid, search: Search, build: Build, asker: Asker, visit: int) -> bool:
    """Aim at the farthest spot of the path that is in a straight line. False if that needs more map."""
    progress, visits, chain, last = search.progress[0], search.visits, search.chain, 0
    chain[0] = visit
    while last < LOOK_AHEAD and visits[visit].rank > 1 and not visits[visit].is_jump:
        visit, last = visits[visit].toward, last + 1
        chain[last] = visit
    # Halve the distance until a spot is in line, and then close in on the last that is.
    seen, hidden, corner = min(last, 1), last + 1, 0.0
    tried = last
    while seen + 1 < hidden:
        spot = visits[chain[tried]].spot
        x, z = place_of(grid, progress, spot)
        verdict, reached, x, z = trace(grid, asker.spot, asker.x, asker.z, x, z, build)
        if verdict == UNBAKED:
            progress.unbaked_x, progress.unbaked_z = x, z
            return False
        if verdict == GOOD and reached == spot:
            seen = tried
        else:
            hidden, corner = tried, length(x - asker.x, z - asker.z)
        tried = (seen + hidden) // 2
    x, z = place_of(grid, progress, visits[chain[seen]].spot)
    if seen == last and visits[visit].is_jump:
        _plan_jump(grid, search, asker, visit)
    elif seen < last:
        # Swing the line until it grazes the corner that hides the rest. From there, it will see farther.
        hidden_x, hidden_z = place_of(grid, progress, visits[chain[hidden]].spot)
        for _ in range(SWINGS):
            to_x, to_z = (x + hidden_x) / 2, (z + hidden_z) / 2
            verdict, _, progress.unbaked_x, progress.unbaked_z = trace(
                grid, asker.spot, asker.x, asker.z, to_x, to_z, build
            )
            if verdict == UNBAKED:
                return False
            if verdict == GOOD:
                x, z = to_x, to_z
            else:
                hidden_x, hidden_z = to_x, to_z
        wanted, distance = max(corner + PAST_A_CORNER, SHORTEST_WALK), length(x - asker.x, z - asker.z)
        if wanted < distance:
            x, z = asker.x + (x - asker.x) * wanted / distance, asker.z + (z - asker.z) * wanted / distance
    asker.way_x, asker.way_z = x, z
    return True


@inlined
def _plan_jump(grid: Grid, search: Search, asker: Asker, visit: int) -> None:
    """Over a low ledge, the next spot is only a hand away, so the hop goes on a little."""
    start_x, start_z = centre_of(grid.spots[search.visits[visit].spot])
    onward = search.visits[search.visits[visit].toward]
    landing = grid.spots[onward.spot]
    while onward.rank > 1 and not onward.is_jump:
        onward = search.visits[onward.toward]
        beyond = grid.spots[onward.spot]
        x, z = centre_of(beyond)
        if length(x - start_x, z - start_z) > SHORTEST_HOP or abs(beyond.top - landing.top) > 50:
            break
        landing = beyond
    asker.jumps = True
    asker.landing_x, asker.landing_z = centre_of(landing)
    asker.landing_y = height_at(landing, asker.landing_x, asker.landing_z)
