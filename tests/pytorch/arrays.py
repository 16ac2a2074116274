"""Lets a library that works on NumPy's arrays stand as an oracle."""

import numpy as np
import torch
from calls import map_leaves


def on_tensors(function, refusals=()):
    """`function` on copies of its tensors. Its `refusals` become an error that the recorder knows."""

    def to_array(value):
        return value.numpy().copy() if torch.is_tensor(value) else value

    def to_tensor(value):
        return torch.from_numpy(np.array(value, order="C")) if isinstance(value, (np.ndarray, np.generic)) else value

    def call(*args, **kwargs):
        try:
            return map_leaves(to_tensor, function(*map_leaves(to_array, args), **map_leaves(to_array, kwargs)))
        except refusals as error:
            raise ValueError(str(error).strip()) from error

    return call
