"""Histograms between edges, and msort."""

from kit import *

operands(edges="sw.rand([32]).sort().values.to(DTYPE)")


def draw_histogram(g):
    x = g.tensor(among=FLOATS[2:], tame=True).nan_to_num(0, 9, -9)
    keywords = g.some(weight=torch.randint(1, 9, x.shape).to(x.dtype), density=True)
    if g.chance(0.4):
        return call(x, torch.randn(g.integer(2, 9), dtype=x.dtype).sort().values, **keywords)
    return call(x, g.pick(1, 4, 16), **keywords, **g.some(range=g.pick([0, 1], [-2.5, 7.5], [3, 3])))


op("histogram", draw_histogram, CLOSE, samples=12, sweep=["x.OP(100)", "x.OP(edges)"])
op("msort", lambda g: call(g.tensor()), ANY_ZERO, sweep="x.OP()")


@cases
def edges_and_refusals():
    x = torch.arange(11) / 10
    yield case("histogram", x, 10)
    yield case("histogram", torch.tensor([nan, 0.5, 1, inf]), torch.tensor([0, 0.5, 1]))
    yield case("histogram", x[:0], 2)
    yield case("histogram", x.long(), 2).refused("dtype")
    yield case("histogram", x, 0).refused("argument")
    yield case("histogram", x / 0, 2).refused("argument")
    yield case("histogram", x, x.double()).refused("dtype")
    yield case("histogram", x, 2, weight=x[:2]).refused("shape")
