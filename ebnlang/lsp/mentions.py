"""The names in a file, seen in two ways: whole, as the linker has them, and as they are written.

`Stock(ore)` in a For is the whole names `Stock(Coal)` and `Stock(Iron)`. As written it is the atom
`Stock` and a variable, and `Coal` and `Iron` are atoms of the For.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ebnlang.source.limits import Budget
from ebnlang.source.names import fold
from ebnlang.syntax.fields import ACTION, CONDITION, Kind, Namespace
from ebnlang.syntax.front_ends import is_ebn
from ebnlang.syntax.grammar import Token
from ebnlang.syntax.lexer import scan
from ebnlang.syntax.loops import Item, Loop, NumberRange, nest_loops
from ebnlang.syntax.terms import ATOM
from ebnlang.syntax.tree import Entry, Occurrence, ParametersBlock, Tree, Word, occurrences
from ebnlang.syntax.variables import atoms_in, uses_in

ARGUMENT = "argument"  # the role of every name inside brackets; the other roles are the namespaces
_AS_ARGUMENT = frozenset({ARGUMENT})


class Mention(NamedTuple):
    word: Word
    roles: frozenset[str]  # a value of a For has those of every use of its variable
    declares: bool = False
    is_alone: bool = True  # in no term or row, so it may need quotes
    is_argument: bool = False  # so a variable matches it in any letter case
    is_value: bool = False  # in the head of a For


_ATOMS: WeakKeyDictionary[Tree, list[Mention]] = WeakKeyDictionary()


def names_a_goal(found: Occurrence) -> bool:
    return found.spec is CONDITION or found.spec.refers_to is Kind.GOAL


def declares(found: Occurrence) -> bool:
    """A goal is named by a proposition, but only uses it."""
    return found.defines and not names_a_goal(found)


def roles_of(found: Occurrence) -> frozenset[str]:
    is_both = found.spec is ACTION and found.names_block
    return frozenset({Namespace.ACTION, Namespace.MODULE} if is_both else {found.namespace})


def whole_names(tree: Tree) -> Iterator[Mention]:
    """A place in a For comes once for each round."""
    for found in occurrences(tree):
        yield Mention(found.word, roles_of(found), declares(found))
    for each in atoms(tree) if tree.loops else ():
        is_functor = tree.source.text.startswith("(", each.word.span.end)
        if each.is_value and not is_functor:
            yield each


def atoms(tree: Tree) -> list[Mention]:
    """Each plain name, functor, argument and value of a For. Variables and numbers are left out."""
    if tree not in _ATOMS:
        is_written = is_ebn(Path(tree.source.path))
        _ATOMS[tree] = _Atoms(tree).found if is_written else list(_implied_atoms(tree))
    return _ATOMS[tree]


def atom_at(tree: Tree, offset: int) -> Mention | None:
    return next((each for each in atoms(tree) if each.word.span.touches(offset)), None)


def _implied_atoms(tree: Tree) -> Iterator[Mention]:
    """A .bdi file spells its terms in its own way, so each atom has the place of its whole term."""
    for word, roles, *_ in whole_names(tree):
        for index, text in enumerate(ATOM.findall(word.text)):
            yield Mention(Word(text, fold(text), word.span), _AS_ARGUMENT if index else roles)


class _Atoms:
    def __init__(self, tree: Tree) -> None:
        self.found: list[Mention] = []
        # By where each name starts, or each variable is named.
        self._roles: dict[int, frozenset[str]] = defaultdict(frozenset)
        for each in occurrences(tree):
            self._roles[each.word.span.start] |= {each.namespace}
        for block in tree.blocks:
            for _, value in block.settings if isinstance(block, ParametersBlock) else ():
                if isinstance(value, Entry):
                    self._roles[value.span.start] |= {Namespace.PARAMETER}
        self._visit(nest_loops(scan(tree.source, Budget()), Budget()), {})
        self.found.sort(key=lambda each: each.word.span.start)

    def _visit(self, items: Sequence[Item], scope: dict[str, Token]) -> None:
        for item in items:
            if not isinstance(item, Loop):
                for token in item:
                    if roles := self._roles.get(token.start):
                        self.found += self._in(token, roles, scope)
            elif not item.fault:
                # The body first, since it gives the variables their roles.
                self._visit(item.body, scope | {each.key: each for each in item.variables})
                self.found += self._values(item, scope)

    def _values(self, loop: Loop, scope: dict[str, Token]) -> Iterator[Mention]:
        outside_rows = {token.start for token in loop.header}
        for row in (each for each in loop.values if not isinstance(each, NumberRange)):
            for variable, cell in zip(loop.variables, row, strict=True):
                for each in self._in(cell, self._roles[variable.start] or _AS_ARGUMENT, scope):
                    is_alone = each.is_alone and cell.start in outside_rows
                    yield each._replace(is_alone=is_alone, is_value=True)

    def _in(self, token: Token, roles: frozenset[str], scope: dict[str, Token]) -> list[Mention]:
        """Also passes the token's roles on to the variables in it."""
        uses = set(uses_in(token, {key: each.name for key, each in scope.items()}))
        found = []
        for index, (word, is_argument) in enumerate(atoms_in(token)):
            its_roles = _AS_ARGUMENT if index else roles
            if word in uses:
                self._roles[scope[word.key].start] |= its_roles
            elif word.text.isidentifier():
                is_alone = word.span == token.span
                found.append(Mention(word, its_roles, is_alone=is_alone, is_argument=is_argument))
        return found
