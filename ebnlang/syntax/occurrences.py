"""Every place where a tree mentions a name, and the namespace that the name is in."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from ebnlang.syntax.tree import Block, Field, Tree, Word


class Namespace(StrEnum):
    PROPOSITION = "proposition"  # measures too, and goals by way of their conditions
    MODULE = "module"
    ACTION = "action"
    RESOURCE = "resource"
    MOOD = "mood"
    SCENARIO = "scenario"
    PARAMETER = "parameter"


class Occurrence(NamedTuple):
    word: Word
    namespace: Namespace
    block: Block
    field: Field
    defines: bool  # it is the name of the block that it stands in, and that is no edit

    @property
    def is_measure(self) -> bool:
        return self.field.keyword in ("input", "amount")


_BY_KIND = {
    "Module": Namespace.MODULE,
    "Resource": Namespace.RESOURCE,
    "Sensor": Namespace.PROPOSITION,
    "Mood": Namespace.MOOD,
    "Scenario": Namespace.SCENARIO,
    "Parameters": Namespace.PARAMETER,
}
_BY_FIELD = {
    "action": Namespace.ACTION,
    "using": Namespace.RESOURCE,
    "set": Namespace.PARAMETER,
    "expect": Namespace.MODULE,
    "value": None,
}


def namespace_of(kind: str, keyword: str) -> Namespace | None:
    """The namespace of the names in one field of a block. A parameter's value has none."""
    return _BY_KIND[kind] if keyword == "name" else _BY_FIELD.get(keyword, Namespace.PROPOSITION)


def occurrences(tree: Tree) -> Iterator[Occurrence]:
    for block in tree.blocks:
        yield from occurrences_in(block)


def occurrences_in(block: Block) -> Iterator[Occurrence]:
    """In the order of the text. An action that also names its module occurs in both namespaces."""
    naming = block.naming_field
    for field in block.fields:
        namespace = namespace_of(block.kind, field.keyword)
        defines = field is naming and block.edit is None
        for entry in field.entries:
            if entry.word and namespace:
                yield Occurrence(entry.word, namespace, block, field, defines)
                if field is naming and namespace is Namespace.ACTION:
                    yield Occurrence(entry.word, Namespace.MODULE, block, field, defines)
