"""One class of C#, in the subset that Unity takes."""

import json
from collections.abc import Mapping
from typing import ClassVar

from ebnlang.export.ir import Array, Function, Storage, Type
from ebnlang.export.names import class_name, distinct
from ebnlang.export.printing import Printer, filled, wrapped
from ebnlang.export.program import Program

_KEYWORDS = """abstract as base bool break byte case catch char checked class const continue decimal
default delegate do double else enum event explicit extern false finally fixed float for foreach
goto if implicit in int interface internal is lock long namespace new null object operator out
override params private protected public readonly ref return sbyte sealed short sizeof stackalloc
static string struct switch this throw true try typeof uint ulong unchecked unsafe ushort using
virtual void volatile while"""
# A member cannot have its class's name, and should not hide one of `object`.
_MEMBERS = "In Run Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString"
_RESERVED = frozenset(f"{_KEYWORDS} {_MEMBERS}".split())


class _CSharp(Printer):
    infinity, nan = "double.PositiveInfinity", "double.NaN"
    types: Mapping[Type, str] = {
        Type.FLOAT: "double",
        Type.INT: "int",
        Type.BOOL: "bool",
        Type.MASK: "bool",
    }
    forms: ClassVar = Printer.forms | {
        "float": "(double){0}",
        "magnitude": "Math.Abs({0})",
        "floor": "Math.Floor({0})",
    }

    def function(self, name: str) -> str:
        return name.title().replace("_", "")

    def helper(self, function: Function) -> list[str]:
        lines = (self.indent + line for line in self.body(function, ["x"]))
        return [f"static double {self.function(function.name)}(double x) {{", *lines, "}", ""]

    def field(self, array: Array) -> list[str]:
        kind, name = self.types[array.type], self.array(array)
        if array.storage is Storage.WORK:
            return [f"readonly {kind}[] {name} = new {kind}[{array.length}];"]
        values = (self.indent + line for line in self.numbers(array.values))
        return [f"static readonly {kind}[] {name} = {{", *values, "};"]

    def array(self, array: Array) -> str:
        return f"_{array.name}" if array.storage is Storage.WORK else super().array(array)


def source(program: Program, name: str) -> str:
    printer, modules = _CSharp(), [module.name for module in program.network.modules]
    inputs, runs = distinct(program.inputs, _RESERVED), distinct(modules, _RESERVED)
    arrays = [*program.arrays(Storage.TABLE), *program.arrays(Storage.WORK)]
    return filled(
        "csharp.cs",
        **printer.common(program),
        Name=class_name(name),
        inputs=[f"public const int {each} = {number};" for number, each in enumerate(inputs)],
        modules=[f"public const int {each} = {number};" for number, each in enumerate(runs)],
        first_input=inputs[0],
        first_module=runs[0],
        input_names=wrapped(map(json.dumps, program.inputs)),
        module_names=wrapped(map(json.dumps, modules)),
        defaults=printer.numbers(program.network.defaults),
        arrays=[line for array in arrays for line in printer.field(array)],
    )
