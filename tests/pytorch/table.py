"""The entries and hand-written cases of the files in tests/opinfo."""

import runpy
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path

# No script may live in this folder: its copy.py and random.py would hide Python's own.
FOLDER = Path(__file__).parents[1] / "opinfo"

Match = Enum("Match", ["EXACT", "ANY_ZERO", "CLOSE", "SUMMED"])
EXACT, ANY_ZERO, CLOSE, SUMMED = Match
TOLERANCES = {EXACT: 0, ANY_ZERO: 1e-300, CLOSE: 1, SUMMED: 2}
UNTIMED = []


@dataclass(frozen=True)
class Entry:
    """One way to call an op. tests/README.md explains the fields."""

    name: str
    draw: object
    match: Match = EXACT
    sweep: object = None
    within: float = 1
    levels: int = 0
    by: object = None
    check: str = None
    seeded: bool = False
    in_place: bool = True
    writes: bool = False
    quadratic: bool = False
    samples: int = 6

    @property
    def tolerance(self):
        return TOLERANCES[self.match] * self.within


@dataclass
class Table:
    """What one file holds."""

    entries: list = field(default_factory=list)
    groups: list = field(default_factory=list)
    operands: dict = field(default_factory=dict)


_tables = []


def load(stem):
    _tables.append(Table())
    runpy.run_path(str(FOLDER / f"{stem}.py"))
    return _tables.pop()


def op(names, draw, match=EXACT, **fields):
    """Adds an entry for each name. `draw` is a function from a Draw to a `call`."""
    _tables[-1].entries += [Entry(name, draw, match, **fields) for name in names.split()]


def cases(group):
    """Adds the cases that a generator yields."""
    _tables[-1].groups.append(group)


def operands(**sources):
    """Adds operands for this file's `sweep` calls."""
    _tables[-1].operands.update(sources)


def call(*args, **kwargs):
    return args, kwargs


def along_dim(low, rest):
    """Draws a tensor of at least `low` dims and one of its dims, for `rest(g, x, dim, size)`."""
    return lambda g: rest(g, x := g.any(low), *g.dim_and_size(x))


@dataclass(frozen=True)
class Case:
    op: str
    args: tuple
    kwargs: dict
    tolerance: float = 0
    reference: object = None
    code: str = None
    checks_strides: bool = False
    scale: float = None
    levels: int = 0

    def within(self, factor):
        """Allows `factor` times the error that `close` allows."""
        return replace(self, tolerance=factor)

    def within_levels(self, levels=1):
        """Allows each element of a uint8 result to be off by so many grey levels."""
        return replace(self, levels=levels)

    def by(self, reference):
        """Takes the answer from `reference(*args, **kwargs)`, where stridewise promises more than PyTorch."""
        return replace(self, reference=reference)

    def refused(self, code):
        """Requires a refusal, with this code."""
        return replace(self, code=code)

    def with_strides(self):
        """Requires PyTorch's strides of a new tensor too."""
        return replace(self, checks_strides=True)


def case(op, /, *args, **kwargs):
    """A call whose values must be PyTorch's exactly."""
    return Case(op, args, kwargs)


def close(op, /, *args, **kwargs):
    """A call whose floating-point values may differ by rounding."""
    return Case(op, args, kwargs, tolerance=1)
