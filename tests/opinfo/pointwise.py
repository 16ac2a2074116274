"""Arithmetic, comparisons, activations and choices."""

from kit import *

op(
    "where",
    lambda g: call(g.mask(g.broadcastable((x := g.tensor()).shape)), x, g.operand(x)),
    sweep=["sw.OP(mask, x, y)", "sw.OP(rowMask.unsqueeze(1), x, row)"],
    in_place=False,
)


def pair(g, among=DTYPES):
    x = g.tensor(among=among)
    return x, g.operand(x, among)


def divisible(g):
    """Dividing the least integer by -1 crashes PyTorch, and its vector code fails where a quotient overflows."""
    x, y = pair(g)
    require(not ((x / y).isinf() & (y != 0) & x.isfinite()).any())
    require(x.dtype not in INTEGERS[3:] or not ((x == torch.iinfo(x.dtype).min) & (torch.as_tensor(y) == -1)).any())
    return x, y


op("neg abs isnan isinf isfinite logical_not floor ceil trunc round", lambda g: call(g.tensor()), sweep="sw.OP(x)")
op("sign relu", lambda g: call(g.tensor()), ANY_ZERO, sweep=["sw.sign(x)", "sw.relu(signed)"])
op("bitwise_not", lambda g: call(g.tensor(among=WHOLE)), sweep="sw.OP(x)")
op("square sqrt rsqrt reciprocal exp expm1 log log2 log10 log1p", lambda g: call(g.tensor()), CLOSE, sweep="sw.OP(x)")
op("sin cos tan asin acos atan sinh cosh tanh asinh atanh", lambda g: call(g.tensor()), CLOSE, sweep="sw.OP(x)")
op("erf logit", lambda g: call(g.tensor()), CLOSE, sweep="sw.OP(x)")
op("acosh", lambda g: call(g.tensor()), CLOSE, sweep="aboveOne.OP()")
op("sigmoid", lambda g: call(g.tensor()), CLOSE, sweep="sw.OP(signed)")
op("silu", lambda g: call(g.floats(tame=False)), CLOSE, sweep="sw.OP(signed)")
op(
    "gelu",
    lambda g: call(g.floats(), **g.some(approximate="tanh")),
    SUMMED,
    sweep="sw.OP(signed)",
)
op("leaky_relu elu", lambda g: call(g.floats(tame=False), *g.pick([], [0.2], [2])), CLOSE, sweep="sw.OP(signed)")
op("hardtanh", lambda g: call(g.tensor(), *g.pick([], [0, 6], [-0.5, 2.5])), ANY_ZERO, sweep="sw.OP(signed)")
op("logit", lambda g: call(g.floats(), g.pick(0.01, 0.25)), CLOSE)
op("round", lambda g: call(g.floats(), decimals=g.integer(-2, 3)), CLOSE)
op("nan_to_num", lambda g: call(g.tensor(), **g.some(nan=2.5, posinf=9, neginf=-9)), sweep="sw.OP(x)")
op(
    "add sub mul div pow",
    lambda g: call(*pair(g)),
    CLOSE,
    sweep=[
        "x.OP(y)",
        "x.add(3)",
        "x.add(3n)",
        "x.add(plain)",
        "x.sub(row)",
        "x.mul(3n)",
        "x.mul(column.unsqueeze(1))",
        "target.mul_(1)",
        "x.div(3)",
        "x.pow(3n)",
    ],
)
op("add sub", lambda g: call(x := g.tensor(tame=True), g.other(x, tame=True), alpha=g.pick(2, -1, 0.5)), SUMMED)
op("pow", lambda g: call(g.pick(2, 0.5, -1, 1, 0, 10), g.tensor()), CLOSE)
op(
    "floor_divide remainder fmod",
    lambda g: call(*divisible(g)),
    CLOSE,
    sweep=["x.OP(y)", "x.floorDivide(3)", "x.remainder(3)"],
)
op("div", lambda g: call(*divisible(g), rounding_mode=g.pick("trunc", "floor")), CLOSE)
op("eq ne lt le gt ge", lambda g: call(*pair(g)), sweep=["x.OP(y)", "x.gt(3)"])
op(
    "maximum minimum max min",
    lambda g: call(x := g.tensor(), g.other(x)),
    ANY_ZERO,
    sweep=["x.maximum(y)", "x.minimum(y)"],
)
op("logical_and logical_or logical_xor", lambda g: call(x := g.tensor(), g.other(x)), sweep="x.OP(y)")
op("atan2", lambda g: call(x := g.tensor(), g.other(x)), CLOSE, sweep="x.OP(y)")
op(
    "bitwise_and bitwise_or bitwise_xor bitwise_left_shift bitwise_right_shift",
    lambda g: call(*pair(g, WHOLE)),
    sweep=[
        "x.bitwiseAnd(y)",
        "x.bitwiseOr(y)",
        "x.bitwiseXor(y)",
        "x.bitwiseLeftShift(3)",
        "x.bitwiseLeftShift(halfZeros)",
        "x.bitwiseRightShift(3)",
        "x.bitwiseRightShift(halfZeros)",
    ],
)
op("equal", lambda g: call(x := g.tensor(), g.pick(x.clone(), g.like(x))), sweep="x.OP(twin)")
op(
    "isclose allclose",
    lambda g: call(x := g.tensor(), g.like(x), **g.some(rtol=0.5, atol=2, equal_nan=True)),
    sweep=["x.isclose(y)", "x.allclose(twin)"],
)
op(
    "lerp",
    lambda g: call(x := g.floats(), g.like(x, tame=True), g.pick(0.25, 0.75, 2, g.like(x, tame=True))),
    SUMMED,
    sweep="x.OP(y, 0.25)",
)
op("clamp", lambda g: call(g.tensor(), **g.some(min=g.scalar(), max=g.scalar())), ANY_ZERO, sweep="x.OP(0, 50)")
op("clamp", lambda g: call(x := g.tensor(), **g.some(min=g.other(x), max=g.other(x))), ANY_ZERO)


@cases
def choices():
    mask = data(3, 4, dtype=torch.bool, seed=2)
    for dtype in ALL:
        yield case("where", mask, data(4, dtype=dtype), data(3, 1, dtype=dtype))
    x = data(3, 4, dtype=torch.int8)
    yield case("where", mask, x, 0.5)
    yield case("where", mask, 1, 2)
    yield case("where", mask)
    yield case("where", x, x, x).refused("dtype")
    yield case("where", mask, x, 300)


EXACT_UNARY = "neg abs sign square reciprocal floor ceil trunc round relu hardtanh nan_to_num".split()
EXACT_UNARY += "isnan isinf isfinite logical_not bitwise_not".split()
ROUNDED_UNARY = "sqrt rsqrt exp expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh".split()
ROUNDED_UNARY += "asinh acosh atanh erf logit sigmoid leaky_relu elu gelu silu".split()
ARITHMETIC = "add sub mul div floor_divide remainder fmod".split()
COMPARISONS = "eq ne lt le gt ge".split()
BITWISE = "bitwise_and bitwise_or bitwise_xor bitwise_left_shift bitwise_right_shift".split()
OF_TENSORS = "maximum minimum logical_and logical_or logical_xor isclose".split()


def hard_values(dtype):
    """A few values for each kind of trouble, so that all their pairs stay small."""
    if not dtype.is_floating_point:
        return edges(dtype)
    return torch.tensor([-0.0, 0.3, -2.5, 7, math.inf, -math.inf, math.nan], dtype=dtype)


@cases
def each_dtype():
    for dtype in DTYPES:
        for name in EXACT_UNARY:
            yield case(name, edges(dtype))
        x = hard_values(dtype)
        for name in ARITHMETIC + COMPARISONS + BITWISE + OF_TENSORS:
            yield case(name, x[:, None], x[x != 0][1::2] if name in ARITHMETIC and dtype in INTEGERS else x[::2])
        yield case("div", x, data(len(x), dtype=dtype, low=1), rounding_mode="trunc")
        yield close("pow", x[:, None], x[::2])
        yield close("add", x, x.flip(0), alpha=3)
        yield case("clamp", x, 1, 5)
        yield case("clamp", x, x.flip(0), x.roll(1))
    for dtype in [torch.int16, *FLOATS]:
        x = torch.cat([hard_values(dtype), data(4, dtype=dtype, low=-1, high=1)])
        for name in ROUNDED_UNARY:
            yield close(name, x)
        yield close("gelu", x, approximate="tanh")
        yield close("atan2", x[:, None], x[:4])
        yield close("lerp", x, x.flip(0), 0.25)
        yield close("lerp", x, x.flip(0), x.roll(1))
        yield case("floor_divide", data(12, dtype=dtype, high=900), data(12, dtype=dtype, low=1, high=2, seed=1))


@cases
def promotion():
    for first in DTYPES:
        for second in DTYPES:
            yield case("mul", data(2, dtype=first), data(2, dtype=second, seed=1))
        for other in (True, 3, 0.1, torch.tensor(3), torch.tensor(0.1, dtype=torch.float64)):
            yield case("add", data(2, dtype=first), other)
            yield case("div", data(2, dtype=first), other)
    for name in ("sub", "div", "floor_divide", "remainder", "pow", "bitwise_left_shift"):
        yield case(name, 2, torch.tensor([1, -1, 3]))
    yield case("add", 1, 2.5)
    yield case("add", torch.tensor([2049, 4099], dtype=torch.int32), torch.tensor([1, -4096]).half())
    yield case("sub", torch.tensor([2**62 + 1]), Big(2**62))
    yield case("remainder", torch.tensor([2**50, -(2**50) - 1, 2**63 - 1]), 1000003)
    yield case("eq", torch.tensor([1, 2], dtype=torch.uint64), 2)


@cases
def numbers_that_do_not_fit():
    pixels, halves = torch.tensor([1, 44, 255], dtype=torch.uint8), torch.tensor([1, 1000, 60000]).half()
    for name in ARITHMETIC + COMPARISONS + BITWISE:
        yield case(name, pixels, 300)
        yield case(name, pixels.char(), -129)
    for name in ("add", "mul", "div", "lt"):
        yield case(name, halves, 1e-7)
        yield case(name, halves, 100000)
    yield case("clamp", pixels, max=300).refused("argument")
    yield case("clamp", halves, 0, 1000000).refused("argument")
    yield case("pow", pixels, 300).refused("argument")
    yield case("add", pixels, pixels, alpha=300).refused("argument")
    yield case("floor_divide", pixels, 256).refused("argument")


@cases
def options():
    x, counts = hard_values(torch.float32), torch.tensor([-7, 0, 9])
    for exponent in (0, 1, 2, 3, -1, -2, 0.5, -0.5, 1.7):
        yield close("pow", x, exponent)
    for decimals in (0, 2, -1):
        yield case("round", data(6, high=900), decimals=decimals)
    for eps in (0.1, 0.6):
        yield close("logit", data(6, low=0, high=1), eps)
        yield close("logit", data(6, low=0, high=1, dtype=torch.bfloat16), eps)
    for count in (3, 64, -1):
        yield case("bitwise_right_shift", counts, count)
        yield case("bitwise_left_shift", counts.byte(), count)
    yield case("sub", counts, counts.flip(0), alpha=-2)
    yield case("div", counts, 2, rounding_mode="floor")
    yield case("nan_to_num", x, 1.5, neginf=-3)
    yield case("clamp", x, math.nan, 1)
    yield case("clamp", x, 3, 1)
    yield case("clamp", counts, min=0.5)
    yield case("hardtanh", counts, -1.5, 2.5)
    yield close("leaky_relu", x, 0.2)
    yield close("elu", x, alpha=2)
    yield case("isclose", x, x + 0.1, 0.03, 0.01, True)
    for other in (x, x[:4], x[:4].double(), x[:4] + 1e-6):
        yield case("equal", x[:4], other)
        yield case("allclose", x[:4], other)


@cases
def refusals():
    x, counts = data(3), torch.tensor([4, 0, 2])
    for name in ("floor_divide", "remainder", "fmod"):
        yield case(name, counts + 1, counts).refused("argument")
    yield case("add", x, data(2)).refused("shape")
    yield case("add", counts, counts, alpha=0.5).refused("argument")
    yield case("sub", x, True).refused("dtype")
    yield case("pow", counts, -1).refused("argument")
    yield case("div", x, x, rounding_mode="round").refused("argument")
    yield case("lerp", x, x.double(), 0.5).refused("dtype")
    yield case("clamp", x).refused("argument")
    yield case("hardtanh", x, 1, -1).refused("argument")
    yield case("isclose", x, x, rtol=-1).refused("argument")
    yield case("bitwise_and", x, 1).refused("dtype")


@cases
def strides():
    for x in [*layouts(2, 3, 2), data(), data(0, 2)]:
        yield case("mul", x, data(2)).with_strides()
        yield case("neg", x).with_strides()
