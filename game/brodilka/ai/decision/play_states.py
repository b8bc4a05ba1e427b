"""Plays the state table: a row fires its action on entry, lasts its ticks, and passes on."""

from brodilka.ai.perception.sight import distance_to
from brodilka.ai.records.crowd import NEVER, NOBODY, PLAYER, Body, Crowd
from brodilka.ai.records.dice import roll
from brodilka.ai.records.grass import take_mouthful
from brodilka.ai.records.scene import Scene, request
from brodilka.ai.species.compile_states import MAX_INSTANT_ROWS
from brodilka.ai.species.extensions import CHASE, CRY, EAT, FACE, FALL, LOOK, NO_ACTION
from brodilka.ai.species.tables import GONE, MELEE, MISSILE, RESUME, Rules
from brodilka.core.compass import heading_of, length
from brodilka.core.kernels import inlined, inner
from brodilka.physics.walker import HEIGHT, RADIUS

MAX_ROWS_A_TICK = 2 * (MAX_INSTANT_ROWS + 1)  # an action may lead into a second run of 0-tick rows
EARSHOT = 40.0  # metres; a cry farther from the player is not reported
NOURISHMENT = 0.1  # of a belly, in a mouthful


@inlined
def interrupt(body: Body, rules: Rules, state: int, tick: int) -> None:
    """Enter a state in this tick's pass, or at once if that is under way."""
    body.next_state, body.state_ends = state, tick
    body.busy = state >= 0 and rules.states[state].busy


@inner
def play_rows(crowd: Crowd, rules: Rules, scene: Scene, row: int) -> None:
    body, tick = crowd.bodies[row], scene.now[0].tick
    for _ in range(MAX_ROWS_A_TICK):
        if body.state_ends > tick:
            return
        if body.next_state == GONE:
            body.state_ends, body.gone, body.pace, body.alarm = NEVER, True, 0.0, 0.0
            body.alive = body.solid = body.assaulting = body.hunting = False
            return
        chain = rules.options[crowd.minds[row].activity].chain
        state_number = chain if body.next_state == RESUME else body.next_state
        if body.busy and body.alive and not rules.states[state_number].busy:
            # An interruption names the chain to go back to, but the activity may have changed meanwhile.
            state_number = state_number if rules.states[state_number].chain == chain else chain
        state = rules.states[state_number]
        body.state, body.next_state, body.state_began, body.busy = state_number, state.next, tick, state.busy
        body.state_ends = NEVER if state.ticks < 0 else tick + state.ticks
        body.assaulting &= state.busy
        if state.action != NO_ACTION:
            _act(crowd, rules, scene, row, state.action)


@inlined
def _act(crowd: Crowd, rules: Rules, scene: Scene, row: int, action: int) -> None:
    body, mind, facts, now = crowd.bodies[row], crowd.minds[row], crowd.facts[row], scene.now[0]
    if action == CHASE:
        _chase(crowd, rules, scene, row)
    elif action == FACE or (action == LOOK and not crowd.traits[row].ambush):
        if mind.target != NOBODY:
            x, _, z, _, _ = target_of(crowd, scene, row)
            body.course = heading_of(x - body.x, z - body.z)
        elif action == LOOK and body.pace == 0 and roll(mind) < 0.1:
            body.course = body.heading + 120 * (roll(mind) - 0.5)
    elif action == EAT:
        if mind.patch != NOBODY and facts.empty > NOURISHMENT and facts.predator < 1:
            has_eaten = take_mouthful(
                scene.patches[mind.patch], scene.blades, body.x, body.y, body.z, now.tick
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
    mind, now = crowd.minds[row], scene.now[0]
    if mind.target >= 0:
        other = crowd.bodies[mind.target]
        return other.x, other.y, other.z, other.radius, crowd.traits[mind.target].height
    if crowd.facts[row].watching > 0:
        return now.player_x, now.player_y, now.player_z, RADIUS, HEIGHT
    return mind.known_x, mind.known_y, mind.known_z, RADIUS, HEIGHT


@inlined
def gap_to_target(crowd: Crowd, scene: Scene, row: int) -> float:
    """Metres between the two bodies."""
    body = crowd.bodies[row]
    x, y, z, radius, height = target_of(crowd, scene, row)
    above = max(y - body.y - crowd.traits[row].height, body.y - y - height, 0.0)
    return length(max(length(x - body.x, z - body.z) - body.radius - radius, 0.0), above)


@inlined
def _chase(crowd: Crowd, rules: Rules, scene: Scene, row: int) -> None:
    """One chase step: count the reaction time down, and then attack if the target allows it."""
    body, mind, now = crowd.bodies[row], crowd.minds[row], scene.now[0]
    kind, has_just_fired = rules.kinds[body.species], mind.just_fired
    mind.reaction, mind.just_fired = max(mind.reaction - 1, 0), False
    is_ready = (
        mind.reaction == 0
        and not has_just_fired
        and not body.airborne
        and rules.options[mind.activity].attacks
    )
    if not is_ready or mind.target == NOBODY or crowd.facts[row].target_visible == 0:
        return
    if mind.target == PLAYER and now.attackers >= now.max_attackers:
        return
    gap = gap_to_target(crowd, scene, row)
    if kind.entries[MELEE] >= 0 and gap <= kind.reach:
        interrupt(body, rules, kind.entries[MELEE], now.tick)
    elif (
        kind.entries[MISSILE] >= 0
        and kind.min_range <= gap <= kind.max_range
        and roll(mind) < kind.fire_chance
    ):
        interrupt(body, rules, kind.entries[MISSILE], now.tick)
        mind.just_fired = True
    else:
        return
    if mind.target == PLAYER:
        body.assaulting, now.attackers, mind.reaction = True, now.attackers + 1, now.hesitation
