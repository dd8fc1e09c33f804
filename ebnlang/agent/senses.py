"""Takes the measures that a network reads, and keeps a bad one from stopping the bot."""

import math
from collections.abc import Mapping

from ebnlang.agent.decorators import Provider
from ebnlang.agent.faults import Faults
from ebnlang.link.network import Network
from ebnlang.shooter.bot.bot import Bot


class Senses:
    def __init__(self, network: Network, providers: Mapping[str, Provider], faults: Faults) -> None:
        numbers = network.measures
        self._faults = faults
        self._measures = [
            (name, provider.function, *((-math.inf, math.inf) if name in numbers else (0.0, 1.0)))
            for name, provider in providers.items()
        ]

    def read(self, bot: Bot) -> dict[str, float]:
        """A measure that fails is left out, which makes whatever depends on it false."""
        values = {}
        for name, function, least, most in self._measures:
            try:
                value = float(function(bot))
                if not least <= value <= most:
                    raise ValueError(f"it gave {value}, which is not from {least:g} to {most:g}")
                values[name] = value
            except Exception as error:
                self._faults.note(f"measure {name}", error)
        return values
