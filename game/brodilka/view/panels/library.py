"""Imports the panels' library, which some machines lack. Playing and headless use never need it."""

import sys
from importlib.util import find_spec
from typing import Any

from brodilka.core.errors import BadInput
from brodilka.core.exported import GAME


def require_panels(user: str) -> None:
    if GAME:
        raise BadInput(f"{user} is not part of an exported game.")
    if not (find_spec("p3dimgui") and find_spec("imgui_bundle")):
        raise BadInput(
            f"{user} needs panda3d-imgui, which is not installed: it has no wheels for Intel Macs, or before "
            "macOS 14. With a C++ compiler, `pip install panda3d-imgui` builds it."
        )


def import_backend() -> Any:
    """p3dimgui takes any module named `shaders` for its own, so a program's is hidden meanwhile."""
    modules: dict[str, Any] = sys.modules
    programs, modules["shaders"] = modules.get("shaders"), None
    try:
        from p3dimgui import ImGuiBackend
    finally:
        del modules["shaders"]
        if programs:
            modules["shaders"] = programs
    return ImGuiBackend
