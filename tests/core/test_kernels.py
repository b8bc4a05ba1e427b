from brodilka.core.kernels import Kernel
from brodilka.lab.testing import run
from tests.sim.brawl import brawl, busy_world


def test_interpreted_and_compiled_worlds_agree_to_the_bit(monkeypatch):
    def digest():
        world = busy_world()
        world.move_to(range(5), (-5, 0, 12))
        run(world, 12, brawl)
        return world.digest()

    compiled = digest()
    monkeypatch.setattr(Kernel, "interpret", True)
    assert digest() == compiled
