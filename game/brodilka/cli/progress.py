"""Tells the user, on stderr, how a long job is going."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
LOG_EVERY = 5.0  # seconds between lines, where there is no terminal for a bar


def with_progress(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import track

        yield from track(items, label, total, console=Console(stderr=True), transient=True)
        return
    logged = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - logged > LOG_EVERY:
            logged = time.monotonic()
            print(f"{label}: {done / total:.0%}", file=sys.stderr)
        yield item


def compile_brain() -> None:
    """Up front, so that the wait has a reason on screen and parallel workers do not each repeat it."""
    from brodilka.core.kernel_cache import is_compiled
    from brodilka.core.kernels import ensure_shared_cache
    from brodilka.sim.precompile import rehearse

    if not is_compiled():
        print("Compiling the creatures' brain; this happens once.", file=sys.stderr)
        ensure_shared_cache()
        rehearse()
