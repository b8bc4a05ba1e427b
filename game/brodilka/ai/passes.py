"""The three passes over the crowd that make up a tick. Sight rays are cast between the first two."""

import numpy as np

from brodilka.ai.decision.choice import choose, feel
from brodilka.ai.decision.goals import steer
from brodilka.ai.decision.play_states import interrupt, play_rows
from brodilka.ai.movement.locomotion import stand_on, walk
from brodilka.ai.movement.orders import press_on
from brodilka.ai.movement.waypoint import stop
from brodilka.ai.perception.alarm import sound_alarm
from brodilka.ai.perception.neighbours import Neighbourhood, find_contacts, look_at_neighbours, take_census
from brodilka.ai.perception.senses import perceive
from brodilka.ai.perception.sight import FIRST_RAY, Sight, distance_to, plan_rays
from brodilka.ai.records.crowd import PLAYER, Crowd
from brodilka.ai.records.scene import Scene
from brodilka.ai.species.tables import RESUME, Rules
from brodilka.core.clock import THINK_EVERY
from brodilka.core.compass import heading_of
from brodilka.core.kernels import inlined, kernel
from brodilka.nav.spots import Grid

BY_THE_PLAYER = 4.0  # metres; within it they may touch before the next thought


@kernel
def look(crowd: Crowd, rules: Rules, grid: Grid, scene: Scene, hood: Neighbourhood, sight: Sight) -> None:
    now = scene.now[0]
    take_census(crowd.bodies, hood)
    sight.used[0] = FIRST_RAY
    for row in range(now.tick % THINK_EVERY, len(crowd.bodies), THINK_EVERY):
        if crowd.bodies[row].alive:
            glance = sight.glances[row // THINK_EVERY]
            look_at_neighbours(crowd, rules, hood, row, glance)
            plan_rays(crowd, rules, grid, now, sight, row, glance)


@kernel
def think(crowd: Crowd, rules: Rules, grid: Grid, scene: Scene, hood: Neighbourhood, sight: Sight) -> None:
    now = scene.now[0]
    now.pulse = 0.0
    for row in range(now.tick % THINK_EVERY, len(crowd.bodies), THINK_EVERY):
        body, mind, glance = crowd.bodies[row], crowd.minds[row], sight.glances[row // THINK_EVERY]
        if not body.alive:
            continue
        perceive(crowd, rules, scene, sight, row, glance)
        feel(crowd, rules, row)
        activity = choose(crowd, rules, row, now.tick)
        has_changed = activity != mind.activity
        if has_changed:
            mind.activity, mind.activity_began, mind.misses, mind.is_hidden = activity, now.tick, 0, False
            stop(body, mind)
            if not body.busy:
                interrupt(body, rules, RESUME, now.tick)
        if rules.options[activity].alarms:
            sound_alarm(crowd, now, row, has_changed)
        else:
            body.alarm = mind.alarm = 0.0
        steer(crowd, rules, grid, scene, row, glance)
        is_assailing = rules.options[activity].attacks and mind.target == PLAYER and mind.sees_player
        if is_assailing and not rules.kinds[body.species].harmless:
            now.assailant = row
        find_contacts(crowd, hood, row, glance)
        _mind_surroundings(crowd, scene, row)
        now.pulse += activity + mind.health + mind.levels[0] + mind.levels[2] + mind.dice * 1e-9


@inlined
def _mind_surroundings(crowd: Crowd, scene: Scene, row: int) -> None:
    """Decide whom to look at and whom to keep off until the next thought."""
    body, mind, now = crowd.bodies[row], crowd.minds[row], scene.now[0]
    mind.attention = (
        heading_of(mind.known_x - body.x, mind.known_z - body.z)
        if crowd.facts[row].aware > 0
        else body.course
    )
    if mind.has_order:
        press_on(crowd, row)
    body.by_the_player = (
        now.present and distance_to(body, now.player_x, now.player_y, now.player_z) < BY_THE_PLAYER
    )
    body.is_pushed = (
        body.contact_count > 0
        or body.by_the_player
        or body.near_fire
        or body.shove_x != 0
        or body.shove_z != 0
    )


@kernel
def act(crowd: Crowd, rules: Rules, grid: Grid, scene: Scene) -> None:
    now, attackers, pulse = scene.now[0], 0, 0.0
    for row in range(len(crowd.bodies)):
        body = crowd.bodies[row]
        if body.state_ends <= now.tick:
            play_rows(crowd, rules, scene, row)
        walk(crowd, grid, scene, row)
        attackers += body.assaulting
        pulse += body.x + 3 * body.z
    now.attackers, now.pulse = attackers, now.pulse + pulse


@kernel
def settle(crowd: Crowd, grid: Grid, rows: np.ndarray, spots: np.ndarray) -> None:
    """Put creatures on spots, or have them look again at the ones that they are on."""
    for index in range(len(rows)):
        stand_on(grid, crowd.bodies[rows[index]], crowd.traits[rows[index]], spots[index])
