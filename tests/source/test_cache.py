import pickle

import pytest

from ebnlang.source.cache import Entry

CONTENT = bytes(range(256)) * 40


@pytest.fixture
def kept(tmp_path):
    """The file of an entry that has been stored."""
    Entry(tmp_path, b"key").store(CONTENT)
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
    entry = Entry(kept.parent, b"key")
    kept.write_bytes(damage(kept.read_bytes()))
    assert entry.load(bytes) is None
    entry.store(CONTENT)
    assert entry.load(bytes) == CONTENT


def test_the_file_of_another_key_is_a_miss(kept):
    Entry(kept.parent, b"other").store(b"other content")
    [other] = set(kept.parent.iterdir()) - {kept}
    other.replace(kept)
    assert Entry(kept.parent, b"key").load(bytes) is None


def test_what_a_library_can_no_longer_read_is_a_miss(kept):
    entry = Entry(kept.parent, b"key")
    entry.store(b"cno_such_module\nThing\n.")
    assert entry.load(pickle.loads) is None


def test_a_folder_in_an_entrys_place_is_done_without(kept):
    kept.unlink()
    kept.mkdir()
    entry = Entry(kept.parent, b"key")
    entry.store(CONTENT)
    assert (entry.load(bytes), list(kept.parent.iterdir())) == (None, [kept])
