"""Runs one level over ranges of numbers and seeds, on every core."""

from collections.abc import Iterator
from functools import partial

from brodilka.lab.sweep.experiment import Experiment
from brodilka.lab.sweep.results import Results
from brodilka.lab.sweep.table import Trial, read_sweep
from brodilka.lab.workers import in_parallel
from brodilka.nav.ground import Ground

__all__ = ["Experiment", "Results", "read_sweep", "run_trials"]

BATCH_SECONDS = 60  # of game time; a batch shares one walk map
MAX_BATCH = 16


def run_trials(
    experiment: Experiment, trials: list[Trial], results: Results, workers: int = -1
) -> Iterator[Trial]:
    """Yields each trial once it is in `results`, which are saved however this ends."""
    size = min(max(int(BATCH_SECONDS / experiment.seconds), 1), MAX_BATCH)
    batches = [trials[first : first + size] for first in range(0, len(trials), size)]
    with results.writing():
        for finished in in_parallel(partial(_run_batch, experiment), batches, workers):
            results.add(finished)
            yield from finished


def _run_batch(experiment: Experiment, trials: list[Trial]) -> dict[Trial, list[str]]:
    ground = Ground(experiment.kit)
    return {trial: experiment.measure(trial, ground) for trial in trials}
