from kit import ALL, DTYPES, FLOATS, Big, case, close, data, edges, layouts, torch

SHORTHANDS = ["bool", "byte", "char", "short", "int", "long", "half", "bfloat16", "float", "double"]


def is_defined(source, target):
    """PyTorch leaves it to the processor what a float becomes in an integer type that cannot hold it."""
    return not source.is_floating_point or target.is_floating_point or target == torch.bool


def conversions():
    for source in ALL:
        for target in ALL:
            values = edges(source) if is_defined(source, target) else data(6, dtype=source, low=0, high=127)
            yield case("to", values, target)
    for name in SHORTHANDS:
        yield case(name, data(3, low=0))
    yield case("to", torch.tensor([-1.5, -0.5, -255.0]), torch.uint8)
    yield case("to", torch.tensor([2**53 + 2**29 + 1, 2**24 + 2**16 + 1]), torch.float32)
    yield case("to", torch.tensor([1 + 2**-11 + 2**-40], dtype=torch.float64), torch.float16)
    yield case("to", data(2), data(1, dtype=torch.int8))
    yield case("to", data(2), torch.float32, copy=True)


def copies():
    for x in layouts(2, 3, 1, 2, dtype=torch.int8):
        yield case("clone", x).with_strides()
        yield case("clone", x, memory_format=torch.channels_last).with_strides()
        yield case("contiguous", x).with_strides()
        yield case("to", x, torch.int16).with_strides()
        yield case("copy", x, data(3, 1, 1))
        yield case("fill", x, 7)
    yield case("zero", data(2, 3).t())
    yield case("fill", data(3), data(dtype=torch.float64))
    yield case("fill", data(3), data(1))
    yield case("copy", data(0, 3), data(3))
    yield case("copy", data(3), data(2)).refused("shape")
    yield case("clone", data(2, 3), memory_format=torch.channels_last)


def creations():
    for dtype in DTYPES:
        yield case("zeros", [2], dtype=dtype)
        yield case("ones", [1, 2], dtype=dtype)
        yield case("full", [2], 2.5, dtype=dtype)
        yield case("arange", 1, 9, 3, dtype=dtype)
    for dtype in FLOATS:
        yield close("arange", -1, 1, 0.3, dtype=dtype)
    yield case("empty", [0, 3])
    yield case("full", [], Big(2**62 + 1))
    yield case("full", [1], True)
    yield case("full", [1], 300, dtype=torch.uint8)
    yield case("arange", 4)
    yield case("arange", 2.5)
    yield case("arange", 5, -3, -3)
    yield case("arange", 2, 2)
    yield case("arange", 0, 5, 0)
    yield case("arange", 5, 0)
    yield case("zeros", [2, -1]).refused("shape")


def cases():
    yield from conversions()
    yield from copies()
    yield from creations()
