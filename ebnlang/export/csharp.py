"""One class of C#, in the subset that Unity takes."""

from typing import ClassVar

from ebnlang.export.ir import Array, Function, Storage
from ebnlang.export.names import class_name, distinct
from ebnlang.export.printing import Printer, filled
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
    forms: ClassVar = Printer.forms | {
        "float": "(double){0}",
        "magnitude": "Math.Abs({0})",
        "floor": "Math.Floor({0})",
    }

    def function(self, name: str) -> str:
        return name.title().replace("_", "")

    def helper(self, function: Function) -> list[str]:
        lines = self.indented(self.body(function, ["x"]))
        return [f"static double {self.function(function.name)}(double x) {{", *lines, "}", ""]

    def definition(self, array: Array) -> list[str]:
        kind, name = self.types[array.type], self.array(array)
        if array.storage is Storage.WORK:
            return [f"readonly {kind}[] {name} = new {kind}[{array.length}];"]
        values = self.indented(self.numbers(array.values))
        return [f"static readonly {kind}[] {name} = {{", *values, "};"]


def source(program: Program, name: str) -> str:
    modules = [module.name for module in program.network.modules]
    inputs, runs = distinct(program.inputs, _RESERVED), distinct(modules, _RESERVED)
    return filled(
        "csharp.cs",
        **_CSharp().common(program),
        Name=class_name(name),
        inputs=[f"public const int {each} = {number};" for number, each in enumerate(inputs)],
        modules=[f"public const int {each} = {number};" for number, each in enumerate(runs)],
        input_constant=inputs[0],
        module_constant=runs[0],
    )
