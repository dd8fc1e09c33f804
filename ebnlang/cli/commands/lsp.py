"""ebn lsp: the language server."""


def command() -> None:
    """Serve an editor.

    It speaks the Language Server Protocol, on standard input and output.

    Example: ebn lsp
    """
    from ebnlang.lsp.server import serve
    from ebnlang.shooter.vocabulary import STANDARD

    if not serve(STANDARD):
        raise SystemExit(1)  # as the protocol asks, when the editor has not said `shutdown`
