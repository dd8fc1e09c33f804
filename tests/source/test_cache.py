import pickle
import sys

import pytest

from ebnlang.source.cache import CacheEntry, cache_folder

CONTENT = bytes(range(256)) * 40


@pytest.fixture
def kept(tmp_path):
    """The file of an entry that has been stored."""
    CacheEntry(tmp_path, b"key").store(CONTENT)
    [path] = tmp_path.iterdir()
    return path


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data + b"\0",
        lambda data: data[:4096] + bytes(4096) + data[8192:],
    ],
)
def test_damage_is_a_miss_until_it_is_stored_again(kept, damage):
    entry = CacheEntry(kept.parent, b"key")
    kept.write_bytes(damage(kept.read_bytes()))
    assert entry.load(bytes) is None
    entry.store(CONTENT)
    assert entry.load(bytes) == CONTENT


def test_the_file_of_another_key_is_a_miss(kept):
    CacheEntry(kept.parent, b"other").store(b"other content")
    [other] = set(kept.parent.iterdir()) - {kept}
    other.replace(kept)
    assert CacheEntry(kept.parent, b"key").load(bytes) is None


def test_what_a_library_can_no_longer_read_is_a_miss(kept):
    entry = CacheEntry(kept.parent, b"key")
    entry.store(b"cno_such_module\nThing\n.")
    assert entry.load(pickle.loads) is None


def test_a_folder_in_an_entrys_place_is_done_without(kept):
    kept.unlink()
    kept.mkdir()
    entry = CacheEntry(kept.parent, b"key")
    entry.store(CONTENT)
    assert (entry.load(bytes), list(kept.parent.iterdir())) == (None, [kept])


def test_there_is_no_cache_where_none_can_be_made(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("EBN_CACHE", str(tmp_path / "file"))
    assert cache_folder("levels") is None


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have their own folders")
def test_the_cache_is_in_the_users_cache_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("EBN_CACHE", raising=False)
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    assert cache_folder("levels") == tmp_path / ".cache/ebnlang/levels"
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "other"))
    assert cache_folder("levels") == tmp_path / "other/ebnlang/levels"
