import math

from kit import DTYPES, FLOATS, INTEGERS, Big, case, close, data, edges, layouts, torch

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


def cases():
    for group in (each_dtype, promotion, numbers_that_do_not_fit, options, refusals):
        yield from group()
    for x in [*layouts(2, 3, 2), data(), data(0, 2)]:
        yield case("mul", x, data(2)).with_strides()
        yield case("neg", x).with_strides()
