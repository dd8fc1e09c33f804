"""Tells of each reload: on standard error, and across the top of the live page."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ebnlang.agent.faults import report_to_stderr
from ebnlang.source.diagnostic import Diagnostic
from ebnlang.source.errors import UserError
from ebnlang.source.wording import counted

if TYPE_CHECKING:
    from ebnlang.viewer.live import LiveView


class ReloadReport:
    """A network's errors or warnings stay on the page until a save mends them."""

    def __init__(self, live: "LiveView | None") -> None:
        self._live = live
        self._errors: dict[str, str] = {}  # by NET
        self._warnings: dict[str, str] = {}

    def __call__(self, net: str, error: UserError | None, warnings: Sequence[Diagnostic]) -> None:
        self._errors.pop(net, None)
        self._warnings.pop(net, None)
        if error:
            outcome = f"{net} was not reloaded; the old network plays on."
            self._errors[net] = f"{outcome}\n{self.text_for_page(error)}"
        elif warnings:
            outcome = f"Reloaded {net}, with {counted(len(warnings), 'warning')}."
            self._warnings[net] = "\n".join([outcome, *map(str, warnings)])
        else:
            outcome = f"Reloaded {net}."
        self.show(outcome, error, warnings)
        if self._live:
            self._live.notice = "\n\n".join(self._errors.values())
            self._live.warning = "\n\n".join(self._warnings.values())

    def show(self, outcome: str, error: UserError | None, warnings: Sequence[Diagnostic]) -> None:
        report_to_stderr("\n".join(map(str, [outcome, *([error] if error else warnings)])))

    def text_for_page(self, error: UserError) -> str:
        return str(error)
