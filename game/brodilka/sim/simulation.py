"""The simulation's parts, the order in which they take a tick, and what each edit does to them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from brodilka.ai.brain import Brain
from brodilka.ai.population.birth import plan_spawns, spawns_of
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.population.genome import set_trait
from brodilka.ai.population.reload import change_species
from brodilka.ai.population.rows import release_rows
from brodilka.ai.records.fields import NOBODY
from brodilka.ai.records.grass import Grass
from brodilka.ai.records.landmarks import Landmarks
from brodilka.ai.records.scene import HAS_ARRIVED, IS_LOST
from brodilka.ai.species.compile import CompiledSpecies
from brodilka.ai.species.extensions import BUILT_IN_ACTIONS, CRY, EAT, LAUNCH, REVIVE, STRIKE
from brodilka.ai.stimuli import add_noise
from brodilka.content.kit import Kit, require_known_names
from brodilka.content.level.objects import Beacon, Fire, Hint, Pickup, Spawn
from brodilka.content.level.references import rule_mistakes
from brodilka.content.species.format import Species
from brodilka.core.arrays import Ints
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.errors import BadInput
from brodilka.nav.ground import Ground
from brodilka.physics.walker import Walker
from brodilka.sim import company, ecology, edits, presence
from brodilka.sim.combat.blows import Combat
from brodilka.sim.combat.fires import MOST_FLAMES, Fires
from brodilka.sim.combat.melee import strike, swing_sword
from brodilka.sim.combat.missiles import Missiles
from brodilka.sim.command import Command
from brodilka.sim.director.chronicle import Chronicle
from brodilka.sim.director.game_master import GameMaster
from brodilka.sim.director.names import NAMES
from brodilka.sim.director.pacing import Pacing
from brodilka.sim.events import Event
from brodilka.sim.logic import travel
from brodilka.sim.logic.quest import Quest
from brodilka.sim.logic.rules import Rules
from brodilka.sim.logic.state import Arrival
from brodilka.sim.player import SWING_LANDS, Player
from brodilka.sim.storage.snapshot import Objects, Snapshot, restore_snapshot, take_snapshot
from brodilka.sim.throws import Throws
from brodilka.sim.verbs import Verbs

SWEEP_EVERY = TICKS_PER_SECOND  # rows change hands in batches, since each batch costs a pass over the crowd


class Simulation:
    """It starts with no creatures. `World` adds the checks and the calls that programs use."""

    def __init__(self, kit: Kit, seed: int, pacing: Pacing, ground: Ground) -> None:
        level, ground = kit.level, ground.fork()
        if mistake := next(rule_mistakes(level, kit.species), None):
            raise BadInput(f"{level.path}: {mistake}")
        self.kit, self.seed, self.ground = kit, seed, ground
        self.creatures, self.grass = Creatures(CompiledSpecies(kit.species, kit.sources)), Grass(level)
        self.fires = Fires([(*it.position, it.radius) for it in level.objects if isinstance(it, Fire)])
        self.brain = Brain(
            self.creatures, ground, self.grass, Landmarks(level), len(self.fires.lasting) + MOST_FLAMES
        )
        self.brain.now.life_cycle = level.life_cycle
        start = level.player
        self.player = Player(Walker(*start.position), start.heading, start.position, start.position)
        self.game_master = GameMaster({name: one.harmless for name, one in kit.species.items()}, pacing)
        self.game_master.chronicle = Chronicle(level.name, seed % NAMES)
        self.missiles, self.throws = Missiles(), Throws()
        sights = [at for at, thing in enumerate(level.objects) if isinstance(thing, Beacon | Pickup | Hint)]
        self.quest = Quest([at for at in sights if isinstance(level.objects[at], Beacon)], sights)
        self.quest.objective = level.objective
        self.rules = Rules(kit, self.brain, self.player, self.game_master, self.quest)
        self.doors, self.items, self.lighting = self.rules.doors, self.rules.items, self.rules.lighting
        self.events: list[Event] = []
        self.combat = Combat(self.brain, self.player, self.game_master, self.events)
        self.verbs = Verbs(level, self.combat, self.items, self.fires, self.throws)
        self.objects = Objects(
            self.player,
            self.game_master,
            self.quest,
            self.missiles,
            self.fires,
            self.events,
            self.rules.state,
            self.throws,
            self.brain.pathfinder.budget,
        )

    @property
    def tick(self) -> int:
        return self.brain.now.tick

    @property
    def piles(self) -> np.ndarray:
        """Of food that creatures have carried together: `x`, `y`, `z` and `mouthfuls`."""
        piles = self.brain.scene.piles[: self.brain.now.pile_count]
        return piles[piles["mouthfuls"] > 0]

    @property
    def berries(self) -> np.ndarray:
        """That lie on the ground: `x`, `y`, `z` and `bites`."""
        return self.brain.scene.berries[self.brain.scene.berries["bites"] > 0]

    @property
    def arrival(self) -> Arrival | None:
        """What the player brought from the level before."""
        return self.rules.state.arrival

    def snapshot(self) -> Snapshot:
        return take_snapshot(self.brain, self.objects, self.kit.species)

    def restore(self, snapshot: Snapshot) -> None:
        if snapshot.species is not self.kit.species:
            self.creatures.compiled = CompiledSpecies(snapshot.species, self.kit.sources)
            self.kit = replace(self.kit, species=snapshot.species)
        restore_snapshot(self.brain, self.objects, snapshot)
        self.rules.resume()

    def _populate(self, arrival: Arrival | None) -> None:
        level, self.rules.state.arrival = self.kit.level, arrival
        self._add({f"{level.path}: objects[{index}].": spawn for index, spawn, _ in spawns_of(level)})
        if arrival:
            self._receive(arrival)
        self.ground.walk_map.finish_for(len(self.creatures))

    def _receive(self, arrival: Arrival) -> None:
        travel.arrive(arrival, self.player, self.game_master)
        for index in arrival.items:
            self.items.give(index)
        for follower in arrival.followers:
            with suppress(BadInput):  # one for whom this level has no room stays behind
                rows = self._add({"follower.": follower.spawn})
                travel.settle(follower, self.creatures, rows, self.game_master.chronicle)

    def _advance(self, command: Command) -> list[Event]:
        if self.rules.state.doors_changed:
            self.rules.state.doors_changed = False
            self._report_journeys([], self.brain.pathfinder.plan_again(self.ground, self.tick))
        self.doors.advance(self.player, self.creatures, self.events)
        self._play(command)
        presence.show_judgement(self.game_master, self.player, self.brain)
        if self.lighting:
            self.lighting.show(self.brain)
        if requests := self.brain.think(self):
            self._report_journeys(requests[HAS_ARRIVED], requests[IS_LOST])
            ecology.answer_requests(self.combat, requests)
            self.verbs.answer_requests(requests)
        for action, rows in self.brain.act().items():
            self._perform(action, rows)
        self.quest.advance(self.kit.level, self.player, self.brain, self.rules.state.flags, self.events)
        self.rules.advance(self._carry_out, self.events)
        if self.tick % SWEEP_EVERY == 0:
            company.review(self.game_master.chronicle, self.brain, self.player, self.events)
            gone = np.flatnonzero(self.creatures.gone)
            self._remove(gone[~self.creatures.column("vacant")[gone]])
            if self.brain.now.life_cycle:
                ecology.bear_young(self.brain, self.seed, self.events)
        self.brain.end_tick()
        events, self.events[:] = self.events.copy(), []
        return events

    def _play(self, command: Command) -> None:
        """The player's part of a tick: what they do, what hits them, and how they then look to creatures."""
        self.player.act(command, self.ground, self.tick, self.events)
        if command.drop and self.rules.state.carried and not self.player.dead:
            self.items.drop(self.rules.state.carried[-1], self.player, self.ground, self.events)
        if self.player.swing_tick == SWING_LANDS:
            swing_sword(self.combat)
        if command.call or command.send or command.throw:
            self.verbs.use(command)
        self.throws.fly(self.brain, self.events)
        self.fires.burn(self.combat)
        self.missiles.fly(self.combat)
        presence.show_player(self.player, self.brain.actor, self.tick)

    def _carry_out(self, edit: edits.Edit) -> Any:
        """An edit that is refused changes nothing."""
        rows_of, kills = self.creatures.rows_of, self.game_master.kills
        match edit:
            case edits.Damage(id, amount, by):
                for row in rows_of([id]):
                    self.combat.hurt(row, amount, by if by < 0 else next(iter(rows_of([by])), NOBODY))
            case edits.Place(position):
                self.player.body = Walker(*position)
            case edits.ReturnToCheckpoint():
                self.player.return_to_checkpoint(self.events)
            case edits.MoveTo(ids, point):
                rows = rows_of(ids)
                can_go = self.brain.pathfinder.give_order(self.ground, rows, point, self.tick)
                self.events += [Event("unreachable", point, rows[at]) for at in np.flatnonzero(~can_go)]
                return can_go
            case edits.Call(ids):
                self.verbs.call(np.array(rows_of(ids), int))
            case edits.Send(ids, int(foe)):
                for row in rows_of([foe]):
                    self.verbs.send(np.array(rows_of(ids), int), self.combat.feet_of(row), row)
            case edits.Send(ids, (x, y, z)):
                self.verbs.send(np.array(rows_of(ids), int), (x, y, z), NOBODY)
            case edits.SetTrait(id, name, value):
                for row in rows_of([id]):
                    set_trait(self.creatures, row, name, value)
                    self.brain.refit(np.array([row]))
            case edits.AddCreatures(spawn):
                require_known_names(spawn, self.kit.species, "spawn")
                return self._add({"spawn.": spawn} if spawn.count else {})
            case edits.Noise(position, radius):
                add_noise(self.brain.scene_rows, self.brain.next_thought, position, radius)
            case edits.SetDoor(name, is_open):
                self.doors.set(name, is_open, self.events)
            case edits.RemoveCreatures(ids):
                self._remove(np.array(rows_of(ids), np.int64))
            case edits.StrikeKill(id, tick):
                if theirs := [at for at, kill in enumerate(kills) if kill.id == id]:
                    self.game_master.strike_kill(min(theirs, key=lambda at: abs(kills[at].tick - tick)))
            case edits.StrikeNthKill(index) if index < len(kills):
                self.game_master.strike_kill(index)
            case edits.ChangeSpecies(species):
                self._change_species(species)
        return None

    def _add(self, spawns: dict[str, Spawn]) -> Ints:
        rows = self.brain.welcome(
            plan_spawns(self.creatures, self.ground, self.brain.landmarks, spawns, self.seed), self.seed
        )
        self.creatures.crowd.playheads["reaction"][rows] *= self.game_master.pacing.hardship.has_reaction_time
        if self.lighting:
            self.lighting.shine_on(self.brain, rows)
        if self.arrival:
            travel.spread_word(self.arrival, self.creatures, rows)
        self._note_species()
        return rows

    def _note_species(self) -> None:
        compiled = self.creatures.compiled
        present = [
            compiled.species_names[at] for at in np.flatnonzero(np.bincount(self.creatures.species_index))
        ]
        named = {*present, *self.game_master.met}
        self.game_master.met = {
            name: compiled.plural(name) for name in compiled.species_names if name in named
        }

    def _remove(self, rows: Ints) -> None:
        if len(rows):
            release_rows(self.creatures, rows)
            is_vacant, actor = self.creatures.column("vacant"), self.brain.actor
            self.missiles.forget(is_vacant)
            actor.assailant = (
                NOBODY if actor.assailant >= 0 and is_vacant[actor.assailant] else actor.assailant
            )

    def _change_species(self, changed: dict[str, Species]) -> None:
        """A running world keeps its list of species, since creatures go by their numbers."""
        species = {name: changed.get(name, old) for name, old in self.kit.species.items()}
        change_species(
            self.creatures,
            CompiledSpecies(species, self.kit.sources),
            self.brain.landmarks,
            self.seed,
            self.tick,
        )
        self.kit = replace(self.kit, species=species)
        self.game_master.harmless = {name: one.harmless for name, one in species.items()}
        self._note_species()
        self.brain.refit(np.arange(len(self.creatures)))

    def _report_journeys(self, arrived: list[int], lost: list[int]) -> None:
        for row in arrived:
            self.events.append(Event("arrived", self.combat.middle_of(row), row))
        for row in lost:
            route = self.creatures.rows.routes[row]
            self.events.append(Event("unreachable", (route.goal_x, route.goal_y, route.goal_z), row))

    def _perform(self, action: int, rows: list[int]) -> None:
        """The actions of state rows that reach beyond the creature itself."""
        compiled = self.creatures.compiled
        if action >= len(BUILT_IN_ACTIONS):
            compiled.actions[compiled.action_names[action]](self, np.array(rows))
            return
        if action == CRY:
            middle_of = self.combat.middle_of
            self.events += [Event("cry", middle_of(row), row) for row in rows]
            return
        deeds: Any = {
            STRIKE: strike,
            LAUNCH: self.missiles.launch,
            REVIVE: Combat.raise_corpse,
            EAT: Combat.feed,
        }
        for row in rows:
            if self.creatures.alive[row]:
                deeds[action](self.combat, row)
