import pytest

from testbed.soak import JURIES, SETTINGS, UNSOUND_JURIES, VERDICTS, soak
from testbed.support import needs


@pytest.mark.slow
@pytest.mark.timeout(900)
@needs("cc", "bwrap")
def test_every_game_gets_the_verdict_that_it_was_built_for():
    played = list(soak(144, seed=3))
    assert [each for each in played if not each[-1]] == []
    assert {setting for setting, *_ in played} == set(SETTINGS)
    assert {game.jury for _, game, *_ in played} == {*JURIES, *UNSOUND_JURIES}
    assert {game.solution for _, game, *_ in played} == set(VERDICTS)
