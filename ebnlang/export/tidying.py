"""Drops the statements whose results nothing reads, and joins short ones into longer lines."""

from collections import Counter
from collections.abc import Sequence

from ebnlang.export import ir
from ebnlang.export.ir import Array, Expression, Statement, Variable

# The most numbers, names and operators that are joined into one line.
MOST_IN_A_LINE = 9
# These print an operand twice in some target, so it has to stay a name.
_WANT_NAMES = {"maximum": (0, 1), "minimum": (0, 1), "/": (1,)}


def tidied(block: list[Statement], result: Expression | None = None) -> list[Statement]:
    kept = {result} if isinstance(result, Variable) else set()
    size = -1
    # An array that is no longer read makes its stores dead, and those may be all that read another.
    while size != (size := sum(1 for _ in ir.statements_in(block))):
        read = {part.array for part in ir.parts_in(block) if isinstance(part, ir.Load)}
        block = _Sweep(read).live_in(block, set(kept), set())
    uses = Counter(part for part in ir.parts_in(block) if isinstance(part, Variable))
    uses.update([*kept, *kept])
    return _joined(block, uses)


def _variables(expressions: Sequence[Expression]) -> set[Variable]:
    parts = (part for each in expressions for part in ir.parts_of(each))
    return {part for part in parts if isinstance(part, Variable)}


class _Sweep:
    """One pass of dead-code elimination. `read` has the arrays that anything loads from."""

    def __init__(self, read: set[Array]) -> None:
        self._read = read

    def live_in(
        self, block: list[Statement], live: set[Variable], after_loop: set[Variable]
    ) -> list[Statement]:
        """Goes backwards, and leaves in `live` what the block reads before it writes."""
        kept: list[Statement] = []
        for each in reversed(block):
            match each:
                case ir.Assign(target) if target not in live:
                    continue
                case ir.Assign(target):
                    live.remove(target)
                case ir.Store(array) if (
                    array.storage is ir.Storage.WORK and array not in self._read
                ):
                    continue
                case ir.Comment() if not kept or isinstance(kept[-1], ir.Comment):
                    continue
                case ir.Break():
                    live.clear()
                    live |= after_loop
                case ir.If(condition, body, otherwise):
                    other = live.copy()
                    arms = (
                        self.live_in(body, live, after_loop),
                        self.live_in(otherwise, other, after_loop),
                    )
                    if not any(arms):
                        continue
                    each = ir.If(condition, *arms)
                    live |= other
                case ir.Loop(body, counter, ends):
                    each = ir.Loop(self._live_in_loop(body, live), counter, ends)
                    if not each.body:
                        continue
            live |= _variables(ir.expressions_of(each))
            kept.append(each)
        return kept[::-1]

    def _live_in_loop(self, body: list[Statement], live: set[Variable]) -> list[Statement]:
        after = live.copy()
        while True:
            kept = self.live_in(body, found := live.copy(), after)
            if found <= live:
                return kept
            live |= found


def _joined(block: list[Statement], uses: Counter[Variable]) -> list[Statement]:
    """Moves a temporary's value to its use, if nothing that it reads changes on the way."""
    kept: dict[Statement, None] = {}
    waiting: dict[Variable, tuple[ir.Assign, set[object]]] = {}
    room = 0  # that is left in the line

    def moved(value: Expression, wants_a_name: bool = False) -> Expression:
        nonlocal room
        if isinstance(value, ir.Operation):
            named = _WANT_NAMES.get(value.operator, ())
            operands = (moved(each, n in named) for n, each in enumerate(value.operands))
            return value._replace(operands=tuple(operands))
        if isinstance(value, ir.Load):
            return value._replace(place=moved(value.place))
        if not isinstance(value, Variable) or value not in waiting:
            return value
        source = waiting[value][0]
        size = sum(1 for _ in ir.parts_of(source.value)) - 1
        if size and (wants_a_name or size > room):
            return value
        room -= size
        uses[value] -= 1
        if not uses[value]:
            del kept[source], waiting[value]
        return source.value

    for each in block:
        room = MOST_IN_A_LINE - sum(1 for own in ir.expressions_of(each) for _ in ir.parts_of(own))
        match each:
            case ir.Assign():
                each.value = moved(each.value)
            case ir.Store():
                each.place, each.value = moved(each.place), moved(each.value)
            case ir.If():
                each.condition = moved(each.condition)
                each.body, each.otherwise = _joined(each.body, uses), _joined(each.otherwise, uses)
            case ir.Loop():
                each.body = _joined(each.body, uses)
        kept[each] = None
        if changed := _changed_by(each):
            for variable in [v for v, (_, reads) in waiting.items() if reads & changed]:
                del waiting[variable]
        if isinstance(each, ir.Assign) and each.target.is_temporary:
            is_copy = isinstance(each.value, Variable)
            if is_copy or (uses[each.target] == 1 and not each.target.is_labelled):
                parts = ir.parts_of(each.value)
                reads = {part.array if isinstance(part, ir.Load) else part for part in parts}
                waiting[each.target] = each, set(reads)
    return list(kept)


def _changed_by(statement: Statement) -> set[object]:
    changed: set[object] = set()
    for each in ir.statements_in([statement]):
        if isinstance(each, ir.Store):
            changed.add(each.array)
        elif isinstance(each, ir.Assign) and not each.target.is_temporary:
            changed.add(each.target)
    return changed
