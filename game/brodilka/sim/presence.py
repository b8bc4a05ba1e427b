"""Shows the creatures' brain how the player looks and sounds, and what the GameMaster says of them."""

import math

from brodilka.ai.brain import Brain
from brodilka.ai.records.fields import NOBODY
from brodilka.ai.records.scene import FLAMING, RUNNING, STANDING, SWINGING, WALKING, Actor
from brodilka.core.clock import THINK_EVERY
from brodilka.core.compass import facing
from brodilka.physics.walker import WALK_SPEED
from brodilka.sim.director.game_master import GameMaster
from brodilka.sim.player import Player

MENACE = {"none": 0.0, "sword": 0.5, "flamethrower": 1.0}
SWORD_NOISE, FLAME_NOISE = 12.0, 20.0  # metres, in the open, to ordinary ears
LANDING_NOISE = 1.2  # likewise, for each m/s of the fall
SHARED_GOAL_EVERY = 3 * THINK_EVERY  # ticks; chasers aim their paths at where the player then was


def show_player(player: Player, actor: Actor, tick: int) -> None:
    body = player.body
    has_jumped_far = abs(body.x - actor.x) + abs(body.z - actor.z) > 2
    actor.x, actor.y, actor.z = body.x, body.y, body.z
    actor.velocity_x, actor.velocity_z = body.velocity_x, body.velocity_z
    actor.facing_x, actor.facing_z = facing(player.heading)
    actor.armed, actor.present, actor.cornered = MENACE[player.weapon], not player.dead, player.cornered
    actor.creeps = player.creeping and not (player.flaming or player.swing_tick)
    if tick % SHARED_GOAL_EVERY == 0 or has_jumped_far:
        actor.shared_goal_x, actor.shared_goal_y, actor.shared_goal_z = body.x, body.y, body.z
    if player.flaming or player.swing_tick:
        actor.deed, actor.loudness = (FLAMING, FLAME_NOISE) if player.flaming else (SWINGING, SWORD_NOISE)
        actor.noisy_until, actor.attacked_at = tick + 1, tick
    else:
        speed = math.hypot(body.velocity_x, body.velocity_z)
        actor.deed = RUNNING if speed > 1.1 * WALK_SPEED else WALKING if speed > 0.1 else STANDING
        if player.landed_at_speed:
            actor.loudness = min(LANDING_NOISE * player.landed_at_speed, FLAME_NOISE)
            actor.noisy_until = tick + THINK_EVERY


def show_judgement(judge: GameMaster, player: Player, brain: Brain) -> None:
    now, actor, standings = brain.now, brain.actor, brain.scene_rows.standings
    if now.tick % THINK_EVERY:
        return
    judge.pacing.pass_time(THINK_EVERY)
    company = [standings[kind].company / max(standings[kind].thinkers, 1) for kind in range(len(standings))]
    judge.reflect(company, player.weapon != "none", actor.deed >= SWINGING)
    for kind, species in enumerate(judge.harmless):
        standing = standings[kind]
        standing.threat, standing.trust = judge.threat(species), judge.trusts[kind]
        standing.company = standing.thinkers = 0
    now.lull = judge.pacing.lull
    now.max_attackers = judge.pacing.max_attackers
    now.hesitation = judge.pacing.hesitation
    if actor.assailant != NOBODY and brain.creatures.rows.decisions[actor.assailant].target == NOBODY:
        actor.assailant = NOBODY
