import csv
import os
import shutil
from contextlib import closing
from dataclasses import replace

import joblib
import numpy as np
import pytest
from msgspec import structs
from typer.testing import CliRunner

from brodilka import BadInput, register_action, register_sense
from brodilka.ai.species.extensions import ACTIONS, SENSES
from brodilka.cli import app
from brodilka.content.kit import gather
from brodilka.lab.plots.sweep import plot_sweep
from brodilka.lab.sweep import read_sweep, run_trials
from brodilka.lab.sweep.experiment import Experiment, meeting
from brodilka.lab.sweep.results import Results
from brodilka.lab.sweep.variables import parse_range, varied_kit
from tests.species import FILES, spawn
from tests.windows import ROOT

SAMPLE = ROOT / "tests" / "samples" / "sweep_v1.csv"


@pytest.fixture(scope="module")
def experiment():
    floor, *group = (level := meeting("bug")).objects
    skulkers = (structs.replace(it, species="skulker") for it in group)
    kit = gather(structs.replace(level, objects=(floor, *skulkers), species=FILES))
    return Experiment(kit, "skulker", {"cowardice": [0.0, 1.0], "aggression": [0.0, 1.0]}, 5, 2)


def sweep(experiment, path, workers=1):
    """Returns how many trials it had to run."""
    results = Results(experiment, path)
    return len(list(run_trials(experiment, results.missing(), results, workers)))


@pytest.fixture(scope="module")
def finished(experiment, tmp_path_factory):
    sweep(experiment, path := tmp_path_factory.mktemp("sweep") / "whole.csv")
    return path


def test_the_corners_of_the_temperament_map(finished):
    def commonest(row):
        return max((name for name in row if name.startswith("time_")), key=lambda name: float(row[name]))

    rows = csv.DictReader(finished.read_text().splitlines())
    assert {(row["cowardice"], row["aggression"], commonest(row)) for row in rows} == {
        ("0.0", "0.0", "time_graze"),
        ("1.0", "0.0", "time_flee"),
        ("0.0", "1.0", "time_attack"),
        ("1.0", "1.0", "time_shadow"),
    }


def test_results_do_not_depend_on_the_number_of_workers(experiment, finished, tmp_path):
    sweep(experiment, tmp_path / "two.csv", workers=2)
    assert (tmp_path / "two.csv").read_bytes() == finished.read_bytes()


@pytest.mark.filterwarnings("ignore:.*tasks")
def test_an_interrupted_sweep_keeps_what_it_finished_and_resumes(experiment, finished, tmp_path):
    results = Results(experiment, path := tmp_path / "cut.csv")
    with closing(run_trials(experiment, results.missing(), results, workers=1)) as running:
        next(running)
    kept = len(path.read_text().splitlines()) - 1
    assert 0 < kept < 20
    assert sweep(experiment, path) == 20 - kept
    assert path.read_bytes() == finished.read_bytes()


@pytest.mark.parametrize("back_end", ["multiprocessing", "threading", "sequential"])
def test_every_back_end_gives_the_same_file(experiment, finished, tmp_path, back_end, monkeypatch):
    monkeypatch.setattr("brodilka.lab.sweep.MAX_BATCH", 2)
    with joblib.parallel_config(back_end):
        sweep(experiment, tmp_path / "a.csv", workers=2)
    assert (tmp_path / "a.csv").read_bytes() == finished.read_bytes()


def test_workers_keep_registered_senses_and_actions(tmp_path, monkeypatch):
    monkeypatch.setattr("brodilka.lab.sweep.MAX_BATCH", 1)
    (file := tmp_path / "owl.toml").write_text(
        """model = "goat"
        activities.rest = {}
        activities.hoot = { priority = 2, when.dark = [{ of = "night" }] }
        states.rest = [{ pose = "stand", ticks = -1 }]
        states.hoot = [{ pose = "alert", ticks = -1, action = "tell" }]"""
    )
    register_sense("night", lambda world, rows: np.ones(len(rows)))
    register_action("tell", lambda world, rows: (tmp_path / f"{os.getpid()}.told").touch())
    try:
        objects = meeting("bug").objects[0], spawn((0, 0, 5), "owl")
        kit = gather(structs.replace(meeting("bug"), objects=objects, species=(str(file),)))
        assert sweep(Experiment(kit, "owl", {"size": [1]}, 2, 1), tmp_path / "a.csv", workers=2) == 2
    finally:
        del SENSES["night"], ACTIONS["tell"]
    assert {path.stem for path in tmp_path.glob("*.told")} - {str(os.getpid())}


def test_two_sweeps_on_one_file_lose_nothing(experiment, finished, tmp_path):
    path, trials = tmp_path / "a.csv", experiment.trials()
    first, second = Results(experiment, path), Results(experiment, path)
    stranger = Results(replace(experiment, seconds=1), path)
    running = run_trials(experiment, trials[:8], first, workers=1)
    next(running)
    with pytest.raises(BadInput, match="another sweep is writing it"):
        next(run_trials(experiment, trials[8:], second, workers=1))
    list(running)
    with pytest.raises(BadInput, match="another level, species or settings"):
        next(run_trials(stranger.experiment, trials, stranger, workers=1))
    list(run_trials(experiment, trials[8:], second, workers=1))
    assert path.read_bytes() == finished.read_bytes() and list(tmp_path.iterdir()) == [path]


def test_a_file_locked_by_a_spreadsheet_does_not_stop_the_sweep(experiment, finished, tmp_path, monkeypatch):
    def replace_unless_locked(partial, target):
        if target == path:
            raise PermissionError(13, "Access is denied")
        os.replace(partial, target)  # noqa: PTH105

    sweep(replace(experiment, seeds=1), path := tmp_path / "a.csv")
    with monkeypatch.context() as locked:
        locked.setattr("pathlib.Path.replace", replace_unless_locked)
        assert sweep(experiment, path) == 16
    assert (tmp_path / "a.unsaved.csv").read_bytes() == finished.read_bytes() != path.read_bytes()
    assert sweep(experiment, path) == 0
    assert path.read_bytes() == finished.read_bytes() and list(tmp_path.iterdir()) == [path]


def test_numpy_numbers_make_the_same_experiment(experiment, finished):
    ranges = {"Cowardice": np.arange(2), "aggression": np.array([0, 1], np.float32)}
    assert not Results(
        replace(experiment, ranges=ranges, seeds=np.int64(5), seconds=np.float32(2)), finished
    ).missing()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"ranges": {"cowardice": [0, 2, 1]}}, "cowardice: expected a number <= 1"),
        ({"ranges": {"health": np.zeros(1)}}, "health: expected a number >= 1"),
        ({"ranges": {"size": [np.nan]}}, "size: expected a number"),
        ({"ranges": {"sise": [1]}}, 'did you mean "size"'),
        ({"ranges": {"size": []}}, "size: expected 1 to"),
        ({"ranges": {"size": 1}}, "size: expected a list"),
        ({"seeds": 0}, "seeds"),
        ({"seeds": 1.5}, "seeds"),
        ({"difficulty": "hrad"}, 'did you mean "hard"'),
    ],
)
def test_an_experiment_is_checked_as_a_file_is(experiment, change, cause):
    with pytest.raises(BadInput, match=cause):
        replace(experiment, **change)


def test_trials_of_two_brains_are_never_mixed(experiment, finished, monkeypatch):
    monkeypatch.setattr("brodilka.lab.sweep.experiment.brain_name", lambda: "9.0")
    with pytest.raises(BadInput, match="another version of Brodilka"):
        Results(replace(experiment), finished)


def test_more_seeds_add_to_a_finished_sweep(experiment, finished, tmp_path):
    assert sweep(replace(experiment, seeds=6), shutil.copy(finished, tmp_path / "more.csv")) == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("my,own\n1,2\n", "is not a sweep's results"),
        ("a note", "is not a sweep's results"),
        (SAMPLE.read_text(), "another level, species or settings"),
        (SAMPLE.read_text().replace(",1\n", ",2\n"), "newer Brodilka"),
    ],
    ids=["table", "note", "other sweep", "newer"],
)
def test_a_file_that_is_not_this_sweep_is_left_alone(experiment, tmp_path, text, cause):
    (path := tmp_path / "sweep.csv").write_text(text)
    with pytest.raises(BadInput, match=cause):
        sweep(experiment, path)
    assert path.read_text() == text


@pytest.mark.parametrize(
    "ranges",
    [{"cowardice": [0.0, 1.0], "aggression": [1.0]}, {"roam": ["anywhere", "visible"], "size": [1.0, 2.0]}],
)
def test_curves_and_maps_are_drawn(experiment, tmp_path, ranges):
    sweep(small := replace(experiment, ranges=ranges, seeds=1), tmp_path / "a.csv")
    plot_sweep(Results(small, tmp_path / "a.csv"), tmp_path / "a.svg")
    assert next(iter(ranges)) in (tmp_path / "a.svg").read_text()


def test_ranges_and_lists():
    assert parse_range("Cowardice = 0:1:5") == ("cowardice", [0, 0.25, 0.5, 0.75, 1])
    assert parse_range("max_jump=1.2,0.3") == ("max_jump", [0.3, 1.2])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cowardise=0:1", 'did you mean "cowardice"'),
        ("cowardice=0:2", "<= 1"),
        ("cowardice=0,nan,1", "cowardice"),
        ("cowardice=0:1:0.1", "LOW:HIGH:STEPS"),
        ("cowardice", "LOW:HIGH:STEPS"),
        ("roam=far", "unknown choice"),
    ],
)
def test_a_bad_range_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_range(text)


def test_any_number_of_a_species_or_a_spawn_can_be_varied(experiment):
    values = {
        "emotions.fear.fade": 9, "count": 2.0, "spawn.radius": 3, "species.radius": 0.5, "position.1": 1,
        "states.death[0].ticks": 7.0, "variation.health": 2, "traits.bite": 1, "size": 2,
    }  # fmt: skip
    ranges = replace(experiment, ranges={name: [value] for name, value in values.items()}).ranges
    kit = varied_kit(experiment.kit, "skulker", {name: value for name, [value] in ranges.items()})
    species, placed = kit.species["skulker"], kit.level.objects[-1]
    assert (species.emotions["fear"].fade, species.radius, species.states["death"][0].ticks) == (9, 0.5, 7)
    assert (species.variation["health"], species.traits.bite) == (2, 1)
    assert (placed.count, placed.radius, placed.position[1], placed.traits.size) == (2, 3, 1, 2)
    assert kit.species["grazer"] is experiment.kit.species["grazer"]


def test_a_varied_number_reaches_the_creatures_and_resumes(experiment, tmp_path):
    ranges = {"emotions.fear.rise": [0.1, 3600], "count": [0, 1], "cowardice": [1]}
    sweep(small := replace(experiment, ranges=ranges, seeds=1), path := tmp_path / "a.csv")
    means = read_sweep(path).means("emotions.fear.rise", "count")
    assert means["time_flee"][0, 1] > 0.3 > means["time_flee"][1, 1] and np.isnan(means["alive"][:, 0]).all()
    plot_sweep(Results(small, path), tmp_path / "a.png")
    assert sweep(replace(small, seeds=2), path) == 4
    sweep(replace(small, seeds=2), tmp_path / "b.csv")
    assert path.read_bytes() == (tmp_path / "b.csv").read_bytes()


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("emotions.feer.fade", 1, 'did you mean "fear"'),
        ("emotions.fear", 1, "is not a number; add one of .*fade"),
        ("emotions.fear.fade", 0, r"emotions.fear: fade: expected a number >= 0.01"),
        ("count", 1.5, "count: expected a whole number"),
        ("radius", 1, "spawn.radius or species.radius"),
        ("states.death.9.ticks", 1, 'no "9"'),
        ("voice", 1, "is not a number"),
    ],
)
def test_a_number_that_cannot_be_varied_is_named(experiment, name, value, cause):
    with pytest.raises(BadInput, match=cause):
        replace(experiment, ranges={name: [value]})


def test_a_sweep_of_the_first_release_opens_whole_and_nothing_runs_again(tmp_path, monkeypatch):
    def run(words):
        return CliRunner().invoke(app, ["sweep", *words.split()], catch_exceptions=False)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Experiment, "measure", lambda *_: pytest.fail("a trial was run"))
    shutil.copy(SAMPLE, "old.csv")
    table = read_sweep("old.csv")
    assert [trial.values for trial in table.cells] == [(0,), (1,)] and len(table.measures) == 19
    assert table.means("cowardice")["time_flee"].tolist() == [0, 0.8333]
    for words in ("--show old.csv", "--vary cowardice=0,1 --seeds 1 --output old.csv"):
        assert "83%" in run(f"{words} --plot old.svg").output
        assert "flight distance" in (tmp_path / "old.svg").read_text().casefold()
        (tmp_path / "old.svg").unlink()
    with pytest.raises(BadInput, match=r"another version of Brodilka.*--show.* 2 trials.*--output"):
        run("--vary cowardice=0,1 --seeds 2 --output old.csv")
    assert (tmp_path / "old.csv").read_bytes() == SAMPLE.read_bytes()
