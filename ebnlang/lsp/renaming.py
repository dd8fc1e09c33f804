"""Renames a name in every file that shares it, or says why that would change what they mean."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ebnlang.lint.vocabulary import Vocabulary
from ebnlang.lsp.documents import key_of
from ebnlang.lsp.mentions import Mention, atom_at, atoms
from ebnlang.lsp.navigation import Usage, atom_usage, name_at, name_usage
from ebnlang.lsp.project import Project
from ebnlang.lsp.variables import VariableAt, is_in_body, variable_at
from ebnlang.source.bundled import is_bundled
from ebnlang.source.diagnostic import errors_among
from ebnlang.source.errors import UserError
from ebnlang.source.names import fold
from ebnlang.source.span import Source, Span
from ebnlang.source.wording import quote
from ebnlang.syntax.fields import Namespace
from ebnlang.syntax.front_ends import is_ebn
from ebnlang.syntax.grammar import is_terminal, keywords, soft_keywords, written
from ebnlang.syntax.lexer import is_quoted
from ebnlang.syntax.parser import parse
from ebnlang.syntax.tree import Tree, Word


class Target(NamedTuple):
    word: Word  # under the cursor
    subject: Usage | VariableAt
    tree: Tree


def renamable(project: Project, key: Path, tree: Tree, offset: int) -> Target | None:
    """None if there is no name at the cursor. Raises UserError if there is one that must stay."""
    if at := variable_at(tree, offset):
        target = Target(at.variable.word._replace(span=at.span), at, tree)
        reason = _hidden_use(at, tree)
    elif found := _name_and_usage(project, key, tree, offset):
        word, used = found
        target = Target(word, used, tree)
        reason = _obstacle(used, word.key, project.vocabulary(used.networks.values()))
    else:
        return None
    if reason:
        raise UserError(f"cannot rename {quote(target.word.text)}: {reason}")
    return target


def rename(target: Target, typed: str) -> dict[Span, str]:
    quotes = "".join(each for each in typed if is_terminal("QUOTE", each))
    new = unicodedata.normalize("NFC", typed.strip().strip(quotes))
    if not new.isidentifier():
        raise UserError(f"{quote(typed)} is not a name: it must be one word, like `LowAmmo`")
    word, subject, tree = target
    if isinstance(subject, VariableAt):
        _refuse_as_a_variable(subject, tree, new)
        return dict.fromkeys([subject.variable.word.span, *subject.variable.uses], new)
    if fold(new) != word.key:
        _refuse_if_taken(subject, new)
    _refuse_if_captured(subject, new)
    edits = {each.word.span: _spelt(new, each) for each in subject.mentions}
    if not all(each.is_alone for each in subject.mentions):
        _refuse_if_unreadable(subject, edits, new)
    return edits


def _name_and_usage(
    project: Project, key: Path, tree: Tree, offset: int
) -> tuple[Word, Usage] | None:
    """A term in quotes is renamed whole, unless a For makes it. Any other has its parts renamed."""
    if name := name_at(tree, offset):
        word = name.members[0].word
        if tree.beliefs is not None:
            return word, name_usage(project, key, name)
        if name.span == word.span and "(" in word.text and is_quoted(word.span.text):
            used = name_usage(project, key, name)
            trees = {each.source: each for each in _trees(used)}
            spans = (each.word.span for each in used.mentions)
            if not any(trees[span.source].holds_a_variable(span) for span in spans):
                return word, used
    atom = atom_at(tree, offset) if tree.beliefs is None else None
    return (atom.word, atom_usage(project, key, atom)) if atom else None


def _spelt(new: str, mention: Mention) -> str:
    if not mention.is_alone:
        return new
    is_keyword = mention.is_value and new.lower() in ("to", "endfor")
    return f'"{new}"' if is_keyword else written(new)


def _obstacle(used: Usage, key: str, standard: Vocabulary) -> str | None:
    if Namespace.PARAMETER in used.roles:
        return "it is a parameter of the language, or the value of one"
    for file in map(key_of, dict.fromkeys(each.word.span.source for each in used.mentions)):
        if is_bundled(file):
            return f"it is written in {quote(file.name)}, which comes with ebnlang"
        if not is_ebn(file):
            return f"it is part of {quote(file.name)}, and only .ebn files are edited"
    if Namespace.ACTION in used.roles and key in map(fold, standard.actions):
        return "it is a standard action; to call its module something else, give it a `name`"
    if Namespace.PROPOSITION in used.roles and key in map(fold, standard.measures):
        return "it is a standard measure"
    for tree in _trees(used):
        # Its blocks are made from its clauses, and do not hold every mention.
        if tree.beliefs is not None and key in re.findall(r"\w+", fold(tree.source.text)):
            return f"{quote(Path(tree.source.path).name)} may use it, and is not edited"
        for broken in tree.broken:
            if key in broken.keys or not tree.complete:
                return _mend_first(broken.span)
    return None


def _hidden_use(at: VariableAt, tree: Tree) -> str | None:
    loop = at.loop.span
    inside = (each.span for each in tree.broken if loop.start <= each.span.start < loop.end)
    return next(map(_mend_first, inside), None)


def _mend_first(span: Span) -> str:
    return f"first mend the block at {_place(span)}, which may hide a use of it"


def _refuse_if_taken(used: Usage, new: str) -> None:
    key = fold(new)
    for word, roles, *_ in (each for tree in _trees(used) for each in used.mentions_in(tree)):
        if word.key == key and (shared := roles & used.roles):
            raise UserError(f"the {max(shared)} {quote(word.text)} exists, at {_place(word.span)}")


def _refuse_if_captured(used: Usage, new: str) -> None:
    for loop in (loop for tree in _trees(used) for loop in tree.loops):
        for variable in (each.word for each in loop.variables if each.word.key == fold(new)):
            for each in used.mentions:
                span = each.word.span
                is_inside = span.source is loop.span.source and is_in_body(span, loop)
                if is_inside and (each.is_argument or variable.text == new):
                    raise UserError(
                        f"at {_place(span)}, {quote(new)} would be the variable "
                        f"of the For at {_place(loop.head)}"
                    )


def _refuse_as_a_variable(at: VariableAt, tree: Tree, new: str) -> None:
    key = fold(new)
    if key in keywords() or key in soft_keywords():
        raise UserError(f"{quote(new)} is a keyword, so it would make a poor variable")
    for loop in tree.loops:
        if loop is at.loop or is_in_body(loop.head, at.loop) or is_in_body(at.loop.head, loop):
            for word in (each.word for each in loop.variables if each is not at.variable):
                if word.key == key:
                    place = _place(word.span)
                    raise UserError(f"the variable {quote(word.text)} exists, at {place}")
    for each in atoms(tree):
        word = each.word
        matches = word.text == new or (each.is_argument and word.key == key)
        if matches and is_in_body(word.span, at.loop):
            raise UserError(
                f"{quote(word.text)}, at {_place(word.span)}, would become this variable"
            )


def _refuse_if_unreadable(used: Usage, edits: dict[Span, str], new: str) -> None:
    """Not every name can be part of a term: `Not(3)` is none, and a term has a longest length."""
    by_file: dict[Source, list[Span]] = defaultdict(list)
    for span in edits:
        by_file[span.source].append(span)
    for tree in (each for each in _trees(used) if each.source in by_file):
        text, pieces, done = tree.source.text, [], 0
        for span in sorted(by_file[tree.source], key=lambda each: each.start):
            pieces += [text[done : span.start], edits[span]]
            done = span.end
        after = parse(Source(tree.source.path, "".join([*pieces, text[done:]])))
        if len(errors_among(after.diagnostics)) > len(errors_among(tree.diagnostics)):
            raise UserError(f"with {quote(new)} in it, this term could not be read")


def _trees(used: Usage) -> Iterator[Tree]:
    return (tree for linked in used.networks.values() for tree in linked.trees)


def _place(span: Span) -> str:
    return f"{Path(span.source.path).name}:{span.position[0]}"
