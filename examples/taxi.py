"""Gymnasium's Taxi: fetch a passenger from one of four stands, and take them to another.

pip install gymnasium
ebn run examples/taxi.ebn --game examples/taxi.py --trace taxi.jsonl
"""

from types import SimpleNamespace

import gymnasium
import networkx

from ebnlang.agent import action, game, measure

STANDS = {"Red": (0, 0), "Green": (0, 4), "Yellow": (4, 0), "Blue": (4, 3)}
PLACES = [*STANDS, "Taxi"]  # where a passenger may be, as the environment numbers them
MOVES, PICK_UP, DROP_OFF = range(4), 4, 5


@measure("Blocks")
def blocks(taxi, stand):
    return len(taxi.routes[taxi.at][STANDS[stand]]) - 1


@measure("Waiting")
def waiting(taxi, stand):
    return taxi.passenger == stand


@measure("Aboard")
def aboard(taxi):
    return taxi.passenger == "Taxi"


@measure("BoundFor")
def bound_for(taxi, stand):
    return taxi.destination == stand


# A behaviour only chooses the environment's next action. The loop below takes it.
@action("DriveTo")
def drive_to(taxi, stand):
    while route := taxi.routes[taxi.at][STANDS[stand]][1:]:
        taxi.action = taxi.streets[taxi.at][route[0]]["move"]
        yield f"{len(route)} to go"


@action("PickUp")
def pick_up(taxi):
    taxi.action = PICK_UP


@action("DropOff")
def drop_off(taxi):
    taxi.action = DROP_OFF


def streets_of(town):
    streets = networkx.DiGraph()
    for state, outcomes in town.P.items():
        for move in MOVES:
            start, end = (tuple(town.decode(each))[:2] for each in (state, outcomes[move][0][1]))
            streets.add_edge(start, end, move=move)
    return streets


@game
def play(make_agent, seed):
    with gymnasium.make("Taxi-v4") as env:
        streets = streets_of(env.unwrapped)
        taxi = SimpleNamespace(streets=streets, routes=dict(networkx.shortest_path(streets)))
        agent = make_agent(taxi)
        (state, _), score, is_over = env.reset(seed=seed), 0, False
        while not is_over:
            row, column, passenger, destination = env.unwrapped.decode(state)
            taxi.at, taxi.action = (row, column), MOVES[0]  # Taxi has no way to stand still
            taxi.passenger, taxi.destination = PLACES[passenger], PLACES[destination]
            agent.step()
            state, reward, has_ended, is_cut_short, _ = env.step(taxi.action)
            score, is_over = score + reward, has_ended or is_cut_short
    return score
