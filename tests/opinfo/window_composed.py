"""The ops that are made from a convolution or a pooling."""

from kit import *

operands(planes="x.reshape(4, Q, C)", line="plain.flatten()")


def images(g, rank):
    x = g.tensor(rank, rank + 1, FLOATS[2:], tame=True)
    require(x.numel() > 0)
    # PyTorch's max_pool3d refuses some layouts of a single volume.
    return x.contiguous() if x.ndim == rank == 4 else x


def draw_lp_pool(dims):
    def draw(g):
        x, p = images(g, dims + 1), g.pick(1, 2, 2, 3, 1.5, inf, -inf)
        kernel = g.integer(1, 3) if dims == 1 or g.chance() else [g.integer(1, 2) for _ in range(dims)]
        # An odd root magnifies the rounding of a sum that cancels.
        return call(x.abs() if p == 3 else x, p, kernel, **g.some(stride=g.integer(1, 3), ceil_mode=True))

    return draw


def draw_convolve(g):
    dtypes = [*WHOLE, *FLOATS[2:]]
    a, v = (g.new([g.size()], g.dtype(dtypes), tame=True) for _ in range(2))
    return call(a, v, g.pick("full", "same", "valid"))


op("lp_pool1d", draw_lp_pool(1), SUMMED, sweep="sw.OP(x, 2, 2)")
op("lp_pool2d", draw_lp_pool(2), SUMMED, sweep="sw.OP(x.unsqueeze(0), 2, 2)")
op("lp_pool3d", draw_lp_pool(3), SUMMED, sweep="sw.OP(planes.unsqueeze(0), 2, 2)")
op(
    "local_response_norm",
    lambda g: call(images(g, 3), g.integer(1, 7), **g.some(alpha=0.5, beta=g.pick(0.5, 2), k=2.5)),
    CLOSE,
    sweep="sw.OP(x.unsqueeze(0), 5)",
)
op("numpy.convolve", draw_convolve, SUMMED, quadratic=True, samples=12,
   sweep=[("numpy.convolve(line, few)", "np.convolve(line.numpy(), few.numpy())")])


@cases
def ends_and_refusals():
    for mode in ["full", "same"]:
        yield close("numpy.convolve", [1.5, 2, 3, 4, 5], [1, inf, 2, 3], mode)
        yield close("numpy.convolve", [1, 2], data(5), mode)
    yield case("numpy.convolve", data(0), data(2)).refused("shape")
    yield case("numpy.convolve", data(2, 2), data(2)).refused("shape")
    yield case("lp_pool1d", data(1, 4), 0, 2).refused("argument")
    yield case("local_response_norm", data(2, 2), 1).refused("shape")
    yield case("local_response_norm", data(1, 2, 2), 0).refused("argument")
