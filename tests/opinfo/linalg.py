"""Contractions and linear algebra."""

from kit import *

WIDE = FLOATS[2:]
EQUATIONS = (
    "ij,jk->ik ij,kj->ki bij,bjk->bik bqc,bchw->bqhw ...ij,...jk i,j ij,ij->i ij,ij ii ii->i ij->ji ij-> iij,jk->ki "
    "b...i,i->...b ij,j,i->j ij,jk,kl->il bn,anm,bm->ba ij,ij,ij->ij"
).split()

operands(
    blocks="x.flatten().narrow(0, 0, C * Q).unfold(0, 9, 9).unflatten(1, [3, 3])",
    squares="blocks.add(sw.eye(3, { dtype: DTYPE }).mul(3n))",
    tall="x.narrow(1, 0, 3)",
)


def einsum(g):
    equation = g.pick(*EQUATIONS)
    shapes = [term.replace("...", g.pick("", "z", "yz")) for term in equation.split("->")[0].split(",")]
    # The order of three products would show in halves and in infinities.
    tensors = g.shaped(*shapes, among=DTYPES[1:] if len(shapes) < 3 else [*WIDE, torch.int64])
    require(len(shapes) < 3 or all(x.isfinite().all() for x in tensors))
    return call(equation, *tensors) if g.chance() else call(equation, tensors)


def matrices(g, dtype=None, rows=None, cols=None, batch=None, kind="any"):
    """Matrices in any layout whose singular values are between 1 and 4, or partly 0 for the kind "deficient"."""
    side = lambda: min(g.size(), int(g.budget**0.5), 300)
    rows = side() if rows is None else rows
    cols = rows if kind in ("square", "positive") else side() if cols is None else cols
    batch = [min(size, 40) for size in g.shape(0, 2)] if batch is None else batch
    g.within_budget(*batch, max(rows, cols), max(rows, cols))
    count = min(rows, cols)
    u, v = (torch.linalg.qr(torch.randn(*batch, size, count, dtype=torch.float64)).Q for size in (rows, cols))
    values = 1 + 3 * torch.rand(*batch, 1, count, dtype=torch.float64)
    if kind == "deficient":
        values *= torch.rand(values.shape) < 0.7
    a = (u * values @ (u if kind == "positive" else v).mT).to(dtype or g.pick(*WIDE))
    room = g.laid_out(a.shape, lambda sizes: torch.zeros(sizes, dtype=a.dtype))
    return a if overlaps_itself(room) else room.copy_(a)


def system(g, kind, **keywords):
    a = matrices(g, kind=kind)
    batch = g.broadcastable(a.shape[:-2]) if g.chance(0.7) else [g.integer(1, 3), *a.shape[:-2]]
    b = matrices(g, a.dtype, *([a.shape[-1], None] if keywords.get("left", True) else [None, a.shape[-1]]), batch)
    return call(a, b, **keywords)


def least_squares(g):
    a = matrices(g, kind=g.pick("any", "deficient"))
    b = matrices(g, a.dtype, a.shape[-2], None, a.shape[:-2])
    require(a.numel() and b.numel())
    return call(a, b, 0.01, driver=g.pick("gelsy", "gelsd"))


def lstsq_by_svd(_, a, b, rcond, driver):
    """PyTorch's "gelsy" starts from pivots that it has not initialised, so its rank can change from call to call."""
    result = torch.linalg.lstsq(a, b, rcond, driver="gelsd")
    return result if driver == "gelsd" else type(result)((result[0], a.new_empty(0), result[2], a.new_empty(0)))


def vectors_of_three(g):
    x = g.tensor(1, 3, DTYPES[1:], tame=True)
    shape = g.resized(x, dim := g.integer(0, x.ndim - 1), 3)
    other = [size if d == dim or g.chance(0.8) else 1 for d, size in enumerate(shape)]
    return call(g.like(x, shape, tame=True), g.like(x, other, tame=True), dim=dim)


def observations(g):
    return matrices(g, cols=g.integer(4, 40), batch=[])


def covariance(g):
    x = observations(g)
    count = x.shape[1]
    counts, weights = torch.randint(1, 4, [count]), 0.5 + torch.rand(count, dtype=x.dtype)
    return call(x, **g.some(correction=g.pick(0, 2), fweights=counts, aweights=weights))


def matrix_norm(g):
    a = matrices(g)
    return call(a, g.pick("fro", "nuc", 1, -1, 2, -2, inf, -inf), g.two_dims(a), g.chance())


def square(g):
    return call(matrices(g, kind="square"))


def modest_square(g):
    """One whose determinant does not overflow."""
    return call(matrices(g, rows=g.integer(0, 40), kind="square"))


def truncated(g):
    return call(matrices(g, kind="deficient"), **g.pick(dict(atol=0.1), dict(rtol=0.01), dict(atol=0.5, rtol=1e-3)))


def symmetric(g):
    return call(matrices(g, kind="square"), g.pick("L", "U"))


def factoring(names, draw, operands="squares", **fields):
    for name in names.split():
        space = "sw.linalg" if "." in name else "sw"
        op(name, draw, SUMMED, sweep=f"{space}.OP({operands})", quadratic=True, within=4, **fields)


op(
    "einsum",
    einsum,
    SUMMED,
    sweep=["sw.OP('ij,jk->ik', x, weights)", "sw.OP('ij,ij->i', x, y)"],
    quadratic=True,
    samples=16,
)
op("tensordot", lambda g: call(*g.shaped("mij", "ijn")), SUMMED, sweep="sw.OP(x, weights, 1)", quadratic=True)
op("tensordot", lambda g: call(*g.shaped("imj", "jni"), [[0, -1], [2, 0]]), SUMMED, quadratic=True)
op(
    "inner",
    lambda g: call(*g.shaped(g.pick("", "k", "abk"), g.pick("k", "nk"))),
    SUMMED,
    sweep="x.OP(row)",
    quadratic=True,
)
op(
    "kron",
    lambda g: call(*g.shaped(g.pick("", "a", "ab"), g.pick("c", "cde"))),
    CLOSE,
    sweep="column.OP(row)",
    quadratic=True,
)
op("trace", lambda g: call(*g.shaped("mn")), SUMMED, sweep="x.OP()")
op("cross", vectors_of_three, SUMMED, by=in_float32, sweep="tall.OP(y.narrow(1, 0, 3), 1)")
op("linalg.cross", vectors_of_three, SUMMED, by=in_float32, sweep="sw.linalg.OP(tall, y.narrow(1, 0, 3))")
op("cov", covariance, SUMMED, sweep="tall.t().OP()", quadratic=True)
op("corrcoef", lambda g: call(observations(g)), SUMMED, sweep="tall.t().OP()", quadratic=True)

factoring("inverse linalg.inv", square)
factoring("det linalg.det linalg.slogdet", modest_square)
factoring("linalg.solve", lambda g: system(g, "square", **g.some(left=False)), "squares, squares")
factoring(
    "linalg.solve_triangular",
    lambda g: system(g, "positive", upper=g.chance(), **g.some(left=False, unitriangular=True)),
    "squares, squares, { upper: true }",
)
factoring("linalg.cholesky", lambda g: call(matrices(g, kind="positive"), **g.some(upper=True)))
factoring("linalg.matrix_power", lambda g: call(*square(g)[0], g.integer(-3, 6)), "squares, 5")
factoring(
    "linalg.qr",
    lambda g: call(matrices(g, kind=g.pick("any", "deficient")), g.pick("reduced", "complete")),
    check="qr",
)
factoring("linalg.svd", lambda g: call(matrices(g, kind=g.pick("any", "deficient")), g.chance()), check="svd")
factoring("linalg.svdvals", lambda g: call(matrices(g)))
factoring("linalg.eigh", symmetric, check="eigh")
factoring("linalg.eigvalsh", symmetric)
factoring("linalg.pinv linalg.matrix_rank", truncated)
factoring("linalg.lstsq", least_squares, "tall, column", by=lstsq_by_svd)
factoring("linalg.matrix_norm linalg.norm", matrix_norm, "x, 1")
op(
    "linalg.vector_norm linalg.norm",
    lambda g: call(x := g.floats(), g.pick(2, 1, 0, 3, inf, -inf), g.dim(x), g.chance()),
    SUMMED,
    sweep="sw.linalg.OP(x, 2, 1)",
)


@cases
def contractions():
    a, b = data(2, 3), data(3, 4, seed=1)
    for equation in ("ij,jk", " i j , j k -> k i ", "Zj,ja", "...j,jk->k...", "...j,jk->k", "ij,kl->", "ij,kl->lijk"):
        yield close("einsum", equation, a, b).with_strides()
    yield close("einsum", "ij,jk->ik", data(2, 1), b)
    yield close("einsum", "...i,...i", data(2, 1, 3), data(4, 3))
    yield close("einsum", "i,->i", data(2), data(dtype=torch.float64))
    yield case("einsum", "i->", data(1, dtype=torch.int8))
    yield case("einsum", "i,i", data(2, dtype=torch.int8), data(2, dtype=torch.int8))
    yield case("einsum", "i,j", data(2) > 0, data(3) > 0)
    yield case("einsum", "ij,jk", data(2, 0), data(0, 2))
    yield case("einsum", "", data())
    for equation in "ij ij,jk,k ij,j1 ij,jk->ii ij,jk->l i..j,jk ......,jk ij,jk->i,k ij,jk-ik".split():
        yield case("einsum", equation, a, b).refused("argument")
    for equation in ("i,jk", "ijk,jk", "ij,ik", "ii,jk", "...,..."):
        yield case("einsum", equation, a, b).refused("shape")
    yield case("einsum", "ij,jk", a, b.double()).refused("dtype")

    yield close("tensordot", a, b, 0)
    yield close("tensordot", data(2, 1), b, 1)
    yield case("tensordot", a, b, 3).refused("argument")
    yield case("tensordot", a, b, [[0], [0]]).refused("shape")
    yield case("inner", a, data(2, 1)).refused("shape")
    yield close("kron", a.int(), b.half())
    yield case("trace", data(3)).refused("shape")
    yield close("cross", data(3, 3), data(3, 3, seed=1))
    yield case("cross", data(2, 2), data(2, 2)).refused("shape")
    yield case("linalg.cross", a, data(3)).refused("shape")


@cases
def covariances():
    for x in (data(), data(3), data(2, 1), data(2, 0), data(2, 3, dtype=torch.int32)):
        yield close("cov", x)
        yield close("corrcoef", x)
    yield close("cov", data(2, 3), correction=5)
    yield close("cov", data(2, 1), aweights=torch.tensor([0.3]))
    yield case("cov", data(2, 2), fweights=torch.tensor([1, -1])).refused("argument")
    yield case("cov", data(2, 2), fweights=torch.tensor([0, 0])).refused("argument")
    yield case("cov", data(2, 2), fweights=data(2)).refused("dtype")
    yield case("cov", data(2, 2), aweights=torch.ones(3)).refused("shape")


@cases
def decompositions():
    a, tall = data(2, 3, 3), data(5, 3)
    positive = a @ a.mT + 9 * torch.eye(3)
    yield close("linalg.inv", positive).with_strides()
    yield close("linalg.solve", positive, data(2, 3))
    yield close("linalg.solve", positive[:, None], data(4, 3, 2)).with_strides()
    yield close("linalg.solve_triangular", torch.tensor([[0.0, 1], [5, 2]]), torch.ones(2, 1), upper=True)
    yield close("linalg.cholesky", positive.tril()).with_strides()
    for mode in ("reduced", "complete", "r"):
        yield close("linalg.qr", tall, mode).within(4).with_strides()
    for driver in ("gels", "gelsy", "gelsd"):
        yield close("linalg.lstsq", tall, data(5, seed=1), driver=driver).within(4)
        yield close("linalg.lstsq", tall.T, data(3, 2, seed=1), driver=driver).within(4)
    yield close("linalg.pinv", positive.tril(), hermitian=True)
    yield case("linalg.matrix_rank", a, torch.tensor([0.1, 100]))
    yield case("linalg.matrix_power", a.long(), 7)
    for name in "inv det slogdet cholesky qr svd svdvals eigh pinv matrix_rank".split():
        for empty in (data(0, 0), data(0, 2, 2), data(2, 0)):
            yield case(f"linalg.{name}", empty)
        yield case(f"linalg.{name}", a.half()).refused("dtype")
        yield case(f"linalg.{name}", data(3)).refused("shape")

    singular, has_nan = torch.tensor([[1.0, 2], [2, 4]]), torch.tensor([[nan, 1], [1, 2]])
    yield close("linalg.slogdet", singular)
    yield case("linalg.inv", has_nan)
    yield case("linalg.det", has_nan)
    yield case("linalg.svdvals", torch.tensor([[inf, 1], [1, 2]]))
    yield case("linalg.svdvals", has_nan).refused("argument")
    yield case("linalg.inv", singular).refused("argument")
    yield case("linalg.solve", singular, data(2)).refused("argument")
    yield case("linalg.cholesky", singular).refused("argument")
    yield case("linalg.lstsq", tall * torch.tensor([1, 0, 1]), data(5), driver="gels").refused("argument")
    yield case("linalg.solve", positive, data(2, 2)).refused("shape")
    yield case("linalg.solve", positive, data(3).double()).refused("dtype")
    yield close("linalg.norm", a)
    yield case("linalg.matrix_norm", data(2, 0), 1)
    yield case("linalg.norm", a, 2).refused("argument")
    yield case("linalg.matrix_norm", a, 3).refused("argument")
