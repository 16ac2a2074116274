"""What a file in cases/ is written with."""

import math
from dataclasses import dataclass, replace

import torch
from calls import Big

__all__ = [
    "ALL",
    "Big",
    "DTYPES",
    "FLOATS",
    "INTEGERS",
    "case",
    "close",
    "data",
    "edges",
    "indices",
    "layouts",
    "torch",
]

INTEGERS = [torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64]
FLOATS = [torch.float16, torch.bfloat16, torch.float32, torch.float64]
DTYPES = [torch.bool, *INTEGERS, *FLOATS]
ALL = [*DTYPES, torch.uint16, torch.uint32, torch.uint64]


@dataclass(frozen=True)
class Case:
    op: str
    args: tuple
    kwargs: dict
    tolerance: float = 0
    reference: object = None
    code: str = None
    checks_strides: bool = False

    def within(self, factor):
        """Allows `factor` times the error that `close` allows."""
        return replace(self, tolerance=factor)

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


def data(*shape, dtype=torch.float32, low=-9, high=9, seed=0):
    """Values in [low, high]. The same arguments give the same values, which the data file then holds once."""
    generator = torch.Generator().manual_seed(seed)
    unit = torch.rand(shape, dtype=torch.float64, generator=generator)
    if dtype == torch.bool:
        return unit < 0.5
    if dtype.is_floating_point:
        return (low + unit * (high - low)).to(dtype)
    low = low if dtype.is_signed else max(low, 0)
    return (low + unit * (high - low + 1)).floor().to(dtype)


def indices(size, *shape, dtype=torch.int64, negative=False, seed=0):
    """Indices into a dim of this size."""
    return data(*shape, dtype=dtype, low=-size if negative else 0, high=size - 1, seed=seed)


def edges(dtype):
    """The extremes and special values of a dtype."""
    if dtype == torch.bool:
        return torch.tensor([False, True])
    if dtype.is_floating_point:
        info = torch.finfo(dtype)
        positive = [0.0, info.tiny / 4, info.tiny, 0.5, 1.0, 1.5, 2.5, info.max, math.inf]
        return torch.tensor([*positive, *(-value for value in positive), math.nan], dtype=dtype)
    info = torch.iinfo(dtype)
    return torch.tensor(
        sorted({info.min, info.min + 1, max(info.min, -1), 0, 1, 2, info.max - 1, info.max}), dtype=dtype
    )


def layouts(*shape, **options):
    """`data` of one shape: contiguous, in reverse dim order, stepped at an offset, and broadcast along dim 0."""
    yield data(*shape, **options)
    yield data(*shape[::-1], **options).permute(*reversed(range(len(shape))))
    yield data(*shape[:-1], 2 * shape[-1] + 1, **options)[..., 1::2]
    yield data(1, *shape[1:], **options).expand(shape)
