"""Renames a name in every file that shares it, or says why that would change what they mean."""

import re
import unicodedata
from pathlib import Path

from ebnlang.lint.vocabulary import Vocabulary
from ebnlang.lsp.documents import key_of
from ebnlang.lsp.navigation import Usage, usage
from ebnlang.lsp.project import Project
from ebnlang.source.bundled import is_bundled
from ebnlang.source.errors import UserError
from ebnlang.source.names import fold
from ebnlang.source.span import Span
from ebnlang.source.wording import quote
from ebnlang.syntax.fields import Namespace
from ebnlang.syntax.front_ends import is_ebn
from ebnlang.syntax.grammar import is_terminal, written
from ebnlang.syntax.tree import Occurrence, occurrences


def renamable(project: Project, key: Path, name: Occurrence) -> Usage:
    used = usage(project, key, name)
    if reason := _obstacle(used, name, project.vocabulary(used.networks.values())):
        raise UserError(f"cannot rename {quote(name.word.text)}: {reason}")
    return used


def rename(project: Project, key: Path, name: Occurrence, typed: str) -> dict[Span, str]:
    used = renamable(project, key, name)
    quotes = "".join(each for each in typed if is_terminal("QUOTE", each))
    new = unicodedata.normalize("NFC", typed.strip().strip(quotes))
    if not new.isidentifier():
        raise UserError(f"{quote(typed)} is not a name: it must be one word, like `LowAmmo`")
    if fold(new) != name.word.key:
        _refuse_if_taken(used, new)
    return {each.word.span: written(new) for each in used.mentions}


def _obstacle(used: Usage, name: Occurrence, standard: Vocabulary) -> str | None:
    key = name.word.key
    if name.namespace is Namespace.PARAMETER:
        return "it is a parameter of the language"
    for file in map(key_of, dict.fromkeys(each.word.span.source for each in used.mentions)):
        if is_bundled(file):
            return f"it is written in {quote(file.name)}, which comes with ebnlang"
        if not is_ebn(file):
            return f"it is part of {quote(file.name)}, and only .ebn files are edited"
    if Namespace.ACTION in used.namespaces and key in map(fold, standard.actions):
        return "it is a standard action; to call its module something else, give it a `name`"
    if Namespace.PROPOSITION in used.namespaces and key in map(fold, standard.measures):
        return "it is a standard measure"
    for tree in (tree for linked in used.networks.values() for tree in linked.trees):
        # Its blocks are made from its clauses, and do not hold every mention.
        if tree.beliefs is not None and key in re.findall(r"\w+", fold(tree.source.text)):
            return f"{quote(Path(tree.source.path).name)} may use it, and is not edited"
        for broken in tree.broken:
            if key in broken.keys or not tree.complete:
                return f"first mend the block at {_place(broken.span)}, which may hide a use of it"
    return None


def _refuse_if_taken(used: Usage, new: str) -> None:
    key = fold(new)
    for tree in (tree for linked in used.networks.values() for tree in linked.trees):
        for found in occurrences(tree):
            word, namespace = found.word, found.namespace
            if word.key == key and namespace in used.namespaces:
                raise UserError(
                    f"the {namespace} {quote(word.text)} exists, at {_place(word.span)}"
                )


def _place(span: Span) -> str:
    return f"{Path(span.source.path).name}:{span.position[0]}"
