"""`python -m ebnlang` is the `ebn` command."""

from ebnlang.cli.main import main

if __name__ == "__main__":
    main()
