"""A game of the user's: the function marked `@game`, and one episode of it."""

import inspect
import math
import reprlib
import traceback
from collections.abc import Callable, Iterable
from typing import Any

from ebnlang.agent.decorators import find_providers
from ebnlang.agent.faults import Reporter, describe_error, exit_message
from ebnlang.agent.loop import Agent
from ebnlang.agent.registry import Registry
from ebnlang.link.network import Network
from ebnlang.source.errors import UserError


class GameError(UserError):
    """The game raised, or gave no score. `details` has any traceback."""

    details = ""


class GameFile(Registry):
    """All that a `--game` file defines. A function in a `--with` file replaces one of these."""

    def __init__(self, own: Iterable[object], path: str) -> None:
        own = list(own)
        super().__init__(own, takes_inputs=True)
        found = [each.function for each in find_providers("game", own).values()]
        own_games = [
            each for each in found if inspect.unwrap(each).__code__.co_filename == path
        ] or found
        if not found:
            raise UserError(f"{path} has no game: mark `def play(make_agent, seed)` with @game")
        if len(own_games) > 1:
            names = " and ".join(each.__name__ for each in own_games)
            raise UserError(f"{path} has more than one @game ({names}): keep one")
        self._play, self._path = own_games[0], path

    def play(
        self,
        network: Network,
        seed: int,
        report: Reporter,
        on_agent: Callable[[Agent], None] = lambda _: None,
    ) -> float:
        """The episode's score. `on_agent` is given each agent before the game gets it."""
        agents = []

        def make_agent(body: object = None) -> Agent:
            agents.append(agent := Agent(network, self, body, report=report))
            on_agent(agent)
            return agent

        try:
            return _score(self._play(make_agent, seed), seed)
        except (GameError, KeyboardInterrupt):
            raise
        except BaseException as error:
            raise self._failure(error, seed) from error
        finally:
            for agent in agents:
                agent.reset()

    def _failure(self, error: BaseException, seed: int) -> GameError:
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        lines = [n for f, n in traceback.walk_tb(frames) if f.f_code.co_filename == self._path]
        place = f"{self._path}:{lines[-1]}" if lines else self._path
        cause = str(error) if isinstance(error, UserError) else describe_error(error)
        if not isinstance(error, Exception):
            cause = exit_message(error) or cause
        failure = GameError(f"the game failed with seed {seed}, at {place}: {cause}")
        if not isinstance(error, UserError):
            failure.details = "".join(traceback.format_exception(type(error), error, frames))
        return failure


def _score(returned: Any, seed: int) -> float:
    try:
        score = math.fsum([returned])  # unlike float(), it takes no text
    except (TypeError, ValueError, OverflowError):
        score = math.nan
    if not math.isfinite(score):
        shown = reprlib.repr(returned)
        raise GameError(
            f"with seed {seed} the game returned {shown}, and a score is a finite number"
        )
    return score
