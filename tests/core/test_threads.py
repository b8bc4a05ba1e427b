"""Threads share a tick, and nothing shows it but the clock."""

import multiprocessing
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from brodilka import World
from brodilka.content.level.objects import Door, Food, Level, Spawn, Start
from brodilka.core.atomics import fetch_add, peek
from brodilka.core.kernels import inner, kernel
from brodilka.core.threads import (
    ASLEEP,
    CREW,
    HELPERS,
    JOBS,
    REST,
    SHARED,
    TRIAL_JOBS,
    in_parallel,
    usable_cores,
)
from brodilka.lab.testing import block
from brodilka.lab.workers import in_parallel as on_workers
from tests.sim.brawl import brawl
from tests.species import arena, spawn


def living_world(threads):
    """Hunters, grass, births and a gate, with the crowd's chunks all mixed up on the ground."""
    level = Level(
        player=Start(position=(0, 0, -6)),
        life_cycle=True,
        objects=(
            block((0, -0.5, 0), (62, 1, 62)),
            block((-16.5, 1, 0), (29, 2, 0.4)),
            block((16.5, 1, 0), (29, 2, 0.4)),
            Door(name="gate", position=(0, 0, 0), size=(4, 2, 0.3), open=True),
            Food(position=(8, 0, -10), radius=7),
            block((90, -0.5, 0), (20, 1, 20)),  # far from the crush, where they may breed
            Spawn(position=(90, 0, 0), species="bug", count=40, radius=8),
            Spawn(position=(0, 0, 0), species="bug", count=1200, radius=30),
            Spawn(position=(0, 0, 0), species="wolf", count=12, radius=30),
            Spawn(position=(0, 0, 0), species="goat", count=30, radius=30),
        ),
    )
    world = World(level, seed=3)
    world.brain.threads = threads
    world.creatures.crowd.facts["empty"][::2] = 0.65
    world.creatures.crowd.facts["empty"][world.creatures.species == "wolf"] = 0.95
    world.creatures.crowd.lives["fertility"][1::2] = 1
    return world


def live(threads, ticks=280):
    world, events, checksums = living_world(threads), [], []
    world.move_to(range(40, 1200, 9), (0, 0, 9))
    for tick in range(ticks):
        if tick % 100 == 60:
            (world.close if world.is_open("gate") else world.open)("gate")
        events += world.step(brawl(world))
        checksums.append(world.brain.now.checksum)
    return world.digest(), events, checksums


def helpers():
    return [thread for thread in threading.enumerate() if thread.name.startswith("brodilka-")]


def test_any_number_of_threads_gives_the_same_world_to_the_bit():
    alone = live(1)
    assert {"born", "killed", "arrived", "cry"} <= {event.kind for event in alone[1]}
    assert live(2) == alone and live(5) == alone


def test_a_programs_own_threads_may_each_step_a_world():
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(live, (2, 3), (40, 40))) == [live(1, 40)] * 2


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system does not fork")
def test_a_forked_process_goes_on_with_threads_of_its_own():
    here = live(2, 20)[0]
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(live, (2, 20)).get(120)[0] == here
    assert live(2, 20)[0] == here


def test_a_small_crowd_starts_no_threads():
    CREW.dismiss()
    arena(spawn((0, 0, 9), count=300, radius=9)).step()
    assert not helpers()
    living_world(3).step()
    assert len(helpers()) == 2


def test_helpers_that_never_get_a_core_are_left_out_and_tried_again():
    CREW.muster(2)[[JOBS, SHARED]] = TRIAL_JOBS, 0
    boards = [CREW.muster_if_it_pays(2) for _ in range(REST + 1)]
    assert [board[HELPERS] for board in boards] == [0] * REST + [1]


def test_a_sweeps_workers_share_the_cores_out(monkeypatch):
    monkeypatch.delenv("NUMBA_NUM_THREADS", raising=False)
    cores = usable_cores.__wrapped__()
    assert 2 * max(on_workers(lambda _: usable_cores(), range(2), 2)) <= max(cores, 2)


@inner
def _meet(chunk, counters):
    """Neither chunk ends before the other has begun."""
    fetch_add(counters, 0, 1)
    while peek(counters, 0) < 2 and fetch_add(counters, 1, 1) < 2_000_000_000:
        pass
    fetch_add(counters, 2, peek(counters, 0))


@kernel
def _run_two(board, counters):
    in_parallel(board, _meet, 2, (counters,))


def test_chunks_really_run_at_the_same_time():
    _run_two(CREW.muster(1), np.array([2, 0, 0]))
    board, counters = CREW.muster(2), np.zeros(3, np.int64)
    while not board[ASLEEP]:  # it needs the GIL to start
        time.sleep(0.01)
    _run_two(board, counters)
    assert counters[2] == 4
