from kit import ALL, case, data, indices, layouts, torch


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


def founding_kernels():
    for dtype in ALL:
        x = data(2, 4, dtype=dtype)
        yield case("index", x, [rows, columns])
        yield case("select_copy", x, 1, -3)
        yield case("select_scatter", x, data(2, low=0), -1, 2)
    for x in layouts(2, 3, 4, dtype=torch.int8):
        yield case("index", x, [rows, None, columns])
        yield case("index", x, [None, mask])
        yield case("select_copy", x, 1, 2)
        yield case("index_put", x, [plane], data(4, dtype=torch.int8))
        yield case("index_put", x, [indices(2, 5)], data(5, 1, 4, dtype=torch.int8), accumulate=True)
    x = data(2, 4)
    yield case("index", x, [indices(2, 0)])
    yield case("index", x, [torch.tensor([2])]).refused("index")
    yield case("index_put", x, [rows], data(1, dtype=torch.int8)).refused("dtype")
    yield case("select_copy", x, 0, -3).refused("index")
    yield case("select_scatter", x, data(1), 0, 0).refused("shape")


def cases():
    yield from subscripts()
    yield from founding_kernels()
