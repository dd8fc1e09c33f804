"""Finds the function for an action or a measure, and the arguments that it gets after `bot`."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ebnlang.agent.decorators import NOT_ASYNC, Provider, is_async
from ebnlang.agent.signatures import count_taken, describe
from ebnlang.link.actions import action_term
from ebnlang.link.network import Module, Network
from ebnlang.source.errors import UserError
from ebnlang.source.names import fold, functor
from ebnlang.source.wording import counted
from ebnlang.syntax.terms import Argument, arguments_of


class MisfitError(UserError, ValueError):
    """A function cannot be run, or not with the arguments of its term."""


class Binding(NamedTuple):
    term: str
    provider: Provider
    arguments: tuple[Argument, ...]

    @property
    def function(self) -> Callable[..., Any]:
        return self.provider.function

    def runs_as(self, other: "Binding") -> bool:
        # Only the terms tell 1 from 1.0, and only the arguments tell `home` from `Home`.
        is_same_term = fold(self.term) == fold(other.term) and self.arguments == other.arguments
        return is_same_term and self.provider == other.provider


def _bind(providers: Mapping[str, Provider], term: str, *, only_required: bool) -> Binding | None:
    """The function of the whole term, or else of its functor."""
    whole = providers.get(fold(term))
    if (provider := whole or providers.get(fold(functor(term)))) is None:
        return None
    if is_async(provider.function):
        raise MisfitError(f"the function of the {provider.kind} {term} {NOT_ASYNC}")
    arguments = arguments_of(term)
    # A function for one whole term has no need of its arguments, unless it asks for them.
    only_required |= whole is not None
    taken = count_taken(provider.function, len(arguments), only_required=only_required)
    if taken is None:
        raise MisfitError(
            f"the {provider.kind} {term} passes bot and {counted(len(arguments), 'argument')}, "
            f"but its function is {describe(provider.function)}"
        )
    return Binding(term, provider, arguments[:taken])


def bind_action(
    actions: Mapping[str, Provider], network: Network, module: Module
) -> Binding | None:
    return _bind(actions, action_term(network, module), only_required=_is_bdi(network))


def bind_measure(measures: Mapping[str, Provider], network: Network, name: str) -> Binding | None:
    return _bind(measures, name, only_required=_is_bdi(network))


def bind_optional(measures: Mapping[str, Provider], name: str) -> Binding | None:
    """For a name that can do without a measure.

    A functor's function counts only if it asks for the arguments, so that the measure `Health` is
    not taken for the belief `Health(Low)`.
    """
    try:
        binding = _bind(measures, name, only_required=True)
    except MisfitError:
        return None
    return binding if binding and (binding.arguments or fold(name) in measures) else None


def _is_bdi(network: Network) -> bool:
    """Version 0.1 passed such an agent's functions `bot` alone, and those must keep working."""
    return network.beliefs is not None
