"""The three passes over the crowd that make up a tick. Sight rays are cast between the first two.

`look` reads anyone and writes only its glance. `think` reads that glance and writes only its own row.
"""

from brodilka.ai.decision.aims import take_aim
from brodilka.ai.decision.choice import choose, feel
from brodilka.ai.decision.goals import steer
from brodilka.ai.decision.play_states import interrupt, play_rows
from brodilka.ai.life import live, look_for_mate, rot
from brodilka.ai.movement.footing import check_map
from brodilka.ai.movement.locomotion import walk
from brodilka.ai.movement.orders import press_on
from brodilka.ai.movement.waypoint import stop
from brodilka.ai.perception.alarm import sound_alarm
from brodilka.ai.perception.census import Neighbourhood, take_census
from brodilka.ai.perception.contacts import find_contacts
from brodilka.ai.perception.senses import look_round, perceive
from brodilka.ai.perception.sight import FIRST_RAY, Sight, distance_to
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import PLAYER
from brodilka.ai.records.percepts import percept_of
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
    take_census(crowd.bodies, hood, now.tick)
    sight.used[0] = FIRST_RAY
    for row in range(now.tick % THINK_EVERY, len(crowd.bodies), THINK_EVERY):
        if crowd.bodies[row].alive:
            glance = sight.glances[row // THINK_EVERY]
            look_round(crowd, tables, grid, scene, hood, sight, row, glance)
            if now.life_cycle:
                look_for_mate(crowd, tables, grid, hood, sight, row, glance, now.tick)


@kernel
def think(
    crowd: Crowd, tables: SpeciesTables, grid: Grid, scene: Scene, hood: Neighbourhood, sight: Sight
) -> None:
    now = scene.now[0]
    now.checksum = 0.0
    for row in range(now.tick % THINK_EVERY, len(crowd.bodies), THINK_EVERY):
        if not crowd.bodies[row].alive:
            if now.life_cycle:
                rot(crowd, tables, scene, row)
            continue
        life, decision, glance = crowd.lives[row], crowd.decisions[row], sight.glances[row // THINK_EVERY]
        perceive(crowd, tables, scene, hood, sight, row, glance)
        if now.life_cycle:
            live(crowd, tables, scene, sight, row, glance)
        feel(crowd, tables, row)
        _decide(crowd, tables, scene, row)
        steer(crowd, tables, grid, scene, hood, row, glance)
        check_map(grid, scene, crowd.motions[row])
        find_contacts(crowd, hood, row, glance)
        _mind_surroundings(crowd, scene, row)
        now.checksum += (
            decision.activity + life.health + decision.levels[0] + decision.levels[2] + life.dice * 1e-9
        )


@inlined
def _decide(crowd: Crowd, tables: SpeciesTables, scene: Scene, row: int) -> None:
    body, memory, decision, route = (
        crowd.bodies[row],
        crowd.memories[row],
        crowd.decisions[row],
        crowd.routes[row],
    )
    tick = scene.now[0].tick
    activity, reason = choose(crowd, tables, row, tick)
    has_changed = activity != decision.activity
    if has_changed:
        decision.activity, decision.activity_began = activity, tick
        route.misses, route.is_hidden, memory.is_searching = 0, False, False
        stop(crowd, row)
        if not crowd.playheads[row].busy:
            interrupt(crowd.playheads[row], tables, RESUME, tick)
    take_aim(crowd, tables, row, reason, has_changed)
    if tables.activities[activity].alarms:
        sound_alarm(crowd, scene, row, has_changed)
    else:
        body.alarm = crowd.frights[row].own_alarm = 0.0
    is_assailing = tables.activities[activity].attacks and decision.target == PLAYER and memory.sees_player
    if is_assailing and not tables.species[body.species].harmless:
        scene.actors[memory.actor].assailant = row


@inlined
def _mind_surroundings(crowd: Crowd, scene: Scene, row: int) -> None:
    """Decide whom to look at and whom to keep off until the next thought."""
    body, decision, avoidance = crowd.bodies[row], crowd.decisions[row], crowd.avoidances[row]
    decision.attention = crowd.motions[row].course
    if decision.aim >= 0 or crowd.facts[row].aware > 0:
        percept = percept_of(crowd, row, max(decision.aim, 0))
        decision.attention = heading_of(percept.x - body.x, percept.z - body.z)
    if crowd.orders[row].has_order:
        press_on(crowd, row)
    actor = scene.actors[crowd.memories[row].actor]
    avoidance.by_the_player = actor.present and distance_to(body, actor.x, actor.y, actor.z) < BY_THE_PLAYER
    is_shoved = avoidance.shove_x != 0 or avoidance.shove_z != 0
    avoidance.is_pushed = (
        avoidance.contact_count > 0 or avoidance.by_the_player or avoidance.near_fire or is_shoved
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
