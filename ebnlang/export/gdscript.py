"""One script, in the subset that Godot 3 and Godot 4 share."""

import json
import math
from decimal import Decimal
from typing import ClassVar

from ebnlang.engine.kernels.numerics import ROUNDER
from ebnlang.export import ir
from ebnlang.export.ir import Array, Function, Statement, Storage, Variable
from ebnlang.export.names import class_name
from ebnlang.export.printing import Printer, filled
from ebnlang.export.program import Program

# Godot reads a number as its digits times a power of ten, which is exact only up to these.
_EXACT_DIGITS, _EXACT_POWER = 15, 22
_MANTISSA_BITS, _LEAST_POWER = 53, -1074


class _GDScript(Printer):
    indent: ClassVar = "\t"
    infinity, nan = "INF", "NAN"
    # Godot 3's own `max`, `min` and `float` round to 32 bits.
    forms: ClassVar = Printer.forms | {
        "and": "{0} and {1}",
        "or": "{0} or {1}",
        "not": "not {0}",
        "where": "{1} if {0} else {2}",
        "maximum": "{0} if {0} > {1} else {1}",
        "minimum": "{0} if {0} < {1} else {1}",
        "float": "1.0 * {0}",
        "magnitude": "abs({0})",
        "floor": "floor({0})",
    }

    def operation(self, value: ir.Operation) -> tuple[str, int]:
        if value.operator == "/" and isinstance(value.operands[1], Variable):
            # In Godot 3, a division by 0 stops the script.
            a, b = (self.text(each, 2) for each in value.operands)
            return f"{a} / {b} if {b} != 0.0 else {a} * INF", 0
        return super().operation(value)

    def constant(self, value: bool | int | float) -> str:
        if isinstance(value, int) or not math.isfinite(value):
            return super().constant(value)
        _, digits, power = Decimal(repr(value)).as_tuple()
        is_short = len(digits) <= _EXACT_DIGITS and abs(int(power)) <= _EXACT_POWER
        if is_short and "e" not in repr(value):
            return repr(value)
        power = max(math.frexp(value)[1] - _MANTISSA_BITS, _LEAST_POWER)
        return f"({int(math.ldexp(value, -power))}*pow(2.0,{power}))"

    def string(self, name: str) -> str:
        """Godot 3 has no escape for a character beyond 16 bits, and both read UTF-8."""
        return json.dumps(name, ensure_ascii=False)

    def declaration(self, variable: Variable, value: str) -> str:
        return f"var {self.text(variable)} = {value}"

    def end(self, statement: str) -> str:
        return statement

    def comment(self, text: str) -> str:
        return f"# {text}"

    def branches(self, test: str, body: list[Statement], otherwise: list[Statement]) -> list[str]:
        others = ["else:", *self.nested(otherwise)] if otherwise else []
        return [f"if {test}:", *self.nested(body), *others]

    def loop(self, loop: ir.Loop) -> list[str]:
        if loop.counter is None:
            return ["while true:", *self.nested(loop.body)]
        ends = ", ".join(map(self.text, loop.range)).removesuffix(", 1")
        return [f"for {self.text(loop.counter)} in range({ends}):", *self.nested(loop.body)]

    def function(self, name: str) -> str:
        return f"_{name}"

    def helper(self, function: Function) -> list[str]:
        lines = self.indented(self.body(function, ["x"]))
        return [f"func {self.function(function.name)}(x):", *lines, "", ""]

    def array(self, array: Array) -> str:
        return f"_work_{array.name}" if array.storage is Storage.WORK else super().array(array)

    def definition(self, array: Array) -> list[str]:
        if array.storage is Storage.WORK:
            zero = 0 if array.type is ir.Type.INT else 0.0
            return [f"var {self.array(array)} = _filled({array.length}, {zero})"]
        values = self.indented(self.numbers(array.values))
        return [f"const {self.array(array)} = [", *values, "]"]


def source(program: Program, name: str) -> str:
    printer = _GDScript()
    return filled(
        "gdscript.gd",
        **printer.common(program),
        name=name,
        rounder=printer.constant(ROUNDER),
        reports=bool(program.report.body),
        ignores_reports=not program.report.body,
        Name=class_name(name),
    )
