"""import-linter holds the layers of packages. These are the rules that it cannot state."""

import subprocess
import sys
from pathlib import Path

import grimp
import networkx as nx

ROOT = Path(__file__).parents[1]


def test_no_modules_import_each_other_even_lazily():
    imports = grimp.build_graph("ebnlang", cache_dir=None)
    graph = nx.DiGraph({m: imports.find_modules_directly_imported_by(m) for m in imports.modules})
    assert graph.has_edge("ebnlang.loading", "ebnlang.engine.compiled")  # one within a function
    assert [each for each in nx.strongly_connected_components(graph) if len(each) > 1] == []


def test_the_general_packages_load_nothing_of_the_shooter():
    program = """
import importlib, pkgutil, sys
for name in "agent", "bridges", "lab", "lint", "lsp", "trace", "viewer":
    package = importlib.import_module(f"ebnlang.{name}")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)
print([name for name in sys.modules if name.startswith("ebnlang.shooter")])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"


def test_the_benchmarks_and_tools_still_find_what_they_import():
    graph = grimp.build_graph("benchmarks", "tools", cache_dir=None)
    modules = [name for name in graph.modules if not name.endswith("__main__")]  # it would run
    assert "benchmarks.selection.machine_code" in modules
    subprocess.run([sys.executable, "-c", f"import {', '.join(modules)}"], cwd=ROOT, check=True)
