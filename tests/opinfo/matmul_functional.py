"""The layers and distances of torch.nn.functional that are made from products."""

from kit import *

NORMS = [2, 2, 1, 0, 3, inf]


def draw_linear(g):
    shapes = [g.pick("k", "mk", "mk", "bmk"), *g.pick(["nk"], ["k"], ["nk", "n"], ["nk", "n"], ["nk", ""])]
    return call(*g.shaped(*shapes))


def draw_pairwise_distance(g):
    x = g.floats()
    return call(x, g.other(x, tame=True), **g.some(p=g.pick(*NORMS), eps=0.5, keepdim=True))


op("linear", draw_linear, SUMMED, sweep="sw.OP(x, weights.t(), few.narrow(0, 0, 16))")
op(
    "pdist",
    lambda g: call(g.tensor(2, 2, FLOATS[2:], tame=True)[:150], g.pick(*NORMS)),
    SUMMED,
    sweep="sw.OP(weights)",
    quadratic=True,
)
op("pairwise_distance", draw_pairwise_distance, SUMMED, sweep="sw.OP(x, y)")


@cases
def small_and_refused():
    x = data(2, 3)
    for shape in ([0, 2], [1, 2], [3, 0]):
        yield close("pdist", data(*shape))
    yield case("pdist", torch.tensor([[1, nan], [0, 2], [inf, 3], [inf, 5], [4, 7]]), inf)
    yield close("linear", data(2, 0), data(3, 0), data(3))
    yield case("linear", x, data(3, 2)).refused("shape")
    yield case("linear", x, x, data(3)).refused("shape")
    yield case("linear", x, x.double()).refused("dtype")
    yield case("pdist", data(3)).refused("shape")
    yield case("pdist", x, -1).refused("argument")
