"""Runs jobs on whichever joblib back end the program has chosen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from joblib import Parallel, delayed, effective_n_jobs
from joblib.parallel import get_active_backend

from brodilka.ai.species.plugins import Extensions, install_extensions, pack_extensions
from brodilka.core.compiler import COMPILER
from brodilka.sim.precompile import compile_now

Job = TypeVar("Job")
Result = TypeVar("Result")
JOBS_A_ROUND = 4  # for each worker, where a back end reports only once all its jobs are done


def in_parallel(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int = -1, *, in_order: bool = False
) -> Iterator[Result]:
    """The results, as they come. `work` sees the senses, actions and goals that are registered here."""
    begun = 0
    while begun < len(jobs) and not COMPILER.check():  # on a first start, workers would starve the compiler
        yield work(jobs[begun])
        begun += 1
    if jobs := jobs[begun:]:
        yield from _on_workers(work, jobs, workers if len(jobs) > 1 else 1, in_order)


def _on_workers(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int, in_order: bool
) -> Iterator[Result]:
    if workers != 1:
        compile_now()  # or each would repeat it
    run = delayed(_WithExtensions(work))
    if get_active_backend()[0].supports_return_generator:
        kind = "generator" if in_order else "generator_unordered"
        yield from Parallel(workers, return_as=kind, batch_size=1)(map(run, jobs))
        return
    size = JOBS_A_ROUND * effective_n_jobs(workers)
    with Parallel(workers, batch_size=1) as parallel:
        for first in range(0, len(jobs), size):
            yield from parallel(map(run, jobs[first : first + size]))


@dataclass
class _WithExtensions:
    """Takes all that is registered along when it is sent to another process."""

    work: Callable[[Any], Any]

    def __call__(self, job: Any) -> Any:
        return self.work(job)

    def __reduce__(self) -> tuple[Any, ...]:
        return _arrive, (self.work, pack_extensions())


def _arrive(work: Callable[[Any], Any], extensions: Extensions) -> _WithExtensions:
    install_extensions(extensions)
    return _WithExtensions(work)
