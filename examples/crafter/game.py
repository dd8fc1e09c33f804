"""Crafter for `ebn run`, `ebn tournament` and `ebn tune`: pass this file as `--game`."""

from collections.abc import Callable

from behaviours import *  # noqa: F403 (the tools look for marked functions in this file)
from body import Body
from measures import *  # noqa: F403
from world import World

from ebnlang import Agent
from ebnlang.agent import game


def unlock(make_agent: Callable[[Body], Agent], seed: int) -> list[str]:
    """Play one episode, and give its achievements in the order that they came."""
    world = World(seed)
    body = Body(world.sight)
    agent = make_agent(body)
    unlocked: list[str] = []
    while not world.is_over and len(unlocked) < len(world.sight.achievements):
        if not world.sight.asleep:  # Crafter ignores a sleeper's actions
            agent.step()
        world.act(body.action)
        body.see(world.sight)
        new = [name for name, n in world.sight.achievements.items() if n and name not in unlocked]
        unlocked += new
        if agent.observer and not world.sight.asleep:
            agent.observer.picture(world.picture())
        if agent.observer and new:
            agent.observer.note(", ".join(new).replace("_", " "))
    return unlocked


@game
def play(make_agent: Callable[[Body], Agent], seed: int) -> int:
    return len(unlock(make_agent, seed))
