"""Applies each file's definitions and then its edits, to find the fields that each part has."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ebnlang.link.conflicts import Claim, Claims
from ebnlang.link.context import Context
from ebnlang.link.field_checks import (
    LISTS,
    blame_misspelt_field,
    checked_fields,
    keyed_entries,
    meaning,
)
from ebnlang.link.imports import File
from ebnlang.source.diagnostic import Label, error
from ebnlang.source.wording import quote
from ebnlang.syntax.grammar import BLOCK_FIELDS, PART_KINDS
from ebnlang.syntax.tree import Block, Entry, Field


@dataclass
class Part:
    """A module, goal, resource, sensor or mood, as the edits so far have left it."""

    block: Block
    name: Entry
    fields: dict[str, Field]
    claims: Claims | None = None  # made at its first edit
    blamed: bool = False  # it has a misspelt field, from which any other error would follow
    additions: dict[str, list[Field]] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return title_of(self.name)

    def entries(self, keyword: str) -> tuple[Entry, ...]:
        given = self.fields.get(keyword)
        if keyword not in self.additions:
            return given.entries if given else ()
        merged = keyed_entries(given) if given else {}
        for addition in self.additions[keyword]:
            merged |= keyed_entries(addition)
        return tuple(entry for group in merged.values() for entry in group)


def title_of(name: Entry) -> str:
    return f"Not {name.name.text}" if name.negated else name.name.text


class Parts:
    def __init__(self, context: Context, files: list[File]) -> None:
        self._context = context
        self._live: dict[str, dict[str, Part]] = {kind: {} for kind in PART_KINDS}
        self._removed: dict[tuple[str, str], Part] = {}
        self._edited: list[Part] = []
        for file in files:
            blocks = [block for block in file.tree.blocks if block.kind in PART_KINDS]
            for block in sorted(blocks, key=lambda block: block.edit is not None):
                self._apply(block, file)
        for part in self._edited:
            assert part.claims
            settlement = "`Remove`" if part.claims.removals else "`Override`"
            subject = f"{part.block.kind.lower()} {quote(part.title)}"
            context.diagnostics += part.claims.disputes(subject, settlement)

    def of_kind(self, kind: str) -> Iterator[Part]:
        return iter(self._live[kind].values())

    def find(self, kind: str, name: Entry) -> Part | None:
        """The part of that name, or else None and an error."""
        if part := self._live[kind].get(name.literal_key):
            return part
        what, title, span = kind.lower(), title_of(name), name.literal_span
        if (removed := self._removed.get((kind, name.literal_key))) and removed.claims:
            label = Label(removed.claims.removals[0].span, "removed here")
            message = f"{what} {quote(title)} has been removed"
            hint = "keep it, or take out this mention of it too"
            self._context.report(error("removed", message, span, label, hint=hint))
        elif not self._context.is_in_doubt(name.name):
            known = (part.title for part in self.of_kind(kind))
            hint = f"define it in a `{kind}` block, or import a file that does"
            self._context.undefined(what, title, span, known, hint)
        return None

    def _apply(self, block: Block, file: File) -> None:
        context = self._context
        since = len(context.diagnostics)
        fields = checked_fields(context, block)
        naming = block.naming_field
        if naming is None:
            self._report_nameless(block)
        blamed = blame_misspelt_field(context, block, since)
        if naming is None:
            entries = [entry for field in block.fields for entry in field.entries]
            context.doubt(entry.word.key for entry in entries if entry.word)
            if block.edit is None:
                context.doubt_one(block.kind.lower())
        elif block.edit is None:
            self._define(Part(block, naming.entries[0], fields, blamed=blamed))
        elif not blamed and (part := self._target(block, naming.entries[0], file)):
            fields.pop(naming.keyword)
            self._edit(part, block, fields, file)

    def _report_nameless(self, block: Block) -> None:
        keyword = BLOCK_FIELDS[block.kind][0]
        if block.edit:
            hint = f"add `{keyword}`, to say which {block.kind.lower()} to change"
        else:
            keyword = "action" if block.kind == "Module" else keyword
            hint = f"every {block.kind} needs one"
        message = f"this {block.kind} has no `{keyword}`"
        self._context.report(error("missing-field", message, block.head, hint=hint))

    def _define(self, part: Part) -> None:
        kind = part.block.kind
        first = self._live[kind].setdefault(part.name.literal_key, part)
        if first is part:
            return
        hint = f"to change it, write `Override {kind}` or `Extend {kind}`"
        if kind == "Module" and "name" not in part.fields:
            hint = f"to share an action, give each module a `name`; {hint}"
        message = f"{kind.lower()} {quote(part.title)} is defined twice"
        label = Label(first.name.span, "first defined here")
        self._context.report(
            error("repeated-definition", message, part.name.span, label, hint=hint)
        )

    def _target(self, block: Block, name: Entry, file: File) -> Part | None:
        """A part that only another branch of the imports removed is in dispute, not yet gone."""
        key = name.literal_key
        removed = self._removed.get((block.kind, key))
        if key not in self._live[block.kind] and removed and removed.claims:
            removers = [removal.file for removal in removed.claims.removals]
            settles = block.edit == "Remove" and file not in removers
            if settles or not any(map(file.covers, removers)):
                return removed
        return self.find(block.kind, name)

    def _edit(self, part: Part, block: Block, fields: dict[str, Field], file: File) -> None:
        if part.claims is None:
            part.claims = Claims()
            self._edited.append(part)
        if block.edit == "Remove":
            part.claims.remove(Claim(file, block.span, {}))
            self._live[block.kind].pop(part.name.literal_key, None)
            self._removed[block.kind, part.name.literal_key] = part
        for keyword, given in fields.items():
            claim = Claim(file, given.whole_span, meaning(given))
            if block.edit == "Override":
                part.claims.override(keyword, claim)
                part.fields[keyword] = given
                part.additions.pop(keyword, None)
            elif keyword in LISTS.get(block.kind, ()):
                part.claims.extend(keyword, claim)
                part.additions.setdefault(keyword, []).append(given)
            else:
                message = f"`Extend` adds to lists, and `{keyword}` is not one"
                hint = f"replace it with `Override {block.kind}`"
                self._context.report(error("not-a-list", message, given.span, hint=hint))
