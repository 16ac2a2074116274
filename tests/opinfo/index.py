"""Subscripts, gathers, scatters and masks."""

from kit import *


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


op(
    "get",
    lambda g: call(x := g.tensor(), *subscript(g, x, ADVANCED)),
    sweep=[
        ("x.get(rows)", "x[rows]"),
        ("x.get(rowOfEach, columnOfEach)", "x[rowOfEach, columnOfEach]"),
        ("x.get(mask)", "x[mask]"),
        ("x.get(rowMask)", "x[rowMask]"),
    ],
    quadratic=True,
)
op("get", lambda g: call(x := g.tensor(), *subscript(g, x, g.pick(BASIC, ADVANCED))))
op("get", lambda g: call(x := g.tensor(), *subscript(g, x, BASIC)))
op("get", lambda g: call(x := g.any(1), ..., g.slice(x.shape[-1])))
op(
    "index",
    lambda g: call(x := g.any(1), index_list(g, x)),
    sweep=[("sw.index(x, [null, columns])", "x[:, columns]")],
    quadratic=True,
)
op(
    "index_put",
    lambda g: call(x := g.tensor(1), at := index_list(g, x), values_for(g, x, at)),
    by=in_row_major_order,
    sweep=["x.OP([rows], y, true)", "target.indexPut_([rowOfEach, columnOfEach], y)"],
    quadratic=True,
)
op(
    "index_put",
    lambda g: call(x := g.tensor(1, tame=True), at := index_list(g, x), values_for(g, x, at, True), True),
    SUMMED,
    by=in_row_major_order,
)


def draw_set(g):
    items = subscript(g, x := g.tensor(), kinds := g.pick(BASIC, ADVANCED))
    shape = g.broadcastable(selected_shape(x, items))
    if g.chance(0.3):
        return call(x, items, g.pick(0, 1, 7, True))
    return call(
        x,
        items,
        g.source_for(x, shape) if kinds is BASIC and not any(item is True for item in items) else g.like(x, shape),
    )


op(
    "set",
    draw_set,
    by=in_row_major_order,
    sweep=[
        ("target.set([rows], y)", "target[rows] = y; target"),
        ("target.set([':', columns], y)", "target[:, columns] = y; target"),
        ("target.set([mask], 1)", "target[mask] = 1; target"),
        ("target.update([rows], (v) => v.add(0n))", "target[rows] += 0; target"),
    ],
    quadratic=True,
)


def along(g, x, negative=False, narrow=True):
    """A dim, a list of indices into it, and the shape that they select."""
    dim, size = g.dim_and_size(x)
    count = g.size() if x.ndim else 1
    return dim, g.indices(size, [count], negative, narrow), g.resized(x, dim, count)


def elementwise(g, x):
    """A dim, and indices into it for gather and scatter."""
    dim, size = g.dim_and_size(x)
    shape = g.resized(x, dim, g.size())
    index = g.indices(size, [g.integer(min(n, 1), n) if g.chance(0.2) else n for n in shape])
    # PyTorch misreads broadcast int32 indices.
    return dim, index.contiguous() if index.dtype == torch.int32 and 0 in index.stride() else index


def with_source(g, choose, tame=False, **keywords):
    dim, index, *shape = choose(g, x := g.tensor(tame=tame))
    return call(x, dim, index, g.like(x, shape[0] if shape else index.shape, tame=tame), **keywords)


op("index_select", lambda g: call(x := g.any(), *along(g, x)[:2]), sweep=["x.OP(0, rows)", "x.OP(1, columns)"])
op(
    "index_fill",
    lambda g: call(x := g.tensor(), *along(g, x, True, False)[:2], g.filler()),
    sweep=["x.OP(0, rows, 1)", "x.OP(1, columns, 1)"],
)
op(
    "index_copy",
    lambda g: with_source(g, lambda g, x: along(g, x, narrow=False)),
    sweep=["x.OP(0, rows, y)", "x.OP(1, columns, y)"],
)
op(
    "index_add",
    lambda g: with_source(g, along, True, **g.some(alpha=g.pick(2, -1))),
    SUMMED,
    sweep=["x.OP(0, rows, y)", "x.OP(1, columns, y)"],
)
op("gather", lambda g: call(x := g.tensor(), *elementwise(g, x)), sweep=["x.OP(0, rowOfEach)", "x.OP(1, columnOfEach)"])
op("scatter", lambda g: with_source(g, elementwise), sweep=["x.OP(0, rowOfEach, y)", "x.OP(1, columnOfEach, y)"])
op("scatter", lambda g: call(x := g.tensor(), *elementwise(g, x), g.filler()))
op(
    "scatter_add",
    lambda g: with_source(g, elementwise, True),
    SUMMED,
    sweep=["x.OP(0, rowOfEach, y)", "x.OP(1, columnOfEach, y)"],
)
op(
    "scatter_reduce",
    lambda g: with_source(g, elementwise, True, reduce=g.pick("sum", "mean", "amax", "amin"), include_self=g.chance()),
    SUMMED,
    sweep=["x.OP(1, columnOfEach, y, 'amax')", "x.OP(1, columnOfEach, y, 'mean')"],
)
op("take", lambda g: call(x := g.tensor(), g.indices(x.numel(), g.shape(), True, False)), sweep="x.OP(points)")
op(
    "embedding",
    lambda g: call(g.indices(len(weight := g.tensor(2, 2)), [g.integer(1, 4), g.integer(0, 5)]), weight),
    sweep="sw.OP(rows, x)",
)
op(
    "embedding",
    lambda g: call(g.indices(len(weight := g.tensor(2, 2, FLOATS[2:], tame=True)), [3]), weight, max_norm=g.pick(0.5, 3)),
    CLOSE,
    writes=True,
)
op(
    "one_hot",
    lambda g: call(g.indices(classes := g.integer(1, 9), g.shape(), narrow=False), g.pick(classes, -1)),
    sweep="sw.OP(classes, C)",
)


def draw_take_along_dim(g):
    dim, size = g.dim_and_size(x := g.tensor(1))
    return call(x, g.indices(size, [g.pick(n, n, 1) for n in g.resized(x, dim, g.size())], narrow=False), dim)


op("take_along_dim", draw_take_along_dim, sweep="x.OP(columnOfEach, 1)")
op("masked_select", lambda g: call(x := g.tensor(), g.mask(g.broadcastable(x.shape))), sweep="x.OP(mask)")
op("masked_fill", lambda g: call(x := g.tensor(), g.mask(g.broadcastable(x.shape)), g.scalar()), sweep="x.OP(mask, 1)")
op(
    "masked_scatter",
    lambda g: call(x := g.tensor(), g.mask(g.broadcastable(x.shape)), g.like(x)),
    sweep="x.OP(mask, y)",
)
op("nonzero argwhere", lambda g: call(g.tensor()), sweep="halfZeros.OP()")
op("nonzero", lambda g: call(g.tensor(), as_tuple=True))


class Items:
    """`items[1, :, None]` is the list of the items between the brackets."""

    def __getitem__(self, given):
        return list(given) if isinstance(given, tuple) else [given]


items = Items()
rows, columns = indices(2, 2, 1, negative=True), indices(4, 3, dtype=torch.int32, negative=True)
mask, plane = data(3, dtype=torch.bool, seed=1), data(2, 3, dtype=torch.bool)
SUBSCRIPTS = [
    items[1],
    items[-1, 1:, ::3],
    items[..., None, -9:9:2],
    items[:, 2:1],
    items[True, ..., 0],
    items[False],
    items[rows],
    items[:, :, columns],
    items[rows, :, columns],
    items[0, :, columns],
    items[:, rows, columns],
    items[None, rows, None, rows],
    items[:, mask],
    items[plane, 1:],
    items[torch.tensor(1), :, torch.tensor(-1)],
    items[[1, 0], :, [[3], [0]]],
    items[:, [True, False, True]],
]


@cases
def subscripts():
    x = data(2, 3, 4, dtype=torch.int16)
    for subscript in SUBSCRIPTS:
        yield case("get", x, *subscript)
        yield case("set", x, subscript, 2.5)
    yield case("set", x, items[0], data(1, 1, 3, 1))
    yield case("set", x, items[:, mask], data(4, dtype=torch.int16))
    yield case("set", x, items[[1, 0], :, [0, 2]], data(2, 3, dtype=torch.int16))
    yield case("set", x, items[0], data(2, 4)).refused("shape")
    yield case("get", x, plane.byte())
    yield case("get", x, 2).refused("index")
    yield case("get", x, 0, 0, 0, 0).refused("index")
    yield case("get", x, indices(2, 2), indices(2, 3))
    yield case("get", x, mask)
    yield case("get", x, data(2))


@cases
def index_lists():
    for dtype in ALL:
        x = data(2, 4, dtype=dtype)
        yield case("index", x, [rows, columns])
    for x in layouts(2, 3, 4, dtype=torch.int8):
        yield case("index", x, [rows, None, columns])
        yield case("index", x, [None, mask])
        yield case("index_put", x, [plane], data(4, dtype=torch.int8))
        yield case("index_put", x, [indices(2, 5)], data(5, 1, 4, dtype=torch.int8), accumulate=True)
    x = data(2, 4)
    yield case("index", x, [indices(2, 0)])
    yield case("index", x, [torch.tensor([2])]).refused("index")
    yield case("index_put", x, [rows], data(1, dtype=torch.int8)).refused("dtype")


REDUCTIONS = ["sum", "prod", "mean", "amax", "amin"]


@cases
def reading():
    for dtype in DTYPES:
        yield case("gather", data(3, 4, dtype=dtype), 1, indices(4, 2, 5))
    for x in layouts(3, 4, dtype=torch.int16):
        yield case("index_select", x, -1, indices(4, 5, dtype=torch.int32))
        yield case("gather", x, 0, indices(3, 5, 2))
        yield case("take", x, indices(12, 2, 3, negative=True))
        yield case("take_along_dim", x, indices(9, 1, 5, negative=True), 1)
        yield case("embedding", indices(3, 2, 2), x)
    x = data(3, 4)
    yield case("take_along_dim", x, indices(12, 2, 2))
    for small in (data(), data(0, 2)):
        for index in (indices(1), indices(1, 1), indices(1, 0)):
            yield case("index_select", small, -1, index)
            yield case("gather", small, 0, index)
            yield case("take", small, index)
    yield case("index_select", x, 0, torch.tensor([-1])).refused("index")
    yield case("index_select", x, 0, indices(3, 2, 2)).refused("index")
    yield case("gather", x, 1, torch.tensor([[0, 4]])).refused("index")
    yield case("gather", x, 1, indices(4, 4, 1)).refused("shape")
    yield case("take", x.T, torch.tensor([-13])).refused("index")
    yield case("take", x, data(2)).refused("dtype")


@cases
def writing():
    index = indices(3, 4, 2)
    for dtype in DTYPES:
        x, src = data(3, 3, dtype=dtype), data(4, 3, dtype=dtype, low=-3, high=3, seed=1)
        yield case("scatter", x, 0, index, src)
        yield close("scatter_add", x, 0, index, src)
        yield close("index_add", x, 0, indices(3, 4), src, alpha=True if dtype == torch.bool else 2).within(4)
        for position, reduce in enumerate(REDUCTIONS):
            yield close("scatter_reduce", x, 0, index, src, reduce, include_self=(position + dtype.itemsize) % 2 == 0)
    for dtype in FLOATS:
        values = edges(dtype)
        others = values.roll(4)
        for reduce in ("sum", "prod", "amax"):
            yield case("scatter_reduce", values, 0, torch.arange(len(values)), others, reduce)
    # 256 + 1 rounds to 256 in bfloat16, so these show which sums are kept in float32.
    start, ones = torch.full([1, 2], 256, dtype=torch.bfloat16), torch.ones(4, 2, dtype=torch.bfloat16)
    yield case("scatter_add", start, 0, indices(1, 4, 2), ones)
    yield case("scatter", start, 0, indices(1, 4, 2), 1, reduce="add")
    yield case("scatter_reduce", start, 0, indices(1, 4, 2), ones, "mean")
    yield case("index_add", start, 0, indices(1, 4), ones)
    yield case("index_add", start.T, 1, indices(1, 4), ones.T)
    yield case("index_add", start, 0, indices(1, 4, dtype=torch.int32), ones)
    yield case("index_add", start[:, 0], 0, indices(1, 4), ones[:, 0])
    for x in layouts(3, 4, dtype=torch.int16):
        yield case("scatter", x, 1, indices(4, 2, 3), 7).with_strides()
        yield case("scatter", x, 1, indices(4, 2, 3), 2, reduce="multiply")
        yield case("index_copy", x, 1, torch.tensor([3, 0]), data(3, 2, dtype=torch.int16)).with_strides()
        yield case("index_fill", x, 0, torch.tensor([-1, 0]), torch.tensor(2.5))
    yield case("scatter", data(), 0, indices(1), data(2))
    yield case("index_add", data(), 0, indices(1), data())
    yield case("index_fill", data(0, 2), 1, indices(2, 1), 1)
    yield case("one_hot", indices(4, 2, 2))
    yield case("one_hot", indices(4, 0), 3)

    x = data(3, 4)
    yield case("scatter", x, 1, torch.tensor([[0, 4]]), 1).refused("index")
    yield case("scatter", x, 1, indices(4, 3, 2), data(3, 1)).refused("shape")
    yield case("scatter_add", x, 1, indices(4, 3, 2), x.double()).refused("dtype")
    yield case("scatter_reduce", x, 1, indices(4, 3, 2), x, "median").refused("argument")
    yield case("index_add", x, 0, torch.tensor([0, 3]), x[:2].clone()).refused("index")
    yield case("index_copy", x, 0, torch.tensor([0]), data(1, 3)).refused("shape")
    yield case("index_fill", x.char(), 0, torch.tensor([0]), 300).refused("argument")
    yield case("one_hot", torch.tensor([1, -1])).refused("index")


@cases
def masking():
    mask = data(3, 4, dtype=torch.bool, seed=2)
    for dtype in DTYPES:
        yield case("nonzero", edges(dtype))
    for x in layouts(3, 4, dtype=torch.int16):
        yield case("masked_fill", x, mask[0], -1)
        yield case("masked_select", x, mask[:, :1])
        yield case("masked_scatter", x, mask, data(4, 3, dtype=torch.int16).T)
        yield case("argwhere", x % 2)
    x = data(3, 4, dtype=torch.int8)
    yield case("masked_fill", x[0], mask, torch.tensor(3))
    yield case("masked_select", x[0], mask)
    for small in (data(), data(0, 2)):
        yield case("nonzero", small)
        yield case("nonzero", small, as_tuple=True)
        yield case("masked_select", small, torch.tensor(True))
    yield case("masked_fill", x, mask.byte(), 1).refused("dtype")
    yield case("masked_select", x, mask.T).refused("shape")
    yield case("masked_scatter", x, mask, x[0, :2].clone()).refused("shape")
