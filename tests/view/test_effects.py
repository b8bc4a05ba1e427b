import numpy as np
import pytest

from brodilka import Command
from brodilka.content.level.objects import Beacon, Fire
from brodilka.core.clock import TICK
from brodilka.lab.testing import block, ticks
from brodilka.sim.events import Event
from brodilka.view.effects import Effects, Hands
from brodilka.view.effects.world_effects import PARTICLES
from brodilka.view.nodes import mesh_node
from brodilka.view.sound.cues import CuePicker
from tests.species import arena, spawn
from tests.view.creature_studio import in_studio, look, photograph

FLAME = Command(swing=True, weapon="flamethrower")


def watch(part, world, seconds, command=None, until=None):
    """Play on, and return the last frame."""
    look((0, 1.6, 0), (10, 0, 0), fov=90)
    for events in ticks(world, seconds, command):
        part.tick(events)
        if isinstance(part, Hands):
            part.draw(0.99, TICK)
        else:
            part.draw(0.99)
        if until and until(events):
            break
    return photograph()


def hot(picture):
    red, green, blue = picture.transpose(2, 0, 1)
    return ((red > 220) & (green > 60) & (blue < red - 40)).sum()


def happened(kind):
    return lambda events: any(event.kind == kind for event in events)


@in_studio
def test_a_blow_strikes_sparks_that_die_away_and_a_miss_strikes_none(stage):
    world = arena(spawn((0, 0, 1.5), cowardice=0, aggression=0, walk_speed=0, run_speed=0, health=500))
    effects = Effects(stage, world, "low")
    assert not watch(effects, world, 0.5, Command(swing=True, heading=180)).any()
    assert watch(effects, world, 1, Command(swing=True, heading=0), happened("hurt")).any()
    assert not watch(effects, world, 2).any()


@in_studio
def test_a_stampede_of_cries_does_not_crowd_out_a_beacon(stage):
    world = arena(spawn((0, 0, 1)))
    look((0, 1.6, 0))
    events = [Event("cry", (0, 0, 1), 0)] * 500 + [Event("beacon_lit", (0, 0, 9))]
    effects = Effects(stage, world, "low")
    effects.tick(events)
    assert len(effects.particles) > 50
    assert "beacon_lit" in [cue.name for cue in CuePicker(world).cues(events)]


@in_studio
def test_flame_is_hot_and_the_ground_burns_on_after_it(stage):
    world = arena()
    world.player.has_flamethrower = True
    effects = Effects(stage, world, "low")
    assert hot(watch(effects, world, 0.3, FLAME)) > 500
    watch(effects, world, 1, FLAME)
    assert hot(watch(effects, world, 2)) > 100
    assert not watch(effects, world, 5).any()


@pytest.mark.parametrize(("species", "distance"), [("gunner", 6.5), ("healer", 8), ("brute", 10)])
@in_studio
def test_missile_is_seen_in_flight(stage, species, distance):
    world = arena(spawn((0, 0, distance), species, 180, walk_speed=0.01, run_speed=0.01))
    effects = Effects(stage, world, "low")
    in_flight = watch(effects, world, 20, until=lambda _: any(one.age == 8 for one in world.missiles.flying))
    assert world.missiles.flying and (in_flight.max(axis=2) > 150).sum() > 10


@in_studio
def test_light_gathers_at_a_beacon(stage):
    world = arena(Beacon(position=(0, 0, 2)))
    assert watch(Effects(stage, world, "low"), world, 1).any()
    assert not world.quest.lit


@in_studio
def test_an_inferno_keeps_to_the_pool(stage):
    world = arena(*(Fire(position=(x, 0, 25), radius=20) for x in range(-20, 20)), spawn((0, 0, 2)))
    effects = Effects(stage, world, "low")
    for _ in range(20):
        effects.tick([Event("gibbed", (0, 0, 2), 0)] * 100)
    assert len(effects.particles) == PARTICLES


@in_studio
def test_watching_and_listening_leave_the_world_as_it_would_be(stage):
    watched, unwatched = (
        arena(spawn((0, 0, 4), count=20, radius=3), spawn((5, 0, 5), "gunner")) for _ in range(2)
    )
    effects, hearing = Effects(stage, watched, "high"), CuePicker(watched)
    for events in ticks(watched, 3, Command(forward=1, swing=True)):
        effects.tick(events)
        hearing.cues(events)
        unwatched.step(Command(forward=1, swing=True))
    assert watched.digest() == unwatched.digest()


@in_studio
def test_sword_sweeps_across_the_view_and_can_be_put_away(stage):
    world = arena()
    hands = Hands(world)
    try:
        at_rest = watch(hands, world, 0.2).any(axis=2)
        assert at_rest[:, 240:].any() and not at_rest[:, :220].any()
        swung = watch(hands, world, 5 * TICK, Command(swing=True)).any(axis=2)
        assert swung[:, :120].any() and swung[:, 200].any() and swung[:, 280:].any()
        assert not watch(hands, world, 1, Command(weapon="none")).any()
        world.player.has_flamethrower = True
        assert watch(hands, world, 0.5, Command(weapon="flamethrower")).any()
    finally:
        hands.destroy()


@in_studio
def test_sword_does_not_sink_into_a_wall(stage):
    world = arena(block((0, 1, 0.9), (9, 9, 1)))
    wall = mesh_node(world.kit.colliders())
    wall.reparent_to(stage)
    wall.set_color_scale(0, 0, 0, 1)
    hands = Hands(world)
    try:
        against_wall = watch(hands, world, 0.1).sum(axis=2) > 30
        wall.hide()
        assert against_wall.sum() == pytest.approx(np.sum(photograph().sum(axis=2) > 30), rel=0.01)
        assert against_wall.sum() > 1000
    finally:
        hands.destroy()


@in_studio
def test_a_berry_is_seen_in_flight_and_on_the_ground_until_it_rots(stage):
    world = arena()
    world.player.berries = 1
    effects = Effects(stage, world, "low")
    assert watch(effects, world, 0.2, Command(throw="berry", pitch=-10)).any() and not len(world.berries)
    red, green, _ = watch(effects, world, 2).sum(axis=(0, 1))
    assert red > 2 * green > 0
    assert not watch(effects, world, 46).any()
