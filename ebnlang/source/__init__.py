"""What every phase shares: text and its spans, names, diagnostics, and files read or written."""
