"""Plays the state table: a row fires its action on entry, lasts its ticks, and passes on."""

from brodilka.ai.perception.sight import distance_to
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.decision import Playhead
from brodilka.ai.records.dice import roll
from brodilka.ai.records.fields import NEVER, NOBODY, PLAYER
from brodilka.ai.records.grass import take_mouthful
from brodilka.ai.records.scene import Scene, request
from brodilka.ai.species.compile_states import MAX_INSTANT_ROWS
from brodilka.ai.species.extensions import CHASE, CRY, EAT, FACE, FALL, LOOK, NO_ACTION
from brodilka.ai.species.tables import GONE, MELEE, MISSILE, RESUME, SpeciesTables
from brodilka.core.compass import heading_of, length
from brodilka.core.kernels import inlined, inner
from brodilka.physics.walker import HEIGHT, RADIUS

MAX_ROWS_A_TICK = 2 * (MAX_INSTANT_ROWS + 1)  # an action may lead into a second run of 0-tick rows
EARSHOT = 40.0  # metres; a cry farther from the player is not reported
NOURISHMENT = 0.1  # of a belly, in a mouthful


@inlined
def interrupt(playhead: Playhead, tables: SpeciesTables, state: int, tick: int) -> None:
    """Enter a state in this tick's pass, or at once if that is under way."""
    playhead.next_state, playhead.state_ends = state, tick
    playhead.busy = state >= 0 and tables.states[state].busy


@inner
def play_rows(crowd: Crowd, tables: SpeciesTables, scene: Scene, row: int) -> None:
    body, playhead, motion = crowd.bodies[row], crowd.playheads[row], crowd.motions[row]
    tick = scene.now[0].tick
    for _ in range(MAX_ROWS_A_TICK):
        if playhead.state_ends > tick:
            return
        if playhead.next_state == GONE:
            playhead.state_ends, body.gone, motion.pace, body.alarm = NEVER, True, 0.0, 0.0
            body.alive = body.solid = playhead.assaulting = body.hunting = False
            return
        chain = tables.activities[crowd.decisions[row].activity].chain
        state_number = chain if playhead.next_state == RESUME else playhead.next_state
        if playhead.busy and body.alive and not tables.states[state_number].busy:
            # An interruption names the chain to go back to, but the activity may have changed meanwhile.
            state_number = state_number if tables.states[state_number].chain == chain else chain
        state = tables.states[state_number]
        playhead.state, playhead.next_state, playhead.state_began, playhead.busy = (
            state_number,
            state.next,
            tick,
            state.busy,
        )
        playhead.state_ends = NEVER if state.ticks < 0 else tick + state.ticks
        playhead.assaulting &= state.busy
        if state.action != NO_ACTION:
            _act(crowd, tables, scene, row, state.action)


@inlined
def _act(crowd: Crowd, tables: SpeciesTables, scene: Scene, row: int, action: int) -> None:
    body, memory, facts = crowd.bodies[row], crowd.memories[row], crowd.facts[row]
    decision, motion, now = crowd.decisions[row], crowd.motions[row], scene.now[0]
    if action == CHASE:
        _chase(crowd, tables, scene, row)
    elif action == FACE or (action == LOOK and not crowd.traits[row].ambush):
        if decision.target != NOBODY:
            x, _, z, _, _ = target_of(crowd, scene, row)
            motion.course = heading_of(x - body.x, z - body.z)
        elif action == LOOK and motion.pace == 0 and roll(crowd, row) < 0.1:
            motion.course = body.heading + 120 * (roll(crowd, row) - 0.5)
    elif action == EAT:
        if memory.patch != NOBODY and facts.empty > NOURISHMENT and facts.predator < 1:
            has_eaten = take_mouthful(
                scene.patches[memory.patch], scene.blades, body.x, body.y, body.z, now.tick
            )
            facts.empty -= NOURISHMENT if has_eaten else 0.0
    elif action == FALL:
        body.solid = body.alive
    elif action > CRY or (
        action == CRY and distance_to(body, now.player_x, now.player_y, now.player_z) < EARSHOT
    ):
        request(scene, action, row)


@inlined
def target_of(crowd: Crowd, scene: Scene, row: int) -> tuple[float, float, float, float, float]:
    """Where it takes its target to be, and that target's radius and height."""
    memory, decision, now = crowd.memories[row], crowd.decisions[row], scene.now[0]
    if decision.target >= 0:
        other = crowd.bodies[decision.target]
        return other.x, other.y, other.z, other.radius, crowd.traits[decision.target].height
    if crowd.facts[row].watching > 0:
        return now.player_x, now.player_y, now.player_z, RADIUS, HEIGHT
    return memory.known_x, memory.known_y, memory.known_z, RADIUS, HEIGHT


@inlined
def gap_to_target(crowd: Crowd, scene: Scene, row: int) -> float:
    """Metres between the two bodies."""
    body = crowd.bodies[row]
    x, y, z, radius, height = target_of(crowd, scene, row)
    above = max(y - body.y - crowd.traits[row].height, body.y - y - height, 0.0)
    return length(max(length(x - body.x, z - body.z) - body.radius - radius, 0.0), above)


@inlined
def _chase(crowd: Crowd, tables: SpeciesTables, scene: Scene, row: int) -> None:
    """One chase step: count the reaction time down, and then attack if the target allows it."""
    body, decision, playhead = crowd.bodies[row], crowd.decisions[row], crowd.playheads[row]
    motion, now = crowd.motions[row], scene.now[0]
    species, has_just_fired = tables.species[body.species], playhead.just_fired
    playhead.reaction, playhead.just_fired = max(playhead.reaction - 1, 0), False
    is_ready = (
        playhead.reaction == 0
        and not has_just_fired
        and not motion.airborne
        and tables.activities[decision.activity].attacks
    )
    if not is_ready or decision.target == NOBODY or crowd.facts[row].target_visible == 0:
        return
    if decision.target == PLAYER and now.attackers >= now.max_attackers:
        return
    gap = gap_to_target(crowd, scene, row)
    if species.entries[MELEE] >= 0 and gap <= species.reach:
        interrupt(crowd.playheads[row], tables, species.entries[MELEE], now.tick)
    elif (
        species.entries[MISSILE] >= 0
        and species.min_range <= gap <= species.max_range
        and roll(crowd, row) < species.fire_chance
    ):
        interrupt(crowd.playheads[row], tables, species.entries[MISSILE], now.tick)
        playhead.just_fired = True
    else:
        return
    if decision.target == PLAYER:
        playhead.assaulting, now.attackers, playhead.reaction = True, now.attackers + 1, now.hesitation
