"""One module of JavaScript, for a browser or for node."""

import json
from typing import ClassVar

from ebnlang.export.ir import Array, Function, Storage, Type, Variable
from ebnlang.export.printing import Printer, filled, wrapped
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
        lines = (self.indent + line for line in self.body(function, ["x"]))
        return [f"function {function.name}(x) {{", *lines, "}", ""]

    def array(self, array: Array) -> str:
        return f"_{array.name}" if array.storage is Storage.WORK else super().array(array)

    def field(self, array: Array) -> list[str]:
        kind = "Int32Array" if array.type is Type.INT else "Float64Array"
        start = f"const {self.array(array)} = new {kind}("
        if array.storage is Storage.WORK:
            return [f"{start}{array.length});"]
        return [f"{start}[", *(self.indent + line for line in self.numbers(array.values)), "]);"]


def source(program: Program, name: str) -> str:
    printer, modules = _JavaScript(), [module.name for module in program.network.modules]
    arrays = [*program.arrays(Storage.TABLE), *program.arrays(Storage.WORK)]
    return filled(
        "javascript.mjs",
        **printer.common(program),
        name=name,
        first_input=json.dumps(program.inputs[0]),
        first_module=json.dumps(modules[0]),
        input_names=wrapped(map(json.dumps, program.network.inputs)),
        module_names=wrapped(map(json.dumps, modules)),
        sensed_names=wrapped(json.dumps(each.name) for each in program.network.sensors),
        arrays=[line for array in arrays for line in printer.field(array)],
    )
