"""The text of each file: the editor's where it has the file open, and else the disk's."""

import os
from collections.abc import Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pygls.uris import to_fs_path

from ebnlang.link.imports import resolved
from ebnlang.loading import read_source
from ebnlang.source.files import stamp
from ebnlang.source.span import Source


class Buffer(NamedTuple):
    uri: str
    text: str
    version: int | None


@dataclass
class Documents:
    """A document's key is its resolved path. One that is in no file has a relative key."""

    buffers: dict[Path, Buffer] = field(default_factory=dict)
    folders: list[Path] = field(default_factory=list)  # the workspace's, as the editor spells them
    _keys: dict[str, Path] = field(default_factory=dict)
    _spellings: dict[Path, Path] = field(default_factory=dict)  # of what is reached by a link

    def open(self, buffer: Buffer, language: str) -> None:
        if path := to_fs_path(buffer.uri):
            key = self.resolve(Path(path))
        else:  # the suffix chooses the parser
            key = Path(f"{buffer.uri}.{language}")
        self._keys[buffer.uri] = key
        self.buffers[key] = buffer

    def change(self, buffer: Buffer) -> None:
        if key := self.key(buffer.uri):
            self.buffers[key] = buffer

    def close(self, uri: str) -> None:
        if key := self._keys.pop(uri, None):
            self.buffers.pop(key, None)

    def key(self, uri: str) -> Path | None:
        """None unless the document is open."""
        key = self._keys.get(uri)
        return key if key in self.buffers else None

    def resolve(self, path: Path) -> Path:
        """The key of a path that the editor would know, whose spelling is kept for `uri`."""
        key = resolved(path)
        if path.is_absolute() and (spelt := Path(os.path.normpath(path))) != key:
            self._spellings |= {resolved(each): each for each in (*spelt.parents[::-1], spelt)}
        return key

    def uri(self, key: Path) -> str:
        return self.buffers[key].uri if key in self.buffers else self.spelling(key).as_uri()

    def spelling(self, key: Path) -> Path:
        """The editor's path to a file. By any other, it would open the file a second time."""
        folders = [(resolved(folder), folder) for folder in self.folders]
        links = [
            (each, self._spellings[each]) for each in (key, *key.parents) if each in self._spellings
        ]
        for real, spelt in folders + links:
            if key.is_relative_to(real) and resolved(path := spelt / key.relative_to(real)) == key:
                return path
        return key

    def read(self, key: Path) -> str:
        return self.buffers[key].text if key in self.buffers else read_source(key)

    def source(self, key: Path) -> Source:
        return Source(str(key), self.read(key))

    def stamp(self, key: Path) -> Hashable:
        """Something that differs once the text does."""
        return self.buffers[key].text if key in self.buffers else stamp(key)


def key_of(source: Source) -> Path:
    path = Path(source.path)
    return resolved(path) if path.is_absolute() else path
