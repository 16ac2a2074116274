"""How to draw a call of each op, and how closely its answer must match."""

from dataclasses import dataclass
from enum import Enum

Match = Enum("Match", ["EXACT", "ANY_ZERO", "CLOSE", "SUMMED"])
EXACT, ANY_ZERO, CLOSE, SUMMED = Match


@dataclass(frozen=True)
class Entry:
    draw: object
    match: Match
    reference: object


TABLE = {}


def call(*args, **kwargs):
    return args, kwargs


def op(names, match=EXACT, by=None):
    """
    Registers a function from a Draw to a `call`. ANY_ZERO lets 0 equal -0, CLOSE allows for rounding, and SUMMED for
    rounding in a sum of the inputs. `by(name, ...)` gives the answer where stridewise promises more than PyTorch.
    """

    def register(draw):
        for name in names.split():
            TABLE.setdefault(name, []).append(Entry(draw, match, by))
        return draw

    return register
