"""Shows the creatures' brain how the player looks and sounds, and what the GameMaster says of them."""

import math
from typing import TYPE_CHECKING

from brodilka.ai.records.crowd import NOBODY
from brodilka.ai.records.scene import FLAMING, RUNNING, STANDING, SWINGING, WALKING
from brodilka.core.clock import THINK_EVERY
from brodilka.core.compass import facing
from brodilka.physics.walker import WALK_SPEED

if TYPE_CHECKING:
    from brodilka.sim.world import World

MENACE = {"none": 0.0, "sword": 0.5, "flamethrower": 1.0}
SWORD_NOISE, FLAME_NOISE = 12.0, 20.0  # metres, in the open, to ordinary ears
LURE_EVERY = 3 * THINK_EVERY  # ticks; chasers aim their paths at where the player then was


def show_player(world: "World") -> None:
    player, body, now = world.player, world.player.body, world.brain.now
    has_jumped_far = abs(body.x - now.player_x) + abs(body.z - now.player_z) > 2
    now.player_x, now.player_y, now.player_z = body.x, body.y, body.z
    now.velocity_x, now.velocity_z = body.velocity_x, body.velocity_z
    now.facing_x, now.facing_z = facing(player.heading)
    now.armed, now.present, now.cornered = MENACE[player.weapon], not player.dead, player.cornered
    if now.tick % LURE_EVERY == 0 or has_jumped_far:
        now.lure_x, now.lure_y, now.lure_z = body.x, body.y, body.z
    if player.flaming or player.swing_tick:
        now.deed, now.noise_radius = (FLAMING, FLAME_NOISE) if player.flaming else (SWINGING, SWORD_NOISE)
        now.noise_until = now.tick + 1
    else:
        speed = math.hypot(body.velocity_x, body.velocity_z)
        now.deed = RUNNING if speed > 1.1 * WALK_SPEED else WALKING if speed > 0.1 else STANDING


def show_judgement(world: "World") -> None:
    judge, now, standings = world.game_master, world.brain.now, world.brain.scene_rows.standings
    if now.tick % THINK_EVERY:
        return
    judge.pacing.pass_time(THINK_EVERY)
    in_company = [standings[kind].company > 0 for kind in range(len(standings))]
    judge.reflect(in_company, world.player.weapon != "none", now.deed >= SWINGING)
    for kind, species in enumerate(judge.harmless):
        standing = standings[kind]
        standing.threat, standing.trust, standing.company = judge.threat(species), judge.trusts[kind], 0
    now.lull = judge.pacing.lull
    now.max_attackers = judge.pacing.max_attackers
    now.hesitation = judge.pacing.hesitation
    if now.assailant != NOBODY and world.creatures.rows.minds[now.assailant].target == NOBODY:
        now.assailant = NOBODY
