import pytest

from ebnlang.lint.typo_index import TypoIndex


@pytest.mark.parametrize(
    "pair",
    [
        "EnemyHrut EnemyHurt",
        "EnemyHur EnemyHurt",
        "EnemyHurtt EnemyHurt",
        "EnemyHirt EnemyHurt",
        "EnemyInSite EnemyInSight",
        "enemy_in_sight EnemyInSight",
        "LowAmo LowAmmo",
        "Kye1Held Key1Held",
        "Größee Größe",
    ],
)
def test_a_slip_finds_its_name(pair):
    slip, name = pair.split()
    assert TypoIndex([slip, name, "Unrelated"]).of(slip) == [name]


@pytest.mark.parametrize(
    "pair",
    [
        "p12 p21",
        "Key Key2",
        "DoorA DoorB",
        "Plan PlanB",
        "EnemyNear EnemyFar",
        "EnemyNear EnemyFear",
        "EnemyInSight MedKitInSight",
        "EnemyInSight EnemyFlagInSight",
        "Visible Invisible",
        "AtNorthGate AtSouthGate",
        "Cold Gold",
        "Hit Hot",
    ],
)
def test_two_real_names_are_left_alone(pair):
    names = pair.split()
    assert [TypoIndex(names).of(name) for name in names] == [[], []]
