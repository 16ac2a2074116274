"""The products and the distance that are short formulas of other ops."""

from kit import *


def scaled(*shapes, among=(*INTEGERS, *FLOATS[2:])):
    """Half dtypes are left out, since PyTorch rounds each step to them."""

    def draw(g):
        # Whether an infinite term gives infinity or NaN depends on the path through PyTorch's BLAS.
        tensors = [x.nan_to_num(0, 1, -1) for x in g.shaped(*shapes, among=among)]
        require(all(x.numel() > 0 for x in tensors))
        return call(*tensors, **g.some(beta=g.pick(0, 2), alpha=3))

    return draw


op("addbmm", scaled("mn", "bmk", "bkn"), SUMMED, quadratic=True,
   sweep="weights.select(0, 0).OP(x.reshape(4, Q, C), weights.expand(4, C, 16))")
op("addmv", scaled("m", "mk", "k"), SUMMED, quadratic=True, sweep="column.OP(x, row)")
op("addr", scaled("mn", "m", "n", among=[*WHOLE, *FLOATS[2:]]), SUMMED, quadratic=True, sweep="x.OP(column, row, { beta: 2 })")
op("dist", lambda g: call(x := g.floats(), g.other(x, tame=True), g.pick(2, 2, 1, 3, 0, inf)), SUMMED, sweep="x.OP(y)")


@cases
def broadcasts_and_refusals():
    x, u, v = data(2, 3), data(2), data(3)
    yield close("addmv", torch.tensor(1.5), x, v, beta=0.5)
    yield close("addr", v.double(), u, v.long(), alpha=0.5)
    yield close("addr", x * nan, u, v, beta=0)
    yield close("dist", data(3, dtype=torch.complex64), v)
    yield case("addmv", x, x, v).refused("shape")
    yield case("addbmm", x, data(2, 2, 3), data(3, 2, 3)).refused("shape")
    yield case("addr", x, v, u).refused("shape")
    yield case("addr", x.long(), u.long(), v.long(), alpha=0.5).refused("argument")
    yield case("dist", v.long(), v.long()).refused("dtype")
