"""Writes a short .ebn that imports a network and changes some of its numbers.

It leaves the layout to the formatter.
"""

import os
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from ebnlang.engine.scenarios import run_scenarios
from ebnlang.link.imports import resolved
from ebnlang.link.network import Change, Effect, Network
from ebnlang.link.parameters import FIELDS
from ebnlang.loading import locate, read_network, runnable
from ebnlang.source.bundled import is_bundled
from ebnlang.source.errors import UserError
from ebnlang.source.files import refuse_overwriting, write_whole
from ebnlang.source.span import Source
from ebnlang.source.wording import printable
from ebnlang.syntax.formatter import format_source
from ebnlang.syntax.front_ends import is_compiled
from ebnlang.syntax.grammar import written, written_literal

COMMENT_WIDTH = 98


class Overrides:
    """Made before the long work, so that a file which cannot be written is refused at once."""

    def __init__(
        self,
        net: str,
        path: Path,
        also_read: Iterable[Path] = (),
        warn: Callable[[str], None] = lambda _: None,
    ) -> None:
        source = resolved(locate(net))
        if is_compiled(source):
            raise UserError(f"overrides cannot import a compiled network: give the source of {net}")
        if path.suffix.lower() != ".ebn":
            raise UserError(f"cannot write overrides to {path}: its name must end in .ebn")
        linked = read_network(net)
        self.original = runnable(linked)
        check_writable(path, [*linked.paths, *also_read])
        self._path, self._warn = path, warn
        self._import = _import_target(source, resolved(path).parent)

    def write(self, heading: str, changed: Network, notes: Mapping[str, list[str]] = {}) -> None:
        """`notes` are comments for the modules of those names."""
        groups = [
            [f"# {line}" for line in textwrap.wrap(printable(heading), COMMENT_WIDTH)],
            [f"Import {self._import}"],
            _parameters(self.original, changed),
            list(_strengths(self.original, changed)),
            list(_ramps(self.original, changed)),
            list(_costs(self.original, changed)),
            *_effects(self.original, changed, notes),
        ]
        text = "\n\n".join(map("\n".join, groups))
        write_whole(self._path, format_source(Source(str(self._path), text)))
        if changed != self.original:
            self._try_tests(changed)

    def _try_tests(self, changed: Network) -> None:
        """An Import leaves tests behind, so `ebn test` would not run them on the new file."""
        name = self.original.name
        with suppress(UserError):  # they are too long to run, as `ebn test` says
            both = zip(run_scenarios(self.original), run_scenarios(changed), strict=True)
            for (scenario, before), (_, now) in both:
                if now and not before:
                    self._warn(f"{self._path} fails {name}'s scenario {scenario.name}: {now}")
        if changed.rules:
            self._warn(f"{name}'s rules were not tried: copy them to {self._path} for `ebn check`")


def check_writable(path: Path, inputs: Iterable[Path] = ()) -> None:
    """So that a long run does not end with nowhere to put its result."""
    refuse_overwriting(path, inputs)
    target = resolved(path)
    try:
        path.stat()
    except FileNotFoundError:
        pass
    except OSError as error:  # such as a loop of links
        raise UserError(f"cannot write {path}: {error.strerror}") from error
    if not os.access(target.parent, os.W_OK) or not target.parent.is_dir():
        raise UserError(f"cannot write {path}: its folder is missing or read-only")
    if target.is_dir():
        raise UserError(f"cannot write {path}: it is a folder")


def _import_target(source: Path, folder: Path) -> str:
    if is_bundled(source):
        return source.stem
    # A path cannot lead from one of Windows's drives to another.
    target = Path(os.path.relpath(source, folder)) if source.drive == folder.drive else source
    if re.search(r'["“”„\r\n\\\ud800-\udfff]', target.as_posix()):
        raise UserError(f"no Import can name {str(target)!r}: rename that file")
    return f'"{target.as_posix()}"'


def _parameters(before: Network, after: Network) -> list[str]:
    lines = []
    for name, field in FIELDS.items():
        old, new = getattr(before.parameters, field), getattr(after.parameters, field)
        if old != new:
            lines.append(f"name {name} value {_number(new)} # was {_number(old)}")
    return ["Parameters", *lines, "endParameters"] if lines else []


def _strengths(before: Network, after: Network) -> Iterator[str]:
    for old, new in zip(before.goals, after.goals, strict=True):
        if old != new:
            fields = f"condition {written_literal(new.name)} strength {_value(new.strength)}"
            yield f"Override Goal {fields} endGoal # was {_value(old.strength)}"


def _ramps(before: Network, after: Network) -> Iterator[str]:
    for old, new in zip(before.sensors, after.sensors, strict=True):
        if old != new:
            ramp = f"trueAt {_number(new.true_at)} falseAt {_number(new.false_at)}"
            points = (_number(number) for point in new.through for number in point)
            ramp += f" through {' '.join(points)}" if new.through else ""
            was = f"{_number(old.true_at)} and {_number(old.false_at)}"
            yield f"Override Sensor name {written(new.name)} {ramp} endSensor # was {was}"


def _costs(before: Network, after: Network) -> Iterator[str]:
    for old, new in zip(before.modules, after.modules, strict=True):
        if old.cost != new.cost:
            fields = f"name {written(new.name)} cost {_value(new.cost)}"
            yield f"Override Module {fields} endModule # was {_value(old.cost)}"


def _effects(
    before: Network, after: Network, notes: Mapping[str, list[str]]
) -> Iterator[list[str]]:
    for old, new in zip(before.modules, after.modules, strict=True):
        lines = [f"# {note}" for note in notes.get(new.name, ())]
        if (old.effects, old.changes) != (new.effects, new.changes):
            # `Extend` replaces all the bounds on one side of a measure, so none may be left out.
            changed: list[Effect | Change] = [
                *(
                    each
                    for each in new.effects
                    if each not in old.effects or each.literal.comparison
                ),
                *(each for each in new.changes if each not in old.changes),
            ]
            effects = " ".join(
                f"{written_literal(str(e))} {_number(e.expectation)}" for e in changed
            )
            lines.append(f"Extend Module name {written(new.name)} effects {effects} endModule")
        yield lines


def _value(value: float | str) -> str:
    return written(value) if isinstance(value, str) else _number(value)


def _number(value: float) -> str:
    """Exact, so that the file holds the very network that was measured."""
    return repr(float(value)).removesuffix(".0")
