from pathlib import Path

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from brodilka.content.level.files import decode_level, encode_level
from brodilka.content.level.objects import Terrain
from brodilka.editor import catalogue, edits, scattering, sculpting
from brodilka.editor.document import Document
from brodilka.editor.edits import START
from brodilka.editor.form_fields import shared_fields
from brodilka.editor.transforms import moved, scaled, turned
from brodilka.editor.viewpoint import UP
from brodilka.editor.workbench import Workbench

points = st.tuples(*[st.floats(-30, 30)] * 3).map(np.array)
amounts = st.one_of(st.floats(-50, 50), st.sampled_from([1e9, float("nan")]))


def place(bench, draw):
    offered = [*catalogue.objects().values(), *catalogue.spawns(bench.kit.species).values()]
    template = draw(st.sampled_from([*offered, catalogue.props()["rock"]]))
    start, end = draw(points), draw(points)
    thing = (
        catalogue.dragged_out(template, start, end)
        if draw(st.booleans())
        else catalogue.stood_at(template, start, UP)
    )
    bench.edit("Place", *edits.add(bench.level, [thing]))


def transform(bench, draw):
    point, axis, degrees = draw(points), draw(st.integers(0, 2)), draw(st.floats(-360, 360))
    hows = [
        lambda thing: moved(thing, point),
        lambda thing: turned(thing, axis, degrees, point),
        lambda thing: scaled(thing, 2 ** (point / 10), point),
    ]
    bench.change("Drag", draw(st.sampled_from(hows)), gesture=draw(st.sampled_from([None, "drag"])))


def set_field(bench, draw):
    numbers = (
        [it for it in shared_fields(bench.document.selected) if it.kind == "number"]
        if bench.selection
        else []
    )
    if numbers:
        path, value = (draw(st.sampled_from(numbers)).name,), draw(amounts)
        bench.change("Set", lambda thing: edits.with_value(thing, path, value))


def sculpt(bench, draw):
    brush, point = sculpting.Brush(draw(st.sampled_from(sculpting.Stroke.__args__))), draw(points)
    bench.change(
        "Sculpt", lambda it: sculpting.dab(it, brush, point, 0.1, 1) if isinstance(it, Terrain) else it
    )


def sow(bench, draw):
    scatter = scattering.Scatter(["rock", "grass"])
    bench.edit(
        "Sow",
        scattering.sow(
            bench.level, bench.shapes, scatter, draw(points) * (1, 0, 1), np.random.default_rng(1)
        ),
    )


def command(bench, draw):
    flag, value = draw(st.sampled_from(["hidden", "locked"])), draw(st.booleans())
    document = bench.document
    commands = [
        bench.delete,
        bench.duplicate,
        bench.copy,
        bench.cut,
        bench.paste,
        bench.drop,
        document.undo,
        document.redo,
    ]
    commands += [document.history.end_gesture, document.history.cancel_gesture]
    draw(st.sampled_from([*commands, lambda: bench.set_flag(flag, value, bench.selection)]))()


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_any_run_of_edits_undone_gives_back_the_first_level(data):
    bench = Workbench(Document.new(Path("new.json")))
    document, first = bench.document, bench.level
    for act in data.draw(
        st.lists(
            st.sampled_from([place, place, transform, set_field, sculpt, sow, command]),
            min_size=4,
            max_size=25,
        )
    ):
        bench.select(data.draw(st.lists(st.integers(START, len(bench.level.objects) - 1), max_size=3)))
        act(bench, data.draw)
    last, steps = bench.level, len(document.history.done)
    assert decode_level(encode_level(last), last.path) == last

    for _ in range(steps):
        document.undo()
        assert all(START <= index < len(bench.level.objects) for index in bench.selection)
    assert bench.level == first and not document.unsaved
    for _ in range(steps):
        document.redo()
    assert bench.level == last


def drag(bench, *offsets):
    start = bench.level
    for offset in offsets:
        bench.edit(
            "Move", edits.change(start, [1], lambda it, x=offset: moved(it, (x, 0, 0))), gesture="drag"
        )


def test_a_drag_is_one_step_and_the_next_drag_is_another(bench):
    for _ in range(2):
        drag(bench, 1, 2, 3)
        bench.document.history.end_gesture()
    bench.document.undo()
    assert bench.level.objects[1].position == (7, 1, 0)
    assert len(bench.document.history.done) == 1


def test_a_drag_that_is_abandoned_or_comes_back_keeps_what_could_be_redone(bench, yard):
    history = bench.document.history
    bench.select([2])
    bench.delete()
    bench.document.undo()
    assert bench.selection == (2,)
    for offsets, finish in (((1, 2), history.cancel_gesture), ((1, 0), history.end_gesture)):
        drag(bench, *offsets)
        finish()
        assert bench.level == yard and not history.done and len(history.undone) == 1


def test_an_edit_past_a_limit_is_refused_with_a_reason(bench, yard):
    bench.select([1])
    bench.change("Move", lambda thing: moved(thing, (20_000, 0, 0)))
    assert bench.level == yard
    assert bench.notice.is_error and "crate: position[0]" in bench.notice.text
