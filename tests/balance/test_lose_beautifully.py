"""The GameMaster spares a clumsy fighter and presses a skilled one."""

import pytest

from brodilka.lab.fighters import clumsy, skilled
from tests.balance.fights import mean_outcome


@pytest.mark.slow
def test_the_clumsy_fighter_survives_the_first_fight_only_when_the_game_adapts():
    spared, unspared = (mean_outcome(clumsy, 24, adapt, waves=1) for adapt in (True, False))
    assert spared.survived_first >= max(0.9, unspared.survived_first + 0.2)
    assert spared.pressure < 0.85 * unspared.pressure and spared.skill < 0.5


@pytest.mark.slow
def test_the_skilled_fighter_is_pressed_harder_when_the_game_adapts():
    pressed, unpressed = (mean_outcome(skilled, 10, adapt) for adapt in (True, False))
    assert pressed.pressure > 1.15 * unpressed.pressure and pressed.damage > unpressed.damage
    assert pressed.skill > 0.8 and pressed.survived_first == 1


def test_one_fight_tells_the_two_apart():
    novice, expert = (mean_outcome(fighter, 5, adapt=True, waves=1) for fighter in (clumsy, skilled))
    assert novice.skill < 0.5 < expert.skill and novice.survived_first == expert.survived_first == 1
