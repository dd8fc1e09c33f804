"""Prints the small language. A target says only how it differs from C's way of writing."""

import json
import math
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any, ClassVar

from ebnlang.export import ir
from ebnlang.export.ir import Array, Expression, Function, Statement, Storage, Type, Variable
from ebnlang.export.names import legal
from ebnlang.export.program import VERSION, Program

WIDTH = 100

# Tighter is higher. Anything that is not arithmetic gets brackets, since the targets disagree.
_BINDING = {"*": 2, "/": 2, "%": 2, "+": 1, "-": 1}
_ATOM = 3
_BIND_TIGHTLY = ("not", "float", "^", ">>")  # even arithmetic gets brackets within these
_PRIMITIVES = "floor", "magnitude", "as_exponent", "exponent_of"  # a template defines those in use
_HOLE = re.compile(r"^([ \t]*)@(\w+)@\n|@(\w+)@", re.MULTILINE)
_SECTION = re.compile(r"^@if (\w+)@\n(.*?)^@end \1@\n", re.MULTILINE | re.DOTALL)


def filled(template: str, **values: object) -> str:
    """A file of `templates/`, in one pass, so that no value is itself searched for holes.

    `@key@` alone on a line takes lines, at its indent. `@if key@` to `@end key@` is optional.
    """
    text = (files("ebnlang.export") / "templates" / template).read_text(encoding="utf-8")
    while _SECTION.search(text):
        text = _SECTION.sub(lambda found: found[2] if values[found[1]] else "", text)

    def fill(hole: re.Match[str]) -> str:
        if hole[3]:
            return str(values[hole[3]])
        lines = values[hole[2]]
        assert isinstance(lines, list)
        return "".join(f"{hole[1]}{line}\n" if line else "\n" for line in lines)

    return re.sub(r"\n{4,}", "\n\n\n", _HOLE.sub(fill, text))


def wrapped(items: Iterable[str]) -> list[str]:
    """Lines of a list. No item has a space in it."""
    text = " ".join(f"{item}," for item in items)
    return textwrap.wrap(text, WIDTH - 12, break_long_words=False, break_on_hyphens=False)


class Printer:
    indent: ClassVar[str] = "    "
    infinity: str
    nan: str
    types: Mapping[Type, str] = {
        Type.FLOAT: "double",
        Type.INT: "int",
        Type.BOOL: "bool",
        Type.MASK: "bool",
    }
    # By operator, with its operands as {0}, {1} and {2}. Any other operator is a function's name.
    forms: ClassVar[dict[str, str]] = {
        **{sign: f"{{0}} {sign} {{1}}" for sign in ("^", ">>", ">", ">=", "==", "!=")},
        "and": "{0} && {1}",
        "or": "{0} || {1}",
        "not": "!{0}",
        "where": "{0} ? {1} : {2}",
        "maximum": "{0} > {1} ? {0} : {1}",
        "minimum": "{0} < {1} ? {0} : {1}",
    }

    def __init__(self) -> None:
        self._names: dict[Variable, str] = {}
        self._counts: Counter[str] = Counter()

    def body(self, function: Function, parameters: Sequence[str] = ()) -> list[str]:
        self._names = dict(zip(function.parameters, parameters, strict=True))
        self._counts = Counter()
        found = (part for part in ir.parts_in(function.body) if isinstance(part, Variable))
        lasting = [each for each in dict.fromkeys(found) if not each.is_temporary]
        zeros = {Type.FLOAT: 0.0, Type.INT: 0, Type.BOOL: False, Type.MASK: False}
        lines = [self.declaration(each, self.text(zeros[each.type])) for each in lasting]
        lines += self.block(function.body)
        if function.result is not None:
            lines.append(self.end(f"return {self.text(function.result)}"))
        return lines[1:] if lines[:1] == [""] else lines

    def helper(self, function: Function) -> list[str]:
        """A function of one float, whole."""
        raise NotImplementedError

    def definition(self, array: Array) -> list[str]:
        """Of a table, with its values, or of scratch space."""
        raise NotImplementedError

    def string(self, name: str) -> str:
        return json.dumps(name)

    def indented(self, lines: Iterable[str]) -> list[str]:
        return [self.indent + line for line in lines]

    def common(self, program: Program) -> dict[str, Any]:
        """The holes that the templates share."""
        ends, fresh, ranges = zip(*program.state_parts, strict=True)
        lows, highs, _ = zip(*ranges, strict=True)
        parts = {"ends": ends, "fresh": fresh, "lows": lows, "highs": highs}
        least, greatest = zip(*program.bounds, strict=True)
        network = program.network
        inputs, modules = network.inputs, [module.name for module in network.modules]
        tables, work = program.arrays(Storage.TABLE), program.arrays(Storage.WORK)
        return {
            "version": VERSION,
            "layout": program.layout,
            "input_count": len(program.inputs),
            "module_count": len(modules),
            "input_names": wrapped(map(self.string, inputs)),
            "sensed_names": wrapped(self.string(sensor.name) for sensor in network.sensors),
            "module_names": wrapped(map(self.string, modules)),
            "first_input": self.string(inputs[0]),
            "first_module": self.string(modules[0]),
            "defaults": self.numbers(network.defaults),
            "tables": [line for array in tables for line in self.definition(array)],
            "work": [line for array in work for line in self.definition(array)],
            "state_size": program.state_size,
            "least": self.numbers(least),
            "greatest": self.numbers(greatest),
            **{name: ", ".join(map(self.constant, values)) for name, values in parts.items()},
            "helpers": [line for each in program.helpers for line in self.helper(each)],
            "cycle": self.body(program.cycle),
            "report": self.body(program.report, ["module", "worked"]),
            "activation": self.body(program.activation, ["module"]),
            **{name: program.uses(name) for name in _PRIMITIVES},
        }

    def block(self, statements: Sequence[Statement]) -> Iterator[str]:
        for each in statements:
            match each:
                case ir.Assign(target, value) if target.is_temporary:
                    yield self.declaration(target, self.text(value))
                case ir.Assign(target, value):
                    yield self.end(f"{self.text(target)} = {self.text(value)}")
                case ir.Store(array, place, value):
                    yield self.end(self.store(array, self.text(place), value))
                case ir.Break():
                    yield self.end("break")
                case ir.Comment(text):
                    yield from ("", self.comment(text))
                case ir.If(condition, [], otherwise):
                    opposite = ir.Operation("not", (condition,), Type.BOOL)
                    yield from self.branches(self.text(opposite), otherwise, [])
                case ir.If(condition, body, otherwise):
                    yield from self.branches(self.text(condition), body, otherwise)
                case ir.Loop():
                    yield from self.loop(each)

    def nested(self, statements: Sequence[Statement]) -> list[str]:
        lines = [self.indent + line if line else "" for line in self.block(statements)]
        return lines[1:] if lines[:1] == [""] else lines

    def branches(self, test: str, body: list[Statement], otherwise: list[Statement]) -> list[str]:
        others = ["} else {", *self.nested(otherwise)] if otherwise else []
        return [f"if ({test}) {{", *self.nested(body), *others, "}"]

    def loop(self, loop: ir.Loop) -> list[str]:
        head = "for (;;)"
        if loop.counter:
            name, (first, end, step) = self.text(loop.counter), map(self.text, loop.range)
            test = {"1": "<", "-1": ">"}.get(step, "!=")
            advance = {"1": f"{name}++", "-1": f"{name}--"}.get(step, f"{name} += {step}")
            head = f"for ({self.types[Type.INT]} {name} = {first}; {name} {test} {end}; {advance})"
        return [f"{head} {{", *self.nested(loop.body), "}"]

    def declaration(self, variable: Variable, value: str) -> str:
        return self.end(f"{self.types[variable.type]} {self.text(variable)} = {value}")

    def end(self, statement: str) -> str:
        return f"{statement};"

    def comment(self, text: str) -> str:
        return f"// {text}"

    def store(self, array: Array, place: str, value: Expression) -> str:
        """A module is selected where the kernels give 1."""
        if array.name == "selected" and array.storage is Storage.ARGUMENT:
            value = ir.Operation(">", (value, 0.0), Type.MASK)
        return f"{self.array(array)}[{place}] = {self.text(value)}"

    def array(self, array: Array) -> str:
        names = {Storage.TABLE: array.name.upper(), Storage.WORK: f"_{array.name}"}
        return names.get(array.storage, array.name)

    def function(self, name: str) -> str:
        return name

    def text(self, value: Expression, within: int = -1) -> str:
        """`within` is how tightly the place that it goes in binds."""
        match value:
            case Variable():
                return self._name(value)
            case ir.Load(array, place):
                return f"{self.array(array)}[{self.text(place)}]"
            case ir.Operation():
                text, binding = self.operation(value)
                return f"({text})" if binding < within else text
        text = self.constant(value)
        return f"({text})" if text[0] == "-" and within > 1 else text

    def operation(self, value: ir.Operation) -> tuple[str, int]:
        name, operands, _ = value
        if name in ("any_lane", "float", "int") and name not in self.forms:
            return self.text(operands[0], _ATOM), _ATOM
        if form := self.forms.get(name):
            is_a_call = re.fullmatch(r"[\w.]+\([^()]*\)", form) is not None
            within = -1 if is_a_call else _ATOM if name in _BIND_TIGHTLY else 1
            texts = [self.text(each, within) for each in operands]
            return form.format(*texts), _ATOM if is_a_call else 0
        if binding := _BINDING.get(name):
            left, right = self.text(operands[0], binding), self.text(operands[1], binding + 1)
            return f"{left} {name} {right}", binding
        return f"{self.function(name)}({', '.join(map(self.text, operands))})", _ATOM

    def constant(self, value: bool | int | float) -> str:
        if isinstance(value, int):
            return str(value).lower()
        if math.isfinite(value):
            return repr(value)
        return self.nan if math.isnan(value) else "-" * (value < 0) + self.infinity

    def numbers(self, values: Iterable[float]) -> list[str]:
        return wrapped(map(self.constant, values))

    def _name(self, variable: Variable) -> str:
        """Each ends in a number, so none is a word of any target, or an array's name."""
        if variable not in self._names:
            stem = legal(variable.hint or "t")
            stem = stem if stem[:1].isalpha() else f"t{stem}"
            self._counts[stem] += 1
            self._names[variable] = f"{stem}_{self._counts[stem]}"
        return self._names[variable]
