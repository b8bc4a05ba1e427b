"""A blow and what follows it: pain, grudges, death, and rising again."""

import math

from brodilka.ai.brain import Brain
from brodilka.ai.decision.play_states import NOURISHMENT, gap_to_target, interrupt, make_noise
from brodilka.ai.movement.waypoint import stop
from brodilka.ai.perception.opinion import judge_deed
from brodilka.ai.perception.player import learn_of_player
from brodilka.ai.perception.tracking import start_quarrel
from brodilka.ai.records.body import bulk
from brodilka.ai.records.dice import roll
from brodilka.ai.records.fields import NOBODY, PLAYER
from brodilka.ai.records.perception import FELT, KILLED, RESCUED, WOUNDED
from brodilka.ai.records.percepts import forget, whom
from brodilka.ai.species.subjects import FIRE, FOE, LOST, THE_PLAYER
from brodilka.ai.species.tables import DEATH, GONE, IS_FRIEND, PAIN, RAISE, XDEATH
from brodilka.ai.stimuli import add_deed
from brodilka.core.arrays import Vector
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.physics.walker import EYE_HEIGHT
from brodilka.sim import company
from brodilka.sim.director.game_master import GameMaster
from brodilka.sim.director.history import Deed
from brodilka.sim.events import Event, Kind
from brodilka.sim.player import Player
from brodilka.sim.presence import show_player

KNOCK_BACK = 600.0  # m/s times mass
MAX_KNOCK_BACK = 7.0  # m/s
RAISE_REACH, FEEDING_REACH = 2.5, 1.0  # metres
BLOW_CARRIES = 12.0  # metres, in the open, to ordinary ears
MEAT = 3.0  # bellies in a body as big as the eater
OWN_SKIN = 3.0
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
        body, life = crowd.bodies[row], crowd.lives[row]
        memory, playhead = crowd.memories[row], crowd.playheads[row]
        if not body.alive or damage <= 0:
            return
        species = self.creatures.species_of(row)
        damage = damage * (1 - crowd.traits[row].armour) / life.growth
        life.health -= damage
        life.hurt_at, playhead.reaction, crowd.facts[row].pain = tick, 0, 1.0
        self.events.append(Event("hurt", self.middle_of(row), row, by, damage))
        if pushed_from:
            self.shove(row, pushed_from, min(KNOCK_BACK / species.mass, MAX_KNOCK_BACK))

        make_noise(body, BLOW_CARRIES, self.brain.next_thought - 1)
        memory.hurt_by = FIRE if crowd.facts[row].fire > 0 and by < 0 else LOST
        if by == PLAYER:
            memory.hurt_by = THE_PLAYER
            self._blame_player(row, damage / crowd.traits[row].health)
        elif by >= 0 and by != row:
            relation = tables.relations[body.species * len(tables.species) + crowd.bodies[by].species]
            is_free = tick >= memory.foe_until or whom(crowd, row, FOE) in (NOBODY, by)
            if is_free and not relation & IS_FRIEND:
                start_quarrel(crowd, row, by, FELT, tick + QUARREL)
            memory.hurt_by = FOE
        pain = tables.species[body.species].entries[PAIN]
        if life.health <= 0:
            self.die(row, "killed", by)
        elif pain >= 0 and roll(crowd, row) < species.pain_chance:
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
            life.health, life.provoked, crowd.memories[target].known = crowd.traits[target].health, False, 0
            crowd.facts[target].strength, life.meat = 1.0, 1.0
            crowd.decisions[target].activity = species.first_activity
            playhead.reaction = species.reaction_time * self.judge.pacing.hardship.has_reaction_time
            crowd.facts[target].aware = crowd.facts[target].pain = 0.0
            interrupt(playhead, tables, species.entries[RAISE], self.brain.now.tick)
            self.events.append(Event("raised", self.feet_of(target), target, row))

    def eat_body(self, row: int, body: int, most: float) -> None:
        """Up to that share of a belly. A body holds so many bellies by the two creatures' bulk."""
        crowd = self.creatures.rows
        life, facts = crowd.lives[body], crowd.facts[row]
        eaten, own = (bulk(crowd.traits[it]) * crowd.lives[it].growth for it in (body, row))
        bellies = MEAT * eaten / own
        meal = min(facts.empty, most, life.meat * bellies)
        facts.empty, life.meat = facts.empty - meal, max(life.meat - meal / bellies, 0.0)

    def feed(self, row: int) -> None:
        """A bite of the body that it went to, if that is within reach."""
        crowd, body = self.creatures.rows, self.creatures.rows.decisions[row].target
        is_dead = body >= 0 and not crowd.bodies[body].alive
        if is_dead and gap_to_target(crowd, self.brain.scene_rows, row) <= FEEDING_REACH:
            self.eat_body(row, body, NOURISHMENT)

    def die(self, row: int, cause: Kind, by: int = NOBODY) -> None:
        """`cause` is the event that reports it."""
        crowd, tables, actor = self.creatures.rows, self.creatures.compiled.rows, self.brain.actor
        body, life = crowd.bodies[row], crowd.lives[row]
        decision, avoidance = crowd.decisions[row], crowd.avoidances[row]
        entries = tables.species[body.species].entries
        is_gibbed = life.health < -crowd.traits[row].health and entries[XDEATH] >= 0
        death = entries[XDEATH] if is_gibbed else entries[DEATH] if entries[DEATH] >= 0 else GONE
        stop(crowd, row)
        interrupt(crowd.playheads[row], tables, death, self.brain.now.tick)
        body.alive = body.hunting = avoidance.near_fire = avoidance.by_the_player = False
        crowd.playheads[row].assaulting = crowd.memories[row].notices_player = False
        crowd.orders[row].has_order = False
        body.alarm, avoidance.contact_count, life.health, life.mate = 0.0, 0, min(life.health, 0.0), NOBODY
        decision.target, decision.aim, decision.levels[:] = NOBODY, LOST, [0.0] * len(decision.levels)
        if actor.assailant == row:
            actor.assailant = NOBODY
        if by >= 0 and crowd.bodies[by].hunting:
            self.eat_body(by, row, 1.0)
            crowd.facts[by].empty *= self.brain.now.life_cycle  # without one, any kill is a whole meal
        self.events.append(Event(cause, self.feet_of(row), row, by))
        company.note_death(self.judge.chronicle, self.brain, row, by, self.events)
        if is_gibbed:
            self.events.append(Event("gibbed", self.middle_of(row), row, by))

    def _blame_player(self, row: int, harm: float) -> None:
        crowd, judge, brain = self.creatures.rows, self.judge, self.brain
        life, decision = crowd.lives[row], crowd.decisions[row]
        species = self.creatures.species_name(row)
        attacks = self.creatures.compiled.rows.activities[decision.activity].attacks
        was_attacking = attacks and decision.target == PLAYER
        life.provoked = (life.provoked and crowd.facts[row].aware > 0) or not was_attacking
        show_player(self.player, brain.actor, brain.now.tick)
        learn_of_player(crowd, brain.actor, row, FELT)
        forget(crowd, row, FOE)
        crowd.facts[row].companion = crowd.facts[row].called = crowd.facts[row].sent = 0.0
        crowd.facts[row].habit, brain.actor.attacked_at, is_dead = 0.0, brain.now.tick, life.health <= 0
        if not judge.harmless[species] or not life.provoked:
            judge.pacing.blow_landed()
        blow = judge.witness_blow(
            species,
            life.id,
            row,
            brain.now.tick,
            self.feet_of(row),
            not life.provoked,
            None if is_dead else harm,
        )
        self._show_deed(blow, KILLED if is_dead else WOUNDED)
        if is_dead and attacks and (saved := decision.target) >= 0 and crowd.bodies[saved].alive:
            kind = self.creatures.species_name(saved)
            if judge.harmless[kind] and not judge.harmless[species]:
                rescue = judge.witness_rescue(
                    kind, crowd.lives[saved].id, saved, brain.now.tick, self.feet_of(saved)
                )
                self._show_deed(rescue, RESCUED)

    def _show_deed(self, deed: Deed, kind: int) -> None:
        """To whoever can see it; the one that it was done to needs no eyes, and minds it more."""
        weights, species = self.judge.weights(deed), self.creatures.rows.bodies[deed.row].species
        brain, place = self.brain, self.middle_of(deed.row)
        add_deed(brain.scene_rows, brain.next_thought, place, kind, species, deed.id, weights)
        judge_deed(self.creatures.rows, deed.row, OWN_SKIN * weights[0], kind, deed.id)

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
            self.judge.chronicle.deaths += 1
            self.brain.actor.assailant = NOBODY
            self.events.append(Event("player_died", player.point, by=by))
