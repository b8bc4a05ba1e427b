import re
from itertools import combinations, product
from typing import get_args

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brodilka.content.meshes.mesh import rgb
from brodilka.content.models.figure import ROLES, build_figure, joined
from brodilka.content.models.format import Form, Model, Shape, load_model
from brodilka.content.models.forms import surface
from brodilka.content.models.patterns import PATTERNS, pattern_strip
from brodilka.content.species.files import bundled, load_species
from brodilka.content.species.format import slots
from brodilka.core.errors import BadInput
from tests.rigs import beast
from tests.windows import ROOT

SAMPLE = ROOT / "tests/samples/model.toml"


@pytest.fixture(scope="module")
def bug_parts():
    return slots(load_species(bundled("species")["bug"]))


def limbs(figure, role):
    return len(np.unique(figure.joints[figure.joints[:, 3] == ROLES.index(role)], axis=0))


def bounds(figure, *roles):
    points = figure.points[figure.having(*roles)].reshape(-1, 3)
    return points.min(axis=0), points.max(axis=0)


@pytest.mark.parametrize("path", [SAMPLE, *bundled("models").values()], ids=lambda path: path.stem)
def test_model_survives_a_save_stands_on_the_ground_and_is_simpler_from_afar(path):
    model = load_model(path)
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(model), type=Model) == model
    near, far = build_figure(model), build_figure(model, near=False)
    assert bounds(near, "leg")[0][1] == pytest.approx(0, abs=0.02)
    assert len(far.faces) < len(near.faces) / 2


def test_each_bundled_model_has_its_own_gait():
    gaits = [load_model(path).gait for path in bundled("models").values()]
    assert len(set(gaits)) == len(gaits) >= 5


def test_any_three_parts_make_a_beetle_in_one_piece(bug_parts):
    for head, body, shell in product(*([build_figure(model) for model in slot] for slot in bug_parts)):
        bug = joined([head, body, shell])
        assert (limbs(bug, "leg"), limbs(bug, "antenna"), limbs(bug, "shell")) == (6, 2, 2)
        low, high = bounds(body, "body")
        for other_low, other_high in (bounds(head, "head"), bounds(shell, "shell")):
            assert (np.minimum(high, other_high) - np.maximum(low, other_low) > 0.02).all()


def test_no_two_parts_look_alike(bug_parts):
    for slot in bug_parts:
        assert all(one.shapes != other.shapes for one, other in combinations(slot, 2))


def test_bugs_walk_on_alternate_tripods(bug_parts):
    for body in map(build_figure, bug_parts[1]):
        legs = body.joints[:, 3] == ROLES.index("leg")
        tripod = np.unique(body.joints[legs & (body.limbs[:, 1] % 1 == 0)], axis=0)
        assert np.sign(tripod[np.argsort(tripod[:, 2]), 0]).tolist() == [1, -1, 1]


def test_every_pattern_differs():
    tiles = np.split(pattern_strip(), len(PATTERNS), axis=1)
    assert all(np.abs(one - other).mean() > 0.02 for one, other in combinations(tiles, 2))


@pytest.mark.parametrize("form", [form for form in get_args(Form) if form != "tube"])
@pytest.mark.parametrize("near", [True, False])
def test_form_is_closed_faces_outward_and_keeps_to_its_box(form, near):
    points, _, faces = surface(Shape(form=form, size=(0.4, 0.6, 0.8)), near=near)
    a, b, c = points[faces].transpose(1, 0, 2)
    assert np.cross(b - a, c - a).sum(axis=0) == pytest.approx(0, abs=1e-9)
    assert (a * np.cross(b, c)).sum() > 0
    assert (np.abs(points) <= np.array((0.2, 0.3, 0.4)) + 1e-9).all()


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    path=st.lists(st.tuples(*[st.sampled_from([-10, 0, 0.5])] * 3), min_size=2, max_size=5),
    widths=st.lists(st.sampled_from([0, 0.1, 10]), min_size=1, max_size=3),
    role=st.sampled_from(ROLES),
    near=st.booleans(),
)
def test_even_a_knotted_tube_builds(path, widths, role, near):
    shape = Shape(form="tube", path=tuple(path), widths=tuple(widths), role=role, mirror=True)
    figure = build_figure(Model(shapes=(shape,)), near=near)
    assert np.isfinite(figure.points).all() and np.isfinite(figure.limbs).all()


def test_species_colour_replaces_the_coat_and_spares_the_eyes():
    figure = build_figure(load_model(SAMPLE), "#ff0000")
    assert (figure.colors[figure.having("body"), :3] == (1, 0, 0)).all()
    assert (figure.colors[figure.having("eye"), :3] == rgb("#222233")).all()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 2\nwings = 4", "from a newer Brodilka"),
        ('shapes = [{ role = "legg" }]', r'shapes\[0\].role.*did you mean "leg"'),
        ('shapes = [{}, { form = "tube" }]', r"shapes\[1\]: a tube needs a path"),
        ("shapes = [{ size = [1, nan, 1] }]", r"shapes\[0\].size"),
        ("shapes = [" + "{}," * 101 + "]", "shapes: .*100"),
        ("joints = { hed = [0, 0, 0] }", "joints"),
    ],
)
def test_bad_model_names_the_file_and_the_field(tmp_path, text, message):
    (tmp_path / "odd.toml").write_text(text)
    with pytest.raises(BadInput, match=f"odd.toml: .*{message}"):
        load_model(tmp_path / "odd.toml")


def test_every_example_in_the_manual_is_a_creature_with_legs(tmp_path):
    (tmp_path / "hopper.toml").write_bytes(b"\xef\xbb\xbf" + SAMPLE.read_bytes().replace(b"\n", b"\r\n"))
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/models.md").read_text("utf-8"), re.DOTALL)
    fox = beast(("Idle", "Run", "Eat", "Death"))
    fox.header["animations"][1]["name"] = "Trot"
    fox.write(tmp_path / "fox.glb")
    assert len(examples) == 5
    for example in examples:
        (tmp_path / "mine.toml").write_text(f'base = "bug"\n{example}')
        [[model]] = slots(load_species(tmp_path / "mine.toml"))
        if model.rig:
            assert any(clip.stride for clip in model.rig.clips)
        else:
            assert limbs(build_figure(model), "leg") in (2, 4)
