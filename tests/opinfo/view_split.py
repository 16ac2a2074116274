"""Splitting along a fixed dim."""

from kit import *

op("hsplit vsplit dsplit", lambda g: call(g.any(1), g.pick(1, 2, 3, g.cuts(4), [-1, 9])), sweep=UNTIMED)


@cases
def refusals():
    yield case("hsplit", data(2, 3), 2).refused("shape")
    yield case("hsplit", data(2, 3), 0).refused("argument")
    yield case("vsplit", data(2), 2).refused("shape")
    yield case("dsplit", data(2, 2), 2).refused("shape")
