"""Reductions that skip NaN or give two results, and running extremes."""

from kit import *


def over_dims(g, x):
    return call(x, **g.some(dim=g.pick(g.dim(x), g.dims(x)), keepdim=True, dtype=g.pick(None, None, torch.float64)))


def in_float64(name, x, **keywords):
    """PyTorch's nansum adds strided elements one by one in their own dtype, so a long sum drifts."""
    result = callable_of(name)(x, **keywords)
    return callable_of(name)(x.double(), **keywords).to(result.dtype) if x.is_floating_point() else result


def draw_moments(g):
    """Whether PyTorch's mean of an infinity is NaN depends on where that lies."""
    require(not (x := g.floats()).isinf().any())
    return call(x, **g.some(dim=g.dims(x), keepdim=True, correction=g.pick(0, 1, 2)))


op("nansum", lambda g: over_dims(g, g.tensor(tame=True)), SUMMED, by=in_float64, sweep=["x.OP()", "x.OP(0)", "x.OP(1)"])
op("nanmean", lambda g: over_dims(g, g.floats()), SUMMED, by=in_float64, sweep=["x.OP()", "x.OP(1)"])
op(
    "aminmax",
    lambda g: call(x := g.tensor(), **g.some(dim=g.dim(x), keepdim=True)),
    ANY_ZERO,
    sweep=["x.OP()", "x.OP({ dim: 1 })"],
)
op(
    "var_mean std_mean",
    draw_moments,
    SUMMED,
    sweep=["sw.OP(x, 1)", "sw.varMean(x)"],
)
op("cummax cummin", lambda g: call(x := g.tensor(), g.dim_and_size(x)[0]), sweep=["x.OP(1)", "x.cummax(0)"])
op("logcumsumexp", lambda g: call(x := g.floats(), g.dim(x)), SUMMED, sweep=["x.OP(0)", "x.OP(1)"])


@cases
def special_values():
    x = torch.tensor([[1, nan, 3, nan], [2, 2, -inf, -inf], [inf, 0, inf, 0], [-inf] * 4, [nan] * 4, [1e4, 0, 1e4, 9]])
    for name in "nansum nanmean cummax cummin logcumsumexp".split():
        for values in (x, data(), data(0, 2)):
            yield close(name, values, -1)
        yield close(name, x, 0)
    yield close("logcumsumexp", torch.tensor([0, -40, -41]).double(), 0)
    yield close("logcumsumexp", torch.tensor([0.0, -40]), 0)
    yield case("nansum", x[0] + 0.5, dtype=torch.int32)
    yield case("aminmax", x, dim=1)
    yield case("aminmax", data(0, 2)).refused("shape")
    yield close("var_mean", data(2, 3), False)
    yield close("std_mean", data(2, 3), 0, False, True)
    yield case("nanmean", torch.tensor([1])).refused("dtype")
    yield case("logcumsumexp", torch.tensor([1]), 0).refused("dtype")
