"""A network as the few functions that every target prints, and the layout of its state."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np

from ebnlang.engine.kernels import trust
from ebnlang.engine.kernels.bundle import Bundle
from ebnlang.engine.kernels.state import FRESH, PLAN, STATE, WORK, new_plan, new_state, new_work
from ebnlang.engine.kernels.step_crowd import step_block
from ebnlang.engine.kernels.tables import ACTIVATION_LIMIT, CYCLES_LIMIT, TABLES
from ebnlang.engine.lowering import cooling_modules, literal_numbers, tables_of
from ebnlang.engine.pairs import reached_pairs
from ebnlang.engine.state_names import COOLING_MODULES, GOALS, LATCHES, MODULES, RESOURCES
from ebnlang.export import ir
from ebnlang.export.builder import Cell
from ebnlang.export.ir import Array, Function, Interval, Storage, Type, Variable
from ebnlang.export.memory import Cells, Slice, Table
from ebnlang.export.specialiser import Call, Specialiser
from ebnlang.export.tidying import tidied
from ebnlang.link.network import Network

VERSION = 1  # of a saved state

# Straight-line code is several times as fast as loops over tables. Past about this many rows of
# work it would be too long for any target, and is not tried.
MOST_UNROLLED = 1200

# These are long and often called, so each is printed once.
_NOT_INLINED = {
    "sigmoid": Interval(0.0, 1.0, False),
    "chance_at": Interval(0.0, 2.0, False),
    "distance_of": Interval(0.0, math.inf, False),
}
_HEADINGS = {
    "sense": "Truths, moods, and the importance of each goal.",
    "open_resources": "Supplies and thresholds.",
    "spread": "One goal's activation moves one link.",
    "make_bids": "Who passes its threshold, and what it bids.",
    "load_weariness": "What wasted runs add to each cost.",
    "weigh": "What each literal and each step costs by itself.",
    "look_forward": "The best way from what is true to each literal.",
    "look_back_from": "The best way from each module to one goal.",
    "combine_goals": "Activation: the strongest goal in full, and a little of the others.",
    "find_delays": "Which step of a way goes first.",
    "make_planned_bids": "Who passes its threshold, and what it bids.",
    "hold_back": "Who waits, so as not to undo what another step needs.",
    "note_progress": "Whether each goal has come nearer.",
    "bar_cooling": "Cooldowns.",
    "select_all": "All that pass are selected.",
    "select_in_rounds": "The highest bid takes its resources, and then the next.",
    "select_by_tree": "The highest bid takes its resources, and then the next.",
    "note_runs": "The runs that have begun and ended.",
    "recover_trust": "Trust comes back.",
    "count_down": "Cooldowns run out.",
}
_A_FRACTION, _A_COUNT = Interval(0.0, 1.0, False), Interval(0.0, CYCLES_LIMIT, False)
# What each array of the state holds. A restored state is checked against these.
_RANGES = {
    **dict.fromkeys(["idle", "cooling", "failing", "pursued"], _A_COUNT),
    **dict.fromkeys(["held", "latched", "trust", "peak"], _A_FRACTION),
    **dict.fromkeys(["weariness", "nearest"], Interval(0.0, math.inf, False)),
    "total": Interval(-math.inf, math.inf, False),
}


def _cycle(tables: Any, state: Any, work: Any, plan: Any, inputs: Any, selected: Any) -> None:
    """Like the kernels, this is read by the specialiser and not run."""
    for slot in range(len(inputs)):
        work.given[slot] = inputs[slot]
    for slot in range(len(inputs), len(tables.slots)):
        work.given[slot] = math.nan
    held = step_block(tables, state, 0, work, plan)
    for index in range(len(tables.modules)):
        selected[index] = held[index]
        if plan is not None:
            state.total[index] = work.total[index]


def _activation(tables: Any, state: Any, places: Any, module: int) -> Any:
    """Under `local`, the sum of a module's shares. `places` has -1 for one that is left out."""
    total = 0.0
    for goal in range(len(tables.goals)):
        pair = goal * len(tables.modules) + module
        place = places[pair] if len(places) else pair
        if place >= 0:
            total = total + state.activation[place]
    return total


class Program:
    """The state is one array of floats.

    If a step `takes_names`, an input is NaN where it is not given, and a sensed proposition may be
    given too.
    """

    def __init__(self, network: Network, takes_names: bool, unrolls: bool | None = None) -> None:
        self.network = network
        arrays = tables_of(network)
        self.inputs = network.givable if takes_names else network.inputs
        self.bounds: list[tuple[float, float]] = arrays["slots"][: len(self.inputs)].tolist()
        self.is_unrolled = _size(network, arrays) <= MOST_UNROLLED if unrolls is None else unrolls
        self._takes_names, self._arrays = takes_names, arrays
        self._tables = SimpleNamespace(**{name: Table(name, rows) for name, rows in arrays.items()})
        self._state = Array("state", Storage.ARGUMENT, 0)
        self._lay_out(Bundle(TABLES, arrays))
        self._calls: dict[str, Call] = {}
        self.cycle, self.report = self._specialise_cycle(), self._specialise_report()
        self.activation = self._specialise_activation()
        self.helpers = list(self._specialise_helpers())

    def _lay_out(self, tables: Bundle) -> None:
        network, parameters = self.network, self.network.parameters
        state = new_state(tables, 1, len(network.goals))
        work, plan = new_work(tables), new_plan(tables, PLAN)
        self._work_lengths = {name: len(work[name]) for name in WORK}
        self._plan_lengths = {name: len(plan[name]) for name in PLAN} if plan else {}
        lengths = {name: len(state[name]) for name in STATE}
        lengths["total"] = len(network.modules) * parameters.is_planned
        # What no later step reads is only scratch space.
        heeds_held = parameters.commitment or parameters.learning or cooling_modules(network)
        only_scratch = ["activation"] if parameters.is_planned else [] if heeds_held else ["held"]
        self._only_scratch = {name: lengths.pop(name) for name in only_scratch}
        self._pairs = np.zeros(0, np.uint8)
        if self.is_unrolled and not parameters.is_planned:
            self._pairs = reached_pairs(network).ravel()
        self._places = np.where(self._pairs, np.cumsum(self._pairs > 0) - 1, -1)
        self._lengths = lengths
        self._ranges = _RANGES | {"activation": _activation_range(network)}
        self.parts: dict[str, range] = {}  # where each array lies in the state
        for name, length in lengths.items():
            if name == "activation" and len(self._pairs):
                length = int(np.count_nonzero(self._pairs))
            self.parts[name] = range(self._state.length, self._state.length + length)
            self._state.length += length

    @property
    def state_size(self) -> int:
        return self._state.length

    @property
    def state_parts(self) -> list[tuple[int, float, Interval]]:
        """Of the state, in order: where each ends, what it holds at first, and what it may hold."""
        parts = self.parts.items()
        return [
            (rows.stop, FRESH.get(name, 0.0), self._ranges[name]) for name, rows in parts if rows
        ]

    @property
    def layout(self) -> int:
        """The same for two exports whose states mean the same, whatever their numbers are."""
        network = self.network
        kinds = MODULES, GOALS, RESOURCES, LATCHES, COOLING_MODULES
        facts = [kind.of(network) for kind in kinds], [not m.uses for m in network.modules]
        ends = [(name, len(rows), *self._ranges[name]) for name, rows in self.parts.items()]
        text = ascii((facts, ends, self._pairs.tolist()))
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[:4], "big") >> 1

    def arrays(self, storage: Storage) -> list[Array]:
        """Those that the functions use."""
        block = [*self.cycle.body, *self.report.body, *self.activation.body]
        used = (part.array for part in ir.parts_in(block) if isinstance(part, ir.Load))
        return [array for array in dict.fromkeys(used) if array.storage is storage]

    def uses(self, operator: str) -> bool:
        block = [each for f in (self.cycle, self.report, *self.helpers) for each in f.body]
        parts = ir.parts_in(block)
        return any(isinstance(part, ir.Operation) and part.operator == operator for part in parts)

    def _specialise_cycle(self) -> Function:
        modules = len(self.network.modules)
        # Straight-line code has no index that varies, so it selects in rounds and sweeps one way.
        replaced: dict[str, Any] = {"select_in_rounds": lambda *_: False}
        if self.is_unrolled:
            replaced = {"ROUND_LIMIT": modules, "select_by_tree": lambda *_: None}
            replaced["_turns_after"] = lambda _: False
        specialiser = Specialiser(self.is_unrolled, replaced, _NOT_INLINED, _HEADINGS)
        state = {name: self._in_state(name, self.is_unrolled) for name in self.parts}
        state |= {
            name: self._scratch(name, length, "_now") for name, length in self._only_scratch.items()
        }
        work = {name: self._scratch(name, length) for name, length in self._work_lengths.items()}
        work["reached"] = Table("reached", self._pairs)
        if not self.network.parameters.learning:
            work["trust"] = Table("trust", np.ones(modules))
        plan = {n: self._scratch(n, length, "_ahead") for n, length in self._plan_lengths.items()}
        given = [Interval(*bounds, self._takes_names) for bounds in self.bounds]
        specialiser.call(
            _cycle,
            self._tables,
            SimpleNamespace(**state),
            SimpleNamespace(**work),
            SimpleNamespace(**plan) if plan else None,
            Slice(Array("inputs", Storage.ARGUMENT, len(given)), 0, len(given), given),
            Slice(Array("selected", Storage.ARGUMENT, modules), 0, modules),
        )
        self._calls = specialiser.calls
        return Function("cycle", (), tidied(specialiser.builder.block))

    def _specialise_report(self) -> Function:
        specialiser = Specialiser(False, {})
        module, worked = Variable(Type.INT, "module"), Variable(Type.BOOL, "worked")
        state = SimpleNamespace(**{name: self._in_state(name, False) for name in self.parts})
        specialiser.call(trust.report, self._tables, state, (0,), module, (worked,))
        return Function("report", (module, worked), tidied(specialiser.builder.block))

    def _specialise_activation(self) -> Function:
        specialiser, module = Specialiser(False, {}), Variable(Type.INT, "module")
        state = SimpleNamespace(**{name: self._in_state(name, False) for name in self.parts})
        if self.network.parameters.is_planned:
            total = state.total.get(specialiser.builder, module)
        else:
            total = specialiser.call(
                _activation, self._tables, state, Table("places", self._places), module
            )
        return Function("activation", (module,), tidied(specialiser.builder.block, total), total)

    def _specialise_helpers(self) -> Iterator[Function]:
        called = {p.operator for p in ir.parts_in(self.cycle.body) if isinstance(p, ir.Operation)}
        for name in sorted(called.intersection(self._calls)):
            (kernel, interval, constants), specialiser = self._calls[name], Specialiser(True, {})
            argument = Variable(Type.FLOAT, interval=interval)
            result = specialiser.call(kernel, argument, *constants)
            yield Function(name, (argument,), tidied(specialiser.builder.block, result), result)

    def _in_state(self, name: str, unrolls: bool) -> Cells | Slice:
        rows, length = self.parts[name], self._lengths[name]
        if not unrolls:
            return Slice(self._state, rows.start, length)
        is_packed = name == "activation" and len(self._pairs)
        places = self._places if is_packed else range(length)
        return Cells(
            length,
            lambda row: Cell(
                *self._hint(name, row), (self._state, rows[places[row]]), self._ranges[name]
            ),
        )

    def _scratch(self, name: str, length: int, suffix: str = "") -> Any:
        """The suffix tells it from an array of WORK that has the same name."""
        if self.is_unrolled:
            return Cells(length, lambda row: Cell(*self._hint(name, row)))
        kind = Type.INT if name in ("next_user", "turn") else Type.FLOAT
        own = name + suffix if name in WORK else name
        return Slice(Array(own, Storage.WORK, length, kind), 0, length)

    def _hint(self, array: str, row: int) -> tuple[str, bool]:
        """What to call a row, and whether that has a name of the user's in it."""
        network = self.network
        modules, goals = network.modules, network.goals
        names: Sequence[object] = ()
        match array:
            case "truth" | "gap" | "want":
                names = list(literal_numbers(network))
            case "importance":
                names = [goal.name for goal in goals]
            case "total" | "executability" | "held":
                names = [module.name for module in modules]
            case "bid" if not self._plan_lengths:
                names = [modules[number].name for number in self._arrays["ranking"]["module"]]
            case "rest":
                names = [modules[number].name for number in self._arrays["steps"]["module"]]
            case "activation":
                goal, module = divmod(row, len(modules))
                return f"{modules[module].name} for {goals[goal].name}", True
        return (f"{array} {names[row]}", True) if names else (array, False)


def _activation_range(network: Network) -> Interval:
    """With terms up to 1 and an inertia up to 0.9 it stays within 10, and needs no clamp."""
    settings = (
        value for mood in network.moods for field, value in mood.settings if field == "inertia"
    )
    is_calm = max([network.parameters.inertia, *settings]) <= 0.9
    most = 10.5 if is_calm and network.parameters.transfer != "identity" else ACTIVATION_LIMIT
    return Interval(-most, most, False)


def _size(network: Network, arrays: Any) -> int:
    """About how many rows of its tables a step visits."""
    modules, goals = len(network.modules), len(network.goals)
    if network.parameters.is_planned:
        rows = (modules + len(arrays["needs"]) + len(arrays["outcomes"])) * (goals + 6)
    else:
        rows = (modules + len(arrays["effects"]) + len(arrays["members"])) * goals
    lists = "literals", "changes", "points", "uses", "cooldowns"
    return int(rows + 3 * modules + sum(len(arrays[name]) for name in lists))
