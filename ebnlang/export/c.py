"""A header for C99 and C++. A crowd of a small network is stepped in vectors, an agent a lane."""

import re
from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from ebnlang.export import ir
from ebnlang.export.folding import COMPARISON_OPERATORS
from ebnlang.export.ir import Array, Expression, Function, Storage, Type
from ebnlang.export.names import distinct
from ebnlang.export.printing import Printer, filled
from ebnlang.export.program import Program
from ebnlang.export.sigmoid_loop import with_sigmoid_loop

MOST_LANES = 8


class _Scalar(Printer):
    types: Mapping[Type, str] = {**Printer.types, Type.BOOL: "int", Type.MASK: "int"}
    forms: ClassVar = Printer.forms | {"float": "(double){0}"}

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.infinity, self.nan = f"{name.upper()}_INFINITY", f"{name.upper()}_NAN"

    def comment(self, text: str) -> str:
        return f"/* {text} */"

    def constant(self, value: bool | int | float) -> str:
        return super().constant(int(value) if isinstance(value, bool) else value)

    def array(self, array: Array) -> str:
        prefix = {Storage.TABLE: f"{self.name}_table_", Storage.WORK: "work->"}
        return prefix.get(array.storage, "") + array.name

    def function(self, name: str) -> str:
        return f"{self.name}_{name}"

    def helper(self, function: Function) -> list[str]:
        number, lines = self.types[Type.FLOAT], self.body(function, ["x"])
        head = f"{self.name.upper()}_INLINE {number} {self.function(function.name)}({number} x) {{"
        lines.insert(0, f"{self.name.upper()}_EXACT")
        return [head, *self.indented(lines), "}", ""]

    def definition(self, array: Array) -> list[str]:
        kind = self.types[array.type]
        if array.storage is Storage.WORK:
            return [f"{kind} {array.name}[{max(array.length, 1)}];"]
        values = self.indented(self.numbers(array.values))
        return [f"static const {kind} {self.array(array)}[] = {{", *values, "};"]

    def string(self, name: str) -> str:
        """In UTF-8, whatever the compiler takes the file's encoding to be."""
        escaped = re.sub(rb"[^\w(),.#-]", lambda byte: b"\\%03o" % ord(byte[0]), name.encode())
        return f'"{escaped.decode()}"'


class _Lanes(_Scalar):
    """Every float is a vector, and a constant is in all of its lanes."""

    # These are left only for whole numbers, and for what `any` gives.
    forms: ClassVar = {op: Printer.forms[op] for op in ("and", "or", "not", *COMPARISON_OPERATORS)}

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.types = {**self.types, Type.FLOAT: f"{name}_lanes", Type.MASK: f"{name}_mask"}

    def function(self, name: str) -> str:
        return f"{self.name}_lanes_{name}"

    def store(self, array: Array, place: str, value: Expression) -> str:
        return f"{array.name}[{place}] = {self.text(value)}"

    def text(self, value: Expression, within: int = -1) -> str:
        if isinstance(value, float):
            return f"{self.function('of')}({self.constant(value)})"
        return super().text(value, within)

    def operation(self, value: ir.Operation) -> tuple[str, int]:
        name, _, kind = value
        if kind is Type.MASK or name == "any_lane":
            word = {">": "above", ">=": "at_least", "==": "equal"}.get(name, "any")
            return super().operation(value._replace(operator=word))
        return super().operation(value)


def source(program: Program, name: str) -> str:
    scalar, lanes = _Scalar(name), _Lanes(name)
    upper, modules = name.upper(), [module.name for module in program.network.modules]
    inputs, runs = distinct(program.inputs), distinct(modules)
    cycle, sent = with_sigmoid_loop(program.cycle)
    holes = scalar.common(program) | {"cycle": scalar.body(cycle)}
    holes["work"] += scalar.definition(sent) if sent else []
    holes["work"] = holes["work"] or ["char none;"]  # a struct cannot be empty
    holes["tables"] += [""] if holes["tables"] else []
    # A vector of inputs may start in one agent's row and end in the next.
    around = np.resize(program.bounds, (len(program.bounds) + MOST_LANES, 2))
    holes["least"], holes["greatest"] = map(scalar.numbers, around.T.tolist())
    in_lanes = lanes.common(program) if program.is_unrolled else {}
    return filled(
        "c.h",
        **holes,
        name=name,
        NAME=upper,
        inputs=[f"{upper}_IN_{each}," for each in inputs],
        modules=[f"{upper}_RUN_{each}," for each in runs],
        input_constant=inputs[0],
        module_constant=runs[0],
        has_lanes=program.is_unrolled,
        lanes_helpers=in_lanes.get("helpers"),
        lanes_cycle=in_lanes.get("cycle"),
    )
