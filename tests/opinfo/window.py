"""Convolution, pooling, unfold and fold."""

import contextlib

import torch.nn.functional as F
from kit import *

SIGNED = [torch.int8, torch.int16, torch.int32, torch.int64]
IMAGE = "x.unsqueeze(0).unsqueeze(0)"
VOLUME = IMAGE + ".unsqueeze(0)"
INPUTS = {1: "x.unsqueeze(0)", 2: IMAGE, 3: VOLUME}


def channels_last(x):
    return x.movedim(1, -1).contiguous().movedim(-1, 1)


def draw_input(g, dims, channels, dtype):
    """Images that fill the budget, in any layout, with or without a batch."""
    batch = g.pick([], [1], [1], [2], [3], [0] if g.chance(0.2) else [1])
    sizes = [g.size() + g.integer(0, 6) or 1 for _ in range(dims)]
    while math.prod(sizes) > 1 and math.prod([*batch, channels, *sizes]) > 3 * g.budget:
        dim = g.integer(0, dims - 1)
        sizes[dim] = (sizes[dim] + 1) // 2
    x = g.new([*batch, channels, *sizes], dtype, tame=True)
    return channels_last(x) if batch and g.chance(0.25) else x


def per_dim(g, dims, *choices):
    return [g.pick(*choices) for _ in range(dims)]


def short(g, sizes):
    """One number where that says the same."""
    return sizes[0] if len(set(sizes)) == 1 and g.chance() else sizes


def draw_kernel(g, x, dims):
    return [g.pick(1, 2, 3, 3, g.integer(1, 7), g.integer(1, size)) % (size + 1) or 1 for size in x.shape[-dims:]]


def draw_convolution(dims, transposed):
    def draw(g):
        dtype = g.dtype([torch.uint8, *SIGNED] if g.chance(0.1) else FLOATS)
        many = g.integer(5, 40) if g.budget > 100 else 3
        groups = g.pick(1, 1, 1, 2, 3, 4, many)
        channels, filters = (1, 1) if g.chance(0.3) else (g.pick(1, 2, 3, many), g.pick(1, 2, 3, 4, 5, 6, many))
        x = draw_input(g, dims, groups * channels, dtype)
        kernel = draw_kernel(g, x, dims)
        first = [groups * channels, filters] if transposed else [groups * filters, channels]
        weight = g.new([*first, *kernel], dtype, tame=True)
        bias = g.new([groups * filters], dtype, tame=True) if g.chance() else None
        stride, dilation = per_dim(g, dims, 1, 1, 1, 2, 2, 3, 5), per_dim(g, dims, 1, 1, 1, 1, 2, 3)
        padding = per_dim(g, dims, 0, 0, 1, 1, 2, 4)
        keywords = g.some(stride=short(g, stride), padding=short(g, padding), dilation=short(g, dilation))
        if transposed and "stride" in keywords:
            keywords |= g.some(output_padding=[g.integer(0, step - 1) for step in stride])
        elif not transposed and "stride" not in keywords and g.chance(0.4):
            keywords["padding"] = g.pick("same", "same", "valid")
        spread = math.prod(stride) if transposed else 1
        require(x.numel() * spread * filters * math.prod(kernel) <= 300 * g.budget)
        require(x.numel() * spread * filters <= 12 * g.budget * channels)
        return call(x, weight, bias, groups=groups, **keywords)

    return draw


def draw_pooled(g, dims, among=FLOATS):
    return draw_input(g, dims, g.pick(1, 1, 2, 3, 4, g.integer(1, 40 if g.budget > 100 else 5)), g.dtype(among))


def draw_pooling(g, dims, among, **more):
    x = draw_pooled(g, dims, among if g.chance(0.3) else FLOATS)
    kernel = draw_kernel(g, x, dims)
    stride = [g.pick(1, 1, 1, 2, 2, 3, size) for size in kernel]
    padding = [g.pick(0, size // 2, g.integer(0, size // 2)) for size in kernel]
    require(x.numel() * math.prod(kernel) <= 3000 * g.budget)
    keywords = g.some(stride=short(g, stride), padding=short(g, padding), ceil_mode=True, **more)
    if dims == 3 and keywords.get("return_indices"):
        # Where no value beats the lowest, PyTorch's index for channels last leaves the depth out.
        with contextlib.suppress(RuntimeError):
            largest, _ = F.max_pool3d(x, kernel, **keywords)
            require((largest > (-math.inf if x.is_floating_point() else torch.iinfo(x.dtype).min)).all())
    return call(x, short(g, kernel), **keywords)


def draw_max_pool(dims):
    def draw(g):
        more = dict(dilation=short(g, per_dim(g, dims, 1, 1, 1, 2, 3)), return_indices=g.chance())
        return draw_pooling(g, dims, [torch.uint8, *SIGNED], **more)

    return draw


def draw_avg_pool(dims):
    def draw(g):
        more = dict(divisor_override=g.pick(None, None, 1, 7, -2)) if dims > 1 else {}
        return draw_pooling(g, dims, [torch.int64], count_include_pad=False, **more)

    return draw


def draw_adaptive(dims, **more):
    def draw(g):
        x = draw_pooled(g, dims)
        sizes = [g.pick(1, size, size // 2 or 1, g.integer(1, size + 2)) for size in x.shape[-dims:]]
        if dims > 1 and g.chance(0.1):
            return call(x, [None, *sizes[1:]], **g.some(**more))
        return call(x, short(g, sizes), **g.some(**more))

    return draw


def draw_unfold(g):
    x = draw_pooled(g, 2, [torch.bool, *FLOATS])
    kernel = draw_kernel(g, x, 2)
    require(x.numel() * math.prod(kernel) <= 20 * g.budget)
    sizes = dict(dilation=per_dim(g, 2, 1, 1, 2), padding=per_dim(g, 2, 0, 1, 3), stride=per_dim(g, 2, 1, 2, 3, 4))
    return call(x, short(g, kernel), **g.some(**{name: short(g, values) for name, values in sizes.items()}))


def draw_fold(g):
    (x, kernel), keywords = draw_unfold(g)
    try:
        shape = F.unfold(x, kernel, **keywords).shape
    except RuntimeError:
        require(False)
    return call(g.new(list(shape), x.dtype, tame=True), list(x.shape[-2:]), kernel, **keywords)


for n, source in INPUTS.items():
    taps = {1: "3", 2: "3, 3", 3: "1, 3, 3"}[n]
    window = {1: "3", 2: "3", 3: "[1, 3, 3]"}[n]
    sized = {1: "2", 2: "[Q, 2]", 3: "[1, Q, 2]"}[n]
    rows = {1: "x.unsqueeze(1)", 2: IMAGE, 3: VOLUME}[n]
    weight = f"x.newOnes([1, 1, {taps}])"
    op(f"conv{n}d", draw_convolution(n, False), SUMMED, sweep=f"sw.OP({rows}, {weight})")
    op(f"conv_transpose{n}d", draw_convolution(n, True), SUMMED, by=in_float32, sweep=f"sw.OP({rows}, {weight})")
    op(f"max_pool{n}d", draw_max_pool(n), ANY_ZERO, sweep=[f"sw.OP({source}, {window})", f"sw.OP({source}, {window}, 1)"])
    op(f"avg_pool{n}d", draw_avg_pool(n), SUMMED, sweep=[f"sw.OP({source}, {window})", f"sw.OP({source}, {window}, 1)"])
    op(f"adaptive_avg_pool{n}d", draw_adaptive(n), SUMMED, by=in_float32, sweep=f"sw.OP({source}, {sized})")
    op(f"adaptive_max_pool{n}d", draw_adaptive(n, return_indices=True), ANY_ZERO, sweep=f"sw.OP({source}, {sized})")
op("F.unfold", draw_unfold, sweep=f"sw.OP({IMAGE}, 2, 1, 0, 2)")
op("fold", draw_fold, SUMMED, sweep="sw.OP(x, [1, R + C - 1], [1, R])")


@cases
def formats():
    for dims in (1, 2, 3):
        x, weight = data(2, 2, *[3] * dims), data(2, 2, *[2] * dims)
        for y in (x, channels_last(x), channels_last(x)[0]):
            for name in ("conv", "conv_transpose") if dims < 3 else ():
                yield close(f"{name}{dims}d", y, weight).with_strides()
            for name in ("max_pool", "avg_pool", "adaptive_avg_pool", "adaptive_max_pool") if y.ndim > dims + 1 else ():
                yield close(f"{name}{dims}d", y, 2).with_strides()
    yield case("max_pool2d", channels_last(data(1, 2, 1, 127, dtype=torch.uint8)), [1, 60])
    # PyTorch counts the pixels of these in an integer as wide as their values.
    for dtype in (torch.uint8, torch.int8):
        x = channels_last(data(1, 2, 3, 50, dtype=dtype, high=100))
        yield case("max_pool2d", x, [2, 20]).by(lambda x, size: F.max_pool2d(x.contiguous(), size))
        yield case("max_pool2d", x, [2, 20], return_indices=True).by(lambda x, *a, **k: F.max_pool2d(x.contiguous(), *a, **k))
    yield close("conv2d", data(1, 2, 3, 3), channels_last(data(2, 2, 2, 2))).with_strides()


@cases
def special_values():
    for value in (math.nan, -math.inf):
        yield case("max_pool2d", torch.full((1, 2, 2), value), 2, 1, 1, return_indices=True)
        yield case("max_pool1d", torch.tensor([[1, value, 3, 2, value, value]]), 2, 1)
    for dtype in (torch.float32, torch.int32, torch.int64):
        yield case("max_pool2d", data(1, 1, 1, dtype=dtype), 2, 1, 1, 2)
    for value in (math.inf, math.nan):
        yield case("conv_transpose1d", torch.tensor([[1.0, 2]]), torch.tensor([[[value, 1, 1]]]))
        weight = data(2, 2, 3, 3)
        weight[0, 1, 0, 2] = value
        yield close("conv_transpose2d", data(2, 2, 3), weight, data(2), stride=[1, 2], padding=[1, 0], dilation=[3, 1])
    # PyTorch has no kernels for these.
    yield case("max_pool1d", data(2, 7, dtype=torch.int16), 2).by(lambda x, size: F.max_pool1d(x.float(), size).short())
    yield close("avg_pool3d", data(1, 2, 2, 4).half(), 2).by(lambda x, size: F.avg_pool3d(x.float(), size).half())
    yield case("max_pool2d", torch.tensor([[[2**62 + 1, 2**62 + 3, 2**62]]]), [1, 2], 1)
    yield case("avg_pool2d", torch.full((1, 2, 2), -3), 2, divisor_override=5)
    yield case("avg_pool2d", torch.ones(1, 4, 4), 3, 1, 1, count_include_pad=False)
    yield case("max_pool2d", data(1, 2, 3), 2**20 + 1, 1, 2**19)
    yield case("F.unfold", torch.complex(data(1, 2, 2), data(1, 2, 2)), 2, padding=1)


@cases
def empty_inputs():
    yield case("conv2d", data(0, 3, 0, 4), data(2, 3, 2, 2), padding=2)
    yield case("conv2d", data(2, 0, 4, 4), data(2, 0, 2, 2))
    yield case("max_pool2d", data(0, 3, 4, 4), 2, return_indices=True)
    yield case("adaptive_avg_pool2d", data(2, 3, 4, 4), 0)
    yield case("adaptive_avg_pool2d", data(2, 0, 4, 4), 2)
    yield case("adaptive_avg_pool2d", data(2, 0, 4), 1)
    for name in ("adaptive_avg_pool", "adaptive_max_pool"):
        for dims in (1, 2, 3):
            yield case(f"{name}{dims}d", data(0, *[4] * dims), 2)
            yield case(f"{name}{dims}d", data(2, 0, *[4] * dims), 3)
    yield case("fold", data(0, 8, 16), 5, 2)


@cases
def refusals():
    x, weight = data(1, 2, 3, 3), data(2, 2, 2, 2)
    for shape in ((2, 1, 2, 2), (2, 2, 2), (0, 2, 2, 2), (2, 2, 4, 2)):
        yield case("conv2d", x, data(*shape)).refused("shape")
    yield case("conv2d", x[0, 0], weight).refused("shape")
    yield case("conv2d", x, weight, data(1)).refused("shape")
    yield case("conv2d", x, data(3, 1, 2, 2), groups=2).refused("shape")
    yield case("conv2d", x, weight.double()).refused("dtype")
    yield case("conv2d", x.int(), weight.int(), dilation=2).refused("dtype")
    for keywords in ({"stride": 0}, {"stride": [1, 1, 1]}, {"padding": -1}, {"padding": "full"}, {"groups": 0}):
        yield case("conv2d", x, weight, **keywords).refused("argument")
    yield case("conv2d", x, weight, stride=2, padding="same").refused("argument")
    yield case("conv_transpose2d", x, weight, output_padding=1).refused("argument")
    yield case("conv_transpose2d", x, weight, padding=2).refused("shape")
    yield case("max_pool2d", x, 2, padding=2).refused("argument")
    yield case("max_pool2d", x, 4).refused("shape")
    yield case("max_pool2d", x[:, :0], 2).refused("shape")
    yield case("max_pool1d", x[0].bool(), 2).refused("dtype")
    yield case("avg_pool2d", x, 2, divisor_override=0).refused("argument")
    yield case("avg_pool3d", x, 3, padding=1).refused("shape")
    yield case("adaptive_avg_pool2d", x, [2]).refused("argument")
    yield case("F.unfold", x.long(), 2).refused("dtype")
    yield case("fold", data(1, 8, 15), 5, 2).refused("shape")
    yield case("fold", data(1, 7, 16), 5, 2).refused("shape")
