"""Interpolation."""

from kit import *

MODES = {3: ["linear"], 4: ["bilinear", "bilinear", "bicubic"], 5: ["trilinear"]}


def draw_interpolate(g):
    x = g.tensor(3, 5, [torch.uint8, *FLOATS], tame=True)
    mode = g.pick("nearest", "nearest-exact", "area", *MODES[x.ndim], *MODES[x.ndim])
    keywords = g.some(align_corners=True, antialias=x.ndim == 4) if mode in MODES[x.ndim] else {}
    # PyTorch repeats the first row of a result that is one pixel wide, with antialias or in uint8.
    least = 2 if keywords.get("antialias") or x.dtype == torch.uint8 else 1
    if g.chance() or x.shape[-1] < 4 * (least - 1):
        return call(x, [g.integer(least, size + size // 2 + 2) for size in x.shape[2:]], mode=mode, **keywords)
    return call(x, scale_factor=g.pick(2, 0.5, 1.5, 0.7), mode=mode, **keywords)


op(
    "interpolate",
    draw_interpolate,
    SUMMED,
    by=in_float32,
    sweep=[
        "sw.OP(x.unsqueeze(0).unsqueeze(0), [3 * Q, C + 1], null, 'nearest')",
        "sw.OP(x.unsqueeze(0).unsqueeze(0), [3 * Q, C + 1], null, 'bilinear')",
        "sw.OP(x.unsqueeze(0).unsqueeze(0), [3 * Q, C + 1], null, 'bicubic')",
        "sw.OP(x.unsqueeze(0).unsqueeze(0), [3 * Q, C + 1], null, 'area')",
        "sw.OP(x.unsqueeze(0).unsqueeze(0), [Q, C - 1], null, 'bilinear', { antialias: true })",
    ],
)
RANKS = {"nearest": 3, "nearest-exact": 5, "area": 4, "linear": 3, "bilinear": 4, "bicubic": 4, "trilinear": 5}


def resized(x, **keywords):
    return close("interpolate", x, **keywords)


@cases
def modes_and_sizes():
    for mode, rank in RANKS.items():
        shape = [1, 2, *[2, 3, 5][5 - rank :]]
        for dtype in [*FLOATS, torch.uint8, torch.int32]:
            yield resized(data(*shape, dtype=dtype, low=0, high=1 if dtype in FLOATS else 255), size=3, mode=mode)
        x = data(*shape)
        for recompute in (False, True):
            yield resized(x, scale_factor=1.3, mode=mode, recompute_scale_factor=recompute)
        yield resized(x, size=[1, 2, 7][5 - rank :], mode=mode, align_corners=True)
        yield resized(x, scale_factor=1.1, mode=mode)

    rgba = data(1, 9, 11, 4, dtype=torch.uint8, high=255).permute(0, 3, 1, 2)
    for mode in ("bilinear", "bicubic", "lanczos"):
        for antialias in (False, True):
            yield resized(rgba[:, :3], size=[2, 4], mode=mode, antialias=antialias).with_strides()
            yield resized(rgba[:, :1, :3], size=[5, 4], mode=mode, antialias=antialias)
            yield resized(data(1, 1, 3, 9), size=[4, 3], mode=mode, antialias=antialias)

    for mode in ("nearest", "area", "bilinear"):
        for x in [*layouts(2, 2, 2, 3), data(1, 2, 3, 3).permute(0, 3, 1, 2)]:
            yield resized(x, size=[3, 2], mode=mode).with_strides()
    # PyTorch picks other neighbours once height and width add up to more than 128.
    for height in (100, 110):
        yield resized(data(1, 1, 1, 5, dtype=torch.uint8, high=255), scale_factor=[height + 20, 1.19])
    yield resized(torch.tensor([[[1, 2, math.nan, 3, 4, 5, 6]]]), size=3, mode="area")
    yield resized(data(0, 2, 3), size=4)

    x = data(1, 1, 2, 2)
    yield resized(x).refused("argument")
    yield resized(x, size=2, scale_factor=2).refused("argument")
    yield resized(x, size=2, recompute_scale_factor=True).refused("argument")
    yield resized(x, size=2, mode="cubic").refused("argument")
    yield resized(x, size=2, antialias=True).refused("argument")
    yield resized(x, size=2, mode="linear").refused("shape")
    yield resized(x, size=[2]).refused("shape")
    yield resized(x, size=0).refused("shape")
    yield resized(x, scale_factor=-1).refused("shape")
    yield resized(x[0, 0], size=2).refused("shape")
    yield resized(x[:, :0], size=2).refused("shape")
