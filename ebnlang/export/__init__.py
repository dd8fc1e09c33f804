"""A network as one source file in C, C#, JavaScript or GDScript."""
