import os
import subprocess
import sys
from collections import Counter
from typing import get_args, get_type_hints

import numpy as np
import pytest

from brodilka import Command
from brodilka.content.level.objects import Fire
from brodilka.content.species.format import Missile, Species
from brodilka.core.clock import TICK
from brodilka.lab.testing import ticks
from brodilka.sim.events import Event
from brodilka.view.sound import Sounds
from brodilka.view.sound.cues import MOST_CUES, CuePicker
from brodilka.view.sound.playback import MOST_VOICES
from brodilka.view.sound.recipes import LOOPS, RECIPES
from tests.species import arena, spawn
from tests.view.creature_studio import in_studio
from tests.windows import ROOT

# Plays a sound at each of two places, round a player who faces +X.
TWO_SOUNDS = """
import time
from types import SimpleNamespace
from brodilka.lab.testing import arena
from brodilka.sim.events import Event
from brodilka.view.engine import open_window
from brodilka.view.sound import Sounds

app = open_window("Sound", (64, 64), offscreen=True, sound=True)
sounds = Sounds(arena(heading=90))
sounds._picker._dice = SimpleNamespace(uniform=lambda low, high: 1, random=lambda: 1)
for place in {places}:
    for events in ([Event({kind!r}, place)], [], []):
        sounds.tick(events)
    while sounds.voices:
        sounds.tick([])
        app.step()
        time.sleep(0.01)
sounds.update(0.01)
sounds.destroy()
"""


def heard(world, seconds, command=None):
    hearing = CuePicker(world)
    return [hearing.cues(events) for events in ticks(world, seconds, command)], hearing


def names(cues_by_tick):
    return Counter(cue.name for cues in cues_by_tick for cue in cues)


def play_two(tmp_path, settings, kind="clang", places=((0, 1, -3), (0, 1, 3))):
    (tmp_path / "openal.conf").write_text(settings)
    env = os.environ | {"ALSOFT_CONF": str(tmp_path / "openal.conf")}
    return subprocess.run(
        [sys.executable, "-c", TWO_SOUNDS.format(kind=kind, places=places)],
        env=env,
        cwd=ROOT,
        capture_output=True,
        timeout=200,
    )


@pytest.mark.parametrize("name", RECIPES)
def test_sound_starts_and_ends_without_a_click(name):
    samples = RECIPES[name].make()
    assert np.abs(samples[[0, -1]]).max() < 0.02 * np.abs(samples).max()


@pytest.mark.parametrize("name", LOOPS)
def test_loop_joins_up(name):
    samples = LOOPS[name].make()
    assert abs(samples[0] - samples[-1]) <= 1.01 * np.abs(np.diff(samples)).max()


def test_every_voice_and_missile_has_its_sounds():
    voices, looks = get_args(get_type_hints(Species)["voice"]), get_args(get_type_hints(Missile)["look"])
    wanted = {*voices, *looks, *(f"{voice}_alarm" for voice in voices), *(f"{look}_impact" for look in looks)}
    assert len(wanted) >= 16 and wanted <= set(RECIPES)


def test_calm_herd_chirps_and_bleats_but_not_from_afar():
    herd = (
        spawn((0, 0, 6), count=8, radius=3, view_distance=0),
        spawn((0, 0, -6), "sheep", count=8, radius=3, view_distance=0),
    )
    near = names(heard(arena(*herd), 20)[0])
    assert near["chirp"] and near["bleat"] and not near["chirp_alarm"]
    assert not names(heard(arena(*herd, player=(70, 0, 0), floor=160), 5)[0]).keys() - {"land"}


def test_stampede_is_a_few_alarms_and_a_patter_from_its_side():
    world = arena(spawn((14, 0, 0), count=800, radius=12, cowardice=1, sixth_sense=1))
    cues, hearing = heard(world, 1.5, Command(swing=True, heading=90))
    assert names(cues)["chirp_alarm"] > 3 and max(map(len, cues)) <= MOST_CUES
    [patter] = (loop for loop in hearing.loops() if loop.name == "patter")
    assert patter.volume > 0.3 and patter.position[0] > 3


def test_gunner_is_heard_to_walk_aim_and_fire():
    assert {"beep_step", "beep_alarm", "bolt"} <= names(
        heard(arena(spawn((0, 0, 14), "gunner", 180)), 12)[0]
    ).keys()


def test_fire_grows_louder_as_the_player_nears_it():
    worlds = (arena(Fire(position=(0, 0, z))) for z in (3, 10, 25))
    near, far, beyond = (
        cue.volume for world in worlds for cue in CuePicker(world).loops() if cue.name == "fire"
    )
    assert near > far > beyond == 0


@in_studio
def test_voices_are_bounded_and_stop_with_the_stage(stage):
    sounds, most = Sounds(arena()), 0
    for _ in range(60):
        sounds.tick([Event(kind, (1, 0, 1)) for kind in ("finished", "beacon_lit", "player_died", "raised")])
        sounds.update(TICK)
        most = max(most, len(sounds.voices))
    playing = [sound for sound, _ in sounds.voices]
    sounds.destroy()
    assert most == MOST_VOICES
    assert all(sound.status() == sound.READY for sound in playing)


def test_sound_comes_from_its_own_side(display, tmp_path):
    recording = tmp_path / "heard.wav"
    done = play_two(tmp_path, f"drivers=wave\nchannels=stereo\nsample-type=int16\n[wave]\nfile={recording}\n")
    assert (done.returncode, done.stderr) == (0, b"")
    left, right = np.frombuffer(recording.read_bytes()[68:], np.int16).reshape(-1, 2).T
    assert right.argmax() < left.argmax()
    assert np.abs(left[: right.argmax() + 2000]).max() < 0.3 * right.max()


def ahead_and_behind(tmp_path, layout, speakers):
    """What each speaker plays of a blow ahead, and of one behind."""
    recording = tmp_path / "heard.wav"
    settings = f"drivers=wave\nchannels={layout}\nsample-type=int16\n[wave]\nfile={recording}\n"
    play_two(tmp_path, settings, "hurt", ((3, 1, 0), (-3, 1, 0))).check_returncode()
    samples = np.frombuffer(recording.read_bytes()[68:], np.int16).reshape(-1, speakers).astype(float)
    loud = np.flatnonzero(np.abs(samples).max(axis=1) > 200)
    return np.split(samples[loud[0] : loud[-1]], [loud[np.diff(loud).argmax() + 1] - loud[0]])


def test_surround_speakers_play_a_sound_from_ahead_or_behind(display, tmp_path):
    ahead, behind = ((part**2).sum(axis=0) for part in ahead_and_behind(tmp_path, "quad", 4))
    assert ahead[:2].sum() > 4 * ahead[2:].sum()
    assert behind[2:].sum() > 4 * behind[:2].sum()


def test_on_two_speakers_a_sound_from_behind_is_quieter_and_duller(display, tmp_path):
    ahead, behind = (part.sum(axis=1) for part in ahead_and_behind(tmp_path, "stereo", 2))
    assert np.abs(behind).max() < 0.75 * np.abs(ahead).max()
    dull, bright = (np.linalg.norm(np.diff(part)) / np.linalg.norm(part) for part in (behind, ahead))
    assert dull < 0.85 * bright


def test_with_no_sound_device_nothing_is_printed(display, tmp_path):
    done = play_two(tmp_path, "drivers=none\n")
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.mark.parametrize(
    "kind",
    [
        "called",
        "sent",
        "threw",
        "landed",
        "no_berries",
        "dodge",
        "out_of_fuel",
        "joined",
        "refused",
        "fed",
        "parted",
        "companion_died",
        "deflected",
    ],
)
def test_each_verb_and_answer_is_heard(kind):
    world = arena()
    for thrown in ("berry", "stone"):
        assert CuePicker(world).cues([Event(kind, (0, 0, 5), text=thrown)])
