"""The name under the cursor, where it is defined, and every place where it is written."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ebnlang.link.linker import Linked
from ebnlang.lsp.documents import key_of
from ebnlang.lsp.project import Project
from ebnlang.source.span import Source, Span
from ebnlang.syntax.fields import ACTION, CONDITION, EFFECTS, Kind, Namespace
from ebnlang.syntax.tree import Block, Occurrence, Tree, occurrences, occurrences_in


class Usage(NamedTuple):
    """One name, in all networks that share a file in which it is written."""

    namespaces: set[Namespace]
    mentions: list[Occurrence]  # one for each place
    networks: dict[Path, Linked]


def name_at(linked: Linked, offset: int) -> Occurrence | None:
    """The cursor may be just after the name. An action that names its module gives the module."""
    if not linked.trees:
        return None
    tree = linked.trees[-1]
    touched = [
        found
        for block in shown_blocks(tree)
        for found in occurrences_in(block)
        if found.word.span.start <= offset <= found.word.span.end
    ]
    modules = [found for found in touched if found.namespace is Namespace.MODULE]
    return next(iter(modules or touched), None)


def shown_blocks(tree: Tree) -> list[Block]:
    """The goals and modules of a .bdi file stand for clauses. Its other blocks are only implied."""
    return [b for b in tree.blocks if tree.beliefs is None or b.kind in (Kind.GOAL, Kind.MODULE)]


def import_at(linked: Linked, offset: int) -> tuple[Span, Source] | None:
    for span, path in linked.targets.items():
        if span.source is linked.source and span.text and span.start <= offset <= span.end:
            sources = (tree.source for tree in linked.trees)
            return next(((span, each) for each in sources if key_of(each) == path), None)
    return None


def names_a_goal(found: Occurrence) -> bool:
    return found.spec is CONDITION or found.spec.refers_to is Kind.GOAL


def declares(found: Occurrence) -> bool:
    """A goal is named by a proposition, but only uses it."""
    return found.defines and not names_a_goal(found)


def definitions(project: Project, key: Path, name: Occurrence) -> list[Span]:
    """Looks in the file's own network, and then in those that import it.

    Propositions are not declared. One with no sensor leads to the effects that bring it about.
    """
    networks = [
        _mentions([report.linked], name, {name.namespace})
        for report in project.reports([key]).values()
    ]
    for mentions in networks:
        if found := _defining(mentions, name):
            return [each.word.span for each in found]
    mentions = _once_each(each for mentions in networks for each in mentions)
    effects = [each for each in mentions if each.spec is EFFECTS]
    return [each.word.span for each in effects or mentions[:1]]


def usage(project: Project, key: Path, name: Occurrence) -> Usage:
    namespaces = {name.namespace}
    if name.namespace is Namespace.SCENARIO:  # they are not inherited
        linked = project.report(key).linked
        mentions = _mentions([linked], name, namespaces)
        own = [each for each in mentions if each.word.span.source is linked.source]
        return Usage(namespaces, own, {key: linked})
    files = {key}
    while True:
        networks = {root: each.linked for root, each in project.reports(sorted(files)).items()}
        mentions = _mentions(networks.values(), name, namespaces)
        wider = files | set(map(key_of, {each.word.span.source for each in mentions}))
        shared = (
            {Namespace.ACTION, Namespace.MODULE}
            if any(map(_is_action_and_module, mentions))
            else set()
        )
        if wider == files and shared <= namespaces:
            return Usage(namespaces, _once_each(mentions), networks)
        files, namespaces = wider, namespaces | shared


def _is_action_and_module(found: Occurrence) -> bool:
    return found.spec is ACTION and found.names_block


def _defining(mentions: list[Occurrence], name: Occurrence) -> list[Occurrence]:
    if not names_a_goal(name) or name.defines:
        return list(filter(declares, mentions))
    goals = [each for each in mentions if each.defines and names_a_goal(each)]
    return [each for each in goals if each.entry.negated == name.entry.negated]


def _mentions(
    networks: Iterable[Linked], name: Occurrence, namespaces: set[Namespace]
) -> list[Occurrence]:
    trees = {key_of(tree.source): tree for linked in networks for tree in linked.trees}
    return [
        found
        for tree in trees.values()
        for found in occurrences(tree)
        if found.word.key == name.word.key and found.namespace in namespaces
    ]


def _once_each(mentions: Iterable[Occurrence]) -> list[Occurrence]:
    places = {(key_of(each.word.span.source), each.word.span.start): each for each in mentions}
    return list(places.values())
