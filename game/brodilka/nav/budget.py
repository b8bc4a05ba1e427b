"""How far searches may go in a tick. It is part of a world's state, so what is cached changes no answer."""

from dataclasses import dataclass, field

from brodilka.core.arrays import Vector

UNLIMITED = 2**30  # spots
MOST_ACCOUNTS = 512


@dataclass
class Budget:
    """A search may always settle the spots that it has paid for, and pays for more from what is left."""

    left: int = UNLIMITED
    tick: int = 0
    paid: dict[str, tuple[int, int]] = field(default_factory=dict)  # by search: spots, and when it last ran
    floods: dict[str, Vector] = field(default_factory=dict)  # by goal: where the flood toward it began
    waiting: int = -1  # the walker whose search goes on in every tick, and not only when it thinks

    def allowed(self, search: str, more: int) -> int:
        return min(self.paid.get(search, (0, 0))[0] + max(min(more, self.left), 0), UNLIMITED)

    def charge(self, search: str, spots: int) -> None:
        before = self.paid.get(search, (0, 0))[0]
        self.left -= max(spots - before, 0)
        self.paid[search] = max(spots, before), self.tick
        if len(self.paid) > MOST_ACCOUNTS:
            newest = sorted(self.paid.items(), key=lambda it: (it[1][1], it[0]))[MOST_ACCOUNTS // 2 :]
            self.paid, self.floods = dict(newest), {}
