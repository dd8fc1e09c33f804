"""JSON Lines to a Trace, in which each step holds all its values and not only the changes."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Raw, ValidationError, json
from msgspec.structs import fields

from ebnlang.link.json_form import from_json
from ebnlang.source.decoding import read_bytes
from ebnlang.source.errors import UserError
from ebnlang.source.json_lines import DECODE_ERRORS, split_json_lines
from ebnlang.source.wording import too_new
from ebnlang.trace import lines
from ebnlang.trace.records import Header, Step, Trace, Turn, blank_step


def read_trace(path: Path | str, *games: type[lines.GamePart]) -> Trace:
    """The trace in a file, up to its last whole line. Anything else wrong raises UserError.

    It is read as the first of `games` whose keys its header has, or else as the last. With none,
    only the minds' part is read and checked.
    """
    written, cut_off = split_json_lines(read_bytes(Path(path)), str(path), json.decode)
    if not written:
        raise UserError(f"{path} is empty, so it is not a trace")
    number, line = written[0]
    if lines.FORMAT.encode() not in line:
        raise UserError(
            f"{path} is not a trace: `ebn run --trace FILE` writes one, "
            "and `ebn view --network NET` opens a log of inputs"
        )
    steps: list[Step] = []
    try:
        reader = _StepReader(_header(line, games or (lines.GamePart,)))
        for number, line in written[1:]:  # noqa: B007 (an error names the line)
            steps.append(reader.read(line))
    except UserError as error:
        raise UserError(f"{path}:{number}: {error}") from error
    except DECODE_ERRORS as error:
        raise UserError(f"{path}:{number}: this line of the trace is damaged: {error}") from error
    return Trace(reader.header, steps, cut_off)


def _header(line: bytes, games: Sequence[type[lines.GamePart]]) -> Header:
    version = json.decode(line, type=lines.VersionLine).version
    if version > lines.VERSION:
        raise UserError(too_new("this trace", version, lines.VERSION))
    header = json.decode(line, type=lines.HeaderLine)
    keys = json.decode(line, type=dict[str, Raw])
    fitting = (game for game in games if all(f.name in keys for f in fields(game) if f.required))
    part = json.decode(line, type=next(fitting, games[-1]))
    networks = [from_json(bot.network) for bot in header.bots]
    return Header(header.level, [bot.name for bot in header.bots], networks, part)


class _StepReader:
    def __init__(self, header: Header) -> None:
        self.header = header
        self._decode = json.Decoder(header.game.line_type).decode
        self._last = blank_step(header)
        self._inputs: list[dict[str, float]] = [{} for _ in header.bots]

    def read(self, text: bytes) -> Step:
        line, last = self._decode(text), self._last
        if len(line.bots) != len(last.turns):
            raise ValidationError(f"it has {len(line.bots)} bots, not {len(last.turns)}")
        if line.time < last.time:
            raise ValidationError(f"its time goes back from {last.time:g} to {line.time:g}")
        turns = [self._turn(bot, entry) for bot, entry in enumerate(line.bots)]
        self._last = Step(line.time, turns, self.header.game.read_scene(line, last.scene))
        return self._last

    def _turn(self, bot: int, entry: lines.TurnEntry) -> Turn:
        last = self._last.turns[bot]
        network = last.network if entry.network is None else from_json(entry.network)
        states = last.states if entry.states is None else entry.states
        if states is not last.states or network is not last.network:
            names = [module.name for module in network.modules]
            if unknown := states.keys() - names:
                raise ValidationError(f"the network has no module {min(unknown)!r}")
            states = {name: states[name] for name in names if name in states}  # keys may be sorted
        inputs = None
        if entry.inputs is not None:
            inputs = self._inputs[bot] = self._inputs[bot].copy()
            for name, value in entry.inputs.items():
                if value is None:
                    inputs.pop(name, None)
                else:
                    inputs[name] = float(value)
        player = last.player if entry.player is None else entry.player
        activity = self.header.game.read_activity(entry, last.activity)
        return Turn(
            player, network, entry.fresh, inputs, states, activity, entry.snapshot, entry.outcomes
        )
