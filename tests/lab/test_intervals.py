import random

import pytest

from ebnlang.lab.intervals import estimate, estimate_share


def test_rounds_give_students_interval_of_their_means():
    # The rounds' means are 1, 2 and 6: their deviation is √7, and t(2) is 4.3027.
    assert estimate([[0, 2], [2, 2], [4, 8]]) == pytest.approx((3, -3.5724, 9.5724), abs=1e-4)


def test_the_interval_holds_the_truth_95_times_in_100_when_a_rounds_matches_go_together():
    chance = random.Random(0)

    def holds():
        luck = [chance.gauss(0.3, 2) for _ in range(10)]
        found = estimate([[each + chance.gauss(0, 0.5) for _ in "ab"] for each in luck])
        return found.low <= 0.3 <= found.high

    assert 935 <= sum(holds() for _ in range(1000)) <= 965


def test_a_lone_round_is_judged_by_its_own_spread():
    assert estimate([[1, 3]]) == pytest.approx((2, -10.706, 14.706), abs=1e-3)


def test_a_share_has_wilsons_interval():
    assert estimate_share([1] * 8 + [0] * 2) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert estimate_share([0] * 30) == pytest.approx((0, 0, 0.1135), abs=1e-4)
