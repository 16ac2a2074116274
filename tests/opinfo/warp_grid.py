"""Sampling at a grid."""

import torch.nn.functional as F
from kit import *

PADDINGS = ["zeros", "border", "reflection"]


def draw_grid_sample(g):
    x = g.floats(4, 5)
    dims = x.ndim - 2
    # An error in a position grows with the side.
    require(max(x.shape[2:]) <= 300)
    sides = g.shape(dims, dims)
    g.within_budget(*x.shape[:2], *sides)
    reach, is_coarse = g.pick(0.5, 1, 1.2, 4), g.chance(0.3)

    def points(shape):
        values = (2 * torch.rand(shape) - 1) * reach
        return ((8 * values).round() / 8 if is_coarse else values).to(x.dtype)

    mode = g.pick("bilinear", "bilinear", "nearest", "bicubic" if dims == 2 else "bilinear")
    grid = g.laid_out([x.shape[0], *sides, dims], points)
    return call(x, grid, mode=mode, **g.some(padding_mode=g.pick(*PADDINGS), align_corners=g.chance(0.8)))


def draw_affine_grid(g):
    size = g.shape(4, 5)
    return call(g.new([size[0], len(size) - 2, len(size) - 1], g.dtype(FLOATS), tame=True), size, g.chance())


operands(
    theta="sw.tensor([[[0.9, 0.2, 0.1], [-0.2, 0.9, 0.1]]]).to(DTYPE)",
    grid="sw.affineGrid(theta.double(), [1, 1, R, C]).to(DTYPE)",
)
op(
    "grid_sample",
    draw_grid_sample,
    SUMMED,
    within=5,
    by=in_float32,
    samples=16,
    sweep=[f"sw.OP(x.unsqueeze(0).unsqueeze(0), grid, '{mode}')" for mode in ("bilinear", "nearest", "bicubic")],
)
op("affine_grid", draw_affine_grid, SUMMED, sweep="sw.OP(theta, [1, 1, R, C])")


@cases
def modes_and_paddings():
    planes, pixels = data(1, 2, 5, 6), data(1, 5, 6, 3).permute(0, 3, 1, 2)
    grid, volume_grid = data(1, 3, 3, 2, low=-1.6, high=1.6), data(1, 1, 1, 6, 3, low=-1.6, high=1.6)
    wild = torch.tensor([[[[value, 0.1] for value in (math.nan, math.inf, -math.inf, 3e38, 0.3)]]])
    for padding in PADDINGS:
        for mode in ("bilinear", "nearest", "bicubic"):
            keywords = dict(mode=mode, padding_mode=padding)
            yield close("grid_sample", planes, grid, **keywords).within(3)
            yield close("grid_sample", pixels, grid, **keywords, align_corners=True).within(3).with_strides()
            yield close("grid_sample", planes[:, :1], wild, **keywords)
            if mode != "bicubic":
                yield close("grid_sample", data(1, 1, 2, 3, 4), volume_grid, **keywords).within(3)
                yield close("grid_sample", data(1, 1, 2, 3, 4), F.pad(wild, [0, 1])[None], **keywords)
    # A tile of points that are all outside takes a shorter way, which must not start too near the image.
    for mode in ("bilinear", "nearest", "bicubic"):
        for x in (1.1, 1.3, 1.45, 1.7, math.inf):
            ring = torch.tensor([[[[x, 0.1], [-x, 0.2], [0.3, x], [9, -9]]]])
            for corners in (False, True):
                yield close("grid_sample", planes[:, :1], ring, mode=mode, align_corners=corners).within(3)
    # An infinite pixel reaches only the samples that touch it.
    points = torch.tensor([[[[-1.4, -0.5], [0.5, 0.5], [-0.5, 0.5], [0.5, -0.5], [-3, -3]]]])
    yield case("grid_sample", torch.tensor([[[[math.inf, 1], [2, 3]]]]), points)
    # Halving puts every point between two pixels.
    halving = F.affine_grid(torch.eye(3)[None, :2], [1, 1, 1, 15])
    yield case("grid_sample", data(1, 1, 1, 30), halving, mode="nearest")
    yield case("grid_sample", planes[:, :0], grid)
    yield case("grid_sample", planes, grid.double()).refused("dtype")
    yield case("grid_sample", planes, grid[0]).refused("shape")
    yield case("grid_sample", planes[:, :, :0], grid).refused("shape")
    yield case("grid_sample", data(1, 1, 2, 3, 4), volume_grid, mode="bicubic").refused("argument")

    yield close("affine_grid", data(1, 2, 3), [1, 1, 1, 3], True)
    yield case("affine_grid", torch.eye(3)[None, :2], [1, 1, 1, 15])
    yield case("affine_grid", data(1, 2, 3), [2, 1, 2, 3]).refused("shape")
    yield case("affine_grid", data(1, 2, 3), [1, 1, 0, 3]).refused("shape")
