"""Keeps the kernels' machine code between runs.

Numba's own cache watches only a kernel's own file, runs damaged code, and raises when the disk is full.
"""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite.binding
import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from brodilka.core.caches import cache_root, claim, read_cached, write_cached
from brodilka.core.files import PACKAGE

_COMPILED_FROM = ("core", "content", "physics", "nav", "ai")  # every layer that a kernel can import
_wanted: set[str] = set()  # the entries that this process has asked for


def sources() -> list[Path]:
    return sorted(path for layer in _COMPILED_FROM for path in (PACKAGE / layer).rglob("*.py"))


def _stamp() -> str:
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    settings = [(name, value) for name, value in settings if "THREAD" not in name]  # as joblib's workers set
    versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
    digest = hashlib.sha256(ascii((versions, settings)).encode())
    for path in sources():
        with suppress(OSError):  # a text editor's lock file is a link to nowhere
            digest.update(os.fsencode(path.relative_to(PACKAGE)) + path.read_bytes())
    return digest.hexdigest()[:16]


_STAMP = _stamp()


def cache_folder() -> Path:
    return cache_root() / "compiled" / _STAMP


def is_outdated() -> bool:
    """After an edit, this process may hold a mix of old and new source."""
    return _stamp() != _STAMP


def is_compiled() -> bool:
    listed = read_cached(cache_folder() / _file_name("done"))
    return listed is not None and all(read_cached(cache_folder() / name) for name in listed.decode().split())


def mark_compiled() -> None:
    """The kernels that have run by now are all that a world needs."""
    write_cached(cache_folder() / _file_name("done"), " ".join(sorted(_wanted)).encode())


def _file_name(suffix: str, *key: object) -> str:
    """Machine code is for one kind of processor, and several computers may share a home folder."""
    processor = cpu_target.target_context.codegen().magic_tuple()
    return f"{hashlib.sha256(ascii((*key, processor)).encode()).hexdigest()[:16]}.{suffix}"


def _only_what_runs(result: Any) -> tuple[Any, ...]:
    """Without the listing, which names the user's folders, or the bitcode, which is most of the loading.

    Numba reads the entry point's name from the bitcode, so an empty function of that name stands in for it.
    """
    (name, kind, (machine_code, _)), *rest = result._replace(type_annotation="")._reduce()
    entry = f'define void @"{result.fndesc.llvm_cpython_wrapper_name}"() {{ ret void }}'
    return (name, kind, (machine_code, llvmlite.binding.parse_assembly(entry).as_bitcode())), *rest


class KernelCache(NullCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)  # Numba's own cache loads the whole compiler, for 0.4 s
        claim(cache_folder())
        _wanted.add(name := self._name(sig))
        if data := read_cached(cache_folder() / name):
            return CompileResult._rebuild(target_context, *pickle.loads(data))
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if not (cres.library.has_dynamic_globals or is_outdated()):
            write_cached(cache_folder() / self._name(sig), dumps(_only_what_runs(cres)))

    def _name(self, signature: Any) -> str:
        function = self._function
        key = function.__module__, function.__qualname__, function.__code__.co_code, str(signature)
        return _file_name("kernel", *key)
