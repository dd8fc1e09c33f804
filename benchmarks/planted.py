"""Seeded networks that are sound but for one planted fault, and their twins that just miss it.

A fault shows only behind a *guard*: twenty truths at once, or one measure in a narrow window.
"""

from random import Random
from typing import NamedTuple

GUARDS = ("truths", "window", "ramps", "curve")
SPREADINGS = ("local", "planned")


class Plant(NamedTuple):
    code: str
    name: str  # of the finding
    text: str  # with {guard}, and with {miss} where its twin differs
    miss: str  # what makes it sound


_FLEE = """
Goal condition Safe strength 0.8 context Danger endGoal
Module action Flee effects Safe 0.9 using Body endModule
Rule name Flees when Danger expect Flee within 5 endRule
"""
PLANTS = {
    "a rival": Plant(
        "broken-rule",
        "Flees",
        _FLEE
        + """
        Goal condition Glory context Not Glory endGoal
        Module precondition {guard} {miss} action Charge effects Glory using Body endModule
        """,
        "Not Danger",
    ),
    "a mood": Plant(
        "broken-rule",
        "Flees",
        _FLEE
        + """
        Goal condition Glory strength 0.5 context Not Glory endGoal
        Module action Charge effects Glory using Body endModule
        Mood name Rash when {guard} {miss} strength Glory 1 endMood
        """,
        "And Not Danger",
    ),
    "a better twin": Plant(
        "never-wins",
        "Whittle",
        """
        Resource name Knife endResource
        Goal condition Spoon context Not Spoon endGoal
        Module precondition {guard} action Whittle effects Spoon 0.7 using Knife endModule
        Module precondition {guard} {miss} action Carve effects Spoon using Knife endModule
        """,
        "Light >= 1",
    ),
    "turns": Plant(
        "dithers",
        "Wave",
        """
        Resource name Arm endResource
        Goal condition Seen strength 0.25 endGoal
        Module precondition Gear >= 1 action Wave cooldown 9 effects Seen using Arm endModule
        Module precondition {guard} {miss} action Point cooldown 9 effects Seen 0.9 using Arm
        endModule
        """,
        "Gear < 1",
    ),
    "a hobby": Plant(
        "outranked",
        "Dry",
        """
        Resource name Hands endResource
        Goal condition Dry context Rain endGoal
        Goal condition Hat strength 0.3 context Not Hat endGoal
        Module action Shelter {cost} effects Dry 0.6 using Hands endModule
        Module precondition Cloth action Sew effects Hat using Sewing endModule
        Module precondition Wool action Weave effects Cloth using Sewing endModule
        Module precondition {guard} {miss} action Shear effects Wool using Hands endModule
        Resource name Sewing endResource
        """,
        "Not Rain",
    ),
    "a dead end": Plant(
        "stalls",
        "Treasure",
        """
        Resource name Purse endResource
        Goal condition Treasure context Not Treasure endGoal
        Module precondition Inside Key action Unlock effects Treasure using Purse endModule
        Module action Climb {cost} effects Inside 0.5 using Purse endModule
        Module precondition Key {guard} action Bribe effects Inside Not Key using Purse endModule
        {miss}
        """,
        "Module precondition Not Key action FindKey effects Key endModule",
    ),
}


def _guard(kind: str, chance: Random) -> tuple[str, str]:
    """Its literals, and the sensors that they need."""
    low = chance.randint(1_000, 900_000) / 100
    if kind == "truths":
        return " And ".join(f"{chance.choice(['', 'Not '])}Fact{n}" for n in range(20)), ""
    if kind == "window":
        return f"Range > {low} And Range < {low + 0.01:.2f}", ""
    a, b, c, d = (f"{low + step:.2f}" for step in (0, 0.01, 0.02, 0.03))
    if kind == "ramps":
        return "Far And Near", (
            f"Sensor name Far input Range trueAt {b} falseAt {a} endSensor\n"
            f"Sensor name Near input Range trueAt {c} falseAt {d} endSensor"
        )
    return "Tuned And Range < 1e9", (
        f"Sensor name Tuned input Range trueAt 2e9 falseAt 0 "
        f"through {a} 0 {b} 1 {c} 1 {d} 0 1e9 0 endSensor"
    )


def _background(modules: int, chance: Random) -> list[str]:
    """Chores of like strength that share the body, each with conditions of its own."""
    goals = min(modules, 8)
    lines = ["Resource name Body endResource"]
    for n in range(goals):
        strength = chance.randint(30, 40) / 100
        lines.append(f"Goal condition Done{n} strength {strength} context Due{n} endGoal")
    for n in range(modules):
        needs = " ".join(f"{chance.choice(['', 'Not '])}Cue{n}_{k}" for k in range(3))
        effect = f"Done{n % goals} {chance.randint(60, 100) / 100}"
        lines.append(
            f"Module precondition {needs} action Chore{n} effects {effect} using Body endModule"
        )
    return lines


def planted(
    plant: str, guard: str, spreading: str, seed: int, *, sound: bool = False, modules: int = 12
) -> str:
    chance, its = Random(seed), PLANTS[plant]
    literals, sensors = _guard(guard, chance)
    cost = "cost 80" * (spreading == "planned")
    fault = its.text.format(guard=literals, miss=its.miss * sound, cost=cost)
    settings = {"local": "name Transfer value anchored", "planned": "name Spreading value planned"}
    held = "name Commitment value 0 name GlobalThreshold value 0.6"
    options = held if its.code == "dithers" else "name Commitment value 0.05"
    lines = _background(modules, chance)
    lines.insert(chance.randrange(len(lines)), fault)
    return "\n".join([*lines, sensors, f"Parameters {settings[spreading]} {options} endParameters"])
