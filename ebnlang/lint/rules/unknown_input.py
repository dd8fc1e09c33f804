"""An input is close to a standard measure or proposition, but is not it.

With `--with`, this is any input that the network reads and that nothing provides. A proposition
that is only an effect or a goal's condition is not read.

    Sensor name Weak input Helth trueAt 20 falseAt 50 endSensor
    Module precondition Weak action Rest endModule
"""

from collections.abc import Iterator

from ebnlang.link.network import Network
from ebnlang.lint.analysis import Subject
from ebnlang.lint.unknown_names import strangers
from ebnlang.lint.vocabulary import standard_propositions
from ebnlang.source.diagnostic import Diagnostic
from ebnlang.source.names import fold
from ebnlang.source.span import Span


def check(subject: Subject) -> Iterator[Diagnostic]:
    provided = subject.provided
    read = _read_inputs(subject.network, set(map(fold, provided.measures)))
    known = [*provided.measures, *(() if provided.complete else standard_propositions())]
    for stranger in strangers(read.items(), known, provided.complete):
        if subject.is_library or stranger.name not in subject.misspelt:
            hint = f'give it a `Sensor`, or mark a function with `@measure("{stranger.name}")`'
            yield stranger.report(subject, "input", hint)


def _read_inputs(network: Network, measured: set[str]) -> dict[str, Span | None]:
    """Each with the place of its first reading. A proposition that is measured needs no sensor."""
    sensors = {each.name: each for each in network.sensors if fold(each.name) not in measured}
    read: dict[str, Span | None] = {}
    for literal in network.read_literals:
        if sensor := sensors.get(literal.proposition):
            read.setdefault(sensor.measure, sensor.measure_span)
        elif network.beliefs is None:  # or else the store gives it
            read.setdefault(literal.proposition, literal.name_span)
    for resource in network.resources:
        if isinstance(resource.amount, str):
            read.setdefault(resource.amount, resource.measure_span)
    return read
