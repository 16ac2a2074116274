"""Divisors, the parts of floats, the gamma function, and the rarer activations."""

from kit import *

operands(whole="x.mul(100n).long()", powers="sw.randint(-9, 9, [R, C]).int()")


def integers(g):
    """PyTorch leaves a multiple that overflows undefined, and the size of the least integer too."""
    x = g.tensor(among=INTEGERS, tame=True)
    y = g.other(x, INTEGERS, tame=True)
    require(all((z.double().abs() < 128).all() for z in (x, y)))
    return call(x, y)


def draw_ldexp(g):
    x = g.tensor(tame=True)
    y = g.other(x, DTYPES[1:], tame=True)
    # A power with less precision than the result would show its rounding.
    require(not y.is_floating_point() or y.dtype == torch.result_type(x, y))
    return call(x, y)


op("gcd lcm", integers, sweep="whole.OP(powers)")
op("heaviside", lambda g: call(x := g.tensor(), g.like(x, g.broadcastable(x.shape))), sweep="signed.OP(y)")
op("float_power", lambda g: call(x := g.tensor(), g.operand(x)), CLOSE, sweep=["x.OP(y)", "x.OP(2)"])
op("frexp", lambda g: call(g.floats(tame=False)), sweep="x.OP()")
op("ldexp", draw_ldexp, CLOSE, sweep=["x.OP(powers)", "x.OP(y)"])
op("nextafter", lambda g: call(x := g.floats(tame=False), g.other(x)), sweep="x.OP(y)")
op("lgamma digamma", lambda g: call(g.tensor()), CLOSE, sweep="x.OP()")
op("special.gammaln special.digamma special.psi", lambda g: call(g.tensor(among=FLOATS).abs()), CLOSE, sweep=UNTIMED, samples=2)
op("celu", lambda g: call(g.floats(tame=False), **g.some(alpha=g.pick(2, 0.3, -1.5))), CLOSE, sweep="sw.OP(signed, 2)")
op("hardshrink softshrink", lambda g: call(g.floats(tame=False), **g.some(lambd=g.pick(0, 0.3, 2))), CLOSE, sweep="sw.OP(signed, 0.25)")
op("softmin", lambda g: call(x := g.floats(), g.dim(x), **g.some(dtype=torch.float64)), SUMMED, sweep="sw.OP(x, 1)")
op("softsign", lambda g: call(g.tensor()), CLOSE, sweep="sw.OP(signed)")
op("tanhshrink", lambda g: call(g.tensor(tame=True)), SUMMED, sweep="sw.OP(signed)")


@cases
def hard_values():
    for dtype in FLOATS:
        x = edges(dtype)
        yield case("frexp", x)
        yield case("nextafter", x[:, None], x[[0, 4, 8, 9, 17, 18]])
        yield case("ldexp", x[:, None], torch.tensor([0, 3, -24, 200, -1074, 2100]))
        yield case("heaviside", x, x.flip(0))
        for name in "lgamma digamma celu hardshrink softshrink".split():
            yield close(name, x)
    x = torch.tensor([1e-300, 0.3, 1, 1.4616, 2, 7.99, 8, 171.5, 1e20, -1e-9, -2.4570, -100.5], dtype=torch.float64)
    yield close("lgamma", x)
    yield close("digamma", x)
    yield case("gcd", torch.tensor([0, 0, -12, 3 << 60, 2**61 - 1]), torch.tensor([0, -5, 18, 9 << 40, 2**31 - 1]))
    yield case("lcm", torch.tensor([0, 0, -12, 2**31 - 1]), torch.tensor([0, -5, 18, 2**31 + 11]))
    yield close("float_power", 2, torch.tensor([1, -3]))


@cases
def refusals():
    x, counts = data(2), torch.tensor([1, 2])
    yield case("gcd", x, x).refused("dtype")
    yield case("heaviside", x, counts).refused("dtype")
    yield case("frexp", counts).refused("dtype")
    yield case("nextafter", counts, counts).refused("dtype")
    yield case("celu", x, 0).refused("argument")
    yield case("softshrink", x, -1).refused("argument")
