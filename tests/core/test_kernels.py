from brodilka.core import kernels
from brodilka.core.kernels import Kernel
from brodilka.lab.testing import run
from tests.sim.brawl import brawl, busy_world


def test_an_unwritable_cache_folder_is_done_without(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(kernels, "cache_folder", lambda: tmp_path / "file" / "cache")
    doubled = Kernel(lambda number: 2 * number)
    kernels.mark_compiled()
    assert (doubled(21), doubled.compiled.stats.cache_path, kernels.is_compiled()) == (42, None, False)


def test_interpreted_and_compiled_worlds_agree_to_the_bit(monkeypatch):
    def digest():
        world = busy_world()
        world.move_to(range(5), (-5, 0, 12))
        run(world, 12, brawl)
        return world.digest()

    compiled = digest()
    monkeypatch.setattr(Kernel, "interpret", True)
    assert digest() == compiled
