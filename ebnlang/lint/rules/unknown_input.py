"""An input is close to a standard measure or proposition, but is not it.

As with `unknown-action`, only a network for the shooter is compared with the standard names.

With `--with`, this is any input that the network reads and that nothing provides. A proposition
that is only an effect or a goal's condition is not read. Terms go by their functor, as for
`unknown-action`.

    Import body
    Sensor name Weak input Helth trueAt 20 falseAt 50 endSensor
    Module precondition Weak action Rest endModule
"""

from collections.abc import Iterator

from ebnlang.link.network import Network
from ebnlang.lint.analysis import Analysis
from ebnlang.lint.unknown_names import unknown_names
from ebnlang.lint.vocabulary import Vocabulary
from ebnlang.source.diagnostic import Diagnostic
from ebnlang.source.names import fold, term_key
from ebnlang.source.span import Span


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    def inputs_in(known: Vocabulary) -> tuple[str, ...]:
        return known.measures if analysis.has_own_code else known.measures + known.propositions

    read = _read_inputs(analysis.network, set(map(term_key, analysis.provided.measures)))
    hint = 'give it a `Sensor`, or mark a function with `@measure("{}")`'
    warned = set() if analysis.is_library else analysis.misspelt
    named = [(name, span) for name, span in read.items() if name not in warned]
    return unknown_names(analysis, "input", named, inputs_in, hint)


def _read_inputs(network: Network, measured: set[str]) -> dict[str, Span | None]:
    """Each with the place of its first reading. A proposition that is measured needs no sensor."""
    sensors = {each.name: each for each in network.sensors if fold(each.name) not in measured}
    read: dict[str, Span | None] = {}
    for literal in network.read_literals:
        if sensor := sensors.get(literal.proposition):
            read.setdefault(sensor.measure, sensor.measure_span)
        elif network.beliefs is None and not literal.comparison:  # a belief is in the store
            read.setdefault(literal.proposition, literal.name_span)
    for name, span in network.read_measures:
        read.setdefault(name, span)
    return read
