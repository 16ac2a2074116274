"""Reductions, scans, norms and softmax."""

from kit import *


def over_dims(g, x, **keywords):
    return call(x, g.pick(g.dim(x), g.dims(x)), g.chance(), **keywords) if g.chance(0.8) else call(x, **keywords)


def near_one(g):
    """Values whose products neither overflow nor vanish, whatever their order."""
    x = g.tensor(tame=True)
    if not x.is_floating_point():
        return x
    return 1 + x.sin() / max(x.numel(), 2) if x.numel() < 500 else torch.ones_like(x).copysign(x)


def in_float64(name, x, *rest, **keywords):
    """PyTorch's own products and norms drift as they grow long."""
    run = callable_of(name)
    return run(x.double(), *rest, **keywords).to(x.dtype) if x.is_floating_point() else run(x, *rest, **keywords)


def cosine_in_float32(name, *args):
    """In float16 the least norm rounds to 0, so a vector of zeros gives NaN."""
    return torch.where((result := callable_of(name)(*args)).isnan(), result, in_float32(name, *args))


def accumulator(g, x):
    dtype = g.dtype(DTYPES[1:])
    return {"dtype": dtype} if g.chance(0.15) and converts_portably(x, dtype) and dtype.itemsize >= 4 else {}


op(
    "sum",
    lambda g: over_dims(g, x := g.tensor(tame=True), **accumulator(g, x)),
    SUMMED,
    sweep=["x.OP()", "x.OP(0)", "x.OP(1)"],
)
op("mean", lambda g: over_dims(g, g.floats()), SUMMED, sweep=["x.OP()", "x.OP(0)", "x.OP(1)"])
op(
    "var std",
    lambda g: call(x := g.floats(), **g.some(dim=g.dims(x), keepdim=True, correction=g.pick(0, 1, 2))),
    SUMMED,
    sweep=["x.OP(1)", "x.var()", "x.var(0)"],
)
op(
    "norm",
    lambda g: call(x := g.floats(), g.pick(2, 2, 1, 0, 3, torch.inf, -torch.inf), **g.some(dim=g.dim(x))),
    SUMMED,
    by=in_float64,
    sweep=["x.OP()", "x.OP(2, 1)"],
)
op(
    "logsumexp",
    lambda g: call(x := g.tensor(tame=True), g.pick(g.dim(x), g.dims(x)), g.chance()),
    SUMMED,
    by=in_float32,
    sweep=["x.OP(0)", "x.OP(1)"],
)
op("amax amin", lambda g: over_dims(g, g.tensor()), ANY_ZERO, sweep=["x.OP(1)", "x.amax(0)"])
op("any all", lambda g: over_dims(g, g.tensor()), sweep=["zeros.any()", "zeros.any(0)", "zeros.any(1)", "x.all(1)"])
op(
    "max min argmax argmin",
    lambda g: call(*g.over_dim(g.tensor())),
    ANY_ZERO,
    sweep=["x.OP(1)", "x.max()", "x.max(0)", "x.argmax()", "x.argmax(0)"],
)
op(
    "count_nonzero",
    lambda g: call(x := g.tensor(), **g.some(dim=g.pick(g.dim(x), g.dims(x)))),
    sweep=["halfZeros.OP()", "halfZeros.OP(1)"],
)
op("prod", lambda g: call(*g.over_dim(near_one(g))), SUMMED, by=in_float64, sweep=["nearOne.OP(0)", "nearOne.OP(1)"])
op("cumprod", lambda g: call(x := near_one(g), g.dim(x)), SUMMED, sweep=["nearOne.OP(0)", "nearOne.OP(1)"])
op(
    "cumsum",
    lambda g: call(x := g.tensor(tame=True), g.dim(x), **accumulator(g, x)),
    SUMMED,
    sweep=["x.OP(0)", "x.OP(1)"],
)
op(
    "diff",
    lambda g: call(x := g.tensor(1, tame=True), g.pick(1, 1, 2, 0), g.dim(x), **g.some(prepend=x)),
    SUMMED,
    sweep="x.OP()",
)
op("softmax log_softmax", lambda g: call(x := g.floats(), g.dim(x)), SUMMED, by=in_float32, sweep=["x.OP(1)", "x.softmax(0)"])
op("normalize", lambda g: call(x := g.floats(1), g.pick(2, 2, 1, torch.inf), g.dim(x)), SUMMED, sweep="sw.OP(x)")
op(
    "cosine_similarity",
    lambda g: call(x := g.floats(1), g.like(x, g.broadcastable(x.shape), tame=True), g.dim(x)),
    SUMMED,
    by=cosine_in_float32,
    sweep="sw.OP(x, y)",
)
EXTREMES = ["max", "min", "amax", "amin", "argmax", "argmin"]
TESTS = ["any", "all", "count_nonzero"]
TOTALS = ["sum", "prod", "mean", "var", "std", "logsumexp"]


@cases
def every_dtype():
    for dtype in DTYPES:
        x = data(2, 5, dtype=dtype, low=-2, high=2)
        for op in ["max", "amin", "argmax", *TESTS]:
            yield case(op, x, 1)
        for op in ["sum", "prod", "mean", "var", "logsumexp"]:
            yield close(op, x, 1).within(4)
        yield close("norm", x, 2, 1)
        yield case("max", edges(dtype), 0)
        yield case("min", edges(dtype), 0)
        yield close("sum", data(2, 3, low=0), 0, dtype=dtype)


@cases
def dims():
    for x in layouts(2, 3, 2, low=-2, high=2):
        yield close("sum", x, (0, 2), True)
        yield close("std", x, 1)
        yield case("argmin", x)
        yield case("min", x, -2, True)
    x = data(2, 3)
    for op in ["sum", "mean", "var", "amax", *TESTS]:
        yield close(op, x, dim=[])
        yield case(op, x, dim=[0, -2]).refused("argument")
    for op in [*EXTREMES, *TESTS, *TOTALS]:
        yield close(op, data(), 0)
        yield close(op, data(0, 2), 0)
        yield close(op, data(0, 2), 1)
    for op in ["max", "amin", "argmax"]:
        yield case(op, x)
        yield case(op, data(0, 2)).refused("shape")
        yield case(op, x, 2).refused("index")
    yield case("argmax", x, keepdim=True)
    yield case("max", x, data(3, seed=1))
    yield case("min", x, data(dtype=torch.int64))


@cases
def special_values():
    x = torch.tensor([[1, nan, 3, nan], [2, 2, -inf, -inf], [inf, 0, inf, 0], [-inf] * 4, [0.1] * 4])
    for op in [*EXTREMES, *TESTS, *TOTALS]:
        yield close(op, x, 1)
    for op in ["amax", "amin"]:
        yield case(op, torch.cat([x, -x]).half(), 1)
    yield close("std", torch.tensor([1e30, -1e30]))
    yield close("var", 1e6 + data(8, low=0, high=1)).by(lambda x: x.double().var().float())
    yield close("mean", torch.tensor([6e4, 6e4], dtype=torch.float16))
    yield case("sum", torch.tensor([2049.0, 2049.0, 2049.0]), dtype=torch.float16)
    yield case("sum", torch.tensor([2**62, 1, 2**62]))


@cases
def corrections():
    x = data(2, 3)
    for op in ["var", "std"]:
        yield close(op, x, False)
        yield close(op, x, 0, False, True)
        for correction in [0, 0.5, -1, 3]:
            yield close(op, x, 1, correction=correction)


@cases
def norms():
    x = data(2, 3)
    for p in [0, 1, 2, 3, 0.5, -1, inf, -inf, "fro"]:
        yield close("norm", x, p)
        yield close("norm", torch.tensor([[0, 2], [nan, 1], [inf, 1]]), p, 1, True)
        yield close("norm", data(0, 2), p, 0)
    yield close("norm", torch.tensor([[1e30]]), 2, 1)
    yield close("norm", x, dtype=torch.float64)
    yield case("norm", x, dtype=torch.float16).refused("dtype")
    for dtype in [*FLOATS, torch.int64]:
        yield close("cosine_similarity", data(2, 3, dtype=dtype), data(3, dtype=dtype, seed=1)).within(4)
        yield close("cosine_similarity", torch.zeros(1, 2, dtype=dtype), data(1, 2, dtype=dtype))
    yield close("cosine_similarity", data(2, 1), data(2, 3, dtype=torch.int32), -1, 20.0)
    yield case("cosine_similarity", x, x, eps=-1.0).refused("argument")


ALONG_A_DIM = ["cumsum", "cumprod", "softmax", "log_softmax"]


@cases
def scans():
    for dtype in DTYPES:
        x = data(2, 5, dtype=dtype, low=-2, high=2)
        for op in ALONG_A_DIM:
            yield close(op, x, 1).within(2)
        yield close("cumsum", data(3, low=0), 0, dtype=dtype)
        yield close("normalize", x)
        yield case("diff", x)
    for x in layouts(3, 2):
        yield close("cumsum", x, 0).with_strides()
        yield close("softmax", x, 0).with_strides()
        yield close("normalize", x, 1, 0)
        yield close("diff", x, 2, 0)

    special = torch.tensor([[1, nan, 3], [2, -inf, 2], [inf, 0, -inf], [-inf] * 3, [1e4, -1e4, 0], [0] * 3])
    for op in ALONG_A_DIM:
        yield close(op, special, -1)
        yield close(op, data(), 0)
        yield close(op, data(0, 2), 0)
        yield case(op, data(2), 1).refused("index")
    yield close("softmax", data(3, dtype=torch.int64), 0, torch.float64)
    yield case("cumsum", torch.tensor([3e38, 3e38, -3e38]), 0)

    for p in [0, 1, 2, 3, inf]:
        yield close("normalize", special, p)
    yield close("normalize", data(2, 3), dim=(0, 1), eps=100.0)
    yield close("normalize", torch.zeros(1, 2, dtype=torch.float16))

    x = data(2, 5, dtype=torch.int32)
    for n in [0, 1, 3, 4, 9]:
        yield close("diff", x, n)
        yield close("diff", x, n, 0, data(1, 5), x)
    yield case("diff", x, -1).refused("argument")
    yield case("diff", data()).refused("shape")
    yield case("diff", x, prepend=data(2)).refused("shape")
    yield case("diff", x, append=data(3, 1)).refused("shape")
