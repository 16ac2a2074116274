from math import inf, nan

from kit import DTYPES, case, close, data, layouts, torch

ALONG_A_DIM = ["cumsum", "cumprod", "softmax", "log_softmax"]


def cases():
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
