"""Plays the state table: a row fires its action on entry, lasts its ticks, and passes on."""

from brodilka.ai.perception.sight import distance_to
from brodilka.ai.perception.surroundings import pile_by
from brodilka.ai.records.body import Body
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.decision import Playhead
from brodilka.ai.records.dice import roll
from brodilka.ai.records.fields import NEVER, NOBODY, PLAYER
from brodilka.ai.records.grass import take_mouthful
from brodilka.ai.records.perception import REMEMBERED
from brodilka.ai.records.percepts import percept_of
from brodilka.ai.records.scene import Scene, request
from brodilka.ai.species.compile_states import MAX_INSTANT_ROWS
from brodilka.ai.species.extensions import CHASE, CRY, EAT, FACE, FALL, FORGET, LOOK, NO_ACTION, REMEMBER
from brodilka.ai.species.subjects import BODY
from brodilka.ai.species.tables import GONE, MELEE, MISSILE, RESUME, SpeciesTables
from brodilka.core.clock import THINK_EVERY
from brodilka.core.compass import heading_of, length
from brodilka.core.kernels import inlined, inner
from brodilka.physics.walker import HEIGHT, RADIUS

MAX_ROWS_A_TICK = 2 * (MAX_INSTANT_ROWS + 1)  # an action may lead into a second run of 0-tick rows
EARSHOT = 40.0  # metres; a cry farther from the player is not reported
CRY_CARRIES = 10.0  # metres, in the open, to ordinary ears
NOURISHMENT = 0.1  # of a belly, in a mouthful


@inlined
def interrupt(playhead: Playhead, tables: SpeciesTables, state: int, tick: int) -> None:
    """Enter a state in this tick's pass, or at once if that is under way."""
    playhead.next_state, playhead.state_ends = state, tick
    playhead.busy = state >= 0 and tables.states[state].busy


@inner
def play_rows(
    crowd: Crowd, tables: SpeciesTables, scene: Scene, row: int, most: int, is_in_turn: bool
) -> int:
    """Food and the turns to attack the player are shared, so a row that may take either waits for its turn.

    Returns how many more rows it may then play, or 0 if it is done.
    """
    body, playhead, motion = crowd.bodies[row], crowd.playheads[row], crowd.motions[row]
    tick = scene.now[0].tick
    for left in range(most, 0, -1):
        if playhead.state_ends > tick:
            break
        if playhead.next_state == GONE:
            playhead.state_ends, body.gone, motion.pace, body.alarm = NEVER, True, 0.0, 0.0
            body.alive = body.solid = playhead.assaulting = body.hunting = False
            break
        chain = tables.activities[crowd.decisions[row].activity].chain
        state_number = chain if playhead.next_state == RESUME else playhead.next_state
        if playhead.busy and body.alive and not tables.states[state_number].busy:
            # An interruption names the chain to go back to, but the activity may have changed meanwhile.
            state_number = state_number if tables.states[state_number].chain == chain else chain
        state = tables.states[state_number]
        may_eat = state.action == EAT and crowd.facts[row].empty > NOURISHMENT
        if not is_in_turn and (may_eat or (state.action == CHASE and crowd.decisions[row].target == PLAYER)):
            return left
        playhead.state, playhead.next_state = state_number, state.next
        playhead.state_began, playhead.busy = tick, state.busy
        playhead.state_ends = NEVER if state.ticks < 0 else tick + state.ticks
        playhead.assaulting &= state.busy
        if state.action != NO_ACTION:
            _act(crowd, tables, scene, row, state.action)
    return 0


@inlined
def _act(crowd: Crowd, tables: SpeciesTables, scene: Scene, row: int, action: int) -> None:
    body, decision, motion, now = crowd.bodies[row], crowd.decisions[row], crowd.motions[row], scene.now[0]
    if action == CHASE:
        _chase(crowd, tables, scene, row)
    elif action == FACE or (action == LOOK and not crowd.traits[row].ambush):
        if decision.aim >= 0 or decision.target != NOBODY:
            x, _, z, _, _ = target_of(crowd, scene, row)
            motion.course = heading_of(x - body.x, z - body.z)
        elif action == LOOK and motion.pace == 0 and roll(crowd, row) < 0.1:
            motion.course = body.heading + 120 * (roll(crowd, row) - 0.5)
    elif action == EAT:
        _eat(crowd, scene, row)
    elif action == FALL:
        body.solid = body.alive
    elif action in (REMEMBER, FORGET):
        places, at = crowd.places[row], tables.states[crowd.playheads[row].state].place
        places.is_known[at] = action == REMEMBER
        places.place_x[at], places.place_y[at], places.place_z[at] = body.x, body.y, body.z
    elif action == CRY:
        make_noise(body, CRY_CARRIES, now.tick)
        actor = scene.actors[crowd.memories[row].actor]
        if distance_to(body, actor.x, actor.y, actor.z) < EARSHOT:
            request(scene, action, row)
    elif action > CRY:
        request(scene, action, row)


@inner
def _eat(crowd: Crowd, scene: Scene, row: int) -> None:
    body, facts, patch = crowd.bodies[row], crowd.facts[row], crowd.memories[row].patch
    if facts.empty <= NOURISHMENT:
        return
    if crowd.decisions[row].aim == BODY:
        request(scene, EAT, row)
    elif facts.predator >= 1:
        return
    elif patch != NOBODY and take_mouthful(
        scene.patches[patch], scene.blades, body.x, body.y, body.z, scene.now[0].tick
    ):
        facts.empty -= NOURISHMENT
        crowd.traits[row].home_x, crowd.traits[row].home_z = body.x, body.z  # its ground is where it feeds
    elif pile_by(crowd, scene, row) != NOBODY:
        facts.empty -= NOURISHMENT
        scene.piles[pile_by(crowd, scene, row)].mouthfuls -= 1


@inlined
def make_noise(body: Body, loudness: float, tick: int) -> None:
    """It lasts until everyone has thought once."""
    body.loudness, body.noisy_until = loudness, tick + THINK_EVERY + 1


@inlined
def is_in_touch(crowd: Crowd, row: int) -> bool:
    """Whether it still perceives its target, rather than going by memory."""
    aim = crowd.decisions[row].aim
    return aim < 0 or percept_of(crowd, row, aim).sense != REMEMBERED


@inlined
def target_of(crowd: Crowd, scene: Scene, row: int) -> tuple[float, float, float, float, float]:
    """Where it takes its target, or else its aim, to be; and that target's radius and height."""
    decision = crowd.decisions[row]
    percept, radius, height = percept_of(crowd, row, max(decision.aim, 0)), RADIUS, HEIGHT
    if decision.target >= 0:
        other, height = crowd.bodies[decision.target], crowd.traits[decision.target].height
        if is_in_touch(crowd, row):
            return other.x, other.y, other.z, other.radius, height
        radius = other.radius
    elif decision.target == PLAYER and crowd.facts[row].watching > 0:
        actor = scene.actors[crowd.memories[row].actor]
        return actor.x, actor.y, actor.z, radius, height
    return percept.x, percept.y, percept.z, radius, height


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
