"""What a name is and what it is linked to, as Markdown that also reads well as plain text."""

from pathlib import Path

from ebnlang.link.network import Network
from ebnlang.lsp.hover_rows import HoverRows, row
from ebnlang.lsp.mentions import names_a_goal
from ebnlang.lsp.navigation import Name
from ebnlang.lsp.project import Project
from ebnlang.source.names import fold
from ebnlang.source.wording import counted, quote
from ebnlang.syntax.fields import Namespace
from ebnlang.syntax.tree import Occurrence, Variable


def describe(project: Project, key: Path, name: Name) -> str:
    """A library's names are shown in the largest network that imports it, where their links are.

    Of the names that one place in a For stands for, only the first has its facts shown.
    """
    reports = project.reports([key])
    report = reports[key]
    if report.linked.partial and not report.linked.partial.goals:
        report = max(reports.values(), key=lambda each: len(each.linked.paths))
    network, first = report.linked.partial, name.members[0]
    kind = _kind(name, network)
    members = list(dict.fromkeys(_text(kind, each) for each in name.members))
    title = f"{kind} {quote(members[0])}"
    if len(members) > 1:
        span = first.entry.literal_span if kind == "goal" else name.span
        title = f"{kind} {quote(span.one_line)}"
    if report is not reports[key]:
        title += f", in {quote(Path(report.linked.source.path).name)}"
    if len(members) > 1:
        title += f"\n\n{row(f'a family of {len(members):,}', map(quote, members))}. The first:"
    standard = project.vocabulary(each.linked for each in reports.values())
    rows = HoverRows(network, standard, members[0]).rows(kind) if network else ()
    return "\n".join([title, "", *(f"- {each}" for each in rows if each)]).strip()


def describe_variable(variable: Variable) -> str:
    values = row(counted(len(variable.values), "value"), map(quote, variable.values))
    return f"variable {quote(variable.word.text)}" + (f"\n\n- {values}" if values else "")


def _kind(name: Name, network: Network | None) -> str:
    first = name.members[0]
    if names_a_goal(first) and (name.is_comparison or not first.is_measure):
        return "goal"
    if name.is_comparison and first.namespace is Namespace.PROPOSITION:
        return "comparison"
    if first.namespace is not Namespace.PROPOSITION:
        return first.namespace
    known = network.named_measures if network else ()
    return "measure" if first.is_measure or first.word.key in map(fold, known) else "proposition"


def _text(kind: str, found: Occurrence) -> str:
    if kind in ("goal", "comparison"):
        return found.entry._replace(negated=found.entry.negated and kind == "goal").literal_text
    return found.word.text


def summary(network: Network) -> str:
    kinds = ("goal", "module", "resource", "mood")
    return ", ".join(counted(len(getattr(network, f"{kind}s")), kind) for kind in kinds)
