"""The three passes over the crowd that make up a tick. Sight rays are cast between the first two."""

from brodilka.ai.decision.choice import choose, feel
from brodilka.ai.decision.goals import steer
from brodilka.ai.decision.play_states import interrupt, play_rows
from brodilka.ai.movement.footing import check_map
from brodilka.ai.movement.locomotion import walk
from brodilka.ai.movement.orders import press_on
from brodilka.ai.movement.waypoint import stop
from brodilka.ai.perception.alarm import sound_alarm
from brodilka.ai.perception.neighbours import Neighbourhood, find_contacts, look_at_neighbours, take_census
from brodilka.ai.perception.senses import perceive
from brodilka.ai.perception.sight import FIRST_RAY, Sight, distance_to, plan_rays
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import PLAYER
from brodilka.ai.records.scene import Scene
from brodilka.ai.species.tables import RESUME, SpeciesTables
from brodilka.core.clock import THINK_EVERY
from brodilka.core.compass import heading_of
from brodilka.core.kernels import inlined, kernel
from brodilka.nav.spots import Grid

BY_THE_PLAYER = 4.0  # metres; within it they may touch before the next thought


@kernel
def look(
    crowd: Crowd, tables: SpeciesTables, grid: Grid, scene: Scene, hood: Neighbourhood, sight: Sight
) -> None:
    now = scene.now[0]
    take_census(crowd.bodies, hood)
    sight.used[0] = FIRST_RAY
    for row in range(now.tick % THINK_EVERY, len(crowd.bodies), THINK_EVERY):
        if crowd.bodies[row].alive:
            glance = sight.glances[row // THINK_EVERY]
            look_at_neighbours(crowd, tables, hood, row, glance)
            plan_rays(crowd, tables, grid, now, sight, row, glance)


@kernel
def think(
    crowd: Crowd, tables: SpeciesTables, grid: Grid, scene: Scene, hood: Neighbourhood, sight: Sight
) -> None:
    now = scene.now[0]
    now.checksum = 0.0
    for row in range(now.tick % THINK_EVERY, len(crowd.bodies), THINK_EVERY):
        body, life, memory = crowd.bodies[row], crowd.lives[row], crowd.memories[row]
        fright, decision, playhead = crowd.frights[row], crowd.decisions[row], crowd.playheads[row]
        route, glance = crowd.routes[row], sight.glances[row // THINK_EVERY]
        if not body.alive:
            continue
        perceive(crowd, tables, scene, sight, row, glance)
        feel(crowd, tables, row)
        activity = choose(crowd, tables, row, now.tick)
        has_changed = activity != decision.activity
        if has_changed:
            decision.activity, decision.activity_began = activity, now.tick
            route.misses, route.is_hidden = 0, False
            stop(crowd, row)
            if not playhead.busy:
                interrupt(crowd.playheads[row], tables, RESUME, now.tick)
        if tables.activities[activity].alarms:
            sound_alarm(crowd, now, row, has_changed)
        else:
            body.alarm = fright.own_alarm = 0.0
        steer(crowd, tables, grid, scene, row, glance)
        is_assailing = (
            tables.activities[activity].attacks and decision.target == PLAYER and memory.sees_player
        )
        if is_assailing and not tables.species[body.species].harmless:
            now.assailant = row
        check_map(grid, scene, crowd.motions[row])
        find_contacts(crowd, hood, row, glance)
        _mind_surroundings(crowd, scene, row)
        now.checksum += activity + life.health + decision.levels[0] + decision.levels[2] + life.dice * 1e-9


@inlined
def _mind_surroundings(crowd: Crowd, scene: Scene, row: int) -> None:
    """Decide whom to look at and whom to keep off until the next thought."""
    body, memory, decision = crowd.bodies[row], crowd.memories[row], crowd.decisions[row]
    order, motion, avoidance, now = crowd.orders[row], crowd.motions[row], crowd.avoidances[row], scene.now[0]
    decision.attention = (
        heading_of(memory.known_x - body.x, memory.known_z - body.z)
        if crowd.facts[row].aware > 0
        else motion.course
    )
    if order.has_order:
        press_on(crowd, row)
    avoidance.by_the_player = (
        now.present and distance_to(body, now.player_x, now.player_y, now.player_z) < BY_THE_PLAYER
    )
    avoidance.is_pushed = (
        avoidance.contact_count > 0
        or avoidance.by_the_player
        or avoidance.near_fire
        or avoidance.shove_x != 0
        or avoidance.shove_z != 0
    )


@kernel
def act(crowd: Crowd, tables: SpeciesTables, grid: Grid, scene: Scene) -> None:
    now, attackers, checksum = scene.now[0], 0, 0.0
    for row in range(len(crowd.bodies)):
        body, playhead = crowd.bodies[row], crowd.playheads[row]
        if body.gone:
            continue
        if playhead.state_ends <= now.tick:
            play_rows(crowd, tables, scene, row)
        walk(crowd, grid, scene, row)
        attackers += playhead.assaulting
        checksum += body.x + 3 * body.z
    now.attackers, now.checksum = attackers, now.checksum + checksum
