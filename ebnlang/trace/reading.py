"""JSON Lines to a Trace, in which every step is whole again."""

from pathlib import Path

from msgspec import ValidationError, json

from ebnlang.link.json_form import from_json
from ebnlang.shooter.common.scene import Scene
from ebnlang.source.decoding import read_bytes
from ebnlang.source.errors import UserError
from ebnlang.source.json_lines import DECODE_ERRORS, split_json_lines
from ebnlang.source.wording import too_new
from ebnlang.trace import lines
from ebnlang.trace.records import Header, Step, Trace, Turn


def read_trace(path: Path | str) -> Trace:
    """The trace in a file, up to its last whole line. Anything else wrong raises UserError."""
    written, cut_off = split_json_lines(read_bytes(Path(path)), str(path), lines.StepLine)
    if not written:
        raise UserError(f"{path} is empty, so it is not a trace")
    number, line = written[0]
    if lines.FORMAT.encode() not in line:
        raise UserError(f"{path} is not a trace: `ebn run --trace FILE` writes one")
    steps: list[Step] = []
    try:
        reader = _StepReader(_header(line))
        for number, line in written[1:]:  # noqa: B007 (an error names the line)
            steps.append(reader.read(line))
    except UserError as error:
        raise UserError(f"{path}:{number}: {error}") from error
    except DECODE_ERRORS as error:
        raise UserError(f"{path}:{number}: this line of the trace is damaged: {error}") from error
    return Trace(reader.header, steps, cut_off)


def _header(line: bytes) -> Header:
    version = json.decode(line, type=lines.Label).version
    if version > lines.VERSION:
        raise UserError(too_new("this trace", version, lines.VERSION))
    header = json.decode(line, type=lines.HeaderLine)
    networks = [from_json(bot.network) for bot in header.bots]
    return Header(header.level, header.floors, [bot.name for bot in header.bots], networks)


class _StepReader:
    def __init__(self, header: Header) -> None:
        self.header = header
        self._decode = json.Decoder(lines.StepLine).decode
        self._last = Step(0.0, lines.BLANK_SCENE, list(map(lines.blank_turn, header.networks)))
        self._inputs: list[dict[str, float]] = [{} for _ in header.bots]

    def read(self, text: bytes) -> Step:
        line, last = self._decode(text), self._last
        if len(line.bots) != len(last.turns):
            raise ValidationError(f"it has {len(line.bots)} bots, not {len(last.turns)}")
        if line.time < last.time:
            raise ValidationError(f"its time goes back from {last.time:g} to {line.time:g}")
        things = last.scene.things
        if line.things or line.gone:
            known = {thing.id: thing for thing in (*things, *(line.things or ()))}
            things = [thing for id, thing in known.items() if id not in line.gone]
        scores = last.scene.team_scores if line.scores is None else line.scores
        turns = [self._turn(bot, entry) for bot, entry in enumerate(line.bots)]
        self._last = Step(line.time, Scene(line.players, things, list(line.shots), scores), turns)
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
        return Turn(
            last.player if entry.player is None else entry.player,
            network,
            entry.fresh,
            inputs,
            states,
            entry.commands,
            entry.events,
            last.route if entry.route is None else entry.route,
            last.sees if entry.sees is None else entry.sees,
        )
