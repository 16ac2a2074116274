"""Sorting, searching and counting."""

from kit import *


def stably(name, x, dim, descending):
    return getattr(torch, name)(x, dim=dim, descending=descending, stable=True)


def first_of_sorted(_, x, k, dim, largest):
    torch.topk(x, k, dim, largest)
    return [part.narrow(dim, 0, k).clone() if x.ndim else part for part in stably("sort", x, dim, largest)]


def ascending(g):
    x = g.tensor(1, among=DTYPES[1:]).sort().values
    return x, g.like(x, [*x.shape[:-1], g.size()], x.dtype if g.chance(0.8) else g.dtype(DTYPES[1:]))


def draw_unique(g):
    """Along a dim, PyTorch sorts slices by a comparison that NaN breaks. It also numbers NaNs in any order."""
    keywords = g.some(return_inverse=True, return_counts=True, dim=g.dim(x := g.tensor()))
    require(keywords.keys() <= {"return_counts"} or not x.isnan().any())
    return call(x, **keywords)


op("sort argsort", lambda g: call(x := g.tensor(), g.dim(x), g.chance()), by=stably, sweep=["x.OP(1)", "x.sort(0)"])
# PyTorch's median reads past the end of a broadcast tensor, and casts NaN for an empty one of integers.
op(
    "median",
    lambda g: require((x := g.tensor()).numel() > 0 or x.is_floating_point()) or call(*g.over_dim(x)),
    ANY_ZERO,
    by=lambda _, x, *rest: x.contiguous().median(*rest),
    sweep=["x.OP(0)", "x.OP(1)", "x.OP()"],
)
op("searchsorted", lambda g: call(*ascending(g), **g.some(right=True, out_int32=True)), sweep="sw.OP(sorted, x)")
op(
    "bucketize",
    lambda g: call(g.tensor(), g.tensor(1, 1).sort().values, **g.some(right=True)),
    sweep="sw.OP(x, sorted)",
)
op("isin", lambda g: call(x := g.tensor(), g.like(x, [g.size()]), **g.some(invert=True)), sweep="sw.OP(x, few)")
# PyTorch takes elements that promotion makes equal for matches, so these promote exactly.
op("isin", lambda g: call(x := g.tensor(among=DTYPES[:3]), g.like(x, [g.size()], g.dtype())))
op(
    "unique unique_consecutive",
    draw_unique,
    ANY_ZERO,
    sweep=["x.unique()", "halfZeros.uniqueConsecutive()"],
)


def draw_topk(g):
    dim, size = g.dim_and_size(x := g.tensor())
    return call(x, g.integer(0, g.pick(size, min(size, 10))), dim, g.chance())


op("topk", draw_topk, by=first_of_sorted, sweep=["x.OP(2, 0)", "x.OP(2, 1)"])


def draw_bincount(g):
    x = g.indices(g.pick(3, 200), g.shape(1, 1))
    return call(x, **g.some(weights=g.like(x, dtype=g.dtype(FLOATS), tame=True), minlength=9))


op("bincount", draw_bincount, SUMMED, sweep="x.flatten().OP()")


def stable_sort(x, dim=-1, descending=False):
    return tuple(torch.sort(x, dim=dim, descending=descending, stable=True))


def stable_topk(x, k, dim=-1, largest=True):
    return tuple(part.narrow(dim, 0, k).clone() for part in stable_sort(x, dim, largest))


@cases
def sorting():
    for dtype in ALL:
        x = edges(dtype)
        yield case("sort", torch.cat([x, x]), descending=dtype.is_signed, stable=True)
    for dtype in DTYPES[1:]:
        yield case("topk", data(2, 6, dtype=dtype, low=0, high=3), 3).by(stable_topk)
        yield case("median", data(2, 6, dtype=dtype), 1)
    for x in layouts(3, 4, dtype=torch.int8):
        yield case("sort", x, 0, True).by(stable_sort).with_strides()
        yield case("argsort", x, stable=True)
        yield case("topk", x, 2, 0, False).by(stable_topk)
        yield case("median", x)
        # PyTorch reads a broadcast dim as if it were contiguous.
        yield case("median", x, 0, True).by(lambda x, *rest: tuple(x.contiguous().median(*rest)))
    for x in (data(), data(0), data(0, 2), torch.tensor([1, math.nan, 2, math.nan])):
        yield case("sort", x, stable=True)
        yield case("argsort", x, dim=0, stable=True)
        yield case("median", x)
        yield case("median", x, 0)
        yield case("topk", x, 0)
    yield case("topk", data(3), 4).refused("argument")
    yield case("topk", data(3), -1).refused("argument")
    yield case("topk", data(3, dtype=torch.bool), 1).refused("dtype")
    yield case("median", data(3, dtype=torch.bool)).refused("dtype")
    yield case("sort", data(3), 1).refused("index")


@cases
def searching():
    for dtype in DTYPES[1:]:
        x = edges(dtype)
        yield case("searchsorted", x.sort().values, x, right=dtype.is_signed)
        yield case("isin", x, x[::2])
    rows = data(2, 5, dtype=torch.int16, low=0, high=3)
    for values in layouts(2, 3, dtype=torch.int16, low=-1, high=4):
        yield case("searchsorted", rows, values, sorter=rows.argsort(), side="right")
        yield case("bucketize", values, torch.tensor([0.5, 2]), out_int32=True)
        yield case("isin", values, rows, invert=True)
    for number in (0.1, 2, 257, math.nan):
        yield case("bucketize", number, torch.tensor([0.1, 2]), right=True)
        yield case("searchsorted", torch.tensor([1, 2], dtype=torch.uint8), number)
        yield case("isin", torch.tensor([0.1, 2], dtype=torch.float16), number)
    yield case("isin", 2, rows)
    yield case("isin", rows, data(0))
    yield case("bucketize", data(2), data(0))
    yield case("searchsorted", rows, data(2, 0))
    yield case("searchsorted", rows, data(3, 1)).refused("shape")
    yield case("searchsorted", rows, 1).refused("shape")
    yield case("searchsorted", data(), data(1)).refused("shape")
    yield case("searchsorted", rows[0], 1, right=True, side="left").refused("argument")
    yield case("searchsorted", rows[0], 1, sorter=torch.arange(5) + 1).refused("index")
    yield case("searchsorted", rows[0], 1, sorter=torch.arange(4)).refused("shape")
    yield case("bucketize", 1, rows).refused("shape")
    yield case("isin", rows > 0, rows).refused("dtype")


@cases
def counting():
    everything = {"return_inverse": True, "return_counts": True}
    for dtype in ALL:
        yield case("unique", data(2, 4, low=0, high=3, dtype=torch.int8).to(dtype), **everything)
    for op in ("unique", "unique_consecutive"):
        for x in layouts(4, 2, 2, low=-1, high=0, dtype=torch.int8):
            yield case(op, x, return_counts=True)
            yield case(op, x, dim=0, return_inverse=True)
            yield case(op, x.double(), dim=-1)
        for x in (data(), data(0, 2), torch.tensor([math.nan, math.nan, 0.0, -0.0, 1])):
            yield case(op, x, **everything)
        yield case(op, data(0, 2), dim=0, **everything)
        yield case(op, data(0, 2), dim=1).refused("shape")
        yield case(op, data(), dim=0)
    bins = data(7, dtype=torch.int64, low=0, high=4)
    for dtype in DTYPES:
        yield case("bincount", bins.to(dtype), minlength=6)
    for dtype in (torch.int8, *FLOATS):
        yield close("bincount", bins, data(7, dtype=dtype))
    yield case("bincount", bins[:0], data(0), 2)
    yield case("bincount", bins - 9).refused("index")
    yield case("bincount", bins, data(6)).refused("shape")
    yield case("bincount", bins[None]).refused("shape")
    yield case("bincount", bins, minlength=-1).refused("argument")
