"""Short recorded runs that the inspector's tests look into."""

from brodilka import Command
from brodilka.sim.recording import Recorder
from tests.species import arena, spawn

CALM = {"aggression": 0, "predator": 0}
CHARGE = Command(forward=1, run=True, swing=True, weapon="sword")


def record(world, ticks, command=None):
    recorder = world if isinstance(world, Recorder) else Recorder(world)
    for _ in range(ticks):
        recorder.step(command)
    return recorder


def stampede(ticks=140):
    """The player stands for two seconds, and then runs into a herd."""
    herd = spawn((0, 0, 16), count=60, radius=6, cowardice=0.6, **CALM)
    return record(record(arena(herd, floor=120), 70), ticks - 70, CHARGE)


def finish(job, is_done):
    for _ in range(10_000):
        job.update()
        if is_done():
            return job
    raise AssertionError("it never finished")
