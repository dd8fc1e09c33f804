"""The front end for .bdi files: clauses of beliefs, desires and acts, made into blocks."""
