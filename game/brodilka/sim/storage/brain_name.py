"""Names the code that decides what happens, so that a replay can say what made it."""

import hashlib
from functools import cache

from brodilka.core.files import PACKAGE
from brodilka.core.kernel_cache import sources
from brodilka.core.version import VERSION


@cache
def brain_name() -> str:
    """The version, and a hash of the source, which tells apart two commits of one version."""
    files = sorted([*sources(), *(PACKAGE / "sim").rglob("*.py")], key=lambda path: path.parts)
    text = "".join(path.read_text("utf-8") for path in files)
    return f"{VERSION}+{hashlib.sha256(text.encode()).hexdigest()[:8]}"
