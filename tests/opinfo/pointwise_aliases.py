"""PyTorch's other names for ops. The ops' own entries test and time them, so a few draws of each name suffice."""

from kit import *


def aliases(names, draw, match=EXACT, **fields):
    op(names, draw, match, sweep=UNTIMED, samples=2, **fields)


aliases("negative absolute sgn fix conj_physical special.round", lambda g: call(g.floats()), ANY_ZERO)
aliases("arcsin arccos arctan arcsinh arccosh arctanh", lambda g: call(g.floats()), CLOSE)
for name in "expm1 log1p erf expit logit exp2 erfc erfinv sinc i0".split():
    aliases(f"special.{name}", lambda g: call(g.tensor(among=FLOATS[2:], tame=True)), CLOSE)
aliases("subtract multiply divide arctan2 special.xlogy", lambda g: call(x := g.floats(), g.like(x)), CLOSE)
aliases("not_equal less less_equal greater greater_equal", lambda g: call(x := g.floats(), g.like(x)))
aliases("special.logsumexp special.softmax special.log_softmax", lambda g: call(x := g.floats(1), g.dim(x)), SUMMED, by=in_float32)
aliases("row_stack", lambda g: call(g.shaped("mk", "k")))
op("swapdims", lambda g: call(x := g.any(2), *g.two_dims(x)), sweep=UNTIMED, samples=2, in_place=False)
op("ger", lambda g: call(*g.shaped("m", "n")), CLOSE, sweep=UNTIMED, samples=2, quadratic=True)
op("linalg.matmul", lambda g: call(*g.shaped("mk", "kn")), SUMMED, sweep=UNTIMED, samples=2, quadratic=True)


@cases
def names_that_are_easy_to_mix_up():
    x, y = torch.tensor([-1.5, 0.25, 0.75, 2.5]), torch.tensor([2, 0.25, 0.5, 3])
    for name in "not_equal less less_equal greater greater_equal".split():
        yield case(name, x, y)
    for name in "fix sgn arcsin arccos arctan arcsinh arccosh arctanh".split():
        yield close(name, x)
    yield case("divide", x, y, rounding_mode="floor")
    yield case("subtract", x, y, alpha=2)
