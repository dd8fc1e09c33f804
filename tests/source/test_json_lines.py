import json

import pytest

from ebnlang.source.json_lines import split_json_lines


@pytest.mark.parametrize(
    ("last", "is_torn"),
    [(b'{"level": "caf\\udce9"}', False), (b'{"level": "ca', True), (b'{"level": "\xc3', True)],
    ids=["a file name that is not UTF-8", "cut", "cut in a character"],
)
def test_a_last_line_is_left_out_only_if_its_reader_cannot_parse_it(last, is_torn):
    lines, cut_off = split_json_lines(b'{"format": 1}\n\n' + last, "state", json.loads)
    assert (lines[1:], cut_off) == ([] if is_torn else [(3, last)], is_torn)


@pytest.mark.parametrize("zeros", [1, 2, 4096])
@pytest.mark.parametrize("end", ["", "\n", '\n{"c"'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_the_zeros_that_a_power_cut_leaves_cost_no_whole_line(encoding, end, zeros):
    data = f'{{"a": 1}}\n{{"b": 2}}{end}'.encode(encoding) + bytes(zeros)
    lines = [(1, b'{"a": 1}'), (2, b'{"b": 2}')]
    assert split_json_lines(data, "log", json.loads) == (lines, "c" in end)
