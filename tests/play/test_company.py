"""What the HUD says of companions, and of the creature that is looked at. No window is opened."""

from brodilka import Command
from brodilka.content.level.objects import Fire
from brodilka.lab.pointing import look_at
from brodilka.lab.testing import block
from brodilka.play.hud.company import Company
from brodilka.play.hud.gaze import Gaze
from brodilka.view.moods.moods import Moods
from tests.species import arena, spawn


def told(world, company, command=None, ticks=35):
    for tick in range(ticks):
        company.tick(world.step(None if tick else command))
    return [line.words for line in company.lines]


def party(*objects, count=1, **traits):
    world = arena(spawn((0, 0, -4), "helper", count=count, radius=3 * (count > 1), **traits), *objects)
    company = Company(world)
    world.call(list(range(count)))
    told(world, company)
    return world, company


def test_twenty_who_join_make_one_line_and_are_counted_by_talent():
    world, company = party(count=20, max_leap=2)
    (line,) = told(world, company)
    assert line.endswith(" and 18 more join you.") and line.split(",")[0] in map(world.name_of, range(20))
    assert company.tally == (20, 0, (("leap", 20), ("bite", 20)))
    assert not told(world, company, ticks=175)


def test_a_refusal_gives_the_reason_that_the_species_file_names():
    world, company = party(Fire(position=(0, 0, 12)), cowardice=0.7)
    assert (
        told(world, company, look_at(world, (0, 0, 12), send=True))[-1]
        == f"{world.name_of(0)} refuses: afraid."
    )


def test_one_with_no_way_there_says_so():
    world, company = party(block((0, 0.5, 8), (6, 1, 6)))
    lines = told(world, company, look_at(world, (0, 1, 8), send=True), 140)
    assert f"{world.name_of(0)} cannot get there." in lines


def test_a_death_is_told_and_leaves_the_count():
    world, company = party()
    world.damage(0, 1000)
    assert told(world, company)[-1] == f"{world.name_of(0)} has died by your hand."
    assert company.tally.total == 0


def test_a_verb_that_reaches_nobody_is_explained():
    world = arena()
    company = Company(world)
    assert "Nobody is with you" in told(world, company, Command(send=True, pitch=-30))[-1]
    assert "no berries" in told(world, company, Command(throw="berry"))[-1]


def test_a_card_outlasts_the_look_a_little_and_not_the_creature():
    world = arena(spawn((0, 0, 6), "helper"))
    gaze = Gaze(world, Moods(world))

    def name_after(ticks, command):
        for _ in range(ticks):
            world.step(command)
            gaze.tick()
        return gaze.description and gaze.description.name

    assert name_after(7, look_at(world, 0)) == name_after(15, Command(heading=90)) == world.name_of(0)
    assert name_after(25, None) is None
    assert name_after(7, look_at(world, 0))
    world.remove([0])
    assert name_after(1, None) is None
