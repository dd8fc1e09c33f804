"""Small levels to test on. Plans are drawn in map units; a level has them 1.25 times larger."""

import pytest

from ebnlang.shooter.level.loading import level_from_bytes
from tools.blueprint import Blueprint


@pytest.fixture
def hall():
    """A bare room with a spawn at its west end."""
    plan = Blueprint("Hall")
    plan.room((-400, 400), (-160, 160), (0, 640))
    plan.spawn(-320, 0)
    return plan


@pytest.fixture
def built():
    def build(plan):
        text = plan.text() if isinstance(plan, Blueprint) else plan
        return level_from_bytes("test.map", text.encode() if isinstance(text, str) else text)

    return build
