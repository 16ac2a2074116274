"""Complex numbers: making them, and the ops that compute with them. Also the real functions of signals."""

from kit import *

operands(z="sw.complex(x.float(), y.float())", left="x.float()", right="y.float()")


def tensor(g, tame=False):
    return g.tensor(among=COMPLEX, tame=tame)


def pair(g, tame=False):
    """A complex tensor, and on either side of it another, a real one or a number."""
    x = tensor(g, tame)
    y = g.pick(2, -1, 0.5, 0) if g.chance(0.2) else g.other(x, DTYPES + COMPLEX * 4, tame)
    # PyTorch gives complex32 for a half tensor and a 0-d complex one.
    require(x.ndim > 0 or getattr(y, "dtype", None) not in FLOATS[:2])
    return (y, x) if torch.is_tensor(y) and g.chance(0.3) else (x, y)


def parts(g):
    x = g.tensor(among=FLOATS[2:])
    return call(x, g.other(x, FLOATS[2:]))


def draw_pow(g):
    """A power magnifies rounding by the size of its logarithm, so the values are moderate."""
    x = tensor(g, True)
    y = g.pick(0, 1, 2, 3, 0.5, -0.5, -1, -2, 0.3, 4) if g.chance() else g.other(x, FLOATS[2:] + COMPLEX, True)
    require(((x.abs() > 0.01) & (x.abs() < 9)).all() and (torch.as_tensor(y).abs() < 5).all())
    require(getattr(y, "dtype", None) not in FLOATS[:2])
    return call(y, x) if torch.is_tensor(y) and (y.abs() > 0.01).all() and g.chance(0.3) else call(x, y)


def matrices(g, *shapes):
    """Whether an infinite term gives infinity or NaN depends on the path through PyTorch's BLAS."""
    return [x if x.isfinite().all() else x.nan_to_num(0, 1, -1) for x in g.shaped(*shapes, among=COMPLEX)]


def over_dims(g):
    x = g.tensor(among=COMPLEX * 4 + FLOATS[2:], tame=True)
    keywords = {"dtype": g.dtype(COMPLEX)} if g.chance(0.2) or not x.is_complex() else {}
    return call(x, g.pick(g.dim(x), g.dims(x)), g.chance(), **keywords) if g.chance(0.8) else call(x, **keywords)


op("complex", parts, sweep="sw.OP(left, right)")
op("polar", parts, CLOSE, sweep="sw.OP(left, right)")
op("angle", lambda g: call(g.tensor(among=DTYPES + COMPLEX * 4)), CLOSE, sweep=["z.OP()", "signed.OP()"])
op("conj", lambda g: call(g.tensor(among=FLOATS + COMPLEX * 4)), sweep=[("z.conj()", "z.conj_physical()")],
   by=lambda _, x: x.conj().resolve_conj())
op("sinc i0", lambda g: call(g.tensor()), CLOSE, sweep="x.OP()")

op("isnan isfinite", lambda g: call(tensor(g)), samples=3)
# PyTorch subtracts from 0 in its vector loop, and negates in the scalar one.
op("neg", lambda g: call(tensor(g)), ANY_ZERO, samples=3)
op("abs", lambda g: call(tensor(g)), CLOSE, within=0.02, sweep="z.OP()")
op("exp", lambda g: call(tensor(g)), CLOSE, sweep="z.OP()")
op("sqrt", lambda g: call(tensor(g)), CLOSE, sweep="z.OP()")
op("pow", draw_pow, CLOSE, within=10, samples=12, sweep=["z.OP(2)", "z.OP(0.3)", "z.OP(z)"])
op("reciprocal", lambda g: call(tensor(g)), CLOSE)
op("square", lambda g: call(tensor(g, True)), SUMMED)
op("add sub", lambda g: call(*pair(g)), ANY_ZERO)
op("add sub", lambda g: call(*pair(g, True), alpha=g.pick(2, -1, 0.5)), SUMMED, samples=2)
op("mul div true_divide", lambda g: call(*pair(g, True)), SUMMED, sweep=["z.mul(z)", "z.mul(left)", "z.div(z)"])
op("eq ne", lambda g: call(*pair(g)), samples=3)
op("eq ne equal", lambda g: call(x := tensor(g), torch.where(g.new(x.shape, torch.bool), x, x.conj())), samples=3)
op("sum mean", over_dims, SUMMED, sweep=["z.sum(0)", "z.mean(1)"])
op("mm matmul", lambda g: call(*matrices(g, "mk", "kn")), SUMMED, quadratic=True, samples=3)
op("bmm", lambda g: call(*matrices(g, "bmk", "bkn")), SUMMED, quadratic=True, samples=3)
op("matmul", lambda g: call(*matrices(g, g.pick("k", "abmk"), g.pick("k", "bkn"))), SUMMED, samples=3)


@cases
def special_values():
    values = torch.tensor([0.0, -0.0, 1, -2, inf, -inf, nan])
    z = torch.complex(values[:, None], values).flatten()
    for name in ["abs", "angle", "exp", "reciprocal", "sqrt"]:
        yield close(name, z)
    for name in ["isnan", "isfinite"]:
        yield case(name, z)
    for name in ["add", "mul", "div"]:
        yield close(name, z, z.roll(10))
    yield close("div", z, 0)
    yield close("polar", z.real, z.imag)
    yield close("angle", values)
    yield close("exp", torch.tensor([89 + 1j, 100 + 1e-20j, -200 + 1j]))
    largest = torch.finfo(torch.float32).max
    yield case("sqrt", torch.complex(torch.tensor([largest, -largest, nan]), torch.tensor([nan, nan, largest])))
    for dtype in COMPLEX:
        yield close("sqrt", edges(dtype))
        yield close("pow", torch.tensor([0, -4, 3 + 4j], dtype=dtype), 0.3)
        yield close("pow", 2, data(3, dtype=dtype, low=-2, high=2))
        yield case("abs", edges(dtype))
        yield case("abs", data(32, dtype=dtype))
    for dtype in FLOATS[2:]:
        yield close("i0", torch.tensor([0, 1e-9, -3, 8.9, 9.1, 19.9, -20.1, 88, 700, 720, inf, nan], dtype=dtype))
        yield close("sinc", edges(dtype))


@cases
def refusals():
    x, z = data(2, 2), data(2, 2, dtype=torch.complex64)
    yield case("complex", x, x.double()).refused("dtype")
    yield case("polar", x.long(), x.long()).refused("dtype")
    yield case("complex", z, z).refused("dtype")
    yield case("sub", z, True).refused("dtype")
    yield case("add", z, z, alpha=True).refused("argument")
    yield case("div", z, z, rounding_mode="floor").refused("dtype")
    yield case("matmul", z, x).refused("dtype")
    yield case("mm", z, z[0]).refused("shape")
    yield close("mean", z[:0])
    yield case("sum", z, dtype=torch.bool)
