"""Reads the text of a .map file, in any of its four dialects, into entities."""

import re
from collections.abc import Iterator
from pathlib import Path

from ebnlang.shooter.level.entities import Brush, Entity, Patch, Reporter, finite
from ebnlang.source.bundled import bundled_levels
from ebnlang.source.decoding import detect_encoding, wide_encoding
from ebnlang.source.errors import UserError

MOST_BYTES = 32 << 20  # well past any level that is within the limit on solids


# A texture's name may begin with a brace, so only white space ends a word.
_WORD = re.compile(r'"[^"]*"(?=\s|"|}|//|$)|".*"|//.*|[()]|[^\s()]\S*?(?=\)*(?:\s|$|//))')


def read_entities(content: bytes, reporter: Reporter) -> list[Entity]:
    if len(content) > MOST_BYTES:
        raise reporter.error(None, f"a level may have at most {MOST_BYTES >> 20} MB")
    if content.startswith((b"IBSP", b"\x1d\0\0\0", b"BSP2", b"PK\3\4")):
        raise reporter.error(None, "this is a compiled or packed level; give its .map source")
    if content in map(Path.read_bytes, bundled_levels().values()):  # ours need no detection
        return _Reader(content.decode(), reporter).entities()
    # Neither padding nor a stray byte in a name or a comment is a reason to refuse a level.
    encoding = wide_encoding(content) or detect_encoding(content.rstrip(b"\0"))
    return _Reader(content.decode(encoding, "replace"), reporter).entities()


class _Reader:
    def __init__(self, text: str, reporter: Reporter) -> None:
        self._reporter = reporter
        self._words: Iterator[tuple[int, str]] = (
            (number, word)
            for number, line in enumerate(re.split(r"\r\n?|\n", text.rstrip("\x1a\0")), 1)
            for word in _WORD.findall(line)
            if not word.startswith("//")
        )
        self._line = 1
        self._inside = ""

    def entities(self) -> list[Entity]:
        entities = []
        for line, word in self._words:
            self._line = line
            if word != "{":
                raise self._unexpected(word, "'{' to open an entity")
            entities.append(self._entity())
        return entities

    def _next(self) -> str:
        for line, word in self._words:
            self._line = line
            return word
        raise self._reporter.error(self._line, f"the file is cut off inside {self._inside}")

    def _unexpected(self, word: str, wanted: str) -> UserError:
        if self._inside and next(self._words, None) is None:
            return self._reporter.error(self._line, f"the file is cut off inside {self._inside}")
        return self._reporter.error(self._line, f"expected {wanted}, found {word[:40]!r}")

    def _expect(self, wanted: str) -> None:
        if (word := self._next()) != wanted:
            raise self._unexpected(word, repr(wanted))

    def _numbers(self) -> list[float]:
        """The rest of a group whose bracket is open."""
        values = []
        while (word := self._next()) != ")":
            try:
                values.append(finite(word))
            except ValueError:
                raise self._unexpected(word, "a number") from None
        return values

    def _point(self, size: int = 3) -> list[float]:
        values = self._numbers()
        if len(values) != size:
            raise self._reporter.error(self._line, f"expected {size} numbers, found {len(values)}")
        return values[:3]

    def _entity(self) -> Entity:
        entity = Entity(self._line)
        while True:
            self._inside = f"the entity that opens on line {entity.line}"
            word = self._next()
            if word == "}":
                self._inside = ""
                return entity
            if word == "{":
                self._primitive(entity)
                continue
            if not _is_quoted(word):
                raise self._unexpected(word, "a quoted key, a brush or '}'")
            if not _is_quoted(value := self._next()):
                raise self._unexpected(value, f"a quoted value for {word[:40]}")
            entity.keys[word[1:-1].strip().lower()] = value[1:-1].strip()

    def _primitive(self, entity: Entity) -> None:
        line = self._line
        self._inside = f"the brush that opens on line {line}"
        word = self._next()
        if word in ("(", "}"):
            entity.brushes.append(self._brush(line, word))
            return
        if word.lower() not in ("brushdef", "patchdef2"):
            raise self._unexpected(word, "a face, brushDef or patchDef2")
        self._expect("{")
        if word.lower() == "brushdef":
            entity.brushes.append(self._brush(line, self._next()))
        else:
            self._inside = f"the patch that opens on line {line}"
            entity.patches.append(self._patch(line))
        self._expect("}")

    def _brush(self, line: int, word: str) -> Brush:
        brush = Brush(line, [], [])
        while word != "}":
            if word != "(":
                raise self._unexpected(word, "a face or '}'")
            points = self._point()
            for _ in range(2):
                self._expect("(")
                points += self._point()
            if (texture := self._next()) == "(":  # brushDef's matrix
                for _ in range(2):
                    self._expect("(")
                    self._numbers()
                self._expect(")")
                texture = self._next()
            brush.points.append(points)
            brush.textures.append(texture.strip('"').lower())
            while (word := self._next()) not in ("(", "}", "{"):
                pass  # the texture's alignment, which is all that the other dialects differ in
        return brush

    def _patch(self, line: int) -> Patch:
        patch = Patch(line, self._next().strip('"').lower(), [])
        self._expect("(")
        self._numbers()
        self._expect("(")
        while (word := self._next()) == "(":
            patch.rows.append([])
            while (word := self._next()) == "(":
                patch.rows[-1].append(self._point(5))
            if word != ")":
                raise self._unexpected(word, "a control point or ')'")
        if word != ")":
            raise self._unexpected(word, "a row of control points or ')'")
        self._expect("}")
        return patch


def _is_quoted(word: str) -> bool:
    return len(word) > 1 and word[0] == word[-1] == '"'
