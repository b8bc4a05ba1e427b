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


def tell_of_compiling() -> None:
    """So that a slow first run has its reason on screen."""
    from brodilka.core.compiler import COMPILER

    COMPILER.tell = lambda news: print(news, file=sys.stderr)
