import numpy as np
import pytest
from msgspec.structs import replace

from brodilka.content.kit import gather
from brodilka.content.level.objects import Box
from brodilka.editor import edits
from brodilka.editor.background_checks import BackgroundChecks, CheckRequest
from brodilka.editor.footing import DROP, HOP, REFUSE, WALK, WalkLimits, find_footing
from brodilka.editor.window.footing_marks import footing_marks
from brodilka.lab.problems import find_problems
from brodilka.nav.ground import Ground
from tests.windows import wait_until

EAST, WEST = 0, 2


def at(footing, point):
    return np.linalg.norm(footing.points - point, axis=1).argmin()


@pytest.mark.parametrize(
    ("max_jump", "max_drop", "up", "down"),
    [(1.2, 1, HOP, DROP), (0.5, 1, REFUSE, DROP), (0.5, 0.5, REFUSE, REFUSE)],
)
def test_a_ledge_is_hopped_dropped_or_refused_as_the_creature_can(yard, max_jump, max_drop, up, down):
    ledge = Box(position=(10, 0.4, 0), size=(8, 0.8, 8))
    ground = Ground(gather(replace(yard, objects=(yard.objects[0], ledge))))
    footing = find_footing(ground, WalkLimits(0.3, 0.4, max_jump, max_drop, 0, homes=((0, 0, 0),)), (0, 0))
    foot, top = at(footing, (5.99, 0, 0)), at(footing, (6.01, 0.8, 0))
    assert (footing.sides[foot, EAST], footing.sides[top, WEST]) == (up, down)
    assert footing.sides[at(footing, (0, 0, 0))].tolist() == [WALK] * 4
    assert footing.sides[at(footing, (20, 0, 0)), EAST] == REFUSE
    assert footing.reachable[foot] and footing.reachable[top] == (up == HOP)


def test_a_roof_out_of_reach_can_be_left_unmarked(yard):
    roof = Box(position=(0, 5, 0), size=(8, 0.2, 8))
    ground = Ground(gather(replace(yard, objects=(yard.objects[0], roof))))
    footing = find_footing(ground, WalkLimits(0.3, 0.4, 0.5, 1, 0, homes=((0, 0, 0),)), (0, 0))
    tops = [footing_marks(footing, np.zeros(3), only)[0][..., 1].max() for only in (False, True)]
    assert tops == pytest.approx([5.1, 0], abs=0.1)


def test_the_analyst_follows_the_level_and_says_what_check_says(yard):
    buried = edits.put(yard, {3: replace(yard.objects[3], position=(4, 0.5, 0), radius=0)})
    checks, walker = BackgroundChecks(), WalkLimits(0.3, 0.4, 0.5, 1, 0, ())
    try:
        for level in (yard, buried):

            def answered(level=level):
                checks.keep_up(level, CheckRequest(level, walker))
                return checks.problems and checks.problems.request.level == level

            wait_until(answered)
            assert checks.problems.problems == find_problems(level)
            assert len(checks.footing.footing.points) > 1000
    finally:
        checks.close()
    assert 3 in [problem.index for problem in checks.problems.problems]
