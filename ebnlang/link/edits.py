"""Applies each file's definitions and then its edits, to find the fields that each part has."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ebnlang.link.conflicts import Conflicts, FieldEdit
from ebnlang.link.context import Context
from ebnlang.link.field_checks import (
    blame_misspelt_field,
    checked_fields,
    keyed_entries,
    meaning,
)
from ebnlang.link.imports import File
from ebnlang.source.diagnostic import Label, error
from ebnlang.source.wording import quote
from ebnlang.syntax.fields import MODULE_NAME, NAMING, PART_KINDS, FieldSpec, Kind, Shape
from ebnlang.syntax.tree import Definition, Edit, Entry, Field, Verb, naming_field


@dataclass
class Part:
    """A module, goal, resource, sensor or mood, as the edits so far have left it."""

    block: Definition
    name: Entry
    fields: dict[FieldSpec, Field]
    conflicts: Conflicts | None = None  # made at its first edit
    blamed: bool = False  # it has a misspelt field, from which any other error would follow
    additions: dict[FieldSpec, list[Field]] = field(default_factory=dict)

    @property
    def subject(self) -> str:
        return f"{self.block.kind.lower()} {quote(self.name.literal_text)}"

    def entries(self, spec: FieldSpec) -> tuple[Entry, ...]:
        if spec is NAMING[self.block.kind][0]:  # a module with no `name` has its action's
            return (self.name,)
        given = self.fields.get(spec)
        if spec not in self.additions:
            return given.entries if given else ()
        merged = keyed_entries(given) if given else {}
        for addition in self.additions[spec]:
            merged |= keyed_entries(addition)
        return tuple(entry for group in merged.values() for entry in group)

    def edited_fields(self) -> Iterator[Field]:
        """Those in force that an edit gave."""
        yield from (each for each in self.fields.values() if each not in self.block.fields)
        yield from (each for added in self.additions.values() for each in added)

    def has(self, spec: FieldSpec) -> bool:
        given = self.fields.get(spec)
        return bool((given and (given.number or spec.shape is Shape.FLAG)) or self.entries(spec))


class Parts:
    def __init__(self, context: Context, files: list[File]) -> None:
        self._context = context
        self._live: dict[Kind, dict[str, Part]] = {kind: {} for kind in PART_KINDS}
        self._removed: dict[tuple[Kind, str], Part] = {}
        self._edited: list[tuple[Part, Conflicts]] = []
        for file in files:
            for block_type in Definition, Edit:  # a file's definitions apply before its edits
                for block in file.tree.blocks:
                    if isinstance(block, block_type):
                        self._apply(block, file)
        for part, conflicts in self._edited:
            settlement = "`Remove`" if conflicts.removals else "`Override`"
            context.diagnostics += conflicts.errors(part.subject, settlement)

    def of_kind(self, kind: Kind) -> Iterator[Part]:
        return iter(self._live[kind].values())

    def find(self, kind: Kind, name: Entry) -> Part | None:
        """The part of that name, or else None and an error."""
        if part := self._live[kind].get(name.literal_key):
            return part
        what, title, span = kind.lower(), name.literal_text, name.literal_span
        if (removed := self._removed.get((kind, name.literal_key))) and removed.conflicts:
            label = Label(removed.conflicts.removals[0].span, "removed here")
            message = f"{what} {quote(title)} has been removed"
            hint = "keep it, or take out this mention of it too"
            self._context.report(error("removed", message, span, label, hint=hint))
        elif not self._context.may_exist(name.name):
            known = (part.name.literal_text for part in self.of_kind(kind))
            hint = f"define it in a `{kind}` block, or import a file that does"
            self._context.undefined(what, title, span, known, hint)
        return None

    def _apply(self, block: Definition | Edit, file: File) -> None:
        context = self._context
        since = len(context.diagnostics)
        fields = checked_fields(context, block)
        naming = naming_field(block)
        if naming is None:
            self._report_nameless(block)
        blamed = blame_misspelt_field(context, block, since)
        if naming is None:
            context.excuse(entry.name.key for field in block.fields for entry in field.entries)
            if isinstance(block, Definition):
                context.excuse_one(block.kind.lower())
        elif isinstance(block, Definition):
            self._define(Part(block, naming.entries[0], fields, blamed=blamed))
        elif not blamed and (part := self._target(block, naming.entries[0], file)):
            fields.pop(naming.spec)
            self._edit(part, block, fields, file)

    def _report_nameless(self, block: Definition | Edit) -> None:
        if isinstance(block, Edit):
            keyword = NAMING[block.kind][0].keyword
            hint = f"add `{keyword}`, to say which {block.kind.lower()} to change"
        else:
            keyword, hint = NAMING[block.kind][-1].keyword, f"every {block.kind} needs one"
        message = f"this {block.kind} has no `{keyword}`"
        self._context.report(error("missing-field", message, block.head, hint=hint))

    def _define(self, part: Part) -> None:
        kind = part.block.kind
        first = self._live[kind].setdefault(part.name.literal_key, part)
        if first is part:
            return
        hint = f"to change it, write `Override {kind}` or `Extend {kind}`"
        if kind is Kind.MODULE and MODULE_NAME not in part.fields:
            hint = f"to share an action, give each module a `name`; {hint}"
        message = f"{part.subject} is defined twice"
        labels = [Label(first.name.span, "first defined here")]
        if first.name.span == part.name.span:
            labels = []
            hint = "each round of the For defines it: use every variable in its name, as in "
            hint += "`Attack(slot)`, and give each value once"
        self._context.report(
            error("repeated-definition", message, part.name.span, *labels, hint=hint)
        )

    def _target(self, edit: Edit, name: Entry, file: File) -> Part | None:
        """A part that only another branch of the imports removed is in conflict, not yet gone."""
        key = name.literal_key
        removed = self._removed.get((edit.kind, key))
        if key not in self._live[edit.kind] and removed and removed.conflicts:
            removers = [removal.file for removal in removed.conflicts.removals]
            settles = edit.verb is Verb.REMOVE and file not in removers
            if settles or not any(map(file.covers, removers)):
                return removed
        return self.find(edit.kind, name)

    def _edit(self, part: Part, edit: Edit, fields: dict[FieldSpec, Field], file: File) -> None:
        if part.conflicts is None:
            part.conflicts = Conflicts()
            self._edited.append((part, part.conflicts))
        if edit.verb is Verb.REMOVE:
            part.conflicts.remove(FieldEdit(file, edit.span, {}))
            self._live[edit.kind].pop(part.name.literal_key, None)
            self._removed[edit.kind, part.name.literal_key] = part
        for spec, given in fields.items():
            change = FieldEdit(file, given.whole_span, meaning(given))
            if edit.verb is Verb.OVERRIDE:
                part.conflicts.override(spec.keyword, change)
                part.fields[spec] = given
                part.additions.pop(spec, None)
            elif spec.is_list:
                part.conflicts.extend(spec.keyword, change)
                part.additions.setdefault(spec, []).append(given)
            else:
                message = f"`Extend` adds to lists, and `{spec.keyword}` is not one"
                hint = f"replace it with `Override {edit.kind}`"
                self._context.report(error("not-a-list", message, given.span, hint=hint))
