"""The GameMaster judges the player by whom they have killed."""

import math
from dataclasses import dataclass, field

from brodilka.core.arrays import Vector
from brodilka.core.clock import THINK
from brodilka.core.errors import BadInput, suggest
from brodilka.sim.director.history import Kill
from brodilka.sim.director.pacing import Pacing
from brodilka.sim.director.verdict import tell_verdict

# What a kill adds to a grudge: (victim is harmless, judge is harmless, they are kin).
GRUDGES = {
    (True, True, True): 0.35,
    (True, True, False): 0.2,
    (True, False, False): 0.02,
    (False, True, False): 0.0,
    (False, False, True): 0.2,
    (False, False, False): 0.05,
}
SELF_DEFENCE = 0.1  # of the grudge, for a harmless creature that attacked first
GRUDGE_SECONDS = 240.0  # to fade to 37%
PEACE_SPEEDUP = 4.0  # grudges fade this much faster in peaceful company
TRUST_SECONDS = 30.0  # of peaceful company, with the sword put away, to full trust
ARMED_TRUST = 0.3  # the most that a drawn weapon allows to grow
TRUST_PER_BLOW = 0.5
PEACE_AFTER = 25  # thoughts after an attack before company counts as peaceful


@dataclass
class GameMaster:
    harmless: dict[str, bool]  # by species
    pacing: Pacing
    kills: list[Kill] = field(default_factory=list)
    grudges: list[float] = field(default_factory=list)  # by species, as are the next two
    clocks: list[float] = field(default_factory=list)
    trusts: list[float] = field(default_factory=list)
    calm_for: int = PEACE_AFTER

    def __post_init__(self) -> None:
        for per_species in (self.grudges, self.clocks, self.trusts):
            per_species += [0.0] * (len(self.harmless) - len(per_species))

    def threat(self, species: str) -> float:
        """0..1: how dangerous that species holds the player to be."""
        return 1 - math.exp(-self.grudges[self._index(species)])

    def trust(self, species: str) -> float:
        return self.trusts[self._index(species)]

    def weight(self, kill: Kill, species: str) -> float:
        """What one kill still adds to a species' grudge. Threat is 1 - exp(-the sum of these)."""
        index, victim_is_harmless = self._index(species), self.harmless[kill.species]
        weight = GRUDGES[victim_is_harmless, self.harmless[species], kill.species == species]
        excuse = SELF_DEFENCE if kill.attacking and victim_is_harmless else 1.0
        return weight * excuse * math.exp(kill.clocks[index] - self.clocks[index])

    def verdict(self) -> tuple[str, list[str]]:
        """A title for the player, and what they did to earn it."""
        standings = {name: (self.threat(name), self.trust(name)) for name, it in self.harmless.items() if it}
        return tell_verdict(self.kills, standings)

    def witness_blow(self, species: str, was_attacking: bool) -> None:
        if not was_attacking:
            index = self._index(species)
            self.trusts[index] = max(self.trusts[index] - TRUST_PER_BLOW, 0.0)

    def witness_kill(
        self, species: str, id: int, row: int, tick: int, position: Vector, attacking: bool
    ) -> None:
        self.kills.append(Kill(species, id, row, tick, position, attacking, self.clocks.copy()))
        for index, judge in enumerate(self.harmless):
            self.grudges[index] += self.weight(self.kills[-1], judge)

    def strike_kill(self, index: int) -> None:
        del self.kills[index]
        self.grudges = [sum(self.weight(kill, judge) for kill in self.kills) for judge in self.harmless]

    def reflect(self, in_company: list[bool], is_armed: bool, is_attacking: bool) -> None:
        """Once a thought: let grudges fade, and trust grow with the species that are calmly near."""
        self.calm_for = 0 if is_attacking else min(self.calm_for + 1, PEACE_AFTER)
        for index, is_harmless in enumerate(self.harmless.values()):
            is_peaceful = in_company[index] and is_harmless and self.calm_for == PEACE_AFTER
            passed = THINK / GRUDGE_SECONDS * (PEACE_SPEEDUP if is_peaceful else 1)
            self.clocks[index] += passed
            self.grudges[index] *= math.exp(-passed)
            if is_peaceful and (not is_armed or self.trusts[index] < ARMED_TRUST):
                self.trusts[index] += THINK / TRUST_SECONDS * (ARMED_TRUST if is_armed else 1)
            self.trusts[index] = min(self.trusts[index], math.exp(-2 * self.grudges[index]))

    def _index(self, species: str) -> int:
        if species not in self.harmless:
            raise BadInput(f'unknown species "{species}"; {suggest(str(species), self.harmless)}')
        return list(self.harmless).index(species)
