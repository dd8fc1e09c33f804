"""Where each For's variables are used, and the mistakes that are made with them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice

from ebnlang.source.diagnostic import Diagnostic, Label, error, warning
from ebnlang.source.names import MOST_SEARCHES, fold, nearest
from ebnlang.source.span import Span
from ebnlang.source.wording import quote, quoted_listing
from ebnlang.syntax.grammar import OPERATORS, Token, soft_keyword
from ebnlang.syntax.loops import Item, Loop
from ebnlang.syntax.tree import ForBlock, Variable, Word
from ebnlang.syntax.variables import Bindings, atoms_in, uses_in

_Scope = dict[str, Token]  # the variables in force, by key


class Scopes:
    def __init__(self, items: Sequence[Item]) -> None:
        self._loops: list[Loop] = []
        self._uses: dict[int, list[Span]] = defaultdict(list)  # by where the variable is named
        self._constants: list[tuple[Word, _Scope]] = []  # the arguments that are no variables
        self._words: list[tuple[Word, _Scope]] = []  # and those that stand alone
        self._recased: list[tuple[Word, Token]] = []  # uses that are spelt otherwise
        self._values: set[str] = set()  # the names among the values of every For
        if any(isinstance(item, Loop) for item in items):
            self._visit(items, {})

    def _visit(self, items: Sequence[Item], scope: _Scope) -> None:
        for item in items:
            if not isinstance(item, Loop):
                self._note(item, scope)
                continue
            self._loops.append(item)
            cells = [cell for row in item.values for cell in row]
            self._note(cells, scope)
            words = (word for cell in cells for word, _ in atoms_in(cell))
            self._values.update(word.text for word in words if word.key not in scope)
            if not item.fault:
                self._visit(item.body, scope | {each.key: each for each in item.variables})

    def _note(self, tokens: Sequence[Token], scope: _Scope) -> None:
        spellings = {key: variable.name for key, variable in scope.items()}
        for token in tokens:
            for use in uses_in(token, spellings):
                self._uses[scope[use.key].start].append(use.span)
                if use.text != spellings[use.key]:
                    self._recased.append((use, scope[use.key]))
            for word, is_argument in atoms_in(token):
                if is_argument and word.key not in scope:
                    self._constants.append((word, scope))
                elif word.span == token.span and word.key not in scope:
                    self._words.append((word, scope))

    def finish(
        self, values: Mapping[int, Collection[str]], is_sound: bool
    ) -> tuple[tuple[ForBlock, ...], list[Diagnostic]]:
        """`values` has what each variable stood for. A broken file gets no warnings."""
        blocks = []
        for loop in self._loops:
            variables = tuple(
                Variable(
                    each.word,
                    tuple(self._uses[each.start]),
                    tuple(values.get(each.start, ())),
                )
                for each in loop.variables
                if each.type == "WORD"
            )
            blocks.append(ForBlock(variables, loop.head, loop.head._replace(end=_end_of(loop))))
        if not is_sound:
            return tuple(blocks), []
        named = [each for block in blocks for each in block.variables]
        unknown = [*self._unknown({each.word.key: each.word for each in named}), *self._misspelt()]
        unknown += [_spelt_otherwise(*each) for each in self._recased]
        meant = {found.replacement for found in unknown}
        idle = [each.word for each in named if not each.uses and each.word.text not in meant]
        return tuple(blocks), [*unknown, *(_unused(w) for w in idle if not w.text.startswith("_"))]

    def _unknown(self, variables: Mapping[str, Word]) -> Iterator[Diagnostic]:
        """An argument may be any name, so only one that looks like a variable gets a warning."""
        values = set(map(fold, self._values))
        outside = {word.key for word, scope in self._constants if not scope}
        capitalised = not any(value[0].islower() for value in self._values)
        searches = 0
        for word, scope in self._constants:
            if word.key in values or not word.text.isidentifier():
                continue
            message = f"{quote(word.text)} is not a variable here, so it stands for itself"
            known = [each.name for each in scope.values()]
            if (other := variables.get(word.key)) and other.text == word.text:
                label = Label(other.span, "a variable only inside this For")
                hint = "move this block inside that For"
                yield warning("unknown-variable", message, word.span, label, hint=hint)
            elif scope and word.key not in outside and word.text[0].islower():
                searches += 1
                meant = nearest(word.text, known) if searches <= MOST_SEARCHES else None
                if meant or capitalised:
                    hint = _variables_hint(meant, known)
                    yield warning(
                        "unknown-variable", message, word.span, hint=hint, replacement=meant
                    )

    def _misspelt(self) -> Iterator[Diagnostic]:
        """`cost prise` is valid, as a measure, so warn if the name is close to a variable's."""
        outside = {word.key for word, scope in self._words if not scope}
        suspects = (each for each in self._words if each[1] and each[0].text[0].islower())
        for word, scope in islice(suspects, MOST_SEARCHES):
            known = [each.name for each in scope.values()]
            is_other = word.key in outside or word.text in self._values or soft_keyword(word.span)
            if not is_other and (meant := nearest(word.text, known)):
                message = f"{quote(word.text)} is not a variable here, so it stands for itself"
                hint = _variables_hint(meant, known)
                yield warning("unknown-variable", message, word.span, hint=hint, replacement=meant)


def _spelt_otherwise(use: Word, variable: Token) -> Diagnostic:
    message = f"{quote(use.text)} is read as the variable {quote(variable.name)}"
    hint = "spell it as the variable is; or, if it is meant as a name, rename the variable"
    label = Label(variable.span, "the variable")
    return warning("inconsistent-case", message, use.span, label, hint=hint)


def _end_of(loop: Loop) -> int:
    if loop.closer:
        return loop.closer.end
    last = loop.body[-1] if loop.body else loop.header
    return _end_of(last) if isinstance(last, Loop) else last[-1].end


def _unused(variable: Word) -> Diagnostic:
    message = f"nothing in this For uses the variable {quote(variable.text)}"
    hint = f"use it, spelt just so; or call it `_{variable.text}` if that is meant"
    return warning("unused-variable", message, variable.span, hint=hint)


def _variables_hint(meant: str | None, known: Sequence[str]) -> str:
    return f"did you mean `{meant}`?" if meant else f"the variables are {quoted_listing(known)}"


def variable_error(
    tokens: list[Token], index: int, expected: set[str], bindings: Bindings
) -> Diagnostic | None:
    """The cause, if the parser stopped at a variable of the wrong kind, or at an unknown one."""
    token = tokens[index]
    text = token.span.text
    bound = bindings.get(fold(text))
    if bound and bound.spelling == text and token.type in ("WORD", "NUMBER"):
        wanted = "NUMBER" if token.type == "WORD" else "WORD"
        if wanted not in expected:
            return None
        what = "a number" if wanted == "NUMBER" else "a name"
        message = f"{what} is needed here, but {quote(text)} is {quote(bound.text)}"
        hint = "check the values of the For"
        if wanted == "WORD":
            hint = f"to make a name of a number, put it in a term, as in `Slot({text})`"
        return error("variable-kind", message, token.span, hint=hint)
    previous = tokens[index - 1]
    is_awaited = previous.type in OPERATORS or previous.type not in ("WORD", "NUMBER")
    if token.type == "WORD" and "NUMBER" in expected and is_awaited and text.isidentifier():
        known = [each.spelling for each in bindings.values()]
        meant = nearest(text, known)
        message = f"a number is needed here, and there is no variable {quote(text)}"
        hint = _variables_hint(meant, known)
        return error("undefined-variable", message, token.span, hint=hint, replacement=meant)
    return None
