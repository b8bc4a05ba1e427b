"""A world whose players are moved, and whose ground is changed, by somebody else's game."""

import math
from typing import Any, NamedTuple

import numpy as np

from brodilka.ai.records.fields import NOBODY, PLAYER
from brodilka.ai.records.scene import SWINGING, Actor
from brodilka.content.kit import Kit
from brodilka.content.level.doors import travel_ticks
from brodilka.core.arrays import Vector
from brodilka.core.clock import THINK_EVERY
from brodilka.core.compass import heading_of
from brodilka.core.errors import BadInput
from brodilka.core.tables import layout, records, table
from brodilka.nav.ground import Ground
from brodilka.physics.walker import Walker
from brodilka.sim import presence
from brodilka.sim.command import Command
from brodilka.sim.edits import SetDoor
from brodilka.sim.logic.rules import Rules
from brodilka.sim.player import MAX_HEALTH
from brodilka.sim.storage import saves
from brodilka.sim.storage.snapshot import Snapshot
from brodilka.sim.world import World
from brodilka.wildlife.doors import VanishingLeaves
from brodilka.wildlife.footing import find_footing

UNHURTABLE = 1e100  # the host keeps its players' health


class Pose(NamedTuple):
    feet: Vector = (0.0, 0.0, 0.0)
    velocity: tuple[float, float] = (0.0, 0.0)
    heading: float = 0.0
    is_armed: bool = False
    loudness: float | None = None  # of an attack under way
    is_present: bool = False


# Edits, so that a recording repeats them.
class MovePlayers(NamedTuple):
    poses: tuple[Pose, ...]


class Blow(NamedTuple):
    id: int
    amount: float
    player: int


class HostedWorld(World):
    """Each player is a row of the brain's actors. `player` stands for whichever of them is being dealt with.

    A `player_hurt` event's `row` is that player's number.
    """

    def change_ground(self, kit: Kit) -> list[int]:
        """Returns the rows of those who are left with nowhere to stand. Any recording ends here."""
        self.journal = None
        self.kit, self.ground = kit, Ground(kit, self.ground.rays.origin, VanishingLeaves).fork()
        self.brain.ground = self.combat.ground = self.ground
        self.rules = Rules(kit, self.brain, self.player, self.game_master, self.quest)
        self.doors, self.items, self.objects.logic = self.rules.doors, self.rules.items, self.rules.state
        self.rules.state.doors_changed = True
        self.creatures.crowd.motions["is_led"] = False  # its goal may now be walled off
        stranded = find_footing(self.creatures, self.ground)
        self.brain.refit(np.arange(len(self.creatures)))
        return stranded

    def restore(self, snapshot: Snapshot) -> None:
        self._seat(len(snapshot.tables["actors"]) // layout(Actor).itemsize)
        super().restore(snapshot)

    def pack(self, snapshot: Snapshot) -> saves.StoredWorld:
        if len(self.brain.scene.actors) > 1:
            raise BadInput("a world with several players cannot be saved")
        return super().pack(snapshot)

    @property
    def _actors(self) -> Any:
        return self.brain.scene_rows.actors

    def _carry_out(self, edit: Any) -> Any:
        if isinstance(edit, MovePlayers):
            self._move_players(edit.poses or (Pose(),))
        elif isinstance(edit, Blow):
            self._attend(edit.player)
            for row in self.creatures.rows_of([edit.id]):
                self.creatures.rows.memories[row].actor = edit.player
                self.combat.hurt(row, edit.amount, PLAYER, pushed_from=self.player.point)
        elif isinstance(edit, SetDoor):  # the host's has moved already, so ours cannot wait for anybody
            super()._carry_out(edit)
            state, doors = self.rules.state, self.ground.leaves.doors
            state.door_steps = [travel_ticks(door) * state.doors_open[at] for at, door in enumerate(doors)]
            self.doors.resume()
        else:
            return super()._carry_out(edit)

    def _move_players(self, poses: tuple[Pose, ...]) -> None:
        self._seat(max(len(poses), len(self.brain.scene.actors)))
        player = self.player
        for actor, pose in zip(self._actors, poses, strict=False):
            self._become(pose)
            player.cornered = bool(actor.cornered)
            if pose.is_present and self.tick % THINK_EVERY == 0:
                player.feel_round(self.ground)
            presence.show_player(player, actor, self.tick)
            actor.loudness = pose.loudness or 0.0

    def _play(self, command: Command) -> None:
        actors, crowd = self._actors, self.creatures.rows
        for actor in actors:
            if actor.assailant >= 0 and crowd.decisions[actor.assailant].target == NOBODY:
                actor.assailant = NOBODY
        missiles, flying = self.missiles.flying, []
        for missile in missiles:
            gaps = [(not it.present, math.dist(missile.position, (it.x, it.y, it.z))) for it in actors]
            self.missiles.flying = [missile]
            self._against(gaps.index(min(gaps)), self.missiles.fly, self.combat)
            flying += self.missiles.flying
        self.missiles.flying = flying
        first = next((at for at, it in enumerate(actors) if it.present), 0)
        self._against(first, self.fires.burn, self.combat)

    def _perform(self, action: int, rows: list[int]) -> None:
        actors = self.creatures.column("actor")[rows].tolist()
        for number in sorted(set(actors)):
            theirs = [row for row, actor in zip(rows, actors, strict=True) if actor == number]
            self._against(number, super()._perform, action, theirs)

    def _against(self, number: int, deed: Any, *arguments: Any) -> None:
        """Do something in which "the player" is this one."""
        self._attend(number)
        player, first, health = self.player, len(self.events), self.player.health
        player.health = health and UNHURTABLE
        deed(*arguments)
        player.health = health
        for at in range(first, len(self.events)):
            if self.events[at].kind == "player_hurt":
                self.events[at] = self.events[at]._replace(row=number)

    def _attend(self, number: int) -> None:
        actor = self.brain.actor = self.brain.scene_rows.actors[number]
        feet, velocity = (actor.x, actor.y, actor.z), (actor.velocity_x, actor.velocity_z)
        loudness = actor.loudness if actor.deed == SWINGING else None
        heading = heading_of(actor.facing_x, actor.facing_z)
        self._become(Pose(feet, velocity, heading, actor.armed > 0, loudness, actor.present))
        self.player.cornered = bool(actor.cornered)

    def _become(self, pose: Pose) -> None:
        player, (east, north) = self.player, pose.velocity
        player.body, player.heading = Walker(*pose.feet, east, 0.0, north, True), pose.heading
        player.weapon = "sword" if pose.is_armed else "none"
        player.swing_tick = int(pose.loudness is not None)
        player.health = MAX_HEALTH * bool(pose.is_present)

    def _seat(self, count: int) -> None:
        """Make the actors' table this long."""
        brain, old = self.brain, self.brain.scene.actors
        if count != len(old):
            actors = table(Actor, count)
            actors[: len(old)] = old[:count]
            brain.scene = brain.scene._replace(actors=actors)
            brain.scene_rows = records(brain.scene)
            brain.actor = brain.scene_rows.actors[0]
