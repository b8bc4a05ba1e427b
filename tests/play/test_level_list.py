import json

from brodilka.play.menus.level_list import journeys


def test_levels_are_listed_as_they_lead_on_and_each_only_once(tmp_path):
    leads = {
        "alone": "",
        "pass": "",
        "ring": "round.json",
        "round": "ring.json",
        "ruin": "./Pass.json",
        "valley": "ruin.json",
    }
    for name, following in leads.items():
        (tmp_path / f"{name}.json").write_text(json.dumps({"next": following}))
    (tmp_path / "broken.json").write_text("{")
    names = [[level.name for level in journey] for journey in journeys(sorted(tmp_path.iterdir()))]
    assert names == [["Valley", "Ruin", "Pass"], ["Ring", "Round"], ["Alone"], ["Broken"]]
