"""The GameMaster judges the player by whom they have killed, wounded and saved."""

import copy
import math
from dataclasses import dataclass, field, replace

from brodilka.ai.perception import opinion
from brodilka.core.arrays import Vector
from brodilka.core.clock import THINK, THINK_EVERY
from brodilka.core.errors import BadInput, suggest
from brodilka.sim.director.chronicle import Chronicle
from brodilka.sim.director.history import Deed
from brodilka.sim.director.pacing import Pacing
from brodilka.sim.director.verdict import tell_verdict

# By whether the victim is harmless: what a kill adds for its kin, for harmless others and for hostile ones.
GRUDGES = {True: (0.35, 0.2, 0.02), False: (0.2, 0.0, 0.05)}
SELF_DEFENCE = 0.1  # of the grudge, for a harmless creature that attacked first
WOUND = 0.6  # of a kill, for all of a creature's health
RESCUE = -0.5  # of a kill, for bringing down one that was attacking a harmless creature
QUORUM = 0.15  # the share of a species that must keep the player company for trust to grow at full speed
GRUDGE_SECONDS = 240.0  # to fade to 37%
PEACE_SPEEDUP = 4.0  # grudges fade this much faster in peaceful company
TRUST_SECONDS = 30.0  # of peaceful company, with the sword put away, to full trust
TRUST_PER_BLOW, TRUST_PER_RESCUE = 0.5, 0.2
PEACE_AFTER = opinion.PEACE_AFTER // THINK_EVERY  # thoughts after an attack before company counts as peaceful


@dataclass
class GameMaster:
    harmless: dict[str, bool]  # by species
    pacing: Pacing
    kills: list[Deed] = field(default_factory=list)
    grudges: list[float] = field(default_factory=list)  # by species, as are the next two
    clocks: list[float] = field(default_factory=list)
    trusts: list[float] = field(default_factory=list)
    calm_for: int = PEACE_AFTER
    wounds: dict[str, Deed] = field(default_factory=dict)  # by the victim's id
    rescues: list[Deed] = field(default_factory=list)
    met: dict[str, str] = field(default_factory=dict)  # the plural of each species that has been here
    inherited: dict[str, float] = field(default_factory=dict)  # grudges from the level before
    chronicle: Chronicle = field(default_factory=Chronicle)

    def __post_init__(self) -> None:
        for per_species in (self.grudges, self.clocks, self.trusts):
            per_species += [0.0] * (len(self.harmless) - len(per_species))

    def threat(self, species: str) -> float:
        """0..1: how dangerous that species holds the player to be."""
        return 1 - math.exp(-self.grudges[self._index(species)])

    def trust(self, species: str) -> float:
        return self.trusts[self._index(species)]

    def weight(self, deed: Deed, species: str) -> float:
        """What one deed still adds to a species' grudge. Threat is 1 - exp(-the sum of these)."""
        index = self._index(species)
        kinship = 0 if deed.species == species else 1 if self.harmless[species] else 2
        return self.weights(deed)[kinship] * math.exp(deed.clocks[index] - self.clocks[index])

    def weights(self, deed: Deed) -> Vector:
        """When it was fresh: to the victim's kin, to harmless others and to hostile others."""
        is_harmless = self.harmless[deed.species]
        share = deed.share * (SELF_DEFENCE if deed.attacking and is_harmless else 1.0)
        kin, gentle, hostile = GRUDGES[is_harmless]
        return kin * share, gentle * share, hostile * max(share, 0.0)

    def verdict(self) -> tuple[str, list[str]]:
        """A title for the player, and what they did to earn it."""
        gentle = {name: (self.threat(name), self.trust(name)) for name, it in self.harmless.items() if it}
        return tell_verdict(self.so_far(), gentle)

    def so_far(self) -> Chronicle:
        """A copy of the chronicle, with this level's deeds added."""
        whole = copy.deepcopy(self.chronicle)
        for earlier, deeds in (
            (whole.kills, self.kills),
            (whole.wounds, self.wounds.values()),
            (whole.rescues, self.rescues),
        ):
            earlier += [
                replace(it, id=whole.number_of(it.id), tick=whole.first_tick + it.tick) for it in deeds
            ]
        whole.met |= self.met
        return whole

    def witness_blow(
        self,
        species: str,
        id: int,
        row: int,
        tick: int,
        position: Vector,
        attacking: bool,
        harm: float | None,
    ) -> Deed:
        """`harm` is the share of its health that it lost, or None if it died. Returns this blow alone."""
        if not attacking:
            index = self._index(species)
            self.trusts[index] = max(self.trusts[index] - TRUST_PER_BLOW, 0.0)
        share = 1.0 if harm is None else WOUND * harm
        blow = Deed(species, id, row, tick, position, attacking, self.clocks.copy(), share)
        # A kill takes the place of the wounds that led to it, and a creature's wounds add up to one deed.
        if earlier := self.wounds.pop(str(id), None):
            self._count(earlier, -1)
        if harm is None:
            self.kills.append(blow)
        else:
            in_all = blow.share + (earlier.share if earlier else 0)
            self.wounds[str(id)] = replace(blow, share=min(in_all, WOUND))
        self._count(self.wounds.get(str(id), blow), 1)
        return blow

    def witness_rescue(self, species: str, id: int, row: int, tick: int, position: Vector) -> Deed:
        self.rescues.append(Deed(species, id, row, tick, position, False, self.clocks.copy(), RESCUE))
        self._count(self.rescues[-1], 1)
        index = self._index(species)
        self.trusts[index] = min(self.trusts[index] + TRUST_PER_RESCUE, 1.0)
        return self.rescues[-1]

    def inherit(self, grudges: dict[str, float], trusts: dict[str, float]) -> None:
        """Begin a level with the standing that the player had at the end of the last."""
        self.inherited = dict(grudges)
        self.grudges[:] = [grudges.get(name, 0.0) for name in self.harmless]
        self.trusts[:] = [trusts.get(name, 0.0) for name in self.harmless]

    def strike_kill(self, index: int) -> None:
        del self.kills[index]
        self.grudges[:] = [
            self.inherited.get(name, 0.0) * math.exp(-clock)
            for name, clock in zip(self.harmless, self.clocks, strict=True)
        ]
        for deed in sorted([*self.kills, *self.wounds.values(), *self.rescues], key=lambda deed: deed.tick):
            self._count(deed, 1)

    def reflect(self, company: list[float], is_armed: bool, is_attacking: bool) -> None:
        """Once a thought: grudges fade, and trust grows by the share of a species that is calmly near."""
        self.calm_for = 0 if is_attacking else min(self.calm_for + 1, PEACE_AFTER)
        for index, is_harmless in enumerate(self.harmless.values()):
            peace = min(company[index] / QUORUM, 1.0) if is_harmless and self.calm_for == PEACE_AFTER else 0.0
            passed = THINK / GRUDGE_SECONDS * (1 + (PEACE_SPEEDUP - 1) * peace)
            self.clocks[index] += passed
            self.grudges[index] *= math.exp(-passed)
            if not is_armed or self.trusts[index] < opinion.ARMED_LIKING:
                liking = opinion.ARMED_LIKING if is_armed else 1
                self.trusts[index] += peace * THINK / TRUST_SECONDS * liking
            self.trusts[index] = min(self.trusts[index], math.exp(-2 * self.grudges[index]))

    def _count(self, deed: Deed, sign: int) -> None:
        """A kindness makes amends, but is not banked against later harm."""
        for index, judge in enumerate(self.harmless):
            self.grudges[index] = max(self.grudges[index] + sign * self.weight(deed, judge), 0.0)

    def _index(self, species: str) -> int:
        if species not in self.harmless:
            raise BadInput(f'unknown species "{species}"; {suggest(str(species), self.harmless)}')
        return list(self.harmless).index(species)
