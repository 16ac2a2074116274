"""The ops of torchvision.transforms.v2.functional."""

from kit import *
from torchvision.transforms import InterpolationMode

PIXELS = [torch.uint8, torch.float32, torch.float64]


def image(g, among=DTYPES):
    return g.tensor(3, 5, among, tame=True)


def draw_resize(g):
    x = image(g, [*PIXELS, torch.float16, torch.bool])
    side = lambda: g.integer(2, max(x.shape[-2:]) + 2)
    size = g.pick(side(), [side()], [side(), side()], None)
    keywords = dict(max_size=side()) if size is None else g.some(max_size=2 * side())
    g.within_budget(x.numel(), max(x.shape[-2:]) // max(min(x.shape[-2:]), 1), max(x.shape[-2:]) // max(min(x.shape[-2:]), 1))
    # PyTorch repeats the first row of a result that is one pixel wide.
    require(not keywords or min(x.shape[-2:]) * keywords["max_size"] >= 2 * max(x.shape[-2:]))
    mode = g.pick(*(InterpolationMode(name) for name in ("nearest", "nearest-exact", "bilinear", "bicubic")), 0, 3)
    keywords |= g.some(interpolation=mode, antialias=g.pick(True, False, None))
    # Where a cubic weight should be 0, PyTorch's may be off by a rounding, which a mask would show.
    require(x.dtype != torch.bool or mode not in (InterpolationMode.BICUBIC, 3) or keywords.get("antialias", True))
    return call(x, size, **keywords)


def draw_center_crop(g):
    x = g.tensor(2, 5)
    require(x.numel())
    height, width = (g.integer(1, side + 3) for side in x.shape[-2:])
    return call(x, g.pick(min(height, width), [height, width]))


def draw_pad(g):
    x = image(g)
    amounts = [g.integer(-1 if g.chance(0.2) else 0, 3) for _ in range(g.pick(1, 2, 4))]
    require(x.numel() and min(x.shape[-2:]) + 2 * min(amounts) > 0)
    mode = g.pick("constant", "constant", "edge", "reflect", "symmetric")
    # For these modes, torchvision takes integers through float32.
    require(x.is_floating_point() or x.is_complex() or mode not in ("edge", "reflect") or x.double().abs().max() <= 2**24)
    fill = g.pick(None, 7, [2.5], list(range(min(x.shape[-3], 9))))
    return call(x, g.pick(amounts, amounts[0]), **g.some(fill=fill), padding_mode=mode)


def draw_normalize(g):
    x = g.floats(3, 5)
    require(x.shape[-3] <= 100)
    values = lambda: g.pick(0.5, [0.3], [0.1 + i / 7 for i in range(x.shape[-3])], torch.rand(x.shape[-3]))
    return call(x, values(), values())


def draw_to_dtype(g):
    x, dtype = g.tensor(among=[*DTYPES, torch.uint16]), g.dtype([*DTYPES, torch.uint16])
    if x.is_floating_point() and not dtype.is_floating_point:
        # Half dtypes round white up, past the integers.
        x = (torch.rand(x.shape) * (1 if x.dtype in PIXELS else 0.4)).to(x.dtype)
        require(x.dtype != torch.float16 or dtype not in (torch.int32, torch.int64))
    return call(x, dtype, scale=g.chance(0.8))


def draw_rgb_to_grayscale(g):
    *batch, height, width = g.shape(2, 4)
    x = g.new([*batch, g.pick(1, 3, 3, 3), height, width], g.dtype([*PIXELS, *FLOATS, torch.int16]), tame=True)
    return call(x, **g.some(num_output_channels=3))


def draw_gaussian_blur(g):
    x = image(g, [*PIXELS, torch.int16])
    height, width = (2 * g.integer(0, min(max(side - 1, 0), 7)) + 1 for side in x.shape[-2:])
    return call(x, g.pick([width, height], min(width, height)), **g.some(sigma=g.pick(0.6, [2], [0.3, 1.5])))


operands(rgb="sw.stack([x, y, target])")
op("vision.resize", draw_resize, SUMMED, samples=12, sweep="vision.OP(x.unsqueeze(0), [Q, C - 1])")
op("vision.center_crop", draw_center_crop, sweep="vision.OP(x, [R + 2, C - 1])")
op("vision.pad", draw_pad, samples=16, sweep="vision.OP(x.unsqueeze(0), 2, null, 'symmetric')")
op("vision.normalize", draw_normalize, sweep="vision.OP(x.unsqueeze(0), [0.4], [0.2])")
op("vision.normalize", lambda g: call(g.floats(3, 5), 0.5, 0.3, inplace=True), writes=True)
op("vision.to_dtype", draw_to_dtype, samples=24, sweep="vision.OP(x, 'float32', true)")
op("vision.rgb_to_grayscale", draw_rgb_to_grayscale, SUMMED, by=in_float32, sweep="vision.OP(rgb)")
op("vision.gaussian_blur", draw_gaussian_blur, SUMMED, samples=10, sweep="vision.OP(x.unsqueeze(0), 3)")


@cases
def images():
    x = data(2, 3, 5, dtype=torch.uint8, high=255)
    yield case("vision.resize", x, 3)
    yield case("vision.resize", x.short(), [2, 4])
    mask = torch.zeros(1, 8, 8, dtype=torch.bool)
    mask[0, 3:5, 3:5] = True
    yield case("vision.resize", mask, [2, 2])
    yield case("vision.resize", data(1, 4, 4, dtype=torch.int32, low=0, high=60000).to(torch.uint16), [2, 2], antialias=False)
    yield case("vision.resize", x, None, max_size=4)
    yield close("vision.resize", x.float(), [2, 2], antialias=None)
    yield close("vision.resize", x.float(), [2, 2], 2, None, None)
    yield close("vision.resize", data(4, 5, 3).permute(2, 0, 1), [2, 3]).with_strides()
    yield case("vision.resize", x[:0], [2, 2])
    yield case("vision.resize", x, 4, max_size=4).refused("argument")
    yield case("vision.resize", x[0], 4).refused("shape")
    for size in (2, 4, [6, 2]):
        yield case("vision.center_crop", x, size)
    yield case("vision.pad", x, [1, 2, 3]).refused("argument")
    yield case("vision.pad", x, 4, padding_mode="symmetric").refused("shape")
    yield case("vision.pad", x, 1, [1, 2], "edge").refused("argument")
    yield case("vision.normalize", x, [0], [1]).refused("dtype")
    yield case("vision.normalize", x.float(), [0], [0]).refused("argument")
    yield case("vision.to_dtype", data(2), torch.int32, True).refused("dtype")
    yield case("vision.rgb_to_grayscale", x).refused("shape")
    yield case("vision.gaussian_blur", x, [5, 3])
    yield close("vision.gaussian_blur", data(1, 4, 5, 3).permute(0, 3, 1, 2), 3).with_strides()
    yield close("vision.gaussian_blur", x.half(), 3, 0.7)
    yield case("vision.gaussian_blur", x, 2).refused("argument")
    yield case("vision.gaussian_blur", x, 3, [1, 0]).refused("argument")
    yield case("vision.gaussian_blur", x, 7).refused("shape")
