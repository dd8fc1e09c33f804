"""The C on other compilers and processors. It takes minutes, so it runs only when asked:

EBN_PLATFORMS=1 pytest tests/export/test_platforms.py
"""

import os

import pytest

from ebnlang.export.targets import export
from tests.export import cases, hosts

pytestmark = pytest.mark.skipif(
    not os.environ.get("EBN_PLATFORMS"), reason="EBN_PLATFORMS=1 asks for other platforms"
)

WASM = "clang --target=wasm32 -std=c99 -O2 -ffreestanding -nostdlib -mbulk-memory -Dmain=drive"
WASM += " -Wl,--no-entry,--export=drive,--allow-undefined"
# The compiler, and what runs its program.
PLATFORMS = {
    "clang": ("clang -std=c99 -O2 -march=native", ""),
    "clang++": ("clang++ -x c++ -std=c++11 -O2 -march=native", ""),
    "gcc": ("gcc -std=gnu99 -O2 -march=native", ""),
    "arm": ("aarch64-linux-gnu-gcc -std=gnu99 -O2 -static", "qemu-aarch64"),
    "clang-arm": ("clang --target=aarch64-linux-gnu -std=c99 -O2 -static", "qemu-aarch64"),
    "windows": ("x86_64-w64-mingw32-gcc -std=c99 -O2", "wine"),
    "wasm": (WASM, "node"),
    # Clang 14 compiles some of its own vectors wrongly for WebAssembly.
    "wasm-simd": (f"{WASM} -msimd128 -fno-slp-vectorize", "node"),
}
# As Unreal and windows.h have them.
MACROS = """
#define check(expr) do { if (!(expr)) __builtin_trap(); } while (0)
#define verify(expr) check(expr)
#define ensure(expr) (!!(expr))
#define PI (3.1415926535897932f)
#define TEXT(x) L##x
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define near
#define far
#define small char
#define interface struct
#define IN
#define OUT
"""
CALLS = """
#include "a.h"
#include "b.h"
#include "a.h"
int FUNCTION(void) {
    a_mind a; b_mind b;
    double inputs[A_INPUTS + B_INPUTS];
    unsigned char selected[A_MODULES + B_MODULES];
    a_reset(&a), a_defaults(inputs);
    int bad = a_step(&a, inputs, selected);
    b_reset(&b), b_defaults(inputs);
    return bad + b_step(&b, inputs, selected);
}
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The cases, their folder, and what plain gcc makes of them."""
    folder = tmp_path_factory.mktemp("platforms")
    some = [cases.conformance_case(p, False, n % 3 > 0) for n, p in enumerate(cases.CONFORMANCE)]
    some += [cases.random_case(seed, False, seed % 3 > 0) for seed in range(1000, 1012)]
    return some, folder, hosts.run("c", some, folder, compiler=["gcc", "-std=c99", "-O0"])


def run(program, runner, folder, script=""):
    home = {"WINEPREFIX": str(folder / "wine"), "WINEDEBUG": "-all"}
    return hosts.call(*runner, program, input=script, env=os.environ | home).stdout


@pytest.mark.parametrize("platform", PLATFORMS)
def test_it_selects_as_a_mind_with_the_bits_of_gcc(platform, built):
    some, folder, expected = built
    compiler, runner = (each.split() for each in PLATFORMS[platform])
    hosts.need(compiler[0], *runner)
    source = hosts.c_program(len(some), folder)
    if platform.startswith("wasm"):
        hosts.need("wasm-ld")
        usual, bare = ((hosts.DRIVERS / n).read_text() for n in ("start.inc", "start_wasm.inc"))
        text = source.read_text().replace(usual, bare)
        source.write_text(text.removesuffix("}\n") + "    return 0;\n}\n")
        runner.append(hosts.DRIVERS / "wasm.mjs")
    hosts.call(*compiler, *hosts.WARNINGS, source, "-o", program := folder / f"{platform}.exe")
    found = hosts.results(run(program, runner, folder, (folder / "script.txt").read_text()))
    assert cases.first_differences(some, found) == []
    # Unlike ==, repr tells 0.0 from -0.0.
    assert [n for n, each in enumerate(expected) if repr(each) != repr(found[n])] == []


@pytest.mark.parametrize("platform", ["clang++", "g++", "windows"])
def test_two_networks_in_two_files_among_a_games_macros(platform, built, tmp_path):
    compiler, runner = PLATFORMS.get(platform, ("g++ -x c++ -O2 -march=native", ""))
    hosts.need(compiler.split()[0], *runner.split())
    for name, unrolls in ("a", True), ("b", False):
        network = cases.random_case(1000 + unrolls, False, unrolls).network
        (tmp_path / f"{name}.h").write_text(export(network, "c", name, unrolls))
    before = "#include <windows.h>\n" if platform == "windows" else MACROS
    main = "int other(void);\nint main(void) { return one() + other(); }\n"
    (tmp_path / "one.c").write_text(before + CALLS.replace("FUNCTION", "one") + main)
    (tmp_path / "other.c").write_text(before + CALLS.replace("FUNCTION", "other"))
    hosts.call(*compiler.split(), *hosts.WARNINGS, "one.c", "other.c", "-o", "a.exe", cwd=tmp_path)
    assert run(tmp_path / "a.exe", runner.split(), built[1]) == ""
