"""Contractions and norms of complex tensors."""

from kit import *

operands(z="sw.complex(x.float(), y.float())")


def finite(x):
    return x if x.isfinite().all() else x.nan_to_num(0, 1, -1)


def draw_einsum(g):
    inputs, output = g.pick(("ft,ft", "f"), ("cft,dft", "fcd"), ("fc,cft", "ft"), ("ij", "j"), ("i,j", "ij"), ("ii", ""))
    return call(f"{inputs}->{output}", *map(finite, g.shaped(*inputs.split(","), among=COMPLEX)))


def draw_norm(g):
    x = finite(g.tensor(1, among=COMPLEX, tame=True))
    return call(x, g.pick(2, 2, 1, 0, 3, inf, -inf), g.dim(x), g.chance(), **g.some(dtype=torch.complex128))


op("einsum", draw_einsum, SUMMED, quadratic=True)
op("norm linalg.norm linalg.vector_norm", draw_norm, SUMMED, sweep="z.norm(2, 0)", samples=4)
op("linalg.matrix_norm", lambda g: call(finite(g.tensor(2, among=COMPLEX, tame=True)), g.pick("fro", 1)), SUMMED, samples=2)


@cases
def dtypes():
    x, z = data(3), data(3, dtype=torch.complex64)
    yield close("norm", z)
    yield close("einsum", "i,j->ij", z, x)
    yield case("einsum", "i,i", z, x).refused("dtype")
    yield case("linalg.vector_norm", z, dtype=torch.float64).refused("dtype")
    yield case("linalg.vector_norm", x, dtype=torch.complex64).refused("dtype")
    yield case("linalg.vector_norm", z.cdouble(), dtype=torch.complex64).refused("dtype")
