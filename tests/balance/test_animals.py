import pytest

from brodilka.lab.animals import STUDIES, run_study

TRENDS = {"speed": 1, "angle": -1, "armour": -1, "kills": 1, "passes": -1}
CASES = [pytest.param(it, marks=() if it.varies == "kills" else pytest.mark.slow) for it in STUDIES]


@pytest.mark.parametrize("study", CASES, ids=lambda study: study.varies)
def test_flight_distance_follows_the_field_studies_and_the_control_does_not(study):
    ends = study if study.varies == "passes" else study._replace(values=(study.values[0], study.values[-1]))
    finding = run_study(ends, range(1, 11)).of_those_who_fled()
    effect, control = (
        TRENDS[study.varies] * (curve[:, -1] - curve[:, 0]).mean()
        for curve in (finding.bugs, finding.controls)
    )
    assert len(finding.bugs) >= 4
    assert effect > 0.5 and control < effect / 3
