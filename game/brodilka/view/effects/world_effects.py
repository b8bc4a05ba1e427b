"""The effects that stand in the world: bursts, flames, missiles and the dust of a stampede."""

import math
from collections.abc import Iterable

import numpy as np
from panda3d.core import NodePath

from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.content.models.format import POSES
from brodilka.core.arrays import Floats, Mask
from brodilka.core.clock import TICK
from brodilka.sim.aiming import Aim
from brodilka.sim.combat.fires import JET
from brodilka.sim.events import Event
from brodilka.sim.world import World
from brodilka.view.effects import sprays
from brodilka.view.effects.bursts import UP, burst
from brodilka.view.effects.food import berries_lying, mouthfuls
from brodilka.view.effects.particles import BORN, Particles, hoop_rows, particle_rows
from brodilka.view.engine import Quality, running_app
from brodilka.view.glows import nearest_glows
from brodilka.view.nearby_events import nearest_of_each_kind

RICHNESS: dict[Quality, int] = {"low": 1, "medium": 2, "high": 3}  # multiplies steady streams
PARTICLES = 600  # at most, times the richness
RANGE = 60  # metres from the camera, beyond which nothing is made
DUST_RANGE = 25
MOST_BURSTS = 5  # of one kind in a tick
MOST_FLAMES = 8  # a tick from all fires together, times the richness
FLAMES_A_METRE = 0.7  # a tick, of a fire's radius
SAMPLED_CREATURES = 256  # looked at each tick for dust and spells
RUNNING = 2.5  # m/s
NOZZLE = (0.2, -0.17, 0.95)  # metres from the eye, where the flamethrower in hand ends
JET_END = (0, -0.75, JET[-1][0] + 0.6)  # the jet droops, and its flames rise a little from there
JET_SPEED = 2.6  # times its length, in a second; drag then stops a flame at about the end
KINDLING_RADIUS = 2.2  # metres
MOST_HALOS, FIREFLIES = 12, 0.07  # the second is from each, in a tick
MARK_FADED = 0.6  # a mark is a ring that is held at this age, in seconds
CASTING = POSES.index("cast")


class Effects:
    def __init__(self, parent: NodePath, world: World, quality: Quality) -> None:
        self._world, self._richness = world, RICHNESS[quality]
        self._dice = np.random.default_rng(world.seed)  # its own, so that watching never changes the world
        self.particles = Particles(parent, PARTICLES * self._richness, self._dice)
        self._marks: list[Floats] = []
        self._glows = np.empty((0, 4))

    def tick(self, events: Iterable[Event]) -> None:
        eye = np.array(running_app().cam.get_pos(self.particles.node))
        for event in nearest_of_each_kind(events, eye.tolist(), MOST_BURSTS):
            if math.dist(event.position, eye) < RANGE:
                burst(event, self._world, self.particles)
        self._throw_flame()
        self._burn(eye)
        self._trail_missiles()
        self._follow_creatures(eye)
        self._kindle_beacon()
        self._shed_fireflies(eye)
        self.particles.advance(TICK)

    def draw(self, blend: float) -> None:
        """Particles run on the world's clock, so they stop when it does."""
        missiles, heads = self._world.missiles, []
        for look, flying in self._missiles_by_look():
            velocity = missiles.velocity[flying]
            heads.append(particle_rows(look.head, missiles.position[flying] - velocity * TICK, velocity))
        if len(food := mouthfuls(self._world)):
            heads.append(particle_rows(sprays.FOOD, food, 0))
        if len(berries := berries_lying(self._world)):
            heads.append(particle_rows(sprays.BERRY._replace(size=(0.065, 0.065)), berries, 0))
        for thrown in self._world.throws.flying:
            at = np.subtract(thrown.position, np.multiply(thrown.velocity, TICK * (1 - blend)))
            heads.append(particle_rows(sprays.BERRY if thrown.kind == "berry" else sprays.STONE, at[None], 0))
        if len(glows := self._glows):
            heads.append(particle_rows(sprays.HALO, glows[:, :3], 0))
        for rows in heads:
            rows[:, BORN] = -1e-4
        self.particles.draw(blend * TICK, heads + self._marks)

    def mark(self, looked_at: int, order: Aim | None) -> None:
        """Faint rings under the creature that the player looks at, and where an order would go."""
        creatures, rays, self._marks = self._world.creatures, self._world.ground.rays, []

        def ring(row: int, spray: sprays.Spray) -> Floats:
            radius = 0.25 + 1.6 * float(creatures.radius[row])
            return hoop_rows(spray._replace(size=(radius, radius)), tuple(creatures.position[row]), rays)

        if order and order.row >= 0:
            self._marks.append(ring(order.row, sprays.SEND_MARK._replace(color=sprays.FOE_COLOR)))
        elif order and order.point and looked_at < 0:
            self._marks.append(hoop_rows(sprays.SEND_MARK, order.point, rays))
        if looked_at >= 0 and not (order and order.row == looked_at):
            self._marks.append(ring(looked_at, sprays.GAZE_MARK))
        for rows in self._marks:
            rows[:, BORN] = -MARK_FADED

    def destroy(self) -> None:
        self.particles.node.remove_node()

    def _missiles_by_look(self) -> list[tuple[sprays.MissileLook, Mask]]:
        looks = self._world.missiles.look
        return [(look, np.array(looks) == name) for name, look in sprays.MISSILES.items() if name in looks]

    def _throw_flame(self) -> None:
        player = self._world.player
        if not player.flaming:
            return
        facing = rotation_matrix((-player.pitch, player.heading, 0))
        eye = np.array(player.eye)
        end = eye + facing @ JET_END
        clear = float(self._world.ground.rays.cast(eye[None], end[None])[0])
        nozzle = eye + facing @ NOZZLE - player.velocity * TICK
        velocity = (end - nozzle) * JET_SPEED + player.velocity
        self.particles.emit(sprays.JET, nozzle, 1 + self._richness, velocity)
        self.particles.emit(sprays.EMBERS._replace(life=0.6, scatter=3), nozzle, 1, velocity * 0.8)
        if clear < 1:  # it splashes on whatever it meets
            self.particles.emit(sprays.BLAZE._replace(scatter=2), eye + (end - eye) * clear * 0.93)

    def _burn(self, eye: Floats) -> None:
        discs = self._world.fires.discs
        if not len(discs):
            return
        distances = np.linalg.norm(discs[:, :3] - eye, axis=1)
        radii = discs[:, 3] * (distances < RANGE)
        wanted = FLAMES_A_METRE * (1 + self._richness) / 2 * radii * (1 + radii)
        wanted *= min(1, MOST_FLAMES * self._richness / max(wanted.sum(), 1e-9))
        burning = np.repeat(discs, (wanted + self._dice.random(len(discs))).astype(int), axis=0)
        rims = self._around(len(burning)) * burning[:, 3:]
        points = burning[:, :3] + rims * self._dice.random((len(burning), 1))
        self.particles.emit(sprays.BLAZE, points + 0.12 * UP)
        chance = self._dice.random(len(points))
        self.particles.emit(sprays.EMBERS, points[chance < 0.15] + UP / 2)
        self.particles.emit(sprays.SMOKE, points[chance > 0.93] + 1.3 * UP)

    def _trail_missiles(self) -> None:
        missiles = self._world.missiles
        for look, flying in self._missiles_by_look():
            ticks_back = 1 + self._dice.random((1 + self._richness, 1, 1))
            behind = missiles.position[flying] - missiles.velocity[flying] * TICK * ticks_back
            for spray in look.trail:
                self.particles.emit(spray, behind)

    def _follow_creatures(self, eye: Floats) -> None:
        creatures = self._world.creatures
        every = len(creatures) // SAMPLED_CREATURES + 1
        rows = slice(self._world.tick % every, None, every)
        feet = creatures.position[rows]
        near = np.abs(feet - eye).max(axis=1) < DUST_RANGE
        running = feet[near & (creatures.speed[rows] > RUNNING) & ~creatures.airborne[rows]]
        if len(running):
            puffs = min(self._dice.poisson(0.12 * every * len(running)), 2 * self._richness)
            kicking = running[self._dice.integers(len(running), size=puffs)]
            self.particles.emit(sprays.DUST, kicking + 0.08 * UP)
        casting = feet[near & (creatures.pose[rows] == CASTING)]
        if len(casting):
            self.particles.emit(sprays.SPORES, casting + 0.8 * self._around(len(casting)) + 0.3 * UP)

    def _kindle_beacon(self) -> None:
        """Light gathers from all round, the more the nearer the beacon is to catching."""
        quest = self._world.quest
        if quest.lighting is None or quest.blocked:
            return
        foot = np.array(self._world.kit.level.objects[quest.lighting].position)
        out = KINDLING_RADIUS * self._around(1 + int(3 * quest.progress))
        velocity = (1.6 * UP - out) / sprays.KINDLING.life
        self.particles.emit(sprays.KINDLING, foot + out + 0.2 * UP, 1, velocity)

    def _shed_fireflies(self, eye: Floats) -> None:
        self._glows = nearest_glows(self._world, eye, MOST_HALOS)
        if (sheds := self._dice.random(len(self._glows)) < FIREFLIES).any():
            self.particles.emit(sprays.FIREFLY, self._glows[sheds, :3])

    def _around(self, count: int) -> Floats:
        angles = self._dice.uniform(0, 2 * np.pi, count)
        return np.stack([np.sin(angles), np.zeros(count), np.cos(angles)], axis=1)
