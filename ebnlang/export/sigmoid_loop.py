"""Gathers the sigmoids of straight-line code into one loop, which a C compiler then vectorises.

They are half of the arithmetic of a lone mind under `local`. Each is of an activation as the step
found it, so all can be done first.
"""

from dataclasses import replace

from ebnlang.export import ir
from ebnlang.export.ir import Array, Expression, Function, Statement, Storage, Type, Variable

# The loop also does those that nothing needs, so this share of them must be needed for it to pay.
LEAST_NEEDED = 0.6


def with_sigmoid_loop(cycle: Function) -> tuple[Function, Array | None]:
    """The same cycle, and the scratch array that it then needs."""
    assigned: dict[Expression, Expression] = {
        each.target: each.value for each in cycle.body if isinstance(each, ir.Assign)
    }
    places: dict[Expression, int] = {}  # in the state, by each call
    for part in ir.parts_in(cycle.body):
        if isinstance(part, ir.Operation) and part.operator == "sigmoid":
            source = assigned.get(part.operands[0], part.operands[0])
            if isinstance(source, ir.Load) and isinstance(source.place, int):
                places[part], state = source.place, source.array
    # At -O2, gcc vectorises only a loop that leaves nothing over.
    count = (max(places.values(), default=0) + 1) // 2 * 2
    if not count or len(places) < LEAST_NEEDED * count:
        return cycle, None
    sent = Array("sent", Storage.WORK, count)

    def rewritten(value: Expression) -> Expression:
        if not isinstance(value, ir.Operation):
            return value
        if places.get(value, count) < count:
            return ir.Load(sent, places[value])
        return value._replace(operands=tuple(map(rewritten, value.operands)))

    pair = Variable(Type.INT, "pair")
    each_one = ir.Operation("sigmoid", (ir.Load(state, pair),), Type.FLOAT)
    body: list[Statement] = [ir.Loop([ir.Store(sent, pair, each_one)], pair, (0, count, 1))]
    for each in cycle.body:
        body.append(
            replace(each, value=rewritten(each.value))
            if isinstance(each, ir.Assign | ir.Store)
            else each
        )
    return cycle._replace(body=body), sent
