"""A blow and what follows it: pain, grudges, death, and rising again."""

import math

from brodilka.ai.brain import Brain
from brodilka.ai.decision.play_states import gap_to_target, interrupt
from brodilka.ai.movement.waypoint import stop
from brodilka.ai.perception.senses import learn_of_player
from brodilka.ai.records.dice import roll
from brodilka.ai.records.fields import NOBODY, PLAYER
from brodilka.ai.species.tables import DEATH, GONE, PAIN, RAISE, XDEATH
from brodilka.core.arrays import Vector
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.physics.walker import EYE_HEIGHT
from brodilka.sim.director.game_master import GameMaster
from brodilka.sim.events import Event
from brodilka.sim.player import Player
from brodilka.sim.presence import show_player

KNOCK_BACK = 600.0  # m/s times mass
MAX_KNOCK_BACK = 7.0  # m/s
RAISE_REACH = 2.5  # metres
QUARREL = 6 * TICKS_PER_SECOND  # a creature keeps to a foe this long, whoever else hits it


class Combat:
    """Those who can be hurt, the judge of it, and where it is reported. Weapons act through this."""

    def __init__(self, brain: Brain, player: Player, judge: GameMaster, events: list[Event]) -> None:
        self.brain, self.creatures, self.ground = brain, brain.creatures, brain.ground
        self.player, self.judge, self.events = player, judge, events

    def feet_of(self, row: int) -> Vector:
        body = self.creatures.rows.bodies[row]
        return body.x, body.y, body.z

    def middle_of(self, row: int) -> Vector:
        """Of a creature, or of the player."""
        if row == PLAYER:
            return self.player.body.x, self.player.body.y + EYE_HEIGHT * 0.7, self.player.body.z
        body = self.creatures.rows.bodies[row]
        return body.x, body.y + self.creatures.rows.traits[row].height * 0.6, body.z

    def hurt(self, row: int, damage: float, by: int, pushed_from: Vector | None = None) -> None:
        """Hurt a creature, or the player. `by` is a creature's row, PLAYER or NOBODY."""
        if row == PLAYER:
            self._hurt_player(damage, by)
            return
        crowd, tables, tick = self.creatures.rows, self.creatures.compiled.rows, self.brain.now.tick
        body, life, memory, playhead = (
            crowd.bodies[row],
            crowd.lives[row],
            crowd.memories[row],
            crowd.playheads[row],
        )
        if not body.alive or damage <= 0:
            return
        species, damage = self.creatures.species_of(row), damage * (1 - crowd.traits[row].armour)
        life.health, life.hurt_at, playhead.reaction, crowd.facts[row].pain = (
            life.health - damage,
            tick,
            0,
            1.0,
        )
        self.events.append(Event("hurt", self.middle_of(row), row, by, damage))
        if pushed_from:
            self.shove(row, pushed_from, min(KNOCK_BACK / species.mass, MAX_KNOCK_BACK))

        if by == PLAYER:
            self._blame_player(row)
        elif by >= 0 and by != row and memory.foe in (NOBODY, by):
            memory.foe, memory.foe_until = by, tick + QUARREL
        if life.health <= 0:
            self._kill(row, by)
        elif (pain := tables.species[body.species].entries[PAIN]) >= 0 and roll(
            crowd, row
        ) < species.pain_chance:
            interrupt(playhead, tables, pain, tick)
            playhead.assaulting = False

    def shove(self, row: int, away_from: Vector, speed: float) -> None:
        body, avoidance = self.creatures.rows.bodies[row], self.creatures.rows.avoidances[row]
        east, north = body.x - away_from[0], body.z - away_from[2]
        scale = speed / max(math.hypot(east, north), 1e-6)
        avoidance.shove_x, avoidance.shove_z, avoidance.is_pushed = east * scale, north * scale, True

    def raise_corpse(self, row: int) -> None:
        """Its target, if that is a body at rest within reach, comes back whole and with no quarrel."""
        crowd, tables = self.creatures.rows, self.creatures.compiled.rows
        target = crowd.decisions[row].target
        if target < 0:
            return
        body, life, playhead = crowd.bodies[target], crowd.lives[target], crowd.playheads[target]
        species = tables.species[body.species]
        is_at_rest = not body.alive and not body.gone and tables.states[playhead.state].ticks < 0
        is_near = gap_to_target(crowd, self.brain.scene_rows, row) <= RAISE_REACH
        if is_at_rest and is_near and species.entries[RAISE] >= 0:
            body.alive = body.solid = True
            life.health, life.provoked, crowd.memories[target].foe = (
                crowd.traits[target].health,
                False,
                NOBODY,
            )
            crowd.decisions[target].activity = species.first_activity
            playhead.reaction = species.reaction_time * self.judge.pacing.hardship.has_reaction_time
            crowd.facts[target].aware = crowd.facts[target].pain = 0.0
            interrupt(playhead, tables, species.entries[RAISE], self.brain.now.tick)
            self.events.append(Event("raised", self.feet_of(target), target, row))

    def _blame_player(self, row: int) -> None:
        crowd, judge, now = self.creatures.rows, self.judge, self.brain.now
        life, decision = crowd.lives[row], crowd.decisions[row]
        species = self.creatures.species_names[crowd.bodies[row].species]
        is_attacking = (
            self.creatures.compiled.rows.activities[decision.activity].attacks and decision.target == PLAYER
        )
        life.provoked = (life.provoked and crowd.facts[row].aware > 0) or not is_attacking
        show_player(self.player, now)
        learn_of_player(crowd, now, row)
        crowd.memories[row].foe, crowd.facts[row].habit = NOBODY, 0.0
        judge.witness_blow(species, not life.provoked)
        if not judge.harmless[species] or not life.provoked:
            judge.pacing.blow_landed()
        if life.health <= 0:
            judge.witness_kill(species, life.id, row, now.tick, self.feet_of(row), not life.provoked)

    def _kill(self, row: int, by: int) -> None:
        crowd, tables, now = self.creatures.rows, self.creatures.compiled.rows, self.brain.now
        body, decision, avoidance = crowd.bodies[row], crowd.decisions[row], crowd.avoidances[row]
        entries = tables.species[body.species].entries
        is_gibbed = crowd.lives[row].health < -crowd.traits[row].health and entries[XDEATH] >= 0
        death = entries[XDEATH] if is_gibbed else entries[DEATH] if entries[DEATH] >= 0 else GONE
        stop(crowd, row)
        interrupt(crowd.playheads[row], tables, death, now.tick)
        body.alive = body.hunting = avoidance.near_fire = avoidance.by_the_player = False
        crowd.playheads[row].assaulting = crowd.memories[row].notices_player = crowd.orders[row].has_order = (
            False
        )
        body.alarm, avoidance.contact_count = 0.0, 0
        decision.target, decision.levels[:] = NOBODY, [0.0] * len(decision.levels)
        if now.assailant == row:
            now.assailant = NOBODY
        if by >= 0 and crowd.bodies[by].hunting:
            crowd.facts[by].empty = 0.0
        self.events.append(Event("killed", self.feet_of(row), row, by))
        if is_gibbed:
            self.events.append(Event("gibbed", self.middle_of(row), row, by))

    def _hurt_player(self, damage: float, by: int) -> None:
        player, pacing, crowd = self.player, self.judge.pacing, self.creatures.rows
        if player.dead or damage <= 0:
            return
        damage *= pacing.hardship.damage
        player.health, player.ticks_unhurt = max(player.health - damage, 0.0), 0
        self.events.append(Event("player_hurt", player.point, by=by, amount=damage))
        if by >= 0:
            pacing.player_hurt(damage)
            if crowd.bodies[by].hunting:
                crowd.facts[by].empty *= 0.7
        if player.dead:
            pacing.player_died()
            self.brain.now.assailant = NOBODY
            self.events.append(Event("player_died", player.point, by=by))
