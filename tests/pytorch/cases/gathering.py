from kit import ALL, DTYPES, FLOATS, case, close, data, edges, indices, layouts, torch

REDUCTIONS = ["sum", "prod", "mean", "amax", "amin"]


def reading():
    for dtype in DTYPES:
        yield case("gather", data(3, 4, dtype=dtype), 1, indices(4, 2, 5))
    for x in layouts(3, 4, dtype=torch.int16):
        yield case("index_select", x, -1, indices(4, 5, dtype=torch.int32))
        yield case("gather", x, 0, indices(3, 5, 2))
        yield case("take", x, indices(12, 2, 3, negative=True))
        yield case("take_along_dim", x, indices(9, 1, 5, negative=True), 1)
        yield case("embedding", indices(3, 2, 2), x).by(torch.nn.functional.embedding)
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


def masking():
    mask = data(3, 4, dtype=torch.bool, seed=2)
    for dtype in ALL:
        yield case("where", mask, data(4, dtype=dtype), data(3, 1, dtype=dtype))
    for dtype in DTYPES:
        yield case("nonzero", edges(dtype))
    for x in layouts(3, 4, dtype=torch.int16):
        yield case("masked_fill", x, mask[0], -1)
        yield case("masked_select", x, mask[:, :1])
        yield case("masked_scatter", x, mask, data(4, 3, dtype=torch.int16).T)
        yield case("argwhere", x % 2)
    x = data(3, 4, dtype=torch.int8)
    yield case("where", mask, x, 0.5)
    yield case("where", mask, 1, 2)
    yield case("where", mask)
    yield case("masked_fill", x[0], mask, torch.tensor(3))
    yield case("masked_select", x[0], mask)
    for small in (data(), data(0, 2)):
        yield case("nonzero", small)
        yield case("nonzero", small, as_tuple=True)
        yield case("masked_select", small, torch.tensor(True))
    yield case("where", x, x, x).refused("dtype")
    yield case("where", mask, x, 300)
    yield case("masked_fill", x, mask.byte(), 1).refused("dtype")
    yield case("masked_select", x, mask.T).refused("shape")
    yield case("masked_scatter", x, mask, x[0, :2].clone()).refused("shape")


def cases():
    yield from reading()
    yield from writing()
    yield from masking()
