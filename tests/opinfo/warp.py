"""OpenCV's warps and their matrices."""

from kit import *
from oracle_cv import for_sweep
from photos import levels, new_size, photo


def border(g, x, method):
    colour = g.pick(114, [10, 20.4, 300], [1, 2, 3, 4]) if x.dtype == torch.uint8 else g.pick(0.5, [0.2, 1, 0.7])
    # OpenCV never returns from BORDER_REFLECT_101 on a side of one pixel.
    last = 4 if min(x.shape[:2]) > 1 else 3
    # Its cubic kernel stops reflecting and wrapping some way outside.
    return g.some(borderMode=g.integer(0, 1 if method == 2 else last), borderValue=colour)


def method_for(g, x):
    # An error in a position grows with the side.
    require(max(x.shape[:2]) <= 300)
    return g.pick(0, 1, 1, 1, *([2, 2, 4] if x.shape[2:] < (5,) else []))


def draw_warp(g, rows):
    x = photo(g)
    method, size = method_for(g, x), new_size(g, x)
    require(max(size) <= 300)
    matrix = torch.eye(3, dtype=torch.float64)
    matrix[:2] += (torch.rand(2, 3) - 0.5) * torch.tensor([1, 1, x.shape[1]]) * g.pick(0.1, 0.9)
    matrix[2, :2] = torch.rand(2) / (2 * max(*x.shape[:2], *size))
    # Near its horizon, a perspective magnifies any rounding.
    is_tame = rows == 2 or matrix.inverse()[2, :2].abs().sum() * max(size) < 0.5
    flags = method + g.pick(0 if is_tame else 16, 16)
    # Where positions are rounded, each must be exact, since the last bit would pick another pixel.
    if method in (0, 4) or x.shape[2:] in [(2,), (6,)]:
        matrix, flags = (8 * matrix).round() / 8, method + 16
        matrix[2] = torch.tensor([0, 0, g.pick(1, 2)])
    return call(x, matrix[:rows].to(g.pick(torch.float32, torch.float64)).clone(), size, flags=flags, **border(g, x, method))


def draw_remap(g):
    x = photo(g)
    width, height = new_size(g, x)
    positions = lambda reach: lambda shape: (torch.rand(shape) * 1.4 - 0.2) * reach
    maps = [g.laid_out([height, width], positions(reach)) for reach in x.shape[1::-1]]
    if g.chance(0.3):
        maps = [g.laid_out([height, width, 2], positions(x.shape[0])), None]
    return call(x, *maps, method := method_for(g, x), **border(g, x, method))


def corners(g, count):
    return (torch.tensor([[0, 0], [9, 0], [9, 9], [0, 9]])[:count] + 3 * torch.rand(count, 2)) * g.pick(1, 10, 100)


def draw_points(g):
    dims = g.pick(2, 2, 3)
    matrix = torch.eye(dims + 1, dtype=g.pick(torch.float32, torch.float64)) + torch.rand(dims + 1, dims + 1)
    dtype = g.pick(torch.float32, torch.float64)
    return call(g.laid_out([g.size() + 1, g.pick(1, 2), dims], lambda shape: 9 * torch.rand(shape, dtype=dtype)), matrix)


operands(
    turn="sw.tensor([[0.9, 0.2, 1.5], [-0.2, 0.9, 2.5]])",
    tilt="sw.tensor([[0.9, 0.2, 1.5], [-0.2, 0.9, 2.5], [0.0001, 0.0001, 1.0]])",
    places="sw.rand([R, C, 2]).mul(C)",
)
WARPS = dict(match=CLOSE, within=50, levels=1, samples=20)
TURNS = for_sweep(*(f"warpAffine(x, turn, [C, R], {{ flags: {i} }})" for i in range(3)))
op("cv.warpAffine", lambda g: draw_warp(g, 2), **WARPS, sweep=TURNS)
op("cv.warpPerspective", lambda g: draw_warp(g, 3), **WARPS, sweep=for_sweep("warpPerspective(x, tilt, [C, R])"))
op("cv.remap", draw_remap, **WARPS, sweep=for_sweep("remap(x, places, null, 1)"))

MATRICES = dict(match=CLOSE, within=1000, sweep=UNTIMED)
op("cv.getAffineTransform", lambda g: call(corners(g, 3), corners(g, 3)), **MATRICES)
op("cv.getPerspectiveTransform", lambda g: call(corners(g, 4), corners(g, 4)), **MATRICES)
op("cv.getRotationMatrix2D", lambda g: call(corners(g, 1)[0].tolist(), g.integer(-400, 400) / 2, g.pick(1, 0.7)), **MATRICES)
op("cv.invertAffineTransform", lambda g: call(torch.eye(2, 3) + torch.rand(2, 3, dtype=g.pick(torch.float32, torch.float64)) / 2),
   CLOSE, sweep=UNTIMED)
op("cv.perspectiveTransform", draw_points, CLOSE, sweep=for_sweep("perspectiveTransform(places, tilt)"))


@cases
def edges_and_singular_matrices():
    torch.manual_seed(0)
    rgb, flow = levels([5, 6, 3]), levels([5, 6, 2], torch.float32)
    turn, flat = torch.tensor([[0.91, 0.23, -3.3], [-0.17, 1.1, -1.7]]), torch.tensor([[1.0, 2, 3], [2, 4, 1], [0, 0, 1]])
    for mode in range(5):
        for method in (1, 2, 4):
            yield case("cv.warpAffine", rgb, turn, [7, 3], flags=method, borderMode=mode).within_levels()
        yield case("cv.warpAffine", rgb, flat[:2], [2, 2], borderMode=mode, borderValue=9)
    for mode in (0, 1):
        for method in (0, 1, 2, 4):
            yield case("cv.warpPerspective", rgb, flat, [2, 2], flags=method, borderMode=mode, borderValue=9)
    # Two channels are still sampled at 32nds of a pixel.
    yield close("cv.warpAffine", flow, turn, [7, 3])
    yield case("cv.warpAffine", rgb, torch.tensor([[1, 0, 0.5], [0, 1, 1.5]]), None, flags=0)
    wild = torch.tensor([[nan, inf, -inf, 1e20, -1e20, 1.0]])
    yield case("cv.remap", rgb, wild, torch.ones(1, 6), 1, borderValue=[7, 8, 9])
    yield case("cv.warpAffine", rgb, flat, [2, 2]).refused("shape")
    yield case("cv.warpAffine", rgb, turn.int(), [2, 2]).refused("dtype")
    yield case("cv.warpAffine", rgb, turn, [2, 2], flags=7).refused("argument")
    yield case("cv.remap", rgb, wild, wild[:, :2], 1).refused("shape")
    yield case("cv.remap", rgb, wild.double(), wild.double(), 1).refused("dtype")

    line = torch.tensor([[0.0, 0], [1, 1], [2, 2]])
    yield case("cv.getAffineTransform", line, line + 1)
    yield case("cv.getPerspectiveTransform", line, line).refused("shape")
    yield close("cv.invertAffineTransform", flat[:2].double())
    yield case("cv.perspectiveTransform", line[None], torch.tensor([[1.0, 0, 0], [0, 1, 0], [1, 0, -1]]))
    yield case("cv.perspectiveTransform", line, flat).refused("shape")
