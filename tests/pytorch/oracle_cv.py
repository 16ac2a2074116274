"""OpenCV's functions and constants, on tensors."""

import cv2
from arrays import on_tensors


def __getattr__(name):
    found = getattr(cv2, name)
    return on_tensors(found, refusals=cv2.error) if callable(found) else found
