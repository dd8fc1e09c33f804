"""One warning a file, named for its code, with its documentation as the docstring."""
