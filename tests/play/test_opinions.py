"""What the HUD says that the creatures think."""

from brodilka import Command
from brodilka.content.level.objects import Spawn
from brodilka.content.species.traits import Traits
from brodilka.lab.testing import arena, ticks
from brodilka.play.hud.opinions import HARMLESS_ATTITUDES, Opinions

PLACID = Traits(cowardice=0, aggression=0, predator=0, walk_speed=0)
FEARFUL = HARMLESS_ATTITUDES[:2]
BUGS = Spawn(position=(0, 0, 4), species="bug", count=8, radius=2, traits=PLACID)


def meadow(*spawns):
    world = arena(*spawns, floor=200)
    return world, Opinions(world)


def lines_during(world, opinions, seconds, command=None):
    return [line for _ in ticks(world, seconds, command) for line in opinions.update().values()]


def words(opinions):
    return {opinion.who: opinion.attitude.words for opinion in opinions.nearby}


def test_peaceful_company_is_remarked_on_twice_and_then_no_more():
    world, opinions = meadow(BUGS)
    lines = lines_during(world, opinions, 45, Command(weapon="none"))
    assert lines == ["The bugs see that you mean no harm.", "The bugs trust you now."]
    assert words(opinions) == {"bugs": "trust you"}


def test_walking_from_friends_to_strangers_is_no_news():
    world, opinions = meadow(BUGS, Spawn(position=(80, 0, 0), species="bug", count=8, traits=PLACID))
    lines_during(world, opinions, 30, Command(weapon="none"))
    world.player.place((60, 0, 0))
    assert not any(lines_during(world, opinions, 0.5)) and words(opinions) != {"bugs": "trust you"}


def test_witnesses_speak_of_a_killing_and_distant_goats_know_nothing_of_it():
    world, opinions = meadow(BUGS, Spawn(position=(80, 0, 0), species="goat", traits=PLACID))
    world.damage(0, 1000)
    assert lines_during(world, opinions, 1)[-1] in (it.on_worsening.format("bugs") for it in FEARFUL)
    world.player.place((75, 0, 0))
    lines_during(world, opinions, 6)
    assert words(opinions) == {"goats": "don’t know you yet"}


def test_killing_robots_changes_what_robots_think_and_not_what_bugs_do():
    world, opinions = meadow(Spawn(position=(0, 0, -20), species="robot", count=7, radius=3), BUGS)
    for row in range(6):
        world.damage(row, 1000)
    assert lines_during(world, opinions, 1) == ["The robots count you a real threat now."]
    assert words(opinions) == {"bugs": "don’t know you yet", "robots": "count you a threat"}


def test_a_species_with_nobody_left_has_nothing_to_say():
    world, opinions = meadow(Spawn(position=(0, 0, -20), species="robot", count=6, radius=3))
    for row in range(6):
        world.damage(row, 1000)
    assert lines_during(world, opinions, 1) == []
