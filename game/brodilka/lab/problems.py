"""What keeps a level from being played: the list behind `brodilka check` and the editor's problems panel."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from msgspec.structs import replace

from brodilka.ai.population.genome import roll_creatures
from brodilka.ai.population.placement import LIFT, scatter
from brodilka.ai.species.compile import CompiledSpecies
from brodilka.content.kit import Kit, gather
from brodilka.content.level.doors import leaf_of
from brodilka.content.level.objects import Beacon, Level, MeshFile, Pickup, Spawn, type_name
from brodilka.content.level.references import rule_mistakes
from brodilka.core.arrays import Vector
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.errors import BadInput
from brodilka.core.files import locate
from brodilka.lab.prospects import Prospects
from brodilka.lab.wayfinding.door_reach import DoorReach
from brodilka.lab.wayfinding.escape import moves_from
from brodilka.lab.wayfinding.goals import Goal, burns, fires_of, goal_of
from brodilka.lab.wayfinding.reachability import Reachability
from brodilka.lab.wayfinding.search import SearchTooLong
from brodilka.lab.wayfinding.traps import TrapFinder
from brodilka.nav.ground import Ground
from brodilka.physics.walker import HEIGHT, RADIUS, STEP, Walker
from brodilka.sim.player import WADING_DEPTH

TRIAL_CREATURES = 16  # of a spawn; if they find room, so will the rest
LONGEST_FALL = 400 * TICKS_PER_SECOND  # ticks; from the top of the world to its bottom


@dataclass(frozen=True)
class Problem:
    index: int | None  # None for the start, or the level as a whole
    message: str
    severity: Literal["error", "warning"] = "error"
    place: Vector | None = None  # where to look, if it is about no object


def find_problems(level: Level) -> list[Problem]:
    """A file that cannot be read is a problem too."""
    try:
        return missing_files(level) or kit_problems(gather(level))
    except BadInput as error:
        return [as_problem(error, level)]


def as_problem(error: BadInput, level: Level) -> Problem:
    message = str(error).removeprefix(f"{level.path}: ")
    index = re.match(r"objects\[(\d+)", message)
    return Problem(int(index[1]) if index else None, message)


def missing_files(level: Level) -> list[Problem]:
    named: list[tuple[int | None, str, str]] = [
        (None, f"species[{at}]", file) for at, file in enumerate(level.species)
    ]
    named += [(None, "next", level.next)] if level.next else []
    named += [
        (at, _label(level, at), it.file) for at, it in enumerate(level.objects) if isinstance(it, MeshFile)
    ]
    return [
        Problem(index, f"{where}: {file} is missing")
        for index, where, file in named
        if not locate(level.path.parent, file).exists()
    ]


def kit_problems(kit: Kit, *, traps: bool = True) -> list[Problem]:
    """Raises BadInput for a broken species, or geometry past the limits.

    Traps are dear to find and are only ever warnings, so they can be left out.
    """
    CompiledSpecies(kit.species, kit.sources)
    level, ground = kit.level, Ground(kit)
    mistakes = [Problem(None, mistake) for mistake in rule_mistakes(level, kit.species)]
    spawns = [(at, it) for at, it in enumerate(level.objects) if isinstance(it, Spawn) and it.count]
    problems = mistakes + [it for index, spawn in spawns for it in _spawn_problems(kit, ground, index, spawn)]
    start = _landing(level, ground)
    if isinstance(start, str):
        return [Problem(None, f"player: the start {start}; move it onto free ground"), *problems]
    if not mistakes:  # or it is not known which doors will open
        reach = DoorReach(level, ground, start)
        prospects = Prospects(kit, reach.can_walk_to, reach.can_reach, reach.could_reach)
        for index, obstacle in prospects.obstacles.items():
            name = f' ("{name}")' if (name := level.rules[index].name) else ""
            problems.append(Problem(None, f"rules[{index}]{name}: it can never fire: {obstacle}"))
        problems += _way_problems(level, reach.through(prospects.open_doors), traps)
    return sorted(problems, key=lambda it: it.index or 0)


def _label(level: Level, index: int) -> str:
    thing = level.objects[index]
    name = f' "{thing.name}"' if thing.name else ""
    return f"objects[{index}] ({type_name(thing)}{name})"


def _landing(level: Level, ground: Ground) -> Walker | str:
    """The player's body once it has come to rest, or what is wrong."""
    body = Walker(*level.player.position)
    if ground.rays.inside([body.x, body.y + STEP + 0.02, body.z])[0]:
        return "is inside a solid"
    middle = np.array([body.x, body.y + HEIGHT / 2, body.z])
    if any(leaf_of(door, float(door.open)).distances(middle) < RADIUS for door in ground.leaves.doors):
        return "is in a door"
    for _ in range(LONGEST_FALL):
        body.move(ground.rays, 0, 0)
        if ground.water_depth(body.x, body.y, body.z) > WADING_DEPTH:
            return "is in deep water"
        if body.grounded or body.y < ground.low[1] - 1:
            break
    if not body.grounded:
        return "has no ground under it"
    if ground.rays.hit((body.x, body.y + STEP, body.z), (body.x, body.y + HEIGHT - 0.05, body.z))[0] < 1:
        return "has no headroom"
    feet = body.x, body.y, body.z
    if burns(fires_of(level), np.array(feet)):
        return "is in a fire"
    if all(end and math.dist(end, feet) < RADIUS for end in moves_from(ground, body)):
        return "has no room to move"
    return body


def _spawn_problems(kit: Kit, ground: Ground, index: int, spawn: Spawn) -> Iterator[Problem]:
    species, dice, label = kit.species[spawn.species], np.random.default_rng(0), _label(kit.level, index)
    size = roll_creatures(species, spawn, dice)[0]["size"].max()
    for count in min(spawn.count, TRIAL_CREATURES), spawn.count:
        try:
            trial = replace(spawn, count=count)
            points = scatter(trial, ground, species.height * size, species.radius * size, dice)
            break
        except BadInput as error:
            refusal = str(error)
    else:
        yield Problem(index, f"{label}: {refusal}")
        return
    if (burning := burns(fires_of(kit.level), points)).all():
        yield Problem(index, f"{label}: it is in a fire; move it onto free ground")
    elif burning.any():
        yield Problem(index, f"{label}: some of its creatures start in a fire", "warning")
    centre = np.add(spawn.position, (0, LIFT, 0))
    is_buried = ground.rays.inside(centre)[0]
    if is_buried or np.isnan(ground.rays.floor(centre, max(centre[1] - ground.low[1], 0) + LIFT)[0]):
        where = "inside a solid" if is_buried else "over the void"
        yield Problem(index, f"{label}: its centre is {where}; creatures stand round it", "warning")


def _way_problems(level: Level, reachability: Reachability, traps: bool) -> Iterator[Problem]:
    rays, fires, beacons = reachability.ground.rays, fires_of(level), {}
    for index, thing in enumerate(level.objects):
        if isinstance(thing, Beacon | Pickup):
            goal = goal_of(level, index, rays)
            if problem := _goal_problem(level, index, goal, reachability):
                yield problem
            elif isinstance(thing, Beacon):
                beacons[index] = goal
    if not traps and len(beacons) < 2:
        return
    finder, indices = TrapFinder(reachability, list(beacons.values()), fires), list(beacons)
    for origin, lost, is_mutual in finder.one_ways():
        here, there = (_label(level, indices[at]) for at in (origin, lost))
        if not is_mutual:
            message = f"the way to it is one-way, and from there the player cannot get back to {there}"
            yield Problem(indices[origin], f"{here}: {message}", "warning")
        elif origin < lost:
            yield Problem(indices[origin], f"{here}: the player can get to it or to {there}, but not to both")
    for point, area in finder.traps() if traps else ():
        place = ", ".join(f"{round(it, 1) + 0:g}" for it in point)
        message = f"the player can get in and not out again, over about {math.ceil(area):,} m²"
        yield Problem(None, f"at ({place}): {message}", "warning", point)


def _goal_problem(level: Level, index: int, goal: Goal, reachability: Reachability) -> Problem | None:
    label = _label(level, index)
    try:
        if reachability.can_reach(goal):
            return None
    except SearchTooLong:
        message = "no way to it was found, but the search was too large to finish"
        return Problem(index, f"{label}: {message}", "warning")
    if isinstance(level.objects[index], Beacon) and burns(fires_of(level), np.array(goal.point)):
        return Problem(index, f"{label}: the player cannot get to it and stay out of the fire")
    return Problem(index, f"{label}: the player cannot get to it from the start")
