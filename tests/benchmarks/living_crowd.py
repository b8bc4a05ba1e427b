"""A huge living crowd in a fresh process: `python -m tests.benchmarks.living_crowd COUNT WOLVES SECONDS`."""

import json
import sys
import time
from collections import Counter

import numpy as np

from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.sim.recording import Recorder
from tests.benchmarks.field import SIDE, living_field, own_boxes, run_the_circle
from tests.benchmarks.memory import peak_megabytes


def under_way(count, wolves):
    """Bellies and opinions as they are some minutes into a run, so that all of life goes on."""
    world = living_field(own_boxes(round(SIDE * (count / 10_000) ** 0.5)), count, wolves)
    crowd, dice = world.creatures.crowd, np.random.default_rng(1)
    crowd.facts["empty"] = dice.uniform(0, 0.6, count) + 0.3 * (world.creatures.species == "wolf")
    world.creatures.compiled.tables.species["crowding"] = count  # at this density, they would not breed
    crowd.bodies["opinion"][::5_000] = -0.8
    return world


if __name__ == "__main__":
    world, kinds, times = under_way(*map(int, sys.argv[1:3])), Counter(), []
    recorder, knew = Recorder(world), np.count_nonzero(world.creatures.opinion < 0)
    processor = time.process_time()
    for _ in range(int(sys.argv[3]) * TICKS_PER_SECOND):
        command, start = run_the_circle(world), time.perf_counter()
        kinds.update(event.kind for event in recorder.step(command))
        times.append(1000 * (time.perf_counter() - start))
    told = int(np.count_nonzero(world.creatures.opinion < 0) - knew)
    found = {"wall": np.mean(times), "processor": 1000 * (time.process_time() - processor) / len(times)}
    found |= {"worst": max(times), "peak": peak_megabytes(), "told": told}
    found["fleeing"] = float(np.mean(world.creatures.activity[::10] == "flee"))
    print(json.dumps(found | {kind: kinds[kind] for kind in ("born", "killed")}))
