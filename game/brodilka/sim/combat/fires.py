"""Fire: the level's own, the flamethrower's jet, and the ground that it leaves burning."""

import math
from dataclasses import dataclass, field

import numpy as np

from brodilka.ai.records.fields import NOBODY, PLAYER
from brodilka.ai.records.turns import thinkers
from brodilka.core.arrays import Floats
from brodilka.core.clock import THINK_EVERY, TICKS_PER_SECOND
from brodilka.core.compass import facing
from brodilka.core.tables import columns
from brodilka.physics.walker import EYE_HEIGHT
from brodilka.sim.combat.blows import Combat

Disc = tuple[float, float, float, float]  # x, y, z and radius

JET = ((1.4, 0.6), (2.8, 0.9), (4.4, 1.2))  # metres along it, and its radius there
JET_DAMAGE, GROUND_DAMAGE = 12.0, 4.0  # in one thought
BURN_TICKS, IGNITES_EVERY, BURN_RADIUS = 4 * TICKS_PER_SECOND, 12, 0.7
MOST_FLAMES = len(JET) + BURN_TICKS // IGNITES_EVERY + 1  # beside the level's own


@dataclass
class Fires:
    lasting: list[Disc]
    burning: list[tuple[int, Disc]] = field(default_factory=list)  # each with the tick that it goes out

    @property
    def discs(self) -> Floats:
        return np.array([*self.lasting, *(disc for _, disc in self.burning)]).reshape(-1, 4)

    def burn(self, combat: Combat) -> None:
        tick = combat.brain.now.tick
        if not (self.lasting or self.burning or combat.player.flaming or combat.brain.now.fire_count):
            return
        jet = self._throw_flame(combat) if combat.player.flaming else []
        self.burning = [(out_at, disc) for out_at, disc in self.burning if out_at > tick]
        on_ground = [*(disc for _, disc in self.burning), *self.lasting]
        flames = [*jet, *on_ground]
        combat.brain.now.fire_count = len(flames)
        if flames:
            columns(combat.brain.scene.fires, "x", 4)[: len(flames)] = flames

        # Those who have just thought already know whether they stand in a fire.
        rows = thinkers(len(combat.creatures), tick - 1)
        for row in rows[combat.creatures.facts["fire"][rows] >= 1].tolist():
            touching = (at for at, flame in enumerate(flames) if _scorches(combat, flame, row))
            if (index := next(touching, None)) is not None:
                by = PLAYER if index < len(jet) + len(self.burning) else NOBODY
                combat.hurt(row, JET_DAMAGE if index < len(jet) else GROUND_DAMAGE, by)
        point = combat.player.point
        if tick % THINK_EVERY == 1 and any(math.dist(flame[:3], point) < flame[3] for flame in on_ground):
            combat.hurt(PLAYER, GROUND_DAMAGE, NOBODY)

    def _throw_flame(self, combat: Combat) -> list[Disc]:
        player, rays, longest = combat.player, combat.ground.rays, JET[-1][0]
        (east, north), (up, level) = facing(player.heading), facing(player.pitch - 8)  # it droops
        x, y, z = player.body.x, player.body.y + EYE_HEIGHT - 0.5, player.body.z

        def along(metres: float) -> tuple[float, float, float]:
            return x + east * level * metres, y + up * metres, z + north * level * metres

        free = rays.hit((x, y, z), along(longest))[0] * longest - 0.1
        end = along(free)
        if combat.brain.now.tick % IGNITES_EVERY == 0 and free > 2 * BURN_RADIUS:
            floor = float(rays.floor(end, EYE_HEIGHT)[0])
            if not math.isnan(floor) and not combat.ground.water_depth(end[0], floor, end[2]):
                self.burning.append(
                    (combat.brain.now.tick + BURN_TICKS, (end[0], floor, end[2], BURN_RADIUS))
                )
        return [(*along(min(metres, free)), radius) for metres, radius in JET]


def _scorches(combat: Combat, flame: Disc, row: int) -> bool:
    body, (x, y, z, radius) = combat.creatures.rows.bodies[row], flame
    is_touching = math.dist((x, y, z), (body.x, body.y, body.z)) <= radius + 1.5 * body.radius
    return is_touching and combat.ground.rays.hit((x, y + 0.05, z), combat.middle_of(row))[0] == 1
