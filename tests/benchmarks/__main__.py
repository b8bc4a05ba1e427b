"""Runs the benchmarks and prints one table: `python -m tests.benchmarks --help`."""

import argparse
import os
import platform
from importlib import import_module
from pathlib import Path

TOPICS = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"any of {', '.join(TOPICS)}; all by default")
parser.add_argument("--peers", type=Path, help="the folder with field.py and the peers' programs")
parser.add_argument("--data", type=Path, help="the folder with recast/dungeon.obj and recast/undulating.obj")
options = parser.parse_args()
if unknown := set(options.topics) - set(TOPICS):
    parser.error(f"unknown topic {unknown.pop()}")
for name, folder in (("BRODILKA_PEERS", options.peers), ("BRODILKA_DATA", options.data)):
    if folder:
        os.environ[name] = str(folder.resolve())
os.environ["BRODILKA_COMPILE"] = "wait"  # or an empty cache would have the interpreter timed

print(
    f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n"
)
print("| what | measured | budget |\n|---|---|---|")
for topic in options.topics or TOPICS:
    for row in import_module(f"tests.benchmarks.bench_{topic}").rows():
        print(f"| {' | '.join(row)} |", flush=True)
