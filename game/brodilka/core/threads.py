"""Shares the chunks of a kernel's loop among helper threads.

Numba's `prange` waits for every thread to wake, which takes as long as a pass, and its thread pools abort
after a fork or when two threads call them. Here the caller starts at once, and helpers take whatever chunks
are left when they come. They never need the GIL. The caller keeps it, so there is only one job at a time.
"""

import atexit
import ctypes
import multiprocessing
import os
import threading
from collections.abc import Callable
from functools import cache
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, overload, type_callable

from brodilka.core.atomics import exchange, fetch_add, peek
from brodilka.core.kernels import OPTIONS, inner, kernel

MOST_THREADS = 16
SPINS = 200_000  # looks for work before a thread sleeps: about 0.1 ms, which is twice what a waking costs
NAP = 50  # microseconds that the caller sleeps at a time, while a helper finishes
MOST_NAPS = 10  # after which the helper has surely lost its core

# On a busy machine helpers only get in the way. Then they are left out for a while, and tried again.
TRIAL_JOBS, LEAST_SHARED, REST = 40, 0.4, 200  # jobs, the part of them that must go well, and musters

# The board's numbers. Those that threads fight over have a line of the processor's cache each.
HELPERS, QUITS, NEVER_FREE, CODE, ARGUMENTS, UNTAKEN, LAST, UNFINISHED = 0, 1, 2, 3, 4, 16, 32, 48
MAY_SLEEP = 5  # no job is coming soon
JOBS, SHARED = 8, 9  # in this trial: all, and those on which threads really worked side by side
ASLEEP = 64  # one for each helper
BEDS = ASLEEP + MOST_THREADS  # likewise: the lock that it sleeps on

_new_lock = ctypes.PYFUNCTYPE(ctypes.c_ssize_t)(("PyThread_allocate_lock", ctypes.pythonapi))
_take_lock = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_ssize_t, ctypes.c_int)(
    ("PyThread_acquire_lock", ctypes.pythonapi)
)
_free_lock = ctypes.PYFUNCTYPE(None, ctypes.c_ssize_t)(("PyThread_release_lock", ctypes.pythonapi))
_acquire: Any = types.ExternalFunction(
    "PyThread_acquire_lock_timed", types.intc(types.intp, types.longlong, types.intc)
)
_release: Any = types.ExternalFunction("PyThread_release_lock", types.void(types.intp))
_drop_gil: Any = types.ExternalFunction("PyEval_SaveThread", types.intp())
_take_gil: Any = types.ExternalFunction("PyEval_RestoreThread", types.void(types.intp))


@cache
def usable_cores() -> int:
    """NUMBA_NUM_THREADS decides, if it is set. A pool's worker leaves the other cores to its fellows."""
    if "NUMBA_NUM_THREADS" in os.environ:
        return numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
    from joblib import cpu_count  # it knows of a container's quota, but is slow to import

    return 1 if multiprocessing.parent_process() else cpu_count()


class Crew:
    """The helper threads, which all the worlds of a process share."""

    def __init__(self) -> None:
        self.board, self._empty_board = np.zeros((2, BEDS + MOST_THREADS), np.int64)
        self._helpers: list[threading.Thread] = []
        self._hiring, self._rest = threading.RLock(), 0
        for place in (NEVER_FREE, *range(BEDS, len(self.board))):
            self.board[place] = lock = _new_lock()
            _take_lock(lock, 0)
        atexit.register(self.dismiss)  # before their machine code is freed
        if hasattr(os, "register_at_fork"):
            done = self._hiring.release
            os.register_at_fork(before=self._before_fork, after_in_parent=done, after_in_child=done)

    def muster(self, threads: int) -> np.ndarray:
        """The board for `in_parallel`, with that many threads, the caller's included."""
        if (helpers := min(threads, MOST_THREADS) - 1) <= 0:
            return self._empty_board
        with self._hiring:
            if self._helpers and not self._helpers[-1].is_alive():
                self.dismiss()  # they were started while kernels were interpreted
            for seat in range(len(self._helpers), helpers):
                helper = threading.Thread(None, _serve, f"brodilka-{seat}", (self.board, seat), daemon=True)
                helper.start()
                self._helpers.append(helper)
            self.board[HELPERS] = helpers
        return self.board

    def muster_if_it_pays(self, threads: int) -> np.ndarray:
        if threads > 1 and self.board[JOBS] >= TRIAL_JOBS:
            self._rest = REST if self.board[SHARED] < LEAST_SHARED * self.board[JOBS] else 0
            self.board[JOBS] = self.board[SHARED] = 0
        if threads > 1 and self._rest:
            self._rest, threads = self._rest - 1, 1
        return self.muster(threads)

    def dismiss(self) -> None:
        """Until they are next mustered."""
        with self._hiring:
            self.board[QUITS], self.board[HELPERS] = 1, 0
            for seat, helper in enumerate(self._helpers):
                while helper.is_alive():
                    if self.board[ASLEEP + seat]:
                        self.board[ASLEEP + seat] = 0
                        _free_lock(int(self.board[BEDS + seat]))
                    helper.join(0.001)
            self.board[QUITS], self._helpers = 0, []

    def _before_fork(self) -> None:
        self._hiring.acquire()
        self.dismiss()

    @staticmethod
    def load_kernels() -> None:
        """So that a helper does not start by compiling."""
        board = np.zeros(BEDS + MOST_THREADS, np.int64)
        board[QUITS] = 1
        _serve(board, 0)


CREW = Crew()


def in_parallel(
    board: np.ndarray, work: Callable[..., None], chunks: int, arguments: tuple[Any, ...]
) -> None:
    """In a kernel: `work(chunk, *arguments)` for each chunk, in any order and at the same time."""
    for chunk in range(chunks):
        work(chunk, *arguments)


@inner
def let_helpers_sleep(board: np.ndarray) -> None:
    """After the last job for a while, so that they do not spin for the next."""
    board[MAY_SLEEP] = 1


type_callable(in_parallel)(lambda _: lambda board, work, chunks, arguments: types.none)


def _job_type(context: Any) -> ir.FunctionType:
    return context.call_conv.get_function_type(types.none, (types.int64, types.int64))


@lower_builtin(in_parallel, types.Array, types.Callable, types.Integer, types.BaseTuple)
def _post_job(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Wraps `work` in a function of a chunk and of the arguments' address, which any thread can call."""
    (board, work, _, bundle), typing, whole = signature.args, context.typing_context, ir.IntType(64)
    kept = cgutils.alloca_once_value(builder, values[3])
    job = ir.Function(builder.module, _job_type(context), builder.module.get_unique_name("job"))
    job.linkage, inside = "internal", ir.IRBuilder(job.append_basic_block())
    chunk, address = context.call_conv.get_arguments(job)
    arguments = cgutils.unpack_tuple(inside, inside.load(inside.inttoptr(address, kept.type)))
    context.get_function(work, work.get_call_type(typing, (types.int64, *bundle), {}))(
        inside, (chunk, *arguments)
    )
    context.call_conv.return_native_none(inside)

    share = typing.resolve_value_type(_share)
    return context.get_function(share, share.get_call_type(typing, (board, *[types.int64] * 3), {}))(
        builder, (values[0], builder.ptrtoint(job, whole), builder.ptrtoint(kept, whole), values[2])
    )


def _call_job(typing: Any, code: Any, arguments: Any, chunk: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        job = builder.inttoptr(values[0], _job_type(context).as_pointer())
        unread = [cgutils.alloca_once(builder, it.pointee) for it in _job_type(context).args[:2]]
        builder.call(job, (*unread, values[2], values[1]))  # a result and an exception: it has neither
        return context.get_dummy_value()

    return types.none(types.int64, types.int64, types.int64), generate


_run: Any = intrinsic(_call_job)


@inner
def _share(board: np.ndarray, code: int, arguments: int, chunks: int) -> None:
    """The caller works from the front and helpers from the back, so rows stay in one core's cache."""
    if board[HELPERS] == 0 or chunks < 2:
        for chunk in range(chunks):
            _run(code, arguments, chunk)
        return
    board[CODE], board[ARGUMENTS], board[LAST], board[UNFINISHED] = code, arguments, chunks - 1, chunks
    board[MAY_SLEEP] = 0
    exchange(board, UNTAKEN, chunks)
    for seat in range(min(board[HELPERS], chunks - 1)):
        if peek(board, ASLEEP + seat) and exchange(board, ASLEEP + seat, 0):
            _release(board[BEDS + seat])
    done = 0
    while fetch_add(board, UNTAKEN, -1) > 0:
        _run(code, arguments, done)
        done += 1
    fetch_add(board, UNFINISHED, -done)
    spins = 0
    while peek(board, UNFINISHED) > 0:
        spins += 1
        if spins > SPINS:  # the helper may be waiting for this very core
            _acquire(board[NEVER_FREE], NAP, 0)
    board[JOBS] += 1
    board[SHARED] += 0 < done < chunks and spins <= SPINS + MOST_NAPS


@kernel
def _serve(board: np.ndarray, seat: int) -> None:
    _help(board, seat)


def _help(board: np.ndarray, seat: int) -> None:
    """Only compiled kernels post jobs."""


@overload(_help, jit_options=cast(Any, OPTIONS), strict=False)
def _compiled_help(board: Any, seat: Any) -> Any:
    def help_until_dismissed(board: Any, seat: Any) -> None:
        state, spins = _drop_gil(), 0
        while not peek(board, QUITS):
            spins += 1
            # A job cannot end while one of its chunks is taken, so the board is read only after that.
            if peek(board, UNTAKEN) > 0 and fetch_add(board, UNTAKEN, -1) > 0:
                _run(board[CODE], board[ARGUMENTS], fetch_add(board, LAST, -1))
                fetch_add(board, UNFINISHED, -1)
                spins = 0
            elif spins > SPINS or peek(board, MAY_SLEEP):
                exchange(board, ASLEEP + seat, 1)
                _acquire(board[BEDS + seat], -1, 0)
                spins = 0
        _take_gil(state)

    return help_until_dismissed
