"""A header for C99 and C++. A crowd of a small network is stepped in vectors, an agent a lane."""

from collections.abc import Mapping
from typing import ClassVar

from ebnlang.export import ir
from ebnlang.export.batching import batched
from ebnlang.export.folding import COMPARISONS
from ebnlang.export.ir import Array, Expression, Function, Storage, Type
from ebnlang.export.names import distinct
from ebnlang.export.printing import Printer, filled, wrapped
from ebnlang.export.program import Program

MOST_LANES = 8


class _Scalar(Printer):
    types: Mapping[Type, str] = {
        Type.FLOAT: "double",
        Type.INT: "int",
        Type.BOOL: "int",
        Type.MASK: "int",
    }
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
        return [head, *(self.indent + line for line in lines), "}", ""]


class _Lanes(_Scalar):
    """Every float is a vector, and a constant is in all of its lanes."""

    # These are left only for whole numbers, and for what `any` gives.
    forms: ClassVar = {name: Printer.forms[name] for name in ("and", "or", "not", *COMPARISONS)}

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
    network, scalar, lanes = program.network, _Scalar(name), _Lanes(name)
    upper, modules = name.upper(), [module.name for module in network.modules]
    tables = []
    for array in program.arrays(Storage.TABLE):
        kind = scalar.types[array.type]
        tables += [f"static const {kind} {scalar.array(array)}[] = {{"]
        tables += [*(scalar.indent + line for line in scalar.numbers(array.values)), "};"]
    cycle, sent = batched(program.cycle)
    work = [
        f"{scalar.types[a.type]} {a.name}[{max(a.length, 1)}];"
        for a in (*program.arrays(Storage.WORK), *filter(None, [sent]))
    ]
    # A vector of inputs may start in one agent's row and end in the next.
    around = [
        program.bounds[n % len(program.bounds)] for n in range(len(program.bounds) + MOST_LANES)
    ]
    inputs, runs = distinct(program.inputs), distinct(modules)
    holes = scalar.common(program) | {"cycle": scalar.body(cycle)}
    holes["least"], holes["greatest"] = map(scalar.numbers, zip(*around, strict=True))
    in_lanes = lanes.common(program) if program.is_unrolled else {}
    return filled(
        "c.h",
        **holes,
        name=name,
        NAME=upper,
        inputs=[f"{upper}_IN_{each}," for each in inputs],
        modules=[f"{upper}_RUN_{each}," for each in runs],
        first_input=inputs[0],
        first_module=runs[0],
        input_names=wrapped(map(_string, program.inputs)),
        module_names=wrapped(map(_string, modules)),
        defaults=scalar.numbers(network.defaults),
        tables=[*tables, ""] if tables else [],
        work=work or ["char none;"],
        has_lanes=program.is_unrolled,
        lanes_helpers=in_lanes.get("helpers"),
        lanes_cycle=in_lanes.get("cycle"),
    )


def _string(name: str) -> str:
    """In UTF-8, whatever the compiler takes the file's encoding to be."""
    safe = (
        chr(b) if chr(b).isascii() and (chr(b).isalnum() or chr(b) in "_(),.-#") else f"\\{b:03o}"
        for b in name.encode()
    )
    return f'"{"".join(safe)}"'
