"""Resizing and cropping in OpenCV and Pillow."""

from kit import *
from oracle_cv import for_sweep
from photos import levels, new_size, photo


def draw_cv_resize(g, methods=(1, 1, 2, 3, 3, 4, 5)):
    x, method = photo(g), g.pick(*methods)
    # OpenCV shrinks at most four channels by area.
    require(method != 3 or x.shape[2:] < (5,))
    if g.chance(0.8):
        return call(x, new_size(g, x), interpolation=method)
    fx, fy = (g.pick(0.5, 0.25, 1 / 3, 0.7, 1.01, 1.3, 2) for _ in range(2))
    return call(x, g.pick(None, [0, 0]), fx=fx, fy=g.pick(fx, fy), interpolation=method)


def pillow_image(g, dtype):
    return photo(g, [None, 3, 4] if dtype == torch.uint8 else [None], dtype)


def draw_pillow_resize(g, dtype=torch.uint8):
    x = pillow_image(g, dtype)
    (left, right), (upper, lower) = (sorted(g.integer(0, 10 * old) / 10 for _ in range(2)) for old in x.shape[1::-1])
    box = g.some(box=[left, upper, right, lower]) if left < right and upper < lower else {}
    return call(x, new_size(g, x), g.integer(0, 5), **box)


def draw_pillow_crop(g):
    x = pillow_image(g, g.pick(torch.uint8, torch.float32))
    (left, right), (upper, lower) = (sorted(g.integer(-4, 2 * old + 4) / 2 for _ in range(2)) for old in x.shape[1::-1])
    require(round(left) < round(right) and round(upper) < round(lower))
    return call(x, [left, upper, right, lower])


def pillow_timed(name, *arguments):
    return [[f"pillow.{name}(x, {text})", f"PIL.Image.fromarray(x.numpy()).{name}({text})"] for text in arguments]


RESIZES = for_sweep(*(f"resize(x, [C + 1, Q], {{ interpolation: {i} }})" for i in range(4)))
op("cv.resize", draw_cv_resize, CLOSE, within=20, levels=1, samples=24, sweep=RESIZES)
op("cv.resize", lambda g: draw_cv_resize(g, (0, 6)), samples=8)
op("pillow.resize", draw_pillow_resize, samples=24, sweep=pillow_timed("resize", "[C + 1, Q]", "[Q, R + 1], 1"))
op("pillow.resize", lambda g: draw_pillow_resize(g, torch.float32), CLOSE)
op("pillow.crop", draw_pillow_crop, sweep=pillow_timed("crop", "[1, -1, C, R]"))


@cases
def pictures():
    torch.manual_seed(0)
    rgb, rgba, line = levels([6, 7, 3]), levels([5, 6, 4]), levels([1, 90])
    # An edge overshoots, which must survive the first pass.
    edge = (levels([6, 6]) > 127).byte() * 255
    for method in (2, 4):
        yield case("cv.resize", edge, [9, 8], interpolation=method).within_levels()
    yield case("cv.resize", rgb, [9, 4], interpolation=3).within_levels()
    yield case("cv.resize", line, [4, 1], interpolation=3).within_levels()
    yield case("cv.resize", rgb, None, fx=1.01, fy=1.01)
    for channels in (1, 2, 3, 4):
        yield case("cv.resize", levels([2, 38, channels]), [19, 1]).within_levels(int(channels == 2))
    yield case("cv.resize", rgb[..., :1], [3, 2], interpolation=0)
    yield case("cv.resize", rgb, None).refused("argument")
    yield case("cv.resize", rgb, [3, 3], interpolation=9).refused("argument")
    yield case("cv.resize", rgb[:0], [3, 3]).refused("shape")
    for resample in range(6):
        yield case("pillow.resize", rgba, [4, 7], resample)
        yield case("pillow.resize", line, [3, 1], resample)
    # A very tall image is filtered downwards first.
    yield case("pillow.resize", levels([201, 2]), [5, 20])
    yield case("pillow.resize", rgba, [6, 5])
    yield case("pillow.resize", rgba, [3, 3], box=[1, 1, 4, 4])
    yield case("pillow.resize", rgb, [0, 3]).refused("argument")
    yield case("pillow.resize", rgb, [3, 3], 6).refused("argument")
    yield case("pillow.resize", rgb, [3, 3], box=[0, 0, 8, 6]).refused("argument")
    yield case("pillow.resize", rgb.float(), [3, 3]).refused("shape")
    yield case("pillow.crop", rgb)
    yield case("pillow.crop", rgb, [9, 9, 11, 10])
    yield case("pillow.crop", rgb, [3, 0, 2, 4]).refused("argument")
