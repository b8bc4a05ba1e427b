"""`brodilka replay` without a window."""

import os
import subprocess
import sys

import pytest

from tests.inspector.runs import record, stampede
from tests.windows import ROOT


def replay(*arguments, display=None):
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    command = [sys.executable, ROOT / "main.py", "replay", *arguments]
    done = subprocess.run(command, env=env | (display or {}), capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout + done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_faithful_recording_passes_and_no_display_means_headless(tmp_path):
    recorder, path = stampede(), tmp_path / "Мои игры" / "забег [1].replay"
    recorder.world.set_trait(2, "run_speed", 1)
    record(recorder, 60).save(path)
    assert replay(path) == (0, f"{path}: matches the recording in all of ticks 0 to 200\n")


def test_first_differing_tick_is_named(tmp_path):
    recorder = stampede()
    recorder.world.creatures.crowd.bodies["x"][4] += 0.01  # behind the recorder's back
    record(recorder, 60).save(tmp_path / "odd.replay")
    status, output = replay(tmp_path / "odd.replay", "--headless", display={"DISPLAY": "none"})
    assert status == 1 and "first differs from the recording at tick 141 " in output


def test_save_in_place_of_a_recording_gets_one_line(tmp_path):
    stampede().world.save(path := tmp_path / "walk.save")
    assert replay(path, "--headless") == (2, f"{path}: is a save, not a replay\n")
