"""Every place where a tree mentions a name, and the namespace that the name is in."""

from collections.abc import Iterator
from typing import NamedTuple

from ebnlang.syntax.fields import ACTION, PARAMETER_NAME, FieldSpec, Namespace
from ebnlang.syntax.tree import Block, Edit, Entry, ParametersBlock, Tree, Word, naming_field


class Occurrence(NamedTuple):
    word: Word
    namespace: Namespace
    entry: Entry
    spec: FieldSpec  # of the field that it stands in
    names_block: bool = False  # it is the name of the block that it stands in
    defines: bool = False  # and that block is no edit


def occurrences(tree: Tree) -> Iterator[Occurrence]:
    for block in tree.blocks:
        yield from occurrences_in(block)


def occurrences_in(block: Block) -> Iterator[Occurrence]:
    """In the order of the text. An action that also names its module occurs in both namespaces."""
    if isinstance(block, ParametersBlock):
        for entry, _ in block.settings:
            yield Occurrence(entry.name, Namespace.PARAMETER, entry, PARAMETER_NAME)
        return
    naming = naming_field(block)
    for field in block.fields:
        spec, names = field.spec, field is naming
        defines = names and not isinstance(block, Edit)
        for entry in field.entries:
            if spec.namespace:
                yield Occurrence(entry.name, spec.namespace, entry, spec, names, defines)
            if names and spec is ACTION:
                yield Occurrence(entry.name, Namespace.MODULE, entry, spec, names, defines)
