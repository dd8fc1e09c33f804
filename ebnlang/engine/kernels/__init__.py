"""The selection cycle in machine code. The tables that it reads are described in `tables`."""
