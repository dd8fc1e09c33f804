"""JSON Lines to a Trace, in which each step holds all its values and not only the changes."""

from pathlib import Path

from msgspec import Raw, ValidationError, json

from ebnlang.link.json_form import from_json
from ebnlang.source.decoding import read_bytes
from ebnlang.source.errors import UserError
from ebnlang.source.json_lines import DECODE_ERRORS, split_json_lines
from ebnlang.source.wording import too_new
from ebnlang.trace import lines
from ebnlang.trace.records import Header, Step, Trace, Turn, blank_step


def read_trace(path: Path | str, game: type[lines.GamePart] = lines.GamePart) -> Trace:
    """The trace in a file, up to its last whole line. Anything else wrong raises UserError.

    Without `game`, only the minds' part is read and checked.
    """
    parse = json.Decoder(game.line_type).decode
    written, cut_off = split_json_lines(read_bytes(Path(path)), str(path), parse)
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
        reader = _StepReader(_header(line, game))
        for number, line in written[1:]:  # noqa: B007 (an error names the line)
            steps.append(reader.read(line))
    except UserError as error:
        raise UserError(f"{path}:{number}: {error}") from error
    except DECODE_ERRORS as error:
        raise UserError(f"{path}:{number}: this line of the trace is damaged: {error}") from error
    return Trace(reader.header, steps, cut_off)


def header_keys(path: Path) -> set[str]:
    """Enough to tell whose game a trace is of. `read_trace` reports any damage."""
    written, _ = split_json_lines(read_bytes(path), str(path), len)
    try:
        return set(json.decode(written[0][1], type=dict[str, Raw]))
    except (IndexError, *DECODE_ERRORS):
        return set()


def _header(line: bytes, game: type[lines.GamePart]) -> Header:
    version = json.decode(line, type=lines.VersionLine).version
    if version > lines.VERSION:
        raise UserError(too_new("this trace", version, lines.VERSION))
    header = json.decode(line, type=lines.HeaderLine)
    part = json.decode(line, type=game)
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
