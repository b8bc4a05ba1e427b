import numpy as np
import pytest

from brodilka import BadInput, Command
from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.lab.testing import block, run, ticks
from tests.ai.cast import FAR_AWAY, PLACID, ROOTED, activities, kinds, pen, track
from tests.species import arena, spawn, variant

WARY = 'emotions.fear.when.a_hunter = [{ of = "hunter" }]\n'


def hunter_of(folder, text='relations.sheep = "prey"'):
    return variant(folder, "hunter", "hunter", text)


def known(world, row):
    return {percept.role: percept.row for percept in world.explain(row).percepts}


@pytest.mark.parametrize("turn", [0, 53, 211])
@pytest.mark.parametrize(
    ("place", "sixth_sense", "wall", "finds"),
    [((0, 0, 39), 0, False, True), ((0, 0, 41), 1, False, False), ((0, 0, -20), 0, False, False),
     ((0, 0, -20), 1, False, True), ((0, 0, 5), 0, True, False), ((0, 0, 5), 1, True, True)],
)  # fmt: skip
def test_the_articles_four_cases_hold_for_any_creature(tmp_path, turn, place, sixth_sense, wall, finds):
    axes = rotation_matrix((0, turn, 0))
    world = arena(
        spawn((0, 0, 0), "hunter", turn, sixth_sense=sixth_sense, **ROOTED),
        spawn(axes @ place, "sheep", **PLACID, **ROOTED),
        *[block(axes @ (0, 1.5, 3), (8, 3, 0.1), (0, turn, 0))] * wall,
        species=hunter_of(tmp_path), floor=100, player=FAR_AWAY,
    )  # fmt: skip
    run(world, 0.25)
    assert (known(world, 0).get("prey") == 1) == finds


def test_prey_behind_a_wall_does_not_hide_prey_in_the_open(tmp_path):
    hidden, shown = (
        spawn((0, 0, 6), "sheep", count=10, radius=1.5, **ROOTED),
        spawn((15, 0, 20), "sheep", **ROOTED),
    )
    hunter = spawn((0, 0, 0), "hunter", 0, **ROOTED, ambush=True)
    world = arena(
        hunter, hidden, shown, block((0, 1.5, 3), (3, 3, 0.1)), species=hunter_of(tmp_path), player=FAR_AWAY
    )
    assert any(known(world, 0).get("prey") == 11 for _ in ticks(world, 8))


def test_it_remembers_prey_that_is_out_of_sight_and_then_forgets(tmp_path):
    hunter, sheep = (
        spawn((0, 0, 0), "hunter", 0, **ROOTED, view_distance=12),
        spawn((0, 0, 10), "sheep", **PLACID),
    )
    world = arena(hunter, sheep, species=hunter_of(tmp_path), player=FAR_AWAY)
    world.move_to([1], (0, 0, 25))
    run(world, 3)
    (prey,) = world.explain(0).percepts
    assert (prey.sense, prey.position[2]) == ("remembered", pytest.approx(12, abs=0.7))
    run(world, 4)
    assert known(world, 0) == {}


@pytest.mark.parametrize(("own_word", "flees"), [("", True), ('relations.hunter = "ignore"', False)])
def test_a_hunter_is_a_threat_to_its_prey_unless_the_prey_says_otherwise(tmp_path, own_word, flees):
    files = hunter_of(tmp_path) + variant(tmp_path, "sheep", "sheep", WARY + own_word)
    world = arena(
        spawn((0, 0, 0), "hunter", **ROOTED),
        spawn((0, 0, 10), "sheep", 180),
        species=files,
        player=(0, 0, 16),
    )
    assert ("flee" in activities(world, 1.5)[:, 1]) == flees
    if flees:  # from the hunter, and so toward the player
        assert world.creatures.position[1, 2] > 11 and "hunter #0" in world.explain(1).sentence


def test_two_species_of_one_size_that_prey_on_each_other_come_to_blows(tmp_path):
    files = [variant(tmp_path, own, "forager", f'prey = ["{other}"]')[0] for own, other in ("ab", "ba")]
    world = arena(
        *pen(0, 0, 8),
        *(spawn((x, 0, 0), name, predator=1) for name, x in (("a", -2), ("b", 2))),
        species=files,
        player=FAR_AWAY,
    )
    assert kinds(run(world, 30), "hurt")


@pytest.mark.parametrize(
    ("relation", "is_hurt"), [("ignore", False), ("friend", False), ("enemy", True), ("prey", True)]
)
def test_the_player_is_what_its_relations_say(tmp_path, relation, is_hurt):
    world = arena(
        spawn((0, 0, 6), "hunter", 180), species=hunter_of(tmp_path, f'relations.player = "{relation}"')
    )
    assert bool(kinds(run(world, 4), "player_hurt")) == is_hurt
    world.damage(0, 1)
    assert kinds(run(world, 4), "player_hurt")


def test_an_unknown_species_in_the_relations_is_refused(tmp_path):
    with pytest.raises(BadInput, match=r'relations\.shep: unknown species; did you mean "sheep"'):
        arena(species=hunter_of(tmp_path, 'relations.shep = "prey"'))


@pytest.mark.parametrize(
    ("command", "heard"),
    [
        (Command(), False),
        (Command(forward=0.3), False),
        (Command(forward=1, run=True), True),
        (Command(jump=True), True),
    ],
)
def test_steps_and_landings_are_heard_by_their_loudness(command, heard):
    world = arena(spawn((0, 0, -4), "sheep", 180, hearing=1.5, view_distance=0, **ROOTED))
    assert any(world.creatures.facts["heard"][0] for _ in ticks(world, 1.2, command)) == heard


@pytest.mark.parametrize(
    ("distance", "hearing", "wall", "heard"),
    [
        (9, 1, False, True),
        (11, 1, False, False),
        (19, 2, False, True),
        (9, 1, True, False),
        (3, 1, True, True),
        (1, 0, False, False),
    ],
)
def test_a_noise_carries_by_its_radius_and_walls_muffle_it(distance, hearing, wall, heard):
    world = arena(
        spawn((0, 0, distance), hearing=hearing), *[block((0, 2, 2), (30, 4, 0.2))] * wall, player=FAR_AWAY
    )
    world.noise((0, 0, 0), 10)
    run(world, 0.25)
    assert ("noise" in known(world, 0)) == heard


def test_a_blow_and_the_steps_of_a_hunter_are_heard(tmp_path):
    listener = spawn((0, 0, 8), "sheep", 0, hearing=2, view_distance=0, **ROOTED)
    world = arena(
        listener,
        spawn((0, 0, 0), health=99),
        spawn((-20, 0, 12), "hunter", view_distance=0),
        species=hunter_of(tmp_path),
        player=FAR_AWAY,
    )
    world.damage(1, 1, by=None)
    run(world, 0.25)
    assert known(world, 0) == {"noise": -1}
    world.move_to([2], (20, 0, 12))
    assert any(known(world, 0).get("hunter") == 2 for _ in ticks(world, 8))


def test_anger_does_not_outlive_its_cause_and_turn_on_the_player(tmp_path):
    touchy = variant(
        tmp_path, "grazer", "grazer", 'emotions.anger = { fade = 20, when.pain = [{ of = "pain" }] }'
    )
    world = arena(
        spawn((0, 0, 3), cowardice=0, sixth_sense=1, health=99),
        spawn((0, 0, 6), "sheep", **PLACID),
        species=touchy,
    )
    world.damage(0, 1, by=1)
    run(world, 0.5)
    assert world.explain(0).sentence.startswith("Attacking (sheep #1)")
    world.damage(1, 1000, by=None)
    assert not kinds(run(world, 8), "player_hurt")
    assert world.creatures.emotion("anger")[0] > 0.5 and world.creatures.activity[0] != "attack"


def test_it_does_not_attack_nobody(tmp_path):
    cross = variant(tmp_path, "grazer", "grazer", 'emotions.anger.when.its_nature = [{ of = "aggression" }]')
    assert "attack" not in activities(
        arena(spawn((0, 0, 0), aggression=0.7), species=cross, player=FAR_AWAY), 5
    )


def test_a_fear_of_the_designers_own_is_not_laid_on_the_player(tmp_path):
    nervous = variant(
        tmp_path, "grazer", "grazer", 'emotions.fear.when.its_nerves = [{ of = "armour", to = 0.1 }]'
    )
    world = arena(
        spawn((0, 0, 6), count=40, radius=1, cowardice=0, sixth_sense=1, armour=0.5),
        species=nervous,
        floor=100,
    )
    run(world, 3)
    assert (world.creatures.position[:, 2] < 3).mean() > 0.15
    assert "its nerves" in world.explain(0).sentence and "player" not in world.explain(0).sentence


def test_an_attacker_circles_and_watches_the_player_in_a_lull():
    world = arena(spawn((0, 0, 1.5), "chaser"))
    world.game_master.pacing.lull_left = 8
    run(world, 2)
    path = track(world, 5)[:, 0]
    assert (
        np.linalg.norm(np.diff(path, axis=0), axis=1).sum() > 3 and np.linalg.norm(path, axis=1).max() < 4.5
    )
    assert world.player.health == 100 and kinds(run(world, 5), "player_hurt")


def test_a_pack_picks_one_prey_and_spreads_round_it(tmp_path):
    flanking = """relations = { sheep = "prey", kin = "friend" }
activities.attack = { goal = "flank", attacks = false, keep_distance = 6 }"""
    pack, herd = (
        spawn((0, 0, -20), "hunter", 0, count=4, radius=4),
        spawn((0, 0, 0), "sheep", count=5, radius=3, **PLACID, **ROOTED),
    )
    world = arena(pack, herd, species=hunter_of(tmp_path, flanking), player=FAR_AWAY)
    run(world, 15)
    (prey,) = {known(world, row)["prey"] for row in range(4)}
    east, _, north = (world.creatures.position[:4] - world.creatures.position[prey]).T
    bearings = np.sort(np.degrees(np.arctan2(east, north)))
    assert np.diff(bearings, append=bearings[0] + 360).max() < 130


def test_followers_keep_with_the_eldest(tmp_path):
    keeping = """relations.kin = "friend"
activities.keep = { priority = 2, goal = "leader", pace = "run", chain = "wander", keep_distance = 2 }"""
    world = arena(
        spawn((0, 0, 0), count=5, radius=2, sixth_sense=1),
        species=variant(tmp_path, "grazer", "grazer", keeping),
        player=FAR_AWAY,
    )
    world.move_to([0], (-20, 0, 20))
    run(world, 15)
    assert np.linalg.norm(world.creatures.position - (-20, 0, 20), axis=1).max() < 4


def test_own_traits_emotions_and_places_are_saved(tmp_path):
    own = """own_traits.greed = { value = 2, variation = 1, high = 5 }
places.den = { at = "home" }
emotions.longing = { rise = 9, when.far = [{ of = "den_distance", to = 0.1 }, { of = "greed", to = 0.5 }] }
activities.pine = { priority = 0.1, chain = "graze", when.sad = [{ of = "longing" }] }"""
    world = arena(spawn((0, 0, 20), count=3, radius=2), species=variant(tmp_path, "grazer", "grazer", own))
    world.spawn("grazer", (5, 0, 20), greed=4.5)
    world.set_trait(0, "greed", 0)
    run(world, 3)
    world.save(tmp_path / "one.save")
    creatures = type(world).load(tmp_path / "one.save").creatures
    assert creatures.trait("greed")[[0, 3]].tolist() == [0, 4.5] and 1 <= creatures.trait("greed")[1] <= 3
    assert (creatures.emotion("longing")[:3] > 0.2).tolist() == [False, True, True]
