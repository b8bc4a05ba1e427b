"""Peak memory of a fresh process: `python -m tests.benchmarks.memory SIDE COUNT MINUTES`. Linux only."""

import json
import re
import sys
from pathlib import Path

from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.sim.recording import Recorder
from tests.benchmarks.field import field, own_boxes, run_the_circle


def peak_megabytes():
    """Not getrusage, whose peak starts at the parent's."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


if __name__ == "__main__":
    recorder, early = Recorder(field(own_boxes(int(sys.argv[1])), int(sys.argv[2]))), None
    for tick in range(round(float(sys.argv[3]) * 60 * TICKS_PER_SECOND)):
        recorder.step(run_the_circle(recorder.world))
        early = peak_megabytes() if tick == 5 * 60 * TICKS_PER_SECOND else early
    print(json.dumps({"early": early, "peak": peak_megabytes()}))
