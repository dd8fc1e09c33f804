"""Exports the examples' networks again: python -m tools.exported_examples"""

from pathlib import Path

from ebnlang.export.targets import TARGETS, export
from ebnlang.loading import load
from ebnlang.source.files import write_whole

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
NETWORKS = {EXAMPLES / "godot" / "miner.ebn": "gdscript", EXAMPLES / "web" / "villager.ebn": "js"}


def files() -> dict[Path, str]:
    return {
        path.with_suffix(TARGETS[target].suffix): export(load(path), target, path.stem)
        for path, target in NETWORKS.items()
    }


if __name__ == "__main__":
    for path, source in files().items():
        write_whole(path, source)
