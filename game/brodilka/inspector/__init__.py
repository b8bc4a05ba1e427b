"""Shows why a creature did it, and rewinds a run to try it another way."""

from brodilka.inspector.inspector import Inspector

__all__ = ["Inspector"]
