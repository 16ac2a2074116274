from math import inf, nan

from kit import DTYPES, FLOATS, case, close, data, edges, layouts, torch

EXTREMES = ["max", "min", "amax", "amin", "argmax", "argmin"]
TESTS = ["any", "all", "count_nonzero"]
TOTALS = ["sum", "prod", "mean", "var", "std", "logsumexp"]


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


def corrections():
    x = data(2, 3)
    for op in ["var", "std"]:
        yield close(op, x, False)
        yield close(op, x, 0, False, True)
        for correction in [0, 0.5, -1, 3]:
            yield close(op, x, 1, correction=correction)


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


def cases():
    for group in [every_dtype, dims, special_values, corrections, norms]:
        yield from group()
