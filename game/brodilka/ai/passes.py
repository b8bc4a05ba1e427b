"""The three passes over the crowd that make up a tick. Sight rays are cast between the first two.

Threads share each pass in chunks, so nothing that one creature writes in it may be read for another.
`look` reads anyone and writes only its glance. `think` reads that glance and writes only its own row.
What is shared is settled after the pass, in the order of the rows.
"""

from brodilka.ai.decision.aims import take_aim
from brodilka.ai.decision.choice import choose, feel
from brodilka.ai.decision.goals import steer
from brodilka.ai.decision.play_states import MAX_ROWS_A_TICK, interrupt, play_rows
from brodilka.ai.life import live, look_for_mate, rot
from brodilka.ai.movement.footing import check_map
from brodilka.ai.movement.locomotion import step_onto, walk
from brodilka.ai.movement.orders import press_on, squeeze_through
from brodilka.ai.movement.waypoint import stop
from brodilka.ai.perception.alarm import sound_alarm, trace_fright
from brodilka.ai.perception.census import CENSUS_CHUNKS, Neighbourhood, list_the_solid, take_census
from brodilka.ai.perception.contacts import find_contacts
from brodilka.ai.perception.senses import look_round, perceive
from brodilka.ai.perception.sight import FIRST_RAY, Sight, distance_to
from brodilka.ai.prefetching import fetch_decisions, fetch_facts, fetch_for_playing, fetch_memories
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import PLAYER
from brodilka.ai.records.outcomes import ROWS_A_CHUNK, Outcomes, Thought
from brodilka.ai.records.percepts import percept_of
from brodilka.ai.records.scene import Scene
from brodilka.ai.records.turns import RUN, slots_for, thinker_in
from brodilka.ai.species.tables import RESUME, SpeciesTables
from brodilka.core.arrays import Ints
from brodilka.core.compass import heading_of
from brodilka.core.kernels import inlined, inner, steady_kernel
from brodilka.core.prefetch import prefetch
from brodilka.core.threads import in_parallel, let_helpers_sleep
from brodilka.nav.spots import NOWHERE, Grid

BY_THE_PLAYER = 4.0  # metres; within it they may touch before the next thought


@steady_kernel
def look(
    board: Ints,
    crowd: Crowd,
    tables: SpeciesTables,
    grid: Grid,
    scene: Scene,
    hood: Neighbourhood,
    sight: Sight,
) -> None:
    in_parallel(board, take_census, CENSUS_CHUNKS, (crowd.bodies, hood, scene.now[0].tick))
    sight.used[0] = FIRST_RAY
    in_parallel(board, _look, 1 + _thinking_chunks(crowd), (crowd, tables, grid, scene, hood, sight))


@inlined
def _thinking_chunks(crowd: Crowd) -> int:
    return slots_for(len(crowd.bodies)) // RUN


@inlined
def _slots(chunk: int) -> range:
    return range(chunk * RUN, (chunk + 1) * RUN)


@inner
def _look(
    chunk: int,
    crowd: Crowd,
    tables: SpeciesTables,
    grid: Grid,
    scene: Scene,
    hood: Neighbourhood,
    sight: Sight,
) -> None:
    if chunk == 0:  # only `think` needs this, so it keeps nobody waiting here
        list_the_solid(hood, len(crowd.bodies))
        return
    now = scene.now[0]
    for slot in _slots(chunk - 1):
        row, glance = thinker_in(slot, now.tick), sight.glances[slot]
        if row >= len(crowd.bodies):
            break
        if crowd.bodies[row].alive:
            look_round(crowd, tables, grid, scene, hood, sight, row, glance)
            if now.life_cycle:
                look_for_mate(crowd, tables, grid, hood, sight, row, glance, now.tick)


@steady_kernel
def think(
    board: Ints,
    crowd: Crowd,
    tables: SpeciesTables,
    grid: Grid,
    scene: Scene,
    hood: Neighbourhood,
    sight: Sight,
    outcomes: Outcomes,
) -> int:
    """Returns how many drew candidates to walk to."""
    in_parallel(board, _think, _thinking_chunks(crowd), (crowd, tables, grid, scene, hood, sight, outcomes))
    now, checksum, draws = scene.now[0], 0.0, 0
    for slot in range(len(outcomes.thoughts)):
        row, thought = thinker_in(slot, now.tick), outcomes.thoughts[slot]
        if row >= len(crowd.bodies):
            break
        if thought.species >= 0:
            _settle(crowd, scene, row, thought)
            checksum, draws = checksum + thought.checksum, draws + thought.has_drawn
    now.checksum = checksum
    return draws


@inner
def _think(
    chunk: int,
    crowd: Crowd,
    tables: SpeciesTables,
    grid: Grid,
    scene: Scene,
    hood: Neighbourhood,
    sight: Sight,
    outcomes: Outcomes,
) -> None:
    now = scene.now[0]
    for slot in _slots(chunk):
        row, next_row = thinker_in(slot, now.tick), thinker_in(slot + 1, now.tick)
        if row >= len(crowd.bodies):
            break
        body, thought = crowd.bodies[row], outcomes.thoughts[slot]
        thought.species = body.species if body.alive else -1
        if not body.alive:
            if now.life_cycle:
                rot(crowd, tables, scene, row)
            continue
        life, decision, glance = crowd.lives[row], crowd.decisions[row], sight.glances[slot]
        fetch_facts(crowd, next_row)
        perceive(crowd, tables, scene, hood, sight, row, glance)
        thought.has_company, thought.has_grown = glance.has_company, now.life_cycle and life.growth < 1
        if now.life_cycle:
            live(crowd, tables, scene, sight, row, glance)
        fetch_memories(crowd, next_row)
        feel(crowd, tables, row)
        fetch_decisions(crowd, sight, next_row, slot + 1)
        _decide(crowd, tables, scene, row, thought)
        steer(crowd, tables, grid, scene, hood, row, glance)
        thought.has_drawn = crowd.routes[row].drawn_at == now.tick
        check_map(grid, scene, crowd.motions[row])
        find_contacts(crowd, hood, row, glance)
        _mind_surroundings(crowd, scene, row)
        thought.checksum = (
            decision.activity + life.health + decision.levels[0] + decision.levels[2] + life.dice * 1e-9
        )


@inlined
def _settle(crowd: Crowd, scene: Scene, row: int, thought: Thought) -> None:
    """What a thought does to things that other thinkers read or write."""
    standing = scene.standings[thought.species]
    standing.thinkers, standing.company = standing.thinkers + 1, standing.company + thought.has_company
    if thought.is_assailing:
        scene.actors[crowd.memories[row].actor].assailant = row
    if thought.has_caught_fright:
        trace_fright(crowd, row)
    if thought.has_grown:
        crowd.bodies[row].radius = crowd.traits[row].radius * crowd.lives[row].growth


@inlined
def _decide(crowd: Crowd, tables: SpeciesTables, scene: Scene, row: int, thought: Thought) -> None:
    body, memory, decision = crowd.bodies[row], crowd.memories[row], crowd.decisions[row]
    route, tick = crowd.routes[row], scene.now[0].tick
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
        thought.has_caught_fright = sound_alarm(crowd, scene, row, has_changed)
    else:
        thought.has_caught_fright = False
        body.alarm = crowd.frights[row].own_alarm = 0.0
    is_assailing = tables.activities[activity].attacks and decision.target == PLAYER and memory.sees_player
    thought.is_assailing = is_assailing and not tables.species[body.species].harmless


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
    elif crowd.motions[row].by_an_edge and crowd.facts[row].companion > 0:
        squeeze_through(crowd, row)
    actor = scene.actors[crowd.memories[row].actor]
    avoidance.by_the_player = actor.present and distance_to(body, actor.x, actor.y, actor.z) < BY_THE_PLAYER
    is_shoved = avoidance.shove_x != 0 or avoidance.shove_z != 0
    avoidance.is_pushed = (
        avoidance.contact_count > 0 or avoidance.by_the_player or avoidance.near_fire or is_shoved
    )


@steady_kernel
def act(
    board: Ints,
    crowd: Crowd,
    tables: SpeciesTables,
    grid: Grid,
    scene: Scene,
    hood: Neighbourhood,
    outcomes: Outcomes,
) -> None:
    now, chunks, attackers = scene.now[0], -(-len(crowd.bodies) // ROWS_A_CHUNK), 0
    in_parallel(board, _play, chunks, (crowd, tables, scene, outcomes))
    for chunk in range(chunks):
        for at in range(chunk * ROWS_A_CHUNK, chunk * ROWS_A_CHUNK + outcomes.strides[chunk].waiting):
            waiter = outcomes.waiters[at]
            play_rows(crowd, tables, scene, waiter.row + 0, waiter.rows_left + 0, True)
    in_parallel(board, _walk, chunks, (crowd, grid, scene, hood, outcomes))
    let_helpers_sleep(board)
    for chunk in range(chunks):
        attackers += outcomes.strides[chunk].attackers
        now.checksum += outcomes.strides[chunk].checksum
    now.attackers = attackers


@inlined
def _rows(crowd: Crowd, chunk: int) -> range:
    return range(chunk * ROWS_A_CHUNK, min((chunk + 1) * ROWS_A_CHUNK, len(crowd.bodies)))


@inner
def _play(chunk: int, crowd: Crowd, tables: SpeciesTables, scene: Scene, outcomes: Outcomes) -> None:
    tick, first, due, waiting = scene.now[0].tick, chunk * ROWS_A_CHUNK, 0, 0
    for row in _rows(crowd, chunk):  # listed first, so that their records are fetched side by side
        if crowd.playheads[row].state_ends <= tick:
            outcomes.waiters[first + due].row, due = row, due + 1
            fetch_for_playing(crowd, row)
    for at in range(first, first + due):
        row, waiter = outcomes.waiters[at].row + 0, outcomes.waiters[first + waiting]
        if not crowd.bodies[row].gone:
            waiter.row, waiter.rows_left = row, play_rows(crowd, tables, scene, row, MAX_ROWS_A_TICK, False)
            waiting += waiter.rows_left > 0
    outcomes.strides[chunk].waiting = waiting


@inner
def _walk(
    chunk: int, crowd: Crowd, grid: Grid, scene: Scene, hood: Neighbourhood, outcomes: Outcomes
) -> None:
    attackers, checksum, late_row, late_spot = 0, 0.0, 0, NOWHERE
    for row in _rows(crowd, chunk):
        body = crowd.bodies[row]
        if not body.gone:
            spot = walk(crowd, grid, scene, hood, row)
            if spot != NOWHERE:  # it steps on later, when the spot has been fetched
                prefetch(grid.spots, spot)
                step_onto(crowd, grid, late_row, late_spot)
                late_row, late_spot = row, spot
            attackers += crowd.playheads[row].assaulting
            checksum += body.x + 3 * body.z
    step_onto(crowd, grid, late_row, late_spot)
    outcomes.strides[chunk].attackers, outcomes.strides[chunk].checksum = attackers, checksum
