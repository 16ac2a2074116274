"""OpenCV's borders, blurs, edges and morphology."""

import cv2
from kit import *
from oracle_cv import for_sweep

BORDERS = (cv2.BORDER_CONSTANT, cv2.BORDER_REPLICATE, cv2.BORDER_REFLECT, cv2.BORDER_REFLECT_101)


def picture(g, among=(torch.uint8, torch.float32)):
    shape = [*g.shape(2, 2), *g.pick([], [], [1], [3], [4])]
    require(math.prod(shape))
    dtype = g.pick(*among)
    return g.laid_out(shape, lambda sizes: (256 * torch.rand(sizes)).to(dtype))


def side(g):
    return g.integer(1, g.pick(3, 5, 12, 40))


def anchor(g, width, height):
    return [g.integer(-1, width - 1), g.integer(-1, height - 1)]


def color(g):
    return g.pick(114, [1, 200, 30, 4])


def draw_border(g):
    return call(picture(g), *(g.integer(0, 4) for _ in range(4)), g.integer(0, 4), **g.some(value=color(g)))


def draw_gaussian(g):
    sigma = g.pick(0, 0, 0.7, 2.3)
    ksize = [0, 0] if sigma and g.chance() else [side(g) | 1, side(g) | 1]
    return call(picture(g), ksize, sigma, **g.some(sigmaY=1.4, borderType=g.pick(*BORDERS)))


def draw_blur(g):
    x, ksize = picture(g), [side(g), side(g)]
    # OpenCV's mean of two pixels leans upwards, and from 255 may wrap around to 0.
    require(math.prod(ksize) != 2 or x.max() < 255)
    return call(x, ksize, **g.some(anchor=anchor(g, *ksize), borderType=g.pick(*BORDERS)))


def draw_median(g):
    x = picture(g)
    return call(x, g.pick(3, 5) if x.is_floating_point() else g.pick(3, 5, 7, 9, 21))


def draw_canny(g):
    thresholds = (g.pick(g.integer(0, 300), g.integer(0, 9000) / 8) for _ in range(2))
    return call(picture(g, [torch.uint8]), *thresholds, **g.some(apertureSize=g.pick(3, 5, 7), L2gradient=True))


def draw_element(g):
    ksize = [side(g), side(g)]
    return call(g.integer(0, 3), ksize, **g.some(anchor=anchor(g, *ksize)))


def element(shape, width, height):
    return torch.from_numpy(cv2.getStructuringElement(shape, (width, height)))


def draw_morphology(g, *operation):
    width, height = side(g), side(g)
    kernel = g.pick(element(g.integer(0, 3), width, height), torch.randint(2, (height, width)).byte(), None)
    keywords = g.some(iterations=g.integer(0, 3), borderType=g.pick(*BORDERS), borderValue=color(g))
    keywords |= g.some(anchor=anchor(g, 3, 3) if kernel is None else anchor(g, width, height))
    return call(picture(g), *operation, kernel, **keywords)


operands(
    levels="x.float().mul(200).remainder(256).byte()",
    square="sw.ones([15, 15]).byte()",
    disc="sw.ones([7, 7]).triu(-3).tril(3).byte()",
)

op("cv.copyMakeBorder", draw_border, sweep=for_sweep("copyMakeBorder(x, 9, 9, 9, 9, 0)", "copyMakeBorder(x, 9, 9, 9, 9, 4)"))
op("cv.GaussianBlur", draw_gaussian, CLOSE, sweep=for_sweep("GaussianBlur(x, [5, 5], 0)", "GaussianBlur(x, [0, 0], 3)"), samples=12)
op("cv.blur", draw_blur, CLOSE, levels=1, sweep=for_sweep("blur(x, [3, 3])", "blur(x, [41, 41])"), samples=12)
op("cv.medianBlur", draw_median, sweep=for_sweep("medianBlur(x, 5)", "medianBlur(levels, 11)"), samples=12)
op("cv.Canny", draw_canny, sweep=for_sweep("Canny(levels, 50, 150)"), samples=12)
op("cv.getStructuringElement", draw_element, sweep=UNTIMED, samples=12)
op("cv.erode", draw_morphology, sweep=for_sweep("erode(x, square)"), samples=10)
op("cv.dilate", draw_morphology, sweep=for_sweep("dilate(x, disc)"), samples=10)
op("cv.morphologyEx", lambda g: draw_morphology(g, g.integer(0, 6)), sweep=for_sweep("morphologyEx(x, 4, disc)"), samples=14)


def noise(*shape):
    return data(*shape, dtype=torch.uint8, low=0, high=255)


@cases
def long_rows():
    """Rows that are longer than a block of any kernel, and windows that take several passes."""
    x = noise(14, 45, 3)
    for ksize, sigma in [([3, 3], 0), ([5, 5], 0), ([7, 9], 0), ([0, 0], 3)]:
        yield case("cv.GaussianBlur", x[:3], ksize, sigma)
    for ksize in ([3, 3], [5, 5], [21, 11], [151, 3]):
        yield case("cv.blur", x[:5], ksize)
    yield close("cv.blur", x[:, :9, 0].float(), [43, 11])
    for size in (7, 13):
        yield case("cv.medianBlur", x[..., 0], size)
    for aperture, low in [(3, 200), (5, 2500), (7, 30000)]:
        yield case("cv.Canny", x.view(14, 135), low, 3.5 * low, apertureSize=aperture)
    yield case("cv.dilate", x[..., 0], element(cv2.MORPH_RECT, 11, 10))
    yield case("cv.erode", x[..., 0], element(cv2.MORPH_ELLIPSE, 9, 7))


@cases
def kernels():
    mask = data(6, 7, dtype=torch.bool).byte() * 255
    yield case("cv.morphologyEx", mask, cv2.MORPH_HITMISS, torch.tensor([[0, 1, 0], [-1, 1, 0]], dtype=torch.int32))
    yield case("cv.dilate", mask, torch.ones(2, 3, dtype=torch.float64))
    yield case("cv.dilate", mask, torch.ones(3, dtype=torch.uint8))
    yield case("cv.erode", mask, torch.zeros(3, 3, dtype=torch.uint8))


@cases
def refusals():
    x = noise(5, 6)
    yield case("cv.copyMakeBorder", x, -1, 0, 0, 0, 0).refused("argument")
    yield case("cv.copyMakeBorder", x, 1, 0, 0, 0, 9).refused("argument")
    yield case("cv.GaussianBlur", x, [4, 3], 0).refused("argument")
    yield case("cv.GaussianBlur", x, [0, 0], 0).refused("argument")
    yield case("cv.blur", x, [0, 3]).refused("argument")
    yield case("cv.blur", x, [3, 3], anchor=[3, 0]).refused("argument")
    yield case("cv.blur", x[:0], [3, 3]).refused("shape")
    yield case("cv.medianBlur", x, 4).refused("argument")
    yield case("cv.medianBlur", x.float(), 7).refused("argument")
    yield case("cv.Canny", x.float(), 1, 2).refused("dtype")
    yield case("cv.Canny", x, 1, 2, apertureSize=4).refused("argument")
    yield case("cv.getStructuringElement", 4, [3, 3]).refused("argument")
    yield case("cv.morphologyEx", x, 8, None).refused("argument")
    yield case("cv.dilate", x, None, iterations=-1).refused("argument")
