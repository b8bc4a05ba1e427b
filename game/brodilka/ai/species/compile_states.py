"""Lays a species' chains out as numbered rows, and rejects those that could not be played."""

from typing import Any

from brodilka.ai.species.extensions import NO_ACTION, suggest_or_register
from brodilka.ai.species.tables import GONE, PAIN, RESUME
from brodilka.content.models.format import POSES
from brodilka.content.species.format import ENTRIES, Row
from brodilka.core.errors import BadInput, suggest

MAX_INSTANT_ROWS = 4  # of 0 ticks, one after another

INTERRUPTS = ENTRIES[PAIN:]
DEATHS = ("death", "xdeath")


def place_number(name: str, places: list[str], where: str) -> int:
    if name not in places:
        raise BadInput(f"{where}.place: there is no places.{name}; {suggest(name, places)}")
    return places.index(name)


class StateTable:
    """The rows of all species. `names[n]` is "chain.index" for row n."""

    def __init__(self, actions: list[str]) -> None:
        self._actions = actions
        self.rows: list[dict[str, Any]] = []
        self.names: list[str] = []

    def add(self, chains: dict[str, tuple[Row, ...]], places: list[str], source: str) -> dict[str, int]:
        """Returns the number of each chain's first row."""
        first = len(self.rows)
        names = [f"{chain}.{index}" for chain, rows in chains.items() for index in range(len(rows))]
        self.names += names
        starts = {chain: first + names.index(f"{chain}.0") for chain in chains}
        targets = {name: first + at for at, name in enumerate(names)} | starts | {"gone": GONE}
        for chain, rows in chains.items():
            for index, row in enumerate(rows):
                where = f"{source}: states.{chain}[{index}]"
                if row.action is not None and row.action not in self._actions:
                    advice = suggest_or_register(row.action, self._actions)
                    raise BadInput(f'{where}.action: unknown action "{row.action}"; {advice}')
                if row.next is not None and row.next not in targets:
                    raise BadInput(
                        f'{where}.next: no row is called "{row.next}"; {suggest(row.next, targets)}'
                    )
                if (row.action in ("remember", "forget")) != (row.place is not None):
                    raise BadInput(
                        f'{where}.place: goes with the action "remember" or "forget", and they with it'
                    )
                is_last = index == len(rows) - 1
                if chain in DEATHS and is_last and row.next is None and row.ticks != -1:
                    raise BadInput(f'{where}: the last row of a death needs ticks = -1, or next = "gone"')
                following = (
                    len(self.rows) + 1 if not is_last else RESUME if chain in INTERRUPTS else starts[chain]
                )
                self.rows.append({
                    "pose": POSES.index(row.pose),
                    "ticks": row.ticks,
                    "action": NO_ACTION if row.action is None else self._actions.index(row.action),
                    "next": following if row.next is None else targets[row.next],
                    "chain": starts[chain],
                    "place": place_number(row.place or "home", places, where),
                    "busy": chain in INTERRUPTS,
                })  # fmt: skip
        for state in range(first, len(self.rows)):
            self._require_time_to_pass(state, source)
        return starts

    def resting_place(self, state: int) -> int:
        """The row that a chain stays on for ever; negative if it has none."""
        for _ in self.rows:
            if state < 0 or self.rows[state]["ticks"] == -1:
                return state
            state = self.rows[state]["next"]
        return RESUME

    def _require_time_to_pass(self, state: int, source: str) -> None:
        run: list[int] = []
        while state >= 0 and self.rows[state]["ticks"] == 0:
            if state in run or len(run) == MAX_INSTANT_ROWS:
                problem = "loop for ever" if state in run else f"are more than {MAX_INSTANT_ROWS} in a row"
                path = " → ".join(self.names[step] for step in [*run, state])
                raise BadInput(f"{source}: states: 0-tick rows {problem} ({path}); give one a length")
            run.append(state)
            state = self.rows[state]["next"]
