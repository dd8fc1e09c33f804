"""What each module runs, with its arguments."""

from ebnlang.link.network import Module, Network
from ebnlang.source.names import fold, functor


def action_term(network: Network, module: Module) -> str:
    """The action with its arguments. Those of a .bdi act are only in its module's name."""
    term = module.name.partition("#")[0]
    is_act = network.beliefs is not None and "(" in term
    return term if is_act and fold(functor(term)) == fold(module.action) else module.action
