"""Names the code that decides what happens, so that a replay can say what made it."""

import hashlib
from functools import cache
from pathlib import Path

from brodilka.core.files import PACKAGE
from brodilka.core.kernel_cache import sources
from brodilka.core.version import VERSION


def brain_sources() -> list[Path]:
    return sorted([*sources(), *(PACKAGE / "sim").rglob("*.py")], key=lambda path: path.parts)


@cache
def brain_name() -> str:
    """The version, and a hash of the source, which tells apart two commits of one version."""
    text = "".join(path.read_text("utf-8") for path in brain_sources())
    return f"{VERSION}+{hashlib.sha256(text.encode()).hexdigest()[:8]}"
