"""The selection cycle in machine code, as docs/language/selection.md defines it.

A cycle runs `truth`, `spread` and `selection` in turn, on the arrays that `tables` and `state`
describe: the thesis's section 2.1.2. Under `Spreading planned`, `planned` takes the place of
`spread`, and runs `ways`, `ordering` and `weariness`. `trust` serves both. `step_mind` and
`step_crowd` drive those. `lanes`, `bundle` and `short_range` extend numba.
"""
