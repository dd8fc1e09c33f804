"""Reads the text of a .map file, in any of its dialects, into entities."""

import re
from collections.abc import Iterator
from pathlib import Path

from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.level.entities import Brush, Entity, MapReporter, Patch, face_on, finite
from ebnlang.source.bundled import bundled_levels
from ebnlang.source.decoding import detect_encoding, wide_encoding
from ebnlang.source.errors import UserError

MOST_BYTES = 32 << 20  # well past any level that is within the limit on solids

_AFTER_QUOTE = r'(?=\s|"|}|//|;|$)'
_WORD = re.compile(
    r"(?P<blank>\n|(?://|;).*|/\*(?s:.*?)(?:\*/|\Z))"
    rf'|"[^"]*(?<!\\)"{_AFTER_QUOTE}'  # which may span lines
    rf'|"(?:[^"\\]|\\[\s\S])*+"{_AFTER_QUOTE}'  # with escaped quotes in it
    rf'|"[^"]*"{_AFTER_QUOTE}|".*"'  # a path that ends in a backslash; bare quotes within
    # A texture's name may begin with a brace, so only white space ends a word.
    r"|[()]|[^\s()]\S*?(?=\)*(?:\s|$|//|;))"
)
_BEZIER_PATCH = re.compile(r"patchdef[23](ws)?")  # they differ only in what we do not use


def read_entities(content: bytes, reporter: MapReporter) -> list[Entity]:
    if len(content) > MOST_BYTES:
        raise reporter.error(None, f"a level may have at most {MOST_BYTES >> 20} MB")
    if content.startswith((b"IBSP", b"\x1d\0\0\0", b"BSP2", b"PK\3\4")):
        raise reporter.error(None, "this is a compiled or packed level; give its .map source")
    if content in map(Path.read_bytes, bundled_levels().values()):  # spares importing chardet
        return _Reader(content.decode(), reporter).entities()
    # Neither padding nor a stray byte in a name or a comment is a reason to refuse a level.
    encoding = wide_encoding(content) or detect_encoding(content.rstrip(b"\0"))
    return _Reader(content.decode(encoding, "replace"), reporter).entities()


def _words_of(text: str) -> Iterator[tuple[int, str]]:
    """Each with the line that it starts on."""
    line = 1
    for match in _WORD.finditer(re.sub(r"\r\n?", "\n", text.rstrip("\x1a\0"))):
        word = match[0]
        if not match.lastgroup:
            yield line, word
        line += word.count("\n")


class _Reader:
    def __init__(self, text: str, reporter: MapReporter) -> None:
        self._reporter = reporter
        self._words = _words_of(text)
        self._line = 1
        self._inside = ""

    def entities(self) -> list[Entity]:
        entities: list[Entity] = []
        for line, word in self._words:
            self._line = line
            if word == "Version" and not entities:  # as a file of brushDef3 opens
                next(self._words, None)
            elif word == "{":
                entities.append(self._entity())
            else:
                raise self._unexpected(word, "'{' to open an entity")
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
        return values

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
        while _is_quoted(word):  # some editors give a primitive keys of its own
            word = self._next()
        if not word[0].isalpha():
            raise self._unexpected(word, "a face, or a name such as brushDef or patchDef2")
        opening, word = word, word.removesuffix("{")
        while not opening.endswith("{"):  # a kind that we do not know may have a header
            if (opening := self._next()) == "}":
                raise self._unexpected(opening, f"'{{' after {word[:40]}")
        if word.lower() == "brushdef":
            entity.brushes.append(self._brush(line, self._next()))
        elif word.lower() == "brushdef3":
            origin = Vector(*self._reporter.numbers(entity, "origin", [0, 0, 0]))
            entity.brushes.append(self._brush(line, self._next(), origin))
        else:
            self._inside = f"the patch that opens on line {line}"
            words = self._block()
            if not _BEZIER_PATCH.fullmatch(word.lower()):
                self._reporter.warn(line, f"a {word[:40]} is not supported, and is left out")
            elif patch := _patch_of(line, words):
                entity.patches.append(patch)
            else:
                self._reporter.warn(line, "this patch is malformed; it is left out")
        self._block()

    def _block(self) -> list[str]:
        """The rest of a block whose brace is open."""
        words, depth = [], 1
        while depth := depth + ((word := self._next()) == "{") - (word == "}"):
            words.append(word)
        return words

    def _brush(self, line: int, word: str, origin: Vector | None = None) -> Brush:
        """Given an origin, its faces are planes about that, and not three points each."""
        faces, textures, flags = [], [], 0
        while word != "}":
            if word != "(":
                raise self._unexpected(word, "a face or '}'")
            faces.append(self._three_points() if origin is None else self._plane(origin))
            if has_matrix := (texture := self._next()) == "(":
                for _ in range(2):
                    self._expect("(")
                    self._numbers()
                self._expect(")")
                texture = self._next()
            textures.append(texture.strip('"').lower())
            rest = []
            while (word := self._next()) not in ("(", "}", "{"):
                rest.append(word)
            flags |= _content_flags(rest, has_matrix)
        return Brush(line, faces, textures, flags)

    def _three_points(self) -> list[float]:
        points = self._point()
        for _ in range(2):
            self._expect("(")
            points += self._point()
        return points

    def _plane(self, origin: Vector) -> list[float]:
        x, y, z, offset = (min(max(value, -1e9), 1e9) for value in self._point(4))
        return face_on(Vector(x, y, z), Vector(x, y, z).dot(origin) - offset)


def _content_flags(words: list[str], has_matrix: bool) -> int:
    """The first of the three numbers that may follow a texture's alignment."""
    alignment = 0 if has_matrix else 5
    if words and words[0].startswith("["):  # Valve's two axes, a rotation and two scales
        alignment = 4 + max((at for at, word in enumerate(words) if "]" in word), default=0)
    flags = words[alignment:]
    return int(flags[0]) if len(flags) >= 3 and re.fullmatch(r"-?[0-9]{1,10}", flags[0]) else 0


def _patch_of(line: int, words: list[str]) -> Patch | None:
    """From a texture, a group of sizes, and a group of rows of control points."""
    rows: list[list[list[float]]] = []
    point: list[str] = []
    depth = 0
    try:
        for word in words[words.index(")") + 1 :]:
            depth += (word == "(") - (word == ")")
            if (word, depth) == ("(", 2):
                rows.append([])
            elif (word, depth) == (")", 2):
                x, y, z = map(finite, point[:3])
                rows[-1].append([x, y, z])
                point = []
            elif depth == 3 and word != "(":
                point.append(word)
    except ValueError:
        return None
    return None if depth or not rows else Patch(line, words[0].strip('"').lower(), rows)


def _is_quoted(word: str) -> bool:
    return len(word) > 1 and word[0] == word[-1] == '"'
