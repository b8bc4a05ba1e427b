"""Puts the GameMaster's threat and trust into words, and notices when they change."""

from typing import NamedTuple

import numpy as np

from brodilka.sim.world import World

NEAR = 26.0  # metres within which a species' opinion is shown
LINGER_TICKS = 140  # after the last of them has left
MOST_SHOWN = 4
MARGIN = 0.03  # a standing must pass a boundary by this much, so that words do not flicker


class Mood(NamedTuple):
    above: float  # the least standing that it covers
    words: str
    smile: float  # -1..1
    brows: float  # -1 is angry, and 1 worried
    on_worsening: str = ""
    on_improving: str = ""


HARMLESS_MOODS = (
    Mood(-2, "are terrified of you", -1, 1, "The {} flee at the very sight of you."),
    Mood(-0.7, "fear you", -0.7, 1, "The {} know you for a killer now.", "The {}’ terror is fading."),
    Mood(-0.3, "are wary of you", -0.3, 0.6, "The {} noticed what you did.", "The {} fear you less."),
    Mood(-0.08, "don’t know you yet", 0, 0, "The {} are no longer sure of you.", "The {} have forgiven you."),
    Mood(0.2, "are warming to you", 0.6, 0, "The {} trust you less.", "The {} see that you mean no harm."),
    Mood(0.6, "trust you", 1.2, 0, "", "The {} trust you now."),
)  # fmt: skip
HOSTILE_MOODS = (
    Mood(-2, "count you a threat", -1, -1, "The {} count you a real threat now."),
    Mood(-0.5, "have marked you", -0.6, -1, "The {} have marked you.", "The {} are forgetting your blows."),
    Mood(-0.12, "want you gone", 0, -1, "", "The {} have forgotten your blows."),
)


class Opinion(NamedTuple):
    who: str
    mood: Mood
    standing: float  # -1 is all threat, and 1 all trust
    hostile: bool


class Opinions:
    def __init__(self, world: World) -> None:
        self._world = world
        self.nearby: list[Opinion] = []
        self._last_near: dict[str, int] = {}
        self._moods = {name: self._opinion(name, None).mood for name in world.creatures.species_names}

    def update(self) -> dict[str, str]:
        """A line for each nearby species that has changed its mind since the player last met it."""
        world, creatures = self._world, self._world.creatures
        offsets = creatures.position - world.player.position
        near = creatures.alive & (np.einsum("ij,ij->i", offsets, offsets) < NEAR**2)
        for index in np.flatnonzero(np.bincount(creatures.species_index[near])):
            self._last_near[creatures.species_names[index]] = world.tick
        self._last_near = {
            name: tick for name, tick in self._last_near.items() if world.tick - tick <= LINGER_TICKS
        }
        self.nearby, lines = [], {}
        for name in list(self._last_near)[:MOST_SHOWN]:
            before = self._moods.get(name)
            opinion = self._opinion(name, before)
            mood = self._moods[name] = opinion.mood
            self.nearby.append(opinion)
            if before and mood != before:
                line = mood.on_improving if mood.above > before.above else mood.on_worsening
                lines[opinion.who] = line.replace("{}", opinion.who)
        return lines

    def _opinion(self, name: str, before: Mood | None) -> Opinion:
        game_master, hostile = self._world.game_master, not self._world.kit.species[name].harmless
        threat = game_master.threat(name)
        standing = -threat if hostile else game_master.trust(name) * (1 - threat) - threat
        moods = HOSTILE_MOODS if hostile else HARMLESS_MOODS

        def mood_at(value: float) -> Mood:
            return [mood for mood in moods if value >= mood.above][-1]

        holds = before in (mood_at(standing - MARGIN), mood_at(standing + MARGIN))
        return Opinion(plural(name), before if before and holds else mood_at(standing), standing, hostile)


def plural(species: str) -> str:
    name = species.replace("_", " ")
    return name if name.endswith("s") or not name.isascii() else f"{name}s"
