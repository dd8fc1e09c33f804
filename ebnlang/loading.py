"""From a NET (a path, or a bundled name) to a checked Network."""

import os
from dataclasses import replace
from pathlib import Path

from ebnlang.link.imports import Reader, resolved
from ebnlang.link.linker import Linked, link
from ebnlang.link.network import Network
from ebnlang.source import limits
from ebnlang.source.bundled import bundled_networks
from ebnlang.source.decoding import read_bytes, read_text
from ebnlang.source.diagnostic import CompileError, error, errors_among
from ebnlang.source.errors import UserError
from ebnlang.source.names import fold, nearest
from ebnlang.source.span import Source, Span
from ebnlang.syntax.front_ends import is_compiled, is_source


def load(net: str | os.PathLike[str]) -> Network:
    """The network in an .ebn, .bdi or .ebnc file, or the bundled one of that name."""
    return runnable(read_network(net))


def loads(text: str) -> Network:
    """The network that this text defines. It may import bundled files and absolute paths."""
    return runnable(link(Source("<text>", text), None, read_source))


def read_source(path: Path) -> str:
    return read_text(path, limits.SOURCE_BYTES)


def locate(net: str | os.PathLike[str]) -> Path:
    """A file wins over a bundled network of the same name."""
    path = Path(net)
    is_bare = isinstance(net, str) and path.name == net
    if not is_bare or os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for a long name
        return path
    known = bundled_networks()
    if path.suffix and fold(path.stem) in known:
        raise UserError(f"there is no file {net}; for the bundled network, write {path.stem}")
    if path.suffix:
        return path
    if fold(path.name) in known:
        return known[fold(path.name)]
    # By stem, since a suffix would make the user's own file look less alike than a bundled one.
    files = sorted(Path().glob("*.*"), key=is_source)  # a source wins over what it compiles to
    beside = {each.stem: each.name for each in files if is_source(each) or is_compiled(each)}
    meant = nearest(path.name, [*known, *beside])
    hint = f"; did you mean {beside.get(meant, meant)}?" if meant else ""
    raise UserError(f"no file or bundled network is called {net or repr(net)}{hint}")


def read_network(net: str | os.PathLike[str], read: Reader = read_source) -> Linked:
    """As much as can be made of a NET. Only a root that cannot be read raises UserError."""
    path = locate(net)
    if is_compiled(path):
        from ebnlang.link.ebnc import unpack  # zipfile is slow to import

        compiled = unpack(read_bytes(path, limits.COMPILED_BYTES), str(path))
        source, network = Source(str(path), ""), replace(compiled.network, path=resolved(path))
        return Linked(source, network, paths=(resolved(path),), partial=network, compiled=compiled)
    return link(Source(str(path), read(path)), path, read)


def runnable(linked: Linked) -> Network:
    """The network, unless it has errors or is only a library."""
    network = linked.network
    if network is None:
        raise CompileError(errors_among(linked.diagnostics))
    lacking = [kind for kind in ("goals", "modules") if not getattr(network, kind)]
    if lacking:
        message = f"this network has no {' and no '.join(lacking)}, so it cannot run"
        hint = "a network needs a `Goal` and a `Module`; a library is only imported"
        if linked.trees and linked.trees[-1].beliefs is not None:
            hint = (
                "an agent needs a desire (`des`) that an act achieves, or that is itself an action"
            )
        raise CompileError([error("empty-network", message, Span(linked.source, 0, 0), hint=hint)])
    if linked.compiled:
        from ebnlang.engine.compiled import offer_tables  # only a network that will run needs numpy

        offer_tables(network, linked.compiled.form, linked.compiled.arrays)
    return network
