"""Views, their copying twins, conversions and creation."""

import math

import torch
from calls import whole_storage
from draw import converts_portably, overlaps_itself, require
from kit import ALL, DTYPES, INTEGERS
from table import CLOSE, call, op

op("T t t_copy alias_copy clone contiguous zero")(lambda g: call(g.any()))
op("mT")(lambda g: call(g.any(1)))
op("transpose transpose_copy swapaxes movedim")(lambda g: call(x := g.any(), g.dim(x), g.dim(x)))
op("permute permute_copy")(lambda g: call(x := g.any(1), g.random.sample(range(x.ndim), x.ndim)))
op("movedim")(lambda g: call(x := g.any(1), dims := g.dims(x), g.random.sample(range(x.ndim), len(dims))))
op("unsqueeze unsqueeze_copy")(lambda g: call(x := g.any(), g.dim(x, 1)))
op("squeeze squeeze_copy")(lambda g: call(x := g.any(), *g.pick([], [g.dim(x)], [g.dims(x)])))
op("flatten")(lambda g: call(x := g.any(), **g.some(start_dim=g.dim(x), end_dim=g.dim(x))))
op("diagonal diagonal_copy")(lambda g: call(x := g.any(2), g.integer(-3, 3), *two_dims(g, x)))
op("broadcast_tensors")(lambda g: call(x := g.any(), g.partner(x)))
op("fill")(lambda g: call(g.tensor(), g.filler()))
op("zeros_like ones_like")(lambda g: call(g.any(), **g.some(dtype=g.dtype())))
op("full_like")(lambda g: call(g.tensor(), g.filler(), **g.some(dtype=g.dtype())))
op("new_zeros new_ones")(lambda g: call(g.any(), g.shape(), **g.some(dtype=g.dtype())))
op("new_full")(lambda g: call(g.tensor(), g.shape(), g.filler()))
op("zeros ones")(lambda g: call(g.shape(), **g.some(dtype=g.dtype(ALL))))
op("full")(lambda g: call(g.shape(), g.filler(), dtype=g.dtype()))
op("eye")(lambda g: call(*g.shape(2, 2), **g.some(dtype=g.dtype())))
op("is_contiguous")(lambda g: call(g.any(), **g.some(memory_format=torch.channels_last)))
op("clone contiguous")(lambda g: call(g.any(4, 4), memory_format=g.pick(torch.channels_last, torch.contiguous_format)))
op("arange")(lambda g: call(start := g.integer(-9, 9), start + g.size(), g.integer(1, 3), dtype=g.dtype(INTEGERS[1:])))
op("arange", CLOSE)(lambda g: call(g.integer(-9, 9), g.integer(-9, 99), g.pick(0.1, 0.75, -0.3, 2.5)))
op("linspace", CLOSE)(lambda g: call(g.integer(-3, 3), g.pick(1, -2.5, 4), g.shape(1, 1)[0]))


def two_dims(g, x):
    return g.random.sample(range(-x.ndim, 0), 2)


def factors(g, count):
    """A shape with this many elements."""
    shape = []
    for _ in range(g.integer(0, 3)):
        shape.append(g.pick(*(size for size in range(1, 70) if count % size == 0)))
        count //= shape[-1]
    return g.random.sample([*shape, count], len(shape) + 1)


def expanded(g, x):
    shape = [g.size() if size == 1 else size for size in (*[1] * g.pick(0, 0, 1), *x.shape)]
    g.within_budget(*shape)
    return shape


op("expand expand_copy broadcast_to")(lambda g: call(x := g.any(), expanded(g, x)))
op("expand_as")(lambda g: call(x := g.any(), g.like(x, expanded(g, x))))
op("view view_copy reshape")(lambda g: call(x := g.any(), [g.pick(n, n, n, -1) for n in factors(g, x.numel())]))
op("view_as reshape_as")(lambda g: call(x := g.any(), g.like(x, factors(g, x.numel()))))
op("view view_copy")(lambda g: call(g.tensor(among=ALL[1:]), g.dtype(INTEGERS)))


def along_dim(names, low, rest):
    """Registers ops whose arguments depend on the size of one dim."""
    op(names)(lambda g: rest(g, x := g.any(low), *g.dim_and_size(x)))


def cuts(g, size):
    return sorted(g.integer(0, size) for _ in range(g.integer(0, 3)))


def pieces(g, size):
    ends = [*cuts(g, size), size]
    return [end - start for start, end in zip([0, *ends], ends)]


along_dim("select select_copy", 0, lambda g, x, dim, size: call(x, dim, g.position(size)))
along_dim(
    "narrow narrow_copy",
    1,
    lambda g, x, dim, size: call(x, dim, at := g.position(size), g.integer(0, -at % (size or 1))),
)
along_dim("unflatten", 1, lambda g, x, dim, size: call(x, dim, factors(g, size)))
along_dim("slice_copy", 1, lambda g, x, dim, size: call(x, dim, g.end(size), g.end(size), g.integer(1, 3)))
along_dim("unfold unfold_copy", 0, lambda g, x, dim, size: call(x, dim, g.integer(0, min(size, 5)), g.integer(1, 4)))
along_dim("split split_copy", 1, lambda g, x, dim, size: call(x, g.integer(size // 9, size + 1), dim))
along_dim("split split_with_sizes split_with_sizes_copy", 1, lambda g, x, dim, size: call(x, pieces(g, size), dim))
along_dim("chunk tensor_split", 1, lambda g, x, dim, size: call(x, g.integer(1, 6), dim))
along_dim("tensor_split", 1, lambda g, x, dim, size: call(x, [g.position(size) for _ in cuts(g, size)], dim))
along_dim("unbind unbind_copy", 0, lambda g, x, dim, size: require(size < 40) or call(x, dim))


@op("as_strided as_strided_copy")
def _(g):
    x, shape = g.any(), g.shape()
    room = whole_storage(x).numel()
    strides = [g.integer(0, room // max(size * len(shape), 1)) for size in shape]
    reach = sum((size - 1) * stride for size, stride in zip(shape, strides))
    require(room > 0 and math.prod(shape) > 0)
    return call(x, shape, strides, g.integer(0, room - reach - 1))


def source_for(g, x, shape):
    source = g.like(x, shape, x.dtype if g.chance() else g.dtype(ALL))
    require(converts_portably(source, x.dtype))
    return source


op("copy", by=lambda _, x, src: torch.empty_like(x).copy_(src))(
    lambda g: call(x := g.any(), source_for(g, x, g.broadcastable(x.shape)))
)
op("type_as")(lambda g: call(source_for(g, x := g.any(), g.shape()), x))
op("to")(lambda g: require(converts_portably(x := g.any(), dtype := g.dtype(ALL))) or call(x, dtype))
for name, dtype in zip("bool byte char short int long half bfloat16 float double".split(), DTYPES):
    op(name)(lambda g, dtype=dtype: require(converts_portably(x := g.any(), dtype)) or call(x))


def replaceable(g, low):
    """PyTorch's copy of an unfolded view overlaps as that does, so a write to it shows in several places."""
    x = g.any(low)
    require(0 in x.stride() or not overlaps_itself(x))
    return x


@op("select_scatter")
def _(g):
    dim, size = g.dim_and_size(x := replaceable(g, 1))
    require(size > 0)
    return call(x, source_for(g, x, x.select(dim, 0).shape), dim, g.position(size))


@op("slice_scatter")
def _(g):
    dim, size = g.dim_and_size(x := replaceable(g, 1))
    bounds = dim, g.end(size), g.end(size), g.integer(1, 3)
    return call(x, source_for(g, x, torch.ops.aten.slice(x, *bounds).shape), *bounds)


@op("diagonal_scatter")
def _(g):
    place = g.integer(-3, 3), *two_dims(g, x := replaceable(g, 2))
    return call(x, source_for(g, x, x.diagonal(*place).shape), *place)
