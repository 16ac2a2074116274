"""Reducing into slices, and writing to row-major positions."""

from kit import *


def draw_index_reduce(g):
    # PyTorch rounds half dtypes at every step.
    dim, size = g.dim_and_size(x := g.tensor(1, among=[*INTEGERS, *FLOATS[2:]], tame=True))
    count = g.integer(0, 5)
    source = g.like(x, g.resized(x, dim, count), tame=True)
    require(not x.is_complex() and (source.numel() > 0 or count == 0))
    return call(x, dim, g.indices(size, [count]), source, g.pick("prod", "mean", "amax", "amin"), **g.some(include_self=False))


def draw_put(g):
    accumulates = g.chance()
    x = g.tensor(tame=True) if accumulates else g.tensor(among=DTYPES + COMPLEX)
    index = g.indices(x.numel(), g.shape(0, 2), negative=True, narrow=False)
    source = g.like(x, g.pick(index.shape, [index.numel()]), tame=accumulates)
    return call(x, index.contiguous(), source.contiguous(), accumulates)


op("index_reduce", draw_index_reduce, SUMMED, samples=12, sweep=["x.OP(0, rows, y, 'amax')", "x.OP(1, columns, y, 'mean')"])
op("put", draw_put, SUMMED, samples=10, sweep=["x.OP(points, plain)", "x.OP(points, plain, true)"])


@cases
def repeats_and_refusals():
    x, twice = data(2, 3), torch.tensor([1, 1])
    yield case("put", x.T, torch.tensor([1, -1, 1]), data(3, seed=1))
    yield case("index_reduce", x.long(), 0, twice, data(2, 3, seed=1).long(), "mean")
    yield case("put", x, torch.tensor([0, 6]), data(2)).refused("index")
    yield case("put", x, twice, data(3)).refused("shape")
    yield case("put", x, twice.int(), data(2)).refused("dtype")
    yield case("index_reduce", x, 0, twice + 1, x, "amax").refused("index")
    yield case("index_reduce", x, 0, twice, x, "sum").refused("argument")
    yield case("index_reduce", x, 1, twice, x, "prod").refused("shape")
