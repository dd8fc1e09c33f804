"""The name under the cursor, where it is defined, and every place where it is written."""

from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ebnlang.link.linker import Linked
from ebnlang.lsp.documents import key_of
from ebnlang.lsp.mentions import (
    Mention,
    atom_at,
    atoms,
    declares,
    names_a_goal,
    roles_of,
    whole_names,
)
from ebnlang.lsp.project import Project
from ebnlang.lsp.variables import variable_at
from ebnlang.source.span import Source, Span
from ebnlang.syntax.fields import EFFECTS, Kind, Namespace
from ebnlang.syntax.tree import Block, Occurrence, Tree, occurrences, occurrences_in

_NOT_INHERITED = {Namespace.SCENARIO, Namespace.RULE}


class Name(NamedTuple):
    """What is written at one place. In a For, that may be several names."""

    span: Span
    members: Sequence[Occurrence]  # one for each round
    is_comparison: bool = False  # the cursor is past its measure


class Usage(NamedTuple):
    """One name, in all networks that share a file in which it is written."""

    roles: frozenset[str]
    mentions: list[Mention]  # one for each place
    networks: dict[Path, Linked]
    mentions_in: Callable[[Tree], Iterable[Mention]]  # how they were looked for


def name_at(tree: Tree, offset: int) -> Name | None:
    """An action that names its module gives the module. A For's value gives the name it makes."""
    shown = [found for block in shown_blocks(tree) for found in occurrences_in(block)]
    if touched := [found for found in shown if found.word.span.touches(offset)]:
        modules = [found for found in touched if found.namespace is Namespace.MODULE]
        return _name(modules or touched)
    for found in shown:
        if found.entry.relation and (span := _relation_span(found)).touches(offset):
            alike = [each for each in shown if each.word.span == found.word.span]
            return Name(span, alike, is_comparison=not found.entry.relation.is_change)
    if tree.loops and (value := atom_at(tree, offset)) and value.is_value:
        alike = [f for f in shown if f.word.key == value.word.key and f.namespace in value.roles]
        modules = [found for found in alike if found.namespace is Namespace.MODULE]
        return Name(value.word.span, (modules or alike)[:1]) if alike else None
    return None


def _name(touched: list[Occurrence]) -> Name:
    span = touched[0].word.span
    return Name(span, [each for each in touched if each.word.span == span])


def _relation_span(found: Occurrence) -> Span:
    """The measure and what follows it, without any `Not`."""
    return found.entry.literal_span._replace(start=found.word.span.start)


def shown_blocks(tree: Tree) -> list[Block]:
    """The goals and modules of a .bdi file stand for clauses. Its other blocks are only implied."""
    return [b for b in tree.blocks if tree.beliefs is None or b.kind in (Kind.GOAL, Kind.MODULE)]


def import_at(linked: Linked, offset: int) -> tuple[Span, Source] | None:
    for span, path in linked.targets.items():
        if span.source is linked.source and span.text and span.touches(offset):
            sources = (tree.source for tree in linked.trees)
            return next(((span, each) for each in sources if key_of(each) == path), None)
    return None


def definitions(project: Project, key: Path, name: Name) -> list[Span]:
    """Looks in the file's own network, and then in those that import it.

    Propositions are not declared. One with no sensor leads to the effects that bring it about.
    """
    keys, namespace = {each.word.key for each in name.members}, name.members[0].namespace
    networks = [
        [
            found
            for tree in report.linked.trees
            for found in occurrences(tree)
            if found.word.key in keys and found.namespace is namespace
        ]
        for report in project.reports([key]).values()
    ]
    for mentions in networks:
        if found := _defining(mentions, name):
            return _places(found)
    mentions = [each for mentions in networks for each in mentions]
    return _places([each for each in mentions if each.spec is EFFECTS] or mentions[:1])


def references(project: Project, key: Path, tree: Tree, offset: int) -> list[Mention] | None:
    """Of a variable; or of an argument or a For's value; or else of the whole name."""
    if at := variable_at(tree, offset):
        word = at.variable.word
        uses = (Mention(word._replace(span=span), frozenset()) for span in at.variable.uses)
        return [Mention(word, frozenset(), declares=True), *uses]
    name, atom = name_at(tree, offset), atom_at(tree, offset)
    if atom and (atom.is_value or atom.is_argument):
        return atom_usage(project, key, atom).mentions
    return name_usage(project, key, name).mentions if name else None


def name_usage(project: Project, key: Path, name: Name) -> Usage:
    keys = {each.word.key for each in name.members}
    return _usage(project, key, keys, roles_of(name.members[0]), whole_names)


def atom_usage(project: Project, key: Path, atom: Mention) -> Usage:
    return _usage(project, key, {atom.word.key}, atom.roles, atoms)


def _usage(
    project: Project,
    key: Path,
    keys: Collection[str],
    roles: frozenset[str],
    mentions_in: Callable[[Tree], Iterable[Mention]],
) -> Usage:
    """A place that has two roles, such as an action that names its module, joins them."""
    files = {key}
    while True:
        if roles and roles <= _NOT_INHERITED:
            networks = {key: project.report(key).linked}
        else:
            networks = {root: each.linked for root, each in project.reports(sorted(files)).items()}
        trees = {key_of(tree.source): tree for linked in networks.values() for tree in linked.trees}
        inherited = roles - _NOT_INHERITED
        places = {
            (file, each.word.span.start): each
            for file, tree in trees.items()
            for each in mentions_in(tree)
            if each.word.key in keys and each.roles & (roles if file == key else inherited)
        }
        more_files = files | {file for file, _ in places}
        more_roles = roles.union(*(each.roles for each in places.values()))
        if (more_files, more_roles) == (files, roles):
            return Usage(roles, list(places.values()), networks, mentions_in)
        files, roles = more_files, more_roles


def _defining(mentions: list[Occurrence], name: Name) -> list[Occurrence]:
    if not names_a_goal(name.members[0]) or name.members[0].defines:
        return list(filter(declares, mentions))
    literals = {each.entry.literal_key for each in name.members}
    goals = [each for each in mentions if each.defines and names_a_goal(each)]
    return [each for each in goals if each.entry.literal_key in literals]


def _places(found: Iterable[Occurrence]) -> list[Span]:
    spans = dict.fromkeys(each.word.span for each in found)
    return list({(key_of(span.source), span.start): span for span in spans}.values())
