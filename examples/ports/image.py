"""Image preparation: RGBA bytes to a letterboxed, normalised NCHW batch."""

import torch
import torch.nn.functional as F

MEAN = torch.tensor([123.675, 116.28, 103.53]).view(3, 1, 1)
STD = torch.tensor([58.395, 57.12, 57.375]).view(3, 1, 1)
GREY = 114


def to_channels(rgba, width, height):
    return rgba.view(1, height, width, 4).permute(0, 3, 1, 2)[:, :3]


def resize(image, side):
    sizes = image.shape[2:]
    size = [max(1, length * side // max(sizes)) for length in sizes]
    return F.interpolate(image, size=size, mode="bilinear")


def letterbox(image, side):
    rows, columns = (side - length for length in image.shape[2:])
    top, left = rows // 2, columns // 2
    return F.pad(image.contiguous(), (left, columns - left, top, rows - top), value=GREY)


def normalize(image):
    return image.sub(MEAN).div_(STD)


def prepare_image(rgba, width, height, side=640):
    image = to_channels(rgba, width, height)
    return normalize(letterbox(resize(image, side), side))
