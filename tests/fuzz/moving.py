"""Indexing, gathering, scattering, joining and rearranging."""

import math

import torch
from calls import map_leaves, method_of
from draw import require
from table import SUMMED, call, op
from viewing import source_for, two_dims


def subscript(g, x, kinds):
    items, dim, block = [], 0, g.shape(1, 2)
    takes_mask = g.chance(0.4)
    while dim < x.ndim and (not items or g.chance(0.8)):
        kind, size = g.pick(*kinds), x.shape[dim]
        if kind == "axis":
            items.append(g.pick(None, None, None, True))
            continue
        if kind == "tensor" and takes_mask:
            items.append(g.mask(x.shape[dim : dim + g.integer(1, 2)]))
            dim += items[-1].ndim - 1
            block = [1]
            takes_mask = False
        elif kind == "tensor":
            g.within_budget(x.numel() // max(size, 1), *block)
            items.append(g.indices(size, g.broadcastable(block), negative=True))
        else:
            items.append({"integer": g.position(size), "slice": g.slice(size), "whole": None}[kind])
        dim += 1
    return items


BASIC = ["integer", "slice", "slice", "axis"]
ADVANCED = [*BASIC, "tensor", "tensor", "tensor"]


def selected_shape(x, items):
    try:
        return x[tuple(items)].shape
    except IndexError:
        return []


def index_list(g, x):
    entries = subscript(g, x, ["tensor", "tensor", "whole"])
    require(any(entry is not None for entry in entries))
    return entries


def values_for(g, x, entries, tame=False):
    shape = selected_shape(x, [slice(None) if entry is None else entry for entry in entries])
    return g.like(x, g.broadcastable(shape), tame=tame)


def in_row_major_order(name, x, *rest):
    """PyTorch writes in the order in which the operands lie in memory, which decides which repeated index wins."""
    run = method_of(name) if name == "set" else getattr(torch.ops.aten, name)
    return run(x, *map_leaves(lambda value: value.contiguous() if torch.is_tensor(value) else value, rest))


for kinds in (BASIC, ADVANCED, ADVANCED):
    op("get")(lambda g, kinds=kinds: call(x := g.tensor(), *subscript(g, x, kinds)))
op("get")(lambda g: call(x := g.any(1), ..., g.slice(x.shape[-1])))
op("index")(lambda g: call(x := g.any(1), index_list(g, x)))
op("index_put", by=in_row_major_order)(lambda g: call(x := g.tensor(1), at := index_list(g, x), values_for(g, x, at)))
op("index_put", SUMMED, in_row_major_order)(
    lambda g: call(x := g.tensor(1, tame=True), at := index_list(g, x), values_for(g, x, at, True), True)
)


@op("set", by=in_row_major_order)
def _(g):
    items = subscript(g, x := g.tensor(), kinds := g.pick(BASIC, ADVANCED))
    shape = g.broadcastable(selected_shape(x, items))
    if g.chance(0.3):
        return call(x, items, g.pick(0, 1, 7, True))
    return call(
        x,
        items,
        source_for(g, x, shape) if kinds is BASIC and not any(item is True for item in items) else g.like(x, shape),
    )


def resized(g, x, dim, size):
    shape = list(x.shape)
    if shape:
        shape[dim] = size
    g.within_budget(*shape)
    return shape


def along(g, x, negative=False, narrow=True):
    """A dim, a list of indices into it, and the shape that they select."""
    dim, size = g.dim_and_size(x)
    count = g.size() if x.ndim else 1
    return dim, g.indices(size, [count], negative, narrow), resized(g, x, dim, count)


def elementwise(g, x):
    """A dim, and indices into it for gather and scatter."""
    dim, size = g.dim_and_size(x)
    shape = resized(g, x, dim, g.size())
    index = g.indices(size, [g.integer(min(n, 1), n) if g.chance(0.2) else n for n in shape])
    # PyTorch misreads broadcast int32 indices.
    return dim, index.contiguous() if index.dtype == torch.int32 and 0 in index.stride() else index


def with_source(g, choose, tame=False, **keywords):
    dim, index, *shape = choose(g, x := g.tensor(tame=tame))
    return call(x, dim, index, g.like(x, shape[0] if shape else index.shape, tame=tame), **keywords)


op("index_select")(lambda g: call(x := g.any(), *along(g, x)[:2]))
op("index_fill")(lambda g: call(x := g.tensor(), *along(g, x, True, False)[:2], g.filler()))
op("index_copy")(lambda g: with_source(g, lambda g, x: along(g, x, narrow=False)))
op("index_add", SUMMED)(lambda g: with_source(g, along, True, **g.some(alpha=g.pick(2, -1))))
op("gather")(lambda g: call(x := g.tensor(), *elementwise(g, x)))
op("scatter")(lambda g: with_source(g, elementwise))
op("scatter")(lambda g: call(x := g.tensor(), *elementwise(g, x), g.filler()))
op("scatter_add", SUMMED)(lambda g: with_source(g, elementwise, True))
op("scatter_reduce", SUMMED)(
    lambda g: with_source(g, elementwise, True, reduce=g.pick("sum", "mean", "amax", "amin"), include_self=g.chance())
)
op("take")(lambda g: call(x := g.tensor(), g.indices(x.numel(), g.shape(), True, False)))
op("embedding", by=lambda _, *args: torch.nn.functional.embedding(*args))(
    lambda g: call(g.indices(len(weight := g.tensor(2, 2)), [g.integer(1, 4), g.integer(0, 5)]), weight)
)
op("one_hot")(lambda g: call(g.indices(classes := g.integer(1, 9), g.shape(), narrow=False), g.pick(classes, -1)))


@op("take_along_dim")
def _(g):
    dim, size = g.dim_and_size(x := g.tensor(1))
    return call(x, g.indices(size, [g.pick(n, n, 1) for n in resized(g, x, dim, g.size())], narrow=False), dim)


op("masked_select")(lambda g: call(x := g.tensor(), g.mask(g.broadcastable(x.shape))))
op("masked_fill")(lambda g: call(x := g.tensor(), g.mask(g.broadcastable(x.shape)), g.scalar()))
op("masked_scatter")(lambda g: call(x := g.tensor(), g.mask(g.broadcastable(x.shape)), g.like(x)))
op("nonzero argwhere")(lambda g: call(g.tensor()))
op("nonzero")(lambda g: call(g.tensor(), as_tuple=True))
op("where")(lambda g: call(g.mask(g.broadcastable((x := g.tensor()).shape)), x, g.operand(x)))


def joinable(g, x, dim):
    def other():
        shape = x.shape if dim is None else resized(g, x, dim, g.size())
        return g.like(x, shape, x.dtype if g.chance(0.8) else g.dtype())

    return [x, *(other() for _ in range(g.integer(0, 3)))]


op("cat")(lambda g: call(joinable(g, x := g.tensor(1), dim := g.dim_and_size(x)[0]), dim))
op("stack")(lambda g: call(joinable(g, x := g.tensor(), None), g.dim(x, 1)))
op("hstack")(lambda g: call(joinable(g, x := g.tensor(), int(x.ndim > 1))))
op("vstack")(lambda g: call(joinable(g, x := g.tensor(), 0 if x.ndim > 1 else None)))
op("flip")(lambda g: call(x := g.tensor(), g.dims(x)))
op("roll")(lambda g: call(x := g.tensor(1), [g.integer(-9, 40) for _ in range(x.ndim)], g.dims(x)))
op("roll")(lambda g: call(x := g.tensor(), g.integer(-9, 40), *g.pick([], [g.dim(x)])))
op("rot90")(lambda g: call(x := g.tensor(2), g.integer(-5, 5), two_dims(g, x)))
op("tril triu")(lambda g: call(g.tensor(2), g.pick(0, g.integer(-4, 4), g.integer(-70, 70))))
op("diag")(lambda g: call(g.tensor(2, 2), g.integer(-3, 3)))
op("diag")(lambda g: g.within_budget(size := len(x := g.tensor(1, 1)), size) or call(x, g.integer(-3, 3)))


@op("repeat tile")
def _(g):
    x = g.tensor()
    counts = [g.pick(1, 1, 1, 2, 3, 0, g.size()) for _ in range(x.ndim + g.pick(0, 0, 0, 1, -1))]
    g.within_budget(*x.shape, *counts)
    return call(x, counts)


@op("repeat_interleave")
def _(g):
    dim, size = g.dim_and_size(x := g.tensor())
    if g.chance(0.3):
        dim, size = None, x.numel()
    return call(x, g.pick(g.integer(0, 3), g.indices(4, [g.pick(size, size, 1)])), dim)


@op("meshgrid")
def _(g):
    dtype = g.dtype()
    return call([g.new([size], dtype) for size in g.shape(1, 3)], indexing=g.pick("ij", "xy"))


def margins(g, count):
    return [g.pick(0, 0, 1, 1, 2, 3, -1) for _ in range(2 * count)]


op("constant_pad_nd")(lambda g: call(x := g.tensor(1), margins(g, g.integer(1, min(x.ndim, 3))), g.filler()))
op("pad")(lambda g: call(x := g.tensor(1), margins(g, g.integer(1, min(x.ndim, 3))), **g.some(value=g.filler())))
op("pad")(
    lambda g: call(
        x := g.tensor(2), margins(g, max(1, x.ndim - g.pick(1, 2))), g.pick("reflect", "replicate", "circular")
    )
)


def image(g, *multiples):
    shape = g.shape(3)
    shape[-3:] = [math.ceil(size / multiple) * multiple for size, multiple in zip(shape[-3:], multiples)]
    return g.new(shape, g.dtype())


op("pixel_shuffle")(lambda g: call(image(g, (factor := g.integer(1, 4)) ** 2, 1, 1), factor))
op("pixel_unshuffle")(lambda g: call(image(g, 1, factor := g.integer(1, 4), factor), factor))
