"""OpenCV's components, contours and polygons."""

import cv2
from kit import *
from oracle_cv import for_sweep


def mask(g):
    shape, share = g.shape(2, 2), g.pick(0.1, 0.4, 0.6, 0.9)
    require(math.prod(shape))
    return g.laid_out(shape, lambda sizes: (torch.rand(sizes) < share).byte() * g.pick(1, 255))


def points(g, among=(torch.int32, torch.float32)):
    """Among few places, many are repeated or in a line."""
    count, dtype, reach = g.size() + g.pick(1, 4), g.pick(*among), g.pick(3, 9, 100)
    scale = g.pick(1, 64) if dtype.is_floating_point else 1
    make = lambda sizes: (torch.randint(-2 * scale, reach * scale, sizes) / scale).to(dtype)
    return g.laid_out(g.pick([count, 2], [count, 1, 2]), make)


def offset(g):
    return [g.integer(-3, 3), g.integer(-3, 3)]


def draw_box(g):
    number = lambda: g.integer(0, 9999) / 100
    return call([[number(), number()], [number(), number()], -number()])


def draw_fill(g):
    shape = [*(size + 3 for size in g.shape(2, 2)), *g.pick([], [3])]
    picture = g.new(shape, g.pick(torch.uint8, torch.float32), tame=True)
    require(not overlaps_itself(picture))
    polygons = [points(g, [torch.int32]) for _ in range(g.integer(1, 2))]
    keywords = g.some(lineType=g.pick(4, 8), shift=g.integer(0, 2), offset=offset(g))
    return call(picture, polygons, g.pick(200, [255, 9, 3]), **keywords)


operands(
    specks="mask.byte()",
    cloud="x.reshape(-1, 2).float()",
    canvas="sw.zeros([R, C]).byte()",
    star="sw.randint(R, [64, 2]).int()",
)

op(
    "cv.connectedComponentsWithStats",
    lambda g: call(mask(g), **g.some(connectivity=g.pick(4, 8))),
    sweep=for_sweep("connectedComponentsWithStats(specks)"),
    samples=10,
)
op(
    "cv.findContours",
    lambda g: call(mask(g), g.integer(0, 3), g.integer(1, 2), **g.some(offset=offset(g))),
    sweep=for_sweep("findContours(specks, 0, 2)"),
    samples=12,
)
op("cv.contourArea", lambda g: call(points(g), **g.some(oriented=True)), sweep=for_sweep("contourArea(cloud)"))
op("cv.arcLength", lambda g: call(points(g), g.chance()), sweep=for_sweep("arcLength(cloud, true)"))
op("cv.boundingRect", lambda g: call(g.pick(mask, points)(g)), sweep=for_sweep("boundingRect(cloud)", "boundingRect(specks)"), samples=10)
op("cv.convexHull", lambda g: call(points(g), **g.some(clockwise=True, returnPoints=False)), sweep=for_sweep("convexHull(cloud)"), samples=24)
op("cv.approxPolyDP", lambda g: call(points(g), g.pick(0, 1, 2.5, 20), g.chance()), sweep=for_sweep("approxPolyDP(cloud, 50, true)"), samples=16)
op("cv.minAreaRect", lambda g: call(points(g)), sweep=for_sweep("minAreaRect(cloud)"), samples=16)
op("cv.boxPoints", draw_box, sweep=UNTIMED)
op("cv.fillPoly", draw_fill, sweep=for_sweep("fillPoly(canvas, [star], 1)"), samples=16)


def rings(height, width):
    """Nested borders, with specks that join and break some."""
    y, x = torch.arange(height)[:, None], torch.arange(width)
    depth = torch.minimum(torch.minimum(y, height - 1 - y), torch.minimum(x, width - 1 - x))
    return ((depth % 2 == 0) ^ (data(height, width, low=0, high=1) < 0.01)).byte()


@cases
def masks():
    for mode in (cv2.RETR_EXTERNAL, cv2.RETR_LIST, cv2.RETR_CCOMP, cv2.RETR_TREE):
        yield case("cv.findContours", rings(13, 70), mode, cv2.CHAIN_APPROX_SIMPLE)
    for connectivity in (4, 8):
        yield case("cv.connectedComponentsWithStats", (data(5, 64) > 4).byte(), connectivity=connectivity)
    for x in (torch.zeros(2, 3, dtype=torch.uint8), torch.ones(2, 3, dtype=torch.uint8)):
        yield case("cv.findContours", x, cv2.RETR_TREE, cv2.CHAIN_APPROX_NONE)
        yield case("cv.connectedComponentsWithStats", x)
        yield case("cv.boundingRect", x)
    yield case("cv.boundingRect", (data(4, 200) > 8.8).byte())


@cases
def curves():
    turn = torch.arange(400) / 12
    spiral = (torch.stack([turn.cos(), turn.sin()], 1) * turn[:, None] * 3).int()
    for closed in (False, True):
        yield case("cv.approxPolyDP", spiral, 4, closed)
    yield case("cv.convexHull", spiral.long())
    for few in (spiral[:0], spiral[50:51], spiral[50:52], spiral[70:72]):
        yield case("cv.contourArea", few)
        yield case("cv.arcLength", few, True)
        yield case("cv.boundingRect", few)
        yield case("cv.convexHull", few)
        yield case("cv.approxPolyDP", few, 1, True)
        yield case("cv.minAreaRect", few)
    yield case("cv.fillPoly", torch.zeros(9, 150, dtype=torch.uint8), (spiral[::40] + torch.tensor([70, 4])).int()[None], 1)


@cases
def refusals():
    x, triangle = torch.ones(5, 6, dtype=torch.uint8), torch.tensor([[0, 0], [4, 1], [2, 3]], dtype=torch.int32)
    yield case("cv.findContours", x.float(), 0, 1).refused("dtype")
    yield case("cv.findContours", x.view(5, 2, 3), 0, 1).refused("shape")
    yield case("cv.findContours", x, 5, 1).refused("argument")
    yield case("cv.findContours", x, 0, 7).refused("argument")
    yield case("cv.connectedComponentsWithStats", x, connectivity=6).refused("argument")
    yield case("cv.contourArea", triangle.double()).refused("dtype")
    yield case("cv.convexHull", triangle.T).refused("shape")
    yield case("cv.approxPolyDP", triangle, -1, True).refused("argument")
    yield case("cv.boxPoints", [[1, 2], [3, 4]]).refused("argument")
    yield case("cv.fillPoly", x, [triangle.float()], 1).refused("dtype")
    yield case("cv.fillPoly", x, [triangle], 1, shift=17).refused("argument")
