"""torchvision's crops, warps and adjustments of colour, and two more ops on boxes."""

from kit import *
from photos import levels, side

PIXELS = [torch.uint8, torch.uint8, torch.float32, torch.float64]


def image(g, channels=(1, 2, 3, 3, 4), among=PIXELS):
    shape = [*[g.pick(1, 2)] * g.pick(0, 1), g.pick(*channels), side(g), side(g)]
    # An error in a position grows with the side.
    require(max(shape) <= 300)
    dtype = g.pick(*among)
    return g.laid_out(shape, lambda sizes: levels(sizes, dtype))


def box_in(g, x):
    """Top, left, height and width of a box that overlaps the image."""
    top, left = (g.integer(-2, size - 1) for size in x.shape[-2:])
    return [top, left, *(g.integer(max(1 - start, 1), size + 1) for start, size in zip([top, left], x.shape[-2:]))]


def draw_resized_crop(g):
    x = image(g)
    size = [side(g), side(g) + 1]
    g.within_budget(*x.shape[:-2], *size)
    # PyTorch misreads bytes that are one pixel wide.
    require((box := box_in(g, x))[3] > 1)
    return call(x, *box, size, **g.some(interpolation=g.pick("nearest", "bicubic", "lanczos")))


def fill_for(g, x):
    return g.some(fill=g.pick(1, [0], [i % 2 for i in range(x.shape[-3])]))


def angle(g):
    return g.random.uniform(-400, 400)


def point(g):
    return [g.random.uniform(-2, 5) for _ in range(2)]


def draw_rotate(g):
    x = image(g)
    g.within_budget(*x.shape[:-2], sum(x.shape[-2:]), sum(x.shape[-2:]) // 4)
    return call(x, g.pick(angle(g), angle(g), 90, -90, 180, 0), "bilinear", **g.some(expand=True, center=point(g)), **fill_for(g, x))


def draw_affine(g):
    x, shear = image(g), g.pick(0, 12.5, [7], [20, -9])
    return call(x, angle(g), point(g), g.pick(1, 0.6, 1.7), shear, "bilinear", **g.some(center=point(g)), **fill_for(g, x))


def draw_nearest_affine(g):
    """Halving and shifts by a half put every point between two pixels."""
    x, shift = image(g, among=PIXELS[:3]), [g.integer(-3, 3) / 2 for _ in range(2)]
    return call(x, g.pick(0, 90, 180), shift, g.pick(1, 0.5, 2), 0, **fill_for(g, x))


def draw_perspective(g):
    x = image(g)
    height, width = (size + 4 for size in x.shape[-2:])
    corners = [[0, 0], [width, 0], [width, height], [0, height]]
    return call(x, corners, [[value + g.integer(-1, 1) for value in corner] for corner in corners], **fill_for(g, x))


def colours(g):
    return image(g, (1, 3, 3, 3))


def boxes(g, dtype):
    corner = torch.rand(g.integer(0, 6), 2) * 20
    return torch.cat([corner, corner + 1 + 9 * torch.rand_like(corner)], 1).to(dtype)


def draw_box_pairs(g):
    dtype = g.pick(torch.float32, torch.float64, torch.int64)
    return call(boxes(g, dtype), boxes(g, dtype))


operands(planes="sw.stack([x, y, target])", corners="sw.rand([R, 4]).cumsum(1)")
WARPS = dict(match=CLOSE, within=50, levels=1, samples=12)
op("vision.crop", lambda g: call(x := image(g), *box_in(g, x)), sweep="vision.OP(x, -1, 1, R, C)")
op("vision.resized_crop", draw_resized_crop, CLOSE, within=5, sweep="vision.OP(planes, 1, 1, R - 2, C - 1, [Q, C + 1])")
op("vision.horizontal_flip vision.vertical_flip", lambda g: call(image(g)), samples=3, sweep="vision.OP(x)")
op("vision.rotate", draw_rotate, **WARPS, sweep=["vision.OP(planes, 20)", "vision.OP(planes, 20, 'bilinear')"])
op("vision.affine", draw_affine, **WARPS, sweep="vision.OP(planes, 20, [1, 2], 0.9, [5, 0], 'bilinear')")
op("vision.affine", draw_nearest_affine, samples=10)
op("vision.perspective", draw_perspective, **WARPS,
   sweep="vision.OP(planes, [[0, 0], [C, 0], [C, R], [0, R]], [[1, 0], [C, 2], [C, R], [0, R - 1]])")
op("vision.adjust_brightness vision.adjust_contrast vision.adjust_saturation",
   lambda g: call(colours(g), g.pick(0.3, 0.9, 1.5, 2.5)), CLOSE, levels=1, sweep="vision.OP(planes, 1.5)")
op("vision.adjust_hue", lambda g: call(image(g, (1, 3, 3, 3), PIXELS[:3]), g.pick(-0.5, -0.2, 0.05, 0.5)), CLOSE, levels=1,
   sweep="vision.OP(planes, 0.2)")
op("vision.adjust_gamma", lambda g: call(colours(g), g.pick(0, 0.4, 2, 2.2), **g.some(gain=1.3)), CLOSE, levels=1,
   sweep="vision.OP(planes, 2.2)")
op("vision.generalized_box_iou", draw_box_pairs, CLOSE, quadratic=True, sweep="vision.OP(corners, corners.narrow(0, 0, 8))")
op("vision.remove_small_boxes", lambda g: call(boxes(g, g.pick(torch.float32, torch.int64)), g.pick(3, 4.5)),
   sweep="vision.OP(corners, 1)")


@cases
def transforms():
    torch.manual_seed(0)
    x = levels([3, 4, 5])
    square = [[0, 0], [4, 0], [4, 4], [0, 4]]
    yield case("vision.resized_crop", x, 0, 0, 4, 5, [2, 3], antialias=None)
    yield case("vision.resized_crop", x, 0, 0, 4, 5, [2, 3], 1)
    yield case("vision.resized_crop", x, 0, 0, 4, 5, [2, 3], "lanczos", False).refused("argument")
    yield case("vision.rotate", x, 90)
    yield case("vision.rotate", x, 31, expand=True)
    yield case("vision.rotate", x > 127, 31)
    yield case("vision.rotate", x, 31, "bicubic").refused("argument")
    yield case("vision.rotate", x, 31, fill=[1, 2]).refused("argument")
    yield case("vision.affine", x, 31, [0, 0], 0, 0).refused("argument")
    yield case("vision.perspective", x, None, None, "nearest", coefficients=[1, 0.1, 0.2, 0, 1.1, 0, 0.01, 0])
    yield case("vision.perspective", x, square, None).refused("argument")
    yield case("vision.perspective", x, square[:3], square[:3]).refused("argument")
    yield case("vision.adjust_brightness", x, -1).refused("argument")
    yield case("vision.adjust_contrast", x[:2], 1.5).refused("shape")
    yield case("vision.adjust_hue", x, 0.6).refused("argument")
