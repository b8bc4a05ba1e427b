"""Losing beautifully: the GameMaster's estimate of the player's skill, and the pressure that follows."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from brodilka.core.clock import TICKS_PER_SECOND

Difficulty = Literal["easy", "normal", "hard", "nightmare"]


class Hardship(NamedTuple):
    damage: float  # scales what the player takes
    attackers: int  # at once, against a player of middling skill
    has_reaction_time: bool


HARDSHIPS: dict[str, Hardship] = {
    "easy": Hardship(0.6, 2, True),
    "normal": Hardship(1.0, 3, True),
    "hard": Hardship(1.3, 4, True),
    "nightmare": Hardship(1.6, 8, False),
}

# Changes to the skill estimate.
PER_HEALTH_LOST, PER_BLOW_LANDED, PER_DODGE, PER_DEATH = -0.009, 0.03, 0.012, -0.2
# Intensity: a lull comes when it reaches 1.
INTENSITY_PER_HEALTH, INTENSITY_PER_BLOW, INTENSITY_FADE = 0.025, 0.02, 0.04  # the last is per second
LULL_SECONDS = (8.0, 0.5)  # for the least and the most skilled, as are the next two
HESITATION = (30.0, 0.0)  # chase steps
AIM_ERROR = (12.0, 0.5)  # degrees


@dataclass
class Pacing:
    """It changes only attacks that have not begun."""

    difficulty: Difficulty = "normal"
    adapts: bool = True
    skill: float = 0.5
    intensity: float = 0.0
    lull_left: float = 0.0  # seconds

    @property
    def hardship(self) -> Hardship:
        return HARDSHIPS[self.difficulty]

    @property
    def lull(self) -> bool:
        return self.lull_left > 0

    @property
    def max_attackers(self) -> int:
        return 0 if self.lull else max(1, round(self.hardship.attackers * 2 * self.skill))

    @property
    def hesitation(self) -> int:
        return round(self._between(HESITATION) * (1 - self.skill)) if self.hardship.has_reaction_time else 0

    @property
    def aim_error(self) -> float:
        return self._between(AIM_ERROR)

    def player_hurt(self, damage: float) -> None:
        self._learn(damage * PER_HEALTH_LOST, damage * INTENSITY_PER_HEALTH)

    def blow_landed(self) -> None:
        self._learn(PER_BLOW_LANDED, INTENSITY_PER_BLOW)

    def attack_dodged(self) -> None:
        self._learn(PER_DODGE, 0)

    def player_died(self) -> None:
        self._learn(PER_DEATH, 0)

    def pass_time(self, ticks: int) -> None:
        seconds = ticks / TICKS_PER_SECOND
        self.intensity = max(self.intensity - INTENSITY_FADE * seconds, 0.0)
        self.lull_left = max(self.lull_left - seconds, 0.0)

    def _learn(self, skill: float, intensity: float) -> None:
        if self.adapts:
            self.skill = min(max(self.skill + skill, 0.0), 1.0)
            self.intensity += intensity
            if self.intensity >= 1:
                self.intensity, self.lull_left = 0.0, self._between(LULL_SECONDS)

    def _between(self, ends: tuple[float, float]) -> float:
        return ends[0] + (ends[1] - ends[0]) * self.skill
