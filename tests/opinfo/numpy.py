"""The functions of stridewise/numpy."""

from kit import *

REALS = [torch.float16, torch.float32, torch.float64]
NUMBERS = [*INTEGERS, *REALS]
PLAIN = [torch.bool, *NUMBERS]
MODES = ["constant", "edge", "reflect", "symmetric", "wrap"]
METHODS = ["linear", "lower", "higher", "midpoint", "nearest"]

operands(octets="sw.randint(256, [R, C]).byte()", knots="sw.rand([32]).sort().values")


def timed(*calls):
    """Calls for the sweep, from what follows the name of the function in JavaScript and in Python."""
    return lambda name, python=None: [(f"numpy.{name}({js})", f"np.{python or name}({py})") for js, py in calls]


def axes(g, x):
    return g.some(axis=g.pick(g.dim(x), tuple(g.dims(x))), keepdims=True)


def draw_linspace(g):
    ends = [g.pick(0, 1, -3, 999, 0.1, -2.5, 1e-3) for _ in range(2)]
    if g.chance(0.3):
        ends[0] = g.new(g.pick([], [2]), g.pick(torch.float32, torch.float64), tame=True).nan_to_num(0, 1, -1)
    return call(*ends, g.size(), **g.some(endpoint=False, dtype=g.pick(torch.float32, torch.int64, torch.float64)))


def draw_percentile(g):
    x = g.tensor(among=NUMBERS, tame=True)
    # NumPy subtracts neighbours in their own dtype, which wraps.
    require(x.numel() > 0 and (x.is_floating_point() or x.double().abs().max() < torch.iinfo(x.dtype).max / 2))
    q = g.pick(0, 100, 50, 2, 99.5, 37.25, [25, 75], [0.5, 100, 33], torch.tensor([10, 62.5], dtype=torch.float64))
    # For a float64 result it would round that difference too.
    require(isinstance(q, (int, float)) or x.dtype not in REALS[:2])
    return call(x, q, **axes(g, x), **g.some(method=g.pick(*METHODS)))


def draw_moments(g):
    x = g.tensor(among=[*WHOLE, *REALS[1:]], tame=True)
    return call(x, **axes(g, x), **g.some(ddof=g.pick(0, 1, 2), dtype=torch.float64))


def draw_repeat(g):
    dim, size = g.dim_and_size(x := g.tensor(among=PLAIN))
    g.within_budget(*x.shape, 3)
    counts = [g.integer(0, 3) for _ in range(size)] or [1]
    return call(x, g.integer(0, 3)) if g.chance(0.3) else call(x, g.pick(2, [3], counts, torch.tensor(counts)), dim)


def draw_pad(g):
    x = g.tensor(1, 3, PLAIN + COMPLEX)

    def pairs(one):
        each = [[one(), one()] for _ in x.shape]
        return g.pick(one(), [one()], each[0], each[:1], [pair[:1] for pair in each], each, each)

    widest = g.pick(2, 2, 11)
    g.within_budget(*(size + widest for size in x.shape))
    mode = g.pick(*MODES)
    values = g.some(constant_values=pairs(lambda: g.pick(0, 1, 7))) if mode == "constant" else {}
    return call(x, pairs(lambda: g.integer(0, widest)), mode, **values)


def draw_split(g):
    dim, size = g.dim_and_size(x := g.tensor(1, among=PLAIN))
    return call(x, g.pick(1, 2, size or 1, g.cuts(size), [-1, size + 2]), dim)


def draw_meshgrid(g):
    vectors = [g.new(g.pick([g.integer(0, 5)], [2, 2], []), g.dtype(PLAIN)) for _ in range(g.integer(1, 3))]
    return call(*vectors, **g.some(indexing=g.pick("xy", "ij"), sparse=True))


def draw_interp(g):
    x, count = g.tensor(among=NUMBERS, tame=True), g.size()
    xp = g.new([count], g.dtype(NUMBERS), tame=True).nan_to_num(0, 9, -9).sort().values
    return call(x, xp, g.new([count], g.dtype(NUMBERS), tame=True), **g.some(left=-1, right=9.5))


def draw_histogram(g):
    x = g.tensor(among=[*INTEGERS, *REALS[1:]], tame=True).nan_to_num(0, 9, -9)
    bins = g.pick(1, 3, 10, [-2, 0, 0, 1, 50], [-0.5, 0.25, 3], torch.linspace(-3, 3, 7))
    return call(x, bins, **g.some(range=g.pick([0, 1], [-2.5, 7], [3, 3])))


def draw_weighted_histogram(g):
    (x, bins), keywords = draw_histogram(g)
    weights = torch.randint(1, 9, x.shape).to(g.pick(torch.int64, torch.float32, torch.float64))
    return call(x, bins, **keywords, **g.some(weights=weights, density=True))


def draw_bits(g, x, **more):
    return call(x, **g.some(axis=g.dim(x), bitorder=g.pick("big", "little"), **more))


def draw_unpackbits(g):
    # NumPy leaves the padding of an empty array unset.
    require((x := g.tensor(1, among=[torch.uint8])).numel() > 0)
    return draw_bits(g, x, count=g.pick(0, 3, 11, -5))


def draw_costs(g):
    shape = [min(g.size(), 300), min(g.size(), 300)]
    g.within_budget(*shape)
    costs = g.pick(torch.rand(shape), torch.randint(3, shape), torch.rand(shape, dtype=torch.float64).mul(4).clamp(max=1))
    maximize = g.chance(0.3)
    if g.chance(0.3):
        costs = costs.double().masked_fill(torch.rand(shape) < 0.4, -inf if maximize else inf)
    return call(costs, maximize)


WHOLE_AND_ROWS = timed(("x", "x.numpy()"), ("x, 0", "x.numpy(), 0"), ("x, 1", "x.numpy(), 1"))
op("numpy.linspace", draw_linspace, sweep=timed(("0, 1, R * C", "0, 1, R * C"))("linspace"))
op("numpy.median", lambda g: call(x := g.tensor(among=PLAIN, tame=True), **axes(g, x)), ANY_ZERO, samples=10,
   sweep=WHOLE_AND_ROWS("median"))
op("numpy.percentile", draw_percentile, SUMMED, samples=12, sweep=timed(("x, 95, 1", "x.numpy(), 95, 1"))("percentile"))
op("numpy.var numpy.std", draw_moments, SUMMED, sweep=WHOLE_AND_ROWS("std"))
op("numpy.repeat", draw_repeat, sweep=timed(("x, 2, 1", "x.numpy(), 2, 1"))("repeat"))
op("numpy.pad", draw_pad, samples=16, sweep=timed(("x, 2", "x.numpy(), 2"), ("x, 2, 'wrap'", "x.numpy(), 2, 'wrap'"))("pad"))
op("numpy.split", draw_split, sweep=UNTIMED)
op("numpy.meshgrid", draw_meshgrid, quadratic=True, sweep=timed(("row, column", "row.numpy(), column.numpy()"))("meshgrid"))
op("numpy.interp", draw_interp, ANY_ZERO, samples=10,
   sweep=timed(("x, knots, few", "x.numpy(), knots.numpy(), few.numpy()"))("interp"))
op("numpy.histogram", draw_histogram, ANY_ZERO, samples=10, sweep=timed(("x", "x.numpy()"))("histogram"))
op("numpy.histogram", draw_weighted_histogram, CLOSE)
op("numpy.packbits", lambda g: draw_bits(g, g.tensor(among=WHOLE)), sweep=timed(("mask, 1", "mask.numpy(), 1"))("packbits"))
op("numpy.unpackbits", draw_unpackbits, sweep=timed(("octets, 1", "octets.numpy(), 1"))("unpackbits"))
op("numpy.bitwise_count", lambda g: call(g.tensor(among=[*WHOLE, *ALL[-3:]])),
   sweep=timed(("octets", "octets.numpy()"))("bitwiseCount", "bitwise_count"))
op("numpy.linear_sum_assignment", draw_costs, samples=12, quadratic=True,
   sweep=[("numpy.linearSumAssignment(weights)", "scipy.optimize.linear_sum_assignment(weights.numpy())")])


@cases
def rounding_and_ends():
    yield case("numpy.linspace", 0, 999, 61)
    yield case("numpy.linspace", 0, 5e-324, 4)
    yield case("numpy.linspace", -2.5, 1, 1)
    yield case("numpy.linspace", -3, 0, 5, dtype=torch.int32)
    yield case("numpy.median", torch.tensor([[inf, inf, 1, inf], [1, nan, 2, 3], [0.1, 0.7, 0.3, 9]]), 1)
    yield case("numpy.median", data(2, 0), 1)
    yield case("numpy.median", data(2, 3), axis=())
    yield case("numpy.var", data(2, 3), axis=())
    yield case("numpy.percentile", edges(torch.int64), [15, 90], method="nearest")
    yield case("numpy.interp", [0, 1, 1.5, 2, 2.5, 3, 4, nan], [1, 2, 2, 3], [inf, 5, 6, -inf])
    yield case("numpy.interp", 0.25, [0, 1], [0, 255])
    yield close("numpy.interp", [-180, -170, 10, 725.5], [190, -190, 350, -350], [5, 10, 3, 4], period=360)
    yield case("numpy.histogram", torch.arange(11, dtype=torch.float64) / 10, 10)
    yield case("numpy.histogram", torch.tensor([nan, 0.5, inf]), 2, [0, 1])
    yield case("numpy.histogram", data(0), 2)
    for mode in MODES:
        yield case("numpy.pad", torch.arange(3), [8, 13], mode)
    for dtype in INTEGERS:
        yield case("numpy.bitwise_count", edges(dtype))
    yield case("numpy.packbits", data(3, 150, dtype=torch.bool), 1)
    yield case("numpy.unpackbits", data(37, dtype=torch.uint8, high=255))
    yield case("numpy.linear_sum_assignment", torch.ones(4, 6))
    yield case("numpy.linear_sum_assignment", data(19, 17, dtype=torch.uint8, high=3))


@cases
def refusals():
    x = data(2, 3)
    yield case("numpy.linspace", 0, 1, -1).refused("argument")
    yield case("numpy.percentile", x, 101).refused("argument")
    yield case("numpy.median", x, 2).refused("index")
    yield case("numpy.repeat", x, [1, 2], 1).refused("shape")
    yield case("numpy.pad", x, -1).refused("argument")
    yield case("numpy.pad", x, [1, 2, 3]).refused("shape")
    yield case("numpy.pad", x[:0], 1, "edge").refused("shape")
    yield case("numpy.pad", x, 1, "edge", constant_values=1).refused("argument")
    yield case("numpy.split", x, 2, 1).refused("shape")
    yield case("numpy.interp", x, [0, 1], [0]).refused("shape")
    yield case("numpy.histogram", x, [1, 0]).refused("argument")
    yield case("numpy.histogram", x / 0).refused("argument")
    yield case("numpy.packbits", x).refused("dtype")
    yield case("numpy.unpackbits", x.long()).refused("dtype")
    yield case("numpy.bitwise_count", x).refused("dtype")
    yield case("numpy.linear_sum_assignment", x[0]).refused("shape")
    for bad in [[1, nan], [1, -inf], [inf, inf]]:
        yield case("numpy.linear_sum_assignment", torch.tensor([[1, 2], bad])).refused("argument")
    yield case("numpy.linear_sum_assignment", torch.tensor([[1, inf]]), True).refused("argument")
