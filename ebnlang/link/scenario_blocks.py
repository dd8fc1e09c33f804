"""Links the root file's Scenario blocks against the network that they test."""

from collections.abc import Iterable, Iterator

from ebnlang.link.context import Context
from ebnlang.link.edits import Parts
from ebnlang.link.field_checks import check_range, distinct_entries
from ebnlang.link.network import After, Expect, Given, Network, Scenario, Step
from ebnlang.source.diagnostic import error
from ebnlang.source.names import nearest
from ebnlang.source.wording import quote
from ebnlang.syntax.errors import unknown_field
from ebnlang.syntax.fields import AFTER, EXPECT, FOR, GIVEN, SCENARIO_NAME, Kind, Namespace, Range
from ebnlang.syntax.tree import Entry, Field, ScenarioBlock, Tree, Word


def expected_modules(
    context: Context, parts: Parts, entries: Iterable[Entry]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those that an `expect` wants selected, and those that it does not."""
    names: dict[bool, list[str]] = {False: [], True: []}
    for entry in entries:
        name = entry._replace(negated=False, span=entry.span._replace(start=entry.name.span.start))
        if parts.find(Kind.MODULE, name) is not None:
            names[entry.negated].append(context.spelling(Namespace.MODULE, entry.name))
    return tuple(names[False]), tuple(names[True])


class ScenarioLinker:
    def __init__(self, context: Context, parts: Parts, network: Network) -> None:
        self._context = context
        self._parts = parts
        self._measures = frozenset(network.measures)
        self._givable = dict.fromkeys(network.givable)
        self._names: dict[str, Word] = {}

    def link(self, tree: Tree) -> tuple[Scenario, ...]:
        blocks = [block for block in tree.blocks if isinstance(block, ScenarioBlock)]
        return tuple(filter(None, map(self._scenario, blocks)))

    def _scenario(self, block: ScenarioBlock) -> Scenario | None:
        context = self._context
        if self._report_misspelt_after(block):
            return None
        steps = tuple(self._steps(block))
        names = [field for field in block.fields if field.spec is SCENARIO_NAME]
        if not names:
            message, hint = "this Scenario has no `name`", "every Scenario needs one"
            context.report(error("missing-field", message, block.head, hint=hint))
            return None
        for again in names[1:]:
            message, hint = "this Scenario has `name` twice", "keep only one of them"
            context.repeated("repeated-field", message, again.span, names[0].span, hint)
        word = names[0].entries[0].name
        if (first := self._names.setdefault(word.key, word)) is not word:
            message, hint = f"scenario {quote(word.text)} is defined twice", "rename one of them"
            context.repeated("repeated-definition", message, word.span, first.span, hint)
        return Scenario(word.text, steps, word.span)

    def _report_misspelt_after(self, block: ScenarioBlock) -> bool:
        """`given A 1 aftr 3` parses, as two inputs, and then lacks its `after` too."""
        for field in block.fields:
            for word in (entry.name for entry in field.entries if field.spec is GIVEN):
                is_input = self._context.spelling(Namespace.PROPOSITION, word) in self._givable
                if not is_input and word.text.islower() and nearest(word.text, [AFTER.keyword]):
                    self._context.report(unknown_field(Kind.SCENARIO, word.span, AFTER.keyword))
                    return True
        return False

    def _steps(self, block: ScenarioBlock) -> Iterator[Step]:
        has_run = False
        for field, following in zip(block.fields, (*block.fields[1:], None), strict=False):
            span = field.whole_span
            if field.spec is GIVEN:
                values = map(self._value, distinct_entries(self._context, field))
                yield Given(tuple(filter(None, values)), span)
            elif field.spec is AFTER:
                has_run = True
                yield After(self._cycles(field), span)
            elif field.spec is EXPECT:
                if not has_run:
                    has_run = True
                    message = "no cycle has run yet, so there is nothing to expect"
                    hint = "put `after 1`, or more, before it"
                    self._context.report(error("missing-field", message, field.span, hint=hint))
                lasts = self._cycles(following) if following and following.spec is FOR else 1
                entries = distinct_entries(self._context, field)
                yield Expect(*expected_modules(self._context, self._parts, entries), lasts, span)

    def _value(self, entry: Entry) -> tuple[str, float] | None:
        assert entry.number
        context, word = self._context, entry.name
        name = context.spelling(Namespace.PROPOSITION, word)
        if name not in self._givable:
            if not context.may_exist(word):
                hint = "give a proposition or a measure that the network uses"
                context.undefined("input", word.text, word.span, self._givable, hint)
            return None
        if name not in self._measures:
            check_range(context, entry.number, Range(f"the truth of {quote(name)}"))
        return name, entry.number.value

    def _cycles(self, field: Field) -> int:
        number, allowed = field.number, field.spec.range
        assert number and allowed
        check_range(self._context, number, allowed._replace(what=f"`{field.spec.keyword}`"))
        return int(number.value)
