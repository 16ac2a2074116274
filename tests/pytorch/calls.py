"""Calls PyTorch's ops by name, and writes their arguments and results as JSON for tests/support/encoding.js."""

import base64
import math
from enum import Enum
from functools import reduce
from importlib import import_module

import torch
import torch.nn.functional as F

MEMORY_FORMATS = {
    torch.contiguous_format: "contiguous",
    torch.channels_last: "channelsLast",
    torch.preserve_format: "preserve",
}
# F.unfold is another op than Tensor.unfold. The others only wrap torch's, with more parameters or more time.
NOT_FROM_F = {"unfold", "softmax", "log_softmax", "tanh", "sigmoid", "relu"}
# Each has a module oracle_NAME.py beside this file, which gives its library's functions on tensors.
ORACLES = ("cv", "pillow", "audio", "numpy")
HALVES = (torch.float16, torch.bfloat16)
REFUSALS = (RuntimeError, IndexError, ValueError, TypeError, OverflowError, AssertionError, ZeroDivisionError)


class Big(int):
    """An integer that JavaScript passes as a bigint."""


def _set(x, items, value):
    x[tuple(items)] = value
    return x


# What stridewise has as methods, and PyTorch spells otherwise.
METHODS = {"get": lambda x, *items: x[items], "set": _set, "index": torch.ops.aten.index}


def modules_of(op):
    """Where to look for an op's function. F comes first, as in stridewise."""
    space, _, name = op.rpartition(".")
    if space == "vision":
        return [import_module(f"torchvision.{module}") for module in ("ops", "transforms.v2.functional")]
    if (names := space.split("."))[0] in ORACLES:
        return [reduce(getattr, names[1:], import_module(f"oracle_{names[0]}"))]
    if space:
        return [F if space == "F" else getattr(torch, space)]
    return [torch] if name in NOT_FROM_F else [F, torch]


def function_of(op):
    """The function form of an op, or None."""
    found = (getattr(module, op.rpartition(".")[2], None) for module in modules_of(op))
    return next((f for f in found if callable(f) and not isinstance(f, (type, torch.dtype))), None)


def path_of(op):
    """The full name of an op's function, or None."""
    name = op.rpartition(".")[2]
    return next((f"{module.__name__}.{name}" for module in modules_of(op) if hasattr(module, name)), None)


def method_of(op):
    """The method or property as a function of the tensor and the other arguments, or None."""
    found = METHODS.get(op) or getattr(torch.Tensor, op, None)
    return found if found is None or callable(found) else found.__get__


def callable_of(op):
    return function_of(op) or method_of(op) or getattr(torch.ops.aten, op)


def name_of(dtype):
    return str(dtype).removeprefix("torch.")


def base64_of(tensor):
    packed = torch.empty(tensor.shape, dtype=tensor.dtype).copy_(tensor)
    return base64.b64encode(packed.view(-1).view(torch.uint8).numpy()).decode()


def whole_storage(tensor):
    return torch.empty(0, dtype=tensor.dtype).set_(tensor.untyped_storage())


def storage_id(tensor):
    return tensor.untyped_storage()._cdata


def map_leaves(change, value):
    if isinstance(value, dict):
        return {key: map_leaves(change, item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [map_leaves(change, item) for item in value]
    return change(value)


def tensors_in(value):
    found = []
    map_leaves(lambda leaf: isinstance(leaf, torch.Tensor) and found.append(leaf), value)
    return found


def fields_of(result):
    """The names of a result's parts, such as values and indices."""
    return list(getattr(result, "__match_args__", []))


def is_inexact(value):
    return torch.is_tensor(value) and (value.is_floating_point() or value.is_complex())


def in_float32(name, *args, **kwargs):
    """For `by`, where PyTorch rounds each step to a half dtype and stridewise only the result."""

    def widened(x):
        return x.to(torch.float32 if x.dtype in HALVES else x.dtype, copy=True) if torch.is_tensor(x) else x

    run, copies = callable_of(name), map_leaves(widened, [args, kwargs])
    result = run(*args, **kwargs)
    return run(*copies[0], **copies[1]).to(result.dtype) if result.dtype in HALVES else result


def magnitude(run, args, kwargs):
    """The size of the values that a sum passes through, which its rounding errors are relative to."""

    def absolute(x):
        if is_inexact(x):
            return x.abs().to(torch.complex128 if x.is_complex() else torch.float64)
        return x.clone() if torch.is_tensor(x) else x

    try:
        sums = run(*map_leaves(absolute, args), **map_leaves(absolute, kwargs))
    except REFUSALS:
        sums = []
    tensors = [x for x in tensors_in([sums, args]) if is_inexact(x) and x.numel()]
    return max([1, *(x.abs().double().nan_to_num(0, 0, 0).max().item() for x in tensors)])


def encode_plain(value):
    """Anything but a tensor or a container."""
    if isinstance(value, torch.dtype):
        return name_of(value)
    if isinstance(value, torch.memory_format):
        return MEMORY_FORMATS[value]
    if isinstance(value, slice):
        return ":".join("" if end is None else str(end) for end in (value.start, value.stop, value.step))
    if isinstance(value, Enum):
        return value.value
    if value is Ellipsis:
        return "..."
    if isinstance(value, Big) or (isinstance(value, int) and abs(value) >= 2**53):
        return {"bigint": str(int(value))}
    if isinstance(value, float) and not math.isfinite(value):
        return {"number": str(value).replace("inf", "Infinity").replace("nan", "NaN")}
    return value


def encode_values(value):
    """A result, with each tensor as its dtype, shape and row-major bytes."""
    if isinstance(value, torch.Tensor):
        return {"dtype": name_of(value.dtype), "shape": list(value.shape), "bytes": base64_of(value)}
    return encode_plain(value)
