"""Links the root file's Rule blocks against the network that they constrain.

A rule changes nothing in the network: what only a rule reads is no input or sensor of the network.
"""

from collections.abc import Iterable
from dataclasses import replace

from ebnlang.link.context import Context
from ebnlang.link.edits import Parts
from ebnlang.link.field_checks import alternatives, checked_fields, number_in
from ebnlang.link.network import Literal, Network, Rule, Sensor
from ebnlang.link.scenario_blocks import expected_modules
from ebnlang.source.diagnostic import error
from ebnlang.source.names import fold
from ebnlang.source.wording import quote, quoted_listing
from ebnlang.syntax.fields import FIELDS, RULE_EXPECT, RULE_NAME, RULE_WHEN, WITHIN, Kind, Namespace
from ebnlang.syntax.tree import Entry, RuleBlock, Tree, Word

_REQUIRED = [spec for spec in FIELDS[Kind.RULE].values() if spec.required]


class RuleLinker:
    def __init__(
        self, context: Context, parts: Parts, network: Network, dropped: Iterable[Sensor]
    ) -> None:
        self._context = context
        self._parts = parts
        self._measures = {fold(name): name for name in network.measures}
        self._truths = dict.fromkeys(n for n in network.givable if fold(n) not in self._measures)
        self._dropped = {sensor.name: sensor for sensor in dropped}
        self._names: dict[str, Word] = {}

    def link(self, tree: Tree) -> tuple[Rule, ...]:
        blocks = [block for block in tree.blocks if isinstance(block, RuleBlock)]
        return tuple(filter(None, map(self._rule, blocks)))

    def _rule(self, block: RuleBlock) -> Rule | None:
        context = self._context
        fields = checked_fields(context, block)
        if missing := [spec.keyword for spec in _REQUIRED if spec not in fields]:
            message = f"this Rule has no {quoted_listing(missing, 'or')}"
            hint = f"every Rule needs {quoted_listing([spec.keyword for spec in _REQUIRED])}"
            context.report(error("missing-field", message, block.head, hint=hint))
            return None
        word = fields[RULE_NAME].entries[0].name
        if (first := self._names.setdefault(word.key, word)) is not word:
            message, hint = f"rule {quote(word.text)} is defined twice", "rename one of them"
            context.repeated("repeated-definition", message, word.span, first.span, hint)
        groups = alternatives(fields[RULE_WHEN].entries if RULE_WHEN in fields else ())
        when = tuple(tuple(map(self._literal, both)) for both in groups)
        read = dict.fromkeys(literal.proposition for both in when for literal in both)
        return Rule(
            word.text,
            when,
            *expected_modules(context, self._parts, fields[RULE_EXPECT].entries),
            int(number_in(fields.get(WITHIN), WITHIN)),
            tuple(filter(None, map(self._own_sensor, read))),
            word.span,
        )

    def _own_sensor(self, name: str) -> Sensor | None:
        sensor = self._dropped.get(name)
        measure = self._measures.get(fold(sensor.measure)) if sensor else None
        return replace(sensor, measure=measure) if sensor and measure else None

    def _literal(self, entry: Entry) -> Literal:
        name = self._context.spelling(Namespace.PROPOSITION, entry.name)
        self._check(entry, name)
        name += f" {entry.relation}" if entry.relation else ""
        return Literal(name, entry.negated, entry.literal_span, entry.name.span)

    def _check(self, entry: Entry, name: str) -> None:
        context, word = self._context, entry.name
        is_measure = word.key in self._measures
        is_truth = name in self._truths or self._own_sensor(name) is not None
        if is_measure if entry.relation else is_truth:
            return
        if is_measure:
            message = f"{quote(name)} is a measure, so it is neither true nor false"
            hint = f"compare it with a number, as in {quote(f'{name} >= 1')}"
            context.report(error("measure-clash", message, word.span, hint=hint))
        elif is_truth:
            message = f"{quote(name)} is a proposition, and only a measure can be compared"
            hint = f"write {quote(name)} or {quote(f'Not {name}')} alone"
            context.report(error("measure-clash", message, word.span, hint=hint))
        elif sensor := self._dropped.get(name):
            message = f"{quote(name)} senses {quote(sensor.measure)}, which the network never reads"
            hint = (
                "no selection can depend on it; take it out of the rule, or use it in the network"
            )
            context.report(error("undefined-input", message, word.span, hint=hint))
        elif not context.may_exist(word):
            known = self._measures.values() if entry.relation else self._truths
            hint = "a rule reads only the propositions and measures that the network uses"
            context.undefined("input", word.text, word.span, known, hint)
