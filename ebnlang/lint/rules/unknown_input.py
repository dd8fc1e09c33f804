"""An input is close to a standard measure or proposition, but is not it.

With `--with`, this is any input that the network reads and that nothing provides. A proposition
that is only an effect or a goal's condition is not read.

    Sensor name Weak input Helth trueAt 20 falseAt 50 endSensor
    Module precondition Weak action Rest endModule
"""

from collections.abc import Iterator

from ebnlang.link.network import Network
from ebnlang.lint.provided import standard_propositions
from ebnlang.lint.strangers import strangers
from ebnlang.lint.subject import Subject
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.names import fold
from ebnlang.source.span import Span
from ebnlang.source.wording import quote


def check(subject: Subject) -> Iterator[Diagnostic]:
    provided = subject.provided
    read = _read_inputs(subject.network, set(map(fold, provided.measures)))
    known = [*provided.measures, *(() if provided.complete else standard_propositions())]
    found = list(strangers(read.items(), known, provided.complete))
    slips = (
        {slip.word.text for slip, _ in subject.slips} if found and not subject.is_library else ()
    )
    for name, span, meant in found:
        if name in slips:  # it has a warning already
            continue
        if provided.complete:
            message = f"nothing provides the input {quote(name)}"
            hint = f'give it a `Sensor`, or mark a function with `@measure("{name}")`'
        else:
            message = f"{quote(name)} is not a standard input"
            hint = "if it is your own, name its file with `--with`"
        hint = f"did you mean `{meant}`? Or, {hint}" if meant else hint
        yield warning("unknown-input", message, subject.at(span), hint=hint, replacement=meant)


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
