"""OCR after a detector such as DBNet: text boxes from its probability map, and an upright crop of each."""

import cv2
import numpy as np


def box_score(probabilities, box):
    limits = np.array(probabilities.shape[::-1]) - 1
    points = np.clip(box.round(), 0, limits).astype(np.int32)
    x, y, width, height = cv2.boundingRect(points)
    mask = cv2.fillPoly(np.zeros((height, width), np.uint8), [points], 1, offset=(-x, -y))
    return probabilities[y : y + height, x : x + width][mask > 0].mean()


def find_boxes(probabilities, width, height, threshold=0.3, min_score=0.6, unclip_ratio=1.5):
    mask = cv2.dilate((probabilities > threshold).astype(np.uint8), np.ones((2, 2), np.uint8))
    contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    scale = np.array([width / mask.shape[1], height / mask.shape[0]], np.float32)
    found = []
    for contour in contours:
        centre, (w, h), angle = cv2.minAreaRect(contour)
        if min(w, h) < 3:
            continue
        box = cv2.boxPoints((centre, (w, h), angle))
        score = box_score(probabilities, box)
        if score < min_score:
            continue
        margin = cv2.contourArea(box) * unclip_ratio / cv2.arcLength(box, True)
        box = cv2.boxPoints((centre, (w + 2 * margin, h + 2 * margin), angle)) * scale
        found.append((np.roll(box, -box.sum(1).argmin(), 0), score))
    return found


def crop_text(picture, box):
    sides = np.linalg.norm(box - np.roll(box, -1, 0), axis=1)
    width, height = int(sides[::2].max()), int(sides[1::2].max())
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    matrix = cv2.getPerspectiveTransform(box, corners)
    crop = cv2.warpPerspective(picture, matrix, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return np.rot90(crop) if height >= 1.5 * width else crop


def find_text(rgba, probabilities):
    height, width, _ = rgba.shape
    return [(box, score, crop_text(rgba, box)) for box, score in find_boxes(probabilities, width, height)]
