"""import-linter holds the layers of packages. These are the rules that it cannot state."""

import subprocess
import sys

import grimp
import networkx as nx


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
