"""Combinations, and diagflat."""

from kit import *

# Other tests stretch these calls, so a matrix or a larger r would give gigabytes. tests/ops/join.test.js has those.
op("diagflat", lambda g: call(g.new(g.pick([], [2], [3]), g.dtype()), **g.some(offset=g.integer(-2, 2))), quadratic=True,
   sweep="row.narrow(0, 0, 3).OP()")
op(
    "combinations",
    lambda g: call(g.new([g.integer(0, 6)], g.dtype()), g.pick(0, 1, 2, 2), g.chance()),
    quadratic=True,
    samples=10,
    sweep="sw.OP(few, 3)",
)


@cases
def refusals():
    yield case("combinations", data(2, 2)).refused("shape")
    yield case("combinations", data(2), -1).refused("argument")
