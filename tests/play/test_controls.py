"""Keys, mouse and gamepad, and the clock that turns frames into ticks. No window is opened."""

from types import SimpleNamespace

import numpy as np
import pytest
from panda3d.core import WindowProperties
from ursina import camera

from brodilka import Command
from brodilka.content.level.objects import Box, Stairs
from brodilka.lab.testing import arena
from brodilka.play.first_person_camera import FirstPersonCamera
from brodilka.play.input.controls import Controls, action_labels, name_keys
from brodilka.play.input.devices import Inputs
from brodilka.play.input.gamepad import Gamepad
from brodilka.play.input.mouse_capture import MouseCapture
from brodilka.play.settings import Bindings, PadBindings, Settings
from brodilka.sim.events import Event
from brodilka.sim.ticker import Ticker
from brodilka.view.keys import Press
from tests.gamepads import PretendPad


class Fingers:
    """Inputs for one frame."""

    pressed = Inputs.pressed

    def __init__(self, tapped=(), held=(), mouse=(0, 0)):
        self.presses = [Press(key, key, False) for key in tapped]
        self.held, self.mouse_travel = set(held), mouse
        self.gamepad = Gamepad(list)


def play(frames, *objects):
    """Frames are (seconds, Fingers). Returns the feet at each tick and the camera at each frame."""
    world = arena(*objects)
    world.step()
    controls, ticker, eye = Controls(0, 0), Ticker(), FirstPersonCamera(world.player, world.ground.rays)
    feet, views = [], []
    for dt, fingers in frames:
        controls.read(fingers, Settings(), dt)
        for _ in ticker.ticks(dt):
            eye.tick(world.step(controls.command("sword", False)))
            feet.append(tuple(world.player.position))
        eye.draw(ticker.blend, dt, 0, 0, shake=False)
        views.append(tuple(camera.get_pos()))
    return np.array(feet), np.array(views)


def walking(rate, seconds):
    return [(1 / rate, Fingers("w" * (frame == 0), "w")) for frame in range(round(rate * seconds))]


def test_a_tap_shorter_than_a_tick_gives_the_same_jump_at_any_frame_rate():
    def jump(rate):
        feet, _ = play([(1 / rate, Fingers(["space"] * (frame == 0))) for frame in range(rate)])
        return feet[:34, 1].tolist()

    assert max(jump(240)) > 1
    assert jump(20) == jump(60) == jump(240)


@pytest.mark.parametrize("rate", [20, 60, 144])
def test_the_camera_moves_evenly_although_ticks_and_frames_do_not_line_up(rate):
    _, views = play(walking(rate, 2))
    speeds = np.diff(views[rate:, 2]) * rate
    assert speeds == pytest.approx(3.5, rel=0.01)


def test_the_camera_glides_up_stairs_that_the_feet_take_in_jerks():
    feet, views = play(walking(35, 2.5), Stairs(position=(0, 0.9, 5), size=(4, 1.8, 6), steps=5))
    assert feet[:, 1].max() > 1.7
    assert np.diff(feet[:, 1]).max() > 0.3
    assert np.diff(views[:, 1]).max() < 0.15


def test_a_hitch_moves_the_player_only_a_little_and_not_through_a_wall():
    wall = Box(position=(0, 1, 4), size=(10, 2, 0.02))
    feet, _ = play([*walking(35, 1), (5, Fingers(held="w"))], wall)
    assert len(feet) <= 35 + 8
    assert 3 < feet[-1, 2] < 4


@pytest.mark.parametrize("shake", [True, False])
def test_a_blow_shakes_the_camera_unless_that_is_switched_off(shake):
    world = arena()
    eye = FirstPersonCamera(world.player, world.ground.rays)
    eye.tick([Event("player_hurt", (0, 0, 0))])
    eye.draw(1, 0.02, 0, 0, shake)
    assert (camera.get_hpr().length() > 0.3) == shake
    eye.draw(1, 1, 0, 0, shake)
    assert camera.get_hpr().length() == 0


def test_a_hit_stops_time_for_a_moment():
    ticker = Ticker()
    ticker.hold(0.1)
    counts = [len(list(ticker.ticks(0.05))) for _ in range(4)]
    assert counts == [0, 0, 1, 2]


def test_mouse_speed_and_inversion_leave_the_arrow_keys_alone():
    def look(fingers, **settings):
        controls = Controls(0, 0)
        controls.read(fingers, Settings(**settings), 0.1)
        return controls.heading, controls.pitch

    heading, pitch = look(Fingers(mouse=(100, -50)))
    assert heading > 0
    assert pitch > 0
    assert look(Fingers(mouse=(100, -50)), mouse_speed=2, invert_mouse=True) == (2 * heading, -2 * pitch)
    arrows = Fingers(held=["arrow_up", "arrow_right"])
    assert look(arrows, mouse_speed=2, invert_mouse=True) == look(arrows) != (0, 0)


def test_drawing_again_brings_back_the_weapon_that_was_put_away():
    controls = Controls(0, 0)

    def tap(key, in_hand):
        controls.read(Fingers([key]), Settings(), 0.01)
        return controls.command(in_hand, True).weapon

    assert tap("e", "sword") == "flamethrower"
    assert tap("q", "flamethrower") == "none"
    assert tap("q", "none") == "flamethrower"


def test_taking_a_key_that_is_in_use_swaps_the_two():
    keys = Bindings().rebound("jump", "q")
    assert (keys.jump, keys.sheathe) == ("q", "space")


def test_hints_name_bound_keys_and_keep_other_braces():
    hint = name_keys("{jump} {Jump} {0} {jump.__class__} {nothing} {", {"jump": "F"})
    assert hint == "[F] [F] {0} {jump.__class__} {nothing} {"


def test_a_label_has_no_space_at_which_a_line_could_break():
    assert name_keys("Use {move} now", {"move": "W A S D"}).split(" ") == ["Use", "[W\xa0A\xa0S\xa0D]", "now"]


class Screen:
    """A window whose system obeys, ignores or soon undoes a request to move the pointer."""

    size = (1280, 720)

    def __init__(self, manner):
        self.manner, self.at, self.claimed = manner, (640, 360), None

    def get_pointer(self, _):
        (x, y), self.claimed = self.claimed or self.at, None
        return SimpleNamespace(x=x, y=y, in_window=True)

    def move_pointer(self, _, x, y):
        self.at = (x, y) if self.manner == "obeys" else self.at
        self.claimed = (x, y) if self.manner == "undoes" else None

    def get_properties(self):
        return WindowProperties(mouse_mode=WindowProperties.M_confined)

    def request_properties(self, _):
        pass


@pytest.mark.parametrize("manner", ["obeys", "ignores", "undoes"])
def test_a_still_mouse_never_turns_the_view(manner):
    screen = Screen(manner)
    pointer = MouseCapture(screen)
    pointer.catch(True)
    pointer.travel()
    screen.at = (1000, 400)
    assert [pointer.travel() for _ in range(5)] == [(360, 40)] + [(0, 0)] * 4
    screen.at = (screen.at[0] + 3, screen.at[1])
    assert pointer.travel() == (3, 0)


def test_a_gamepad_reports_taps_sticks_and_triggers():
    pad = PretendPad()
    gamepad = Gamepad(lambda: [pad])
    pad.tap("face_a")
    pad.axes = {"left_x": 0.1, "right_trigger": 1}
    assert gamepad.poll(0.01) == (["pad_face_a", "pad_rtrigger"], [])
    assert gamepad.move == (0, 0)  # a worn stick rests off centre
    pad.axes = {"left_y": -1}
    assert gamepad.poll(0.01) == (["pad_stick_down"], [])
    assert gamepad.move == (0, -1)
    assert gamepad.poll(0.5) == ([], ["pad_stick_down"])
    gamepad.devices = list
    gamepad.poll(0.01)
    assert (gamepad.held, gamepad.move) == (set(), (0, 0))


@pytest.mark.parametrize(
    "keys", ["cfbr", ("pad_lshoulder", "pad_rshoulder", "pad_dpad_left", "pad_dpad_right")]
)
def test_verbs_pressed_in_a_hurry_all_happen_in_their_order(keys):
    world, controls, events = arena(), Controls(0, -30), []
    world.player.berries = 1
    for tick in range(60):
        controls.read(Fingers(keys[tick : tick + 1]), Settings(), 0.01)
        controls.read(Fingers(), Settings(), 0.01)
        events += world.step(
            controls.command("sword", False, verb_is_ready=world.tick >= world.player.next_verb)
        )
    done = [event.text or event.kind for event in events if event.kind in ("called", "sent", "threw")]
    assert done == ["called", "sent", "berry", "stone"]


def test_the_camera_eases_down_for_as_long_as_the_player_creeps():
    creeping = [(1 / 35, Fingers(["control"] * (frame == 0), ["control"])) for frame in range(35)]
    _, views = play(creeping + [(1 / 35, Fingers())] * 35)
    assert views[[34, -1], 1] == pytest.approx([1.05, 1.6], abs=0.02)
    assert np.abs(np.diff(views[:, 1])).max() < 0.15


def test_a_click_of_the_stick_creeps_until_the_next_one_or_a_run():
    controls = Controls(0, 0)

    def creeps(*tapped):
        controls.read(Fingers(tapped), Settings(), 0.01)
        controls.command("sword", False)
        return controls.command("sword", False).creep

    taps = ("pad_rstick", "w", "pad_rstick", "pad_rstick", "pad_ltrigger")
    assert [creeps(tap) for tap in taps] == [True, True, False, True, False]


def test_a_dodge_pressed_a_little_early_still_counts_and_the_camera_ducks():
    feet, views = play([(1 / 35, Fingers(["mouse3"] * (frame in (0, 28)))) for frame in range(70)])
    assert feet[-1, 2] < 1.8 * feet[27, 2] < -4
    assert np.ptp(views[:, 1]) < 0.01, "with camera shake off, the view stays level"
    world = arena()
    eye = FirstPersonCamera(world.player, world.ground.rays)
    for _ in range(8):
        eye.tick(world.step(Command(right=1, dodge=True)))
    eye.draw(1, 0.02, 0, 0, True)
    assert camera.get_y() < 1.45 and abs(camera.get_r()) > 3


@pytest.mark.parametrize("on_gamepad", [False, True])
def test_every_verb_has_a_name_in_hints(monkeypatch, on_gamepad):
    monkeypatch.setattr("brodilka.view.keys.printed_letter", str)
    labels = action_labels.__wrapped__(Bindings(), PadBindings(), on_gamepad)
    named = name_keys("{call} {send} {berry} {stone} {creep} {dodge}", labels).replace("\xa0", " ")
    wanted = (
        "[LB] [RB] [D-pad left] [D-pad right] [R3] [X]"
        if on_gamepad
        else "[C] [F] [B] [R] [Ctrl] [Right click]"
    )
    assert named == wanted
