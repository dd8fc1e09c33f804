"""A host's log, with one object of inputs a line, played through a network to make a Trace."""

import json
from pathlib import Path
from typing import Any

from ebnlang.agent.beliefs import with_initial_beliefs
from ebnlang.engine.errors import RefusalError
from ebnlang.engine.mind import Mind
from ebnlang.engine.spellings import Spellings
from ebnlang.link.network import Network
from ebnlang.source.decoding import read_bytes
from ebnlang.source.errors import UserError
from ebnlang.source.json_lines import DECODE_ERRORS, split_json_lines, without_padding
from ebnlang.trace import lines
from ebnlang.trace.notes import NotesPart
from ebnlang.trace.recording import MindRecorder
from ebnlang.trace.records import Header, Step, Trace

# JSON has no infinity, so a host may write it as a trace does.
_INFINITIES = ("Infinity", "-Infinity")
_FORM = 'a line is one object of inputs, such as {"Hungry": 1}'


def read_input_log(path: Path, network: Network, ignores_unknown: bool = False) -> Trace:
    data = read_bytes(path)
    written, cut_off = split_json_lines(data, str(path), json.loads)
    if not written:
        raise UserError(f"{path} is empty: it should have one object of inputs a line")
    if lines.FORMAT.encode() in written[0][1]:
        raise UserError(f"{path} is a trace, which holds its network: leave out --network")
    mind = Mind(network, unknown="ignore" if ignores_unknown else "error")
    steps: list[Step] = []
    mind._listener = MindRecorder(mind, [steps.append])
    known = Spellings("input", network.givable)
    for number, line in written:
        inputs: dict[str, float] = {}
        try:
            inputs = with_initial_beliefs(network, _inputs(line))
            mind.step(inputs)
        except RefusalError as error:
            is_unknown = not ignores_unknown and any(name not in known for name in inputs)
            hint = " (--ignore-unknown skips such names)" if is_unknown else ""
            raise UserError(f"{path}:{number}: {error}{hint}") from error
    # A writer that is killed leaves no line end, so a bad last line that has one is a mistake.
    if cut_off and without_padding(data).endswith((b"\n", b"\n\0")):
        numbered, _ = split_json_lines(data, str(path), lambda _: None)
        last = next(number for number, _ in numbered if number > written[-1][0])
        raise UserError(f"{path}:{last}: this line is not JSON")
    return Trace(Header(path.stem, [network.name], [network], NotesPart()), steps, cut_off)


def _inputs(line: bytes) -> dict[str, Any]:
    """A null is an input that is not given."""
    try:
        given = json.loads(line)
    except DECODE_ERRORS as error:
        cause = getattr(error, "msg", error)
        raise RefusalError(f"this line is not JSON ({cause}): {_FORM}") from error
    if not isinstance(given, dict):
        raise RefusalError(_FORM)
    kept = ((name, value) for name, value in given.items() if value is not None)
    return {name: float(value) if value in _INFINITIES else value for name, value in kept}
