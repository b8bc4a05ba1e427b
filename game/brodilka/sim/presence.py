"""Shows the creatures' brain how the player looks and sounds, and what the GameMaster says of them."""

import math

from brodilka.ai.brain import Brain
from brodilka.ai.records.fields import NOBODY
from brodilka.ai.records.scene import FLAMING, RUNNING, STANDING, SWINGING, WALKING, Moment
from brodilka.core.clock import THINK_EVERY
from brodilka.core.compass import facing
from brodilka.physics.walker import WALK_SPEED
from brodilka.sim.director.game_master import GameMaster
from brodilka.sim.player import Player

MENACE = {"none": 0.0, "sword": 0.5, "flamethrower": 1.0}
SWORD_NOISE, FLAME_NOISE = 12.0, 20.0  # metres, in the open, to ordinary ears
SHARED_GOAL_EVERY = 3 * THINK_EVERY  # ticks; chasers aim their paths at where the player then was


def show_player(player: Player, now: Moment) -> None:
    body = player.body
    has_jumped_far = abs(body.x - now.player_x) + abs(body.z - now.player_z) > 2
    now.player_x, now.player_y, now.player_z = body.x, body.y, body.z
    now.velocity_x, now.velocity_z = body.velocity_x, body.velocity_z
    now.facing_x, now.facing_z = facing(player.heading)
    now.armed, now.present, now.cornered = MENACE[player.weapon], not player.dead, player.cornered
    if now.tick % SHARED_GOAL_EVERY == 0 or has_jumped_far:
        now.shared_goal_x, now.shared_goal_y, now.shared_goal_z = body.x, body.y, body.z
    if player.flaming or player.swing_tick:
        now.deed, now.noise_radius = (FLAMING, FLAME_NOISE) if player.flaming else (SWINGING, SWORD_NOISE)
        now.noise_until = now.tick + 1
    else:
        speed = math.hypot(body.velocity_x, body.velocity_z)
        now.deed = RUNNING if speed > 1.1 * WALK_SPEED else WALKING if speed > 0.1 else STANDING


def show_judgement(judge: GameMaster, player: Player, brain: Brain) -> None:
    now, standings = brain.now, brain.scene_rows.standings
    if now.tick % THINK_EVERY:
        return
    judge.pacing.pass_time(THINK_EVERY)
    in_company = [standings[kind].company > 0 for kind in range(len(standings))]
    judge.reflect(in_company, player.weapon != "none", now.deed >= SWINGING)
    for kind, species in enumerate(judge.harmless):
        standing = standings[kind]
        standing.threat, standing.trust, standing.company = judge.threat(species), judge.trusts[kind], 0
    now.lull = judge.pacing.lull
    now.max_attackers = judge.pacing.max_attackers
    now.hesitation = judge.pacing.hesitation
    if now.assailant != NOBODY and brain.creatures.rows.decisions[now.assailant].target == NOBODY:
        now.assailant = NOBODY
