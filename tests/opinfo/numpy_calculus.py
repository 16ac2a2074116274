"""Integrals and derivatives of samples."""

from kit import *

operands(places="sw.arange(C).to(DTYPE)")
SIGNED = [*INTEGERS[2:], *FLOATS[2:]]


def draw_trapezoid(g):
    dim, size = g.dim_and_size(y := g.tensor(1, among=[*INTEGERS, *FLOATS[2:]], tame=True))
    if g.chance():
        return call(y, dim=dim, **g.some(dx=g.pick(2, 0.25)))
    return call(y, g.like(y, g.pick([size], y.shape), tame=True), dim=dim)


def draw_gradient(g):
    x = g.tensor(1, 3, SIGNED, tame=True).nan_to_num(0, 1, -1)
    # PyTorch's differences of integers wrap.
    require((x.double().abs() < 1000).all())
    dims = g.dims(x)
    dtype = x.dtype if x.is_floating_point() else torch.float32
    coordinates = [torch.rand(x.shape[dim], dtype=dtype).add(0.5).cumsum(0) for dim in dims]
    spacing = g.pick(2, 0.5, [g.pick(3, 0.25) for _ in dims], coordinates, coordinates)
    return call(x, dim=dims, **g.some(spacing=spacing, edge_order=2)) if g.chance(0.8) else call(x)


op("trapezoid cumulative_trapezoid", draw_trapezoid, SUMMED, within=10, sweep=["sw.OP(x)", "sw.OP(x, y, { dim: 0 })"])
op("trapz", draw_trapezoid, SUMMED, within=10, sweep=UNTIMED, samples=2)
op("gradient", draw_gradient, SUMMED, within=10, samples=12, sweep=["sw.OP(x)", "sw.OP(x, { spacing: [places], dim: [1] })"])


@cases
def ends_and_refusals():
    x = data(2, 3)
    yield case("trapezoid", x[:, :0])
    yield case("cumulative_trapezoid", x[:, :1])
    yield case("trapezoid", x > 0).refused("dtype")
    yield case("trapezoid", x, data(2)).refused("shape")
    yield case("trapezoid", x, x, dx=2).refused("argument")
    yield case("gradient", x, edge_order=2).refused("shape")
    yield case("gradient", x, edge_order=3).refused("argument")
    yield case("gradient", x, spacing=[0.5]).refused("argument")
