"""Compiles the brain as the environment asks, and copies its machine code into the given folder."""

import shutil
import sys
from pathlib import Path

from brodilka.core.compiler import ensure_shared_cache
from brodilka.core.kernel_cache import cache_folder
from brodilka.sim import precompile


def copy_brain(target: Path) -> None:
    ensure_shared_cache()
    precompile.main()
    source = cache_folder()
    (target := target / source.name).mkdir(parents=True)
    for file in (*source.glob("*.done"), *source.glob("*.kernel")):  # the other files name this install
        shutil.copyfile(file, target / file.name)


if __name__ == "__main__":
    copy_brain(Path(sys.argv[1]))
