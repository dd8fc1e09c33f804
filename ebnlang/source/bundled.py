"""The files that ship with the package: grammars, networks and levels."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled_folder(name: str) -> Path:
    """A wheel holds the data folders inside the package; a checkout holds them beside it."""
    installed = _PACKAGE / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


def is_bundled(path: Path) -> bool:
    """Whether this resolved path is that of a bundled network."""
    known = bundled_networks().get(path.stem)
    return known is not None and known.resolve() == path


def bundled_networks() -> dict[str, Path]:
    return _files_by_name(("stdlib", "specs"), (".ebn", ".bdi"))


def bundled_levels() -> dict[str, Path]:
    return _files_by_name(("levels",), (".map",))


def _files_by_name(folders: tuple[str, ...], suffixes: tuple[str, ...]) -> dict[str, Path]:
    return {
        path.stem: path
        for folder in folders
        for path in sorted(bundled_folder(folder).iterdir())
        if path.suffix in suffixes
    }
