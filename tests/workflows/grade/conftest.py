import pytest

from testbed.contest import Contest


@pytest.fixture
def contest(tmp_path):
    return Contest(tmp_path / "a contest")
