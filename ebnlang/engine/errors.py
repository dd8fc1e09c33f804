"""What the engine raises for a caller's mistake."""

from ebnlang.source.errors import UserError


class RefusalError(UserError, ValueError):
    """A ValueError to a program that embeds the engine, and one clear line to the command."""


class BadValueError(RefusalError):
    """One cell of a crowd's values, by its agent and by its column in `network.inputs`."""

    def __init__(self, agent: int, column: int, problem: str) -> None:
        super().__init__(agent, column, problem)
        self.agent, self.column, self.problem = agent, column, problem

    def __str__(self) -> str:
        return f"agent {self.agent}: {self.problem}"
