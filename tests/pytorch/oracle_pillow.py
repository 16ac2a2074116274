"""Pillow's methods as functions, on tensors."""

import numpy as np
from arrays import on_tensors
from PIL import Image


def _method(name):
    def call(image, *args, **kwargs):
        return np.array(getattr(Image.fromarray(image), name)(*args, **kwargs))

    return on_tensors(call)


resize, convert, crop = map(_method, ["resize", "convert", "crop"])
