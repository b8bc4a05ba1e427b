"""Brodilka's public Python names. Importing them opens no window."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from brodilka.ai.species.extensions import register_action, register_goal, register_sense
    from brodilka.ai.species.plugins import load_plugin
    from brodilka.content.level.files import load_level
    from brodilka.core.errors import BadInput
    from brodilka.sim.command import Command
    from brodilka.sim.world import World
    from brodilka.wildlife.wildlife import Wildlife

__all__ = [
    "BadInput",
    "Command",
    "Wildlife",
    "World",
    "load_level",
    "load_plugin",
    "register_action",
    "register_goal",
    "register_sense",
]

_HOMES = {
    "BadInput": "core.errors",
    "Command": "sim.command",
    "Wildlife": "wildlife.wildlife",
    "World": "sim.world",
    "load_level": "content.level.files",
    "register_action": "ai.species.extensions",
    "load_plugin": "ai.species.plugins",
    "register_goal": "ai.species.extensions",
    "register_sense": "ai.species.extensions",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `brodilka --help` does not wait for the simulation."""
    if name not in _HOMES:
        raise AttributeError(f"module 'brodilka' has no attribute {name!r}")
    return getattr(import_module(f"brodilka.{_HOMES[name]}"), name)
