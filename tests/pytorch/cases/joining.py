from kit import DTYPES, case, close, data, layouts, torch


def joining():
    for x in layouts(2, 3, dtype=torch.int8):
        yield case("cat", [x, data(2, 1, dtype=torch.uint8), data(0)], -1)
        yield case("stack", [x, x], -1)
        yield case("repeat", x, [2, 1, 2])
        yield case("tile", x, [2])
        yield case("repeat_interleave", x, 2, 1)
        yield case("repeat_interleave", x, torch.tensor([2, 0, 9]), 1, output_size=11)
    image = data(1, 2, 2, 2, dtype=torch.int8).contiguous(memory_format=torch.channels_last)
    yield case("cat", [image, image], 1).with_strides()
    yield case("hstack", [data(), data(2)])
    yield case("hstack", [data(2, 1), data(2, 2)])
    yield case("vstack", [data(2), data(2, 2)])
    yield case("repeat", data(), [0, 2])
    yield case("repeat_interleave", data(2, 2), 2)
    yield case("repeat_interleave", torch.tensor([1, 0, 2], dtype=torch.int32))
    yield case("cat", [data(2, 3), data(3, 2)]).refused("shape")
    yield case("cat", []).refused("argument")
    yield case("stack", [data(2), data(3)]).refused("shape")
    yield case("repeat", data(2, 2), [2]).refused("shape")
    yield case("repeat_interleave", data(2), torch.tensor([1, -1])).refused("argument")
    yield case("repeat_interleave", data(2), torch.tensor([1, 2]), output_size=4).refused("shape")


def rearranging():
    for x in layouts(2, 3, 4, dtype=torch.int8):
        yield case("flip", x, [0, -1]).with_strides()
        yield case("roll", x, [-1, 6], [1, 2])
        yield case("roll", x, 5)
        yield case("tril", x, -1)
        yield case("triu", x, 2)
        yield case("constant_pad_nd", x, [-1, 2, 1, 0], 7)
        yield case("pixel_unshuffle", x[:, :2], 2)
        yield case("pixel_shuffle", x.permute(2, 0, 1), 2)
    x = data(1, 3, 4, dtype=torch.int8)
    for turns in range(-1, 3):
        yield case("rot90", x, turns, [2, 1])
    for mode in ("constant", "reflect", "replicate", "circular"):
        yield case("pad", x, [3, 1, 0, 2], mode)
        yield case("pad", x, [-1, 2], mode)
    for small in (data(), data(2, 0)):
        yield case("flip", small, [0])
        yield case("roll", small, 1)
        yield case("tril", small)
    yield case("pad", data(2, 0), [1, 1])
    yield case("flip", x, [1, -2]).refused("argument")
    yield case("roll", x, [1, 2], [0]).refused("argument")
    yield case("pad", x, [4, 0], "reflect").refused("shape")
    yield case("pad", x, [-3, -2]).refused("shape")
    yield case("pad", x, [1, 1], "replicate", 2).refused("argument")
    yield case("pixel_shuffle", x, 2).refused("shape")


def creating():
    for dtype in DTYPES:
        yield case("eye", 2, 3, dtype=dtype)
        yield close("linspace", 0.5, 23, 10, dtype=dtype)
    yield case("linspace", torch.tensor(2.0), 5, 1)
    yield case("linspace", 0, 1, 0)
    yield case("linspace", 0, 1, -1).refused("argument")
    yield case("eye", -1).refused("shape")
    for x in (data(2), data(2, 3), data(0), data()):
        yield case("diag", x, -1)
    x = data(2, 3, dtype=torch.int8).T
    yield case("empty_like", x[:0])
    yield case("zeros_like", x).with_strides()
    yield case("ones_like", x, dtype=torch.float16, memory_format=torch.contiguous_format).with_strides()
    yield case("full_like", x, 2.5)
    yield case("full_like", x, 300).refused("argument")
    yield case("new_zeros", x, [2, 1])
    yield case("new_ones", x, [], dtype=torch.bool)
    yield case("new_full", x, [2], -3)


def cases():
    yield from joining()
    yield from rearranging()
    yield from creating()
