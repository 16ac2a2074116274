"""Colour spaces and thresholds."""

from kit import *
from oracle_cv import for_sweep
from photos import levels, photo, side


def draw_reordering(g):
    code = g.pick(0, 1, 2, 3, 4, 5, 8, 9)
    return call(photo(g, [None, 1] if code >= 8 else [3, 4]), code)


def draw_exact_bytes(g):
    return call(photo(g, [3, 4], torch.uint8), g.pick(6, 7, 10, 11, 40, 41, 66, 67))


def draw_space(g):
    code = g.pick(6, 7, 36, 37, 38, 39, 40, 41, 54, 55, 66, 67, 70, 71)
    x = photo(g, [3] if code in (38, 39, 54, 55, 70, 71) else [3, 4])
    is_hsv = x.is_floating_point() and code in (54, 55, 70, 71)
    return call(x * torch.tensor([360, 1, 1]) if is_hsv else x, code)


def draw_yuv(g):
    return call(g.laid_out([3 * (side(g) // 2 + 1), 2 * side(g)], levels), g.integer(90, 106))


def draw_threshold(g):
    if g.chance(0.3):
        x = photo(g, [None], torch.uint8)
        return call(g.pick(x, x // 6, x // 64 * 50), 0, 255, g.integer(0, 4) + g.pick(8, 16))
    x = photo(g)
    limit = g.pick(-1, 0, 100.7, 127, 254, 255, 300) if x.dtype == torch.uint8 else g.pick(0.3, 0.5, 0.9)
    return call(x, limit, g.pick(255, 1, 99.5, 300, -2), g.integer(0, 4))


def draw_convert(g):
    x = photo(g, [None, 3, 4], torch.uint8) if g.chance(0.8) else photo(g, [None], torch.float32) * 300 - 20
    return call(x, g.pick("L", "RGB", "RGBA", "F"))


operands(colours="sw.stack([x, y, target], 2)", frame="sw.cat([x, x, x]).repeat(1, 2)")
CONVERSIONS = for_sweep(*(f"cvtColor(colours, {code})" for code in (4, 7, 37, 41, 55)), "cvtColor(frame, 90)")
op("cv.cvtColor", draw_reordering, samples=12, sweep=CONVERSIONS)
op("cv.cvtColor", draw_exact_bytes, samples=8)
op("cv.cvtColor", draw_space, CLOSE, within=10, levels=1, samples=24)
op("cv.cvtColor", draw_yuv, levels=1, samples=20)
op("cv.threshold", draw_threshold, samples=24, sweep=for_sweep("threshold(x, 0.5, 1, 0)", "threshold(x, 0, 255, 8)"))
op("pillow.convert", draw_convert, samples=20,
   sweep=[["pillow.convert(colours, 'L')", "PIL.Image.fromarray(colours.numpy()).convert('L')"]])


@cases
def colours():
    torch.manual_seed(0)
    rgb = levels([2, 19, 3])
    # Greys have no hue, and that of the last two lies just short of a whole turn.
    special = torch.tensor([[[0, 0, 0], [9, 9, 9], [255, 255, 0], [0, 255, 255], [255, 0, 1], [255, 0, 5]]])
    yield case("cv.cvtColor", special.byte(), 41)
    yield close("cv.cvtColor", special / 255, 41)
    for code in (90, 100, 104):
        yield case("cv.cvtColor", levels([3, 22]), code).within_levels()
    yield case("cv.cvtColor", rgb, 2)
    yield case("cv.cvtColor", rgb, 8).refused("shape")
    yield case("cv.cvtColor", rgb[..., 0], 7).refused("shape")
    yield case("cv.cvtColor", rgb[..., 0], 90).refused("shape")
    yield case("cv.cvtColor", rgb, 999).refused("argument")
    for kind in (0, 1):
        yield case("cv.threshold", torch.tensor([[nan, inf, -inf, 0.5, 0.6]]), 0.5, 2, kind)
    for method in (8, 16):
        yield case("cv.threshold", torch.full([2, 2], 7, dtype=torch.uint8), 0, 255, method)
    yield case("cv.threshold", rgb, 0, 255, 8).refused("shape")
    yield case("cv.threshold", rgb[..., 0].float(), 0, 255, 8).refused("dtype")
    yield case("cv.threshold", rgb, 0, 255, 24).refused("argument")
    yield case("pillow.convert", rgb, "XYZ").refused("argument")
