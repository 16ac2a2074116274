"""Noisy pictures for the samples of resizing, warping and colours."""

import math

import torch
from draw import require

DEPTHS = [torch.uint8, torch.uint8, torch.float32]


def levels(shape, dtype=torch.uint8):
    """Noise over the whole range: 0 to 255 in uint8, and else 0 to 1."""
    return torch.randint(256, shape, dtype=dtype) if dtype == torch.uint8 else torch.rand(shape).to(dtype)


def side(g):
    return g.integer(1, 2 * math.isqrt(g.budget) // 3 + 1) if g.chance(0.9) else g.integer(1, g.budget // 6)


def photo(g, channels=(None, 1, 2, 3, 3, 3, 4, 4, 6), dtype=None):
    """`[H, W]` or `[H, W, C]` in any layout. A fourth channel is often opaque or clear."""
    count, dtype = g.pick(*channels), dtype or g.pick(*DEPTHS)
    shape = [side(g), side(g), *([count] if count else [])]
    require(shape[0] > 4 or (count or 1) <= 4)

    def make(sizes):
        x = levels(sizes, dtype)
        return torch.where(x % 4 == 0, (x > 60) * 255, x).byte() if dtype == torch.uint8 and g.chance(0.3) else x

    return g.laid_out(shape, make)


def new_size(g, x):
    """A width and a height."""
    size = [g.pick(side(g), side(g), side(g), old, max(old // 2, 1), 2 * old) for old in x.shape[1::-1]]
    g.within_budget(*size, *x.shape[2:])
    return size
