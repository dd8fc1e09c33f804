"""One module of JavaScript, for a browser or for node."""

from typing import ClassVar

from ebnlang.export.ir import Array, Function, Storage, Type, Variable
from ebnlang.export.printing import Printer, filled
from ebnlang.export.program import Program


class _JavaScript(Printer):
    indent: ClassVar = "  "
    infinity, nan = "Infinity", "NaN"
    types = dict.fromkeys(Type, "let")
    forms: ClassVar = Printer.forms | {
        "==": "{0} === {1}",
        "!=": "{0} !== {1}",
        "magnitude": "Math.abs({0})",
        "floor": "Math.floor({0})",
    }

    def declaration(self, variable: Variable, value: str) -> str:
        return f"{'const' if variable.is_temporary else 'let'} {self.text(variable)} = {value};"

    def helper(self, function: Function) -> list[str]:
        lines = self.indented(self.body(function, ["x"]))
        return [f"function {function.name}(x) {{", *lines, "}", ""]

    def definition(self, array: Array) -> list[str]:
        kind = "Int32Array" if array.type is Type.INT else "Float64Array"
        start = f"const {self.array(array)} = new {kind}("
        if array.storage is Storage.WORK:
            return [f"{start}{array.length});"]
        return [f"{start}[", *self.indented(self.numbers(array.values)), "]);"]


def source(program: Program, name: str) -> str:
    return filled("javascript.mjs", **_JavaScript().common(program), name=name)
