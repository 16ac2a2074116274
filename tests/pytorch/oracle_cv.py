"""OpenCV's functions and constants, on tensors."""

import re

import cv2
from arrays import on_tensors


def __getattr__(name):
    found = getattr(cv2, name)
    return on_tensors(found, refusals=cv2.error) if callable(found) else found


def fillPoly(img, *args, **kwargs):
    return img.copy_(on_tensors(cv2.fillPoly, refusals=cv2.error)(img, *args, **kwargs))


def for_sweep(*calls):
    """Each call in JavaScript, beside the same in Python on the arrays of its operands."""

    def arrays(call):
        python = re.sub(r"\{ (\w+): (\w+) \}", r"\1=\2", call).replace("true", "True").replace("null", "None")
        return re.sub(r"(?<=[ (\[])[a-z]+\b(?!=)", r"\g<0>.numpy()", python)

    return [[f"cv.{call}", f"cv2.{arrays(call)}"] for call in calls]
