"""NumPy's functions, and SciPy's assignment solver, on tensors."""

import numpy as np
import torch
from arrays import on_tensors
from scipy import optimize

linear_sum_assignment = on_tensors(optimize.linear_sum_assignment)


def __getattr__(name):
    function = getattr(np, name)

    def call(*args, **kwargs):
        if isinstance(kwargs.get("axis"), list):
            kwargs["axis"] = tuple(kwargs["axis"])
        if "dtype" in kwargs:
            kwargs["dtype"] = torch.empty(0, dtype=kwargs["dtype"]).numpy().dtype
        return function(*args, **kwargs)

    return on_tensors(call) if callable(function) else function


def split(ary, indices_or_sections, axis=0):
    """NumPy's pieces, as views of the tensor."""
    places = np.arange(ary.shape[axis])
    cuts = indices_or_sections.numpy() if torch.is_tensor(indices_or_sections) else indices_or_sections
    return [ary.narrow(axis, int(piece[0]) if len(piece) else 0, len(piece)) for piece in np.split(places, cuts)]
