"""Runs a user's plugin files, and takes all that is registered along to the user's other processes.

Only `--plugin` and the user's own program call this. No level, species, save or replay names a plugin.
"""

import hashlib
import sys
import traceback
import uuid
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import cloudpickle

from brodilka.ai.species.extensions import REGISTRIES
from brodilka.core.errors import BadInput
from brodilka.core.files import read_bytes

MAX_MEGABYTES = 8

Entry = tuple[int, str]  # which registry, and the name in it


class Plugin(NamedTuple):
    path: Path
    source: bytes


class Extensions(NamedTuple):
    """A plugin goes as its source and is run again, so it may hold things that cannot be pickled."""

    plugins: tuple[Plugin, ...]
    functions: dict[Entry, tuple[str, bytes]]  # those that the program registered: a token, and a pickle


_loaded: dict[Plugin, list[Any]] = {}  # with the functions that each registered
_tokens: dict[Entry, tuple[Any, str]] = {}  # so that a function that comes back is known for the same one


def load_plugin(path: str | Path) -> None:
    """Run a Python file, once, so that it can register senses, actions and goals."""
    if (path := Path(path)).suffix.casefold() != ".py":
        raise BadInput(f"{path}: a plugin is a Python file; end its name with .py")
    source = read_bytes(path, MAX_MEGABYTES)
    _run(Plugin(path.resolve(), source))


def loaded_plugins() -> list[Plugin]:
    return list(_loaded)


def plugin_sources() -> list[bytes]:
    return [plugin.source for plugin in _loaded]


def pack_extensions() -> Extensions:
    functions, of_plugins = {}, {id(function) for made in _loaded.values() for function in made}
    for entry, function in _registered().items():
        if id(function) not in of_plugins:
            if _tokens.get(entry, (None,))[0] is not function:
                _tokens[entry] = function, uuid.uuid4().hex
            functions[entry] = _tokens[entry][1], cloudpickle.dumps(function)  # it can carry a lambda
    return Extensions(tuple(_loaded), functions)


def install_extensions(sent: Extensions) -> None:
    for plugin in sent.plugins:
        _run(plugin)
    for (kind, name), (token, pickled) in sent.functions.items():
        if _tokens.get((kind, name)) != (REGISTRIES[kind].get(name), token):
            REGISTRIES[kind][name] = function = cloudpickle.loads(pickled)
            _tokens[kind, name] = function, token


def _registered() -> dict[Entry, Any]:
    return {(kind, name): it for kind, registry in enumerate(REGISTRIES) for name, it in registry.items()}


def _run(plugin: Plugin) -> None:
    if plugin in _loaded:
        return
    for older in [it for it in _loaded if it.path == plugin.path]:
        del _loaded[older]  # or going back to that text would find it already run
    path, before = plugin.path, _registered()
    module = ModuleType(f"brodilka_plugin_{hashlib.sha256(bytes(path)).hexdigest()[:8]}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # last, so that its neighbours hide no installed package
    try:
        exec(compile(plugin.source, path, "exec"), vars(module))
    except Exception as error:
        lines = [it.lineno for it in traceback.extract_tb(error.__traceback__) if it.filename == str(path)]
        where = f"{path}: line {lines[-1]}" if lines else path
        raise BadInput(f"{where}: {type(error).__name__}: {error}") from error
    _loaded[plugin] = [it for entry, it in _registered().items() if before.get(entry) is not it]
