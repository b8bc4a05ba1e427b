"""Puts into words what the creatures round about think of the player, and notices when it changes."""

from typing import NamedTuple

import numpy as np

from brodilka.sim.world import World

NEAR = 26.0  # metres within which a species' opinion is shown
LINGER_TICKS = 140  # after the last of them has left
MOST_SHOWN = 4
UNDECIDED = 0.1  # the weight of a creature with no opinion, beside 1.1 for the strongest
BLAME = 0.02  # the least threat at which a fall in goodwill is put down to the player
MARGIN = 0.03  # a standing must pass a boundary by this much, so that words do not flicker


class Attitude(NamedTuple):
    above: float  # the least standing that it covers
    words: str
    smile: float  # -1..1
    brows: float  # -1 is angry, and 1 worried
    on_worsening: str = ""
    on_improving: str = ""


HARMLESS_ATTITUDES = (
    Attitude(-2, "are terrified of you", -1, 1, "The {} flee at the very sight of you."),
    Attitude(-0.7, "fear you", -0.7, 1, "The {} know you for a killer now.", "The {}’ terror is fading."),
    Attitude(-0.3, "are wary of you", -0.3, 0.6, "The {} noticed what you did.", "The {} fear you less."),
    Attitude(
        -0.08, "don’t know you yet", 0, 0, "The {} are no longer sure of you.", "The {} have forgiven you."
    ),
    Attitude(
        0.2, "are warming to you", 0.6, 0, "The {} trust you less.", "The {} see that you mean no harm."
    ),
    Attitude(0.6, "trust you", 1.2, 0, "", "The {} trust you now."),
)
HOSTILE_ATTITUDES = (
    Attitude(-2, "count you a threat", -1, -1, "The {} count you a real threat now."),
    Attitude(
        -0.5, "have marked you", -0.6, -1, "The {} have marked you.", "The {} are forgetting your blows."
    ),
    Attitude(-0.12, "want you gone", 0, -1, "", "The {} have forgotten your blows."),
)


class Opinion(NamedTuple):
    who: str
    attitude: Attitude
    standing: float  # -1 is all threat, and 1 all trust
    hostile: bool


class Opinions:
    def __init__(self, world: World) -> None:
        self._world = world
        self.nearby: list[Opinion] = []
        self._last_near: dict[str, int] = {}
        self._feelings: dict[str, float] = {}  # by species, the mean opinion of those last near
        self._survey()
        self._attitudes = {name: self._opinion(name, None).attitude for name in world.creatures.species_names}

    def update(self) -> dict[str, str]:
        """A line for each nearby species that has changed its mind since the player last met it."""
        self._survey()
        self.nearby, lines, creatures = [], {}, self._world.creatures
        for name in list(self._last_near)[:MOST_SHOWN]:
            before = self._attitudes.get(name)
            opinion = self._opinion(name, before)
            attitude = self._attitudes[name] = opinion.attitude
            self.nearby.append(opinion)
            if before and attitude != before and creatures.alive[creatures.species == name].any():
                line = attitude.on_improving if attitude.above > before.above else attitude.on_worsening
                # Walking from friends to strangers lowers the mean, though nobody has changed their mind.
                is_blameless = attitude.smile >= 0 and self._world.game_master.threat(name) < BLAME
                is_news = attitude.above > before.above or not is_blameless
                lines[opinion.who] = line.replace("{}", opinion.who) if is_news else ""
        return lines

    def _survey(self) -> None:
        world, creatures = self._world, self._world.creatures
        offsets = creatures.position - world.player.position
        near = creatures.alive & (np.einsum("ij,ij->i", offsets, offsets) < NEAR**2)
        species, opinions = creatures.species_index[near], creatures.opinion[near]
        # Those who have no opinion yet would hide those who have.
        weights = np.abs(opinions) + UNDECIDED
        sums, totals = np.bincount(species, opinions * weights), np.bincount(species, weights)
        for index in np.flatnonzero(totals):
            name = creatures.species_names[index]
            self._last_near[name], self._feelings[name] = world.tick, float(sums[index] / totals[index])
        self._last_near = {
            name: tick for name, tick in self._last_near.items() if world.tick - tick <= LINGER_TICKS
        }

    def _opinion(self, name: str, before: Attitude | None) -> Opinion:
        species = self._world.kit.species[name]
        # A hunter of other creatures has no quarrel with the player, unless its file says so.
        unsaid = "ignore" if "prey" in species.relations.values() else "enemy"
        hostile = not species.harmless and species.relations.get("player", unsaid) in ("enemy", "prey")
        standing = -self._world.game_master.threat(name) if hostile else self._feelings.get(name, 0.0)
        attitudes = HOSTILE_ATTITUDES if hostile else HARMLESS_ATTITUDES

        def attitude_at(value: float) -> Attitude:
            return [attitude for attitude in attitudes if value >= attitude.above][-1]

        holds = before in (attitude_at(standing - MARGIN), attitude_at(standing + MARGIN))
        who = self._world.creatures.compiled.plural(name)
        return Opinion(who, before if before and holds else attitude_at(standing), standing, hostile)
