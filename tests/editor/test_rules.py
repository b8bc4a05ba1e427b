"""Rules, routes and prefabs, edited without a window."""

from functools import partial

import numpy as np
import pytest
from msgspec.structs import replace

from brodilka.content.level.files import decode_level, encode_level, load_level
from brodilka.content.level.objects import Door, Fence, Lever, Route, Terrain, Zone
from brodilka.content.level.references import rule_mistakes
from brodilka.content.level.rules import DO_KINDS, WHEN_KINDS, Do, Rule, When
from brodilka.editor import edits, lines, prefabs, rule_edits
from brodilka.editor.edits import START, value_at, with_value
from brodilka.editor.picking import DOWN

WHEN, DEED = ("rules", 0, "when"), ("rules", 0, "do", 0)
CRATE, BUGS, DOOR, LEVER, PEN = 1, 3, 4, 5, 6


@pytest.fixture
def bench(bench):
    things = [
        Door(position=(0, 1, 10), size=(3, 2, 0.2)),
        Lever(position=(3, 0, 9)),
        Zone(name="The Pen", position=(4, 2, 0), size=(9, 4, 9)),
    ]
    bench.edit("Place", rule_edits.add_rule(edits.add(bench.level, things)[0]))
    return bench


def click(bench, path, index, field=None):
    return bench.attempt("Link", partial(rule_edits.pointed_at, bench.words, path, field, index))


def turn_into(bench, path, kind):
    entry = value_at(bench.level, path)
    return bench.attempt(
        "Change", lambda: with_value(bench.level, path, rule_edits.as_kind(entry, kind, bench.words))
    )


def test_clicked_objects_get_names_and_links_which_a_rename_keeps(bench):
    assert click(bench, WHEN, LEVER) and click(bench, DEED, DOOR)
    assert bench.level.rules == (Rule(when=When(pulled="lever"), do=(Do(open="portcullis"),)),)
    assert click(bench, WHEN, PEN) and click(bench, WHEN, BUGS, "named")
    bench.select([PEN])
    bench.rename("Fold")
    assert bench.level.rules[0].when == When(in_="fold", named="bug")
    assert bench.words.links == [([PEN, BUGS], [DOOR])]
    assert not list(rule_mistakes(bench.level, bench.kit.species))


def test_a_click_keeps_the_kind_if_it_can_and_refuses_what_cannot_be_named(bench):
    turn_into(bench, DEED, "close")
    assert click(bench, DEED, DOOR) and bench.level.rules[0].do == (Do(close="portcullis"),)
    turn_into(bench, DEED, "send")
    assert click(bench, DEED, BUGS) and click(bench, DEED, START, "to")
    assert bench.level.rules[0].do == (Do(send="bug", to="player"),)
    before = bench.level
    assert not click(bench, WHEN, CRATE) and "crate" in bench.notice.text and bench.level is before


@pytest.mark.parametrize(("path", "kinds"), [(WHEN, WHEN_KINDS), (DEED, DO_KINDS)])
def test_every_kind_and_each_of_its_fields_can_be_chosen_and_saved(bench, path, kinds):
    for kind, extras in kinds.items():
        assert turn_into(bench, path, kind), bench.notice.text
        entry = value_at(bench.level, path)
        assert entry.kind == kind
        for field in extras:
            level = with_value(
                bench.level, (*path, field), rule_edits.starting_value(field, entry, bench.words)
            )
            assert decode_level(encode_level(level), level.path).rules == level.rules


def test_nesting_wraps_unwraps_and_stops_at_the_formats_depth(bench):
    click(bench, WHEN, LEVER)
    bench.edit("Or", rule_edits.joined(bench.level, ("rules", 0), "any"))
    click(bench, (*WHEN, "any", 1), PEN)
    turn_into(bench, (*WHEN, "any", 1), "not_")
    turn_into(bench, WHEN, "all")
    assert bench.level.rules[0].when == When(all=(When(pulled="lever"), When(not_=When(in_="the pen"))))
    for path in (*WHEN, "all", 0), WHEN, WHEN:
        bench.edit("Remove", rule_edits.without(bench.level, path))
    assert bench.level.rules[0].when == When(in_="the pen")
    assert not all(turn_into(bench, WHEN, kind) for kind in ["not_", "all"] * 7)
    assert "deep" in bench.notice.text


def test_a_zone_is_picked_from_the_ground_in_it_and_hides_nothing_else(bench):
    assert [bench.shapes.pick(np.array([x, 9, 0.0]), DOWN).index for x in (4, 7, 12)] == [CRATE, PEN, 0]


def test_each_copy_of_a_prefab_is_a_group_with_rules_of_its_own(bench, tmp_path):
    click(bench, WHEN, LEVER), click(bench, DEED, DOOR)
    outside = Rule(when=When(in_="the pen"), do=(Do(close="portcullis"),))
    bench.edit("Add", replace(bench.level, rules=(*bench.level.rules, outside)))
    prefabs.save_prefab(
        bench.words, bench.shapes, (START, DOOR, LEVER), 0.5, prefabs.prefabs_folder() / "way.json"
    )
    (path,) = prefabs.list_prefabs()
    for x in (10, 20):
        bench.edit("Place", *prefabs.with_prefab(bench.level, load_level(path), (x, 0, 0)))
    assert bench.words.links[2:] == [([8], [7]), ([10], [9])]
    assert np.subtract(bench.level.objects[9].position, bench.level.objects[7].position).tolist() == [
        10,
        0,
        0,
    ]
    bench.pick(7)
    assert bench.selection == (7, 8)
    bench.duplicate()
    bench.pick(8)
    assert bench.selection == (7, 8), "a duplicate is another group"
    bench.pick(8)
    assert bench.selection == (8,)


def test_pauses_stay_with_their_points():
    route = Route(position=(0, 0, 0), points=((0, 0, 0), (4, 0, 0), (4, 0, 4)))
    route = lines.with_point(lines.with_pause(route, 2, 5), 2, (9, 0, 9))
    route = lines.spliced(lines.spliced(route, 0, 1, []), 1, 1, [(6, 0, 1), (7, 0, 2)])
    assert (route.position, route.points[-1], route.pauses) == ((4, 0, 0), (9, 0, 9), (0, 0, 0, 5))


def test_a_fence_bends_over_a_hill_and_stays_closed(bench):
    assert list(lines.over_ground(bench.shapes, (-15, 0, -9), (15, 0, -9))) == [(15, 0, -9)]
    hill = Terrain(position=(0, 0, 0), size=(40, 40), heights=((0, 0, 1.5, 0, 0),) * 2)
    bench.edit("Hill", edits.put(bench.level, {0: hill}))
    points = np.array([(-15, 0, -9), *lines.over_ground(bench.shapes, (-15, 0, -9), (15, 0, -9))])
    for x in np.linspace(-15, 15, 31):
        assert np.interp(x, *points.T[:2]) == pytest.approx(bench.shapes.ground_near((x, 0, -9)), abs=0.2)
    ring = Fence(position=(0, 0, 0), points=((0, 0, 0), (4, 0, 0), (4, 0, 4), (0, 0, 0)))
    assert lines.with_point(ring, 0, (1, 0, 2)).points[::3] == ((1, 0, 2), (1, 0, 2))
