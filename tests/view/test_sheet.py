import io
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from brodilka.content.species.files import bundled, load_species
from brodilka.view.creatures.contact_sheet import draw_sheet, roll_assortment
from tests.windows import ROOT


@pytest.fixture(scope="module")
def bug():
    return load_species(bundled("species")["bug"])


def run_bugs(*arguments):
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    command = [sys.executable, ROOT / "main.py", "bugs", *arguments]
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8")


def test_command_draws_colourful_bugs_with_no_display(tmp_path):
    output = tmp_path / "Мои игры" / "sheet 1.PNG"
    done = run_bugs("--seed", "5", "--count", "4", "--output", output)
    assert (done.returncode, done.stderr) == (0, "")
    pictures = np.array(Image.open(output).convert("HSV"))[120:370]
    assert (pictures[..., 1] > 140).mean() > 0.05


@pytest.mark.parametrize("arguments", [("--species", "gaot"), ("--output", "level.json"), ("--count", "65")])
def test_bad_option_is_named(arguments):
    done = run_bugs(*arguments)
    assert done.returncode == 2
    assert arguments[0] in done.stderr and "Traceback" not in done.stderr


def test_seed_decides_the_bugs(bug):
    first, again, other = (Image.open(io.BytesIO(draw_sheet("bug", bug, seed, 1))) for seed in (1, 1, 2))
    card = (40, 120, 420, 370)
    assert first.crop(card) == again.crop(card) != other.crop(card)


def test_a_dozen_show_every_part(bug):
    _, parts = roll_assortment("bug", bug, seed=1, count=12)
    assert [len(set(column)) for column in parts.T] == [
        len(slot) for slot in (bug.parts.head, bug.parts.body, bug.parts.shell)
    ]
