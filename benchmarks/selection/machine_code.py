"""Counts the vector instructions in the kernels, as they are compiled for this processor."""

import re
from collections import Counter

import ebnlang
from benchmarks.selection.trials import Table, load
from ebnlang.engine.kernels import step_crowd, step_mind
from ebnlang.engine.kernels.state import jit

# Arithmetic on 64-bit floats, in x86's spelling and then ARM's.
_X86 = r"\tv?(?:add|sub|mul|div|min|max|fn?m(?:add|sub)\d+)"
_ARM = r"\tf(?:n?add|sub|n?mul|div|min|max|mla|mls|n?madd|n?msub)(?:nm)?"
VECTOR = re.compile(rf"{_X86}pd\t.*%([xyz]mm)|{_ARM}\b.*(\.2d)")
SCALAR = re.compile(rf"{_X86}sd\t|{_ARM}\td\d")
BITS = {"xmm": 128, ".2d": 128, "ymm": 256, "zmm": 512}


def vectors() -> Table:
    network = load("deathmatch-12")
    ebnlang.Mind(network).step({})
    ebnlang.Crowd(network, 1).step([network.defaults])
    rows = []
    for name, kernel in ("`Mind.step`", step_mind.step), ("`Crowd.step`", step_crowd.step):
        fresh = jit(_nrt=False, cache=False)(kernel.py_func)  # cached code cannot be inspected
        fresh.compile(kernel.signatures[0])
        code = fresh.inspect_asm(kernel.signatures[0])
        widths = Counter(BITS[x86 or arm] for x86, arm in VECTOR.findall(code))
        usual = f"{widths.most_common(1)[0][0]} bits" if widths else "none"
        rows.append([name, str(widths.total()), str(len(SCALAR.findall(code))), usual])
    return ["Arithmetic instructions", "Vector", "Scalar", "Usual width"], rows
