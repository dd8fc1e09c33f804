"""A network that uses comparisons, changes, terms, For, curves, latches and cooldowns."""

EVERY_FORM = """Resource name Hands endResource
Goal condition EnemyHurt strength Anger endGoal
Goal condition Wood >= 9 context Not Thirsty endGoal
Sensor name Hurt input Life trueAt 0 falseAt 100 through 25 0.9 50 0.2 endSensor
Sensor name Thirsty input Water trueAt 2 falseAt 9 latch endSensor
For slot in 1 to 8
  Sensor name Near(slot) input Range(SLOT) trueAt 0 falseAt 900 endSensor
  Module precondition Near(slot) Not Hurt action Attack(slot) cooldown 3
    effects EnemyHurt using Hands endModule
endFor
For (item, planks) in (Sword, 1) (Bow, 2)
  Goal condition Have(item) strength 0.3 context Not Have(item) endGoal
  Module precondition Planks >= planks Stock(Coal) > 0 action Make(item)
    effects Have(item) Planks -= planks endModule
endFor
For ore in Coal Iron
  For (place, price) in (Pit(ore), 2) (Shop, Toll)
    Module action Fetch(ore, place) cost price effects Stock(ore) += 1 endModule
  endFor
endFor
For verb in Chop Mine
  Module action verb effects Wood += 2 0.5 Done(verb) endModule
endFor
Module name Saw precondition Wood >= 3 action Cut effects Planks += 4 Wood -= 3 endModule
Mood name Keen when Wood < 1 strength Wood >= 9 1 Have(Bow) 0.5 endMood
Parameters name Spreading value planned endParameters
Scenario name Tries given Near(3) 1 Stock(Iron) 2 Wood 0 Toll 1 after 1
  expect Attack(3) Chop Not Fetch(Coal, Pit(Coal)) endScenario
"""
