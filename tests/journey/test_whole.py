"""The three levels end to end. `python -m tests.journey.whole` plays them on ten seeds."""

import pytest

from tests.journey.whole import journey


@pytest.mark.slow
@pytest.mark.parametrize(
    ("player", "title", "told"),
    [
        ("kind", "The Friend", "came with you all the way from The Valley"),
        ("cruel", "The Scourge", "that meant you no harm, the first at"),
        ("unseen", "The Unseen", "ever saw you"),
    ],
)
def test_each_player_finishes_with_an_ending_of_their_own(player, title, told):
    story = journey(player, 101)
    assert (story.levels_won, story.title) == (3, title)
    assert any(told in line for line in story.lines)
