"""The normalisation layers. tests/ops/reduce/normalization.test.js checks how running statistics are updated."""

from kit import *


def parameters(g, x, shape, *names):
    """Whether an infinite weight gives NaN depends on the layout, by which PyTorch picks the order of its steps."""
    dtype = torch.float32 if x.dtype in FLOATS[:2] and g.chance(0.3) else x.dtype
    found = {name: g.new(shape, dtype, tame=True) for name in names}
    require(not any(values.isinf().any() for values in found.values()))
    return found


def draw_over_last_dims(*names):
    def draw(g):
        x = g.tensor(1, 5, FLOATS, tame=True)
        shape = list(x.shape[g.integer(0, x.ndim - 1) :])
        return call(x, shape, **g.some(**parameters(g, x, shape, *names), eps=0.5))

    return draw


def draw_group_norm(g):
    x = g.tensor(2, 5, FLOATS, tame=True)
    groups = g.pick(*(count for count in range(1, 70) if x.shape[1] % count == 0))
    return call(x, groups, eps=0.25, **g.some(**parameters(g, x, x.shape[1:2], "weight", "bias")))


def draw_on_channels(flag):
    def draw(g):
        x = g.tensor(2, 5, FLOATS, tame=True)
        given = parameters(g, x, x.shape[1:2], "weight", "bias", "mean", "var")
        running, uses_input = [given.pop("mean"), given.pop("var").abs()], g.chance()
        affine = g.some(**given)
        # PyTorch fails by accident on some empty inputs, and on float32 statistics of halves without a weight.
        require((x.numel() or not affine) and (flag == "training" or "weight" in affine or running[0].dtype == x.dtype))
        return call(x, *([None, None] if uses_input else running), **affine, **{flag: uses_input}, eps=0.25)

    return draw


def draw_update(flag):
    """The statistics are often earlier tensors, which other steps have read."""

    def draw(g):
        mean = g.tensor(1, 1, FLOATS[2:], tame=True)
        batch, *rest = g.shape(2, 3)
        x = g.new([batch, len(mean), *rest], mean.dtype, tame=True)
        require(x.numel())
        running = g.random.sample([mean, g.like(mean, tame=True)], 2)
        return call(x, *running, **{flag: True}, eps=0.25, **g.some(momentum=0.5))

    return draw


op("layer_norm", draw_over_last_dims("weight", "bias"), SUMMED, by=in_float32, sweep="sw.OP(x, [C], row, row)")
op("rms_norm", draw_over_last_dims("weight"), SUMMED, sweep="sw.OP(x, [C], row)")
op("group_norm", draw_group_norm, SUMMED, by=in_float32, sweep="sw.OP(x.unsqueeze(0), 4, column, column)")
op(
    "batch_norm",
    draw_on_channels("training"),
    SUMMED,
    by=in_float32,
    sweep=["sw.OP(x, row, row, row, row)", "sw.OP(x, null, null, { training: true })"],
)
op("instance_norm", draw_on_channels("use_input_stats"), SUMMED, by=in_float32, sweep="sw.OP(x.unsqueeze(0))")
op("batch_norm", draw_update("training"), SUMMED, writes=True)
op("instance_norm", draw_update("use_input_stats"), SUMMED, writes=True)


@cases
def layouts_and_refusals():
    ones = torch.ones(4)
    for x in (data(1, 2, 3, 4).permute(0, 3, 1, 2), data(1, 2, 2, 2, 4).permute(0, 4, 1, 2, 3), data(2, 3, 4).mT):
        yield close("layer_norm", x, [x.size(-1)]).with_strides()
        yield close("rms_norm", x, [x.size(-1)]).with_strides()
        yield close("group_norm", x, 2).with_strides()
        yield close("batch_norm", x, data(4), ones).with_strides()
        yield close("instance_norm", x).with_strides()
    extremes = torch.tensor([[1e30, -1e30, 0], [math.inf, 1, 2], [5, 5, 5], [4001, 4002, 4003]])
    yield close("layer_norm", extremes, [3])
    yield close("rms_norm", extremes, [3])
    yield close("rms_norm", torch.tensor([1e-3], dtype=torch.float16), [1])
    yield close("instance_norm", torch.ones(1, 1, 2), eps=0)
    yield case("layer_norm", data(2, 0), [0])

    x = data(2, 4)
    yield case("layer_norm", x, [2]).refused("shape")
    yield case("layer_norm", x, [4], ones.double()).refused("dtype")
    yield case("layer_norm", x.half(), [4], ones, ones.half()).refused("dtype")
    yield case("rms_norm", x, []).refused("shape")
    yield case("group_norm", x, 3).refused("shape")
    yield case("group_norm", x[:1], 4).refused("shape")
    yield case("batch_norm", x, ones, None).refused("argument")
    yield case("batch_norm", x, ones[1:], ones).refused("shape")
    yield case("batch_norm", x, None, None, training=True, eps=0).refused("argument")
    yield case("instance_norm", x).refused("shape")
