"""The ops of linear algebra that are formulas of others."""

from kit import *

operands(
    regular="sw.rand([Q, 4, 4]).add(sw.eye(4).mul(4)).to(DTYPE)",
    sides="sw.rand([Q, 4, 2]).to(DTYPE)",
)


def regular(g):
    """Square matrices that are far from singular."""
    n = min(g.size(), 40)
    shape = [*g.pick([], [], [2], [2, 1]), n, n]
    g.within_budget(*shape)
    dtype = g.pick(*FLOATS[2:])
    return torch.rand(shape, dtype=dtype) / max(n, 1) + torch.eye(n, dtype=dtype) * g.pick(2, -2)


def draw_cholesky_solve(g):
    a = regular(g)
    b = g.new([*g.pick([], a.shape[:-2]), a.shape[-1], g.integer(1, 3)], a.dtype, tame=True).nan_to_num(0, 1, -1)
    return call(b, a, **g.some(upper=True))


def draw_chain(g):
    shapes = ["ab", "bc", "cd", "de"][: g.integer(2, 4)]
    shapes[0], shapes[-1] = shapes[0][g.integer(0, 1) :], shapes[-1][: g.integer(1, 2)]
    return call([x.nan_to_num(0, 1, -1) for x in g.shaped(*shapes, among=[*INTEGERS, *FLOATS[2:]])])


def draw_vecdot(g):
    x = g.tensor(1, among=FLOATS[2:] * 3 + COMPLEX, tame=True).nan_to_num(0, 1, -1)
    return call(x, g.like(x, g.broadcastable(x.shape), tame=True).nan_to_num(0, 1, -1), **g.some(dim=g.dim(x)))


op("slogdet logdet pinverse", lambda g: call(regular(g)), SUMMED, quadratic=True, sweep="regular.OP()", samples=4)
op("matrix_power", lambda g: call(regular(g), g.integer(-2, 3)), SUMMED, quadratic=True, sweep=UNTIMED, samples=2)
op("cholesky_solve", draw_cholesky_solve, SUMMED, quadratic=True, sweep="sides.OP(regular)")
op("linalg.cond", lambda g: call(regular(g), g.pick(None, 2, -2, 1, -1, inf, "fro", "nuc")), SUMMED, quadratic=True,
   samples=10, sweep=["sw.linalg.OP(regular)", "sw.linalg.OP(regular, 1)"])
op("linalg.multi_dot", draw_chain, SUMMED, quadratic=True, sweep="sw.linalg.OP([x, y.t(), column])")
op("linalg.vecdot", draw_vecdot, SUMMED, sweep=["sw.linalg.OP(x, y)", "sw.linalg.OP(x, y, { dim: 0 })"])


@cases
def singular_and_refused():
    x = data(2, 3)
    mixed = torch.stack([torch.ones(2, 2), data(2, 2), torch.zeros(2, 2)])
    yield close("linalg.cond", mixed, 1)
    yield close("linalg.cond", x)
    yield close("logdet", mixed)
    yield close("pinverse", torch.diag(torch.tensor([1, 1e-3])), 0.01)
    yield case("linalg.cond", x, 1).refused("shape")
    yield case("linalg.cond", x[:, :2], 3).refused("argument")
    yield case("cholesky_solve", x.double(), x[:, :2]).refused("dtype")
    yield case("linalg.multi_dot", [x]).refused("argument")
    yield case("linalg.multi_dot", [x, x]).refused("shape")
    yield case("linalg.vecdot", x.long(), x.long()).refused("dtype")
