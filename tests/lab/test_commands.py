"""The headless commands, as a user runs them."""

import csv
import json
import re
import subprocess
import sys

import pytest
from PIL import Image
from typer.testing import CliRunner

from brodilka import BadInput
from brodilka.cli import app
from brodilka.content.level.files import save_level
from brodilka.content.level.objects import Food, Level, Start
from brodilka.lab.testing import block
from brodilka.sim.recording import Recorder
from tests.species import FILES, spawn
from tests.windows import ROOT

NAME = "[red]$x^$ :smile: луг"


@pytest.fixture
def level(tmp_path):
    objects = block((0, -0.5, 0), (30, 1, 30)), spawn((0, 0, 8), count=10, radius=3)
    return save_level(
        Level(name=NAME, player=Start(position=(0, 0, 0)), objects=objects, species=FILES),
        tmp_path / "a.json",
    ).path


def brodilka(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def test_a_seed_gives_the_same_summary_and_a_recording_that_ends_there(level, tmp_path):
    options = "simulate", level, "--seconds", 6, "--player", "hunt:grazer", "--json"
    summary = json.loads(brodilka(*options, "--record", tmp_path / "run.replay"))
    assert summary == json.loads(brodilka(*options)) != json.loads(brodilka(*options, "--seed", 2))
    grazers = summary["species"]["grazer"]
    assert grazers["kills"] == 10 - grazers["alive"] > 0 and grazers["threat"] > 0
    replay = Recorder.load(tmp_path / "run.replay")
    replay.seek(replay.last_tick)
    assert replay.world.digest() == summary["digest"]


def test_the_series_of_a_living_level_add_up_and_end_at_the_summary(tmp_path):
    lawn, herd = (
        Food(position=(0, 0, 0), radius=3, regrow=200),
        spawn((0, 0, 0), "breeder", count=8, radius=2),
    )
    objects = block((0, -0.5, 0), (30, 1, 30)), lawn, herd
    level = Level(player=Start(position=(14, 0, 14)), objects=objects, species=FILES, life_cycle=True)
    outputs = "--csv", tmp_path / "a.csv", "--plot", tmp_path / "a.png"
    path = save_level(level, tmp_path / "a.json").path
    summary = json.loads(brodilka("simulate", path, "--seconds", 90, "--json", *outputs))["species"][
        "breeder"
    ]
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    for row in rows:
        died = sum(int(count) for column, count in row.items() if column.startswith("died:"))
        assert int(row["alive"]) == 8 + int(row["born"]) - died
    assert (len(rows), int(row["born"]), died) == (91, summary["born"], sum(summary["deaths"].values()))
    assert float(row["shell:heavy"]) == summary["parts"]["shell"]["heavy"] and summary["born"] > 0 < died


@pytest.mark.parametrize("seconds", [0, 3])
def test_a_name_with_markup_stays_text_in_the_table_and_the_plot(level, tmp_path, seconds):
    printed = brodilka(
        "simulate", level, "--seconds", seconds, "--player", "charge", "--plot", tmp_path / "a.png"
    )
    assert NAME in printed and "stuck" in printed
    assert len(Image.open(tmp_path / "a.png").getcolors(10**6)) > 100


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--seconds", "nan"], "seconds: "),
        (["--seconds", "-1"], "seconds: "),
        (["--player", "hunt:grazers"], 'did you mean "grazer"'),
        (["--plot", "a.json"], "ends in .png"),
        (["--record", "a.json"], "is not a .replay file"),
    ],
)
def test_bad_options_are_refused_and_the_level_is_untouched(level, monkeypatch, options, cause):
    monkeypatch.chdir(level.parent)
    before = level.read_bytes()
    with pytest.raises(BadInput, match=cause):
        brodilka("simulate", level, *options)
    assert level.read_bytes() == before


def test_sweep_writes_a_csv_and_a_picture(level, tmp_path):
    brodilka(
        "sweep",
        level,
        "--species",
        "grazer",
        "--vary",
        "cowardice=0:1:3",
        "--seeds",
        1,
        "--output",
        tmp_path / "fear.csv",
    )
    assert len((tmp_path / "fear.csv").read_text().splitlines()) == 4 and (tmp_path / "fear.png").exists()


def test_animals_prints_each_study_and_draws_it(tmp_path):
    printed = brodilka("animals", "--seeds", 2, "--workers", 1, "--plot", tmp_path / "a.png")
    assert "armour" in printed and "passes" in printed and (tmp_path / "a.png").exists()


def test_animals_runs_a_study_of_a_population(tmp_path):
    options = "--seeds", 1, "--minutes", 1, "--workers", 1, "--plot", tmp_path / "a.png"
    assert "never" in brodilka("animals", "reputation", *options) and (tmp_path / "a.png").exists()


def test_the_manuals_pytest_example_passes_on_its_level_and_fails_on_a_broken_one(tmp_path):
    def example(page, language):
        return re.search(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)[1]

    level, test = example("levels.md", "json"), example("experiments.md", "python")
    for folder, text in ("good", level), ("broken", level.replace("[0, 0, 15]", "[0, 9, 15]")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "meadow.json").write_text(text)
        (tmp_path / folder / f"test_{folder}.py").write_text(test)
    options = "-q", "-p", "brodilka.lab.pytest_plugin", "--rootdir", tmp_path
    command = [sys.executable, "-m", "pytest", *options, tmp_path]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert "3 failed, 3 passed" in printed and "cannot get to it" in printed
    assert len([line for line in test.splitlines() if line]) <= 5


@pytest.mark.parametrize(
    "command",
    [
        "simulate garden --record a.replay",
        "simulate garden --plot a.png",
        "simulate garden --csv a.csv",
        "sweep --output a.csv",
        "animals --plot a.png",
        "bugs --output a.png",
        "play --screenshot a.png",
        "import a.obj --output a.json",
    ],
)
def test_an_unwritable_output_is_found_before_the_run(tmp_path, command):
    *words, name = command.split()
    (tmp_path / "file").touch()
    with pytest.raises(BadInput, match="cannot be written"):
        brodilka(*words, tmp_path / "file" / name)
