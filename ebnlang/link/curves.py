"""Checks the points that a sensor's ramp passes `through`."""

from collections.abc import Iterator
from itertools import pairwise

from ebnlang.link.edits import Part
from ebnlang.link.network import Sensor
from ebnlang.source.diagnostic import Diagnostic, Label, error
from ebnlang.source.wording import quote
from ebnlang.syntax.fields import LATCH, THROUGH
from ebnlang.syntax.terms import number_name


def curve_errors(sensor: Sensor, part: Part) -> Iterator[Diagnostic]:
    if sensor.latch:
        message = f"sensor {quote(sensor.name)} has `latch`, so it has no ramp to shape"
        hint = "a latch is only ever 0 or 1; take out `through` or `latch`"
        label = Label(part.fields[LATCH].span, "latched here")
        yield error("bad-curve", message, part.entries(THROUGH)[0].span, label, hint=hint)
    low, high = sorted((sensor.true_at, sensor.false_at))
    for point in part.entries(THROUGH):
        if not low < float(point.name.text) < high:
            ends = f"{number_name(sensor.true_at)} and {number_name(sensor.false_at)}"
            message = f"{point.name.text} is not between `trueAt` and `falseAt`, {ends}"
            hint = "a point is a value within the ramp, then its truth; a band takes two sensors"
            yield error("bad-curve", message, point.name.span, hint=hint)
    # Both ways of reading a curve are natural: from left to right, and as its ends are written.
    for field in filter(None, (part.fields.get(THROUGH), *part.additions.get(THROUGH, ()))):
        values = [float(point.name.text) for point in field.entries]
        falls = sensor.true_at > sensor.false_at and values[:1] > values[1:2]
        for first, second in pairwise(field.entries):
            before, after = float(first.name.text), float(second.name.text)
            if after > before if falls else after < before:
                message = (
                    f"the points are out of order: {second.name.text} follows {first.name.text}"
                )
                hint = "list them from the lowest value up, or from `trueAt` to `falseAt`"
                yield error("bad-curve", message, second.name.span, hint=hint)
