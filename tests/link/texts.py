"""Text for the tests of the front end: one file with everything, and strategies for any file."""

from hypothesis import strategies as st

from ebnlang.syntax.grammar import keywords, soft_keywords

EVERYTHING = """\
# A café's cook.

Resource name Hands amount 2 endResource
Resource name Hobs amount FreeHobs endResource
Sensor name Hungry input Food trueAt 0 falseAt 20.5 endSensor
Goal condition Not Hungry strength 0.75 context Hungry And Awake Or Bored endGoal

Module
  name Crêpe
  precondition Awake Not Bored
  action Cook
  effects Not Hungry 0.6 "Strength"
  using Hands 2 Hobs
  priority -1
endModule

Mood
  name Rush
  when Hungry
  set Inertia 0.1
  strength Not Hungry 1
endMood

Parameters
  name Arbitration value priority
  name Inertia value 0.25
endParameters

Scenario
  name Cooks
  given Food 0 Awake 1 after 3 expect Crêpe for 2
  given Awake 0 after 1 expect Not Crêpe
endScenario
"""

# The same for the forms that came after the first release.
NUMBERS = """\
Resource name Hands amount 2 endResource
Sensor name Thirsty input Water trueAt 2 falseAt 9 latch endSensor
Sensor name Hurt input Health trueAt 0 falseAt 100 through 25 0.9 50 0.2 endSensor
Goal condition Not Hurt strength Caution context Hurt Or Thirsty And Water < 1 endGoal
Goal condition Stock(Coal) >= 4 strength 0.5 endGoal

Module
  precondition Thirsty
  action Drink cooldown 3
  effects Water += 1 0.9 Health >= 100
endModule

For ore in Coal Iron
  Resource name Seam(ore) endResource

  For (tool, wear) in (Pick, 1) (Drill(Big), 0.5)
    Module
      precondition Wood >= wear Not Stock(ore) > 9
      action Mine(ore, tool) cost wear
      effects Stock(ore) += 2 Wood -= wear
      using Hands Seam(ore) cooldown: 2
    endModule
  endFor
endFor

Mood
  name Greedy
  when Wood > 5
  strength Stock(Coal) >= 4 1
endMood

For days in 2 to 3
  Scenario
    name Mines(days)
    given Wood 3 Stock(Coal) 0 after days expect Not Drink for days
  endScenario
endFor

Remove Module Mine(Iron, Pick)
"""

_PIECES = st.sampled_from(
    [
        *sorted(keywords().values()),
        *["A", "b", "Hungry", "Hands", "Inertia", "end", "veteran", '"Goal"', '"x.ebn"', '""'],
        *soft_keywords().values(),
        *[">=", "<", "+=", "-=", "=", "≥", "(", ")", "(A, 1)", "F(ore)", "ore", "wear", "Go(A)#2"],
        *["0", "1", "-1", ".5", "1,000", "1e308", "-1e308", "5e-324", "60%", "1e999"],
        *["\n", "\r", "\n\n", "#", "// note\n", "# allow: never-runs\n", ":", '"', "“", "\ud800"],
    ]
)
soup = st.lists(_PIECES | st.text(max_size=3), max_size=30).map(" ".join)


@st.composite
def mutations(draw):
    """A full file, with a few of its words replaced, dropped or joined by others."""
    words = draw(st.sampled_from([EVERYTHING, NUMBERS])).split(" ")
    for _ in range(draw(st.integers(1, 3))):
        place = draw(st.integers(0, len(words) - 1))
        words[place : place + draw(st.integers(0, 2))] = draw(st.lists(_PIECES, max_size=2))
    return " ".join(words)


def random_network(chance, transfer="sigmoid"):
    """A valid file with few names, so that loops and shared propositions are common."""

    def literals(most, numbers=("",)):
        names = chance.sample("ABCDE", chance.randint(0, most))
        return [f"{chance.choice(['', '', 'Not '])}{n} {chance.choice(numbers)}" for n in names]

    blocks = [f"Goal condition {goal} endGoal" for goal in literals(3) or ["A"]]
    blocks += [
        f"Module action M{number} precondition {' '.join(literals(2))} "
        f"effects {' '.join(literals(3, (0, 0.3, 0.7, 1)))} "
        f"using {chance.choice(['', 'R 1', 'R 2', 'R 3'])} endModule"
        for number in range(chance.randint(1, 7))
    ]
    blocks += ["Resource name R amount 2 endResource"]
    blocks += [f"Sensor name {chance.choice('ABCDE')} input Raw trueAt 1 falseAt 0 endSensor"]
    return "\n".join([*blocks, f"Parameters name Transfer value {transfer} endParameters"])
