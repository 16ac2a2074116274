"""Arithmetic, reductions, ordering, products and resizing."""

import torch
from calls import callable_of
from draw import converts_portably, require
from kit import DTYPES, FLOATS, INTEGERS
from table import ANY_ZERO, CLOSE, SUMMED, call, op

WHOLE = [torch.bool, *INTEGERS]


def pair(g, among=DTYPES):
    x = g.tensor(among=among)
    return x, g.operand(x, among)


def divisible(g):
    """Dividing the least integer by -1 crashes PyTorch, and its vector code fails where a quotient overflows."""
    x, y = pair(g)
    require(not ((x / y).isinf() & (y != 0) & x.isfinite()).any())
    require(x.dtype not in INTEGERS[3:] or not (x == torch.iinfo(x.dtype).min).any())
    return x, y


op("neg abs isnan isinf isfinite logical_not floor ceil trunc round")(lambda g: call(g.tensor()))
op("sign relu", ANY_ZERO)(lambda g: call(g.tensor()))
op("bitwise_not")(lambda g: call(g.tensor(among=WHOLE)))
op(
    "square sqrt rsqrt reciprocal exp expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh "
    "atanh erf logit sigmoid",
    CLOSE,
)(lambda g: call(g.tensor()))
op("silu", CLOSE)(lambda g: call(g.floats(tame=False)))
op("gelu", CLOSE)(lambda g: require((x := g.floats()).isfinite().all()) or call(x, **g.some(approximate="tanh")))
op("leaky_relu elu", CLOSE)(lambda g: call(g.floats(tame=False), *g.pick([], [0.2], [2])))
op("hardtanh", ANY_ZERO)(lambda g: call(g.tensor(), *g.pick([], [0, 6], [-0.5, 2.5])))
op("logit", CLOSE)(lambda g: call(g.floats(), g.pick(0.01, 0.25)))
op("round", CLOSE)(lambda g: call(g.tensor(among=FLOATS[2:], tame=True), decimals=g.integer(-2, 3)))
op("nan_to_num")(lambda g: call(g.tensor(), **g.some(nan=2.5, posinf=9, neginf=-9)))
op("add sub mul div pow", CLOSE)(lambda g: call(*pair(g)))
op("add sub", SUMMED)(lambda g: call(x := g.tensor(tame=True), g.partner(x, tame=True), alpha=g.pick(2, -1, 0.5)))
op("pow", CLOSE)(lambda g: call(g.pick(2, 0.5, -1, 1, 0, 10), g.tensor()))
op("floor_divide remainder fmod", CLOSE)(lambda g: call(*divisible(g)))
op("div", CLOSE)(lambda g: call(*divisible(g), rounding_mode=g.pick("trunc", "floor")))
op("eq ne lt le gt ge")(lambda g: call(*pair(g)))
op("maximum minimum max min", ANY_ZERO)(lambda g: call(x := g.tensor(), g.partner(x)))
op("logical_and logical_or logical_xor")(lambda g: call(x := g.tensor(), g.partner(x)))
op("atan2", CLOSE)(lambda g: call(x := g.tensor(), g.partner(x)))
op("bitwise_and bitwise_or bitwise_xor bitwise_left_shift bitwise_right_shift")(lambda g: call(*pair(g, WHOLE)))
op("equal")(lambda g: call(x := g.tensor(), g.pick(x.clone(), g.like(x))))
op("isclose allclose")(lambda g: call(x := g.tensor(), g.like(x), **g.some(rtol=0.5, atol=2, equal_nan=True)))
op("lerp", SUMMED)(lambda g: call(x := g.floats(), g.like(x, tame=True), g.pick(0.25, 0.75, 2, g.like(x, tame=True))))
op("clamp", ANY_ZERO)(lambda g: call(g.tensor(), **g.some(min=g.scalar(), max=g.scalar())))
op("clamp", ANY_ZERO)(lambda g: call(x := g.tensor(), **g.some(min=g.partner(x), max=g.partner(x))))


def over_dims(g, x, **keywords):
    return call(x, g.pick(g.dim(x), g.dims(x)), g.chance(), **keywords) if g.chance(0.8) else call(x, **keywords)


def over_dim(g, x):
    return call(x, g.dim(x), g.chance()) if g.chance(0.8) else call(x)


def factors(g):
    """Values whose products neither overflow nor vanish, whatever their order."""
    x = g.tensor(tame=True)
    if not x.is_floating_point():
        return x
    return 1 + x.sin() / max(x.numel(), 2) if x.numel() < 500 else torch.ones_like(x).copysign(x)


def in_float64(name, x, *rest, **keywords):
    """PyTorch's own products and norms drift as they grow long."""
    run = callable_of(name)
    return run(x.double(), *rest, **keywords).to(x.dtype) if x.is_floating_point() else run(x, *rest, **keywords)


def accumulator(g, x):
    dtype = g.dtype(DTYPES[1:])
    return {"dtype": dtype} if g.chance(0.15) and converts_portably(x, dtype) and dtype.itemsize >= 4 else {}


op("sum", SUMMED)(lambda g: over_dims(g, x := g.tensor(tame=True), **accumulator(g, x)))
op("mean", SUMMED)(lambda g: over_dims(g, g.floats()))
op("var std", SUMMED)(
    lambda g: call(x := g.floats(), **g.some(dim=g.dims(x), keepdim=True, correction=g.pick(0, 1, 2)))
)
op("norm", SUMMED, in_float64)(
    lambda g: call(x := g.floats(), g.pick(2, 2, 1, 0, 3, torch.inf, -torch.inf), **g.some(dim=g.dim(x)))
)
op("logsumexp", SUMMED)(lambda g: call(x := g.tensor(tame=True), g.pick(g.dim(x), g.dims(x)), g.chance()))
op("amax amin", ANY_ZERO)(lambda g: over_dims(g, g.tensor()))
op("any all")(lambda g: over_dims(g, g.tensor()))
op("max min argmax argmin", ANY_ZERO)(lambda g: over_dim(g, g.tensor()))
op("count_nonzero")(lambda g: call(x := g.tensor(), **g.some(dim=g.pick(g.dim(x), g.dims(x)))))
op("prod", SUMMED, in_float64)(lambda g: over_dim(g, factors(g)))
op("cumprod", SUMMED)(lambda g: call(x := factors(g), g.dim(x)))
op("cumsum", SUMMED)(lambda g: call(x := g.tensor(tame=True), g.dim(x), **accumulator(g, x)))
op("diff", SUMMED)(lambda g: call(x := g.tensor(1, tame=True), g.pick(1, 1, 2, 0), g.dim(x), **g.some(prepend=x)))
op("softmax log_softmax", SUMMED)(lambda g: call(x := g.floats(), g.dim(x)))
op("normalize", SUMMED)(lambda g: call(x := g.floats(1), g.pick(2, 2, 1, torch.inf), g.dim(x)))
op("cosine_similarity", SUMMED)(
    lambda g: call(x := g.floats(1), g.like(x, g.broadcastable(x.shape), tame=True), g.dim(x))
)


def stably(name, x, dim, descending):
    return getattr(torch, name)(x, dim=dim, descending=descending, stable=True)


def first_of_sorted(_, x, k, dim, largest):
    torch.topk(x, k, dim, largest)
    return [part.narrow(dim, 0, k).clone() if x.ndim else part for part in stably("sort", x, dim, largest)]


def ascending(g):
    x = g.tensor(1, among=DTYPES[1:]).nan_to_num().sort().values
    return x, g.like(x, [*x.shape[:-1], g.size()], x.dtype if g.chance(0.8) else g.dtype(DTYPES[1:]))


def without_nan(g):
    x = g.tensor()
    require(not x.isnan().any())
    return x


op("sort argsort", by=stably)(lambda g: call(x := g.tensor(), g.dim(x), g.chance()))
# PyTorch's median reads past the end of a broadcast tensor, and casts NaN for an empty one of integers.
op("median", ANY_ZERO, lambda _, x, *rest: x.contiguous().median(*rest))(
    lambda g: require((x := g.tensor()).numel() > 0 or x.is_floating_point()) or over_dim(g, x)
)
op("searchsorted")(lambda g: call(*ascending(g), **g.some(right=True, out_int32=True)))
op("bucketize")(lambda g: call(g.tensor(), g.tensor(1, 1).nan_to_num().sort().values, **g.some(right=True)))
op("isin")(lambda g: call(x := g.tensor(), g.like(x, [g.size()]), **g.some(invert=True)))
# PyTorch takes elements that promotion makes equal for matches, so these promote exactly.
op("isin")(lambda g: call(x := g.tensor(among=DTYPES[:3]), g.like(x, [g.size()], g.dtype())))
op("unique unique_consecutive", ANY_ZERO)(
    lambda g: call(x := without_nan(g), **g.some(return_inverse=True, return_counts=True, dim=g.dim(x)))
)


@op("topk", by=first_of_sorted)
def _(g):
    dim, size = g.dim_and_size(x := g.tensor())
    return call(x, g.integer(0, g.pick(size, min(size, 10))), dim, g.chance())


@op("bincount", SUMMED)
def _(g):
    x = g.indices(g.pick(3, 200), g.shape(1, 1))
    return call(x, **g.some(weights=g.like(x, dtype=g.dtype(FLOATS), tame=True), minlength=9))


def operands(g, *shapes, among=DTYPES[1:]):
    """Tensors of one dtype, in whose shapes equal letters are equal sizes."""
    letters = sorted(set("".join(shapes)))
    sizes = {letter: g.size() for letter in letters}
    while torch.tensor([size or 1 for size in sizes.values()]).double().prod() > 30 * g.budget:
        letter = g.pick(*letters)
        sizes[letter] = sizes[letter] // 2 | 1
    dtype = g.dtype(among)
    return [g.new([sizes[letter] for letter in shape], dtype, tame=True) for shape in shapes]


op("mm matmul", SUMMED)(lambda g: call(*operands(g, "mk", "kn")))
op("bmm matmul", SUMMED)(lambda g: call(*operands(g, "bmk", "bkn")))
op("dot matmul", SUMMED)(lambda g: call(*operands(g, "k", "k")))
op("matmul", SUMMED)(lambda g: call(*operands(g, g.pick("k", "mk", "bmk", "abmk"), g.pick("k", "kn", "bkn"))))
op("addmm", SUMMED)(
    lambda g: call(*operands(g, g.pick("", "n", "mn"), "mk", "kn"), **g.some(beta=g.pick(0, 2), alpha=-2))
)
op("outer", CLOSE)(lambda g: call(*operands(g, "m", "n")))
op("cdist", SUMMED)(
    lambda g: call(
        *operands(g, g.pick("mk", "bmk"), g.pick("nk", "bnk"), among=FLOATS[2:]),
        g.pick(2, 2, 1, 0, 3, torch.inf),
        "donot_use_mm_for_euclid_dist",
    )
)

MODES = {3: ["linear"], 4: ["bilinear", "bilinear", "bicubic"], 5: ["trilinear"]}


@op("interpolate", SUMMED)
def _(g):
    x = g.tensor(3, 5, [torch.uint8, *FLOATS], tame=True)
    require(x.isfinite().all())
    mode = g.pick("nearest", "nearest-exact", "area", *MODES[x.ndim], *MODES[x.ndim])
    keywords = g.some(align_corners=True, antialias=x.ndim == 4) if mode in MODES[x.ndim] else {}
    # PyTorch repeats the first row of a result that is one pixel wide, with antialias or in uint8.
    least = 2 if keywords.get("antialias") or x.dtype == torch.uint8 else 1
    if g.chance() or x.shape[-1] < 4 * (least - 1):
        return call(x, [g.integer(least, size + size // 2 + 2) for size in x.shape[2:]], mode=mode, **keywords)
    return call(x, scale_factor=g.pick(2, 0.5, 1.5, 0.7), mode=mode, **keywords)
