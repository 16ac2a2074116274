"""A video frame's NV12 bytes to a letterboxed NCHW batch, as a YOLO model takes it."""

import cv2
import torch

GREY = (114, 114, 114)


def letterbox(picture, side):
    height, width = picture.shape[:2]
    ratio = side / max(height, width)
    new_width, new_height = round(width * ratio), round(height * ratio)
    resized = cv2.resize(picture, (new_width, new_height), interpolation=cv2.INTER_LINEAR)
    rows, columns = side - new_height, side - new_width
    top, left = rows // 2, columns // 2
    return cv2.copyMakeBorder(resized, top, rows - top, left, columns - left, cv2.BORDER_CONSTANT, value=GREY)


def prepare_frame(nv12, width, height, side=640):
    rgb = cv2.cvtColor(nv12.reshape(height * 3 // 2, width), cv2.COLOR_YUV2RGB_NV12)
    return torch.from_numpy(letterbox(rgb, side)).permute(2, 0, 1).contiguous().unsqueeze(0).div(255)
