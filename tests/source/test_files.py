import os

import pytest

from ebnlang.source.errors import UserError
from ebnlang.source.files import refuse_overwriting, write_whole


def test_writing_keeps_the_mode_and_follows_a_link(tmp_path):
    target, link = tmp_path / "a.ebn", tmp_path / "link.ebn"
    target.write_text("old")
    target.chmod(0o640)
    link.symlink_to(target)
    write_whole(link, "new")
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("new", 0o640)
    assert sorted(tmp_path.iterdir()) == [target, link]


def test_writing_keeps_a_files_other_names(tmp_path):
    (tmp_path / "a").write_text("longer than the new text")
    (tmp_path / "b").hardlink_to(tmp_path / "a")
    write_whole(tmp_path / "a", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new", "new"]


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="gives a file away")
@pytest.mark.parametrize("may_give", [True, False])
def test_writing_keeps_the_owner(tmp_path, monkeypatch, may_give):
    def refuse(*_):
        raise PermissionError

    (path := tmp_path / "a").write_text("old")
    os.chown(path, 1234, 5678)
    if not may_give:
        monkeypatch.setattr(os, "chown", refuse)
    write_whole(path, "new")
    assert (path.read_text(), path.stat().st_uid, path.stat().st_gid) == ("new", 1234, 5678)


def test_a_rewritten_file_has_a_new_time(tmp_path):
    (path := tmp_path / "a").write_text("old")
    os.utime(path, (0, 0))
    write_whole(path, "new")
    assert path.stat().st_mtime > 0


def test_an_output_may_not_be_an_input_under_any_name(tmp_path):
    (given := tmp_path / "a").write_text("old")
    (other_name := tmp_path / "b").hardlink_to(given)
    inputs = [given, tmp_path / "not yet"]
    refuse_overwriting(tmp_path / "c", inputs)
    for target in other_name, *inputs:
        with pytest.raises(UserError, match="needs that file"):
            refuse_overwriting(target, inputs)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(UserError, match=r"cannot write .*nowhere.*No such file"):
        write_whole(tmp_path / "nowhere" / "a.ebn", "text")
