"""Reading and writing what a creature knows of somebody."""

from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import NOBODY
from brodilka.ai.records.perception import PERCEPTS, Percept
from brodilka.core.kernels import inlined


@inlined
def percept_of(crowd: Crowd, row: int, subject: int) -> Percept:
    return crowd.percepts[row * PERCEPTS + subject]


@inlined
def knows(crowd: Crowd, row: int, subject: int) -> bool:
    return subject >= 0 and crowd.memories[row].known >> subject & 1 == 1


@inlined
def whom(crowd: Crowd, row: int, subject: int) -> int:
    return percept_of(crowd, row, subject).who if knows(crowd, row, subject) else NOBODY


@inlined
def learn(crowd: Crowd, row: int, subject: int, who: int, x: float, y: float, z: float, sense: int) -> None:
    percept = percept_of(crowd, row, subject)
    percept.x, percept.y, percept.z, percept.sure, percept.who, percept.sense = x, y, z, 1.0, who, sense
    crowd.memories[row].known |= 1 << subject


@inlined
def learn_of(crowd: Crowd, row: int, subject: int, other: int, sense: int) -> None:
    body = crowd.bodies[other]
    learn(crowd, row, subject, other, body.x, body.y, body.z, sense)


@inlined
def forget(crowd: Crowd, row: int, subject: int) -> None:
    crowd.memories[row].known &= ~(1 << subject)
